"""Running services: all of them on a private stack, or one."""

import asyncio
import gc
import importlib
import os
import signal
import socket
from collections.abc import AsyncIterator, Coroutine, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import cache
from types import ModuleType
from typing import Any

import uvloop
from pydantic import ValidationError
from pydantic_settings import SettingsError

from leadline.cli.failure import CommandFailed
from leadline.cli.home import Home
from leadline.cli.stack import servers
from leadline.cli.terminal import progress, say
from leadline.contracts.access import SERVICE
from leadline.contracts.credentials import CREATE_SIGN_IN_LINK
from leadline.contracts.errors import LeadlineError
from leadline.contracts.identity import RESOLVE_USER, ForUser, OfUser
from leadline.contracts.registry import PINGS
from leadline.identity.accounts import FIRST_ADMIN
from leadline.runtime import telemetry
from leadline.runtime.bus import Bus
from leadline.runtime.lifetime import Lifetime
from leadline.runtime.settings import Settings

SERVICES = (*PINGS, "gateway")
MCP = "mcp-gateway"
_PORTS = {"gateway": 8420, MCP: 8421}
_NOTICE = 3
"""Seconds for which a gateway that has probes still takes requests, after it has said that it is not ready."""
_lives: list[Lifetime] = []
"""For the signals to reach."""


def listen(host: str, port: int, option: str = "--port") -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise CommandFailed(
            f"Cannot listen on {host}, port {port}: {reason}. Choose another with {option} or --host."
        ) from None


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def read_settings(values: dict[str, Any]) -> Settings:
    try:
        return Settings(**values)
    except ValidationError as error:
        problems = [f"LEADLINE_{str(item['loc'][0]).upper()}: {item['msg']}" for item in error.errors()]
        raise CommandFailed("\n".join(["Some settings are missing or wrong.", *problems])) from None
    except SettingsError as error:
        raise CommandFailed(f"A setting that must be JSON is not: {error}.") from None


@cache
def _imported(service: str) -> ModuleType:
    """What an import makes lives for ever, so the garbage collector is spared it, then and later."""
    gc.disable()
    try:
        return importlib.import_module(f"leadline.{service.replace('-', '_')}.main")
    finally:
        gc.freeze()
        # A result is thousands of short-lived lists, which the default of 700 would walk again and again.
        gc.set_threshold(20_000)
        gc.enable()


@asynccontextmanager
async def services_running(
    names: Iterable[str],
    settings: Settings,
    listener: socket.socket | None = None,
    alone: bool = False,
    life: Lifetime | None = None,
) -> AsyncIterator[None]:
    """The gateway's port also serves /mcp, unless each service runs `alone` with a port of its own.

    Requests end first, then all work, and then the calls on which those two rely.
    """
    life = life or Lifetime()
    services: list[Any] = []

    async def finish_work() -> None:
        await asyncio.gather(*(service.finish_work(life) for service in services))

    async with AsyncExitStack() as stack, AsyncExitStack() as doors:
        doors.push_async_callback(finish_work)
        for name in names:
            main = _imported(name)
            if name == "gateway":
                mcp = None if alone else await doors.enter_async_context(_imported(MCP).endpoint(settings))
                await doors.enter_async_context(main.running(settings, listener, life, mcp))
                continue
            await stack.enter_async_context((service := main.build(settings)).running(life))
            services.append(service)
            if name == MCP and alone:
                await doors.enter_async_context(main.listening(settings, listener, life))
        yield


@asynccontextmanager
async def _living(settings: Settings, host: str) -> AsyncIterator[Lifetime]:
    """Probes are answered from before the migrations until after the drain."""
    life = Lifetime(settings.drain_seconds, notice=0 if settings.probe_port is None else _NOTICE)
    _lives.append(life)
    async with AsyncExitStack() as stack:
        if settings.probe_port is not None:
            from leadline.runtime import probes

            listener = stack.enter_context(listen(host, settings.probe_port, "LEADLINE_PROBE_PORT"))
            await stack.enter_async_context(probes.serving(life, listener))
        yield life


async def _until_stopped(life: Lifetime) -> None:
    life.has_started = True
    try:
        await asyncio.Event().wait()
    finally:
        life.begin_drain()


def _folders(home: Home) -> dict[str, Any]:
    return {name: os.environ.get(f"LEADLINE_{name.upper()}") or home.folder(name) for name in ("skills", "scenarios")}


async def up(host: str, port: int, demo_rows: int | None) -> None:
    home = Home()
    with home.locked(), listen(host, port) as listener:
        telemetry.configure("leadline", home.folder("logs") / "leadline.log")
        url = url_of(listener)
        async with servers.running(home, url) as reach:
            public_url = os.environ.get("LEADLINE_PUBLIC_URL") or url
            settings = read_settings({**reach, **_folders(home), "public_url": public_url})
            async with _living(settings, host) as life, services_running(PINGS, settings, life=life):
                link = await _prepare(settings, demo_rows)
                # The gateway comes last, so that a healthy Leadline is also a ready one.
                async with services_running(["gateway"], settings, listener, life=life):
                    say(f"Leadline is running at {url}", "bold green")
                    say(f"Sign in with this link, which works once: {link}")
                    say(f"Data and logs are in {home.path}. Ctrl-C stops everything.", "dim")
                    await _until_stopped(life)


async def _prepare(settings: Settings, demo_rows: int | None) -> str:
    """Sets up the demo if it is wanted, and returns a sign-in link."""
    bus = Bus.of(settings, "up")
    async with bus.running():
        admin = await bus.call(RESOLVE_USER, OfUser(user_id=FIRST_ADMIN), SERVICE)
        if demo_rows:
            from leadline.cli.demo.install import install, install_records

            await install(settings, bus, admin, demo_rows)
            await install_records(settings, bus, admin)
        return (await bus.call(CREATE_SIGN_IN_LINK, ForUser(), admin)).url


async def serve(name: str, host: str, port: int | None) -> None:
    if name not in SERVICES:
        raise CommandFailed(f"There is no service '{name}'. The services: {', '.join(SERVICES)}.")
    telemetry.configure(f"leadline-{name}")
    home, values = Home(), {}
    if not os.environ.get("LEADLINE_NATS_URL") and home.is_running():
        values = servers.of_running_home(home) | _folders(home)
        values["public_url"] = os.environ.get("LEADLINE_PUBLIC_URL") or home.state().url
    settings = read_settings(values)
    listener = listen(host, _PORTS[name] if port is None else port) if name in _PORTS else None
    async with _living(settings, host) as life, services_running([name], settings, listener, alone=True, life=life):
        await _until_stopped(life)


def run_until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """A signal unwinds the work once. Another cuts the drain short, but cannot interrupt the clean-up."""

    async def main() -> None:
        task = asyncio.create_task(work)

        def stop() -> None:
            if task.cancelling():
                for life in _lives:
                    life.hurry()
                return
            with suppress(OSError):  # After SIGHUP there is no terminal to write to.
                progress("Stopping")
            task.cancel()

        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(number, stop)
        with suppress(asyncio.CancelledError):
            await task

    try:
        uvloop.run(main())
    except LeadlineError as error:
        raise CommandFailed(error.message) from None
    finally:
        telemetry.close()
