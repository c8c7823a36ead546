"""Defog's sql-eval. Most of it is beyond a parser, so it tests restraint."""

import csv
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

from evals.bench import Bench
from leadline.cli.evaluation.cases import Case


def alternatives(gold: str) -> Iterator[str]:
    """`;` parts alternatives, `{a,b}` is any of these columns, and `{}` repeats the choice."""
    for sql in filter(str.strip, gold.split(";")):
        choice = re.search(r"{([^{}]+)}", sql)
        columns = choice[1].split(",") if choice else [""]
        for size in range(1, len(columns) + 1):
            for chosen in itertools.combinations(columns, size):
                yield re.sub(r"{[^{}]*}", ",".join(chosen), sql)


def read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


async def run(bench: Bench, folder: Path) -> None:
    for script in sorted(folder.glob("db/*.sql")):
        await bench.project(script.stem, script.read_text("utf-8"))
    cases = []
    for row in (row for path in sorted(folder.glob("*_postgres.csv")) for row in read(path)):
        first, *others = [await bench.rows(row["db_name"], sql) for sql in alternatives(row["query"])]
        cases.append(
            Case(question=row["question"], project=row["db_name"], sql=row["query"], rows=first, also_right=others)
        )
    await bench.score("defog", cases)
    await bench.score(
        "defog, unanswerable", [Case(question=r["question"], project=r["db_name"]) for r in read(folder / "idk.csv")]
    )
