"""Scores the search for root causes on public cases: `python -m evals.root_causes --data FOLDER`.

A cause counts only if its dimension-value pairs equal a label's, and F1 is pooled over a set. Each set is split in two
by a hash of the case's name. The search is developed on the first half alone, so the second says how it generalises.

With `--tables`, it also scores generated tables, dense and sparse, and checks the confidences against the truth.
"""

import argparse
import csv
import gzip
import json
import time
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from leadline.analyst.search.leaves import Leaves, Values
from leadline.analyst.search.searching import search

SETS = ("b0", "s", "l", "real")
HALVES = ("development", "held-out")
_MEASURES = ("actual", "expected", "actual_denominator", "expected_denominator")

Segment = frozenset[tuple[str, str]]
Where = dict[int, int]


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


NOISES = ("lognormal 2%", "lognormal 10%", "lognormal 20%", "heavy tails", "Poisson", "over-dispersed")


def inside(codes: NDArray[np.int64], where: Where) -> NDArray[np.bool_]:
    return np.asarray((codes[:, list(where)] == list(where.values())).all(axis=1))


def noisy_table(seed: int, noise: str, drop: float = 0.0, common: float = 0.0) -> tuple[Leaves, Where]:
    """960 leaves of skewed sizes, and a segment of one or two dimensions, with 4% to 25% of them, that drops."""
    random = np.random.default_rng(seed)
    shape = (4, 5, 6, 8)
    codes = np.indices(shape).reshape(len(shape), -1).T
    where = {d: int(random.integers(shape[d])) for d in [(0,), (1,), (2,), (3,), (0, 1), (0, 2)][seed % 6]}
    usual = random.lognormal(5, 1.2, len(codes))
    mean = usual * (1 - common) * np.where(inside(codes, where), 1 - drop, 1)
    if noise == "Poisson":
        return Leaves(codes, random.poisson(mean).astype(float), random.poisson(usual).astype(float)), where
    if noise == "over-dispersed":
        return Leaves(codes, random.poisson(mean * random.gamma(150, 1 / 150, len(codes))).astype(float), usual), where
    if noise == "heavy tails":
        return Leaves(codes, mean * np.exp(0.05 * random.standard_t(3, len(codes))), usual), where
    return Leaves(codes, mean * random.lognormal(0, int(noise.split()[1][:-1]) / 100, len(codes)), usual), where


CHANNEL, PLATFORM, COUNTRY, SERVER, VERSION, PRODUCT, PRICE_BAND = range(7)
INCIDENTS: dict[str, tuple[str, Where, float]] = {
    "Android payments down 90%": ("revenue", {PLATFORM: 1}, 0.1),
    "iOS payments in one country down 95%": ("revenue", {PLATFORM: 0, COUNTRY: 0}, 0.05),
    "one server's logins down 80%": ("actives", {SERVER: 1}, 0.2),
    "one channel's installs times 4": ("installs", {CHANNEL: 3}, 4),
}


