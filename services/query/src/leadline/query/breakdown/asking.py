"""From a request to one metric in a period and its baseline."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, time

from leadline.analysis.periods.calendar import DAY
from leadline.contracts.breakdown import BreakdownRequest
from leadline.contracts.errors import InvalidQuery, NotUnderstood
from leadline.contracts.query import DateRange, Grain, Query
from leadline.query.answer.correctors import checked_and_corrected
from leadline.query.answer.desk import Desk
from leadline.query.answer.understanding import Reader
from leadline.query.breakdown.periods import pinned
from leadline.query.compile.check import Checked, check
from leadline.query.compile.journeys import time_of
from leadline.query.compile.periods import EARLIER, PREVIOUS
from leadline.query.problems import Problem


async def read(request: BreakdownRequest, reader: Reader) -> tuple[Checked, list[str]]:
    query, notes = (request.query, []) if request.query else await _read_text(request, reader)
    if request.compares and not query.compare:
        raise Problem("why_two_periods")
    dimensions = request.dimensions or ([] if request.within and not request.readings else query.dimensions)
    changes = {"filters": [*query.filters, *request.within], "dimensions": dimensions[:3], "compare": [], "order": []}
    checked, corrections = await checked_and_corrected(query.model_copy(update=changes), reader.desk)
    return replace(checked, query=checked.query.model_copy(update={"compare": query.compare})), notes + corrections


async def _read_text(request: BreakdownRequest, reader: Reader) -> tuple[Query, list[str]]:
    if not request.readings:
        if request.previous is None:
            raise NotUnderstood(reader.desk.say("why_of_what"))
        return request.previous, []
    for text in request.readings[:-1]:
        with suppress(NotUnderstood, InvalidQuery):
            checked, notes = await reader.read(text)
            return checked.query, notes
    checked, notes = await reader.read(request.readings[-1])
    return checked.query, notes


async def compared(asked: Checked, desk: Desk, may_swap: bool) -> tuple[Checked, bool]:
    """And whether the periods were swapped, since a question's baseline is the earlier of its two."""
    query, model = asked.query, asked.model
    if len(query.metrics) != 1 or len(query.compare) > 1 or query.having or (query.limit and not query.dimensions):
        raise Problem("why_one_metric")
    if len(asked.metrics) > 1:
        raise Problem("why_one_column")
    bare = Query(metrics=query.metrics, filters=query.filters, related=query.related, time=query.time)
    period = query.period or await _usual_period(asked, desk)
    checked = check(
        bare.model_copy(update={"period": period, "compare": query.compare or [PREVIOUS]}), model, desk.clock
    )
    if len(checked.metrics) != 4:
        raise Problem("why_one_metric")
    is_swapped = may_swap and checked.periods[1].count > 0
    both = {"period": checked.query.compare[0], "compare": [period]} if is_swapped else pinned(checked)
    return check(bare.model_copy(update=both), model, desk.clock), is_swapped


async def _usual_period(asked: Checked, desk: Desk) -> DateRange:
    """The last whole unit with data. For "year over year" and the like, the unit so far."""
    clock, query = desk.clock, asked.query
    end, step = await _end_and_step(asked, desk)
    unit = query.grain or next((part.per for part in asked.aggregates if part.per), None)
    if so_far := next((EARLIER.get(other, unit) for other in query.compare if isinstance(other, str)), None):
        return clock.unit_at(end - DAY, so_far).days()
    if step and not unit:
        last = clock.unit_at(end - DAY, step)
        return (last if last.end and last.end <= clock.today else clock.unit_at(clock.today, step, -1)).days()
    return clock.unit_at(end, "day" if unit in (None, "hour") else unit, -1).days()


async def _end_and_step(asked: Checked, desk: Desk) -> tuple[datetime, Grain | None]:
    """When the whole days with data end, and the step of data that is not daily."""
    part, today = asked.aggregates[0], desk.clock.today
    if not (arrival := await desk.arrival(part.time or time_of(part.table))):
        return today, None
    return min(today, datetime.combine(arrival.last, time()) + DAY), None if arrival.step == "day" else arrival.step
