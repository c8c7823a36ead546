"""Facts are said back, applied by code where they can be, and never ignored in silence."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from redis.asyncio import Redis

from leadline.contracts.memory import MAX_USER_FACTS
from leadline.runtime import database
from leadline.runtime.cache import Cache
from leadline.supervisor.memory import wording
from leadline.supervisor.memory.facts import FactStore
from support.model import calls, says
from support.stack import eventually, same_rows, unique

ORDERS = "FROM sales.orders LEFT JOIN sales.customers ON id = customer_id"
MARCH = "to_char(ordered_at, 'YYYYMM') = '202403'"
COUNT = {"metrics": ["count(orders)"]}


@pytest.fixture
async def user(stack, shop):
    return await stack.user(shop="viewer")


async def talk(api, *messages, session=None):
    session = session or unique("session")
    return [await api.chat("shop", message, session_id=session, now="2024-04-10T12:00:00") for message in messages]


async def remembered(api):
    return [fact["value"] for fact in (await api.call("recall_memory"))["facts"]]


@pytest.mark.parametrize(
    ("messages", "where"),
    [
        (["From now on only Germany", "how many orders"], "country = 'Germany'"),
        (["remember that I only care about Germany", "how many orders"], "country = 'Germany'"),
        (["Germany only from now on.", "how many orders"], "country = 'Germany'"),
        (["in this conversation exclude cancelled orders", "how many orders"], "status <> 'cancelled'"),
        (["以后只看德国", "订单数"], "country = 'Germany'"),
        (["记住：我只关心日本的数据", "订单数"], "country = 'Japan'"),
        (["from now on only iOS", "how many orders"], "profile #>> '{device,os}' = 'iOS'"),
        (["from now on only Japan. How many orders?"], "country = 'Japan'"),
        (["from now on only Japan", "from now on only paid", "orders"], "country = 'Japan' AND status = 'paid'"),
        (["以后只看日本，查一下订单数"], "country = 'Japan'"),
        (["from now on only orders over $100", "how many orders"], "total_amount > 100"),
        (["unless I say otherwise, last month", "how many orders"], MARCH),
        (["默认看上个月", "订单数"], MARCH),
        # The question wins, and then the later fact.
        (["by default last month", "orders in 2023"], "to_char(ordered_at, 'YYYY') = '2023'"),
        (["by default last month", "orders of all time"], "true"),
        (["from now on only Japan", "orders in Brazil"], "country = 'Brazil'"),
        (["from now on only Japan", "how many orders", "all countries"], "true"),
        (["from now on only Japan", "from now on only Brazil", "orders"], "country = 'Brazil'"),
        (["remember only Japan", "in this conversation only Brazil", "orders"], "country = 'Brazil'"),
        (["from now on only Japan", "from now on exclude Japan", "orders"], "country IS DISTINCT FROM 'Japan'"),
        (["from now on only Japan or USA", "from now on exclude USA", "orders"], "country = 'Japan'"),
        (["always exclude Japan", "always exclude USA", "orders"], "coalesce(country, '') NOT IN ('Japan', 'USA')"),
        # A follow-up does not inherit what was forgotten.
        (["from now on only Japan", "orders", "forget only Japan", "only paid"], "status = 'paid'"),
        (["记住只看日本", "忘记只看日本", "订单数"], "true"),
        (["remember only Japan", "from now on only paid", "forget Japan", "orders"], "status = 'paid'"),
        (["remember only Japan", "by default last month", "forget the default period", "orders"], "country = 'Japan'"),
        (["remember only Japan", "from now on only paid", "forget everything", "orders"], "true"),
    ],
)
async def test_a_fact_restricts_later_queries(stack, user, messages, where):
    turns = await talk(user, *messages)

    assert [turn["status"] for turn in turns] == ["success"] * len(turns), [turn["answer"] for turn in turns]
    expected = await stack.sql("shop", f"SELECT count(*) {ORDERS} WHERE {where}")
    assert same_rows(turns[-1]["results"][0]["rows"], expected), [turn["answer"] for turn in turns]


async def test_a_fact_is_said_back_and_shown_wherever_it_is_or_is_not_applied(user):
    told, *turns = await talk(user, "from now on only Japan", "how many orders", "by country", "how many offices")
    applied, grouped, unrelated = (turn["results"][0] for turn in turns)

    assert "in this conversation: country is Japan" in told["answer"]
    assert (applied["understood"]["filters"], '"forget only Japan"' in applied["notes"][0]) == (
        ["country is Japan"],
        True,
    )
    assert (grouped["row_count"], "not applied" in grouped["notes"][0]) == (5, True)
    assert (unrelated["rows"], "not applied" in unrelated["notes"][0]) == ([[3]], True)


@pytest.mark.parametrize(
    "message",
    [
        "only Japan",
        "revenue from now on",
        "revenue in all projects",
        "in this conversation, what did I ask?",
        "do you remember the revenue?",
        "Remember the revenue for March?",
        "Remember the revenue for March? Split it by country.",
        "remembered orders",
        "以后的收入会怎么样",
    ],
)
def test_a_question_is_no_fact(message):
    assert wording.statement_in(message) is None


@pytest.mark.parametrize(
    "message", ["remember that our office is in Oslo", "from now on revenue in Japan", "from now on I like brevity"]
)
async def test_what_says_more_than_a_filter_is_not_taken_for_one(user, message):
    told, asked = await talk(user, message, "how many employees")

    assert ("only a language model" in told["answer"], asked["results"][0]["rows"]) == (True, [[30]])


async def test_a_flag_is_excluded_and_a_metric_of_what_is_excluded_still_counts_it(stack, admin, demo):
    script = "CREATE TABLE orders AS SELECT n AS id, n < 3 AS is_test, 10.0 AS amount FROM generate_series(1, 9) n"
    project, first, second = await stack.project(script), unique("session"), unique("session")
    await admin.chat(project, "in this conversation exclude test orders", session_id=first)
    await admin.chat(demo, "from now on exclude refunded orders", session_id=second)

    [real] = (await admin.chat(project, "total amount", session_id=first))["results"]
    [refunds] = (await admin.chat(demo, "refund amount", session_id=second))["results"]

    assert (real["rows"], "not applied" in refunds["notes"][0]) == ([[70]], True)
    assert refunds["rows"] == (await admin.ask(demo, "refund amount"))["rows"]


async def test_a_fact_reaches_as_far_as_its_scope_and_no_other_user(stack, user):
    other, second = await stack.user(shop="admin"), await stack.project("CREATE TABLE t AS SELECT 1 AS id")
    await talk(user, "from now on only paid", "remember only Japan", "remember in all projects that I like brevity")
    [fact, _] = (await user.call("recall_memory"))["facts"]

    [own], [theirs] = await talk(user, "What do you remember?"), await talk(other, "你记得什么")

    assert [word in own["answer"] for word in ("paid", "Japan", "brevity")] == [False, True, True]
    assert [f["fact_type"] for f in (await user.call("recall_memory", project_id=second))["facts"]] == ["preference"]
    assert ("Japan" in theirs["answer"], await remembered(other)) == (False, [])
    assert (await other.attempt("forget_fact", fact_id=fact["fact_id"])).status_code == 404
    await other.call("forget_everything")
    await user.call("forget_fact", fact_id=fact["fact_id"])
    assert await remembered(user) == ["I like brevity"]


async def test_with_no_model_a_fact_in_words_is_noted_on_the_questions_that_touch_it(user):
    _, *turns = await talk(user, "remember that revenue means the amount less shipping", "revenue", "in 2023", "trips")

    assert ["not applied" in " ".join(turn["results"][0]["notes"]) for turn in turns] == [True, True, False]


async def test_with_a_model_a_fact_in_words_takes_its_questions_from_the_parser(stack, user, model):
    net = {"metrics": ["sum(orders.total_amount) - sum(orders.shipping_fee)"]}
    model.will(calls("query_data", query=net), calls("query_data", sql="SELECT count(*) FROM sales.orders"))
    facts = "remember that revenue means the amount less shipping", "from now on only Japan"

    *_, untouched, typed, written = await talk(user, *facts, "how many orders", "revenue", "tally it by hand")

    expected = await stack.sql("shop", f"SELECT sum(total_amount - shipping_fee) {ORDERS} WHERE country = 'Japan'")
    assert (untouched["model_name"], same_rows(typed["results"][0]["rows"], expected)) == ("", True)
    assert all(text in model.requests[0]["messages"][0]["content"] for text in ("less shipping", "country is Japan"))
    assert "written SQL" in written["results"][0]["notes"][0]


async def test_a_forgotten_fact_leaves_the_prompt(user, model):
    model.will(says("Fine."))

    await talk(user, "remember that zebras matter", "what do you remember", "forget zebras", "explain it all")

    assert "zebra" not in json.dumps(model.requests)


@pytest.mark.parametrize(
    ("message", "value", "scope", "is_kept"),
    [
        ("it would help if next time it were only Japan", "only Japan", "project", True),
        ("it would help if next time it were only Japan", "only Japan", "conversation", True),
        ("explain the ledger's notes", "only Japan", "project", False),
        ("explain why it is only Japan", "only Japan", "project", False),
        ("I prefer charts", "only Japan", "all_projects", False),
        ("it is bad, so next time don't exclude Japan", "exclude Japan", "conversation", False),
    ],
)
async def test_a_model_remembers_only_what_the_user_said_should_last(user, model, message, value, scope, is_kept):
    model.will(calls("remember", value=value, scope=scope), says("Fine."))

    told, asked = await talk(user, message, "how many orders")

    assert ("country is Japan" in told["answer"], asked["results"][0]["rows"] != [[2500]]) == (is_kept, is_kept)


async def test_a_fact_expires_and_limits_are_stated(user):
    soon = (datetime.now(UTC) + timedelta(seconds=1)).isoformat()
    kept = await user.call("remember", project_id="shop", value="Japan", fact_type="dimension_value", expires_at=soon)

    async def is_gone():
        return (await user.chat("shop", "how many orders"))["results"][0]["rows"] == [[2500]]

    assert kept["fact"]["understood"] == "country is Japan"
    await eventually(is_gone)
    for number in range(MAX_USER_FACTS):
        await user.call("remember", project_id="shop", value=f"rule {number}")
    refusals = [await user.attempt("remember", project_id="shop", value=value) for value in ("one more", "x" * 501)]
    assert [(reply.is_client_error, reply.json()["code"]) for reply in refusals] == [
        (True, "too_large"),
        (True, "invalid_input"),
    ]


async def test_a_deleted_fact_is_gone_even_if_redis_missed_the_deletion(stack, user):
    await talk(user, "remember only Japan", "remember only paid")
    key, [fact, _] = f"leadline:facts:{user.user_id}", (await user.call("recall_memory"))["facts"]
    async with Redis.from_url(stack.settings.redis_url.get_secret_value()) as redis:
        stale = await redis.get(key)
        await user.call("forget_fact", fact_id=fact["fact_id"])
        await redis.set(key, stale)

    assert (b"Japan" in stale, await remembered(user)) == (True, ["only paid"])


async def test_facts_are_read_while_redis_is_away(stack, user, tmp_path):
    await talk(user, "remember only Japan")

    async with database.create_pool(stack.dsn(), "supervisor") as pool:
        [fact] = await FactStore(Cache(f"unix://{tmp_path}/absent")).read(pool, user.user_id)

    assert fact.standing == "only Japan"


async def test_a_conversations_context_is_read_and_cleared_by_its_user_alone(stack, user, model):
    own = {"project_id": "shop", "session_id": unique("session")}
    turns = await talk(
        user, "from now on only paid", "orders by country in 2023", "trips by city", session=own["session_id"]
    )
    before = await user.call("get_context", **own)
    await talk(user, turns[-1]["suggestions"][0], session=own["session_id"])
    answered = await user.call("get_context", **own)
    model.will(calls("query_data", query=COUNT))

    refusals = [(await stack.admin.attempt(name, **own)).status_code for name in ("get_context", "clear_context")]
    await user.call("clear_context", **own)
    [fresh] = await talk(user, "tally what was bought", session=own["session_id"])

    assert before["entities"] == {"period": "2023", "metrics": ["count(orders)"], "dimensions": ["customers.country"]}
    assert ([item["message"] for item in before["clarifications"]], answered["clarifications"]) == (
        ["trips by city"],
        [],
    )
    assert (refusals, fresh["results"][0]["rows"], len(model.requests[0]["messages"])) == ([404, 404], [[2500]], 2)
