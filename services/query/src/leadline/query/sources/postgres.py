"""The only way to a user's database: one statement at a time, read-only, with a time limit."""

import asyncio
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import asyncpg
from opentelemetry import trace
from sqlglot import exp

from leadline.contracts.errors import DeadlineExceeded, SourceFailed
from leadline.query.compile.sql import to_statement
from leadline.query.sources.dsn import Dsn
from leadline.runtime.database import CONNECTION_LOST, Connection, Pool, keep_session
from leadline.runtime.telemetry import tracer

_CONNECT_TIMEOUT = 5
_POOL_SIZE = 8
_NOT_FOR_TOTALS = {"enable_incremental_sort": 13, "enable_presorted_aggregate": 16}
"""With the version that brought each. The planner expects about as many days as rows, and then these make it sort
every row by every key, in twice the time."""


def _summary(query: exp.Expr) -> str:
    """Only the database's own tables: an alias or a CTE's name can quote a value as well as a literal can."""
    tables = dict.fromkeys(f"{table.db}.{table.name}" for table in query.find_all(exp.Table) if table.db)
    return " ".join(("SELECT", *tables))[:255]


class Source:
    def __init__(self, dsn: Dsn, timeout: float) -> None:
        self.dsn = dsn
        self._timeout = timeout
        self._pool: Pool = asyncpg.create_pool(
            dsn.url,
            min_size=0,
            max_size=_POOL_SIZE,
            max_inactive_connection_lifetime=60,
            timeout=_CONNECT_TIMEOUT,
            # Unnamed statements work behind PgBouncer, survive schema changes and are planned for their values.
            statement_cache_size=0,
            reset=keep_session,
            server_settings={"application_name": "leadline"},
        )

    @property
    def label(self) -> str:
        return self.dsn.label

    async def fetch(
        self, query: exp.Expr, *, zone: str = "UTC", timeout: float | None = None, is_grouped: bool = False
    ) -> Sequence[asyncpg.Record]:
        sql, values = to_statement(query)
        async with self._reading(zone, timeout or self._timeout, is_grouped) as connection:
            if (span := trace.get_current_span()).is_recording():
                span.set_attribute("db.query.summary", _summary(query))
            return await connection.fetch(sql, *values)

    async def fetch_text(
        self, sql: str, *values: object, zone: str | None = None, timeout: float | None = None
    ) -> Sequence[asyncpg.Record]:
        async with self._reading(zone, timeout or self._timeout) as connection:
            return await connection.fetch(sql, *values)

    async def types_of(self, query: exp.Expr) -> list[str]:
        return [column.type.name for column in await self.columns_of(query)]

    async def columns_of(self, query: exp.Expr) -> Sequence[asyncpg.types.Attribute]:
        """Without running the query."""
        async with self._reading(None, self._timeout) as connection:
            statement = await connection.prepare(to_statement(query)[0], name="")
            return statement.get_attributes()

    async def aclose(self) -> None:
        await self._pool
        try:
            await asyncio.wait_for(self._pool.close(), 1)
        except TimeoutError:
            self._pool.terminate()

    @asynccontextmanager
    async def _reading(self, zone: str | None, timeout: float, is_grouped: bool = False) -> AsyncIterator[Connection]:
        begin = f"BEGIN READ ONLY; SET LOCAL statement_timeout = {max(1, round(timeout * 1000))}"
        begin += "; SET LOCAL standard_conforming_strings = on"
        if zone:
            begin += f"; SET LOCAL TimeZone = {exp.Literal.string(zone).sql('postgres')}"
        connection = await self._connect()
        try:
            if is_grouped:
                version = connection.get_server_version().major
                begin += "".join(f"; SET LOCAL {n} = off" for n, since in _NOT_FOR_TOTALS.items() if version >= since)
            with tracer.start_as_current_span("sql", None, trace.SpanKind.CLIENT, {"db.system.name": "postgresql"}):
                # The server's own limit comes first; this one is for a network that has gone silent.
                async with asyncio.timeout(timeout + 2):
                    await connection.execute(begin)
                    yield connection
        except (asyncpg.QueryCanceledError, TimeoutError):
            raise DeadlineExceeded(
                f"The database took more than {timeout:g} s, so the query was cancelled. "
                "Narrow the period or the filters, or raise LEADLINE_QUERY_TIMEOUT."
            ) from None
        except CONNECTION_LOST as error:
            raise self._unreachable(error) from None
        except (asyncpg.PostgresError, asyncpg.InterfaceError) as error:
            reason = self.dsn.scrub(getattr(error, "message", None) or str(error))
            state = getattr(error, "sqlstate", None)
            raise SourceFailed(f"The database refused the query: {reason}.", reason=reason, sqlstate=state) from None
        except (OverflowError, ValueError):
            reason = "a date or a duration is out of range"
            raise SourceFailed(f"The result cannot be read: {reason}.", reason=reason) from None
        finally:
            await asyncio.shield(self._release(connection))

    async def _connect(self) -> "asyncpg.pool.PoolConnectionProxy[asyncpg.Record]":
        try:
            await self._pool
            return await self._pool.acquire()
        except (OSError, ValueError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
            raise self._unreachable(error) from None

    async def _release(self, connection: "asyncpg.pool.PoolConnectionProxy[asyncpg.Record]") -> None:
        try:
            await connection.execute("ROLLBACK", timeout=2)
        except asyncpg.InterfaceError:
            pass  # Closed, and already taken back by the pool.
        except (OSError, asyncpg.PostgresError):
            connection.terminate()
        await self._pool.release(connection)

    def _unreachable(self, error: Exception) -> SourceFailed:
        match error:
            case TimeoutError():
                reason = f"no answer within {_CONNECT_TIMEOUT} s. Check the host, the port and any firewall"
            case socket.gaierror():
                reason = "the host name is unknown"
            case ConnectionRefusedError():
                reason = "the connection was refused. Check the port, and that PostgreSQL is running"
            case _:
                reason = self.dsn.scrub(str(error))
        return SourceFailed(f"Cannot connect to {self.dsn.label}: {reason}.")
