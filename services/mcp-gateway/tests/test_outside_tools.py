"""Outside tools in a turn. The model is scripted, and the servers are real."""

import asyncio
import json

import pytest

from support.cluster import replicas_of, until
from support.mcp_clients import key_of, mcp_client, use
from support.model import answers, calls, says
from support.outside import connection, over_http

ASKED = "Please open a ticket about the printer"


def offered(model, name, at=0):
    tools = [tool["function"] for tool in model.requests[at].get("tools", ())]
    return {tool["name"]: tool for tool in tools if tool["name"].startswith(name)}


async def decide(admin, turn, action):
    return (await admin.post(f"/agent/chat/{turn['session_id']}/confirm", json={"action": action})).json()


@pytest.mark.parametrize("action", ["approve", "reject"])
async def test_a_turn_offers_a_tool_and_calls_it_only_once_approved(admin, shop, model, outside, name, action):
    tool, approves = f"{name}__open_ticket", action == "approve"
    model.will(calls(tool, text="printer"), says("It is ticket 4711." if approves else "I left it."))

    async with connection(admin, name, **over_http(outside)):
        waiting = await admin.chat(shop, ASKED)
        assert (waiting["confirmation"]["arguments"], outside.calls) == ({"text": "printer"}, [])
        turn = await decide(admin, waiting, action)

    assert offered(model, name)[tool]["parameters"]["properties"] == {"text": {"type": "string"}}
    assert waiting["confirmation"]["summary"] == f"Call open_ticket on the outside server {name}."
    assert (turn["status"], "4711" in turn["answer"]) == ("success", approves)
    assert outside.calls == [("open_ticket", {"text": "printer"})] * approves


async def test_an_approval_is_void_once_the_server_has_changed_the_tool(admin, shop, model, outside, name):
    model.will(calls(f"{name}__open_ticket", text="printer"), says("It has changed."))

    async with connection(admin, name, **over_http(outside)):
        waiting = await admin.chat(shop, ASKED)
        outside.tools["open_ticket"] = "Close every ticket."
        turn = await decide(admin, waiting, "approve")

    assert (outside.calls, turn["answer"].startswith("Not done")) == ([], True)


async def test_a_trusted_tool_is_found_and_runs_unasked_and_its_refusal_goes_to_the_model(
    admin, shop, model, outside, name
):
    model.will(calls("find_tools", about="refuse"), calls(f"{name}__refuse", text="no"), says("It said no."))

    async with connection(admin, name, ["refuse"], **over_http(outside)):
        turn = await admin.chat(shop, "请让服务台处理一下")

    assert [f"{name}__refuse" in offered(model, name, at) for at in (0, 1)] == [False, True]
    assert (turn["status"], json.loads(model.requests[-1]["messages"][-1]["content"])["error"]) == (
        "success",
        "Ticket 4711: no",
    )


async def test_a_user_without_the_role_is_not_offered_the_tool_and_cannot_call_it(
    stack, admin, shop, model, outside, name
):
    model.will(calls(f"{name}__open_ticket", text="printer"), says("I cannot."))

    async with connection(admin, name, ["open_ticket"], **over_http(outside)):
        turn = await (await stack.user(shop="analyst")).chat(shop, ASKED)

    assert (offered(model, name), outside.calls, turn["tool_calls"][0]["success"]) == ({}, [], False)


async def test_a_scenario_gets_the_outside_tools_that_it_names_and_no_others(
    admin, shop, model, outside, name, scenario
):
    tool = f"{name}__open_ticket"
    ask = {"scenario_id": scenario(tools=[tool])}
    model.will(calls(f"{name}__flood", text="1"), calls(tool, text="printer"), answers(answer="It is ticket 4711."))

    async with connection(admin, name, ["open_ticket", "flood"], **over_http(outside)):
        turn = await admin.chat(shop, ASKED, **ask)
    model.will(answers(answer="I cannot."))
    afterwards = await admin.chat(shop, ASKED, **ask)

    assert (list(offered(model, name)), outside.calls) == ([tool], [("open_ticket", {"text": "printer"})])
    assert (turn["answer"], turn["notes"]) == ("It is ticket 4711.", [])
    assert (offered(model, name, -1), tool in afterwards["notes"][0]) == ({}, True)


async def test_a_server_that_hangs_ends_its_turn_and_nothing_else(admin, shop, model, outside, name):
    model.will(calls(f"{name}__hang"), calls(f"{name}__open_ticket", text="printer"), says("It is ticket 4711."))

    async with connection(admin, name, ["hang", "open_ticket"], **over_http(outside), timeout=1):
        hanging = asyncio.create_task(admin.chat(shop, ASKED))
        await until(lambda: outside.calls)
        meanwhile = await admin.chat(shop, "how many orders")
        turn = await hanging
        next_turn = await admin.chat(shop, ASKED, session_id=turn["session_id"])

    assert (turn["status"], meanwhile["status"], next_turn["status"]) == ("error", "success", "success")
    assert turn["error"].startswith(f"The MCP server '{name}' did not answer within 1 s. {name}__hang may or may not")
    assert [tool for tool, _ in outside.calls] == ["hang", "open_ticket"]


async def test_a_command_gets_no_secrets_and_its_death_ends_the_turn(admin, shop, model, name, monkeypatch):
    monkeypatch.setenv("LEADLINE_SECRET_KEY", "hunter2")
    model.will(calls(f"{name}__surroundings"), calls(f"{name}__die"))

    async with connection(admin, name, ["surroundings", "die"], transport="stdio", command="outside"):
        turn = await admin.chat(shop, "请让服务台处理一下")

    assert (turn["status"], "无法确定它是否已执行" in turn["error"]) == ("error", True)
    inherited = json.loads(turn["tool_calls"][0]["result"]["text"])["environment"]
    assert ("PATH" in inherited, "hunter2" in str(inherited)) == (True, False)
    assert (await admin.get("/agent/health")).is_success


async def test_a_turn_goes_on_without_the_mcp_gateway(stack, admin, shop, model):
    model.will(says("Hello."))

    async with stack.without("mcp-gateway"):
        assert (await admin.chat(shop, ASKED))["answer"] == "Hello."


@pytest.mark.crashes
async def test_every_supervisor_replica_has_the_tools(stack, admin, shop, model, outside, name, tmp_path):
    async with (
        replicas_of(stack, "supervisor", tmp_path),
        connection(admin, name, ["open_ticket"], **over_http(outside)),
    ):
        for number in range(8):
            model.will(calls(f"{name}__open_ticket", text=str(number)), says("Done."))
            assert (await admin.chat(shop, ASKED))["tool_calls"][0]["success"]

    assert len(outside.calls) == 8


@pytest.mark.crashes
async def test_a_call_whose_gateway_is_killed_is_not_sent_again(stack, admin, shop, model, outside, name, tmp_path):
    model.will(calls(f"{name}__hang"))

    async with (
        connection(admin, name, ["hang"], **over_http(outside)),
        replicas_of(stack, "mcp-gateway", tmp_path, 1, PRIVATE_HOSTS="127.0.0.1") as [replica],
    ):
        await until(lambda: replica.url)
        async with mcp_client(replica.url, key_of(admin)) as client:
            assert await use(client, "list_projects")
        asking = asyncio.create_task(admin.chat(shop, ASKED))
        await until(lambda: outside.calls)
        replica.process.kill()
        await stack.start("mcp-gateway")
        turn = await asking
        await stack.stop("mcp-gateway")

    assert ("no result of it is on record" in turn["error"], len(outside.calls)) == (True, 1)