def _day(random: np.random.Generator, metric: str, level: float, upgraded: float) -> NDArray[np.int64]:
    """A row for each order or player of a day in a small game, like the demo's."""
    count = random.poisson(level * {"actives": 1500, "installs": 400}.get(metric, 110) * random.lognormal(0, 0.03))
    channel = random.choice(6, count, p=[0.34, 0.22, 0.18, 0.14, 0.07, 0.05])
    paying = metric not in ("actives", "installs")
    android = (channel != 4) & (random.random(count) > (0.52 if paying else 0.42))
    countries = np.array([0.45, 0.2, 0.17, 0.08, 0.04, 0.06, 0.05] if paying else [32, 24, 13, 9, 9, 7, 6])
    country = random.choice(7, count, p=countries / countries.sum())
    second = random.integers(2, size=count)
    server = np.select([np.isin(country, [1, 2, 5]), np.isin(country, [3, 6])], [second, 2], 3 + second)
    product = random.choice(5, count, p=[0.24, 0.38, 0.25, 0.1, 0.03]) * paying
    version = random.random(count) < upgraded
    return np.column_stack([channel, android, country, server, version, product, product // 2])


def sparse_table(
    seed: int, metric: str, where: Where | None = None, factor: float = 1, upgraded: tuple[float, float] = (0, 0)
) -> Leaves:
    """Two days of revenue, whales, orders, actives or installs, the earlier scaled by a weekly rhythm."""
    random = np.random.default_rng(seed)
    rhythm = (1, 0.85, 1.15)[seed % 3]
    before, now = _day(random, metric, 1 / rhythm, upgraded[0]), _day(random, metric, max(factor, 1), upgraded[1])
    if where:
        now = now[random.random(len(now)) * max(factor, 1) < np.where(inside(now, where), factor, 1)]
    rows = np.concatenate([now, before])
    codes, leaf = np.unique(rows, axis=0, return_inverse=True)
    prices = np.array([0.99, 4.99, 9.99, 19.99, 29.99])[rows[:, PRODUCT]]
    amount: float | Values = {"revenue": prices, "whales": prices * random.lognormal(0, 1.5, len(rows))}.get(
        metric, 1.0
    )
    today = np.arange(len(rows)) < len(now)
    actual, expected, *events = (
        np.bincount(leaf, w).astype(float) for x in (amount, 1) for w in (x * today, x * ~today * rhythm)
    )
    return Leaves(codes, actual, expected, actual_events=events[0], expected_events=events[1])


def _scenarios() -> Iterator[tuple[str, Callable[[int], tuple[Leaves, Where | None]]]]:
    """Each makes a table from a seed, and says which segment is its cause."""

    def noisy(noise: str, drop: float, common: float, seed: int) -> tuple[Leaves, Where | None]:
        leaves, where = noisy_table(seed, noise, drop, common)
        return leaves, where if drop else None

    def sparse(metric: str, where: Where | None, factor: float, new: float, seed: int) -> tuple[Leaves, Where | None]:
        return sparse_table(seed, metric, where, factor, (0, new)), where

    moves = {"nothing": (0, 0), "segment -10%": (0.1, 0), "all -15%": (0, 0.15), "all -15%, segment -20%": (0.2, 0.15)}
    for noise in NOISES:
        for name, move in moves.items():
            yield f"{noise}: {name}", partial(noisy, noise, *move)
    quiet: dict[str, tuple[str, Where | None, float]] = {
        f"quiet {metric}": (metric, None, 1) for metric in ("revenue", "whales", "orders", "actives", "installs")
    }
    for name, (metric, where, factor) in [*quiet.items(), *INCIDENTS.items()]:
        yield name, partial(sparse, metric, where, factor, 0)
        yield f"{name}, on a release day", partial(sparse, metric, where, factor, 0.45)


def _score_generated(seeds: range) -> None:
    claims: list[tuple[float, bool]] = []
    print(f"{'':56}{'right':>7}{'a cause':>9}{'a common move':>15}")
    for name, make in _scenarios():
        marks = []
        for leaves, where in map(make, seeds):
            findings = search(leaves)
            right = [cause.where for cause in findings.causes] == ([where] if where else [])
            marks.append((right, bool(findings.causes), findings.common_confidence > 0.9))
            claims += [(cause.confidence, cause.where == where) for cause in findings.causes]
        print("{:56}{:7.1%}{:9.1%}{:15.1%}".format(name, *np.mean(marks, axis=0)))
    for low, high in pairwise([0, 0.5, 0.7, 0.9, 0.99, 1]):
        if band := [claim for claim in claims if low < claim[0] <= high]:
            stated, true = np.mean(band, axis=0)
            print(f"confidence {low} to {high}: {len(band)} causes, {stated:.1%} on average, {true:.1%} right")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds root_causes/")
    parser.add_argument("--sets", nargs="*", choices=SETS, default=SETS)
    parser.add_argument("--halves", nargs="+", choices=HALVES, default=HALVES)
    parser.add_argument("--tables", type=int, default=0, help="also generate this many tables of each everyday kind")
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
    if arguments.tables:
        _score_generated(range(10_000, 10_000 + arguments.tables))


if __name__ == "__main__":
    main()
