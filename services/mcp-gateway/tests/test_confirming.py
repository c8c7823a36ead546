"""A dangerous call waits for its user: in the client's dialog, or behind a link."""

import asyncio
import re

import pytest
from mcp_types import ElicitResult

from support.mcp_clients import User, key_of, mcp_client, own_endpoint, refusal, use

LINES = "CREATE TABLE lines (id int PRIMARY KEY, quantity int, unit_price numeric); INSERT INTO lines VALUES (1, 2, 10)"


@pytest.fixture(scope="module")
async def project(stack):
    return await stack.project(LINES)


@pytest.fixture
async def owner(stack, project):
    return await stack.user(**{project: "admin"})


@pytest.fixture
async def saved(owner, project):
    """The id of something to delete."""
    body = {"title": "Lines", "query": {"metrics": ["count(lines)"]}}
    return (await owner.call("create_saved_query", project_id=project, body=body))["id"]


@pytest.fixture
def is_there(owner, project, saved):
    async def is_there():
        return (await owner.attempt("get_saved_query", project_id=project, id=saved)).is_success

    return is_there


def link_in(text):
    return {"confirmation_id": re.search(r"/confirm\?id=(\S+)", text)[1]}


@pytest.mark.parametrize("transport", ["http", "handshake", "sse", pytest.param("stdio", marks=pytest.mark.crashes)])
async def test_the_user_is_shown_the_call_and_approves_it(stack, owner, saved, is_there, transport):
    older = {"mode": "legacy"} if transport == "stdio" else {}

    async with mcp_client(
        stack.url, key_of(owner), transport, elicitation_callback=(user := User()), **older
    ) as client:
        await use(client, "call_tool", name="delete_saved_query", arguments={"id": saved})

    [question] = user.asked
    assert question.startswith("“Lines”: Delete a saved query.") and saved in question and not await is_there()


@pytest.mark.parametrize(
    ("user", "told"), [(User("decline"), "said no"), (User(confirm=False), "said no"), (User("cancel"), "/confirm?id=")]
)
async def test_anything_but_a_yes_changes_nothing(stack, owner, saved, is_there, user, told):
    async with mcp_client(stack.url, key_of(owner), elicitation_callback=user) as client:
        assert told in await refusal(client, "delete_saved_query", id=saved)

    assert await is_there()


async def test_a_yes_does_not_stand_in_for_the_permission(stack, project, saved, is_there):
    viewer = await stack.user(**{project: "viewer"})

    async with mcp_client(stack.url, key_of(viewer), elicitation_callback=(user := User())) as client:
        assert "needs the analyst role" in await refusal(client, "delete_saved_query", id=saved)

    assert (user.asked, await is_there()) == ([], True)


async def test_a_client_that_cannot_ask_gets_a_link_which_runs_the_call_once(stack, admin, owner, saved, is_there):
    async with mcp_client(stack.url, key_of(owner)) as client:
        link, again = [link_in(await refusal(client, "delete_saved_query", id=saved)) for _ in range(2)]
        by_another = await admin.attempt("decide_mcp_confirmation", **link, action="approve")
        assert (link, by_another.status_code, await is_there()) == (again, 404, True)

        decided = await asyncio.gather(*(owner.call("decide_mcp_confirmation", **link, action="approve") for _ in "12"))
        seen = await use(client, "get_mcp_confirmation", **link)

    assert [(each["status"], each["reply"], each["error"]) for each in (*decided, seen)] == [("approved", {}, None)] * 3
    assert not await is_there()
    assert (await owner.attempt("decide_mcp_confirmation", **link, action="reject")).status_code == 409


async def test_an_expired_link_does_nothing(stack, owner, saved, is_there):
    async with mcp_client(stack.url, key_of(owner)) as client:
        link = link_in(await refusal(client, "delete_saved_query", id=saved))
    await stack.sql("leadline", "UPDATE mcp_gateway.confirmations SET expires_at = now() WHERE id = $1", *link.values())

    reply = await owner.attempt("decide_mcp_confirmation", **link, action="approve")

    assert ("expired" in reply.text, await is_there()) == (True, True)


async def test_an_approval_runs_with_the_users_present_rights(stack, admin, owner, project, saved, is_there):
    async with mcp_client(stack.url, key_of(owner)) as client:
        link = link_in(await refusal(client, "delete_saved_query", id=saved))
    await admin.call("set_role", project_id=project, user_id=owner.user_id, role="viewer")

    decided = await owner.call("decide_mcp_confirmation", **link, action="approve")

    assert (decided["error"]["code"], await is_there()) == ("forbidden", True)


async def test_the_operator_can_have_every_confirmation_made_in_the_web_app(stack, owner, saved, is_there):
    async with own_endpoint(stack, mcp_elicitation=False) as url:
        async with mcp_client(url, key_of(owner), elicitation_callback=(user := User())) as client:
            link = link_in(await refusal(client, "delete_saved_query", id=saved))
            forged = {"confirm": ElicitResult(action="accept", content={"confirm": True})}
            state = link["confirmation_id"]
            await client.call_tool("delete_saved_query", {"id": saved}, input_responses=forged, request_state=state)

    assert (user.asked, await is_there()) == ([], True)


async def test_a_secret_is_masked_but_for_where_it_points(stack, owner):
    channel = {"name": "Hook", "kind": "webhook", "url": "http://127.0.0.1/hook?key=hunter2", "secret": "hunter2"}

    async with mcp_client(stack.url, key_of(owner), elicitation_callback=(user := User("decline"))) as client:
        await refusal(client, "create_channel", **channel)

    assert ("127.0.0.1/…" in user.asked[0], "hunter2" in user.asked[0]) == (True, False)


async def test_a_change_to_the_model_is_previewed_freely_and_confirmed_with_its_diff(stack, owner):
    metric = {"name": "takings", "definition": "quantity times unit price"}

    async with mcp_client(stack.url, key_of(owner), elicitation_callback=(user := User())) as client:
        preview = await use(client, "define_metric", **metric, preview=True)
        assert (preview["saved"], user.asked) == (False, [])
        assert (await use(client, "define_metric", **metric))["saved"]

    assert "+  takings:" in user.asked[0]


async def test_a_turn_that_waits_is_decided_in_the_dialog_or_behind_a_link(stack, owner):
    message = "define proceeds as 2 times quantity times unit price"

    async with mcp_client(stack.url, key_of(owner)) as client:
        assert f"{stack.url}/?project=" in await refusal(client, "ask", message=message)
    async with mcp_client(stack.url, key_of(owner), "handshake", elicitation_callback=(user := User())) as client:
        turn = await use(client, "ask", message=message)
        result = await use(client, "query_data", query_text="proceeds")

    assert (len(user.asked), turn["status"], result["rows"]) == (1, "success", [[40]])
