"""The steps' series, read with enough history for the detector to judge them."""

import asyncio
from datetime import date
from typing import get_args

from leadline.analysis.cells import show_cell
from leadline.contracts.plans import Step
from leadline.contracts.query import MAX_ROWS, DateRange, Grain, Query
from leadline.contracts.results import Cell, QueryResult
from leadline.report.execute.outcomes import Outcome
from leadline.report.execute.running import Run, total_of
from leadline.report.insights.moves import moves_in, pace_of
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
    fitting: Grain = next((grain for most, grain in _GRAINS if (end - start).days < most), "month")
    if query.grain == "hour":
        return Outcome(result=await run.ask(step, query, period=run.frame.period))
    # Days between the rows of a weekly or monthly table are not zeros.
    grain: Grain = max(query.grain or fitting, pace_of(query, run.frame).step, key=get_args(Grain).index)
    first = min(
        run.start_of(step.history or _SHOWN[grain], grain, end),
        run.start_of(1, grain, start if step.history else before),
    )
    days = DateRange(start=first if run.projects(step) else run.start_of(_LEARNED[grain], grain, first), end=end)
    result = await run.ask(step, query, period=days, grain=grain)
    if result.truncated:
        return Outcome(result=await run.ask(step, query, period=run.frame.period, grain=grain))
    if run.projects(step):
        return Outcome(result=result)
    column, every = result.column_info[-1], []
    for currency, rows in _by_currency(result).items():
        own = column.model_copy(update={"unit": currency or column.unit})
        points = points_in(result, rows, run.frame)
        every.append(Series(query=total_of(query), column=own, grain=grain, points=points, shown_from=first))
        every[-1].is_one_currency = bool(currency)
        await asyncio.to_thread(judge, every[-1], run.frame.holidays)
    return Outcome(result=result.model_copy(update={"chart": None}), series=every)


def _by_currency(result: QueryResult) -> dict[str, list[list[Cell]]]:
    """A series for each, since they cannot share an axis."""
    if len(result.columns) == 2:
        return {"": result.rows}
    cells = {(moment, code): cell for moment, code, cell in result.rows}
    moments, codes = (dict.fromkeys(key[at] for key in cells) for at in range(2))
    nothing = 0 if result.column_info[-1].adds_up else None
    return {
        str(code or "?"): [[at, cells.get((at, code), nothing)] for at in moments] for code in sorted(codes, key=str)
    }


async def segments(step: Step, query: Query, ranking: QueryResult, run: Run) -> tuple[QueryResult | None, list[Series]]:
    """The large values of a breakdown that had unusual days. One platform's outage can hide in the total's noise."""
    pace = pace_of(query, run.frame)
    if not (run.frame.period and ranking.column_info[1].adds_up) or run.projects(step) or query.limit or query.having:
        return None, []
    if pace.step != "day" or not pace.weekdays:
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
    whole, found = sum(sizes.values()), []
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
        usual = [point.value for point in series.points if point.start.weekday() in pace.weekdays]
        # A value that has rows only now and then has no usual day.
        if usual.count(0) < len(usual) / 4:
            await asyncio.to_thread(judge, series, run.frame.holidays, _LARGE * whole / ((end - start).days + 1))
        found += [series] if any(point.miss for point in series.shown) else []
    return (result.model_copy(update={"chart": None}) if found else None), found


def _days(run: Run) -> tuple[date, date, date]:
    """The period's first and last, and the baseline's first unless that lies far back."""
    period, baseline = run.frame.period, run.frame.baseline
    assert period and period.start and period.end and baseline and baseline.start
    return period.start, period.end, max(baseline.start, period.start - 2 * (period.end - period.start))
