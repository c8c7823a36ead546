"""Guarded SQL, on a superuser's DSN."""

import pytest

from support.stack import comparable

NOTES = """
    CREATE TABLE notes (id int PRIMARY KEY, body text, amount numeric, written_at timestamptz);
    INSERT INTO notes VALUES (1, 'a', 10, '2024-03-01 20:00+00');
    CREATE TABLE unmodelled (secret text); INSERT INTO unmodelled VALUES ('kept out');
    CREATE SEQUENCE tickets;
    CREATE VIEW ticketed AS SELECT nextval('tickets') AS number;
"""
NOTES_MODEL = """
time_zone: Asia/Shanghai
tables:
  notes: {key: [id], dimensions: {written_at: {}}, measures: {amount: {}, doubled: {sql: amount * 2}}}
  ticketed: {dimensions: {number: {}}}
"""

ORDINARY = [
    "SELECT status, count(*), sum(total_amount) FROM sales.orders GROUP BY 1 ORDER BY count DESC, 1;",
    "SELECT percentile_cont(0.9) WITHIN GROUP (ORDER BY total_amount), mode() WITHIN GROUP (ORDER BY status) "
    "FROM sales.orders",
    "SELECT order_id, rank() OVER w, sum(total_amount) OVER (w ROWS 2 PRECEDING), lag(status) OVER w "
    "FROM sales.orders WINDOW w AS (PARTITION BY customer_id ORDER BY order_id) ORDER BY 1 LIMIT 20",
    "WITH a AS (WITH b AS (SELECT customer_id, total_amount FROM sales.orders) "
    "SELECT customer_id, sum(total_amount) s FROM b GROUP BY 1), orders AS (SELECT max(s) m FROM a) "
    "SELECT customer_id FROM a, orders WHERE s = m",
    "WITH RECURSIVE up(id, depth) AS (SELECT employeeid, 0 FROM hr.employees WHERE managerid IS NULL UNION ALL "
    "SELECT e.employeeid, depth + 1 FROM hr.employees e JOIN up ON e.managerid = up.id) "
    "SELECT depth, count(*) FROM up GROUP BY depth ORDER BY depth",
    "SELECT d::date, count(o.order_id) FROM generate_series(date '2024-01-01', '2024-01-05', interval '1 day') d "
    "LEFT JOIN sales.orders o ON o.ordered_at::date = d::date GROUP BY 1 ORDER BY 1",
    "SELECT g.n, u.x, u.place FROM generate_series(1, 2) g(n), unnest(ARRAY['a', 'b']) WITH ORDINALITY u(x, place) "
    "ORDER BY 1, 2",
    "SELECT generate_series FROM generate_series(1, 2)",
    "SELECT c.id, last.total_amount FROM sales.customers c, LATERAL (SELECT total_amount FROM sales.orders o "
    "WHERE o.customer_id = c.id ORDER BY ordered_at DESC LIMIT 1) last ORDER BY 1 LIMIT 5",
    "SELECT DISTINCT ON (customer_id) customer_id, order_id FROM sales.orders "
    "ORDER BY customer_id, ordered_at DESC FETCH FIRST 5 ROWS ONLY",
    "SELECT order_id, sum(quantity) FROM sales.orders JOIN sales.order_items USING (order_id) "
    "GROUP BY order_id ORDER BY order_id LIMIT 5",
    "SELECT count(*) FROM (sales.orders o JOIN sales.customers c ON c.id = o.customer_id) "
    "WHERE NOT EXISTS (SELECT 1 FROM sales.payments p WHERE p.order_id = o.order_id AND amount > 100)",
    "SELECT country, count(*) FILTER (WHERE is_active) FROM sales.customers GROUP BY ROLLUP (country) ORDER BY 1, 2",
    "SELECT to_char(ordered_at, 'YYYY-MM \"%d\"') AS month, round(avg(total_amount), 2) FROM sales.orders "
    "GROUP BY month HAVING count(*) > 1 ORDER BY month",
    "SELECT order_id % 2 AS customer_id, count(*) FROM sales.orders WHERE customer_id < 3 "
    "GROUP BY customer_id, 1 ORDER BY 1, 2",
    "SELECT -order_id AS order_id FROM sales.orders ORDER BY order_id + 0 LIMIT 3",
    "SELECT order_id AS a, -order_id AS order_id FROM sales.orders ORDER BY orders.order_id LIMIT 3",
    "SELECT 7 AS seven, count(*) FROM sales.orders GROUP BY 1",
    "SELECT count(*), count(shipped_at), count(DISTINCT status) FROM sales.orders GROUP BY customer_id "
    "ORDER BY 3, 1 LIMIT 5",
    "SELECT a.order_id, b.order_id FROM sales.orders a JOIN sales.orders b ON a.order_id = -b.order_id + 5 ORDER BY 2",
    "SELECT * FROM (SELECT a.city, b.city FROM hr.offices a, hr.offices b WHERE a.city < b.city) pairs ORDER BY 1, 2",
    "(SELECT city FROM hr.offices) UNION (SELECT country FROM sales.customers) ORDER BY city LIMIT 4",
    "(SELECT city FROM hr.offices ORDER BY 1)",
    "SELECT sales.orders.order_id FROM sales.orders ORDER BY 1 LIMIT 2",
    "SELECT * FROM (VALUES (1, 'a'), (2, 'b')) v(n, letter) ORDER BY n",
    'SELECT "门店", sum("销售额"), max("50%"), min("select") FROM "门店日报" GROUP BY 1 ORDER BY 1',
    'SELECT P."ProductName" FROM Sales."Products" p ORDER BY 1 LIMIT 2 -- a comment */',
    "SELECT 7 / 2, mod(3 + 4, 2 + 2), log10(100::float8), 2 ^ 3, lpad(5::text, 2, '0'), 1 <> ALL (ARRAY[2]), "
    "date '2024-01-31' + make_interval(days => 1) > date '2024-01-31', E'it\\'s\\\\', $$it's$$, 'a\\', "
    "'{\"it''s\": 1}'::jsonb ->> 'it''s'",
    "SELECT o.count, o.ordered_at FROM (SELECT o.ordered_at::date, count(*) FROM sales.orders o GROUP BY 1) o "
    "ORDER BY 2 LIMIT 3",
    "WITH c AS (SELECT c.* FROM sales.orders c) SELECT count(*) FROM sales.customers c "
    "WHERE c.id IN (SELECT c.customer_id FROM c)",
    "SELECT d.d, e.value, e, u.u FROM generate_series(1, 2) d, jsonb_array_elements_text('[1]') e, "
    "LATERAL unnest(ARRAY[d]) u",
    "SELECT a.n, b.n FROM ((SELECT 1 AS n) a JOIN ((SELECT 2 AS n) UNION (SELECT 2)) b ON a.n < b.n)",
    "SELECT c.id, first_name, c.country, count(*) FROM sales.customers c JOIN sales.orders o ON o.customer_id = c.id "
    "GROUP BY 1 ORDER BY 4 DESC, c.last_name, 1 LIMIT 5",
    "SELECT string_agg(DISTINCT country, ', ' ORDER BY country) FROM sales.customers",
]

