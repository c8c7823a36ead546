"""The loop holds a model to its limits, its tools and its results. The model is scripted, so this is plumbing."""

import asyncio
import json
from itertools import count

import pytest

from leadline.contracts.registry import OPERATIONS
from leadline.supervisor.planning import MAX_QUERIES, MAX_ROUNDS
from support.model import Reply, calls, says
from support.stack import unique

OPEN = "how is business going?"
ORDERS = {"metrics": ["count(orders)"]}


async def events_of(api, **body):
    return [data async for _, _, data in api.events(**body)]


def told(request):
    return [json.loads(message["content"]) for message in request["messages"] if message["role"] == "tool"]


def offered(request):
    return [tool["function"]["name"] for tool in request["tools"]]


@pytest.mark.parametrize(("message", "flag"), [("tally what was bought", {}), (OPEN, {"final": True})])
async def test_a_plain_question_costs_one_model_call(admin, shop, model, message, flag):
    model.will(calls("query_data", query=ORDERS, **flag))

    turn = await admin.chat(shop, message)

    assert (turn["status"], turn["answer"], len(model.requests)) == ("success", "Number of orders: 2,500.", 1)


async def test_a_result_is_sent_while_a_slower_one_is_still_being_read(stack, model):
    project = await stack.project("CREATE TABLE quick AS SELECT 1 AS id; CREATE TABLE slow AS SELECT 1 AS id")
    reads = [("query_data", {"query": {"metrics": [f"count({table})"]}, "final": True}) for table in ("slow", "quick")]
    model.will(Reply(calls=reads))

    async with stack.locked(project, "slow"):
        stream = stack.admin.events(project_id=project, message=OPEN)
        while (event := (await anext(stream))[2])["type"] != "tool_result":
            pass
    rest = [data async for _, _, data in stream]

    assert event["result"]["columns"] == ["count(quick)"]
    assert [result["number"] for result in rest[-1]["results"]] == [1, 2]


async def test_an_invented_number_is_never_sent_and_is_repaired_once(admin, shop, model):
    model.will(calls("query_data", query=ORDERS), says("Good. We have 3,141 orders."), says("We have 2,500 orders."))

    events = await events_of(admin, project_id=shop, message=OPEN)

    assert "3,141" not in json.dumps(events)
    assert "3,141" in model.requests[2]["messages"][-1]["content"]
    assert [event["reset"] for event in events if event["type"] == "block_delta"] == [False, True, False]
    assert events[-1]["answer"] == "We have 2,500 orders."


async def test_a_second_invention_gives_way_to_the_computed_summary(admin, shop, model):
    model.will(calls("query_data", query=ORDERS), says("3,141 orders."), says("No, 2,718 orders."), says("Fine."))

    turn = await admin.chat(shop, OPEN)
    await admin.chat(shop, "and what do you make of it?", session_id=turn["session_id"])

    assert (turn["status"], turn["answer"], turn["raw_output"]) == ("success", "Number of orders: 2,500.", "")
    assert "3,141" not in json.dumps(model.requests[-1]["messages"])


async def test_with_no_result_an_invented_number_is_an_error(admin, shop, model):
    model.will(says("Revenue is 77,000."), says("Revenue is 78,000."))

    turn = await admin.chat(shop, OPEN)

    assert (turn["status"], "no result supports" in turn["answer"], "000" in turn["answer"]) == ("error", True, False)


async def test_calculate_takes_cells_and_launders_no_number(admin, shop, model):
    both = [("calculate", {"expression": "{r1.1.count_orders} / 4"}), ("calculate", {"expression": "31415 * 1"})]
    model.will(calls("query_data", query=ORDERS), Reply(calls=both), says("That makes 625."))

    turn = await admin.chat(shop, OPEN)

    assert turn["answer"] == "That makes 625 (= number of orders 2,500 ÷ 4)."
    assert "31415 is in no result" in told(model.requests[2])[-1]["error"]


async def test_a_call_that_fails_its_check_is_neither_shown_nor_run(admin, shop, model):
    whole_but_cut_off = Reply(calls=[("query_data", {"query": ORDERS})], finish_reason="length")
    model.will(whole_but_cut_off, calls("make money!"), says("I could not."))

    events = await events_of(admin, project_id=shop, message=OPEN)

    assert not [event for event in events if event["type"] in ("tool_call", "tool_result")]
    assert ["cut off" in item["error"] for item in told(model.requests[2])] == [True, False]


