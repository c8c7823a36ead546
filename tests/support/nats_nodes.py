"""A JetStream cluster of three servers on loopback, any of which can be killed."""

import json
import random
import secrets
import socket
import subprocess
from contextlib import asynccontextmanager, suppress

import httpx

from leadline.cli.stack import programs
from leadline.cli.stack.accounts import accounts
from support.stack import eventually

CLIENT = "outsider"
"""The one login for events."""
_ports = iter(random.sample(range(12_000, 32_000), 20_000))


def free_port():
    """Each once, and from below those that the system gives to connections."""
    for port in _ports:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise LookupError("No port is free.")


def _streams_in(report):
    return [stream for account in report.get("account_details", []) for stream in account.get("stream_detail", [])]


class Nodes:
    def __init__(self, home, program):
        self._home, self._program, self._processes = home, program, {}
        self._clients, self._routes, self._monitors = ([free_port() for _ in range(3)] for _ in range(3))
        self.url = ",".join(f"nats://leadline:{home.secrets().nats}@127.0.0.1:{port}" for port in self._clients)
        self._password = secrets.token_hex(16)
        self.client_urls = [f"nats://{CLIENT}:{self._password}@127.0.0.1:{port}" for port in self._clients]

    def start(self, number):
        folder = self._home.folder(name := f"nats-{number}")
        config = {
            "server_name": name,
            "listen": f"127.0.0.1:{self._clients[number]}",
            "http": f"127.0.0.1:{self._monitors[number]}",
            "jetstream": {"store_dir": "."},
            "accounts": accounts(self._home.secrets().nats, {CLIENT: self._password}),
            "cluster": {
                "name": "leadline",
                "listen": f"127.0.0.1:{self._routes[number]}",
                "routes": [f"nats://127.0.0.1:{port}" for port in self._routes],
            },
        }
        (folder / "nats.conf").write_text(json.dumps(config, indent=2))
        with (self._home.folder("logs") / f"{name}.log").open("ab") as log:
            command = [self._program, "-c", "nats.conf"]
            self._processes[number] = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)

    def kill(self, number):
        process = self._processes.pop(number)
        process.kill()
        process.wait()

    def stop(self):
        for number in list(self._processes):
            self.kill(number)

    async def heal(self):
        """Until every stream has all its copies. In NATS 2.9, `/healthz` can fail for ever over an idle consumer."""
        for number in {0, 1, 2} - self._processes.keys():
            self.start(number)

        async def are_current():
            with suppress(httpx.TransportError):
                reports = [await self._report(number) for number in range(3)]
                led = [
                    stream["cluster"].get("replicas", ())
                    for number, report in enumerate(reports)
                    for stream in _streams_in(report)
                    if stream.get("cluster", {}).get("leader") == f"nats-{number}"
                ]
                return (
                    all(report.get("meta_cluster", {}).get("leader") for report in reports)
                    and len(led) == len(_streams_in(reports[0]))
                    and all([copy["current"] for copy in copies] == [True, True] for copies in led)
                )
            return False

        await eventually(are_current, 120)

    async def streams(self):
        """By name, each stream's details, as one of the servers sees them."""
        return {stream["name"]: stream for stream in _streams_in(await self._report(min(self._processes)))}

    async def waiting(self):
        """By consumer, what it has yet to acknowledge. NATS 2.9 leaves acknowledged messages in some copies."""
        return {
            consumer["name"]: count
            for number in range(3)
            for stream in _streams_in(await self._report(number))
            for consumer in stream.get("consumer_detail", [])
            if consumer.get("cluster", {}).get("leader") == f"nats-{number}"
            and (count := consumer["num_pending"] + consumer["num_ack_pending"])
        }

    async def leader_of(self, stream):
        async def leader():
            return (await self.streams())[stream]["cluster"].get("leader")

        return int((await eventually(leader, 60)).removeprefix("nats-"))

    async def _report(self, number):
        async with httpx.AsyncClient(verify=False, trust_env=False, timeout=10) as client:
            return (
                await client.get(f"http://127.0.0.1:{self._monitors[number]}/jsz?consumers=true&config=true")
            ).json()


@asynccontextmanager
async def three_nodes(home):
    nodes = Nodes(home, await programs.nats_server())
    try:
        await nodes.heal()
        yield nodes
    finally:
        nodes.stop()
