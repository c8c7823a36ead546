"""What a replica does with its work when it is told to stop, and when it has too much."""

import asyncio
import socket
from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from prometheus_client.parser import text_string_to_metric_families

from leadline.cli import serving
from leadline.runtime import probes
from leadline.runtime.lifetime import Lifetime
from support.crashing import LINES, QUANTITY
from support.stack import Api, eventually, unique


@pytest.fixture(scope="module")
async def project(stack):
    return await stack.project(LINES)


class Extra:
    """One more replica, in this process."""

    def __init__(self, stack, service, drain, settings):
        self.life, self.running = Lifetime(drain), AsyncExitStack()
        self._stack, self._service, self._settings = stack, service, stack.settings.model_copy(update=settings)

    async def start(self):
        listener = self.running.enter_context(serving.listen("127.0.0.1", 0))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = serving.url_of(listener)
        self.admin = Api(self.url, self._stack.settings.admin_key.get_secret_value())
        await self.running.enter_async_context(
            serving.services_running([self._service], self._settings, listener, life=self.life)
        )
        self.life.has_started = True

    def stop(self):
        self.life.begin_drain()
        return asyncio.create_task(self.running.aclose())


@asynccontextmanager
async def extra(stack, service, drain=20, **settings):
    replica = Extra(stack, service, drain, settings)
    await replica.start()
    try:
        yield replica
    finally:
        await replica.stop()
        await replica.admin.aclose()


@asynccontextmanager
async def only(stack, service, drain=20, **settings):
    """In the place of the stack's own, which `rejoin` brings back beside it."""
    async with AsyncExitStack() as absence:
        await absence.enter_async_context(stack.without(service))
        async with extra(stack, service, drain, **settings) as replica:
            replica.rejoin = absence.aclose
            yield replica


def waiting(stack, project, count=1):
    sql = """SELECT array_agg(pid) FROM pg_locks WHERE NOT granted AND relation = 'lines'::regclass
             AND database = (SELECT oid FROM pg_database WHERE datname = $1) HAVING count(*) >= $2"""
    return eventually(lambda: stack.sql(project, sql, project, count))


def question():
    """No result of it is cached."""
    return f"total quantity where quantity is at most {int(unique('')[1:7], 16) + 100}"


def ask(api, project):
    return asyncio.create_task(api.attempt("query_data", project_id=project, query_text=question()))


async def stream(api, project, **headers):
    return [event async for event in api.events(headers, project_id=project, message=question())]


async def test_a_call_in_hand_is_finished_and_new_ones_go_elsewhere(stack, admin, project, shop):
    async with only(stack, "query") as replica:
        async with stack.locked(project, "lines"):
            asked = ask(admin, project)
            [(before,)] = await waiting(stack, project)
            await replica.rejoin()
            stopping = replica.stop()
            for _ in range(5):
                await admin.call("get_semantic_model", project_id=shop)
            assert not stopping.done() and (await waiting(stack, project))[0][0] == before
        await stopping

    assert (await asked).json()["rows"] == [[QUANTITY]]


async def test_a_write_that_outlasts_the_drain_is_made_once_by_another_replica(stack, admin, project):
    body = {"title": unique("title"), "query": {"metrics": ["sum(quantity)"]}}
    blocked = "SELECT FROM pg_locks WHERE NOT granted AND relation = 'workspace.records'::regclass"
    async with only(stack, "workspace", drain=0) as replica:
        async with stack.locked("leadline", "workspace.records IN SHARE MODE"):
            saving = asyncio.create_task(admin.call("create_saved_query", project_id=project, body=body))
            await eventually(lambda: stack.sql("leadline", blocked))
            await replica.rejoin()
            await replica.stop()
        # Sooner than a caller would notice a replica's silence.
        saved = await asyncio.wait_for(saving, 4)

    sql = "SELECT id::text FROM workspace.records WHERE body ->> 'title' = $1"
    assert [row[0] for row in await stack.sql("leadline", sql, body["title"])] == [saved["id"]]


