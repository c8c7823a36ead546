"""Child processes that are started, watched and stopped, and found again after a `kill -9`."""

import asyncio
import random
import signal
import socket
import subprocess
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil
import structlog

from leadline.cli.failure import CommandFailed
from leadline.cli.home import Home
from leadline.cli.terminal import progress

log = structlog.get_logger(__name__)

_PORTS = range(12_000, 32_000)
_START_TIMEOUT = 120
"""Long enough for PostgreSQL to recover from a crash."""


@dataclass(frozen=True)
class Child:
    name: str
    command: list[str | Path]
    is_ready: Callable[[], Awaitable[bool]]
    options: dict[str, Any] = field(default_factory=dict)
    """For `subprocess.Popen`."""


async def accepts(port: int) -> bool:
    try:
        _, writer = await asyncio.open_connection("127.0.0.1", port)
    except OSError:
        return False
    writer.close()
    return True


def _end(processes: list[psutil.Process]) -> None:
    """SIGINT is a quick, clean shutdown for all three servers."""
    family = list(processes)
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            family += process.children(recursive=True)
            process.send_signal(signal.SIGINT)
    deadline = time.monotonic() + 20
    while (alive := [process for process in family if _is_alive(process)]) and time.monotonic() < deadline:
        time.sleep(0.02)
    for process in alive:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def _is_alive(process: psutil.Process) -> bool:
    # In a container with no init, a dead orphan stays a zombie for ever.
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _works_in(process: psutil.Process, folder: Path) -> bool:
    try:
        return Path(process.cwd()).is_relative_to(folder.resolve())
    except psutil.AccessDenied:
        # Root without CAP_SYS_PTRACE, as in most containers, cannot look at another user's process.
        return any(argument == f"cluster_name={folder.stat().st_ino}" for argument in process.cmdline())


class Children:
    """Use only while holding the home's lock."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._state = home.state()
        self._running: dict[str, tuple[Child, subprocess.Popen[bytes]]] = {}

    def end_leftovers(self) -> None:
        if leftovers := self._recorded():
            progress(f"Stopping {len(leftovers)} server(s) left by a run that was killed")
            _end(leftovers)
        self._state.processes.clear()

    def port(self, name: str, wanted: int | None = None) -> int:
        """The one used last time if it is still free, and otherwise any that the system would not give to another."""
        for port in filter(None, (wanted or self._state.ports.get(name), *random.SystemRandom().sample(_PORTS, 200))):
            with suppress(OSError), socket.create_server(("127.0.0.1", port)):
                self._state.ports[name] = port
                return port
        raise CommandFailed(f"There is no free port for {name} between {_PORTS[0]} and {_PORTS[-1]}.")

    def announce(self, url: str) -> None:
        self._state.url = url
        self._home.save(self._state)

    async def start(self, child: Child) -> None:
        log_file = self._home.folder("logs") / f"{child.name}.log"
        process = self._spawn(child, log_file)
        deadline = time.monotonic() + _START_TIMEOUT
        while not await child.is_ready():
            if process.poll() is not None or time.monotonic() > deadline:
                tail = "\n".join(log_file.read_text(errors="replace").splitlines()[-8:])
                raise CommandFailed(f"{child.name} did not start. The end of {log_file}:\n{tail}")
            await asyncio.sleep(0.02)

    async def restart_the_dead(self) -> None:
        while True:
            await asyncio.sleep(1)
            for child, process in list(self._running.values()):
                if process.poll() is not None:
                    progress(f"{child.name} stopped with status {process.returncode}; starting it again")
                    try:
                        await self.start(child)
                    except CommandFailed as error:
                        log.error("restart failed", server=child.name, error=str(error))

    def stop(self) -> None:
        _end(self._recorded())
        for _, process in self._running.values():
            process.wait()
        self._state.processes.clear()
        self.announce("")

    def _spawn(self, child: Child, log_file: Path) -> subprocess.Popen[bytes]:
        with log_file.open("ab") as output:
            # In a session of its own, a child does not get the terminal's Ctrl-C before the services stop.
            process = subprocess.Popen(
                child.command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                **child.options,
            )
        self._running[child.name] = child, process
        self._state.processes[child.name] = process.pid, psutil.Process(process.pid).create_time()
        self._home.save(self._state)
        return process

    def _recorded(self) -> list[psutil.Process]:
        found = []
        for name, (pid, started) in self._state.processes.items():
            with suppress(psutil.Error):
                process = psutil.Process(pid)
                # A copy of a running home lists the original's servers, which are not ours to stop.
                ours = name in self._running or _works_in(process, self._home.path / name)
                if ours and abs(process.create_time() - started) < 2 and _is_alive(process):
                    found.append(process)
        return found
