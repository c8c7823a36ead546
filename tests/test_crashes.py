"""`kill -9` at the worst moments, with each service that a turn needs in processes of its own."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from support.cluster import PATIENCE, SERVERS, TWICE, is_alive, running_cluster, until
from support.crashing import LINES, QUANTITY, TAKINGS, Client, steady_model
from support.model import calls, says
from support.stack import eventually, unique

pytestmark = pytest.mark.crashes

DEFINE = "define takings as quantity times unit price"
DEFINED = ["tool_call", "tool_confirm", "done", "tool_result", "text", "done"]
TOTAL = calls("query_data", query={"metrics": ["sum(quantity)"]}, final=False)
ANSWER = "Looked.\nThe total is 5,050."


@pytest.fixture(scope="module")
async def running(tmp_path_factory):
    async with running_cluster(tmp_path_factory.mktemp("cluster"), (*TWICE, "identity", "workspace")) as cluster:
        yield cluster


@pytest.fixture(scope="module")
async def model(running):
    async with steady_model(running.admin) as model:
        yield model


@pytest.fixture
async def cluster(running):
    await running.heal()
    before = running.errors()
    yield running
    assert [error for error in running.errors() if error not in before] == []


@pytest.fixture
async def project(cluster):
    return await cluster.project(LINES)


def crash(cluster, replica):
    """Its successor starts at once, but takes far longer than the other replica does to step in."""
    cluster.kill(replica)
    cluster.replenish()


async def assert_defined_once(client):
    await client.check_events()
    assert (client.types, client.last["status"]) == (DEFINED, "success")
    assert (await client.call("get_semantic_model", project_id=client.project_id))["version"] == 2
    assert (await client.call("query_data", project_id=client.project_id, query_text="takings"))["rows"] == [[TAKINGS]]


async def assert_totalled(client):
    await client.check_events()
    assert client.types == ["thinking", "tool_call", "tool_result", "text", "done"]
    assert (client.last["answer"], client.last["results"][0]["rows"]) == (ANSWER, [[QUANTITY]])


async def test_the_supervisor_dies_while_the_model_streams(cluster, project, model):
    hold = asyncio.Event()
    client = Client(cluster, project, model.plan(TOTAL, says(ANSWER, hold=hold)))
    turn = asyncio.create_task(client.ask())
    await until(lambda: any(delta["content"] for delta in client.deltas))

    crash(cluster, cluster.holding(model.callers[client.message, 1][-1]))
    hold.set()
    await turn

    await assert_totalled(client)
    reset = max(at for at, delta in enumerate(client.deltas) if delta["reset"])
    assert "".join(delta["content"] for delta in client.deltas[reset:]) == ANSWER
    assert client.reconnections == 0


async def test_the_gateway_dies_in_the_middle_of_a_stream(cluster, project, model):
    hold = asyncio.Event()
    client = Client(cluster, project, model.plan(TOTAL, says(ANSWER, hold=hold)))
    async with cluster.locked(project, "lines"):
        turn = asyncio.create_task(client.ask())
        await until(lambda: "tool_call" in client.types)
        crash(cluster, first := client.gateway)
    await until(lambda: "tool_result" in client.types)
    hold.set()
    await turn

    assert client.gateway is not first and client.reconnections
    await assert_totalled(client)


async def test_the_supervisor_dies_between_a_write_and_its_checkpoint(cluster, project, model):
    save = calls("create_saved_query", body={"title": "Quantity", "query": {"metrics": ["sum(quantity)"]}})
    client = Client(cluster, project, model.plan(save, says("It is saved.")))
    async with AsyncExitStack() as checkpoints:
        async with cluster.frozen("leadline", "workspace.records"):
            turn = asyncio.create_task(client.ask())
            await cluster.blocked("leadline", "workspace.records")
            await checkpoints.enter_async_context(cluster.frozen("leadline", "supervisor.events"))
        supervisor, backend = await cluster.blocked("leadline", "supervisor.events")
        written = (await cluster.admin.call("list_saved_queries", project_id=project))["items"]

        crash(cluster, supervisor)
        # PostgreSQL would still carry out a statement that it has received in full.
        await cluster.sql("leadline", "SELECT pg_terminate_backend($1, 60000)", backend)
    await turn

    await client.check_events()
    assert client.types == ["thinking", "tool_call", "tool_result", "text", "done"]
    assert [call["result"]["id"] for call in client.last["tool_calls"]] == [item["id"] for item in written]
    assert (await cluster.admin.call("list_saved_queries", project_id=project))["items"] == written


async def test_the_supervisor_dies_while_it_accepts_a_message(cluster, project):
    async with cluster.frozen("leadline", "supervisor.receipts"):
        turn = asyncio.create_task(cluster.admin.chat(project, "total quantity"))
        crash(cluster, (await cluster.blocked("leadline", "supervisor.receipts"))[0])

    assert (await turn)["results"][0]["rows"] == [[QUANTITY]]
    assert len((await cluster.admin.call("list_conversations", project_id=project))["items"]) == 1


async def test_the_query_service_dies_during_a_read(cluster, project):
    client = Client(cluster, project, "total quantity")
    async with cluster.locked(project, "lines"):
        turn = asyncio.create_task(client.ask())
        crash(cluster, (await cluster.blocked(project, "lines"))[0])
    await turn

    await client.check_events()
    assert client.types == ["thinking", "tool_call", "tool_result", "text", "done"]
    assert (client.last["results"][0]["rows"], client.reconnections) == ([[QUANTITY]], 0)


async def test_the_query_service_dies_during_an_approved_write(cluster, project):
    client = Client(cluster, project, DEFINE)
    await client.ask()
    # By now it has added the model's new version, but not committed it.
    async with cluster.frozen("leadline", "query.sources"):
        turn = asyncio.create_task(client.decide("approve"))
        crash(cluster, (await cluster.blocked("leadline", "query.sources"))[0])
    await turn

    await assert_defined_once(client)


def sales(first, last):
    return {"sales.csv": "id,amount\n" + "".join(f"{n},{n}\n" for n in range(first, last + 1))}


async def totals(cluster, project, table="sales"):
    return await cluster.admin.rows(project, f"SELECT count(*), sum(amount) FROM {table}")


async def database_of_files(cluster, project):
    return (await cluster.sql("leadline", "SELECT name FROM query.file_stores WHERE project_id = $1", project))[0][0]


async def test_the_query_service_dies_during_a_load(cluster):
    project, admin = unique("files"), cluster.admin
    await admin.load(project, sales(1, 100))
    files, key = await database_of_files(cluster, project), {"Idempotency-Key": unique("key")}
    # A load is recorded last, when its rows are in the table.
    async with cluster.frozen(files, "leadline_history.loads"):
        load = asyncio.create_task(admin.upload(project, sales(101, 1000), key))
        query, _ = await cluster.blocked(files, "leadline_history.loads")
        [reader], scratch = query.process.children(), list(cluster.scratch.rglob("upload*"))
        crash(cluster, query)

    assert ((await load).status_code, len(scratch)) == (503, 1)
    assert await totals(cluster, project) == [[100, 5050]]
    assert (await admin.call("get_load_progress", project_id=project))["stage"] == "idle"
    first, again = [(await admin.upload(project, sales(101, 1000), key)).json() for _ in range(2)]
    assert (first["loads"][0]["rows_added"], again) == (900, first)
    assert await totals(cluster, project) == [[1000, 500_500]]
    await until(lambda: not is_alive(reader) and not list(cluster.scratch.glob("leadline-*")))


async def test_the_query_service_dies_between_the_two_commits_of_a_change_to_files(cluster):
    loaded, deleted, admin = unique("files"), unique("files"), cluster.admin
    refunds = {"refunds.csv": "reason,amount\nlate,20\nbroken,35\n"}
    for project in (loaded, deleted):
        await admin.load(project, sales(1, 100))
    await admin.load(deleted, refunds)
    key = {"Idempotency-Key": unique("key")}
    waiting = "SELECT FROM pg_locks WHERE NOT granted AND relation = 'query.models'::regclass HAVING count(*) = 2"
    async with cluster.frozen("leadline", "query.models"):
        cut_off = asyncio.gather(
            admin.upload(loaded, refunds, key),
            admin.attempt("delete_file_table", key, project_id=deleted, table="refunds"),
        )
        await eventually(lambda: cluster.sql("leadline", waiting), PATIENCE)
        cluster.kill(*cluster.of("query"))
        cluster.replenish()
    # The gateway sends the deletion once more, which a new replica may be ready for.
    assert [reply.status_code for reply in await cut_off] in ([503, 200], [503, 503])
    await until(lambda: all(replica.is_ready() for replica in cluster.replicas))

    [load] = (await admin.upload(loaded, refunds, key)).json()["loads"]
    await admin.call("delete_file_table", key, project_id=deleted, table="refunds")

    assert (load["rows_added"], await totals(cluster, loaded, "refunds")) == (2, [[2, 55]])
    assert "refunds" not in (await admin.call("get_semantic_model", project_id=deleted))["yaml"]


async def test_everything_dies_during_a_pending_confirmation(cluster, project):
    client = Client(cluster, project, DEFINE)
    assert (await client.ask())["status"] == "needs_confirmation"

    cluster.kill(*cluster.replicas)
    await cluster.kill_servers(*SERVERS)
    await cluster.heal()

    assert (await cluster.admin.call("get_semantic_model", project_id=project))["version"] == 1
    await client.decide("approve")
    await assert_defined_once(client)
