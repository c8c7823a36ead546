"""Metric packs on sources of several shapes, each against SQL that was written apart from them."""

import json
import os
import pty
import subprocess
import sys
from asyncio import to_thread
from pathlib import Path

import pytest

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
REPEATS = """
    SELECT {0}, avg((orders > 1)::int) FROM (
        SELECT {0}, count(DISTINCT invoice) AS orders FROM sold WHERE customer IS NOT NULL GROUP BY {0},
            customer) AS each
    GROUP BY {0}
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
CHINESE = """
    CREATE TABLE 销售明细 AS
    SELECT 'DD' || n / 2 AS 订单号, '客户' || n / 2 % 13 AS 客户名称, date '2024-01-01' + n / 2 AS 下单日期,
        1 + n % 3 AS 数量, 9.5 AS 单价, 9.5 * (1 + n % 3) - 1 AS 实付金额, 1.0 AS 优惠金额,
        (ARRAY['已完成', '已取消', '已发货', '已退款', '待付款'])[1 + n / 2 % 5] AS 订单状态
    FROM generate_series(1, 200) n;
    ANALYZE;
"""
# A price is on every kind of event, and is money only on a purchase.
EVENTS = """
    CREATE TABLE events AS
    SELECT 'u' || n * n % (13 + n / 9) AS user_id, timestamp '2024-03-01' + n * interval '47 minutes' AS event_time,
        (ARRAY['view', 'view', 'cart', 'purchase', 'login'])[1 + n % 5] AS event_type, 0.99 + n % 4 AS price,
        CASE WHEN n % 23 = 0 THEN 'sandbox' ELSE 'production' END AS environment
    FROM generate_series(1, 600) n;
    ANALYZE;
"""
LIVE = """
    WITH live AS (SELECT *, event_time::date AS day FROM events WHERE environment = 'production'),
    bought AS (SELECT * FROM live WHERE event_type = 'purchase'),
    firsts AS (SELECT user_id, min(day) AS began FROM live GROUP BY 1)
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


def roles_of(proposal):
    return {role["name"]: role["value"] for role in proposal["roles"] if role["value"]}


def left_out(proposal):
    return {item["id"]: item["rows"] for item in proposal["exclusions"] if item["applies"]}


@pytest.fixture(scope="module")
async def sheet(stack):
    return await packed(stack, SHEET)


@pytest.fixture(scope="module")
async def tables(stack):
    return await packed(stack, TABLES)


@pytest.fixture(scope="module")
async def events(stack):
    return await packed(stack, EVENTS, "game")


async def test_the_packs_are_listed_in_each_language(admin):
    packs = {pack["name"]: pack for pack in (await admin.call("list_metric_packs", language="zh"))["packs"]}

    assert "复购率" in packs["shop"]["metrics"]
    assert "日活" in packs["game"]["metrics"]


async def test_a_proposal_guesses_from_the_data_and_saves_nothing(stack, admin):
    project = await stack.project(SHEET)
    proposal = await admin.call("propose_metric_pack", project_id=project, pack="shop")
    preview = await admin.call("apply_metric_pack", project_id=project, pack="shop", preview=True)

    assert roles_of(proposal) == {
        "amount": "export.quantity * export.unitprice",
        "order": "export.invoiceno",
        "user": "export.customerid",
        "time": "export.invoicedate",
    }
    assert left_out(proposal) == {"export.invoiceno:prefix:K": 54, "export.amount:under:0": 54}
    assert (preview["saved"], preview["proposal"]) == (False, proposal)
    assert (await admin.call("get_semantic_model", project_id=project))["version"] == 1


