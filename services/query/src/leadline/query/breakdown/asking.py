"""From a request to one metric in a period and its baseline."""

from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time

from leadline.analysis.periods.calendar import DAY, Span
from leadline.contracts.breakdown import BreakdownRequest
from leadline.contracts.errors import InvalidQuery, NotUnderstood
from leadline.contracts.query import DateRange, Grain, Query
from leadline.query.answer.correctors import checked_and_corrected
from leadline.query.answer.desk import Desk
from leadline.query.answer.understanding import Reader
from leadline.query.breakdown.periods import pinned
from leadline.query.compile.check import Checked, check
from leadline.query.compile.periods import EARLIER, PREVIOUS
from leadline.query.problems import Problem

_RECENT = 91 * DAY
_DAYS_WITH_ROWS: tuple[tuple[int, Grain], ...] = ((4, "month"), (14, "week"))
"""Data with at most so many among the recent days has no finer step."""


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
    is_yearly = bool(part.time and part.time.field and part.time.field.storage == "year")

    async def rows_by_day(span: Span) -> tuple[date | None, int]:
        query = Query(metrics=[f"count({part.table.id})"], period=span.days(), grain="year" if is_yearly else "day")
        if part.time and part.time != part.table.time:
            query.time = part.time.name
        result = await desk.run(check(query, asked.model, desk.clock), [])
        is_covered = result.data_from and span.start and result.data_from <= span.start.date()
        return result.data_through, sum(bool(row[-1]) for row in result.rows) if is_covered else _RECENT.days

    last, _ = await rows_by_day(desk.clock.unit_at(today, "year" if is_yearly else "day", -1))
    end = min(today, datetime.combine(last, time()) + DAY) if last else today
    if is_yearly:
        return end, "year"
    _, days = await rows_by_day(Span(end - _RECENT, end))
    return end, next((step for most, step in _DAYS_WITH_ROWS if days <= most), None)
