import json
import re
import signal

import psutil
import pytest

from leadline.cli import serving
from support.commands import leadline, settings_of, started
from support.stack import Api, eventually


def up(home, *options, **variables):
    return started("up", "--port", "0", *options, until="Ctrl-C", HOME=home, **variables)


def living(processes):
    return [process for process in processes if process.is_running() and process.status() != psutil.STATUS_ZOMBIE]


async def api_of(process, home):
    url = re.search(r"running at (\S+)", process.output)[1]
    return Api(url, (await leadline("token", HOME=home)).out.strip())


@pytest.fixture
def home(tmp_path):
    private = tmp_path / "private 家"
    private.mkdir(mode=0o700)
    return private / "home"


async def test_up_serves_the_demo_refuses_a_second_and_leaves_no_process(home):
    async with up(home, "--demo", "--demo-rows", "20000") as process:
        answer = await leadline("ask", "new players yesterday", "-p", "demo", "--json", HOME=home)
        second = await leadline("up", "--port", "0", HOME=home)
        link = await leadline("login", HOME=home)
        children = psutil.Process(process.pid).children(recursive=True)

        process.send_signal(signal.SIGINT)
        status = await process.wait()

    assert json.loads(answer.out)["results"][0]["rows"][0][0] > 0
    assert (second.status, "already running at http://127.0.0.1" in second.err) == (1, True)
    assert "/signin#ll_" in link.out
    assert (status, living(children)) == (0, [])
    assert (home / "secrets.json").stat().st_mode & 0o077 == 0


async def test_a_taken_port_is_named_before_anything_starts(home):
    with serving.listen("127.0.0.1", 0) as taken:
        port = str(taken.getsockname()[1])
        finished = await leadline("up", "--port", port, HOME=home)

    assert finished.status == 1
    assert f"port {port}: Address already in use" in finished.err
    assert not (home / "postgres").exists()


@pytest.mark.crashes
@pytest.mark.parametrize("servers_too", [False, True])
async def test_after_a_kill_the_next_start_cleans_up_and_loses_nothing(home, servers_too):
    async with up(home) as first:
        await (await api_of(first, home)).call("create_project", project_id="kept")
        orphans = psutil.Process(first.pid).children()
        first.kill()
        for orphan in orphans if servers_too else []:
            orphan.kill()

    async with up(home) as second:
        assert list((await (await api_of(second, home)).call("whoami"))["roles"]) == ["kept"]
        assert (len(orphans), living(orphans)) == (3, [])


@pytest.mark.crashes
async def test_a_server_that_dies_is_started_again(home):
    async with up(home) as process:
        api = await api_of(process, home)
        for server in psutil.Process(process.pid).children():
            server.kill()

        async def works_again():
            health = await api.get("/agent/health")
            restarted = len(living(psutil.Process(process.pid).children())) == 3
            return restarted and health.is_success and health.json()["cache"] == "ok"

        await eventually(works_again, timeout=60)
        await api.call("create_project", project_id="after")


async def test_a_server_named_by_a_url_is_used_and_not_started(stack, home):
    async with up(home, REDIS_URL=settings_of(stack)["REDIS_URL"]) as process:
        health = await (await api_of(process, home)).get("/agent/health")

        assert health.json()["cache"] == "ok"
        assert sorted(child.name() for child in psutil.Process(process.pid).children()) == ["nats-server", "postgres"]