@pytest.mark.parametrize(
    ("asked", "sql"),
    [
        ("how many orders", "SELECT count(DISTINCT invoice) FROM sold"),
        ("订单数", "SELECT count(DISTINCT invoice) FROM sold"),
        ("how many customers", "SELECT count(*) FROM firsts"),
        ("monthly revenue by country", "SELECT month, country, sum(amount) FROM sold GROUP BY 1, 2"),
        ("average order value", "SELECT sum(amount) / count(DISTINCT invoice) FROM sold"),
        ("revenue per customer", "SELECT sum(amount) / count(DISTINCT customer) FROM sold WHERE customer > 0"),
        ("退款金额", """SELECT -sum("Quantity" * "UnitPrice") FROM export WHERE "Quantity" < 0"""),
        ("new customers by month", "SELECT cohort, count(*) FROM firsts GROUP BY 1"),
        ("repeat rate by month", REPEATS.format("month")),
        ("各国家的复购率", REPEATS.format("country")),
        ("monthly repeat rate by country", REPEATS.format("month, country")),
        ("每月的次月留存率", CAME_BACK.format("cohort")),
        ("month 1 retention by country", CAME_BACK.format("country")),
        (
            {"metrics": ["ltv(2)"], "period": "January 2024"},
            "SELECT sum(amount) / count(DISTINCT customer) FROM sold JOIN firsts USING (customer) "
            "WHERE cohort = '2024-01-01' AND month < '2024-03-01'",
        ),
    ],
)
async def test_a_sheet_of_order_lines(stack, sheet, asked, sql):
    await agrees(stack, sheet, asked, SOLD + sql)


@pytest.mark.parametrize(
    "query",
    [
        {"metrics": ["retention"], "dimensions": ["export.product"]},
        {"metrics": ["rolling(repeat_customers, 7)"]},
        {"metrics": ["average(repeat_customers, week)"]},
        {"metrics": ["count_with(export.customerid, average_order_value, 2)"]},
    ],
)
async def test_what_would_be_wrong_is_refused(admin, sheet, query):
    assert (await admin.attempt("query_data", project_id=sheet, query=query)).status_code == 422


@pytest.mark.parametrize(
    ("asked", "sql"),
    [
        ("orders", "SELECT count(*) FROM sold"),
        ("有多少订单", "SELECT count(*) FROM sold"),
        ("revenue by city", "SELECT city, sum(total) FROM sold GROUP BY 1"),
        ("average order value", "SELECT sum(total) / count(*) FROM sold"),
        ("refunds", "SELECT sum(total) FROM real WHERE status = 'refunded'"),
        ("active customers", "SELECT count(DISTINCT customer_id) FROM sold"),
        ("new customers by city", "SELECT city, count(DISTINCT customer_id) FROM sold WHERE city > '' GROUP BY 1"),
        ("how many customers", "SELECT count(*) FROM customers"),
        ("how many cancelled orders", "SELECT count(*) FROM orders WHERE status = 'Cancelled'"),
        ("orders by status", "SELECT status, count(*) FROM orders GROUP BY 1"),
        (
            "revenue by colour",
            "SELECT colour, sum(quantity * unit_price) FROM order_items JOIN sold ON sold.id = order_id GROUP BY 1",
        ),
    ],
)
async def test_related_tables(stack, tables, asked, sql):
    await agrees(stack, tables, asked, REAL + sql)


async def test_a_table_is_still_listed_by_its_name(admin, tables):
    assert (await admin.ask(tables, "list orders"))["query"]["rows_of"] == "orders"


async def test_a_metric_says_what_it_leaves_out(admin, tables):
    [metric] = (await admin.ask(tables, "revenue"))["understood"]["metrics"]

    assert all(word in metric["definition"] for word in ("Leaves out", "Cancelled", "refunded", "is test"))
    assert "partially" not in metric["definition"]


async def test_chinese_names_and_values(stack, admin):
    project = await packed(stack, CHINESE, language="zh")
    sold = "FROM 销售明细 WHERE 订单状态 IN ('已完成', '已发货')"

    await agrees(stack, project, "销售额", f"SELECT sum(实付金额) {sold}")
    await agrees(
        stack, project, "订单数和活跃客户数", f"SELECT count(DISTINCT 订单号), count(DISTINCT 客户名称) {sold}"
    )
    await agrees(stack, project, "退款金额", "SELECT sum(实付金额) FROM 销售明细 WHERE 订单状态 = '已退款'")


