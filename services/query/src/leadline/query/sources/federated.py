"""Files and a database in one project. Each is aggregated where it is, and the results meet among the files."""

from collections.abc import Iterator, Sequence

import asyncpg
from sqlglot import exp

from leadline.contracts.errors import SourceFailed
from leadline.query.compile.sql import bound, cast, column, name, select, sql, subquery
from leadline.query.sources.dsn import Dsn
from leadline.query.sources.postgres import Source
from leadline.query.sources.types import kind_of

FILES_SCHEMA = "leadline_files"
PART_COLUMN = "#load"
"""In each table of files: which file of which load a row came from."""
MAX_CARRIED_ROWS = 200_000
_NOT_EVERYWHERE = ("text", "other")
"""Kinds that include enums and extensions' types, which the other database does not know."""


class Federated(Source):
    """The files' database, which passes on to the connected one whatever reads only its tables."""

    def __init__(self, files: Dsn, database: Source, timeout: float) -> None:
        super().__init__(files, timeout)
        self.database = database

    @property
    def label(self) -> str:
        return f"{self.database.label} and {super().label}"

    async def fetch(
        self, query: exp.Expr, *, zone: str = "UTC", timeout: float | None = None, is_grouped: bool = False
    ) -> Sequence[asyncpg.Record]:
        if _is_remote(query):
            return await self.database.fetch(query, zone=zone, timeout=timeout, is_grouped=is_grouped)
        for part in list(_remote_parts(query)):
            part.replace(await self._stand_in(part, await self._rows_of(part, zone, timeout)))
        return await super().fetch(query, zone=zone, timeout=timeout, is_grouped=is_grouped)

    async def columns_of(self, query: exp.Expr) -> Sequence[asyncpg.types.Attribute]:
        if _is_remote(query):
            return await self.database.columns_of(query)
        for part in list(_remote_parts(query)):
            part.replace(await self._stand_in(part, "[]"))
        return await super().columns_of(query)

    async def aclose(self) -> None:
        await self.database.aclose()
        await super().aclose()

    async def _rows_of(self, part: exp.Select, zone: str, timeout: float | None) -> str:
        """As JSON, in which numbers keep all their digits. An anonymous row's keys are f1, f2 and so on."""
        rows = select([sql("to_json(ROW(part.*)) AS r")], subquery(part.copy(), "part")).limit(MAX_CARRIED_ROWS + 1)
        whole = select([sql("count(*)"), sql("CAST(json_agg(r) AS text)")], subquery(rows, "carried"))
        [[count, text]] = await self.database.fetch(whole, zone=zone, timeout=timeout)
        if count > MAX_CARRIED_ROWS:
            raise SourceFailed(
                f"Combining files with the database would take more than {MAX_CARRIED_ROWS:,} rows or groups from "
                "the database. Use fewer dimensions, a coarser grain or a shorter period."
            )
        return str(text or "[]")

    async def _stand_in(self, part: exp.Select, rows: str) -> exp.Select:
        columns = []
        for at, item in enumerate(await self.database.columns_of(part.copy()), 1):
            type_name = "text" if kind_of(item.type.name) in _NOT_EVERYWHERE else item.type.name
            value = sql(f"json_extract_path_text(:row, 'f{at}')", row=column("value", "carried"))
            columns.append(exp.Alias(this=cast(value, type_name), alias=name(item.name)))
        elements = exp.Anonymous(this="JSON_ARRAY_ELEMENTS", expressions=[cast(bound(rows), "json")])
        return select(columns, exp.Table(this=elements, alias=exp.TableAlias(this=name("carried"))))


def _is_remote(query: exp.Expr) -> bool:
    """Whether it reads the connected database, and nothing else: no file, and no CTE from further out."""
    own = {cte.alias for cte in query.find_all(exp.CTE)}
    tables = [node for node in query.find_all(exp.Table) if isinstance(node.this, exp.Identifier)]
    schemas = {node.db for node in tables if node.db or node.name not in own}
    return bool(schemas) and not schemas & {FILES_SCHEMA, ""}


def _remote_parts(node: exp.Expr) -> Iterator[exp.Select]:
    """The largest, so that as little as possible is carried over."""
    for child in node.iter_expressions():
        if isinstance(child, exp.Select) and _is_remote(child):
            yield child
        else:
            yield from _remote_parts(child)
