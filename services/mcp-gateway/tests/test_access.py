"""Who gets in, and as whom."""

import asyncio
import secrets
import time

import jwt
import pytest
from mcp import MCPError
from pydantic import SecretStr, ValidationError

from leadline.runtime.settings import Settings
from support.mcp_clients import key_of, mcp_client, own_endpoint, use
from support.stack import Api

SALES = """CREATE TABLE sales (id int PRIMARY KEY, region text, amount int);
           INSERT INTO sales VALUES (1, 'N', 1), (2, 'S', 20)"""
MODEL = "tables: {sales: {key: [id], row_filters: {region: region}, dimensions: {region: {}}, measures: {amount: {}}}}"
BY_REGION = {"metrics": ["sum(sales.amount)"], "dimensions": ["region"]}
HELLO = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}


@pytest.fixture(scope="module")
async def regions(stack):
    """Each user, with the only rows that they may see."""
    project = await stack.project(SALES, model=MODEL)
    rows = (["N", 1], ["S", 20])
    return [(await stack.user({"region": row[0]}, **{project: "viewer"}), [row]) for row in rows]


def signed(claims, secret):
    return jwt.encode(claims, jwt.Key.load(secret, "HS256"), "HS256")


async def post(url, key=None, path="/mcp", method="initialize", **headers):
    message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": HELLO}
    async with Api(url, key) as api:
        return await api.post(path, json=message, headers={"Accept": "application/json, text/event-stream"} | headers)


