"""The shop pack's own guesses on real invoice lines, against SQL over a separate reading of the files."""

import asyncio
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import asyncpg

from evals.bench import Bench
from leadline.cli.evaluation.cases import Case

_TABLES = """
    CREATE TABLE lines (
        invoice text, stock text, description text, quantity numeric, at timestamp, price numeric, customer numeric,
            country text
    );
    CREATE VIEW sales AS
        SELECT *, quantity * price AS amount, date_trunc('month', at)::date AS month
            FROM lines WHERE invoice NOT LIKE 'C%';
"""
# A month counts once the data covers its last day.
_RETENTION = """
    WITH firsts AS (SELECT customer, min(month) AS cohort FROM sales WHERE customer IS NOT NULL GROUP BY 1),
    active AS (SELECT DISTINCT customer, month FROM sales),
    shares AS (
        SELECT cohort, age, count(*) AS size, CASE
            WHEN cohort + (age + 1) * interval '1 month' <= (SELECT max(at)::date + 1 FROM lines)
            THEN count(active.customer)::numeric / count(*) END AS share
        FROM firsts CROSS JOIN unnest(ARRAY[1, 2, 3, 6, 12]) AS age
        LEFT JOIN active ON active.customer = firsts.customer AND month = cohort + age * interval '1 month'
        GROUP BY 1, 2)
    SELECT cohort, size, max(share) FILTER (WHERE age = 1), max(share) FILTER (WHERE age = 2),
        max(share) FILTER (WHERE age = 3), max(share) FILTER (WHERE age = 6), max(share) FILTER (WHERE age = 12)
    FROM shares GROUP BY 1, 2
"""
# A series has a zero where there are no rows.
_DAILY = """
    SELECT day::date, count(DISTINCT customer)
    FROM generate_series((SELECT min(at)::date FROM lines), (SELECT max(at)::date FROM lines), '1 day') AS day
    LEFT JOIN sales ON at::date = day::date GROUP BY 1
"""
_BY_COUNTRY = """
    SELECT month, country, coalesce(sum(amount), 0)
    FROM (SELECT DISTINCT month FROM sales) AS months CROSS JOIN (SELECT DISTINCT country FROM sales) AS countries
    LEFT JOIN sales USING (month, country) GROUP BY 1, 2
"""
_REPEATS = """
    SELECT {0}, avg((orders > 1)::int) FROM (
        SELECT {0}, count(DISTINCT invoice) AS orders FROM sales WHERE customer IS NOT NULL GROUP BY {0}, customer
    ) AS each GROUP BY 1
"""
# The questions in each language, the typed query, and the SQL.
_CASES: list[tuple[list[str], dict[str, object], str]] = [
    (["orders", "how many orders", "订单数"], {"metrics": ["orders"]}, "SELECT count(DISTINCT invoice) FROM sales"),
    (
        ["daily active customers", "active customers by day", "每日活跃客户", "日活跃客户数"],
        {"metrics": ["active_customers"], "grain": "day"},
        _DAILY,
    ),
    (
        ["monthly revenue by country", "每月各国家的收入"],
        {"metrics": ["revenue"], "dimensions": ["country"], "grain": "month"},
        _BY_COUNTRY,
    ),
    (["monthly cohort retention", "每月留存率"], {"metrics": ["retention"]}, _RETENTION),
    (
        ["average order value", "客单价"],
        {"metrics": ["average_order_value"]},
        "SELECT sum(amount) / count(DISTINCT invoice) FROM sales",
    ),
    (["repeat rate by month", "每月复购率"], {"metrics": ["repeat_rate"], "grain": "month"}, _REPEATS.format("month")),
    (
        ["refunds", "退款金额"],
        {"metrics": ["refunds"]},
        "SELECT -sum(quantity * price) FROM lines WHERE invoice LIKE 'C%'",
    ),
]


async def load_retail(bench: Bench, folder: Path) -> None:
    """Into the project `retail` with the shop pack, and separately into the database `retail`."""
    for command in (["load", str(folder)], ["pack", "shop", "--yes"]):
        program = [str(Path(sys.executable).with_name("leadline")), *command, "--project", "retail"]
        await asyncio.to_thread(subprocess.run, program, check=True, capture_output=True)
    await bench.rows("postgres", "CREATE DATABASE retail")
    connection = await asyncpg.connect(bench.dsn("retail"))
    await connection.execute(_TABLES)
    for path in sorted(folder.glob("*.csv")):
        await connection.copy_to_table("lines", source=path, format="csv", header=True)
    await connection.close()


async def run(bench: Bench, folder: Path) -> None:
    await load_retail(bench, folder)
    cases, agreeing = [], 0
    for questions, query, sql in _CASES:
        rows = await bench.rows("retail", sql)
        cases += [Case(question=text, project="retail", sql=sql, rows=rows) for text in questions]
        result = await asyncio.to_thread(bench.client.call, "query_data", {"project_id": "retail", "query": query})
        if differing := set(_plain(result["rows"])) ^ set(_plain(rows)):
            print(f"  wrong: {query}\n      {sorted(differing)[:4]}")
        agreeing += _plain(result["rows"]) == _plain(rows)
    await bench.score("shop pack", cases)
    print(f"shop pack: {len(_CASES)} typed queries; {agreeing} equal to the SQL in every cell", flush=True)


def _plain(rows: list[list[object]]) -> list[str]:
    def cell(value: object) -> str:
        return f"{value:.12g}" if isinstance(value, float) else str(value)

    return sorted(str([cell(float(v) if isinstance(v, int | Decimal) else v) for v in row]) for row in rows)
