"""Scoring answers by comparing result sets."""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from leadline.cli.client import Client, Json
from leadline.cli.failure import CommandFailed

Rows = Sequence[Sequence[Any]]
Verdict = Literal["right", "wrong", "declined", "failed"]
_MAX_MATCHINGS = 2000


class Case(BaseModel):
    """Expects `rows`, or the rows of `sql`, or with neither, that the question is declined."""

    model_config = ConfigDict(extra="forbid")

    question: str
    project: str | None = None
    now: Any = None
    sql: str | None = None
    rows: list[list[Any]] | None = None
    also_right: list[list[list[Any]]] = []


@dataclass(frozen=True)
class Score:
    case: Case
    verdict: Verdict
    detail: str = ""


def read_cases(path: Path) -> list[Case]:
    try:
        return TypeAdapter(list[Case]).validate_python(yaml.safe_load(path.read_bytes()))
    except (OSError, yaml.YAMLError) as error:
        raise CommandFailed(f"Cannot read {path}: {error}") from None
    except ValidationError as error:
        place, message = error.errors()[0]["loc"], error.errors()[0]["msg"]
        where = f"case {int(place[0]) + 1}, {'.'.join(map(str, place[1:]))}" if place else "it must be a list of cases"
        raise CommandFailed(f"{path}: {where}: {message}") from None


def _cell(value: Any) -> str:
    """Numbers agree to six digits, and a day is the same as its midnight."""
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        return str(int(value)) if Decimal(str(value)).is_finite() and value == int(value) else f"{float(value):.6g}"
    text = value.isoformat() if isinstance(value, date) else str(value)
    return text.removesuffix("+00:00").removesuffix("T00:00:00").rstrip()


def same_result(result: Json, expected: Rows) -> bool:
    """In any order of rows and columns. The answer may have more columns, and a series its empty buckets."""
    columns = result["column_info"]
    is_series = bool(columns) and columns[0]["role"] == "time"
    is_yearly = is_series and columns[0]["grain"] == "year"
    wanted = [tuple(map(_cell, row)) for row in expected]
    if is_yearly and any(len(cell) == 4 for row in wanted for cell in row[:1]):
        result = result | {"rows": [[row[0] and row[0][:4], *row[1:]] for row in result["rows"]]}
    actual = [tuple(map(_cell, row)) for row in result["rows"]]
    if not wanted:
        return not actual
    fits = [
        [at for at in range(len(columns)) if {row[n] for row in wanted} <= {row[at] for row in actual}]
        for n in range(len(wanted[0]))
    ]
    for places in itertools.islice(itertools.product(*fits), _MAX_MATCHINGS):
        if len(set(places)) == len(places):
            rows = Counter(tuple(row[at] for at in places) for row in actual)
            extra, missing = rows - Counter(wanted), Counter(wanted) - rows
            metrics = [n for n, at in enumerate(places) if columns[at]["role"] == "metric"]
            are_empty = is_series and all(row[n] in ("0", "None") for row in extra for n in metrics)
            if not missing and (not extra or are_empty):
                return True
    return False


def as_a_series(result: Json) -> Json:
    """One metric's periods, which stand side by side, as a row for each period."""
    understood, columns = result["understood"], result["column_info"]
    periods = [understood["period"], *understood["compared_with"]]
    groups = [at for at, column in enumerate(columns) if column["role"] != "metric"]
    values = [at for at, column in enumerate(columns) if column["role"] == "metric" and not column["is_change"]]
    if not understood["compared_with"] or len(values) != len(periods):
        return result
    rows = [
        [period["start"], *(row[at] for at in groups), row[value]]
        for row in result["rows"]
        for period, value in zip(periods, values, strict=True)
    ]
    kept = [columns[at] for at in (*groups, values[0])]
    return result | {"rows": rows, "column_info": [{"role": "time", "grain": None}, *kept]}


def score(client: Client, case: Case, project: str | None, use_model: bool) -> Score:
    request = {"project_id": case.project or project, "now": case.now and str(case.now)}
    if request["project_id"] is None:
        raise CommandFailed(f"No project is named for “{case.question}”. Add `project`, or use --project.")
    status, result = client.attempt(
        "POST", "/agent/query", json=request | {"query_text": case.question, "use_model": use_model}
    )
    must_decline = case.sql is None and case.rows is None
    if result.get("code") == "not_understood":
        return Score(case, "right" if must_decline else "declined", result["message"])
    if status != 200:
        return Score(case, "failed", result["message"])
    expected = case.rows
    if case.sql and expected is None:
        status, gold = client.attempt("POST", "/agent/query", json=request | {"sql": case.sql})
        if status != 200:
            return Score(case, "failed", f"The expected SQL: {gold['message']}")
        expected = gold["rows"]
    is_right = expected is not None and any(
        same_result(form, rows) for form in (result, as_a_series(result)) for rows in (expected, *case.also_right)
    )
    shown = f"{result['understood']['text']}: {result['rows'][:3]}, expected {expected[:3] if expected else expected}"
    return Score(case, "right" if is_right else "wrong", shown)


def tally(scores: Iterable[Score]) -> str:
    counts = Counter(item.verdict for item in scores)
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in ("right", "wrong", "declined", "failed"))
