"""The steps' series, read with enough history for the detector to judge them."""

import asyncio
from contextlib import suppress
from datetime import date

from leadline.analysis.cells import show_cell
from leadline.contracts.calendar import LIST_CALENDAR, CalendarEntry, OfDays
from leadline.contracts.errors import LeadlineError
from leadline.contracts.plans import Step
from leadline.contracts.query import MAX_ROWS, DateRange, Grain, Query
from leadline.contracts.results import QueryResult
from leadline.report.execute.outcomes import Outcome
from leadline.report.execute.running import Run, total_of
from leadline.report.insights.moves import moves_in
from leadline.report.insights.series import Series, judge, points_in

_GRAINS: tuple[tuple[int, Grain], ...] = ((100, "day"), (300, "week"))
"""Each for a period of up to so many days."""
_SHOWN: dict[Grain, int] = {"day": 28, "week": 13, "month": 13, "quarter": 9, "year": 6}
_LEARNED: dict[Grain, int] = {"day": 140, "week": 26, "month": 24, "quarter": 8, "year": 6}
_LEARNED_DAYS = 70
_LONGEST_WATCHED = 31
_MOST_VALUES = 50
_LARGE = 0.1
"""Of the whole. Only such a segment is watched, and only such a miss counts."""


async def trend(step: Step, query: Query, run: Run) -> Outcome:
    start, end, before = _days(run)
    grain = query.grain or next((grain for most, grain in _GRAINS if (end - start).days < most), "month")
    if grain == "hour":
        return Outcome(result=await run.ask(step, query, period=run.frame.period))
    first = min(
        run.start_of(step.history or _SHOWN[grain], grain, end),
        run.start_of(1, grain, start if step.history else before),
    )
    days = DateRange(start=first if run.projects(step) else run.start_of(_LEARNED[grain], grain, first), end=end)
    result = await run.ask(step, query, period=days, grain=grain)
    if len(result.columns) > 2 or result.truncated:
        return Outcome(result=result)
    points, column = points_in(result, result.rows, run.frame), result.column_info[1]
    series = Series(query=total_of(query), column=column, grain=grain, points=points, shown_from=first)
    await asyncio.to_thread(judge, series, await _calendar(days, run))
    return Outcome(result=result.model_copy(update={"chart": None}), series=[series])


async def segments(step: Step, query: Query, ranking: QueryResult, run: Run) -> tuple[QueryResult | None, list[Series]]:
    """The large values of a breakdown that had unusual days. One platform's outage can hide in the total's noise."""
    if not (run.frame.period and ranking.column_info[1].adds_up) or run.projects(step) or query.limit or query.having:
        return None, []
    (start, end, before), moves = _days(run), moves_in(ranking, run.frame)
    sizes = {move.labels[0]: max(abs(float(move.value or 0)), abs(float(move.baseline or 0))) for move in moves}
    if (end - start).days >= _LONGEST_WATCHED or not 1 < len(sizes) == len(moves) <= _MOST_VALUES:
        return None, []
    days = DateRange(start=run.start_of(_LEARNED_DAYS, "day", before), end=end)
    result = await run.ask(step, query, period=days, grain="day", order=[], limit=MAX_ROWS)
    if len(result.columns) > 3 or result.row_count == MAX_ROWS:
        return None, []
    cells = {(day, value): cell for day, value, cell in result.rows}
    every_day = [
        date.fromordinal(day).isoformat() for day in range((days.start or end).toordinal(), end.toordinal() + 1)
    ]
    calendar, whole, found = await _calendar(days, run), sum(sizes.values()), []
    for value in (value for value, size in sizes.items() if value is not None and size >= _LARGE * whole > 0):
        _, dimension, column = result.column_info
        series = Series(
            query=total_of(query),
            column=column,
            segment=show_cell(value, dimension, run.say),
            grain="day",
            points=points_in(result, [[day, cells.get((day, value), 0)] for day in every_day], run.frame),
            shown_from=before,
        )
        await asyncio.to_thread(judge, series, calendar, _LARGE * whole / ((end - start).days + 1))
        found += [series] if any(point.miss for point in series.shown) else []
    return (result.model_copy(update={"chart": None}) if found else None), found


def _days(run: Run) -> tuple[date, date, date]:
    """The period's first and last, and the baseline's first unless that lies far back."""
    period, baseline = run.frame.period, run.frame.baseline
    assert period and period.start and period.end and baseline and baseline.start
    return period.start, period.end, max(baseline.start, period.start - 2 * (period.end - period.start))


async def _calendar(days: DateRange, run: Run) -> list[CalendarEntry]:
    """A series does not fail with the analyst."""
    with suppress(LeadlineError):
        request = OfDays(project_id=run.frame.project_id, start=days.start, end=days.end)
        return (await run.asker.bus.call(LIST_CALENDAR, request, run.asker.caller)).entries
    return []
