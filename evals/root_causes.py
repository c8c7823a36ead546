"""Scores the search for root causes on public cases: `python -m evals.root_causes --data FOLDER`.

A cause counts only if its dimension-value pairs equal a label's, and F1 is pooled over a set. Each set is split in two
by a hash of the case's name. The search is developed on the first half alone, so the second says how it generalises.
"""

import argparse
import csv
import gzip
import json
import time
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from leadline.analyst.search.leaves import Leaves
from leadline.analyst.search.searching import search

SETS = ("b0", "s", "l", "real")
HALVES = ("development", "held-out")
_MEASURES = ("actual", "expected", "actual_denominator", "expected_denominator")

Segment = frozenset[tuple[str, str]]


@dataclass(frozen=True)
class Case:
    leaves: Leaves
    dimensions: list[str]
    values: list[list[str]]
    """For each dimension, its values in the order of their codes."""


@dataclass(frozen=True)
class Outcome:
    found: set[Segment]
    labelled: set[Segment]
    seconds: float


def read_case(path: Path) -> Case:
    with gzip.open(path, "rt", newline="") as file:
        columns = {column[0]: column[1:] for column in zip(*csv.reader(file), strict=True)}
    measures = {name: np.array(columns.pop(name), dtype=float) for name in _MEASURES if name in columns}
    coded = [np.unique(column, return_inverse=True) for column in columns.values()]
    leaves = Leaves(np.column_stack([codes for _, codes in coded]), **measures)
    return Case(leaves, list(columns), [values.tolist() for values, _ in coded])


def _run(case: Case, labels: list[dict[str, str]]) -> Outcome:
    began = time.process_time()
    causes = search(case.leaves).causes
    seconds = time.process_time() - began
    found = {frozenset((case.dimensions[d], case.values[d][code]) for d, code in c.where.items()) for c in causes}
    return Outcome(found, {frozenset(label.items()) for label in labels}, seconds)


def _summary(outcomes: list[Outcome]) -> str:
    right = sum(len(each.found & each.labelled) for each in outcomes)
    wrong = sum(len(each.found - each.labelled) for each in outcomes)
    missed = sum(len(each.labelled - each.found) for each in outcomes)
    seconds = sum(each.seconds for each in outcomes) / len(outcomes)
    return (
        f"{len(outcomes):3} cases  F1 {2 * right / (2 * right + wrong + missed):.3f}  "
        f"{right:3} right {wrong:3} wrong {missed:3} missed  {seconds:.3f} CPU seconds a case"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds root_causes/")
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    parser.add_argument("--halves", nargs="+", choices=HALVES, default=HALVES)
    arguments = parser.parse_args()
    for name in arguments.sets:
        folder = arguments.data / "root_causes" / name
        halves: dict[str, list[Outcome]] = {half: [] for half in arguments.halves}
        for case, labels in json.loads((folder / "labels.json").read_text()).items():
            if (half := HALVES[zlib.crc32(case.encode()) % 2]) in halves:
                halves[half].append(_run(read_case(folder / f"{case}.csv.gz"), labels))
        for half, outcomes in halves.items():
            print(f"{name:5}{half:12}{_summary(outcomes)}")
        if len(halves) > 1:
            print(f"{name:5}{'all':12}{_summary([each for outcomes in halves.values() for each in outcomes])}")


if __name__ == "__main__":
    main()
