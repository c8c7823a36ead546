"""What was read for a rule: its series, and the state of the tables under it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import TYPE_CHECKING, NamedTuple

from leadline.analysis.arrivals import ARRIVED, CLOSED, Arrival, RowCounts, worst
from leadline.analysis.periods.calendar import DAY
from leadline.contracts.profiles import Feed
from leadline.contracts.results import Cell
from leadline.watcher.timetable import Period
from leadline.watcher.watches import Watch

if TYPE_CHECKING:
    from leadline.analysis.detector.detecting import Judgement, Study

Forecast = dict[datetime, "Judgement"]
"""By the start of each period."""
_SMALL_HOLES = 0.05
"""Of a week's or a month's rows. One lost hour must not keep it from ever being judged."""


class Figure(NamedTuple):
    value: float | None
    rows: int | None = None
    """Of the sparsest table that it rests on. Read only for a rule with a dimension."""


@dataclass(frozen=True)
class Line:
    """The series of one value of the dimension, by the start of each period that has rows."""

    cells: tuple[Cell, ...] = ()
    figures: dict[datetime, Figure] = field(default_factory=dict)


@dataclass(frozen=True)
class Supply:
    """The same for all the rules that rest on the same tables, by the same periods."""

    watch: Watch
    tables: dict[Feed, RowCounts]
    holidays: Collection[date]
    studies: dict[object, tuple["Study", dict[str, Forecast]]] = field(default_factory=dict)
    """With a forecast for each sensitivity, by their series, which a filtered rule may share with a rule's value."""
    _known: dict[datetime, Arrival] = field(default_factory=dict)
    _festive: dict[Period, bool] = field(default_factory=dict)
    _spans: dict[tuple[Period, Period], list[Period]] = field(default_factory=dict)

    def periods(self, first: Period, last: Period) -> list[Period]:
        """Without those before the data begins."""
        if (first, last) not in self._spans:
            every = self.watch.timetable.between(first, last)
            self._spans[first, last] = [period for period in every if self.arrival(period).state != "before"]
        return self._spans[first, last]

    def arrival(self, period: Period) -> Arrival:
        if period.start not in self._known:
            tolerance = _SMALL_HOLES if self.watch.rule.grain in ("week", "month") else 0
            each = [
                counts.over(*self.watch.span_in(feed, period), tolerance=tolerance)
                for feed, counts in self.tables.items()
            ]
            self._known[period.start] = worst(each) or (CLOSED if CLOSED in each else ARRIVED)
        return self._known[period.start]

    def size(self, period: Period) -> float:
        """What a total over it is in proportion to."""
        if self.watch.rule.grain != "month":
            return period.length / DAY
        return next(iter(self.tables.values())).weight(period.start.date(), period.end.date()) or 1

    def is_holiday(self, period: Period) -> bool:
        """Nearly every month has one, so there it excuses nothing."""
        if not self.holidays or self.watch.rule.grain == "month":
            return False
        if period not in self._festive:
            spans = [self.watch.span_in(feed, period) for feed in self.tables]
            days = (
                start.date() + DAY * n
                for start, end in spans
                if end - start <= 7 * DAY
                for n in range(max(1, (end - start).days))
            )
            self._festive[period] = any(day in self.holidays for day in days)
        return self._festive[period]