async def test_queries_stop_at_the_cap(admin, shop, model):
    queries = [("query_data", {"query": ORDERS | {"limit": n}}) for n in range(1, MAX_QUERIES + 3)]
    model.will(Reply(calls=queries), calls("query_data", query=ORDERS))

    turn = await admin.chat(shop, OPEN)

    assert (len(turn["results"]), model.requests[1]["tool_choice"]) == (MAX_QUERIES, "none")
    assert turn["status"] == "success"


async def test_rounds_stop_at_the_limit(admin, shop, model):
    number = count()
    kinds = [
        lambda: calls("calculate", expression="+".join("1" * (2 + next(number)))),
        lambda: calls("find_tools", about=unique("x")),
    ]
    model.will(*(kinds[n % 2]() for n in range(MAX_ROUNDS)))

    turn = await admin.chat(shop, OPEN)

    assert (turn["status"], len(model.requests)) == ("error", MAX_ROUNDS)


async def test_few_tools_are_offered_and_only_permitted_ones_are_found(stack, shop, model):
    viewer = await stack.user(shop="viewer")
    for api in (stack.admin, viewer):
        model.will(
            calls("find_tools", about="tag a metric"), calls("set_metric_tags", metric="x", tags=[]), says("No.")
        )
        await api.chat(shop, OPEN)

    first, found, _, _, hidden, refused = model.requests
    assert len(offered(first)) < 10 < sum(operation.tool for operation in OPERATIONS.values())
    assert "set_metric_tags" in set(offered(found)) - set(offered(first)) - set(offered(hidden))
    assert "needs the admin role" in told(refused)[-1]["error"]


@pytest.mark.parametrize(
    ("message", "intent", "tool"),
    [("please undo the last load", "config", "undo_load"), ("把这个查询保存下来", "query", "create_saved_query")],
)
async def test_the_message_brings_its_tools(admin, shop, model, message, intent, tool):
    model.will(says("Yes."))

    assert (await admin.chat(shop, message))["intent"] == intent
    assert tool in offered(model.requests[0])


async def test_the_intent_query_goes_straight_to_the_query_agent(admin, shop, model):
    model.will(*[says(json.dumps({"query": ORDERS}))] * 3)

    turn = await admin.chat(shop, OPEN, intent="query")
    model.script.clear()

    assert (turn["results"][0]["read_by"], [request.get("tools") for request in model.requests][:2]) == (
        "model",
        [None] * 2,
    )


async def test_the_stable_layers_of_the_prompt_come_first(admin, shop, model):
    model.will(says("Yes."), says("Yes."))
    for now in ("2024-01-01T00:00", "2025-02-02T00:00"):
        await admin.chat(shop, f"{OPEN} {unique('x')}", now=now)

    first, second = (request["messages"][0]["content"].partition("## Time") for request in model.requests)

    assert (first[0] == second[0], first[2] == second[2]) == (True, False)


async def test_a_turn_is_cancelled_and_the_conversation_goes_on(stack, shop, model):
    admin, session = stack.admin, (await stack.admin.chat(shop, "orders by status"))["session_id"]
    model.will(says("Never. Finished", hold=asyncio.Event()))
    stream = admin.events(project_id=shop, message=OPEN, session_id=session)
    turn_id = (await anext(stream))[1].partition(":")[0]
    while not model.requests:
        await asyncio.sleep(0.01)

    assert (await (await stack.user(shop="admin")).attempt("cancel_turn", turn_id=turn_id)).status_code == 404
    await admin.call("cancel_turn", turn_id=turn_id)

    assert [data async for _, _, data in stream][-1]["code"] == "cancelled"
    assert (await admin.chat(shop, "only paid", session_id=session))["results"][0]["query"]["dimensions"]
    turns = (await admin.call("get_conversation", project_id=shop, session_id=session))["turns"]
    assert [turn["state"] for turn in turns] == ["done", "failed", "done"]


async def test_a_callers_own_key_is_not_stored_in_the_open(stack, shop):
    turn = await stack.admin.chat(shop, "how many orders", ai_model="openai/mine", ai_api_key="sk-my-own-key")

    [row] = await stack.sql(
        "leadline", "SELECT t::text, sealed_model FROM supervisor.turns t WHERE id = $1", turn["turn_id"]
    )

    assert ("sk-my-own-key" in row[0], row[1]) == (False, None)


def test_no_tool_takes_a_secret_and_what_widens_access_needs_confirming():
    tools = [operation for operation in OPERATIONS.values() if operation.tool]

    assert not [tool.name for tool in tools if '"password"' in json.dumps(tool.tool_schema())]
    assert all(tool.dangerous for tool in tools if tool.name.startswith(("share_", "delete_", "set_role")))
