"""How far a table's rows have arrived, judged by the days and hours in which it usually has some."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property
from itertools import pairwise
from statistics import median

from leadline.analysis.arrivals import RECENT_DAYS, RowCounts, step_of
from leadline.analysis.periods.calendar import DAY, HOUR, Clock
from leadline.contracts.query import MAX_ROWS, DateRange, Grain, Query
from leadline.contracts.results import QueryResult
from leadline.query.compile.check import Checked, check
from leadline.query.semantic.model import Model, Ref

Run = Callable[[Checked], Awaitable[QueryResult]]

_STRAY_SHARE = 0.03
"""Of a usual day's rows. So few after a silence, as with a mistyped date, do not end it."""
_SLIGHT_SHARE = 0.02
"""Of a period's rows. A shop that closes early on its last day lacks no more."""
_MOSTLY = 0.95
_LOOK_AHEAD = 35 * DAY
_THREE_YEARS = 1100 * DAY
_LONG_STEPS: tuple[tuple[timedelta, Grain], ...] = ((365 * DAY, "year"), (89 * DAY, "quarter"))


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time())


@dataclass(frozen=True)
class Arrival:
    clock: Clock
    first: date
    last: date
    hours: dict[date, list[int]]
    """The rows of each recent day that has some. They are all in hour 0 unless the hours matter."""
    step: Grain

    def lacking_from(self, days: DateRange, holidays: Collection[date] = (), if_sure: bool = True) -> date | None:
        """The day from which rows are missing, if that costs these days some. Today's are not due yet."""
        end = min(days.end or date.max, self.clock.today.date() - DAY)
        if self.last > end or (days.start or end) > end:
            return None
        if self.step not in ("day", "week") or not self.hours:
            following = self.clock.unit_at(_midnight(self.last), self.step, 1).days()
            return following.start if (following.end or end) <= end else None
        if self.weekdays and (since := self._first_missed(days.start or self.first, end, holidays, if_sure)):
            return since
        longest = max((later - earlier for earlier, later in pairwise(sorted(self.hours))), default=timedelta())
        silence = end - self.last - DAY * sum(self.last < day <= end for day in holidays)
        return self.last + DAY if silence > (2 if if_sure else 1) * longest else None

    @cached_property
    def weekdays(self) -> list[int]:
        """Those on which it usually has rows. None if its rows come at random."""
        days = sorted(self.hours)
        every = [days[0] + DAY * n for n in range((days[-1] - days[0]).days + 1)] if days else []
        same = [[day in self.hours for day in every if day.weekday() == weekday] for weekday in range(7)]
        usual = [weekday for weekday in range(7) if 2 * sum(same[weekday]) > len(same[weekday])]
        return usual if sum(day.weekday() in usual for day in days) >= _MOSTLY * len(days) else []

    def _first_missed(self, start: date, end: date, holidays: Collection[date], if_sure: bool) -> date | None:
        if self.step == "week":
            due = (self.last + DAY * n for n in range(1, min(end - self.last, _LOOK_AHEAD).days + 1))
            return next((day for day in due if day.weekday() in self.weekdays and day not in holidays), None)
        latest = _midnight(self.last) + HOUR * max(hour for hour, rows in enumerate(self.hours[self.last]) if rows)
        until = _midnight(min(end, self.last + _LOOK_AHEAD)) + DAY
        counts = RowCounts("", self.hours, min(self.hours), self.first, latest, until, holidays)
        days = (self.last + DAY * n for n in range((until.date() - self.last).days))
        arrivals = ((day, counts.over(_midnight(day), _midnight(day) + DAY)) for day in days)
        slight = _SLIGHT_SHARE * sum(sum(rows) for day, rows in self.hours.items() if day >= start)
        return next(
            (
                day
                for day, each in arrivals
                if each.state == "late" and (not if_sure or (each.is_sure and each.usual - each.rows > slight))
            ),
            None,
        )


async def arrival_of(moment: Ref, model: Model, clock: Clock, run: Run) -> Arrival | None:
    """None if the table has no rows."""
    today, storage = clock.today.date(), moment.field.storage if moment.field else None

    async def count(period: DateRange | str, grain: Grain) -> QueryResult:
        name = None if moment == moment.root.time else moment.name
        query = Query(metrics=[f"count({moment.root.id})"], period=period, grain=grain, time=name, limit=MAX_ROWS)
        return await run(check(query, model, clock))

    reach = await (count("this year", "year") if storage == "year" else count(DateRange(start=today, end=today), "day"))
    if not (reach.data_from and reach.data_through):
        return None
    first, last = reach.data_from, min(reach.data_through, today)
    if storage == "year":
        return Arrival(clock, first, last, {}, "year")
    start, is_by_hour = last - (RECENT_DAYS - 1) * DAY, last < today and storage not in ("date", "yyyymmdd")
    hours = defaultdict[date, list[int]](lambda: [0] * 24)
    for stamp, rows in (await count(DateRange(start=start, end=last), "hour" if is_by_hour else "day")).rows:
        if rows:
            at = datetime.fromisoformat(str(stamp))
            hours[at.date()][at.hour] += int(rows)
    stray = _STRAY_SHARE * median(list(map(sum, hours.values())) or [0])
    last = max((day for day, rows in hours.items() if sum(rows) > stray), default=start - DAY)
    kept = {day: rows for day, rows in hours.items() if day <= last}
    step = step_of(len(kept), max(1, (last - max(first, start)).days + 1))
    if len(kept) < 3 and first < start:
        by_month = await count(DateRange(start=last - _THREE_YEARS, end=last), "month")
        months = sorted(date.fromisoformat(str(month)) for month, rows in by_month.rows if rows)
        gaps = [later - earlier for earlier, later in pairwise(months)]
        step = next((unit for length, unit in _LONG_STEPS if gaps and min(gaps) >= length), step)
    return Arrival(clock, first, last, kept, step)