@pytest.mark.parametrize(("drain", "claims"), [(20, 1), (0, 2)])
async def test_a_turn_is_finished_or_else_taken_over_before_its_lease_ends(stack, admin, project, drain, claims):
    async with only(stack, "supervisor", drain, turn_lease=600) as replica:
        async with stack.locked(project, "lines"):
            turn = asyncio.create_task(admin.chat(project, question()))
            await waiting(stack, project)
            await replica.rejoin()
            stopping = replica.stop()
            await asyncio.wait([stopping], timeout=0.2 if drain else None)
        done = await turn
        await stopping

    assert done["results"][0]["rows"] == [[QUANTITY]]
    sql = "SELECT epoch FROM supervisor.turns WHERE id = $1"
    assert (await stack.sql("leadline", sql, done["turn_id"]))[0][0] == claims


async def test_a_report_and_the_call_that_waits_for_it_are_taken_over(stack, admin, project):
    query = {"metrics": ["sum(quantity)"], "filters": [{"field": "id", "op": "gt", "values": [-7]}]}
    plan = {"period": None, "steps": [{"id": "t", "query": query}]}
    async with only(stack, "report", drain=0, turn_lease=600) as replica:
        async with stack.locked(project, "lines"):
            writing = asyncio.create_task(admin.call("generate_report", project_id=project, plan=plan))
            await waiting(stack, project)
            await replica.rejoin()
            await replica.stop()
        report = await writing

    assert (report["status"], "5,050" in report["html_content"]) == ("done", True)
    rows = await stack.sql("leadline", "SELECT epoch FROM report.reports WHERE project_id = $1", project)
    assert [row[0] for row in rows] == [2]


async def test_a_gateway_lets_a_stream_end(stack, project):
    async with extra(stack, "gateway") as gateway:
        async with stack.locked(project, "lines"):
            streaming = asyncio.create_task(stream(gateway.admin, project))
            await waiting(stack, project)
            stopping = gateway.stop()
            await asyncio.wait([stopping], timeout=0.4)
        await stopping

    assert (await streaming)[-1][2]["results"][0]["rows"] == [[QUANTITY]]


async def test_what_outlasts_a_gateway_is_told_how_to_go_on(stack, admin, project):
    async with extra(stack, "gateway", drain=0) as gateway, stack.locked(project, "lines"):
        streaming, asked = asyncio.create_task(stream(gateway.admin, project)), ask(gateway.admin, project)
        await waiting(stack, project, 2)
        await gateway.stop()
        *first, (name, _, error) = await streaming
        refused = await asked
    rest = await stream(admin, project, **{"Last-Event-ID": error["details"]["last_event_id"]})

    assert (name, error["code"], rest[-1][2]["results"][0]["rows"]) == ("error", "unavailable", [[QUANTITY]])
    numbers = [int(at.partition(":")[2]) for _, at, data in first + rest if data["type"] != "block_delta"]
    assert numbers == list(range(1, len(numbers) + 1))
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "2")


async def test_a_gateway_does_not_wait_for_an_mcp_clients_standing_stream(stack):
    async with extra(stack, "gateway") as gateway, gateway.admin.stream("GET", "/mcp/sse") as reply:
        assert reply.is_success
        await asyncio.wait_for(gateway.stop(), 5)


