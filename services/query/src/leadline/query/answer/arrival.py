"""How far a table's rows have arrived, judged by the days and hours in which it usually has some."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from itertools import pairwise
from statistics import median, median_low

from leadline.analysis.arrivals import STRAY_SHARE, WEEKS, Arrival, RowCounts
from leadline.analysis.periods.calendar import DAY, HOUR, Clock, midnight
from leadline.contracts.query import MAX_ROWS, DateRange, Grain, Order, Query
from leadline.contracts.results import QueryResult
from leadline.query.compile.check import TIME, Checked, check
from leadline.query.semantic.model import Model, Ref

Run = Callable[[Checked], Awaitable[QueryResult]]
Hours = dict[date, list[int]]

_RECENT = 91
_STEPS: tuple[tuple[int, Grain], ...] = ((365, "year"), (89, "quarter"), (13, "month"), (7, "week"))
"""Each for data whose dates are usually so many days apart."""
_SLIGHT_SHARE = 0.02
"""Of a period's rows. A shop that closes early on its last day lacks no more."""
_HOLE_SHARE = 0.3
"""Of a period's rows. A week with a holiday that is not in the calendar lacks fewer."""
_MOSTLY = 0.95
_MANY_ROWS = 12
_FORTNIGHT, _LOOK_AHEAD = 14 * DAY, 35 * DAY


def _days(first: date, last: date) -> Iterator[date]:
    return (first + DAY * n for n in range((last - first).days + 1))


def _gaps(days: Collection[date]) -> list[timedelta]:
    return [later - earlier for earlier, later in pairwise(sorted(days))]


@dataclass(frozen=True)
class RecentRows:
    clock: Clock
    first: date
    last: date
    hours: Hours
    """The rows of each recent day that has some. They are all in hour 0 unless the hours matter."""
    step: Grain
    pause: tuple[date, date] | None = None
    """The first and the last of many empty days just before those."""

    def lacking_from(self, days: DateRange, holidays: Collection[date] = (), if_sure: bool = True) -> date | None:
        """The day from which rows are missing, if that costs these days some. Today's are not due yet."""
        end = min(days.end or date.max, self.clock.today.date() - DAY)
        start = days.start or self.first
        if self.last > end or start > end:
            return None
        if self.step != "day" and self.last >= start and self._is_last_date_short:
            return self.last
        if self.step not in ("day", "week"):
            following = self.clock.unit_at(midnight(self.last), self.step, 1).days()
            return following.start if (following.end or end) <= end else None
        if self.weekdays and (since := self._first_missed(start, end, holidays, if_sure)):
            return since
        longest = max(gaps) if (gaps := _gaps(self.hours))[1:] else timedelta()
        silence = end - self.last - DAY * sum(self.last < day <= end for day in holidays)
        return self.last + DAY if silence > (2 if if_sure else 1) * longest else None

    def hole_in(self, days: DateRange, holidays: Collection[date]) -> DateRange | None:
        """Days that lack much of the period's rows, although later ones have come."""
        assert days.start and days.end
        if self.pause and self.pause[0] not in holidays:
            start, end = max(self.pause[0], days.start), min(self.pause[1], days.end)
            if end - start + DAY >= _HOLE_SHARE * (days.end - days.start + DAY):
                return DateRange(start=start, end=end)
        if self.step != "day" or not self.weekdays or days.start < min(self.hours):
            return None
        holes = {
            day: each.usual - each.rows
            for day, each in self._by_day(days.start, min(days.end, self.last - DAY), self.last, holidays)
            if each.state == "missing" and each.is_sure
        }
        missed = sum(holes.values())
        is_large = missed and missed >= _HOLE_SHARE * (missed + self._rows(days.start, days.end))
        return DateRange(start=min(holes), end=max(holes)) if is_large else None

    @cached_property
    def weekdays(self) -> list[int]:
        """Those on which it usually has rows. None if its rows come at random."""
        every = list(_days(min(self.hours), self.last)) if self.hours else []
        if len(every) < _FORTNIGHT.days:
            return list(range(7)) if len(every) == len(self.hours) else []
        same = [[day in self.hours for day in every if day.weekday() == weekday] for weekday in range(7)]
        usual = [weekday for weekday in range(7) if 2 * sum(same[weekday]) > len(same[weekday])]
        return usual if sum(day.weekday() in usual for day in self.hours) >= _MOSTLY * len(self.hours) else []

    @property
    def _is_last_date_short(self) -> bool:
        """As when two of ten stores have sent their week's row."""
        *before, rows = [self._rows(day, day) for day in sorted(self.hours)[-1 - WEEKS :]] or [0]
        usual = median(before) if before[1:] else 0
        return rows < usual and (len(set(before)) == 1 or (usual >= _MANY_ROWS and rows < usual / 2))

    def _first_missed(self, start: date, end: date, holidays: Collection[date], if_sure: bool) -> date | None:
        end = min(end, self.last + _LOOK_AHEAD)
        if self.step == "week":
            due = (day for day in _days(self.last + DAY, end) if day.weekday() in self.weekdays)
            return next((day for day in due if day not in holidays), None)
        slight = _SLIGHT_SHARE * self._rows(start, end)
        late = ((day, each) for day, each in self._by_day(self.last, end, end, holidays) if each.state == "late")
        return next(
            (day for day, each in late if not if_sure or (each.is_sure and each.usual - each.rows > slight)), None
        )

    def _by_day(self, start: date, end: date, until: date, holidays: Collection[date]) -> list[tuple[date, Arrival]]:
        """As an alert would judge them, once the day `until` is over."""
        latest = midnight(self.last) + HOUR * max(hour for hour, rows in enumerate(self.hours[self.last]) if rows)
        counts = RowCounts("", self.hours, min(self.hours), self.first, latest, midnight(until) + DAY, holidays)
        return [(day, counts.over(midnight(day), midnight(day) + DAY)) for day in _days(start, end)]

    def _rows(self, start: date, end: date) -> int:
        return sum(sum(rows) for day, rows in self.hours.items() if start <= day <= end)


