"""How far a table's rows have arrived, judged by the days on which it usually has some."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from statistics import median

from leadline.analysis.periods.calendar import DAY
from leadline.contracts.query import DateRange, Grain, Query
from leadline.query.answer.desk import Desk
from leadline.query.compile.check import check
from leadline.query.semantic.model import Ref

_WEEK = 7 * DAY
_WEEKS = 13
_USUALLY = 0.9
_A_PART = 0.25
"""A last day with less than this much of its weekday's usual rows was cut short."""
_MANY_ROWS = 40
_STEPS: tuple[tuple[int, Grain], ...] = ((4, "month"), (14, "week"))
"""Data with rows on at most so many of the recent days has no finer step."""


@dataclass(frozen=True)
class Arrival:
    first: date
    last: date
    counts: dict[date, int]
    """Of the weeks up to the last day."""
    step: Grain

    def lacking_from(self, days: DateRange, desk: Desk) -> date | None:
        """The first of the days, before today, whose rows are missing although some were to be expected."""
        assert days.start and days.end
        clock = desk.clock
        end = min(days.end, clock.today.date() - DAY)
        if self.last > end:
            return None
        if self.step != "day":
            following = clock.unit_at(datetime.combine(self.last, time()), self.step, 1).days()
            return max(following.start, days.start) if following.start and (following.end or end) <= end else None
        usual = self._same_weekdays(self.last)
        if usual and median(usual) >= _MANY_ROWS and self.counts.get(self.last, 0) < _A_PART * median(usual):
            return max(self.last, days.start)
        for day in (self.last + ahead * DAY for ahead in range(1, min((end - self.last).days, 7) + 1)):
            if (usual := self._same_weekdays(day)) and sum(map(bool, usual)) >= _USUALLY * len(usual):
                return max(day, days.start)
        # Rows that come irregularly are late once the silence is twice the longest before it.
        busy = sorted(day for day, count in self.counts.items() if count)
        longest = max((later - earlier for earlier, later in pairwise(busy)), default=timedelta())
        return max(self.last + DAY, days.start) if end - self.last > 2 * longest else None

    def _same_weekdays(self, day: date) -> list[int]:
        earlier = (day - back * _WEEK for back in range(1, _WEEKS))
        return [self.counts.get(other, 0) for other in earlier if other >= self.first]


async def reach_of(moment: Ref, desk: Desk) -> tuple[date, date] | None:
    """The first and the last day with rows."""
    result = await desk.run(check(_counting(moment, desk.clock.today.date(), 1), desk.project.model, desk.clock), [])
    return (result.data_from, result.data_through) if result.data_from and result.data_through else None


async def arrival_of(moment: Ref, reach: tuple[date, date], desk: Desk) -> Arrival:
    first, last = reach[0], min(reach[1], desk.clock.today.date())
    if _is_yearly(moment):
        return Arrival(first, last, {}, "year")
    result = await desk.run(check(_counting(moment, last, 7 * _WEEKS), desk.project.model, desk.clock), [])
    counts = {date.fromisoformat(str(day)): int(count or 0) for day, count in result.rows}
    busy = [day for day, count in counts.items() if count]
    # A file of three days is daily. Three rows a month apart are not.
    scale = 7 * _WEEKS / min(7 * _WEEKS, (last - first).days + 1)
    steps = [step for most, step in _STEPS if busy[1:] and (len(busy) - 1) * scale < most]
    return Arrival(first, last, counts, steps[0] if steps else "day")


def _is_yearly(moment: Ref) -> bool:
    return bool(moment.field and moment.field.storage == "year")


def _counting(moment: Ref, last: date, days: int) -> Query:
    start = last - (days - 1) * DAY
    is_yearly = _is_yearly(moment)
    return Query(
        metrics=[f"count({moment.root.id})"],
        period=str(last.year) if is_yearly else DateRange(start=start, end=last),
        grain="year" if is_yearly else "day",
        time=None if moment == moment.root.time else moment.name,
    )
