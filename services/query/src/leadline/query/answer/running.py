"""A checked query, run: plan -> SQL tree -> rows -> result."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar

import asyncpg

from leadline.analysis.charts import chart_of
from leadline.analysis.language import Say
from leadline.analysis.summary import summarise
from leadline.contracts.profiles import BareResult
from leadline.contracts.query import DEFAULT_ROWS
from leadline.contracts.results import QueryResult
from leadline.query.answer.arrival import recent_rows
from leadline.query.answer.definitions import column_info, understanding
from leadline.query.answer.explain import Explainer
from leadline.query.answer.lookups import Lookups
from leadline.query.answer.notes import balance_notes, comparison_notes, is_outside_the_data, metric_notes, time_notes
from leadline.query.answer.shape import Row, arrange, is_exact, to_rows
from leadline.query.compile.check import Checked
from leadline.query.compile.plan import Plan, depends_on_reach, known_until, plan
from leadline.query.compile.render import column_names, render
from leadline.query.compile.sql import select, sql, subquery, to_display
from leadline.runtime.telemetry import tracer

T = TypeVar("T")
_MANY_ROWS = 300


@dataclass(frozen=True)
class _Fetched:
    records: Sequence[asyncpg.Record]
    """With one more than is wanted, if there are more."""
    wanted: int
    total: int
    sql: str
    as_of: datetime


async def run(checked: Checked, lookups: Lookups, say: Say, max_rows: int = DEFAULT_ROWS) -> QueryResult:
    return await _shaped(_result, *await _fetch(checked, lookups, say, max_rows), say)


async def run_bare(checked: Checked, lookups: Lookups, say: Say, max_rows: int, with_reach: bool) -> BareResult:
    with_reach = with_reach or depends_on_reach(checked)
    planned, fetched = await _fetch(checked, lookups, say, max_rows, with_sql=False, with_reach=with_reach)
    return await _shaped(_bare, planned, fetched, say)


async def _shaped(shape: Callable[[Plan, _Fetched, Say], T], planned: Plan, fetched: _Fetched, say: Say) -> T:
    work = partial(shape, planned, fetched, say)
    return await asyncio.to_thread(work) if len(fetched.records) > _MANY_ROWS else work()


async def _fetch(
    checked: Checked, lookups: Lookups, say: Say, max_rows: int, *, with_sql: bool = True, with_reach: bool = True
) -> tuple[Plan, _Fetched]:
    source, zone, as_of = lookups.source, checked.clock.zone.key, datetime.now(UTC)
    await lookups.require_sound_data(checked)
    with tracer.start_as_current_span("query.generate_sql", attributes={"query.written_by": "code"}):
        planned = plan(checked, await lookups.reaches(checked) if with_reach else {})
        if planned.periods != checked.periods and await _is_complete(planned, lookups, say):
            planned = plan(checked, planned.reaches, is_complete=True)
        tree, limit = render(planned), None if checked.query.limit_per else checked.query.limit
    shown_sql = to_display(tree.limit(limit, copy=False) if limit else tree) if with_sql else ""
    wanted = limit or max_rows
    records = await source.fetch(tree.limit(wanted + 1, copy=False), zone=zone, is_grouped=bool(checked.metrics))
    total = min(len(records), wanted)
    if len(records) > wanted and not limit:
        [[total]] = await source.fetch(select([sql("count(*)")], subquery(render(planned), "result")), zone=zone)
    return planned, _Fetched(records, wanted, total, shown_sql, as_of)


async def _is_complete(planned: Plan, lookups: Lookups, say: Say) -> bool:
    """February is whole at a shop's last weekday, and must not be set against a January that is cut short."""
    checked, clock = planned.checked, planned.checked.clock
    latest = max((period.span for period in checked.periods), key=lambda span: span.end or datetime.max)
    if not (latest.end and latest.end <= clock.today and latest.is_whole_days):
        return False
    for time in checked.times:
        if time in planned.reaches and known_until(checked, planned.reaches[time]) < latest.end:
            arrival = await recent_rows(time, checked.model, clock, partial(run, lookups=lookups, say=say))
            if not arrival or arrival.lacking_from(latest.days(), if_sure=False):
                return False
    return True


def _result(planned: Plan, fetched: _Fetched, say: Say) -> QueryResult:
    result, metrics = _unworded(planned, fetched, say), len(planned.checked.metrics)
    is_empty = not any(cell for row in result.rows for cell in row[len(row) - metrics :])
    result.summary = say("no_data_then") if is_outside_the_data(planned) and is_empty else summarise(result)
    result.chart = chart_of(result)
    return result


def _bare(planned: Plan, fetched: _Fetched, say: Say) -> BareResult:
    return BareResult.of(_unworded(planned, fetched, say))


def _unworded(planned: Plan, fetched: _Fetched, say: Say) -> QueryResult:
    checked, explainer = planned.checked, Explainer(planned.checked, say, as_read=planned.periods)
    names, zone, wanted = column_names(checked), checked.clock.zone, fetched.wanted
    exact = [True] * (len(names) - len(checked.metrics)) + [is_exact(f, checked) for f in checked.metrics.values()]
    rows = to_rows(fetched.records, exact, zone)
    notes = [*time_notes(planned, say), *comparison_notes(planned, say), *metric_notes(planned, say)]
    notes += balance_notes(planned, rows, say)
    if truncated := fetched.total > wanted:
        notes.append(say("truncated", shown=f"{wanted:,}", total=f"{fetched.total:,}"))
    elif _is_cut_in_a_tie(rows, wanted, checked, names):
        notes.append(say("tied_at_cut"))
    rows = rows[:wanted] if len(rows) > wanted else arrange(rows, planned, wanted)
    first, last = planned.first_moment, planned.last_moment
    result = QueryResult(
        columns=names,
        column_info=column_info(explainer),
        rows=[],
        row_count=len(rows),
        total_rows=fetched.total if truncated else len(rows),
        truncated=truncated,
        query=checked.query,
        sql=fetched.sql,
        query_mode="dashboard_metric" if checked.metrics else next(iter(checked.conditions)).spec.details.name,
        as_of=fetched.as_of,
        data_from=first.date() if first else None,
        data_through=last.date() if last else None,
        language=say.language,
        understood=understanding(explainer),
        notes=notes,
    )
    result.rows = rows  # They are cells already, and validation would copy each.
    if checked.groups and checked.groups[-1].is_currency:
        _show_currency(result, checked, say)
    return result


def _is_cut_in_a_tie(rows: list[Row], wanted: int, checked: Checked, names: list[str]) -> bool:
    by = checked.query.order[0].by if checked.query.order else None
    return (
        len(rows) > wanted
        and by in checked.metrics
        and rows[wanted - 1][names.index(by)] == rows[wanted][names.index(by)]
    )


def _show_currency(result: QueryResult, checked: Checked, say: Say) -> None:
    """With just one currency in the data, it is a unit and not a breakdown."""
    at, field = len(result.columns) - len(checked.metrics) - 1, checked.groups[-1].ref.field
    currencies = {row[at] for row in result.rows} | set(field.facts.values if field else [])
    if len(currencies) > 1 or result.truncated:
        result.notes.append(say("by_currency"))
        return
    del result.columns[at], result.column_info[at]
    result.rows = [row[:at] + row[at + 1 :] for row in result.rows]
    currency = currencies.pop() if currencies else None
    for column in result.column_info:
        if column.format == "money" and isinstance(currency, str):
            column.unit = column.unit or currency
