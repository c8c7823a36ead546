"""A project's loads: recorded with their rows, listed, and undone."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

import asyncpg

from leadline.analysis.language import Say
from leadline.contracts.errors import Conflict, NotFound
from leadline.contracts.files import Load, LoadedPart, LoadsOf
from leadline.contracts.wire import Page
from leadline.query.files.modelled import keys_of
from leadline.query.files.tables import PART, TYPES, listed, live, quoted, read_tables, replaced_by
from leadline.query.semantic.schema import ModelSpec
from leadline.query.sources.federated import FILES_SCHEMA
from leadline.runtime.database import Connection, page_of

KEPT_FOR = timedelta(days=30)

_IN_FORCE = """
    undone_at IS NULL AND NOT EXISTS (
        SELECT FROM loads later WHERE later.table_name = loads.table_name AND later.load_id > loads.load_id
          AND later.undone_at IS NULL AND later.record ->> 'action' = 'replace')
"""


@dataclass(frozen=True)
class Earlier:
    """A load whose table has not been replaced since."""

    load_id: int
    table_name: str
    digests: list[str]
    conventions: dict[str, str]
    parts: dict[int, LoadedPart]


def _load(row: asyncpg.Record) -> Load:
    return Load.model_validate(row["record"] | {"undone_at": row["undone_at"]})


async def in_force(files: Connection) -> list[Earlier]:
    rows = await files.fetch(
        f"""SELECT load_id, table_name, digests, conventions, lower(parts), record -> 'parts' FROM loads
            WHERE {_IN_FORCE} ORDER BY 1"""
    )
    return [
        Earlier(load_id, table, digests, conventions, dict(enumerate(map(LoadedPart.model_validate, parts), first)))
        for load_id, table, digests, conventions, first, parts in rows
    ]


async def row_counts(files: Connection) -> dict[str, int]:
    """From the loads, which is exact and needs no scan."""
    change = "(record ->> 'rows_added')::bigint - (record ->> 'rows_removed')::bigint"
    rows = await files.fetch(f"SELECT table_name, sum({change}) FROM loads WHERE undone_at IS NULL GROUP BY 1")
    return {table: int(count) for table, count in rows}


async def of_call(files: Connection, call_id: UUID) -> list[Load]:
    return list(map(_load, await files.fetch("SELECT * FROM loads WHERE call_id = $1 ORDER BY load_id", call_id)))


async def next_numbers(files: Connection) -> tuple[int, int]:
    """Of a load, and of its first part."""
    [row] = await files.fetch("SELECT coalesce(max(load_id), 0) + 1, coalesce(max(upper(parts)), 1) FROM loads")
    return row[0], row[1]


async def record(
    files: Connection, load: Load, call_id: UUID, first: int, digests: list[str], conventions: dict[str, str]
) -> None:
    await files.execute(
        "INSERT INTO loads VALUES ($1, $2, $3, int4range($4, $5), $6, $7, $8)",
        load.load_id,
        call_id,
        load.table,
        first,
        first + len(load.parts),
        digests,
        conventions,
        load.model_dump(mode="json"),
    )


async def list_loads(files: Connection, request: LoadsOf) -> Page[Load]:
    rows = await files.fetch(
        """SELECT *, load_id AS position FROM loads WHERE $1::bigint IS NULL OR load_id < $1
           ORDER BY load_id DESC LIMIT $2""",
        request.cursor,
        request.limit + 1,
    )
    return page_of(rows, request.limit, _load)


async def forget_old_rows(files: Connection) -> None:
    old = (
        "SELECT load_id FROM loads WHERE at < now() - $1::interval AND to_regclass('replaced_' || load_id) IS NOT NULL"
    )
    for row in await files.fetch(old, KEPT_FOR):
        await files.execute(f"DROP TABLE {replaced_by(row['load_id'])}")


async def undo(files: Connection, load_id: int, login: str, model: ModelSpec, say: Say) -> Load:
    if (row := await files.fetchrow("SELECT * FROM loads WHERE load_id = $1", load_id)) is None:
        raise NotFound(say("no_such_load", load=load_id))
    if (load := _load(row)).undone_at:
        return load
    table, replaced = live(load.table), replaced_by(load_id)
    rows = await files.fetch(
        "SELECT * FROM loads WHERE table_name = $1 AND undone_at IS NULL AND load_id <> $2", load.table, load_id
    )
    others = list(map(_load, rows))
    # What a later load replaced may be this one's rows, and would come back if that were undone afterwards.
    blocking = [
        other.load_id
        for other in others
        if other.load_id > load_id and (other.rows_removed or "replace" in (load.action, other.action))
    ]
    if blocking:
        raise Conflict(say("undo_later_first", load=load_id, later=max(blocking)))
    has_replaced = load.rows_removed or load.action == "replace"
    if has_replaced and not await files.fetchval("SELECT to_regclass($1) IS NOT NULL", replaced):
        raise Conflict(say("too_old_to_undo", load=load_id, days=KEPT_FOR.days))
    undone = await files.fetch("UPDATE loads SET undone_at = now() WHERE load_id = $1 RETURNING *", load_id)
    if load.action == "replace":
        await files.execute(f"DROP TABLE {table}")
        await publish(files, replaced, load.table, login)
    elif not others:
        await files.execute(f"DROP TABLE {table}")
    else:
        await files.execute(f"DELETE FROM {table} WHERE {PART} <@ $1::int4range", row["parts"])
        if has_replaced:
            if later := await _later_load_with_its_keys(files, load, keys_of(model, load.table)):
                raise Conflict(say("undo_later_first", load=load_id, later=later))
            await _put_back(files, replaced, load.table)
        await _drop_unused_columns(files, load.table)
        await files.execute(f"ANALYZE {table}")
    return _load(undone[0])


async def publish(files: Connection, private: str, table: str, login: str) -> None:
    """The table moves before it is renamed, since the name could be that of one of the history's own."""
    await files.execute(
        f"""ALTER TABLE {private} RENAME TO "#moving"; ALTER TABLE "#moving" SET SCHEMA {FILES_SCHEMA};
            ALTER TABLE {live("#moving")} RENAME TO {quoted(table)}; GRANT SELECT ON {live(table)} TO {login}"""
    )