async def test_applying_again_replaces_what_the_pack_made(stack, admin):
    project = await packed(stack, TABLES)

    await admin.call(
        "apply_metric_pack",
        project_id=project,
        pack="shop",
        roles={"amount": "quantity * unit_price", "user": None},
        leave_out={"orders.status:Cancelled": False, "orders.status:shipped": True},
        filters=[{"field": "customers.city", "values": ["Oslo"]}],
    )
    await agrees(
        stack,
        project,
        "revenue",
        REAL + "SELECT sum(quantity * unit_price) FROM order_items JOIN real ON real.id = order_id "
        "WHERE city = 'Oslo' AND coalesce(status, '') NOT IN ('shipped', 'refunded')",
    )
    assert "cohort_customers" not in (await admin.call("get_semantic_model", project_id=project))["yaml"]

    await admin.call("apply_metric_pack", project_id=project, pack="shop")
    await agrees(stack, project, "revenue", REAL + "SELECT sum(total) FROM sold")
    await agrees(stack, project, "new customers", REAL + "SELECT count(DISTINCT customer_id) FROM sold")
    assert (await admin.call("apply_metric_pack", project_id=project, pack="shop"))["changes"] == []


async def test_drafting_again_keeps_the_pack(stack, admin):
    project = await packed(stack, SHEET)
    await stack.sql(project, 'ALTER TABLE export ADD "Note" text')

    revision = await admin.call("redraft_semantic_model", project_id=project)

    assert revision["broken"] == []
    await agrees(stack, project, "month 1 retention by country", SOLD + CAME_BACK.format("country"))
    await agrees(stack, project, "revenue", SOLD + "SELECT sum(amount) FROM sold")


async def test_the_users_own_metric_gives_way_in_the_open(stack, admin):
    model = """
    tables: {export: {time: InvoiceDate, dimensions: {InvoiceDate: {}}, measures: {Quantity: {}, UnitPrice: {}}}}
    metrics: {revenue: {formula: sum(export.UnitPrice)}, units: {names: [sales, pieces], formula: sum(export.Quantity)}}
    """
    project = await stack.project(SHEET, model=model)

    applied = await admin.call(
        "apply_metric_pack", project_id=project, pack="shop", roles={"amount": "Quantity * UnitPrice"}
    )

    assert [("revenue" in note, "units" in note) for note in applied["notes"]] == [(True, False), (False, True)]
    await agrees(stack, project, "sales", SOLD + "SELECT sum(amount) FROM sold")
    await agrees(stack, project, "pieces", 'SELECT sum("Quantity") FROM export')


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"pack": "farm"}, "game and shop"),
        ({"roles": {"colour": "x"}}, "no role 'colour'"),
        ({"roles": {"amount": "orders.status"}}, "orders.total"),
        ({"leave_out": {"orders.status:lost": True}}, "no exclusion"),
        ({"filters": [{"field": "flavour", "values": ["x"]}]}, "flavour"),
        ({"roles": {"amount": None, "order": None}}, "None of this pack's metrics"),
    ],
)
async def test_a_wrong_choice_is_refused_by_name(admin, tables, choices, words):
    reply = await admin.attempt("apply_metric_pack", project_id=tables, **{"pack": "shop"} | choices)

    assert reply.status_code in (400, 422)
    assert words in reply.json()["message"]


@pytest.mark.parametrize(
    ("asked", "sql"),
    [
        ("DAU", "SELECT day, count(DISTINCT user_id) FROM live GROUP BY 1"),
        ("new users", "SELECT count(*) FROM firsts"),
        ("ARPPU", "SELECT sum(price) / count(DISTINCT user_id) FROM bought"),
        ("付费率", "SELECT count(DISTINCT user_id)::numeric / (SELECT count(*) FROM firsts) FROM bought"),
        (
            "day 3 retention",
            "SELECT avg((EXISTS (SELECT FROM live WHERE user_id = firsts.user_id AND day = began + 3))::int) "
            "FROM firsts WHERE began + 3 <= (SELECT max(day) FROM live)",
        ),
    ],
)
async def test_a_single_table_of_events(stack, events, asked, sql):
    await agrees(stack, events, asked, LIVE + sql)


