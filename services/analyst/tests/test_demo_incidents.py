"""The incidents that the demo plants, found from plain questions."""

from datetime import timedelta
from pathlib import Path

import asyncpg
import pytest

from leadline.cli.demo import generator
from support.model import calls, says
from support.stack import unique


@pytest.fixture
def day(demo_now):
    return lambda ago: (demo_now - timedelta(days=ago)).date().isoformat()


@pytest.fixture
def why(admin, demo, demo_now):
    return lambda **fields: admin.call("analyze_anomaly", project_id=demo, now=demo_now.isoformat(), **fields)


@pytest.fixture
def chat(admin, demo, demo_now):
    session = unique("why")
    return lambda message, **fields: admin.chat(demo, message, now=demo_now.isoformat(), session_id=session, **fields)


@pytest.fixture(scope="module")
async def whole_demo(stack, demo_now):
    """At the size that users get. In the tests' own, of half that, the last incident has too few orders to be sure."""
    connection = await asyncpg.connect(dsn := stack.dsn(await stack.database("SELECT")))
    await generator.fill(connection, demo_now, 600_000)
    await connection.close()
    model = Path(generator.__file__).with_name("model.yaml").read_text("utf-8")
    return (await stack.admin.call("connect_source", project_id=unique("demo"), dsn=dsn, model=model))["project_id"]


@pytest.mark.parametrize(
    ("question", "ago", "where"),
    [
        ("why did new players jump on {}?", 45, {"players.channel": "TikTok"}),
        ("why did DAU drop on {}?", 23, {"players.server": "Asia-2"}),
        ("{}的收入为什么下降", 10, {"players.platform": "Android"}),
        ("why did revenue drop yesterday?", 1, {"players.platform": "iOS", "players.country": "United States"}),
    ],
)
async def test_each_incident_is_found(admin, whole_demo, demo_now, day, question, ago, where):
    asked = {"project_id": whole_demo, "now": demo_now.isoformat()}
    analysis = await admin.call("analyze_anomaly", query_text=question.format(day(ago)), **asked)

    [cause] = analysis["causes"]
    assert (analysis["verdict"], cause["where"]) == ("cause", where)
    [[current, baseline, *_]] = (await admin.call("query_data", query=cause["query"], **asked))["rows"]
    assert (cause["current"], cause["baseline"]) == (current, baseline)
    for finding in analysis["result"]["findings"]:
        assert (await admin.call("query_data", query=finding["query"], **asked))["rows"]


async def test_a_monday_is_the_weekly_rhythm(why, day):
    analysis = await why(target_date=day(2))

    assert (analysis["verdict"], analysis["causes"], analysis["confidence"]) == ("weekly_rhythm", [], 0)
    assert analysis["change_rate"] < -0.1


async def test_revenue_splits_over_actives_pay_rate_and_arppu(why, day):
    analysis = await why(metric="revenue", target_date=day(10))

    assert [factor["name"] for factor in analysis["factors"]] == ["active_players", "pay_rate", "arppu"]
    assert sum(factor["contribution"] for factor in analysis["factors"]) == pytest.approx(analysis["change"])


@pytest.mark.parametrize(
    "metric", ["revenue", "dau", "wau", "payers", "pay_rate", "avg(logins.minutes)", "retention(1)"]
)
async def test_every_dimension_adds_up_to_what_the_plain_query_gives(why, admin, demo, demo_now, metric):
    analysis = await why(metric=metric, period="last month")
    query = {"metrics": [metric], "period": "last month", "compare": ["previous_period"]}
    [row] = (await admin.call("query_data", project_id=demo, query=query, now=demo_now.isoformat()))["rows"]

    assert [analysis[key] for key in ("total_current", "total_baseline", "change", "change_rate")] == pytest.approx(row)
    assert len(analysis["dimensions"]) >= 4
    for dimension in analysis["dimensions"]:
        assert sum(part["contribution"] for part in dimension["contributions"]) == pytest.approx(row[2])


async def test_chat_explains_with_no_model_then_drills(chat, day):
    first = await chat(f"why did revenue drop on {day(10)}?")
    [step] = [step for step in first["results"][0]["chart"]["data"]["values"] if step.get("filters")]
    drilled = await chat("Why within Android?", context_refs=[1], filters=step["filters"])

    assert "platform = Android" in first["answer"]
    assert drilled["results"][0]["understood"]["filters"] == ["platform is Android"]
    assert drilled["results"][0]["understood"]["period"] == {"start": day(10), "end": day(10)}


async def test_a_bare_why_is_about_the_last_answer(chat, day):
    await chat(f"DAU on {day(23)}")

    assert "server = Asia-2" in (await chat("why did it drop?"))["answer"]


async def test_what_the_user_asked_to_keep_holds_for_a_why(stack, demo, demo_now, day):
    user = await stack.user(demo="viewer")
    await user.chat(demo, "remember: only iOS")

    reply = await user.chat(demo, f"why did revenue drop on {day(10)}?", now=demo_now.isoformat())

    assert reply["results"][0]["understood"]["filters"] == ["platform is iOS"]
    assert "Android" not in reply["answer"]


async def test_a_model_may_call_it_and_end_the_turn(chat, model, day):
    model.will(calls("analyze_anomaly", metric="dau", target_date=day(23), final=True))

    assert "server = Asia-2" in (await chat("something went wrong with logins a while ago, look into it"))["answer"]


async def test_a_rewording_is_kept_only_if_its_numbers_hold(why, model, day):
    model.will(says("Server Asia-2 is the one to look at."), says("DAU dropped by 98,765 players."))

    kept, refused = [await why(target_date=day(23), reword=True) for _ in range(2)]

    assert kept["explanation"] == "Server Asia-2 is the one to look at."
    assert refused["explanation"] == refused["result"]["summary"]
