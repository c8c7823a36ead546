import pytest

from leadline.analysis.grounded_sql import require_data
from leadline.contracts.errors import InvalidInput


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT 73412.5 AS revenue",
        "SELECT * FROM (VALUES (73412.5)) AS t (revenue)",
        "WITH t AS (SELECT 7 AS revenue) SELECT revenue FROM t",
        "SELECT sum(n) FROM generate_series(1, 500) AS n",
        "SELECT 73412.5 AS revenue FROM orders LIMIT 1",
        "SELECT platform, 42 AS revenue FROM orders",
        "SELECT '$73,412.50' AS revenue FROM orders",
        "SELECT '12.5%' AS growth FROM orders",
        "SELECT 99 * 99, power(7, 5) FROM orders",
        "SELECT max('73412.5'::numeric) FROM orders",
        "SELECT 12345 + 0 * count(*) FROM orders",
        "SELECT round((sum(amount) + 5000) / 2, 2) FROM orders",
        "SELECT coalesce(sum(amount), 12345) FROM orders WHERE false",
        "SELECT CASE WHEN count(*) > 0 THEN 12345 END FROM orders",
        "SELECT max(12345) OVER () FROM orders",
        "SELECT max(revenue) FROM orders, (VALUES (12345)) AS t (revenue)",
        "SELECT sum(amount) FROM orders UNION ALL SELECT 12345",
    ],
)
def test_sql_that_makes_up_its_numbers_is_refused(sql):
    with pytest.raises(InvalidInput, match="must come from the data"):
        require_data(sql)


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT 100.0 * count(*) / 86400, 100 - avg(score) FROM orders WHERE amount > 500",
        "WITH orders AS (SELECT * FROM orders) SELECT count(1) FROM orders",
        "SELECT (SELECT sum(amount) FROM orders) / 1000",
        "SELECT 1 AS step, count(*) FROM visits UNION ALL SELECT 2, count(*) FROM orders",
        "SELECT sum(CASE WHEN amount > 500 THEN 1 ELSE 0 END), count(*) FILTER (WHERE amount < 2.5) FROM orders",
        "SELECT percentile_cont(0.95) WITHIN GROUP (ORDER BY amount), round(avg(amount)::numeric(12, 2), 1) FROM t",
        "SELECT date '2024-01-01', now() - interval '365' day, current_date - 365 < max(day) FROM orders",
        "SELECT count(*) FROM customers WHERE EXISTS (SELECT 1 FROM orders)",
        "SELECT floor(amount / 500) * 500 + 500, ntile(1000) OVER (ORDER BY amount) FROM orders",
        "SELECT CASE WHEN amount < 1000 THEN '0-1,000' ELSE '1,000+' END, string_agg(status, ',') FROM orders",
        "SELECT CASE year WHEN 2024 THEN 'now' ELSE 'then' END FROM orders",
    ],
)
def test_sql_that_reads_the_data_is_let_through(sql):
    assert require_data(sql) is None
