import asyncio
from uuid import uuid4

import pytest

from leadline.contracts.chat import ChatRequest, Failed, Thinking
from leadline.runtime import database
from leadline.runtime.secrets import Vault
from leadline.supervisor import conversations
from leadline.supervisor.scenarios.library import built_in
from leadline.supervisor.store import Superseded, TurnStore
from support.commands import settings_of, started
from support.model import calls, says
from support.stack import eventually, unique


async def test_another_replica_carries_on_from_the_checkpoint_after_a_kill(stack, shop, model):
    model.will(
        calls("query_data", query={"metrics": ["count(orders)"]}),
        says("Lost.\nWords more", hold=asyncio.Event()),
        says("There are 2,500."),
    )
    events = []
    async with stack.without("supervisor"):
        async with started("serve", "supervisor", until="service started", **settings_of(stack)) as doomed:
            stream = stack.admin.events(project_id=shop, message="how is business going?")
            while not events or events[-1]["type"] != "block_delta":
                events.append((await anext(stream))[2])
            doomed.kill()

    events += [data async for _, _, data in stream]

    numbered = [event["type"] for event in events if event["type"] != "block_delta"]
    assert numbered == ["thinking", "tool_call", "tool_result", "text", "done"]
    assert [event["reset"] for event in events if event["type"] == "block_delta"][:2] == [False, True]
    assert (events[-1]["answer"], events[-1]["results"][0]["rows"]) == ("There are 2,500.", [[2500]])


@pytest.fixture
async def pool(stack):
    async with database.create_pool(stack.dsn(), "supervisor") as pool:
        yield pool


async def stored_turn(pool, shop):
    """As if its message on the bus had been lost."""
    turn_id = uuid4()
    await conversations.add_turn(
        pool,
        turn_id,
        "admin",
        unique("s"),
        ChatRequest(project_id=shop, message="how many orders"),
        built_in()["analytics"],
        None,
    )
    return turn_id


async def test_a_turn_whose_message_was_lost_is_still_answered(admin, shop, pool):
    turn_id = await stored_turn(pool, shop)

    events = [data async for _, _, data in admin.events({"Last-Event-ID": f"{turn_id}:0"})]

    assert events[-1]["results"][0]["rows"] == [[2500]]


async def test_a_stale_worker_cannot_write(stack, shop, pool):
    store = TurnStore(pool, Vault(stack.settings.secret_key), lease=0.3)
    async with stack.without("supervisor"):
        turn_id = await stored_turn(pool, shop)
        stale = await store.claim(turn_id)
        assert await store.claim(turn_id) is None

        current = await eventually(lambda: store.claim(turn_id))

        with pytest.raises(Superseded):
            await store.save(stale, [Thinking(content="stale")])
        assert not await store.renew(stale)
        assert len(await store.save(current, [Failed(code="x", message="current")])) == 1
