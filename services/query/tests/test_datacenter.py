"""One Leadline as the DataCenter of another. The same stack plays both."""

import time
from contextlib import asynccontextmanager

import pytest
from aiohttp import web

from support.stack import Api, unique

BASE = "/api/v1/external"
GAME = """
    CREATE TABLE players (id int PRIMARY KEY, name text, region text, phone text);
    INSERT INTO players VALUES (1, 'Ash', 'Asia', '555-0101'), (2, 'Elm', 'Europe', '555-0102');
    CREATE TABLE orders (id int PRIMARY KEY, player_id int, platform text, paid_at timestamptz, amount numeric);
    INSERT INTO orders VALUES (1, 1, 'iOS', '2024-03-01 17:00+00', 10), (2, 1, 'Android', '2024-03-03 01:00+00', 20),
                              (3, 2, 'iOS', '2024-02-10 01:00+00', 400);
"""
MODEL = """
time_zone: Asia/Shanghai
region: players.region
tables:
  players:
    key: [id]
    display: name
    row_filters: {region: region}
    dimensions: {name: {}, region: {}, phone: {hidden_from: [viewer]}}
  orders:
    key: [id]
    time: paid_at
    joins: {player: {table: players, columns: {player_id: id}}}
    dimensions: {platform: {}, paid_at: {}}
    measures: {amount: {}}
metrics:
  revenue: {formula: sum(orders.amount), names: [revenue, 收入]}
"""
NOW = "2024-03-02T17:00:00Z"


@pytest.fixture(scope="module")
async def game(stack):
    return await stack.project(GAME, model=MODEL)


def key_of(api):
    return api.headers["authorization"].removeprefix("Bearer ")


def dsn(url, key, scope):
    return f"datacenter+{url.replace('://', f'://{key}@')}?{scope}"


async def connected(stack, scope, user=None, url=None):
    project = unique("remote")
    source = dsn(url or stack.url, key_of(user or stack.admin), scope)
    await stack.admin.call("connect_source", project_id=project, dsn=source)
    return project


@pytest.fixture(scope="module")
async def remote(stack, game):
    return await connected(stack, f"game_id={game}")


