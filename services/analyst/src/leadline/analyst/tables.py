"""The search, on rows that a caller brings."""

import numpy as np

from leadline.analyst.search.leaves import Findings, Leaves, Values
from leadline.analyst.search.searching import search
from leadline.analyst.usual import SURE
from leadline.contracts.analysis import TableAnalysis, TableCause, Verdict
from leadline.contracts.errors import InvalidInput, TooLarge
from leadline.contracts.results import Cell

MAX_DIMENSIONS = 16
_SIZEABLE = 0.05
_LARGEST = 1e100
_MEASURES = ("actual", "expected", "actual_denominator", "expected_denominator")

Row = dict[str, Cell]


def analyse_table(rows: list[Row]) -> TableAnalysis:
    keys = list(dict.fromkeys(key for row in rows for key in row))
    names = [key for key in keys if key not in _MEASURES]
    if not names:
        raise InvalidInput("The rows need at least one dimension beside `actual` and `expected`.")
    if len(names) > MAX_DIMENSIONS:
        raise TooLarge(f"The rows have {len(names)} dimensions, and can have {MAX_DIMENSIONS}. Leave some out.")
    measures = [_numbers(rows, key) for key in (_MEASURES if {*_MEASURES[2:]} & {*keys} else _MEASURES[:2])]
    values, columns = zip(*(_coded([row.get(name) for row in rows]) for name in names), strict=True)
    codes, leaf = np.unique(np.array(columns, dtype=np.int64).T, axis=0, return_inverse=True)
    sides = [np.bincount(leaf, numbers).astype(np.float64) for numbers in measures]
    found = search(Leaves(codes, *sides))
    causes = [
        TableCause(
            where={names[at]: values[at][code] for at, code in cause.where.items()},
            confidence=cause.confidence,
            **_totals(
                [side[(codes[:, list(cause.where)] == list(cause.where.values())).all(axis=1)] for side in sides]
            ),
        )
        for cause in found.causes
    ]
    whole = _totals(sides)
    return TableAnalysis(
        verdict="cause" if causes else _without_a_cause(found, whole["actual"], whole["expected"], bool(sides[2:])),
        causes=causes,
        common_change=found.common_change,
        **whole,
    )


def _without_a_cause(found: Findings, actual: float | None, expected: float | None, is_ratio: bool) -> Verdict:
    if not expected:
        return "spread_evenly" if actual else "nothing_unusual"
    # The common change is at the actual mix, so what it leaves of a ratio's change is the mix's.
    change = (actual or 0) / expected - 1
    if is_ratio and abs(change) >= _SIZEABLE and found.common_change / change < 0.4:
        return "mix"
    return "spread_evenly" if found.common_confidence >= SURE else "nothing_unusual"


def _numbers(rows: list[Row], key: str) -> Values:
    cells = [row.get(key) for row in rows]
    for at, cell in enumerate(cells):
        if isinstance(cell, bool) or not isinstance(cell, int | float) or abs(cell) > _LARGEST:
            raise InvalidInput(f"rows[{at}] needs a number for `{key}`, of at most 100 digits.")
    return np.array(cells, dtype=np.float64)


def _coded(cells: list[Cell]) -> tuple[list[Cell], list[int]]:
    places: dict[Cell, int] = {}
    codes = [places.setdefault(cell, len(places)) for cell in cells]
    return list(places), codes


def _totals(sides: list[Values]) -> dict[str, float | None]:
    totals = [float(side.sum()) for side in sides]
    pairs = zip(_MEASURES, totals, totals[2:] or [1, 1], strict=False)
    return {key: total / divisor if divisor else None for key, total, divisor in pairs}
