import asyncio
import json

import pytest

from support.model import KEY, Reply, calls, says
from support.stack import unique

OPEN_QUESTION = "how is business going?"
ORDERS = {"metrics": ["count(orders)"]}


async def collect(api, headers=None, **body):
    return [event async for event in api.events(headers, **body)]


async def test_a_question_that_the_parser_reads_costs_no_model_call(admin, shop, model):
    turn = await admin.chat(shop, "how many orders")

    assert (turn["status"], turn["answer"], turn["model_name"]) == ("success", "Number of orders: 2,500.", "")
    assert turn["results"][0]["rows"] == [[2500]]
    assert model.requests == []


async def test_with_no_model_an_unread_question_gets_a_clarification(admin, shop):
    turn = await admin.chat(shop, "customers who are likely to churn")

    assert (turn["status"], turn["results"]) == ("needs_clarification", [])
    assert "likely to churn" in turn["answer"]
    assert "number of customers" in turn["suggestions"]


async def test_a_tie_goes_to_the_user_and_not_to_the_model(admin, shop, model):
    turn = await admin.chat(shop, "trips by city")

    assert turn["status"] == "needs_clarification"
    assert turn["suggestions"] == [
        "number of trips by origin office city",
        "number of trips by destination office city",
    ]


async def test_the_model_calls_a_tool_and_streams_its_answer(admin, shop, model):
    model.will(calls("query_data", query=ORDERS), says("There are 2,500 orders."))

    events = [data for _, _, data in await collect(admin, project_id=shop, message=OPEN_QUESTION)]

    kinds = [event["type"] for event in events]
    assert kinds == ["thinking", "tool_call", "tool_result", "block_delta", "text", "done"]
    assert events[3]["content"] == events[-1]["answer"] == "There are 2,500 orders."
    assert events[2]["result"]["rows"] == events[-1]["results"][0]["rows"] == [[2500]]
    first, second = model.requests
    assert first["authorization"] == f"Bearer {KEY}"
    assert "orders.total_amount" in first["messages"][0]["content"]
    assert "2500" in second["messages"][-1]["content"].replace(",", "")


async def test_the_model_cannot_choose_the_project(stack, shop, model):
    other = await stack.project("CREATE TABLE orders AS SELECT 1 AS id")
    model.will(calls("query_data", query=ORDERS, project_id=other), says("Done."))

    assert (await stack.admin.chat(shop, OPEN_QUESTION))["results"][0]["rows"] == [[2500]]


async def test_the_model_is_told_its_mistakes(admin, shop, model):
    mistakes = [
        ("create_api_key", {}),
        ("query_data", '{"query": {"metr'),
        ("query_data", {"query": {"metric": "revenue"}}),
    ]
    model.will(Reply(calls=mistakes), says("I could not."))

    turn = await admin.chat(shop, OPEN_QUESTION)

    told = [message["content"] for message in model.requests[1]["messages"] if message["role"] == "tool"]
    assert [call["success"] for call in turn["tool_calls"]] == [False] * 3
    assert all(word in text for word, text in zip(("no tool", "not a JSON object", "not permitted"), told, strict=True))


async def test_a_follow_up_sees_the_turn_before(admin, shop, model):
    first = await admin.chat(shop, "orders by status")
    model.will(says("Noted."))

    await admin.chat(shop, "and what do you make of it?", session_id=first["session_id"])

    earlier = model.requests[0]["messages"][1:3]
    question, reading = earlier[0]["content"].split("\n")
    assert (question, earlier[1]["content"]) == ("orders by status", first["answer"])
    assert "orders.status" in reading


@pytest.mark.parametrize(
    ("replies", "cause"),
    [
        ([Reply(status=401)], "refused the API key"),
        ([Reply(status=500)] * 2, "failed"),
        ([says("Half a", finish_reason="length")], "cut off"),
        ([says("Never finished", hold=asyncio.Event())], "did not answer in time"),
        ([calls("describe_data")] * 6, "kept calling tools"),
    ],
)
async def test_a_failing_model_ends_the_stream_with_an_error(admin, shop, model, replies, cause):
    model.will(*replies)

    name, _, last = (await collect(admin, project_id=shop, message=OPEN_QUESTION))[-1]

    assert (name, last["code"], last["result"]["status"]) == ("error", "model_failed", "error")
    assert cause in last["message"]
    assert KEY not in json.dumps(last)


async def test_a_stream_resumes_after_its_last_event_for_its_owner_only(stack, shop):
    events = await collect(stack.admin, project_id=shop, message="how many orders")
    resume = {"Last-Event-ID": events[1][1]}

    assert [event_id.partition(":")[2] for _, event_id, _ in events] == list("12345")
    assert await collect(stack.admin, resume) == events[2:]
    assert (await (await stack.user(shop="admin")).post("/agent/chat/stream", headers=resume)).status_code == 404


async def test_a_request_sent_twice_is_one_turn(admin, shop):
    body = {"project_id": shop, "message": "how many orders", "session_id": unique("s")}
    key = {"Idempotency-Key": unique("k")}

    assert await collect(admin, key, **body) == await collect(admin, key, **body)
    assert len((await admin.call("get_conversation", project_id=shop, session_id=body["session_id"]))["turns"]) == 1


async def test_turns_of_one_conversation_run_in_order(admin, shop, model):
    release, session = asyncio.Event(), unique("s")
    model.will(says("First.\nAnd more.", hold=release))
    slow = admin.events(project_id=shop, message=OPEN_QUESTION, session_id=session)
    while (await anext(slow))[2]["type"] != "block_delta":
        pass

    queued = await admin.call("start_turn", project_id=shop, message="how many orders", session_id=session)
    assert (await admin.chat(shop, "how many orders"))["status"] == "success"
    assert (await admin.call("read_turn_events", turn_id=queued["turn_id"]))["events"] == []
    release.set()

    assert [data async for _, _, data in slow][-1]["answer"] == "First.\nAnd more."
    assert (await collect(admin, {"Last-Event-ID": f"{queued['turn_id']}:0"}))[-1][2]["status"] == "success"
