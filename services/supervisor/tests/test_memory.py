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
        # What does not contradict a fact is combined with it.
        (["from now on only Japan or USA", "orders excluding Japan"], "country = 'USA'"),
        (["from now on exclude Japan", "orders excluding USA"], "coalesce(country, '') NOT IN ('Japan', 'USA')"),
        (["from now on only Japan", "orders excluding Japan"], "country IS DISTINCT FROM 'Japan'"),
        (["from now on exclude Japan", "orders in Japan or USA"], "country IN ('Japan', 'USA')"),
        (["from now on only orders over 50", "how many orders"], "total_amount > 50"),
        (["from now on only orders over 50", "how many orders under 100"], "total_amount > 50 AND total_amount < 100"),
        (["from now on only orders over 50", "how many orders under 50"], "total_amount < 50"),
        (["how many orders", "orders over 50"], "total_amount > 50"),
        (["from now on only Japan", "orders in all countries"], "true"),
        (["以后只看日本", "所有国家的订单数"], "true"),
        # A later fact widens or lifts.
        (["from now on only Japan", "from now on also USA", "orders"], "country IN ('Japan', 'USA')"),
        (["remember only Japan", "from now on include USA too", "orders"], "country IN ('Japan', 'USA')"),
        (["以后只看日本", "以后也看德国", "订单数"], "country IN ('Japan', 'Germany')"),
        (["from now on also USA", "orders"], "true"),
        (["from now on exclude Japan", "from now on do not exclude Japan", "orders"], "true"),
        (
            ["from now on only Japan", "from now on also exclude paid", "orders"],
            "country = 'Japan' AND status <> 'paid'",
        ),
        (["remember only Japan", "from now on all countries", "orders"], "true"),
        (["以后只看日本", "以后看所有国家", "订单数"], "true"),
        (["from now on all countries", "from now on only Japan", "orders"], "country = 'Japan'"),
        (["remember to use last month by default", "from now on all time", "orders"], "true"),
        (["from now on I want Japan", "orders"], "country = 'Japan'"),
        # A question follows in the same message, and is not stored.
        (["From now on only Japan. Orders last month"], f"country = 'Japan' AND {MARCH}"),
        (["From now on only Japan. Orders last month", "how many orders"], "country = 'Japan'"),
        (["from now on only Japan, USA, orders last month"], f"country IN ('Japan', 'USA') AND {MARCH}"),
        (["以后只看日本，上个月订单数"], f"country = 'Japan' AND {MARCH}"),
        (["from now on only Japan, paid orders", "orders"], "country = 'Japan' AND status = 'paid'"),
        (["remember only Japan", "forget about Japan, how many orders last month?"], MARCH),
        (["remember only Japan", "Forget everything. Orders last month"], MARCH),
        (["forget about Japan, how many orders last month?"], MARCH),
        # A follow-up does not inherit what was forgotten.
        (["from now on only Japan", "orders", "forget only Japan", "only paid"], "status = 'paid'"),
        (["记住只看日本", "忘记只看日本", "订单数"], "true"),
        (["记住只看日本", "不要只看日本了", "订单数"], "true"),
        (["remember only Japan", "from now on stop filtering by country", "orders"], "true"),
        (["remember to use last month by default", "how many orders ever"], "true"),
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
    assert ([row[0] for row in grouped["rows"]], "As you asked" in grouped["notes"][0]) == (["Japan"], True)
    assert (unrelated["rows"], "not applied" in unrelated["notes"][0]) == ([[3]], True)


async def test_a_ranking_leaves_out_what_is_excluded(user):
    [whole] = await talk(user, "top 2 statuses by revenue")
    first, second = whole["results"][0]["rows"]

    _, turn = await talk(user, f"from now on exclude {first[0]}", "top status by revenue")

    assert turn["results"][0]["rows"] == [second]


