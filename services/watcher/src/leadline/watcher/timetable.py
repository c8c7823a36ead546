"""A rule's periods, in the project's zone."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta, timezone
from functools import cached_property
from zoneinfo import ZoneInfo

from leadline.analysis.periods.calendar import DAY, HOUR, Clock, local_now, shift
from leadline.contracts.alerts import Against, Every
from leadline.contracts.query import DateRange

# Whole weeks, so that a Saturday is never set against a Wednesday.
_DAYS_BACK = {"yesterday": 1, "week_ago": 7, "month_ago": 28, "year_ago": 364}


def wall(moment: datetime) -> datetime:
    return moment.replace(tzinfo=None)


@dataclass(frozen=True, order=True)
class Period:
    """Both ends have a fixed offset, so they compare as instants and still show the wall clock."""

    start: datetime
    end: datetime = field(compare=False)

    @property
    def length(self) -> timedelta:
        return self.end - self.start

    @cached_property
    def on_the_wall(self) -> tuple[datetime, datetime]:
        start = wall(self.start)
        return start, start + HOUR if self.length == HOUR else wall(self.end)

    @property
    def days(self) -> DateRange:
        return DateRange(start=self.start.date(), end=self.last_day)

    @property
    def last_day(self) -> date:
        return (self.on_the_wall[1] - timedelta(microseconds=1)).date()


@dataclass(frozen=True)
class Timetable:
    grain: Every
    zone: ZoneInfo
    week_start: int = 0
    until_hour: int | None = None
    _known: dict[datetime, Period] = field(default_factory=dict, compare=False, repr=False)

    @cached_property
    def clock(self) -> Clock:
        return Clock(datetime.min, self.zone, self.week_start)

    def instant(self, moment: datetime) -> datetime:
        """A time with no offset is taken to be on the project's wall clock."""
        local = (moment if moment.tzinfo else moment.replace(tzinfo=self.zone)).astimezone(UTC).astimezone(self.zone)
        return local.replace(tzinfo=timezone(local.utcoffset() or timedelta()), fold=0)

    def at(self, moment: datetime) -> Period:
        if moment not in self._known:
            self._known[moment] = self._holding(self.instant(moment))
        return self._known[moment]

    def step(self, period: Period, count: int) -> Period:
        if self.grain == "hour":
            return self.at(period.start + count * HOUR)
        return self.at(shift(wall(period.start), self.grain, count))

    def last_over(self, now: datetime) -> Period:
        period = self._holding(self.instant(now))
        return period if period.end <= now else self.step(period, -1)

    def between(self, first: Period, last: Period) -> Iterator[Period]:
        while first <= last:
            yield first
            first = self.step(first, 1)

    def earlier(self, period: Period, against: Against, times: int = 1) -> Period | None:
        """None for an hour that the clocks skipped."""
        if against == "previous":
            return self.step(period, -times)
        if self.grain == "month":
            return self.step(period, -times * (12 if against == "year_ago" else 1))
        start = wall(period.start) - DAY * _DAYS_BACK[against] * times
        found = self.at(start)
        return found if self.grain != "hour" or wall(found.start) == start else None

    def label(self, period: Period) -> str:
        if self.grain == "hour" or self.until_hour:
            return f"{period.start:%Y-%m-%d %H:%M}–{period.on_the_wall[1]:%H:%M}"
        if self.grain == "week":
            return f"{period.start.date()} – {period.last_day}"
        return f"{period.start:%Y-%m}" if self.grain == "month" else str(period.start.date())

    def _holding(self, local: datetime) -> Period:
        if self.grain == "hour":
            start = local.replace(minute=0, second=0, microsecond=0)
            return Period(start, self.instant(start + HOUR))
        start = self.clock.floor(local_now(local, self.zone), self.grain)
        end = start + self.until_hour * HOUR if self.until_hour else shift(start, self.grain, 1)
        return Period(self.instant(start), self.instant(end))