@pytest.mark.parametrize(
    ("service", "limit", "status", "code"),
    [
        ("gateway", "max_requests", 503, "unavailable"),
        ("query", "max_calls", 503, "unavailable"),
        ("supervisor", "max_turns", 503, "unavailable"),
        ("supervisor", "max_user_turns", 429, "rate_limited"),
    ],
)
async def test_one_too_many_is_refused_at_once_and_then_there_is_room(stack, project, service, limit, status, code):
    # Another file's turns may have been left unfinished.
    [(others,)] = await stack.sql("leadline", "SELECT count(*) FROM supervisor.turns WHERE finished_at IS NULL")
    user, most = await stack.user(**{project: "viewer"}), 2 + others * (limit == "max_turns")
    path, field = ("/agent/chat", "message") if service == "supervisor" else ("/agent/query", "query_text")

    def send():
        return asyncio.create_task(user.post(path, json={"project_id": project, field: question()}))

    async with (extra if service == "gateway" else only)(stack, service, **{limit: most}) as replica:
        user.base_url = replica.url if service == "gateway" else stack.url
        assert (await send()).is_success
        async with stack.locked(project, "lines"):
            held = [send(), send()]
            await waiting(stack, project, 2)
            refused = await send()
        replies = [*await asyncio.gather(*held), await send()]

    assert (refused.status_code, refused.json()["code"]) == (status, code) and int(refused.headers["Retry-After"]) > 0
    assert [reply.status_code for reply in replies] == [200] * 3


async def test_a_users_rate_holds_over_gateways_and_mcp_and_spares_others(stack, monkeypatch):
    monkeypatch.setattr("leadline.runtime.rates._WINDOW", 10**9)
    user = await stack.user()
    async with extra(stack, "gateway", requests_per_minute=50) as one:
        async with extra(stack, "gateway", requests_per_minute=50) as other:
            user.base_url = one.url
            statuses = [(await user.attempt("whoami")).status_code for _ in range(51)]
            refused, passed = {}, []
            user.base_url = other.url
            for path in ("/agent/query", "/mcp"):
                while (reply := await user.post(path, json={})).status_code != 429:
                    passed.append(path)
                    await asyncio.sleep(0.1)
                refused[path] = reply

            assert statuses == [200] * 50 + [429] and len(passed) < 40
            assert all(int(reply.headers["Retry-After"]) > 0 for reply in refused.values())
            assert (await other.admin.attempt("whoami")).is_success


async def test_a_stranger_cannot_send_endless_headers_or_a_large_body(stack):
    host, port = stack.url.removeprefix("http://").split(":")
    reader, writer = await asyncio.open_connection(host, port)
    writer.write(b"GET / HTTP/1.1\r\nX-Long: " + b"x" * 2**20)
    refusal = await reader.read(1000)
    writer.close()
    async with Api(stack.url) as stranger:
        reply = await stranger.post("/signin", json={"token": "x" * 2**20}, headers={"X-Leadline": "1"})

    assert refusal.startswith(b"HTTP/1.1 400") and refusal.endswith(b"cannot exceed 1 MiB.")
    assert (reply.status_code, reply.json()["code"]) == (413, "too_large")


async def test_probes_follow_the_life_of_a_replica_and_metrics_count_its_calls(stack, admin, project):
    async def state():
        assert (await probe.get("/livez")).is_success
        reply = await probe.get("/readyz")
        return reply.status_code, reply.json()

    async def sample(name, **labels):
        families = text_string_to_metric_families((await probe.get("/metrics")).text)
        samples = [each for family in families for each in family.samples if each.name == name]
        return next((each.value for each in samples if labels.items() <= each.labels.items()), None)

    replica, listener = Extra(stack, "identity", 20, {}), serving.listen("127.0.0.1", 0)
    async with probes.serving(replica.life, listener), Api(serving.url_of(listener)) as probe, replica.running:
        assert await state() == (503, {"status": "starting"})
        await replica.start()
        assert await state() == (200, {"status": "ok"})

        before = await sample("leadline_calls_total", operation="get_semantic_model", outcome="ok") or 0
        await admin.call("get_semantic_model", project_id=project)
        assert await sample("leadline_calls_total", operation="get_semantic_model", outcome="ok") == before + 1
        assert await sample("leadline_http_requests_total", route="/v1/projects/{project_id}/model", status="200")
        assert await sample("leadline_backlog", queue="leadline_work_audit") is not None

        pool = replica.life.checks["identity: PostgreSQL"].func.__self__
        pool.terminate()
        assert await state() == (503, {"status": "unavailable", "failing": ["identity: PostgreSQL"]})
        await replica.stop()
        assert await state() == (503, {"status": "draining"})
