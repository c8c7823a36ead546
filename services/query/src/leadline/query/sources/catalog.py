"""What PostgreSQL itself says of the tables and views that the login can read."""

import asyncio
import json
from zoneinfo import available_timezones

from pydantic import BaseModel
from sqlglot import exp

from leadline.query.compile.sql import table_named
from leadline.query.sources.federated import FILES_SCHEMA, PART_COLUMN, Federated
from leadline.query.sources.postgres import Source
from leadline.query.sources.types import Kind, kind_of

# A partition, or the child of an inherited table, is read through its parent.
_RELATIONS = """
SELECT json_build_object(
    'schema_name', n.nspname, 'name', c.relname, 'is_view', c.relkind IN ('v', 'm'),
    'can_sample', c.relkind IN ('r', 'p', 'm'), 'comment', coalesce(obj_description(c.oid, 'pg_class'), ''),
    'rows', (
        SELECT coalesce(sum(greatest(p.reltuples, pg_relation_size(p.oid) / 400)), 0)::bigint FROM pg_class p
        WHERE p.relkind IN ('r', 'm') AND p.oid = ANY (ARRAY(
            SELECT c.oid UNION SELECT relid FROM pg_partition_tree(c.oid)
            UNION SELECT inhrelid FROM pg_inherits WHERE inhparent = c.oid))),
    'columns', (
        SELECT coalesce(json_agg(json_build_object(
            'name', a.attname, 'not_null', a.attnotnull, 'comment', coalesce(col_description(c.oid, a.attnum), ''),
            'type', CASE WHEN b.typtype = 'e' THEN 'enum' ELSE b.typname END) ORDER BY a.attnum), '[]')
        FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid
        JOIN pg_type b ON b.oid = coalesce(nullif(t.typbasetype, 0), t.oid)
        WHERE a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
          AND has_column_privilege(c.oid, a.attnum, 'SELECT')),
    'unique', (
        SELECT coalesce(json_agg(ARRAY(
            SELECT attname FROM unnest(i.indkey) WITH ORDINALITY AS k (number, place)
            JOIN pg_attribute ON attrelid = c.oid AND attnum = number WHERE place <= i.indnkeyatts ORDER BY place
        ) ORDER BY i.indisprimary DESC, i.indexrelid), '[]')
        FROM pg_index i
        WHERE i.indrelid = c.oid AND i.indisunique AND i.indisvalid AND i.indpred IS NULL AND i.indexprs IS NULL
          AND NOT (c.relkind = 'r' AND c.relhassubclass)),
    'foreign_keys', (
        SELECT coalesce(json_agg(json_build_object(
            'schema_name', fn.nspname, 'table', f.relname, 'columns', (
                SELECT json_object_agg(own.attname, other.attname) FROM unnest(k.conkey, k.confkey) AS pair (a, b)
                JOIN pg_attribute own ON own.attrelid = k.conrelid AND own.attnum = pair.a
                JOIN pg_attribute other ON other.attrelid = k.confrelid AND other.attnum = pair.b)
        ) ORDER BY k.conkey, k.oid), '[]')
        FROM pg_constraint k JOIN pg_class f ON f.oid = k.confrelid JOIN pg_namespace fn ON fn.oid = f.relnamespace
        WHERE k.conrelid = c.oid AND k.contype = 'f' AND NOT f.relispartition)
)::text
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND c.relispopulated
  AND n.nspname !~ '^(pg_|information_schema$|_timescaledb)'
  AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')
  AND NOT EXISTS (SELECT FROM pg_inherits WHERE inhrelid = c.oid)
  AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
ORDER BY n.nspname <> 'public', n.nspname, c.relname
"""


class Column(BaseModel):
    name: str
    type: str
    not_null: bool
    comment: str

    @property
    def kind(self) -> Kind:
        return kind_of(self.type)


class ForeignKey(BaseModel):
    schema_name: str
    table: str
    columns: dict[str, str]


class Relation(BaseModel):
    schema_name: str
    name: str
    is_view: bool
    can_sample: bool
    comment: str
    rows: int
    """An estimate, and 0 for a view."""
    columns: list[Column]
    unique: list[list[str]]
    """The column sets that the database keeps unique, the primary key first."""
    foreign_keys: list[ForeignKey]

    def table(self) -> exp.Table:
        return table_named(self.schema_name, self.name)

    def sample(self, size: int, *columns: exp.Expr) -> exp.Select:
        """About `size` rows. Those of a large table come from pages all over it, without a full scan."""
        table = self.table()
        if self.can_sample and self.rows > 2 * size:
            percent, seed = exp.Literal.number(f"{100 * size / self.rows:.8f}"), exp.Literal.number(1)
            table.set("sample", exp.TableSample(method=exp.var("SYSTEM"), percent=percent, seed=seed))
        return exp.select(*columns, copy=False).from_(table, copy=False).limit(2 * size, copy=False)


Catalog = dict[tuple[str, str], Relation]


async def read_catalog(source: Source) -> Catalog:
    if not isinstance(source, Federated):
        return await read_own_catalog(source)
    connected = await read_own_catalog(source.database)
    return {key: item for key, item in connected.items() if key[0] != FILES_SCHEMA} | await read_own_catalog(source)


async def read_own_catalog(source: Source) -> Catalog:
    relations = [Relation.model_validate(json.loads(row[0])) for row in await source.fetch_text(_RELATIONS)]
    for relation in (item for item in relations if item.schema_name == FILES_SCHEMA):
        relation.columns = [item for item in relation.columns if item.name != PART_COLUMN]
    return {(relation.schema_name, relation.name): relation for relation in relations}


async def database_zone(source: Source) -> str:
    [[zone]] = await source.fetch_text("SELECT current_setting('TimeZone')")
    zone = str(zone).removeprefix("Etc/")
    return zone if "/" in zone and zone in await asyncio.to_thread(available_timezones) else "UTC"
