"""Events from a client on plain nats-py, and what becomes of the bad ones."""

import asyncio
import json
import sys
from itertools import count
from pathlib import Path

import pytest
from nats.js.errors import APIError

from leadline.contracts.events import MAX_EVENT_BYTES
from support.events import cloud_event

EXAMPLES = Path(__file__).parents[3] / "examples"
_ids = count(100)


def orders(shop, how_many=1, **fields):
    row = {"ordered_at": "2025-06-03T08:00:00Z", "shop": shop, "amount": 1.25} | fields
    return [row | {"order_id": next(_ids)} for _ in range(how_many)]


async def rows_of(owner, project, shop):
    return (await owner.rows(project, f"SELECT count(*) FROM orders WHERE shop = '{shop}'"))[0][0]


async def test_a_batch_counts_once_however_often_it_is_sent(client, owner, project):
    batch = {"project_id": project, "table": "orders", "rows": orders("Once", 3)}
    assert await rows_of(owner, project, "Once") == 0

    for _ in range(3):
        await client.send("rows.append", id="first", **batch)
    assert await client.handled() == []
    await client.send("rows.append", id="first", **batch)
    await client.send("rows.append", id="first", **batch | {"rows": orders("Once")})

    assert [each["error"]["code"] for each in await client.handled()] == ["conflict"]
    assert await rows_of(owner, project, "Once") == 3


async def test_events_wait_for_a_service_and_keep_their_order(stack, client, owner, project):
    async with stack.without("query"):
        for number in range(30):
            rows = orders("Queued", amount="many" if number == 11 else 2)
            await client.send("rows.append", project_id=project, table="orders", rows=rows)
        asked = await client.send("question.ask", project_id=project, message="total amount where shop is Queued")

    rejected, answered = await client.read(2)

    assert rejected["data"]["error"]["message"] == "In row 1, 'amount' must be a number."
    assert (answered["type"], answered["causationid"]) == ("leadline.turn.completed.v1", asked)
    assert answered["data"]["record"]["results"][0]["rows"] == [[58]]


async def test_a_decimal_keeps_every_digit(client, owner, project):
    event = cloud_event("rows.append", {"project_id": project, "table": "orders", "rows": orders("Exact", amount="X")})

    await client.publish("rows.append", json.dumps(event).replace('"X"', "12345678901234567.89").encode())

    assert await client.handled() == []
    assert await owner.rows(project, "SELECT amount FROM orders WHERE shop = 'Exact'") == [["12345678901234567.89"]]


async def test_a_repeated_question_is_one_turn(client, owner, project):
    question = {"project_id": project, "message": "total amount", "session_id": "repeated"}
    for message in ("total amount", "total amount", "amount by shop"):
        await client.send("question.ask", id="q1", **question | {"message": message})

    assert [each["error"]["code"] for each in await client.handled()] == ["conflict"]
    assert len((await owner.call("get_conversation", project_id=project, session_id="repeated"))["turns"]) == 1


async def test_each_bad_event_is_a_dead_letter_with_its_reason(client, project):
    rows, here = {"project_id": project, "table": "orders"}, {"project_id": project}
    bad = [
        ("data.changed", b"\xff\x00", "not a CloudEvent"),
        ("data.changed", b"[" * 100_000, "not a CloudEvent"),
        ("data.changed", b"[]", "not valid"),
        ("data.changed", cloud_event("data.changed", here, specversion="0.3"), "specversion"),
        ("data.changed", cloud_event("data.changed", here, id="a\0"), "id: must"),
        ("data.changed", cloud_event("question.ask", here), "must have the type leadline.data.changed.v1"),
        ("data.deleted", cloud_event("data.deleted", here), "No event has this subject"),
        ("data.changed", cloud_event("data.changed", here | {"x" * 300_000: 1}), "not valid"),
        ("rows.append", cloud_event("rows.append", rows | {"rows": [{"amount": float("nan")}]}), "NaN is not JSON"),
        ("rows.append", cloud_event("rows.append", rows | {"rows": [{"shop": {"a": 1}}]}), "rows.0.shop"),
        ("data.changed", cloud_event("data.changed", {"project_id": "elsewhere"}), "no project 'elsewhere'"),
        ("rows.append", cloud_event("rows.append", rows | {"rows": [{"shop": "\ud800"}]}), "nicode"),
        ("rows.append", cloud_event("rows.append", rows | {"rows": [{"order_id": 1}]}), "same order_id"),
    ]
    for kind, event, _ in bad:
        await client.publish(kind, event if isinstance(event, bytes) else json.dumps(event).encode())

    letters = await client.handled()

    assert [(words in each["error"]["message"]) or each for each, (*_, words) in zip(letters, bad, strict=True)] == [
        True
    ] * len(bad)
    assert [each["data"]["number"] for each in await client.read(len(bad))] == [each["number"] for each in letters]
    page = await client.call("list_dead_letters", limit=2, cursor=letters[0]["number"])
    assert (page["items"], page["next_cursor"]) == (letters[1:3], letters[2]["number"])
    assert (await client.call("get_dead_letter", number=letters[1]["number"]))["event"] == "[" * 100_000
    await client.call("delete_dead_letters", numbers=[each["number"] for each in letters[1:]])
    assert await client.handled() == letters[:1]


async def test_a_dead_letter_is_replayed_once_its_cause_is_gone(client, owner, project):
    await client.send("rows.append", project_id=project, table="refunds", rows=[{"refund_id": 3, "paid": 5}])
    [letter] = await client.handled()
    assert await client.call("replay_dead_letters") == {"numbers": [letter["number"]]}
    [again] = await client.handled()
    assert again["number"] > letter["number"] and "Load a file first" in again["error"]["message"]

    await owner.load(project, {"refunds.csv": "refund_id,paid\n1,10\n2,20\n"})
    await client.call("replay_dead_letters", numbers=[again["number"]])

    assert await client.handled() == []
    assert await owner.rows(project, "SELECT sum(paid) FROM refunds") == [[35]]


async def test_an_oversized_event_is_refused_at_once(client):
    with pytest.raises(APIError, match="size exceeds"):
        await client.publish("data.changed", b" " * (MAX_EVENT_BYTES + 1))


async def test_the_examples_work(client, owner, project):
    async def run(script, *arguments, lines=()):
        pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
        process = await asyncio.create_subprocess_exec(
            sys.executable, EXAMPLES / script, *arguments, env={"NATS_URL": client.url}, **pipes
        )
        output, _ = await process.communicate("\n".join(map(json.dumps, lines)).encode())
        assert process.returncode == 0
        return output

    lines = orders("Example", 6000)
    for _ in range(2):
        assert b"june-2" in await run("publish.py", project, "orders", "june", lines=lines)
    await client.send("question.ask", project_id=project, message="number of orders where shop is Example")

    assert json.loads(await run("subscribe.py", "1"))["data"]["record"]["results"][0]["rows"] == [[6000]]
