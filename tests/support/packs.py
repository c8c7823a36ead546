"""Shops to apply a metric pack to, with SQL that was written apart from it."""

from support.stack import same_rows

# Three lines to an invoice. Every seventh has no customer, and every eleventh is cancelled by a credit.
SHEET = """
    CREATE TABLE export AS
    SELECT CASE WHEN n % 11 = 0 THEN 'K' ELSE '' END || (1000 + n) AS "InvoiceNo",
        'item ' || (n + line) % 9 AS "Product",
        (1 + (n + line) % 4) * CASE WHEN n % 11 = 0 THEN -1 ELSE 1 END AS "Quantity",
            1.25 * (line + n % 5) AS "UnitPrice",
        timestamp '2024-01-01' + n * interval '17 hours' AS "InvoiceDate",
        CASE WHEN n % 7 > 0 THEN 100 + (n * n) % (11 + n / 3) END AS "CustomerID",
        (ARRAY['France', 'Spain', 'Japan'])[1 + n / 2 % 3] AS "Country"
    FROM generate_series(1, 200) n, generate_series(1, 3) line;
    ANALYZE;
"""
SOLD = """
    WITH sold AS (
        SELECT "InvoiceNo" AS invoice, "CustomerID" AS customer, "Country" AS country,
            "Quantity" * "UnitPrice" AS amount,
            "InvoiceDate" AS at, date_trunc('month', "InvoiceDate")::date AS month
        FROM export WHERE "InvoiceNo" NOT LIKE 'K%'),
    firsts AS (
        SELECT customer, min(month) AS cohort, (array_agg(country ORDER BY at))[1] AS country
        FROM sold WHERE customer IS NOT NULL GROUP BY 1)
"""
# The data ends in May, so the last whole month is April.
CAME_BACK = """
    SELECT {0}, avg((EXISTS (
        SELECT FROM sold WHERE customer = firsts.customer AND month = cohort + interval '1 month'))::int)
        FILTER (WHERE cohort < '2024-04-01')
    FROM firsts GROUP BY 1
"""
TABLES = """
    CREATE TABLE customers (id int PRIMARY KEY, name text, city text, status text, is_test boolean);
    INSERT INTO customers SELECT n, 'c' || n, (ARRAY['Oslo', 'Lima'])[1 + n % 2], 'cancelled', n = 3
        FROM generate_series(1, 20) n;
    CREATE TABLE orders (id int PRIMARY KEY, customer_id int REFERENCES customers, ordered_on date, status text,
        total numeric);
    INSERT INTO orders SELECT n, nullif(n * n % 17, 0), date '2024-01-01' + n,
        (ARRAY['paid', 'shipped', 'Cancelled', 'refunded', 'paid', NULL, 'partially_refunded'])[1 + n % 7],
            nullif(n % 40, 0) * 2.5
    FROM generate_series(1, 120) n;
    CREATE TABLE order_items (id int PRIMARY KEY, order_id int REFERENCES orders, colour text, quantity int,
        unit_price numeric);
    INSERT INTO order_items SELECT n, 1 + n % 120, (ARRAY['red', 'blue'])[1 + n / 7 % 2], 1 + n % 3, n % 9
        FROM generate_series(1, 300) n;
    ANALYZE;
"""
REAL = """
    WITH real AS (
        SELECT o.*, city FROM orders o LEFT JOIN customers c ON c.id = customer_id WHERE customer_id IS DISTINCT
            FROM 3),
    sold AS (SELECT * FROM real WHERE coalesce(status, '') NOT IN ('Cancelled', 'refunded'))
"""


async def packed(stack, script, pack="shop", **choices):
    project = await stack.project(script)
    await stack.admin.call("apply_metric_pack", project_id=project, pack=pack, **choices)
    return project


async def agrees(stack, project, asked, sql):
    result = await stack.admin.call(
        "query_data", project_id=project, **{"query_text" if isinstance(asked, str) else "query": asked}
    )
    expected = await stack.sql(project, sql)
    assert expected
    assert same_rows(result["rows"], expected), (result["query"], result["rows"], expected)
