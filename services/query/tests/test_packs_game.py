"""The game pack, against SQL and a model that were written apart from it."""

import pytest

from support.packs import agrees, packed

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


@pytest.fixture(scope="module")
async def events(stack):
    return await packed(stack, EVENTS, "game")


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
