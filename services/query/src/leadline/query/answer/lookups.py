"""Asking the database what the model cannot know: how far the data reaches, and what has changed in it."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from datetime import datetime

from sqlglot import exp

from leadline.contracts.errors import DeadlineExceeded, SourceFailed
from leadline.query.compile.check import Checked
from leadline.query.compile.plan import Reach
from leadline.query.compile.rows import Rows
from leadline.query.compile.sql import bound, column, named, select, sql, subquery
from leadline.query.compile.times import Time
from leadline.query.project import Project
from leadline.query.semantic.model import Join, Ref, Table
from leadline.query.sources.probes import has_duplicates
from leadline.runtime.cache import Cache

_LOOKUP_SECONDS = 1.0
_LOOKUP_FIELDS = 40


@dataclass(frozen=True)
class Lookups:
    project: Project
    cache: Cache

    async def reaches(self, checked: Checked) -> dict[Ref, Reach]:
        found = await asyncio.gather(*(self._reach(ref, checked) for ref in checked.times))
        return {ref: reach for ref, reach in zip(checked.times, found, strict=True) if reach}

    async def require_many_to_one(self, joins: Iterable[Join]) -> None:
        """Where no constraint keeps a join's target unique, a duplicate could arrive at any time."""
        for join in {join for join in joins if not join.target.keeps_unique(list(join.columns.values()))}:
            if await self._has_duplicates(join.target, list(join.columns.values())):
                raise SourceFailed(
                    f"{join.target.relation.name} now has several rows for one {', '.join(join.columns.values())}, "
                    "so joining it would inflate the numbers. Remove the duplicates, or the join from the model."
                )

    async def values(self, refs: list[Ref], texts: list[str]) -> list[tuple[Ref, str]] | None:
        """The stored values that equal any of the texts, in any case. None if that cannot be found out quickly."""
        model = self.project.model

        async def look(ref: Ref) -> list[tuple[Ref, str]]:
            rows = Rows(ref.root, model, model.clock(None))
            value = rows.value(ref)
            wanted = exp.In(this=sql("lower(:x)", x=value), expressions=[sql("lower(:x)", x=bound(t)) for t in texts])
            query = rows.select([value], [wanted]).distinct(copy=False).limit(20, copy=False)
            return [(ref, row[0]) for row in await self.project.source.fetch(query, timeout=_LOOKUP_SECONDS)]

        try:
            async with asyncio.timeout(2 * _LOOKUP_SECONDS):
                found = await asyncio.gather(*map(look, refs[:_LOOKUP_FIELDS]))
        except (TimeoutError, DeadlineExceeded, SourceFailed):
            return None
        return [item for items in found for item in items]

    async def _reach(self, ref: Ref, checked: Checked) -> Reach | None:
        async def read() -> object:
            assert ref.field
            own = Ref(ref.table, (), ref.field)
            rows = Rows(ref.table, checked.model, checked.clock)
            stored = rows.value(own)
            known = sql(
                "isfinite(:x)" if ref.field.storage == ref.field.kind else "CAST(:x AS text) NOT IN ('0', '')",
                x=stored,
            )
            ends = rows.select([named(sql(f"{f}(:x)", x=stored), f) for f in ("min", "max")], [known])
            zone = checked.model.spec.timestamps_are_in
            local = [Time(ref.field, column(end), checked.clock, zone).local() for end in ("min", "max")]
            [row] = await self.project.source.fetch(select(local, subquery(ends, "ends")), zone=checked.clock.zone.key)
            return [moment.isoformat() for moment in row] if row[0] else None

        ends = await self._remembered(f"reach:{ref.table.id}.{ref.field.id if ref.field else ''}", read)
        if not isinstance(ends, list):
            return None
        # Placeholders such as 0001-01-01 and 9999-12-31 would overflow the calendar.
        first, last = (
            min(max(datetime.fromisoformat(end), datetime(1000, 1, 1)), datetime(8999, 1, 1)) for end in ends
        )
        return Reach(first, last.replace(month=12, day=31) if ref.field and ref.field.storage == "year" else last)

    async def _has_duplicates(self, table: Table, columns: list[str]) -> bool:
        def read() -> Awaitable[bool]:
            return has_duplicates(self.project.source, table.relation, columns)

        return bool(await self._remembered(f"duplicates:{table.id}:{columns}", read))

    async def _remembered(self, key: str, read: Callable[[], Awaitable[object]]) -> object:
        """What is quick to read is read every time. What is slow is kept, for a minute at most."""
        key = f"{self.project.revision}:{key}"
        if (stored := await self.cache.get(key)) is not None:
            return json.loads(stored)
        started = time.monotonic()
        value = await read()
        if (took := time.monotonic() - started) > 0.02:
            await self.cache.put(key, json.dumps(value).encode(), min(60, 500 * took))
        return value
