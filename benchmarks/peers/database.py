"""What the peers know of the demo, and a SQL tool for those that have none of their own."""

import asyncpg

PROMPT = """You answer questions about a mobile game by running PostgreSQL with run_sql. Only paid orders are revenue.
players (player_id bigint, installed_at timestamptz, channel text, platform text, country text, server text)
logins (player_id bigint, logged_in_at timestamptz, version text, minutes integer)
orders (order_id bigint, player_id bigint, ordered_at timestamptz, product text, amount numeric, status text)
events (player_id bigint, happened_at timestamptz, event text, level integer, version text)"""


async def sql_tool(dsn):
    pool = await asyncpg.create_pool(dsn, min_size=1, max_size=8)

    async def run_sql(sql: str) -> str:
        """Run one SELECT, and return its rows as CSV."""
        rows = await pool.fetch(sql)
        return "\n".join(",".join(map(str, row)) for row in (rows[0].keys(), *rows))

    return run_sql
