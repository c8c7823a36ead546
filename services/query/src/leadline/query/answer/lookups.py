"""Asking the database what the model cannot know: how far the data reaches, and what has changed in it."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from sqlglot import exp

from leadline.contracts.errors import DeadlineExceeded, SourceFailed
from leadline.query.compile.check import Checked
from leadline.query.compile.plan import Reach, times_to_know
from leadline.query.compile.rows import Rows
from leadline.query.compile.sql import bound, column, named, select, sql, subquery
from leadline.query.compile.times import Time
from leadline.query.packs.watching import unconfirmed, watched
from leadline.query.project import Project
from leadline.query.semantic.model import Field, Join, Model, Ref, Table
from leadline.query.sources.postgres import Source
from leadline.query.sources.probes import has_duplicates
from leadline.runtime.cache import Cache

_LOOKUP_SECONDS = 1.0
_LOOKUP_FIELDS = 40


async def stored_values(project: Project, refs: list[Ref], texts: list[str]) -> list[tuple[Ref, str]] | None:
    """The values that equal any of the texts, in any case. None if that cannot be found out quickly."""
    model, source = project.model, project.source
    if not isinstance(source, Source):
        return None

    async def look(ref: Ref) -> list[tuple[Ref, str]]:
        rows = Rows(ref.root, model, model.clock(None))
        value = rows.value(ref)
        wanted = exp.In(this=sql("lower(:x)", x=value), expressions=[sql("lower(:x)", x=bound(t)) for t in texts])
        query = rows.select([value], [wanted]).distinct(copy=False).limit(20, copy=False)
        return [(ref, row[0]) for row in await source.fetch(query, timeout=_LOOKUP_SECONDS)]

    try:
        async with asyncio.timeout(2 * _LOOKUP_SECONDS):
            found = await asyncio.gather(*map(look, refs[:_LOOKUP_FIELDS]))
    except (TimeoutError, DeadlineExceeded, SourceFailed):
        return None
    return [item for items in found for item in items]


@dataclass(frozen=True)
class Lookups:
    source: Source
    cache: Cache
    scope: str
    fresh: bool

    async def reaches(self, checked: Checked) -> dict[Ref, Reach]:
        times = times_to_know(checked)
        found = await asyncio.gather(*(self._reach(ref, checked) for ref in times))
        return {ref: reach for ref, reach in zip(times, found, strict=True) if reach}

    async def require_sound_data(self, checked: Checked) -> None:
        """What the model assumes, and no constraint guarantees, can stop being true at any time."""
        refs = set(checked.refs())
        joins = {join for ref in refs for join in ref.path}
        tables = {*checked.conditions, *(ref.root for ref in refs), *(join.target for join in joins)}
        await self.require_unique_targets(joins, tables)
        for table, field in {(ref.table, ref.field) for ref in refs if ref.field and ref.field.converted_by}:
            unrated = partial(self._without_rate, table, field, checked.model)
            if codes := await self._remembered(f"rates:{table.id}.{field.id}", unrated):
                raise SourceFailed(
                    f"The model declares no rate for {codes}, so amounts cannot be added. Add it under `currency`."
                )
        for ref in filter(None, {p.cohort.value.currency for p in checked.aggregates if p.cohort and p.cohort.value}):
            if await self._remembered(f"several:{ref.name}", partial(self._has_several, ref, checked.model)):
                raise SourceFailed(f"{ref.name} now has several currencies. Give their rates under `currency`.")
        for applied, ref in watched(checked):
            read = partial(unconfirmed, applied, ref, checked.model, self.source)
            if message := await self._remembered(f"unconfirmed:{ref.name}", read):
                raise SourceFailed(str(message))

    async def require_unique_targets(self, joins: Iterable[Join], tables: Iterable[Table]) -> None:
        """Of these joins, and of those by which these tables are restricted."""
        for join in set(joins).union(*(table.restriction.joins for table in tables if table.restriction)):
            target, columns = join.target, list(join.columns.values())
            read = partial(has_duplicates, self.source, target.relation, columns)
            if not target.keeps_unique(columns) and await self._remembered(f"duplicates:{target.id}:{columns}", read):
                raise SourceFailed(
                    f"{target.relation.name} now has several rows for one {', '.join(columns)}, so joining it "
                    "would inflate the numbers. Remove the duplicates, or the join from the model."
                )

    async def _has_several(self, ref: Ref, model: Model) -> bool:
        rows = Rows(ref.root, model, model.clock(None))
        [[several]] = await self.source.fetch(rows.select([sql("min(:x) < max(:x)", x=rows.value(ref))], []))
        return bool(several)

    async def _without_rate(self, table: Table, field: Field, model: Model) -> str:
        rows = Rows(table, model, model.clock(None))
        unconverted = [sql(":x IS NULL", x=rows.value(Ref(table, (), field)))]
        unconverted.append(sql(":x IS NOT NULL", x=rows.expression((), field.expression.this)))
        currency = rows.value(Ref(table, (), field.converted_by))
        found = await self.source.fetch(rows.select([currency], unconverted).distinct(copy=False).limit(5, copy=False))
        return ", ".join(str(row[0] or "a missing currency") for row in found)

    async def _reach(self, ref: Ref, checked: Checked) -> Reach | None:
        field = ref.field
        assert field

        async def read() -> object:
            rows = Rows(ref.table, checked.model, checked.clock)
            stored = rows.value(Ref(ref.table, (), field))
            known = sql(
                "isfinite(:x)" if field.storage == field.kind else "CAST(:x AS text) NOT IN ('0', '')", x=stored
            )
            ends = rows.select([named(sql(f"{end}(:x)", x=stored), end) for end in ("min", "max")], [known])
            local = [Time(field, column(end), checked.clock).local() for end in ("min", "max")]
            [row] = await self.source.fetch(select(local, subquery(ends, "ends")), zone=checked.clock.zone.key)
            return [moment.isoformat() for moment in row] if row[0] else None

        ends = await self._remembered(f"reach:{ref.table.id}.{field.id}", read)
        if not isinstance(ends, list):
            return None
        # Placeholders such as 0001-01-01 and 9999-12-31 would overflow the calendar.
        first, last = (
            min(max(datetime.fromisoformat(end), datetime(1000, 1, 1)), datetime(8999, 1, 1)) for end in ends
        )
        last = last.replace(month=12, day=31) if field.storage == "year" else last
        return Reach(first, last, has_hours=field.storage not in ("date", "yyyymmdd", "year"))

    async def _remembered(self, key: str, read: Callable[[], Awaitable[object]]) -> object:
        """What is quick to read is read every time. What is slow is kept, for a minute at most."""
        key = f"{self.scope}:{key}"
        if not self.fresh and (stored := await self.cache.get(key)) is not None:
            return json.loads(stored)
        started = time.monotonic()
        value = await read()
        if (took := time.monotonic() - started) > 0.05:
            await self.cache.put(key, json.dumps(value).encode(), min(60, 300 * took))
        return value
