"""The tables of files, as SQL names them and PostgreSQL types them."""

from collections.abc import Iterable

from leadline.contracts.files import ColumnType, FileColumn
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
TIMES = ("date", "timestamp", "timestamptz")
_COLUMN_TYPES = {sql_type: own for own, sql_type in TYPES.items()}


def quoted(text: str) -> str:
    return name(text).sql("postgres")


PART = quoted(PART_COLUMN)


def listed(names: Iterable[str], table: str = "") -> str:
    return ", ".join(f"{table}.{quoted(item)}" if table else quoted(item) for item in names)


def live(table: str) -> str:
    return f"{FILES_SCHEMA}.{quoted(table)}"


def replaced_by(load_id: int) -> str:
    """The rows that a load took out, kept so that it can be undone."""
    return f"replaced_{load_id}"


def count_of(status: str) -> int:
    return int(status.rpartition(" ")[2])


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
