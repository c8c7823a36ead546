"""The tables of files, as SQL names them and PostgreSQL types them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from leadline.contracts.files import ColumnType, FileColumn, LoadedPart
from leadline.query.compile.sql import name
from leadline.query.sources.federated import FILES_SCHEMA, PART_COLUMN
from leadline.runtime.database import Connection

TYPES: dict[ColumnType, str] = {
    "text": "text",
    "integer": "int8",
    "number": "numeric",
    "date": "date",
    "timestamp": "timestamp",
    "timestamptz": "timestamptz",
    "boolean": "bool",
}
STAGED = "staged"
TIMES = ("date", "timestamp", "timestamptz")
_COLUMN_TYPES = {sql_type: own for own, sql_type in TYPES.items()}


def quoted(text: str) -> str:
    return name(text).sql("postgres")


PART = quoted(PART_COLUMN)


def listed(names: Iterable[str], table: str = "") -> str:
    return ", ".join(f"{table}.{quoted(item)}" if table else quoted(item) for item in names)


def same(key: Iterable[str]) -> str:
    return " AND ".join(f"new.{quoted(column)} = old.{quoted(column)}" for column in key)


def live(table: str) -> str:
    return f"{FILES_SCHEMA}.{quoted(table)}"


def replaced_by(load_id: int) -> str:
    """The rows that a load took out, kept so that it can be undone."""
    return f"replaced_{load_id}"


def count_of(status: str) -> int:
    return int(status.rpartition(" ")[2])


@dataclass(frozen=True)
class Rows:
    """A load's staged rows, with the stored ones that they are to join. Parts are numbered in the order of loading."""

    files: Connection
    table: str
    stored: str | None
    new: Mapping[int, LoadedPart]
    earlier: list[dict[int, LoadedPart]]
    """Of each load that the stored rows came from."""

    @property
    def first(self) -> int:
        return min(self.new)

    @property
    def parts(self) -> dict[int, LoadedPart]:
        return {number: part for load in (*self.earlier, self.new) for number, part in load.items()}

    def all(self, columns: list[str]) -> str:
        names = listed([*dict.fromkeys(columns), PART_COLUMN])
        return f"({' UNION ALL '.join(f'SELECT {names} FROM {table}' for table in (STAGED, self.stored) if table)})"

    async def any(self, source: str) -> bool:
        return bool(await self.files.fetchval(f"SELECT true FROM {source} LIMIT 1"))

    async def count(self, source: str) -> int:
        return int(await self.files.fetchval(f"SELECT count(*) FROM {source}"))

    async def repeats(self, columns: list[str], where: str = "true", table: str | None = None) -> int:
        """How many different rows, going by these columns, are in a new part and in an earlier one."""
        if not columns:
            return 0
        return await self.count(
            f"""(SELECT FROM {table or self.all(columns)} old WHERE {where} GROUP BY {listed(columns)}
                 HAVING min({PART}) < max({PART}) AND max({PART}) >= {self.first}) repeated"""
        )


async def read_tables(files: Connection) -> dict[str, list[FileColumn]]:
    rows = await files.fetch(
        """SELECT relname, attname, typname FROM pg_class c JOIN pg_attribute ON attrelid = c.oid
           JOIN pg_type t ON t.oid = atttypid
           WHERE relnamespace = $1::text::regnamespace AND relkind = 'r' AND attnum > 0 AND attname <> $2
           ORDER BY c.relname, attnum""",
        FILES_SCHEMA,
        PART_COLUMN,
    )
    tables: dict[str, list[FileColumn]] = {}
    for table, column, type_name in rows:
        tables.setdefault(table, []).append(FileColumn(name=column, type=_COLUMN_TYPES[type_name]))
    return tables


async def empty_text_columns(files: Connection, table: str, columns: list[FileColumn]) -> list[FileColumn]:
    """They are text only because no file has had a value for them yet."""
    if not (texts := [column for column in columns if column.type == "text"]):
        return []
    tests = (f"EXISTS (SELECT FROM {live(table)} WHERE {quoted(column.name)} IS NOT NULL)" for column in texts)
    [has_values] = await files.fetch(f"SELECT {', '.join(tests)}")
    return [column for column, is_used in zip(texts, has_values, strict=True) if not is_used]