async def test_test_users_are_in_no_cohort_and_what_needs_payments_is_named(stack, admin):
    project = await stack.project("""
        CREATE TABLE users (id int PRIMARY KEY, registered_on date, is_internal int);
        INSERT INTO users VALUES (1, '2024-01-01', 0), (2, '2024-01-01', 0), (3, '2024-01-01', 1), (4, '2024-01-01',
            NULL);
        CREATE TABLE sessions (user_id int REFERENCES users, started_on date);
        INSERT INTO sessions VALUES (1, '2024-01-02'), (3, '2024-01-02'), (2, '2024-01-09');
    """)

    applied = await admin.call("apply_metric_pack", project_id=project, pack="game")

    lacking = {item["name"]: item["description"] for item in applied["proposal"]["metrics"] if not item["available"]}
    assert lacking.keys() == {"revenue", "payers", "pay_rate", "arpu", "arppu", "ltv"}
    assert "Amount paid" in lacking["revenue"]
    await agrees(stack, project, {"metrics": ["new_users", "retention(1)"]}, "SELECT 3, 1 / 3.0")


async def test_activity_in_a_file_meets_payments_in_the_database(stack, admin):
    project = await stack.project("""
        CREATE TABLE payments (user_id int, paid_on date, amount numeric);
        INSERT INTO payments VALUES (1, '2024-01-01', 6), (1, '2024-01-02', 3);
    """)
    logins = "user_id,login_date\n1,2024-01-01\n2,2024-01-01\n3,2024-01-02\n1,2024-01-02\n"
    await admin.load(project, {"logins.csv": logins})

    applied = await admin.call("apply_metric_pack", project_id=project, pack="game")

    assert [item["name"] for item in applied["proposal"]["metrics"] if not item["available"]] == ["ltv"]
    await agrees(stack, project, {"metrics": ["arpu", "retention(1)"]}, "SELECT 3, 0.5")


@pytest.fixture(scope="module")
async def raw_demo(stack, admin, demo):
    await admin.call("connect_source", project_id="raw_demo", dsn=stack.dsn("leadline_demo"))
    await admin.call("apply_metric_pack", project_id="raw_demo", pack="game")
    return "raw_demo"


@pytest.mark.parametrize(
    "question",
    [
        "DAU in the last 30 days",
        "WAU",
        "MAU by platform",
        "new users by week",
        "how many players",
        "retention last month",
        "day 7 retention by channel",
        "pay rate by month",
        "ARPU by country last month",
        "ARPPU by platform",
        "LTV by channel",
        "近7天的日活",
        "上个月的付费率",
        "次日留存",
    ],
)
async def test_the_game_pack_agrees_with_the_written_model(admin, demo, raw_demo, demo_now, question):
    written, made = [await admin.ask(project, question, now=demo_now.isoformat()) for project in (demo, raw_demo)]

    assert any(row[-1] for row in written["rows"]) or question.startswith("retention")
    assert made["rows"] == written["rows"]


async def leadline(stack, *arguments, typed=None):
    key = stack.admin.headers["Authorization"].removeprefix("Bearer ")
    keyboard, terminal = pty.openpty()
    os.write(keyboard, (typed or "").encode())
    done = await to_thread(
        subprocess.run,
        [Path(sys.executable).with_name("leadline"), "pack", *arguments],
        env=os.environ | {"LEADLINE_URL": stack.url, "LEADLINE_TOKEN": key},
        stdin=terminal if typed else subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=60,
    )
    os.close(keyboard)
    os.close(terminal)
    assert done.returncode == 0, done.stderr
    return done.stdout


async def test_the_command_changes_nothing_until_it_is_confirmed(stack, admin):
    project = await stack.project(TABLES)

    assert "shop" in await leadline(stack)
    assert "[x] status is Cancelled: 17 of 120 rows" in await leadline(stack, "shop", "-p", project)
    assert (await admin.call("get_semantic_model", project_id=project))["version"] == 1

    await leadline(stack, "shop", "-p", project, typed="status\n0\n1\ny\n")
    await agrees(stack, project, "orders", "SELECT count(*) FROM orders")

    options = ["--role", "amount=total", "--keep", "orders.status:refunded", "--yes", "--json"]
    assert json.loads(await leadline(stack, "shop", "-p", project, *options))["version"] == 3
    await agrees(stack, project, "orders", REAL + "SELECT count(*) FROM real WHERE status IS DISTINCT FROM 'Cancelled'")
