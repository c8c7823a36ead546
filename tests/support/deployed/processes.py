"""Containers as plain processes, each with only its own variables. Host names and ports become free ones on loopback.

The local stack's programs stand in for the servers' images.
"""

import asyncio
import os
import random
import re
import shlex
import signal
import socket
import subprocess
from contextlib import asynccontextmanager, suppress

import asyncpg
import httpx
import psutil

from leadline.cli.stack import postgres, programs
from support.deployed.images import Image
from support.stack import eventually

PATIENCE = 180
_PORTS = "4222|5432|6222|6379|8000|8222|8420|8421|9090"
_ADDRESS = re.compile(rf"(?:(?<=[@/])([a-z][\w.-]*):)?(?<![\w])({_PORTS})\b")


class Processes:
    def __init__(self, folder, builder, server_path):
        self._folder, self._builder, self._server_path = folder, builder, server_path
        self._ports, self.running = {}, {}

    def port(self, host, inside):
        while (host, str(inside)) not in self._ports:
            # Below those that the system gives to outgoing connections.
            port = random.SystemRandom().randrange(12_000, 32_000)
            with suppress(OSError), socket.create_server(("127.0.0.1", port)):
                if port not in self._ports.values():
                    self._ports[host, str(inside)] = port
        return self._ports[host, str(inside)]

    def url(self, host, inside):
        return f"http://127.0.0.1:{self.port(host, inside)}"

    def log(self, host):
        return (self._folder / f"{host}.log").read_text(errors="replace")

    def place(self, container, inside):
        """Where a path of the container's is."""
        path = container.mounts.get(inside) or self._folder / container.host / inside.lstrip("/")
        if not path.exists():
            path.mkdir(parents=True)
        return path

    def image(self, container):
        if own := re.search(r"leadline-([\w-]+)", container.image):
            return self._builder.build({"SERVICE": {"chroma": "knowledge"}.get(own[1], own[1])})
        return Image(self._folder, {"PATH": self._server_path})

    async def start(self, container):
        options = self._options(container)
        command = [*(container.entrypoint or self.image(container).entrypoint), *container.arguments]
        command = [self._translated(container, word) for word in command]
        if is_postgres := container.image.startswith("postgres:"):
            command, options = self._as_postgres(container, command, options)
        with (self._folder / f"{container.host}.log").open("ab") as log:
            process = psutil.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **options)
        self.running[container.host] = container, process
        if is_postgres:
            await self.ready(container.host)
            await self._set_up_postgres(container)

    async def run(self, container):
        """To its end. Gives what it printed."""
        await self.start(container)
        _, process = self.running.pop(container.host)
        assert await asyncio.to_thread(process.wait, PATIENCE) == 0, self.log(container.host)
        return self.log(container.host)

    async def is_ready(self, host):
        container, process = self.running[host]
        assert process.poll() is None, self.log(host)
        return await self.passes_check(container)

    async def passes_check(self, container):
        if isinstance(container.check, tuple):
            with suppress(httpx.TransportError):
                async with httpx.AsyncClient(trust_env=False, verify=False) as client:
                    port, path = container.check
                    return (await client.get(self.url(container.host, port) + path)).is_success
            return False
        command = [self._translated(container, word) for word in container.check]
        done = await asyncio.to_thread(subprocess.run, command, capture_output=True, **self._options(container))
        return done.returncode == 0

    async def ready(self, *hosts):
        for host in hosts:

            async def check(host=host):
                return await self.is_ready(host) or await asyncio.sleep(0.3)

            await eventually(check, PATIENCE)

    async def stop(self, *hosts):
        """As an engine does. Gives their exit statuses."""
        return dict(zip(hosts, await asyncio.gather(*map(self._stop, hosts)), strict=True))

    async def _stop(self, host):
        container, process = self.running.pop(host)
        with suppress(psutil.NoSuchProcess):
            process.send_signal(signal.SIGINT if container.image.startswith("postgres:") else signal.SIGTERM)
        try:
            return await asyncio.to_thread(process.wait, container.grace)
        except psutil.TimeoutExpired:
            process.kill()
            return process.wait()

    def _translated(self, container, text):
        def address(match):
            return f"{'127.0.0.1:' if match[1] else ''}{self.port(match[1] or container.host, match[2])}"

        text = re.sub(r"\b0\.0\.0\.0\b", "127.0.0.1", _ADDRESS.sub(address, text))
        for inside in container.mounts:
            if text == inside or text.startswith(f"{inside}/"):
                return str(self.place(container, inside)) + text.removeprefix(inside)
        return text

    def _options(self, container):
        variables = self.image(container).variables | container.variables
        variables = {
            name: text if name == "PATH" else self._translated(container, text) for name, text in variables.items()
        }
        home, scratch = self.place(container, "/home/leadline"), self.place(container, "/tmp")
        return {"env": variables | {"HOME": str(home), "TMPDIR": str(scratch)}, "cwd": home}

    def _as_postgres(self, container, command, options):
        """What that image's entry point does."""
        variables, folder = options["env"], self.place(container, "/var/lib/postgresql")
        (folder / "password").write_text(variables["POSTGRES_PASSWORD"])
        reached_as, options = postgres._access(folder)
        options["env"]["PATH"] = variables["PATH"]
        given = [f"--username={variables['POSTGRES_USER']}", *shlex.split(variables["POSTGRES_INITDB_ARGS"])]
        paths = [f"--pwfile={reached_as}/password", f"--pgdata={reached_as}/data"]
        subprocess.run(["initdb", "--no-sync", *given, *paths], capture_output=True, check=True, **options)
        return [*command, "-D", f"{reached_as}/data", "-h", "127.0.0.1", "-k", ""], options

    async def _set_up_postgres(self, container):
        user, password = container.variables["POSTGRES_USER"], container.variables["POSTGRES_PASSWORD"]
        given = [path for inside, path in container.mounts.items() if inside.startswith("/docker-entrypoint-initdb.d")]
        scripts = [file.read_text() for path in given for file in (sorted(path.iterdir()) if path.is_dir() else [path])]
        for database, script in (("postgres", f"CREATE DATABASE {user}"), *((user, each) for each in scripts)):
            server = f"postgresql://{user}:{password}@127.0.0.1:{self.port(container.host, 5432)}"
            connection = await asyncpg.connect(f"{server}/{database}")
            await connection.execute(script)
            await connection.close()


@asynccontextmanager
async def processes_in(folder, builder=None):
    path = os.pathsep.join(
        map(str, [await programs.conda_programs(), (await programs.nats_server()).parent, os.defpath])
    )
    processes = Processes(folder, builder, path)
    try:
        yield processes
    finally:
        for is_ours in (True, False):
            running = processes.running.items()
            await processes.stop(*(host for host, (each, _) in running if ("serve" in each.arguments) == is_ours))
