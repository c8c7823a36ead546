from datetime import timedelta

import asyncpg
import pytest

from leadline.cli.demo import generator
from support.stack import same_rows

TABLES = ("players", "logins", "orders", "events")


@pytest.fixture
def sql(stack, demo):
    return lambda statement: stack.sql("leadline_demo", statement)


async def test_topping_up_gives_the_same_rows_as_generating_at_once(stack, demo_now):
    digests = []
    for stops in ([0, 3], [0, 0.01, 0.4, 0.4, 3]):
        connection = await asyncpg.connect(stack.dsn(await stack.database("SELECT")))
        for days in stops:
            await generator.fill(connection, demo_now + timedelta(days=days), rows=30_000)
        query = "SELECT count(*), sum(hashtext(t::text)) FROM {} AS t"
        digests.append([tuple(await connection.fetchrow(query.format(table))) for table in TABLES])
        await connection.close()

    assert digests[0] == digests[1]


async def test_it_has_120_days_up_to_now_and_about_the_rows_asked_for(sql, demo_now):
    [[days, last]] = await sql("SELECT count(DISTINCT logged_in_at::date), max(logged_in_at) FROM logins")
    [[rows]] = await sql("SELECT " + " + ".join(f"(SELECT count(*) FROM {table})" for table in TABLES))

    assert days == 120
    assert timedelta(0) < demo_now - last < timedelta(minutes=10)
    assert rows == pytest.approx(300_000, rel=0.1)


async def test_retention_and_the_weekly_rhythm_are_like_a_real_games(sql):
    retention = dict(
        await sql(
            """SELECT logged_in_at::date - installed_at::date, count(DISTINCT player_id) / (
                   SELECT count(*)::float FROM players WHERE installed_at < '2025-05-01')
               FROM logins JOIN players USING (player_id) WHERE installed_at < '2025-05-01' GROUP BY 1"""
        )
    )
    weekday = dict(await sql("SELECT extract(isodow FROM logged_in_at), count(*) FROM logins GROUP BY 1"))

    assert (0.35 < retention[1] < 0.5, 0.14 < retention[7] < 0.24, 0.06 < retention[30] < 0.13) == (True,) * 3
    assert weekday[6] > 1.15 * weekday[2]


async def test_the_planted_outage_shows(admin, demo):
    rows = (await admin.ask(demo, "DAU on Asia-2 from 2025-05-25 to 2025-05-27"))["rows"]

    assert rows[1][1] < 0.6 * min(rows[0][1], rows[2][1])


@pytest.mark.parametrize("language", ["en", "zh"])
async def test_it_is_labelled_as_generated_and_all_its_examples_work(admin, demo, demo_now, language):
    described = await admin.call("describe_data", project_id=demo, language=language)

    assert described["description"].startswith("Generated data")
    assert len(described["examples"]) == 6
    for question in described["examples"]:
        assert (await admin.ask(demo, question, now=demo_now.isoformat()))["chart"]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        (
            "MAU in May",
            "SELECT count(DISTINCT player_id) FROM logins WHERE to_char(logged_in_at, 'MM') = '05'",
        ),
        (
            "DAU by month in April",
            """SELECT date '2025-04-01', count(DISTINCT (player_id, logged_in_at::date)) / 30.0
               FROM logins WHERE to_char(logged_in_at, 'MM') = '04'""",
        ),
        (
            "昨天各平台的ARPU",
            """SELECT platform, (SELECT sum(amount) FROM orders JOIN players p USING (player_id)
                                 WHERE status = 'paid' AND ordered_at::date = '2025-06-17'
                                   AND p.platform = players.platform) / count(DISTINCT player_id)
               FROM logins JOIN players USING (player_id) WHERE logged_in_at::date = '2025-06-17' GROUP BY 1""",
        ),
    ],
)
async def test_its_metrics_equal_independent_sql(admin, demo, demo_now, sql, question, expected):
    result = await admin.ask(demo, question, now=demo_now.isoformat())

    assert same_rows(result["rows"], await sql(expected))