async def test_a_threshold_still_tests_groups_and_keeps_one_meaning(user):
    *_, grouped = await talk(user, "orders by country", "more than 50 orders")
    *_, large = await talk(user, "orders by country", "orders over 50")
    *_, customers = await talk(user, "from now on only orders over 5", "how many customers")

    assert len(grouped["results"][0]["query"]["having"]) == 1
    assert large["results"][0]["understood"]["filters"] == ["total amount is over 50"]
    [result] = customers["results"]
    assert (result["query"]["related"], "not applied" in result["notes"][0]) == ([], True)


@pytest.mark.parametrize(
    "message",
    ["all countries by revenue", "compare revenue across all countries", "customers who ordered in all countries"],
)
async def test_all_of_a_field_is_no_total_where_it_may_mean_each(user, message):
    assert (await talk(user, message))[0]["status"] == "needs_clarification"


async def test_forgetting_with_an_exception_deletes_nothing(user):
    await talk(user, "remember only Japan", "forget everything, except Japan")

    assert await remembered(user) == ["only Japan"]


@pytest.mark.parametrize("fact", ["from now on Japan is what matters", "remember that I work on Japan"])
async def test_a_fact_that_names_a_value_is_noted_on_every_answer(user, fact):
    _, turn = await talk(user, fact, "how many orders")

    assert "not applied" in turn["results"][0]["notes"][0]


async def test_a_models_result_says_what_code_did_not_apply(user, model):
    model.will(calls("query_data", query=COUNT))
    facts = "by default last month", "remember that I work on Japan"

    *_, turn = await talk(user, *facts, "tally it, was this the worst of all time?")

    notes = " ".join(turn["results"][0]["notes"])
    assert ('"last month" is not applied' in notes, "I work on Japan" in notes) == (True, True)


async def test_a_why_takes_the_default_period(user):
    _, by_default = await talk(user, "by default last month", "why did revenue drop")
    [named] = await talk(user, "why did revenue drop last month")

    [result] = by_default["results"]
    assert result["query"] == named["results"][0]["query"]
    assert any('As you asked earlier: "last month"' in note for note in result["notes"])


@pytest.mark.parametrize(
    ("message", "scope"),
    [
        ("what do you think, for now only iOS please", "conversation"),
        ("it would help if next time it were only iOS", "conversation"),
        ("Why is Android always lower? From now on only iOS", "conversation"),
        ("for now only iOS, though not in all projects", "conversation"),
        ("no need to remember it, next time only iOS", "conversation"),
        ("that is odd, so remember it is only iOS", "project"),
        ("that is odd, so remember in all projects it is only iOS", "all_projects"),
        ("这不对，你要记住only iOS", "project"),
    ],
)
def test_the_users_words_decide_a_scope(message, scope):
    assert wording.scope_of("only iOS", message) == scope


async def test_a_model_cannot_widen_a_scope(user, model):
    model.will(calls("remember", value="only Japan", scope="all_projects"), says("Fine."))

    [told] = await talk(user, "what do you think, for now only Japan please")

    assert ("in this conversation: country is Japan" in told["answer"], await remembered(user)) == (True, [])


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


async def test_a_conversations_fact_is_deleted_by_its_id_and_only_by_its_user(stack, user):
    session, other = unique("session"), await stack.user(shop="viewer")
    await talk(user, "from now on only Japan", "from now on only paid", session=session)
    japan, paid = (await user.call("get_context", project_id="shop", session_id=session))["facts"]

    assert (await other.attempt("forget_fact", fact_id=japan["fact_id"])).status_code == 404
    await user.call("forget_fact", fact_id=japan["fact_id"])

    assert (await user.call("get_context", project_id="shop", session_id=session))["facts"] == [paid]
    assert (await user.attempt("forget_fact", fact_id=japan["fact_id"])).status_code == 404


async def test_an_approved_forget_everything_reaches_the_conversations_facts(user, model):
    session = unique("session")
    model.will(calls("forget_everything"), says("That is done."))
    await talk(user, "from now on only Japan", "wipe the slate, would you", session=session)

    await user.post(f"/agent/chat/{session}/confirm", json={"action": "approve"})

    [listed] = await talk(user, "what do you remember?", session=session)
    assert "Japan" not in listed["answer"]