@pytest.mark.parametrize("transport", ["http", "handshake", "sse"])
@pytest.mark.parametrize("calls", [20, pytest.param(1000, marks=pytest.mark.crashes)])
async def test_users_who_call_at_once_each_see_only_their_own_rows(stack, regions, transport, calls):
    async def rows_seen_by(user):
        async with mcp_client(stack.url, key_of(user), transport) as client:
            await client.list_tools()
            results = await asyncio.gather(*(use(client, "query_data", query=BY_REGION) for _ in range(calls // 2)))
        return [result["rows"] for result in results]

    seen = await asyncio.gather(*(rows_seen_by(user) for user, _ in regions))

    assert seen == [[rows] * (calls // 2) for _, rows in regions]


@pytest.mark.parametrize("transport", ["http", "handshake", "sse"])
async def test_a_revoked_key_stops_at_its_next_call(stack, shop, transport):
    user = await stack.user(shop="viewer")

    async with mcp_client(stack.url, key_of(user), transport) as client:
        await use(client, "list_projects")
        await user.call("revoke_credentials")
        with pytest.raises(MCPError, match="closed" if transport == "sse" else "revoked"):
            await client.call_tool("list_projects", read_timeout_seconds=20)


async def test_a_session_serves_only_the_user_who_opened_it(stack, regions):
    (one, _), (other, _) = regions
    session = {"Mcp-Session-Id": (await post(stack.url, key_of(one))).headers["mcp-session-id"]}

    async with one.stream("GET", "/mcp/sse") as stream:
        lines = stream.aiter_lines()
        path = await anext(line.removeprefix("data: ") async for line in lines if line.startswith("data: "))
        keys = (key_of(one), key_of(other), None)
        over_sse = [(await post(stack.url, key, path)).status_code for key in keys]
        over_http = [(await post(stack.url, key, method="ping", **session)).status_code for key in keys]

    assert (over_sse, over_http) == ([202, 404, 401], [200, 404, 401])


async def test_by_default_only_a_key_in_a_header_from_our_own_site_gets_in(stack, admin):
    key = key_of(admin)
    replies = {
        "a key": await post(stack.url, key, Origin=stack.url),
        "nothing": await post(stack.url),
        "a wrong key": await post(stack.url, "ll_wrong"),
        "a key in the URL": await post(stack.url, path=f"/mcp?token={key}"),
        "another host": await post(stack.url, key, Host="rebound.example"),
        "another origin": await post(stack.url, key, Origin="https://elsewhere.example"),
        "an opaque origin": await post(stack.url, key, Origin="null"),
        "no such category": await post(stack.url, key, "/mcp?tools=alarms"),
    }

    assert [reply.status_code for reply in replies.values()] == [200, 401, 401, 401, 403, 403, 403, 422]
    assert "LEADLINE_MCP_HOSTS" in replies["another host"].json()["error"]["message"]


async def test_the_operator_can_allow_a_static_token_a_token_in_the_url_and_anonymous_use(stack, regions):
    (north, northern), (south, southern), token = *regions, secrets.token_hex(32)
    allowed = {"mcp_token": SecretStr(token), "mcp_token_user": north.user_id, "mcp_anonymous_user": south.user_id}

    async with own_endpoint(stack, **allowed, mcp_query_token=True, mcp_hosts=["mcp.example"]) as url:
        for way, rows in [((token,), northern), ((None, "sse", f"?token={token}"), northern), ((None,), southern)]:
            async with mcp_client(url, *way) as client:
                assert (await use(client, "query_data", query=BY_REGION))["rows"] == rows
        assert (await post(url, token, Host="mcp.example:443")).status_code == 200
        assert (await post(url, token[:-1])).status_code == 401

    assert (await Api(stack.url, token).get("/v1/me")).status_code == 401


async def test_neither_the_static_token_nor_anonymous_use_can_be_an_administrators(stack, admin, shop):
    boss, analyst, token = await stack.user(), await stack.user(shop="analyst"), secrets.token_hex(32)
    await admin.call("update_user", user_id=boss.user_id, is_admin=True)
    allowed = {"mcp_token": SecretStr(token), "mcp_token_user": boss.user_id, "mcp_anonymous_user": analyst.user_id}

    async with own_endpoint(stack, **allowed) as url:
        assert [(await post(url, key)).status_code for key in (token, None)] == [403, 403]


@pytest.mark.parametrize(
    ("given", "problem"),
    [
        ({"jwt_secret": "short"}, "too weak"),
        ({"jwt_secret": "change-me-please-" * 3}, "too weak"),
        ({"mcp_token": "a" * 64, "mcp_token_user": "bot"}, "too weak"),
        ({"mcp_token": secrets.token_hex(32)}, "mcp_token_user"),
        ({"mcp_anonymous_user": "admin"}, "not an administrator"),
        ({"mcp_commands": {"files": " "}}, "empty"),
    ],
    ids=["short", "repeated", "one letter", "no user", "admin", "no command"],
)
def test_start_up_refuses_a_weak_secret_or_an_unlimited_user(given, problem):
    with pytest.raises(ValidationError, match=problem):
        Settings(database_url="d", nats_url="n", redis_url="r", secret_key=secrets.token_hex(32), **given)


async def test_a_jwt_under_the_operators_secret_acts_as_its_subject(stack, regions):
    (north, rows), secret, now = regions[0], secrets.token_hex(32), int(time.time())
    claims = {"sub": north.user_id, "aud": "leadline", "iat": now, "exp": now + 60}
    changes = ({"exp": now - 60}, {"exp": now + 10**6}, {"aud": "other"}, {"sub": "nobody"})
    bad = [signed(claims | change, secret) for change in changes]
    bad += [signed(claims, secrets.token_hex(32)), jwt.encode(claims, None, "none")]
    bad += [signed({name: claims[name] for name in ("sub", "aud")}, secret)]
    assert (await post(stack.url, signed(claims, secret))).status_code == 401

    try:
        async with stack.without("identity"):
            stack.own_settings["identity"] = {"jwt_secret": SecretStr(secret)}
        async with mcp_client(stack.url, signed(claims, secret)) as client:
            assert (await use(client, "query_data", query=BY_REGION))["rows"] == rows
        assert [(await post(stack.url, token)).status_code for token in bad] == [401] * len(bad)
    finally:
        async with stack.without("identity"):
            del stack.own_settings["identity"]
