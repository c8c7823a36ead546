"""The demo's data: a mobile game that does not exist, generated inside PostgreSQL and the same every time."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from leadline.runtime.database import Connection

DAYS = 120
_ROWS_PER_DAILY_INSTALL = 2_750
_SCHEMA, _GENERATE = ((Path(__file__).parent / name).read_text("utf-8") for name in ("schema.sql", "generate.sql"))


async def is_empty(connection: Connection) -> bool:
    return not await connection.fetchval("SELECT to_regclass('generator.state') IS NOT NULL")


async def fill(connection: Connection, now: datetime, rows: int) -> None:
    """Creates about that many rows, over the days that end now. Later calls only add the time since."""
    async with connection.transaction():
        await connection.execute("SET LOCAL TimeZone = 'UTC'; SET LOCAL jit = off; SELECT pg_advisory_xact_lock(1)")
        if is_new := await is_empty(connection):
            await connection.execute(_SCHEMA)
            await connection.execute(
                "INSERT INTO generator.state VALUES ($1::date, $2, $1::date)",
                now.astimezone(UTC).date() - timedelta(days=DAYS - 1),
                max(10, rows // _ROWS_PER_DAILY_INSTALL),
            )
        if now > await connection.fetchval("SELECT filled_to FROM generator.state"):
            await connection.execute("SELECT set_config('demo.until', $1, true)", now.isoformat())
            await connection.execute(_GENERATE)
    if is_new:
        await connection.execute("VACUUM ANALYZE")
