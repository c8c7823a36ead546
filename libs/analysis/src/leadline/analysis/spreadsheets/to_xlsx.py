"""A result as a workbook: its rows on the first sheet, and what a reader must know of them on the last."""

import io
from collections.abc import Sequence
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any
from unicodedata import east_asian_width
from zoneinfo import ZoneInfo

from leadline.analysis.language import Phrases, Say
from leadline.analysis.spreadsheets.values import SAFE_DIGITS, Value, as_text, heading, values_of
from leadline.contracts.results import Cell, ColumnInfo, QueryResult
from leadline.contracts.wire import Language

PHRASES = Phrases(Path(__file__).parent / "text")

_TIME_FORMATS: dict[str | None, str] = {"year": "yyyy", "month": "yyyy-mm", "hour": "yyyy-mm-dd hh:mm"}
_FIRST_DAY = date(1900, 3, 1)
"""Spreadsheets have no days before 1900, and disagree about its first two months."""
_AMOUNT_DECIMALS = 4
_WIDEST = 60
_CUT_SHORT = -2


def to_xlsx(result: QueryResult) -> bytes:
    book, say = Book(result.language), PHRASES[result.language]
    name = say("first_rows_sheet", count=f"{result.row_count:,}") if result.truncated else say("result_sheet")
    book.add_table(name, result.column_info, result.rows)
    if result.totals:
        columns = list(result.column_info)
        del columns[result.columns.index("project")]
        book.add_table(say("totals_sheet"), columns, result.totals)
    book.add_facts(say("about_sheet"), _facts(result, list(book.notes), say))
    return book.close()


def _facts(result: QueryResult, own_notes: list[str], say: Say) -> list[tuple[str, Value]]:
    understood = result.understood
    return [
        (say("understood"), understood.text),
        *((metric.label, metric.definition) for metric in understood.metrics),
        *((say("note"), note) for note in (*result.notes, *own_notes)),
        *([(say("data_through"), result.data_through)] if result.data_through else []),
        (say("as_of"), result.as_of.astimezone(ZoneInfo(understood.time_zone)).replace(tzinfo=None, microsecond=0)),
        (say("time_zone"), understood.time_zone),
        ("SQL", result.sql),
    ]


class Book:
    """Text is written as text, so that none can become a formula."""

    def __init__(self, language: Language) -> None:
        import xlsxwriter  # type: ignore[import-untyped]

        self._file = io.BytesIO()
        self._workbook = workbook = xlsxwriter.Workbook(self._file, {"in_memory": True})
        self._say = PHRASES[language]
        self._style = cache(lambda **properties: workbook.add_format(properties))
        self.notes: dict[str, None] = {}

    def close(self) -> bytes:
        self._workbook.close()
        return self._file.getvalue()

    def add_table(self, name: str, columns: list[ColumnInfo], cells: list[list[Cell]]) -> None:
        rows = [list(zip(row, columns, strict=True)) for row in values_of(cells)]
        self.add_rows(name, list(map(heading, columns)), rows)

    def add_rows(
        self, name: str, headings: list[str], rows: Sequence[Sequence[tuple[Value, ColumnInfo | None]]]
    ) -> None:
        sheet = self._workbook.add_worksheet(name)
        sheet.freeze_panes(1, 0)
        for at, text in enumerate(headings):
            cells = [row[at] for row in rows]
            align = "right" if any(column and column.role == "metric" for _, column in cells) else "left"
            self._write(sheet, 0, at, text, bold=True, bottom=1, align=align)
            sheet.set_column(at, at, min(_WIDEST, 6 + max(map(_width, (text, *(value for value, _ in cells))))))
            for number, (value, column) in enumerate(cells, 1):
                self._write(sheet, number, at, value, column, align=align)

    def add_facts(self, name: str, facts: list[tuple[str, Value]]) -> None:
        sheet = self._workbook.add_worksheet(name)
        sheet.set_column(0, 0, 24)
        sheet.set_column(1, 1, 100)
        for number, (label, value) in enumerate(facts):
            self._write(sheet, number, 0, label, bold=True, valign="top", text_wrap=True)
            self._write(sheet, number, 1, value, align="left", valign="top", text_wrap=True)

    def _write(
        self, sheet: Any, row: int, at: int, value: Value, column: ColumnInfo | None = None, **style: Any
    ) -> None:
        match value:
            case None:
                return
            case bool():
                sheet.write_boolean(row, at, value, self._style(**style))
            case date() if value.toordinal() >= _FIRST_DAY.toordinal():
                usual = "yyyy-mm-dd hh:mm:ss" if isinstance(value, datetime) else "yyyy-mm-dd"
                shown = _TIME_FORMATS.get(column.grain if column else None, usual)
                sheet.write_datetime(row, at, value, self._style(num_format=shown, **style))
            case float() | Decimal() if column and _fits(value, column):
                sheet.write_number(row, at, float(value), self._style(num_format=_shown(value, column), **style))
            case _:
                if isinstance(value, float | Decimal):
                    self.notes[self._say("long_numbers")] = None
                if sheet.write_string(row, at, as_text(value), self._style(**style)) == _CUT_SHORT:
                    self.notes[self._say("long_texts")] = None


def _fits(value: float | Decimal, column: ColumnInfo) -> bool:
    """A quotient may lose its last decimals. An id or an amount may not."""
    number = Decimal(str(value))
    if column.role != "metric" and number.adjusted() >= SAFE_DIGITS:
        return False
    is_a_quotient = isinstance(value, float) and int(number.as_tuple().exponent) < -_AMOUNT_DECIMALS
    return is_a_quotient or Decimal(f"{float(value):.{SAFE_DIGITS}g}") == number


def _shown(value: float | Decimal, column: ColumnInfo) -> str:
    is_whole = value == int(value)
    if column.format == "percent":
        return '0.00%" points"' if column.in_points else "0.00%"
    if column.format == "plain":
        return "0" if is_whole else "General"
    if value and abs(float(value)) < 0.1:
        return "General"
    return "#,##0" if is_whole and column.format == "number" else "#,##0.00"


def _width(value: Value) -> int:
    text = f"{value:.2f}" if isinstance(value, float) else as_text(value)[:_WIDEST]
    return len(text) if text.isascii() else sum(1 + (east_asian_width(letter) in "WF") for letter in text)
