"""A checked query, run: plan -> SQL tree -> rows -> result."""

import asyncio
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

import asyncpg

from leadline.analysis.charts import chart_of
from leadline.analysis.language import Say
from leadline.analysis.summary import summarise
from leadline.contracts.query import DEFAULT_ROWS
from leadline.contracts.results import QueryResult
from leadline.query.answer.explain import Explainer
from leadline.query.answer.lookups import Lookups
from leadline.query.answer.notes import ranking_notes, time_notes
from leadline.query.answer.shape import fill_series, is_exact, to_cell
from leadline.query.compile.check import Checked
from leadline.query.compile.plan import Plan, plan
from leadline.query.compile.render import column_names, render
from leadline.query.compile.sql import select, sql, subquery, to_display
from leadline.query.semantic.model import Join

_MANY_ROWS = 300


async def run(checked: Checked, lookups: Lookups, say: Say, notes: list[str]) -> QueryResult:
    source, zone, as_of = lookups.project.source, checked.clock.zone.key, datetime.now(UTC)
    await lookups.require_many_to_one(_joins(checked))
    planned = plan(checked, await lookups.reaches(checked))
    tree, limit = render(planned), checked.query.limit
    shown_sql = to_display(tree.limit(limit, copy=False) if limit else tree)
    # One row more than is wanted tells whether the list was cut, and whether it was cut in a tie.
    most = limit or DEFAULT_ROWS
    records = await source.fetch(tree.limit(most + 1, copy=False), zone=zone)
    total = min(len(records), most)
    if len(records) > most and not limit:
        [[total]] = await source.fetch(select([sql("count(*)")], subquery(render(planned), "result")), zone=zone)
    arguments = (planned, records, total, shown_sql, as_of, say, notes)
    return await asyncio.to_thread(_result, *arguments) if len(records) > _MANY_ROWS else _result(*arguments)


def _joins(checked: Checked) -> Iterator[Join]:
    conditions = [
        c for group in (*checked.conditions.values(), *(p.conditions for p in checked.aggregates)) for c in group
    ]
    groups = [ref for group in checked.groups for ref in group.refs.values()]
    for ref in (
        *groups,
        *checked.times,
        *(c.ref for c in conditions),
        *(part.of for part in checked.aggregates),
    ):
        yield from ref.path


def _result(
    planned: Plan,
    records: Sequence[asyncpg.Record],
    total: int,
    shown_sql: str,
    as_of: datetime,
    say: Say,
    notes: list[str],
) -> QueryResult:
    checked, explainer = planned.checked, Explainer(planned.checked, say)
    names, columns, limit = column_names(checked), explainer.columns(), checked.query.limit
    exact = [True] * (len(names) - len(checked.metrics)) + [is_exact(f, checked) for f in checked.metrics.values()]
    rows = [[to_cell(value, keep, checked) for value, keep in zip(record, exact, strict=True)] for record in records]
    notes = [*notes, *time_notes(planned, say), *ranking_notes(planned, say)]
    most = limit or DEFAULT_ROWS
    truncated = total > most
    if truncated:
        notes.append(say("truncated", shown=f"{most:,}", total=f"{total:,}"))
    elif len(rows) > most and checked.query.order and checked.query.order[0].by in checked.metrics:
        at = names.index(checked.query.order[0].by)
        notes += [say("tied_at_cut")] if rows[most - 1][at] == rows[most][at] else []
    rows = rows[:most] if len(rows) > most else fill_series(rows, planned, most)
    if checked.groups and checked.groups[-1].is_currency:
        at, field = len(names) - len(checked.metrics) - 1, checked.groups[-1].ref.field
        currencies = {row[at] for row in rows} | set(field.facts.values if field else [])
        if len(currencies) > 1 or truncated:
            notes.append(say("by_currency"))
        else:
            # With just one currency, it is a unit and not a breakdown.
            rows = [row[:at] + row[at + 1 :] for row in rows]
            del names[at], columns[at]
            unit = currencies.pop() if currencies else None
            for column in columns:
                column.unit = column.unit or (unit if column.format == "money" and isinstance(unit, str) else None)
    result = QueryResult(
        columns=names,
        column_info=columns,
        rows=rows,
        row_count=len(rows),
        total_rows=total if truncated else len(rows),
        truncated=truncated,
        query=checked.query,
        sql=shown_sql,
        as_of=as_of,
        data_from=planned.first_moment.date() if planned.first_moment else None,
        data_through=planned.last_moment.date() if planned.last_moment else None,
        language=say.language,
        understood=explainer.understanding(),
        notes=notes,
    )
    outside = planned.first_moment and checked.span and not any(scan.covered for scan in planned.scans)
    result.summary = say("no_data_then") if outside and not any(row[-1] for row in rows) else summarise(result)
    result.chart = chart_of(result)
    return result
