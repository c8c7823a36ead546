"""Dates, amounts and changes as a report shows them."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import ROUND_HALF_UP, Context, Decimal
from pathlib import Path

from babel.dates import format_date, format_interval, format_skeleton

from leadline.analysis.cells import show_cell
from leadline.analysis.language import Phrases, Say
from leadline.analysis.periods.calendar import DAY
from leadline.contracts.query import DateRange, Grain
from leadline.contracts.results import Cell, ColumnInfo

PHRASES = Phrases(Path(__file__).parent / "text")

_WIDE = Context(prec=700, rounding=ROUND_HALF_UP)
_BUCKETS = {"day": "MMMEd", "month": "yMMM", "quarter": "yQQQ", "year": "y"}


def capitalised(text: str) -> str:
    """But not `iOS`."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]


def percent(fraction: Decimal | float, places: int = 1) -> str:
    """Its size only. Never so few decimals that a change reads as none."""
    size = abs(Decimal(str(fraction))) * 100
    places = 0 if size >= 1000 else min(-size.adjusted(), 8) if 0 < size < Decimal("0.05") else places
    return f"{size.quantize(Decimal(1).scaleb(-places), context=_WIDE):,f}%"


@dataclass(frozen=True)
class Words:
    say: Say

    def days(self, days: DateRange, with_year: bool = True) -> str:
        start, end, language = days.start, days.end, self.say.language
        assert start and end
        if start.day == 1 == (end + DAY).day:
            if (start.month, end.month, start.year) == (1, 12, end.year):
                return format_skeleton("y", start, locale=language)
            return format_interval(start, end, "yMMMM" if (end - start).days < 31 else "yMMM", locale=language)
        if start == end:
            return format_skeleton("yMMMEd" if with_year else "MMMEd", start, locale=language)
        interval = format_interval(start, end, "yMMMd" if with_year else "MMMd", locale=language)
        return re.sub(r"\s*–\s*", "至", interval) if language == "zh" else interval

    def bucket(self, start: date, grain: Grain) -> str:
        if grain == "week":
            return self.say("week_of", day=format_skeleton("MMMd", start, locale=self.say.language))
        return format_skeleton(_BUCKETS[grain], start, locale=self.say.language)

    def weekday(self, day: date) -> str:
        return format_date(day, "EEEE", self.say.language)

    def amount(self, value: Cell | Decimal, column: ColumnInfo) -> str:
        shown = self.number(value, column)
        return f"{shown} {column.unit}" if column.unit and value is not None else shown

    def number(self, value: Cell | Decimal, column: ColumnInfo) -> str:
        return show_cell(str(value) if isinstance(value, Decimal) else value, column, self.say)

    def cell(self, value: Cell | Decimal, column: ColumnInfo) -> str:
        """In a table, where percentages line up."""
        shown = self.number(value, column)
        if column.format == "percent" and shown.endswith("%"):
            whole, _, fraction = shown[:-1].partition(".")
            return f"{whole}.{fraction.ljust(2, '0')}%"
        return shown

    def estimate(self, value: float, column: ColumnInfo) -> str:
        """To three digits, which is all that a forecast has."""
        rough = column.model_copy(update={"format": "number"}) if column.format == "money" else column
        return self.amount(Decimal(f"{value:.3g}"), rough)
