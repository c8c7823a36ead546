"""The three servers under Leadline: private ones, except where a URL names another."""

import asyncio
import os
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from leadline.cli.failure import CommandFailed
from leadline.cli.home import Home
from leadline.cli.stack import logins, postgres, programs
from leadline.cli.stack.children import Child, Children, accepts

_URLS = ("database_url", "nats_url", "redis_url")


def _nats_url(home: Home, port: int) -> str:
    return f"nats://leadline:{home.secrets().nats}@127.0.0.1:{port}"


def _valkey_url(home: Home, port: int) -> str:
    return f"redis://:{home.secrets().valkey}@127.0.0.1:{port}/0"


def _nats_address(children: Children, environment: Mapping[str, str]) -> tuple[str, int]:
    """Loopback, unless programs on other machines are to exchange events."""
    if not (wanted := environment.get("LEADLINE_NATS_PUBLIC_PORT")):
        return "127.0.0.1", children.port("nats")
    if not (wanted.isdecimal() and 0 < int(wanted) < 2**16):
        raise CommandFailed("LEADLINE_NATS_PUBLIC_PORT must be a port's number, such as 4222.")
    if children.port("nats", int(wanted)) != int(wanted):
        raise CommandFailed(f"NATS cannot listen on port {wanted}. Choose another LEADLINE_NATS_PUBLIC_PORT.")
    return "0.0.0.0", int(wanted)


async def _start_nats(home: Home, children: Children, program: Path, host: str, port: int) -> str:
    folder = home.folder("nats")
    logins.adopt_streams(home)
    logins.configure(home, f"{host}:{port}")
    options = {"cwd": folder, "env": {}}
    await children.start(Child("nats", [program, "-c", "nats.conf"], partial(accepts, port), options))
    return _nats_url(home, port)


async def _start_valkey(home: Home, children: Children, program: Path) -> str:
    folder, port = home.folder("valkey"), children.port("valkey")
    (folder / "valkey.conf").write_text(
        f'bind 127.0.0.1\nport {port}\nrequirepass {home.secrets().valkey}\nsave ""\n'
        "maxmemory 128mb\nmaxmemory-policy volatile-lru\n"
    )
    options = {"cwd": folder, "env": {}}
    await children.start(Child("valkey", [program, "valkey.conf"], partial(accepts, port), options))
    return _valkey_url(home, port)


def _given(environment: Mapping[str, str], names: tuple[str, ...]) -> dict[str, str]:
    return {name: value for name in names if (value := environment.get(f"LEADLINE_{name.upper()}"))}


def _keys(home: Home, environment: Mapping[str, str]) -> dict[str, str]:
    generated = {"secret_key": home.secrets().secret_key, "admin_key": home.secrets().admin_key}
    return generated | _given(environment, tuple(generated))


@asynccontextmanager
async def running(home: Home, url: str, environment: Mapping[str, str] = os.environ) -> AsyncIterator[dict[str, str]]:
    """Yields the settings that reach the servers. Hold the home's lock."""
    children = Children(home)
    children.end_leftovers()
    settings = _keys(home, environment) | _given(environment, _URLS)
    try:
        children.announce(url)
        if "nats_url" not in settings:
            program = await programs.nats_server()
            settings["nats_url"] = await _start_nats(home, children, program, *_nats_address(children, environment))
        if "redis_url" not in settings:
            valkey = await programs.conda_programs() / "valkey-server"
            settings["redis_url"] = await _start_valkey(home, children, valkey)
        if "database_url" not in settings:
            settings["database_url"] = await postgres.start(home, children, await programs.conda_programs())
        settings["fonts"] = environment.get("LEADLINE_FONTS") or str(await programs.fonts())
        settings["index"] = environment.get("LEADLINE_INDEX") or str(home.path / "index")
        watching = asyncio.create_task(children.restart_the_dead())
        try:
            yield settings
        finally:
            watching.cancel()
    finally:
        children.stop()


def of_running_home(home: Home) -> dict[str, str]:
    """The settings by which one more service joins a running `leadline up`."""
    state = home.state()
    makers = {"postgres": postgres.url, "nats": _nats_url, "valkey": _valkey_url}
    urls = {
        setting: make(home, state.ports[name])
        for setting, (name, make) in zip(_URLS, makers.items(), strict=True)
        if name in state.processes
    }
    folders = {"fonts": str(programs.font_folder()), "index": str(home.path / "index")}
    return _keys(home, os.environ) | urls | folders | _given(os.environ, (*_URLS, *folders))
