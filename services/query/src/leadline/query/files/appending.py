"""Batches of rows, copied straight into a loaded table. Its columns and its model stay as they are."""

import asyncio
import hashlib
import json
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from leadline.contracts.appending import Appended, Batch
from leadline.contracts.errors import Conflict, InvalidInput
from leadline.contracts.files import FileColumn, Load, LoadedPart
from leadline.query.files import history
from leadline.query.files.cells import typed
from leadline.query.files.modelled import keys_of, zones_of
from leadline.query.files.tables import TYPES, listed, live, same
from leadline.query.semantic.schema import ModelSpec
from leadline.query.sources.federated import FILES_SCHEMA, PART_COLUMN
from leadline.runtime.database import Connection

_MARK = "appended"
"""In place of a file's digest."""
_SEEN = """
    SELECT id, digest FROM batches JOIN loads USING (load_id)
    WHERE batches.table_name = $1 AND id = ANY($2) AND undone_at IS NULL
"""
_NOTE = """
    INSERT INTO batches (table_name, id, digest, load_id) SELECT $1, *, $4 FROM unnest($2::text[], $3::bytea[])
    ON CONFLICT (table_name, id) DO UPDATE SET digest = excluded.digest, load_id = $4, at = now()
"""
_FORGET = (
    "DELETE FROM batches WHERE ctid = ANY(ARRAY(SELECT ctid FROM batches WHERE at < now() - $1::interval LIMIT 2000))"
)
# Undoing a load relies on the order of loads, so one that a file has followed takes no more rows.
_OPEN_LOAD = """
    SELECT lower(parts), record FROM loads
    WHERE table_name = $1 AND digests = $3 AND undone_at IS NULL AND record ->> 'user_id' = $2
      AND at >= date_trunc('day', now(), $4)
      AND load_id > (SELECT coalesce(max(load_id), 0) FROM loads WHERE table_name = $1 AND digests <> $3)
"""


def _digest(batch: Batch) -> bytes:
    return hashlib.sha256(json.dumps(batch.rows, sort_keys=True).encode()).digest()


@dataclass(frozen=True)
class Appender:
    """Within a transaction, for one who holds the project's lock."""

    files: Connection
    table: str
    columns: list[FileColumn]
    model: ModelSpec
    user_id: str
    call_id: UUID

    async def append(self, batches: list[Batch]) -> Appended:
        digests = await asyncio.to_thread(lambda: list(map(_digest, batches)))
        seen = {row["id"]: row["digest"] for row in await self.files.fetch(_SEEN, self.table, [b.id for b in batches])}
        fresh, repeated = [], []
        for batch, digest in zip(batches, digests, strict=True):
            if batch.id not in seen:
                seen[batch.id] = digest
                fresh.append(batch)
            elif seen[batch.id] == digest:
                repeated.append(batch.id)
            else:
                raise Conflict("An earlier batch had the same id, with other rows. Give each batch its own id.")
        if rows := await asyncio.to_thread(self._typed, fresh, len(batches) > 1):
            for key in keys_of(self.model, self.table):
                await self._require_unique(key, rows)
            load_id, part = await self._record(len(rows))
            await self.files.copy_records_to_table(
                self.table,
                schema_name=FILES_SCHEMA,
                columns=[*(column.name for column in self.columns), PART_COLUMN],
                records=((*row, part) for row in rows),
            )
            ids = [batch.id for batch in fresh]
            await self.files.execute(_NOTE, self.table, ids, [seen[each] for each in ids], load_id)
            await self.files.execute(_FORGET, history.KEPT_FOR)
        return Appended(rows_added=len(rows), repeated=repeated)

    def _typed(self, batches: list[Batch], are_several: bool) -> list[tuple[Any, ...]]:
        rows, zones = [], zones_of(self.model, self.table, self.columns)
        for batch in batches:
            try:
                rows += typed(batch.rows, self.columns, zones)
            except InvalidInput as error:
                raise (InvalidInput(f"Batch {batch.id}: {error.message}") if are_several else error) from None
        return rows

    async def _require_unique(self, key: tuple[str, ...], rows: list[tuple[Any, ...]]) -> None:
        places = [at for at, column in enumerate(self.columns) if column.name in key]
        names, table = [self.columns[at].name for at in places], live(self.table)
        if len(names) < len(key):
            return
        # By the table's oid, since a replaced table keeps its index.
        oid = await self.files.fetchval("SELECT $1::text::regclass::oid", table)
        index = f'"#key {oid} {hashlib.sha256(listed(names).encode()).hexdigest()[:16]}"'
        if not await self.files.fetchval("SELECT to_regclass($1) IS NOT NULL", f"{FILES_SCHEMA}.{index}"):
            await self.files.execute(f"CREATE INDEX {index} ON {table} ({listed(names)})")
        arrays = ", ".join(f"${n}::{TYPES[self.columns[at].type]}[]" for n, at in enumerate(places, 1))
        # The table may have grown a thousandfold since the planner last looked.
        await self.files.execute("SET LOCAL enable_seqscan = off; SET LOCAL jit = off")
        values = [[row[at] for row in rows] for at in places]
        whole = [each for each in zip(*values, strict=True) if None not in each]
        if len(set(whole)) < len(whole) or await self.files.fetchval(
            f"""SELECT true FROM unnest({arrays}) AS new ({listed(names)}),
                LATERAL (SELECT FROM {table} old WHERE {same(names)} LIMIT 1) AS found LIMIT 1""",
            *values,
        ):
            raise Conflict(
                f"A row has the same {', '.join(names)} as another, and the model has that as the key of "
                f"'{self.table}'. Leave the row out, or change the table's `key` in the model."
            )

    async def _record(self, count: int) -> tuple[int, int]:
        """One user's rows of one day are one load. Returns its id and its part."""
        if row := await self.files.fetchrow(_OPEN_LOAD, self.table, self.user_id, [_MARK], self.model.time_zone):
            part, load = row[0], Load.model_validate(row[1])
            load.rows_added = load.parts[0].rows = load.rows_added + count
            record = load.model_dump(mode="json")
            await self.files.execute("UPDATE loads SET record = $2 WHERE load_id = $1", load.load_id, record)
            return load.load_id, part
        load_id, part = await history.next_numbers(self.files)
        load = Load(
            load_id=load_id,
            table=self.table,
            action="add",
            parts=[LoadedPart(file="appended rows", rows=count)],
            columns=self.columns,
            rows_added=count,
            rows_removed=0,
            set_aside=[],
            notes=[],
            user_id=self.user_id,
            at=datetime.now(UTC),
        )
        await history.record(self.files, load, self.call_id, part, [_MARK], {})
        return load_id, part
