"""A Parquet file, written out as text beside the types that it declares."""

import resource
from pathlib import Path

import duckdb

from leadline.query.files.reading import limits
from leadline.query.files.reading.grid import Grid, scratch_file
from leadline.query.files.reading.messages import OverLimit, Place, Refusal
from leadline.query.files.reading.words import role_of

_TYPES = {
    **dict.fromkeys(("tinyint", "smallint", "integer", "bigint", "utinyint", "usmallint", "uinteger"), "integer"),
    **dict.fromkeys(("ubigint", "hugeint", "uhugeint", "decimal", "float", "double"), "number"),
    **dict.fromkeys(("timestamp", "timestamp_s", "timestamp_ms", "timestamp_ns"), "timestamp"),
    "timestamp with time zone": "timestamptz",
    "date": "date",
    "boolean": "boolean",
}
_NESTED = ("list", "array", "struct", "map", "union", "variant")


def open_parquet(place: Place, path: Path, folder: Path) -> Grid:
    target = scratch_file(folder)
    resource.setrlimit(resource.RLIMIT_FSIZE, (limits.PARQUET_MB * 2**20, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))
    settings = {"autoinstall_known_extensions": False, "autoload_known_extensions": False, "threads": 2}
    with duckdb.connect(config={**settings, "memory_limit": "1GB", "temp_directory": f"{target}.spill"}) as database:
        database.execute("SET TimeZone = 'UTC'; SET enable_progress_bar = false")
        database.execute("SET allowed_paths = ?", [[str(path), str(target)]])
        database.execute("SET enable_external_access = false; SET lock_configuration = true")
        try:
            table = database.read_parquet(str(path), hive_partitioning=False)
            if len(table.columns) > limits.COLUMNS:
                raise OverLimit("many_columns", place)
            columns = {name: kind.id for name, kind in zip(table.columns, table.types, strict=True)}
            selected = ", ".join(_selected(name, kind) for name, kind in columns.items())
            table.project(selected).write_csv(str(target), header=True, use_tmp_file=False)
        except duckdb.OutOfMemoryException:
            raise OverLimit("memory", place) from None
        except (duckdb.Error, RuntimeError, UnicodeError):
            if target.stat().st_size >= limits.PARQUET_MB * 2**20:
                raise OverLimit("large_parquet", place) from None
            raise Refusal("damaged", place) from None
    # An id is a float only because some are missing, so its values say better what it is.
    types = [
        None if role_of(name).id and _TYPES.get(kind) == "number" else _TYPES.get(kind, "text")
        for name, kind in columns.items()
    ]
    return Grid(place, target, format="parquet", decimal="point", types=types)


def _selected(name: str, kind: str) -> str:
    quoted = '"' + name.replace('"', '""') + '"'
    return f"to_json({quoted}) AS {quoted}" if kind in _NESTED else quoted
