"""Scoring answers by comparing result sets."""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any, Literal

from leadline.cli.client import Client, Json
from leadline.cli.evaluation.cases import Case, Turn

Rows = Sequence[Sequence[Any]]
Verdict = Literal["right", "wrong", "declined", "failed"]
_MAX_MATCHINGS = 2000


@dataclass(frozen=True)
class Score:
    case: Case
    verdict: Verdict
    detail: str = ""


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


def compare(client: Client, turn: Turn, request: Json, results: list[Json]) -> tuple[Verdict, str]:
    """Right if any of a turn's results is."""
    expected = turn.rows
    if expected is None:
        status, gold = client.attempt("POST", "/agent/query", json=request | {"sql": turn.sql})
        if status != 200:
            return "failed", f"The expected SQL: {gold['message']}"
        expected = gold["rows"]
    forms = [form for result in results for form in (result, as_a_series(result))]
    is_right = any(same_result(form, rows) for form in forms for rows in (expected, *turn.also_right))
    shown = f"{results[-1]['understood']['text']}: {results[-1]['rows'][:3]}, expected {expected[:3]}"
    return "right" if is_right else "wrong", shown


def score(client: Client, case: Case, project: str | None, use_model: bool) -> Score:
    """Of the query service alone, with no chat turn."""
    request = case.request(project)
    status, result = client.attempt(
        "POST", "/agent/query", json=request | {"query_text": case.question, "use_model": use_model}
    )
    if result.get("code") == "not_understood":
        return Score(case, "declined" if case.wants_rows else "right", result["message"])
    if status != 200:
        return Score(case, "failed", result["message"])
    if not case.wants_rows:
        return Score(case, "wrong", f"It answered: {result['understood']['text']}")
    return Score(case, *compare(client, case, request, [result]))


def tally(scores: Iterable[Score]) -> str:
    counts = Counter(item.verdict for item in scores)
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in ("right", "wrong", "declined", "failed"))
