"""A result's cells as the numbers, dates and texts that they stand for."""

import re
from datetime import date, datetime
from decimal import Decimal

from leadline.contracts.results import Cell, ColumnInfo

Value = bool | float | Decimal | date | datetime | str | None
"""A `float` may be a quotient. A `Decimal` is exact."""

_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")
_TIME = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(T[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]{6})?([+-][0-9:]{5,8})?)?")
SAFE_DIGITS = 15
"""A double keeps this many, and a spreadsheet shows no more."""


def heading(column: ColumnInfo) -> str:
    return f"{column.label} ({column.unit})" if column.unit else column.label


def values_of(rows: list[list[Cell]]) -> list[list[Value]]:
    return [list(row) for row in zip(*map(_column, zip(*rows, strict=True)), strict=True)]


def _column(cells: tuple[Cell, ...]) -> list[Value]:
    """A result has no types. Its texts are times, or long numbers, only where all of a column's look it."""
    texts = [cell for cell in cells if isinstance(cell, str)]
    if all(map(_TIME.fullmatch, texts)):
        return [_time(cell) if isinstance(cell, str) else _plain(cell) for cell in cells]
    are_numbers = len(texts) < sum(cell is not None for cell in cells) or all(map(_is_long_number, texts))
    return [
        Decimal(cell) if are_numbers and isinstance(cell, str) and _NUMBER.fullmatch(cell) else _plain(cell)
        for cell in cells
    ]


def _is_long_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text)) and sum(map(str.isdigit, text)) > SAFE_DIGITS


def _plain(cell: Cell) -> Value:
    return Decimal(cell) if isinstance(cell, int) and not isinstance(cell, bool) else cell


def _time(text: str) -> Value:
    """On the project's wall clock, since a spreadsheet's times have no zone."""
    try:
        return datetime.fromisoformat(text).replace(tzinfo=None) if "T" in text else date.fromisoformat(text)
    except ValueError:
        return text


def as_text(value: Value) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case float() | Decimal():
            return f"{Decimal(str(value)):f}"
    return str(value)