async def recent_rows(moment: Ref, model: Model, clock: Clock, run: Run) -> RecentRows | None:
    """None if the table has no rows up to today."""
    today, storage = clock.today.date(), moment.field.storage if moment.field else None

    async def count(period: DateRange | str, grain: Grain, limit: int = MAX_ROWS) -> QueryResult:
        name = None if moment == moment.root.time else moment.name
        query = Query(metrics=[f"count({moment.root.id})"], period=period, grain=grain, time=name, limit=limit)
        return await run(check(query.model_copy(update={"order": [Order(by=TIME)]}), model, clock))

    reach = await (count("this year", "year") if storage == "year" else count(DateRange(start=today, end=today), "day"))
    if not (reach.data_from and reach.data_through and reach.data_from <= today):
        return None
    first, last = reach.data_from, min(reach.data_through, today)
    if storage == "year":
        return RecentRows(clock, first, last, {}, "year")
    start, is_by_hour = last - (_RECENT - 1) * DAY, last < today and storage not in ("date", "yyyymmdd")
    hours = _hours(await count(DateRange(start=start, end=last), "hour" if is_by_hour else "day"))
    if len(hours) <= WEEKS and first < start:
        hours = _hours(await count(DateRange(end=last), "day", _RECENT))
    return _learned(clock, first, hours) if hours else None


def _hours(result: QueryResult) -> Hours:
    hours = defaultdict[date, list[int]](lambda: [0] * 24)
    for stamp, rows in result.rows:
        if rows:
            at = datetime.fromisoformat(str(stamp))
            hours[at.date()][at.hour] += int(rows)
    return hours


def _learned(clock: Clock, first: date, hours: Hours) -> RecentRows:
    """Without strays at the end, and for daily data, without what came before a closed season."""
    stray = STRAY_SHARE * median(map(sum, hours.values()))
    last = max(day for day, rows in hours.items() if sum(rows) > stray)
    days = sorted(day for day in hours if day <= last)
    usual_gap = median_low(gaps) if (gaps := _gaps(days))[1:] else DAY
    pauses = [(a + DAY, b - DAY) for a, b in pairwise(days) if usual_gap == DAY and b - a > _FORTNIGHT]
    kept = {day: hours[day] for day in days if not pauses or day > pauses[-1][1]}
    step: Grain = next((step for gap, step in _STEPS if usual_gap.days >= gap), "day")
    return RecentRows(clock, first, last, kept, step, max(pauses, default=None))
