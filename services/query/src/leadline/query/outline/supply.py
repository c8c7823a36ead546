"""The state of the tables under a report's metrics: which are late, and how their rows come."""

import asyncio
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from leadline.analysis.periods.calendar import DAY
from leadline.contracts.calendar import CalendarEntry
from leadline.contracts.errors import SourceFailed
from leadline.contracts.outlines import Late, Pace
from leadline.contracts.query import DateRange
from leadline.query.answer.arrival import RecentRows
from leadline.query.answer.desk import Desk
from leadline.query.compile.periods import GRAINS
from leadline.query.semantic.model import Ref
from leadline.query.semantic.vocabulary import plural

_HOLIDAYS_BACK = 200


@dataclass(frozen=True)
class Supply:
    metrics: Mapping[Ref, list[str]]
    """By the time that they go by."""
    arrivals: dict[Ref, RecentRows | None]
    desk: Desk

    @classmethod
    async def of(cls, metrics: Mapping[Ref, list[str]], desk: Desk) -> Self:
        arrivals = {}

        async def read(moment: Ref) -> None:
            # The steps will meet the same failure, and each will say so.
            with suppress(SourceFailed):
                arrivals[moment] = await desk.arrival(moment)

        # A table of first rows may well have no new ones.
        await asyncio.gather(*(read(moment) for moment in metrics if not moment.root.spec.first_of))
        return cls(metrics, {moment: arrivals[moment] for moment in metrics if moment in arrivals}, desk)

    def late(self, days: DateRange, baseline: DateRange, holidays: list[CalendarEntry]) -> Iterator[Late]:
        assert days.start and days.end and baseline.start
        recent = (days.end - DAY * back for back in range(_HOLIDAYS_BACK))
        festive = {day for day in recent if any(entry.start <= day <= entry.end for entry in holidays)}
        before = max(baseline.start, days.start - 2 * (days.end - days.start) - 7 * DAY)
        for moment, arrival in self.arrivals.items():
            rows, metrics = plural(moment.root.label(self.desk.say.language)), self.metrics[moment]
            if arrival is None:
                # An empty table may be in the middle of a load, but a user may simply have no rows.
                if not (moment.root.restriction and moment.root.restriction.is_private):
                    yield Late(rows=rows, since=days.start, metrics=metrics)
            elif since := arrival.lacking_from(days, festive):
                yield Late(rows=rows, since=since, metrics=metrics, has_stopped=since < before)
            elif hole := arrival.hole_in(days, festive):
                yield Late(rows=rows, since=hole.start or days.start, until=hole.end, metrics=metrics)

    def paces(self) -> dict[str, Pace]:
        """Of a metric on several tables, the slowest."""
        paces = {name: Pace() for names in self.metrics.values() for name in names}
        known = [(moment, arrival) for moment, arrival in self.arrivals.items() if arrival]
        for moment, arrival in sorted(known, key=lambda item: GRAINS.index(item[1].step)):
            paces |= dict.fromkeys(self.metrics[moment], Pace(step=arrival.step, weekdays=arrival.weekdays))
        return paces