REFUSED = {
    "SELECT version()": "not allowed",
    "SELECT pg_catalog.version()": "not allowed",
    "SELECT current_user": "not allowed",
    "SELECT * FROM current_setting('TimeZone')": "current_setting is not allowed",
    "SELECT id FROM notes, LATERAL pg_sleep(0)": "pg_sleep is not allowed",
    "WITH a AS (WITH b AS (SELECT pg_sleep(0)) SELECT 1 FROM b) SELECT 1 FROM a": "pg_sleep is not allowed",
    "SELECT id FROM notes ORDER BY (SELECT current_setting('TimeZone'))": "current_setting is not allowed",
    "SELECT ('TimeZone'::text).current_setting": "not allowed",
    "SELECT z.current_setting FROM unnest(ARRAY['TimeZone']) z": "current_setting",
    "SELECT z.pg_sleep FROM generate_series(0, 0) z": "pg_sleep",
    "SELECT pg_sleep.pg_sleep FROM generate_series(0, 0) pg_sleep(n)": "pg_sleep",
    "SELECT z.pg_sleep FROM notes, LATERAL generate_series(0, 0) z": "pg_sleep",
    "SELECT n.pg_typeof FROM notes n": "pg_typeof",
    "SELECT 'notes'::regclass": "not allowed",
    "SELECT 1; SELECT 2": "exactly one statement",
    "SELECT 1; DELETE FROM notes": "exactly one statement",
    "WITH gone AS (DELETE FROM notes RETURNING id) SELECT * FROM gone": "DELETE is not allowed",
    "UPDATE notes SET amount = 0": "UPDATE is not allowed",
    "SELECT * INTO copied FROM notes": "INTO is not allowed",
    "SELECT * FROM notes FOR UPDATE": "not allowed",
    "SELECT * FROM unmodelled": "not in the semantic model",
    "SELECT * FROM pg_catalog.pg_class": "not in the semantic model",
    "WITH unmodelled AS (SELECT * FROM unmodelled) SELECT * FROM unmodelled": "not in the semantic model",
    "SELECT (WITH unmodelled AS (SELECT 1) SELECT 1), 2 FROM unmodelled": "not in the semantic model",
    "SELECT id FROM notes ORDER BY (SELECT max(secret) FROM unmodelled)": "not in the semantic model",
    "SELECT id FROM notes LIMIT (SELECT count(*) FROM unmodelled)": "table",
    "SELECT id FROM notes WHERE notes.body = 'a'": "body",
    "SELECT n.pg_typeof FROM (SELECT 'pg_typeof') n": "pg_typeof",
    "SELECT n.pg_typeof FROM (SELECT 1 AS pg_typeof) n(renamed)": "pg_typeof",
    "SELECT (SELECT 1 FROM notes a JOIN notes b ON z.pg_sleep IS NULL, (SELECT 1 AS pg_sleep) z) "
    "FROM generate_series(0, 0) z": "pg_sleep",
    "SELECT (SELECT z.pg_sleep FROM ((SELECT 1 AS pg_sleep) z CROSS JOIN notes) j) "
    "FROM generate_series(0, 0) z": "join",
    "SELECT * FROM public.age(now())": "schema",
    "WITH RECURSIVE a AS (SELECT * FROM a) SELECT a.id FROM a": "itself",
    "SELECT FROM": "parsed",
    "SELECT FROM notes": "no column",
    "SELECT " + "(" * 500 + "1" + ")" * 500: "parsed",
}


