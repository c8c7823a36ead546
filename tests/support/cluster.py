"""Leadline as it is deployed: services in processes of their own, on private servers, any of which can be killed."""

import asyncio
import json
import random
import subprocess
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import asyncpg
import psutil

from leadline.cli import serving
from leadline.cli.home import Home
from leadline.cli.stack import servers
from leadline.runtime.settings import Settings
from support.commands import LEADLINE, environment, settings_of
from support.nats_nodes import free_port, three_nodes
from support.stack import Api, Stack, eventually

TWICE = ("supervisor", "query", "gateway")
SERVERS = ("postgres", "nats", "valkey")
PATIENCE = 120
"""For any one condition. Only a failing test waits that long."""


async def until(condition):
    """As `eventually`, for a plain function."""

    async def check():
        return condition()

    return await eventually(check, PATIENCE)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@dataclass(eq=False)
class Replica:
    service: str
    process: psutil.Popen
    log: Path
    probe_port: int | None = None
    _url: str | None = None

    def ports(self, status):
        with suppress(psutil.NoSuchProcess):
            return [item.laddr.port for item in self.process.net_connections("tcp") if item.status == status]
        return []

    @property
    def url(self):
        if self._url is None:
            ports = [port for port in self.ports(psutil.CONN_LISTEN) if port != self.probe_port]
            self._url = f"http://127.0.0.1:{ports[0]}" if ports else None
        return self._url

    def is_ready(self):
        assert self.process.poll() is None, self.log.read_text()
        return self.url if self.service == "gateway" else "service started" in self.log.read_text()


@asynccontextmanager
async def replicas_of(stack, service, folder, count=2, **settings):
    """In processes of their own, in place of the stack's one service."""
    variables, replicas = environment(**settings_of(stack) | settings), []
    async with stack.without(service):
        try:
            for log in (folder / f"{service}-{number}.log" for number in range(count)):
                with log.open("wb") as output:
                    process = psutil.Popen(
                        [LEADLINE, "serve", service, "--port", "0"], env=variables, stdout=output, stderr=output
                    )
                replicas.append(Replica(service, process, log))
            await until(lambda: all(replica.is_ready() for replica in replicas))
            yield replicas
        finally:
            for replica in replicas:
                if replica.process.poll() is None:
                    replica.process.kill()
                replica.process.wait()


class Cluster(Stack):
    def __init__(self, home, reach, services, twice=TWICE, nats=None, probes=False, **settings):
        super().__init__(Settings(**reach), "", None)
        self.home, self.key, self.replicas = home, reach["admin_key"], []
        self.scratch = home.folder("scratch")
        variables = {name.upper(): value for name, value in reach.items()}
        self._environment = environment(**variables, HOME=home.path, TURN_LEASE=3) | {"TMPDIR": str(self.scratch)}
        self._environment |= {"LEADLINE_PRIVATE_HOSTS": "127.0.0.1", "LEADLINE_DELIVERY_LEASE": "2"}
        self._environment |= {f"LEADLINE_{name}": str(value) for name, value in settings.items()}
        self._services, self._twice, self._probes, self._started = services, twice, probes, 0
        self.nats = nats

    def of(self, service):
        return [replica for replica in self.replicas if replica.service == service]

    def pick(self, service):
        return random.choice(self.of(service) or [None])

    def holding(self, port):
        """The replica at the client's end of a connection."""
        [replica] = [item for item in self.replicas if port in item.ports(psutil.CONN_ESTABLISHED)]
        return replica

    def kill(self, *replicas):
        for replica in replicas:
            replica.process.kill()
            replica.process.wait()
            self.replicas.remove(replica)

    async def kill_servers(self, *names):
        """With their children. The home starts them again, as under `leadline up`."""
        processes = self.home.state().processes
        parents = [psutil.Process(processes[name][0]) for name in names]
        for parent in parents:
            parent.suspend()
        doomed = [process for parent in parents for process in (*parent.children(), parent)]
        for process in doomed:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        await until(lambda: not any(map(is_alive, doomed)))
        await until(lambda: all(self.home.state().processes[name] != processes[name] for name in names))
        await eventually(self._postgres_answers, PATIENCE)

    def replenish(self):
        for service in self._services:
            for _ in range(len(self.of(service)), 1 + (service in self._twice)):
                self.add(service)

    def add(self, service):
        self._started += 1
        log = self.home.folder("logs") / f"serve-{service}-{self._started}.log"
        probe_port = free_port() if self._probes else None
        with log.open("wb") as output:
            process = psutil.Popen(
                [LEADLINE, "serve", service, "--port", "0"],
                env=self._environment | {"LEADLINE_PROBE_PORT": str(probe_port or "")},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        self.replicas.append(replica := Replica(service, process, log, probe_port))
        return replica

    async def drain(self, replica):
        """Gives its exit status."""
        replica.process.terminate()
        await until(lambda: replica.process.poll() is not None)
        self.replicas.remove(replica)
        return replica.process.returncode

    async def heal(self):
        self.replenish()
        await until(lambda: all(replica.is_ready() for replica in self.replicas))
        if self.admin:
            await self.admin.aclose()
        self.url = self.of("gateway")[0].url
        self.admin = Api(self.url, self.key)

    async def blocked(self, database, table):
        """Once something waits for a lock on the table: its replica, and its process in PostgreSQL."""
        sql = """SELECT client_port, pid FROM pg_locks JOIN pg_stat_activity USING (pid)
                 WHERE NOT granted AND datname = current_database() AND relation = $1::text::regclass"""
        [(port, backend), *_] = await eventually(lambda: self.sql(database, sql, table), PATIENCE)
        return self.holding(port), backend

    @asynccontextmanager
    async def frozen(self, database, table):
        """Whatever writes to the table waits, and reading goes on."""
        async with self.locked(database, f"{table} IN SHARE MODE"):
            yield

    def errors(self):
        """Every line of a service's log at the level `error`."""
        lines = [line for log in self.home.folder("logs").glob("serve-*") for line in log.read_text().splitlines()]
        return [json.loads(line) for line in lines if '"level": "error"' in line]

    async def _postgres_answers(self):
        with suppress(OSError, asyncpg.PostgresError):
            return await self.sql("leadline", "SELECT true")
        return False


@asynccontextmanager
async def running_cluster(folder, services=serving.SERVICES, clustered=False, **options):
    """`clustered` puts three NATS servers in the place of one."""
    home = Home(folder)
    with home.locked():
        async with AsyncExitStack() as stack:
            nats = await stack.enter_async_context(three_nodes(home)) if clustered else None
            given = {"LEADLINE_NATS_URL": nats.url} if nats else {}
            reach = await stack.enter_async_context(servers.running(home, "", environment=given))
            cluster = Cluster(home, reach | {"stream_replicas": 3 if nats else 1}, services, nats=nats, **options)
            try:
                await cluster.heal()
                yield cluster
            finally:
                await asyncio.to_thread(cluster.kill, *cluster.replicas)
