"""Calendar arithmetic. Every time here is a wall-clock time in the project's zone."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from leadline.analysis.language import PHRASES
from leadline.contracts.query import DateRange
from leadline.contracts.wire import Language

HOUR = timedelta(hours=1)
DAY = timedelta(days=1)
_MONTHS = {"month": 1, "quarter": 3, "half": 6, "year": 12, "decade": 120, "century": 1200}


def local_now(now: datetime | None, zone: ZoneInfo) -> datetime:
    now = now or datetime.now(UTC)
    return now.astimezone(zone).replace(tzinfo=None) if now.tzinfo else now


def midnight(day: date) -> datetime:
    return datetime(day.year, day.month, day.day)


def shift(moment: datetime, unit: str, count: int) -> datetime:
    """A day that the target month lacks becomes its last."""
    if unit in _MONTHS:
        return moment + relativedelta(months=_MONTHS[unit] * count)
    return moment + timedelta(**{f"{unit}s": count})


@dataclass(frozen=True)
class Span:
    """From `start` up to, but without, `end`. None leaves that side open."""

    start: datetime | None
    end: datetime | None
    unit: str | None = field(default=None, compare=False)
    """Set where the span is one calendar unit, or that unit so far."""

    @classmethod
    def of(cls, days: DateRange) -> Self:
        start, last = (datetime(d.year, d.month, d.day) if d else None for d in (days.start, days.end))
        return cls(start, last + DAY if last else None)

    def days(self) -> DateRange:
        last = self.end - timedelta(microseconds=1) if self.end else None
        return DateRange(start=self.start.date() if self.start else None, end=last.date() if last else None)

    def label(self, language: Language) -> str:
        say, days = PHRASES[language], self.days()
        start, end = days.start or "", days.end or ""
        if not self.is_whole_days:
            start, end = (f"{moment:%Y-%m-%d %H:%M}" if moment else "" for moment in (self.start, self.end))
        if start == end:
            return str(start)
        return say("from_to" if start and end else "from" if start else "through", start=start, end=end)

    @property
    def is_whole_days(self) -> bool:
        return all(end.time() == datetime.min.time() for end in (self.start, self.end) if end)


@dataclass(frozen=True)
class Clock:
    now: datetime
    zone: ZoneInfo
    week_start: int = 0
    """0 is Monday."""
    day_first: bool | None = None
    """How to read 03/04/2024. None leaves both readings."""

    @property
    def today(self) -> datetime:
        return self.floor(self.now, "day")

    def floor(self, moment: datetime, unit: str) -> datetime:
        if unit == "hour":
            return moment.replace(minute=0, second=0, microsecond=0)
        day = datetime(moment.year, moment.month, moment.day)
        if unit in _MONTHS:
            months = day.year * 12 + day.month - 1
            year, month = divmod(months - months % _MONTHS[unit], 12)
            return datetime(year, month + 1, 1)
        return day - DAY * ((day.weekday() - self.week_start) % 7) if unit == "week" else day

    def unit_at(self, moment: datetime, unit: str, offset: int = 0) -> Span:
        start = shift(self.floor(moment, unit), unit, offset)
        return Span(start, shift(start, unit, 1), unit)

    def instant(self, moment: datetime) -> datetime:
        return moment.replace(tzinfo=self.zone).astimezone(UTC)

    def hours_from(self, moment: datetime, count: int) -> datetime:
        """In elapsed hours, which differ from the wall clock's across a daylight-saving change."""
        return local_now(self.instant(moment) + timedelta(hours=count), self.zone)

    def buckets(self, first: datetime, last: datetime, unit: str) -> Iterator[datetime]:
        """The start of each unit, from the one that holds `first` to the one that holds `last`."""
        start = self.floor(first, unit)
        while start <= last:
            yield start
            start = self.hours_from(start, 1) if unit == "hour" else shift(start, unit, 1)
