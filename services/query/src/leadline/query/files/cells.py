"""JSON values as a column's type. PostgreSQL's own reading is too kind: it takes `today`, `NaN` and 03/04/05."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, date, datetime
from decimal import Decimal
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from leadline.contracts.errors import InvalidInput
from leadline.contracts.files import ColumnType, FileColumn
from leadline.query.files.reading.forms import plain_text

_NUMBER = re.compile(r"-?[0-9]{1,500}(\.[0-9]{1,500})?([eE][+-]?[0-9]{1,3})?").fullmatch
_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}").match
_WANTED: dict[ColumnType, str] = {
    "text": "text, without the NUL character",
    "integer": "a whole number of up to 64 bits",
    "number": "a number",
    "date": "a date, such as 2025-06-18",
    "timestamp": "a time, such as 2025-06-18T15:30:00",
    "timestamptz": "a time, such as 2025-06-18T15:30:00Z",
    "boolean": "true or false",
}


def _text(value: Any) -> str | None:
    if type(value) in (int, float):
        return str(value)
    if type(value) is not str or "\0" in value:
        raise ValueError
    return plain_text(value) or None


def _number(value: Any) -> Decimal:
    if not _NUMBER(text := str(value)):
        raise ValueError
    return Decimal(text)


def _integer(value: Any) -> int:
    number = value if type(value) is int else _number(value)
    if not -(2**63) <= number < 2**63 or number != int(number):
        raise ValueError
    return int(number)


def _boolean(value: Any) -> bool:
    if type(value) is not bool:
        raise ValueError
    return value


def _date(value: Any) -> date:
    if not _DAY(value):
        raise ValueError
    return date.fromisoformat(value)


def _moment(value: Any) -> datetime:
    if not _DAY(value):
        raise ValueError
    # Any later, and another zone's day may be past the last that Python has.
    if not 1 < (moment := datetime.fromisoformat(value)).year < 9999:
        raise ValueError
    return moment


def _wall_time(zone: ZoneInfo, value: Any) -> datetime:
    return moment.astimezone(zone).replace(tzinfo=None) if (moment := _moment(value)).tzinfo else moment


def _instant(zone: ZoneInfo, value: Any) -> datetime:
    return (moment if (moment := _moment(value)).tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)


def _reader(kind: ColumnType, zone: ZoneInfo) -> Callable[[Any], object]:
    readers: dict[ColumnType, Callable[[Any], object]] = {
        "text": _text,
        "integer": _integer,
        "number": _number,
        "date": _date,
        "timestamp": partial(_wall_time, zone),
        "timestamptz": partial(_instant, zone),
        "boolean": _boolean,
    }
    return readers[kind]


def typed(
    rows: Sequence[Mapping[str, Any]], columns: list[FileColumn], zones: Mapping[str, ZoneInfo]
) -> list[tuple[Any, ...]]:
    """A time with no offset is in its column's zone. Errors name the place and never the value."""
    if not all(rows):
        raise InvalidInput(f"Row {list(map(bool, rows)).index(False) + 1} is empty.")
    if unknown := {name for row in rows for name in row} - {column.name for column in columns}:
        known = ", ".join(column.name for column in columns[:50])
        raise InvalidInput(f"The table has no column '{min(unknown)[:200]}'. Its columns: {known}.")
    cells: list[list[object]] = []
    for column in columns:
        name, read = column.name, _reader(column.type, zones[column.name])
        cells.append(values := [])
        try:
            for row in rows:
                values.append(None if (value := row.get(name)) is None else read(value))
        except (ValueError, TypeError, OverflowError):
            raise InvalidInput(f"In row {len(values) + 1}, '{name}' must be {_WANTED[column.type]}.") from None
    return list(zip(*cells, strict=True))
