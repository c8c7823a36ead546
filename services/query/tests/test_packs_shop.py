"""The shop pack on sources of several shapes, each against SQL that was written apart from it."""

import pytest

from support.packs import CAME_BACK, REAL, SHEET, SOLD, TABLES, agrees, packed

REPEATS = """
    SELECT {0}, avg((orders > 1)::int) FROM (
        SELECT {0}, count(DISTINCT invoice) AS orders FROM sold WHERE customer IS NOT NULL GROUP BY {0},
            customer) AS each
    GROUP BY {0}
"""
CHINESE = """
    CREATE TABLE 销售明细 AS
    SELECT 'DD' || n / 2 AS 订单号, '客户' || n / 2 % 13 AS 客户名称, date '2024-01-01' + n / 2 AS 下单日期,
        1 + n % 3 AS 数量, 9.5 AS 单价, 9.5 * (1 + n % 3) - 1 AS 实付金额, 1.0 AS 优惠金额,
        (ARRAY['已完成', '已取消', '已发货', '已退款', '待付款'])[1 + n / 2 % 5] AS 订单状态
    FROM generate_series(1, 200) n;
    ANALYZE;
"""


@pytest.fixture(scope="module")
async def sheet(stack):
    return await packed(stack, SHEET)


@pytest.fixture(scope="module")
async def tables(stack):
    return await packed(stack, TABLES)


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
