"""The stack of `--containers`, with plain processes in place of the engine. It says nothing about Docker itself."""

import asyncio
from pathlib import Path

import pytest
from testcontainers.core import container as library

from leadline.cli.home import Home
from support.deployed import containers
from support.deployed.definitions import Container
from support.deployed.processes import processes_in
from support.stack import running_stack

pytestmark = pytest.mark.deploy


async def test_the_stack_runs_on_the_servers_that_testcontainers_is_asked_for(tmp_path_factory, monkeypatch):
    loop, home = asyncio.get_running_loop(), tmp_path_factory.mktemp("home")

    def wait_for(work):
        return asyncio.run_coroutine_threadsafe(work, loop).result()

    class WithoutEngine(library.DockerContainer):
        def start(self):
            self.host = self.image.partition(":")[0].rpartition("/")[2]
            mounts = {mount["bind"]: Path(ours) for ours, mount in self.volumes.items()} | {"/data": None}
            check = self._wait_strategy._command
            wait_for(processes.start(Container(self.host, self.image, None, self._command, self.env, mounts, check)))
            wait_for(processes.ready(self.host))

        def stop(self):
            wait_for(processes.stop(self.host))

        def get_container_host_ip(self):
            return "127.0.0.1"

        def get_exposed_port(self, port):
            assert str(port) in self.ports
            return processes.port(self.host, port)

    monkeypatch.setattr(library, "DockerClient", object)
    monkeypatch.setattr(containers, "DockerContainer", WithoutEngine)
    async with processes_in(tmp_path_factory.mktemp("servers")) as processes:
        async with containers.servers_in_containers(tmp_path_factory.mktemp("checkout")) as urls:
            async with running_stack(home, urls) as stack:
                project = await stack.project("CREATE TABLE orders AS SELECT generate_series(1, 3) AS id")

                assert await stack.admin.rows(project, "SELECT count(*) FROM orders") == [[3]]
                assert (await stack.admin.get("/agent/health")).json()["cache"] == "ok"
                assert Home(home).state().processes == {}
        assert processes.running == {}