@asynccontextmanager
async def front(stack):
    """A server before the gateway, which first sends whatever replies it has been given."""
    replies, seen = [], []

    async def handle(request):
        seen.append((time.monotonic(), request.path, request.headers.get("x-api-key")))
        if replies:
            return replies.pop(0)
        async with Api(stack.url) as gateway:
            headers = {"X-API-Key": request.headers["x-api-key"]}
            reply = await gateway.request(
                request.method, request.path_qs, content=await request.read(), headers=headers
            )
        return web.Response(body=reply.content, status=reply.status_code)

    runner = web.ServerRunner(web.Server(handle), shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    try:
        yield f"http://127.0.0.1:{runner.addresses[0][1]}", replies, seen
    finally:
        await runner.cleanup()


@pytest.mark.parametrize(
    "asked",
    [
        {"query_text": "revenue yesterday"},
        {"query_text": "daily revenue this month"},
        {"query_text": "revenue by region"},
        {"query_text": "上个月iOS的收入"},
        {"query_text": "revenue this month vs last month"},
        {"query_text": "list orders"},
        {"query_text": "players with no orders last month"},
        {"query_text": "only iOS", "previous": {"metrics": ["revenue"]}},
        {"query": {"metrics": ["Revenue"], "filters": [{"field": "platform", "values": ["ios"]}]}},
        {"sql": "SELECT platform, max(amount) FROM orders GROUP BY 1 ORDER BY 1"},
    ],
)
async def test_a_datacenter_answers_as_its_own_project_does(admin, game, remote, asked):
    near, far = [await admin.call("query_data", project_id=project, now=NOW, **asked) for project in (game, remote)]

    assert (near["data_source"], far["data_source"], bool(far["rows"])) == ("postgresql", "datacenter", True)
    assert far | {"as_of": None, "data_source": None} == near | {"as_of": None, "data_source": None}


@pytest.mark.parametrize(
    ("path", "body", "rows"),
    [
        ("/aggregate", {"query": {"metrics": ["revenue"]}}, [[30]]),
        ("/aggregate/timeseries", {"query": {"metrics": ["revenue"], "grain": "month"}}, [["2024-03-01", 30]]),
        ("/aggregate/distribution", {"query": {"metrics": ["revenue"], "dimensions": ["region"]}}, [["Asia", 30]]),
        ("/free-query", {"query": {"rows_of": "players", "dimensions": ["name"]}}, [["Ash"]]),
        ("/sql-query", {"sql": "SELECT count(*) FROM orders"}, [[2]]),
    ],
)
async def test_each_route_takes_the_key_and_keeps_to_the_scope(stack, game, path, body, rows):
    body |= {"game_id": game, "region": "Asia"}
    async with Api(stack.url) as client:
        reply = await client.post(BASE + path, json=body, headers={"X-API-Key": key_of(stack.admin)})
        keyless = await client.post(BASE + path, json=body)
    stranger = await (await stack.user()).post(BASE + path, json=body)

    assert (reply.json()["rows"], keyless.status_code, stranger.status_code) == (rows, 401, 404)


@pytest.mark.parametrize("path", ["/aggregate/metrics", "/free-query/metrics"])
async def test_the_catalogues_keep_to_the_scope(admin, game, path):
    reply = await admin.get(BASE + path, params={"game_id": game, "region": "Asia"})

    assert (reply.status_code, "revenue" in reply.text, "Europe" in reply.text) == (200, True, False)


async def test_the_region_and_the_keys_own_policy_both_hold(stack, game):
    user = await stack.user({"region": "Europe"}, **{game: "viewer"})
    asia = await connected(stack, f"game_id={game}&region=Asia")
    europe = await connected(stack, f"game_id={game}", user)
    neither = await connected(stack, f"game_id={game}&region=Asia", user)

    answers = [(await stack.admin.ask(project, "revenue"))["rows"] for project in (asia, europe, neither)]
    hidden = await stack.admin.attempt("query_data", project_id=europe, sql="SELECT phone FROM players")

    assert (answers, hidden.json()["code"]) == ([[[30]], [[400]], [[None]]], "invalid_query")


async def test_a_row_filter_on_a_datacenter_is_refused(stack, admin, game, remote):
    source, filtered = dsn(stack.url, key_of(admin), f"game_id={game}"), await stack.project(GAME, model=MODEL)

    replies = [
        await admin.attempt("apply_semantic_model", project_id=remote, yaml=MODEL, version=1),
        await admin.attempt("connect_source", project_id=unique("remote"), dsn=source, model=MODEL),
        await admin.attempt("connect_source", project_id=filtered, dsn=source, replace=True),
    ]

    assert [(r.status_code, "cannot enforce a row filter" in r.text) for r in replies] == [(422, True)] * 3


async def test_a_wrong_key_or_game_is_explained_without_the_key(stack, admin, game, remote):
    for key, scope, reason in [
        ("ll_not_the_key_0123456789012345678901234567", f"game_id={game}", "refused the API key"),
        (key_of(admin), "game_id=nowhere", "no project 'nowhere'"),
        (key_of(admin), f"game_id={remote}", "itself reads from a DataCenter"),
        (key_of(admin), "region=Asia", "must look like"),
    ]:
        reply = await admin.attempt("connect_source", project_id=unique("remote"), dsn=dsn(stack.url, key, scope))

        assert (reply.json()["code"], reason in reply.text, key in reply.text) == ("invalid_source", True, False)


async def test_a_drafted_model_can_be_served(stack, shop):
    project = await connected(stack, f"game_id={shop}")

    near, far = [(await stack.admin.ask(name, "revenue by country"))["rows"] for name in (shop, project)]

    assert near == far


async def test_a_datacenter_joins_a_question_to_several_projects(admin, game, remote):
    assert (await admin.ask(game, "revenue", target_project_ids=[game, remote]))["totals"] == [[860]]


async def test_the_client_backs_off_for_as_long_as_it_is_told(stack, game):
    async with front(stack) as (url, replies, seen):
        project = await connected(stack, f"game_id={game}", url=url)
        replies += [web.Response(status=429, headers={"Retry-After": "1"}), web.Response(status=503)]

        assert (await stack.admin.ask(project, "revenue"))["rows"] == [[430]]

    times, paths, keys = zip(*seen[1:], strict=True)
    assert (paths, set(keys)) == ((f"{BASE}/aggregate",) * 3, {key_of(stack.admin)})
    assert times[1] - times[0] >= 1


@pytest.mark.parametrize(
    ("status", "headers", "reason"),
    [
        (429, {"Retry-After": "600"}, "try again in 600 s"),
        (302, {"Location": "/elsewhere"}, "not the protocol's"),
        (200, {}, "not the protocol's"),
    ],
)
async def test_a_reply_that_cannot_be_used_ends_the_query(stack, game, status, headers, reason):
    async with front(stack) as (url, replies, seen):
        project = await connected(stack, f"game_id={game}", url=url)
        replies.append(web.Response(status=status, headers=headers, text="<html>"))
        reply = await stack.admin.attempt("query_data", project_id=project, query_text="revenue")

    assert (reply.json()["code"], reason in reply.json()["message"], len(seen)) == ("source_failed", True, 2)