@pytest.fixture(scope="module")
async def notes(stack):
    return await stack.project(NOTES, model=NOTES_MODEL)


@pytest.mark.parametrize("sql", ORDINARY, ids=range(len(ORDINARY)))
async def test_ordinary_sql_gives_what_postgresql_gives(stack, shop, sql):
    result = await stack.admin.call("query_data", project_id=shop, sql=sql)

    expected = await stack.sql(shop, sql)
    assert comparable(result["rows"]) == comparable(expected)
    assert len(result["columns"]) == len(expected[0])


@pytest.mark.parametrize("sql", REFUSED, ids=range(len(REFUSED)))
async def test_the_guard_refuses_and_says_why(admin, notes, sql):
    reply = await admin.attempt("query_data", project_id=notes, sql=sql)

    assert reply.status_code == 422, reply.text
    assert reply.json()["message"].startswith("The SQL was refused")
    assert REFUSED[sql] in reply.json()["message"]


async def test_a_table_is_its_modelled_columns_in_the_projects_time_zone(admin, notes):
    result = await admin.call("query_data", project_id=notes, sql="SELECT *, written_at::date AS day FROM notes")

    assert result["columns"] == ["id", "amount", "written_at", "doubled", "day"]
    assert result["rows"] == [[1, 10, "2024-03-02T04:00:00+08:00", 20, "2024-03-02"]]


async def test_even_a_view_cannot_write(admin, notes):
    reply = await admin.attempt("query_data", project_id=notes, sql="SELECT number FROM ticketed")

    assert "read-only transaction" in reply.json()["message"]


async def test_a_long_result_is_cut_and_gives_its_true_length(admin, shop):
    result = await admin.call("query_data", project_id=shop, sql="SELECT order_id FROM orders ORDER BY 1 DESC")

    assert (result["row_count"], result["total_rows"], result["rows"][0]) == (1000, 2500, [2500])
    assert result["notes"] == ["Only the first 1,000 of 2,500 rows are shown."]


async def test_an_empty_result_still_has_its_columns(admin, shop):
    result = await admin.call("query_data", project_id=shop, sql="SELECT * FROM offices WHERE false")

    assert (result["columns"], result["rows"]) == (["office_id", "city"], [])


@pytest.mark.parametrize(
    ("sql", "reason"),
    [
        ("SELECT body FROM notes", 'column "body" does not exist'),
        ("SELECT ctid FROM notes", 'column "ctid" does not exist'),
        ("SELECT user", 'column "user" does not exist'),
        ("SELECT id, amount FROM notes GROUP BY amount", "must appear in the GROUP BY"),
        ("SELECT 1 / 0", "division by zero"),
        ("SELECT lpad('', 200000, 'x')", "larger than 100 kB"),
        ("SELECT date '20000-01-01'", "out of range"),
    ],
)
async def test_a_failure_is_explained(admin, notes, sql, reason):
    reply = await admin.attempt("query_data", project_id=notes, sql=sql)

    assert (reply.status_code, reason in reply.json()["message"]) == (422, True), reply.text


async def test_a_slow_statement_is_cancelled_in_the_database(stack, notes):
    sql = "SELECT count(*) FROM generate_series(1, 100000) a, generate_series(1, 100000) b, generate_series(1, 99) c"
    reply = await stack.admin.attempt("query_data", project_id=notes, sql=sql)

    assert reply.json()["code"] == "deadline_exceeded"
    running = "SELECT 1 FROM pg_stat_activity WHERE datname = $1 AND state = 'active' AND query ~* 'generate_series'"
    assert await stack.sql("postgres", running, notes) == []
