"""Guarded SQL, run."""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime
from decimal import Decimal

import asyncpg
from sqlglot import exp

from leadline.analysis.charts import chart_of
from leadline.analysis.language import Say
from leadline.analysis.summary import summarise
from leadline.contracts.errors import InvalidQuery, SourceFailed
from leadline.contracts.results import ColumnInfo, QueryResult, Understanding
from leadline.query.answer.lookups import Lookups
from leadline.query.answer.shape import to_cell
from leadline.query.compile.guard import Refused
from leadline.query.compile.guarded import guarded
from leadline.query.compile.sql import constant, select, sql, subquery
from leadline.query.semantic.model import Model
from leadline.runtime.telemetry import scored, tracer

_MAX_BYTES = 100_000_000
"""Of a result. Each row that it may have gets an equal part."""
_TOO_WIDE = "a row is too large"


async def run_sql(text: str, model: Model, lookups: Lookups, say: Say, max_rows: int) -> QueryResult:
    source, as_of, zone = lookups.source, datetime.now(UTC), model.zone
    try:
        with tracer.start_as_current_span("query.check_sql"), scored("sql_safety_pass", Refused):
            statement = await asyncio.to_thread(guarded, text, model)
    except Refused as refusal:
        raise InvalidQuery(say("sql_refused", reason=refusal)) from None
    await lookups.require_unique_targets((), statement.tables)
    tree = statement.tree
    try:
        records = await source.fetch(_capped(tree, max_rows), zone=zone.key)
        names = list(records[0].keys()) if records else [item.name for item in await source.columns_of(tree.copy())]
        total = len(records)
        if total > max_rows:
            [[total]] = await source.fetch(select([sql("count(*)")], subquery(tree.copy(), "result")), zone=zone.key)
    except SourceFailed as error:
        if "reason" not in error.details:
            raise
        reason = (
            say("row_too_large", limit=_MAX_BYTES // max_rows // 1000)
            if _TOO_WIDE in error.message
            else error.details["reason"]
        )
        raise InvalidQuery(say("sql_failed", reason=reason)) from None
    if not names:
        raise InvalidQuery(say("sql_refused", reason="it selects no column"))
    records = records[:max_rows]
    notes = [say("truncated", shown=f"{max_rows:,}", total=f"{total:,}")] if total > max_rows else []
    if any(table.restriction and table.restriction.is_private for table in statement.tables):
        notes.append(say("own_rows"))
    result = QueryResult(
        columns=names,
        column_info=_columns(names, records),
        rows=[[to_cell(value, _is_exact(value), zone) for value in record] for record in records],
        row_count=len(records),
        total_rows=total,
        truncated=total > max_rows,
        query=None,
        sql=text,
        query_mode="sql",
        as_of=as_of,
        language=say.language,
        understood=Understanding(text=say("written_sql"), time_zone=zone.key),
        notes=notes,
    )
    result.summary, result.chart = summarise(result), chart_of(result)
    return result


def _capped(tree: exp.Query, max_rows: int) -> exp.Expr:
    """In rows and in bytes. The cast fails on the server, before an oversized row is sent."""
    rows = select([exp.Star()], subquery(tree.copy(), "written")).limit(max_rows + 1, copy=False)
    fits = sql(
        "CAST(CASE WHEN octet_length(CAST(ROW(capped.*) AS text)) > :most THEN :why ELSE '1' END AS int) = 1",
        most=constant(_MAX_BYTES // max_rows),
        why=constant(_TOO_WIDE),
    )
    return select([exp.Star()], subquery(rows, "capped"), where=[fits])


def _is_exact(value: object) -> bool:
    """PostgreSQL gives a quotient 16 decimals or more, which no stored amount has."""
    return not (isinstance(value, Decimal) and value.is_finite() and int(value.as_tuple().exponent) <= -12)


def _columns(names: list[str], records: Sequence[asyncpg.Record]) -> list[ColumnInfo]:
    """The numbers at the end of each row are taken for metrics, unless they are named like ids or years."""
    columns, is_trailing = [], True
    for at, label in reversed(list(enumerate(names))):
        values = [record[at] for record in records if record[at] is not None]
        is_number = all(isinstance(value, int | float | Decimal) and not isinstance(value, bool) for value in values)
        is_trailing &= is_number and not label.lower().endswith(("id", "year"))
        columns.append(
            ColumnInfo(label=label, role="metric", format="number")
            if is_trailing
            else ColumnInfo(label=label, role="dimension")
        )
    return columns[::-1]