async def _later_load_with_its_keys(files: Connection, load: Load, keys: set[tuple[str, ...]]) -> int | None:
    """One that added a row again, which this load had removed. Putting that back would count it twice."""
    replaced = replaced_by(load.load_id)
    kept = {item.name for item in (await files.prepare(f"SELECT * FROM {replaced}")).get_attributes()}
    for key in filter(kept.issuperset, keys):
        # As text, since a later load may have given the column another type.
        same = " AND ".join(f"new.{name}::text = old.{name}::text" for name in map(quoted, key))
        later: int | None = await files.fetchval(
            f"""SELECT max(load_id) FROM loads WHERE load_id > $1 AND parts @> (
                    SELECT max(new.{PART}) FROM {live(load.table)} new JOIN {replaced} old ON {same})""",
            load.load_id,
        )
        if later:
            return later
    return None


async def _put_back(files: Connection, replaced: str, table: str) -> None:
    statement = await files.prepare(f"SELECT * FROM {replaced}")
    kept = {item.name for item in statement.get_attributes()}
    columns = [column for column in (await read_tables(files))[table] if column.name in kept]
    values = ", ".join(f"{quoted(column.name)}::{TYPES[column.type]}" for column in columns)
    names = listed(column.name for column in columns)
    await files.execute(f"INSERT INTO {live(table)} ({names}, {PART}) SELECT {values}, {PART} FROM {replaced}")
    await files.execute(f"DROP TABLE {replaced}")


async def _drop_unused_columns(files: Connection, table: str) -> None:
    rows = await files.fetch(f"SELECT * FROM loads WHERE table_name = $1 AND {_IN_FORCE}", table)
    used = {column.name for load in map(_load, rows) for column in load.columns}
    for column in (await read_tables(files))[table]:
        if column.name not in used:
            await files.execute(f"ALTER TABLE {live(table)} DROP {quoted(column.name)}")


async def delete_table(files: Connection, table: str) -> None:
    """Its loads stay listed, as undone, without the rows that were set aside."""
    rows = await files.fetch(
        """UPDATE loads SET undone_at = coalesce(undone_at, now()), record = record || '{"set_aside": [], "notes": []}'
           WHERE table_name = $1 RETURNING load_id""",
        table,
    )
    await files.execute(f"DROP TABLE IF EXISTS {', '.join([live(table), *(replaced_by(row[0]) for row in rows)])}")
