"""Services as processes of their own, on three NATS servers."""

import asyncio

import pytest

from leadline.runtime.bus import Bus
from support.balancer import Balancer
from support.cluster import PATIENCE, running_cluster, until
from support.crashing import LINES, QUANTITY
from support.stack import eventually, unique

pytestmark = pytest.mark.crashes


@pytest.fixture(scope="module")
async def cluster(tmp_path_factory):
    services, folder = ("identity", "query", "gateway"), tmp_path_factory.mktemp("cluster")
    async with running_cluster(folder, services, clustered=True, twice=(), probes=True, DRAIN_SECONDS=120) as cluster:
        yield cluster
        assert cluster.errors() == []


@pytest.fixture(scope="module")
async def project(cluster):
    return await cluster.project(LINES)


async def test_a_stream_gains_copies_and_never_loses_them(cluster):
    name, copies = unique("stream"), []
    for wanted in (1, 3, 1):
        bus = Bus.of(cluster.settings.model_copy(update={"stream_replicas": wanted}), "tests")
        async with bus.running():
            await bus.declare_stream(name, subjects=[name])
            copies.append((await bus.jetstream.stream_info(name)).config.num_replicas)

    assert copies == [1, 3, 3]
    assert {stream["config"]["num_replicas"] for stream in (await cluster.nats.streams()).values()} == {3}


async def test_an_upload_and_a_question_ride_out_the_loss_of_a_leader(cluster, project):
    async def are_connected():
        return (await cluster.admin.attempt("get_semantic_model", project_id=project)).is_success

    cluster.nats.kill(await cluster.nats.leader_of("OBJ_leadline_oversized"))
    await eventually(are_connected, PATIENCE)
    loaded, answer = await asyncio.gather(
        cluster.admin.load(unique("files"), {"sales.csv": "id,amount\n1,5\n2,7\n"}),
        cluster.admin.ask(project, "total quantity"),
    )

    assert (loaded["loads"][0]["rows_added"], answer["rows"]) == (2, [[QUANTITY]])
    audited = "SELECT FROM identity.audit WHERE operation = 'query_data' AND project_id = $1"
    assert len(await eventually(lambda: cluster.sql("leadline", audited, project), PATIENCE)) == 1
    await cluster.nats.heal()


async def test_sigterm_waits_for_a_call_and_a_second_one_hands_it_over(cluster, project):
    async def is_draining():
        return (await balancer.probe(old)).json() == {"status": "draining"}

    [old] = cluster.of("query")
    async with Balancer(cluster).running() as balancer, cluster.locked(project, "lines"):
        asked = asyncio.create_task(cluster.admin.ask(project, "total quantity", fresh=True))
        await cluster.blocked(project, "lines")
        old.process.terminate()
        await eventually(is_draining)
        await until(cluster.add("query").is_ready)
        assert (await balancer.probe(old, "/livez")).is_success
        assert await asyncio.wait_for(cluster.drain(old), 10) == 0

    assert (await asked)["rows"] == [[QUANTITY]]
