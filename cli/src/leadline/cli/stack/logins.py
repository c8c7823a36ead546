"""The private NATS server's configuration, with the outside logins that the home keeps."""

import json
import secrets
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from filelock import FileLock

from leadline.cli.failure import CommandFailed
from leadline.cli.home import Home
from leadline.cli.stack.accounts import ACCOUNT, accounts, check_name

LOGINS = "nats-logins.json"


def _read(home: Home) -> dict[str, str]:
    path = home.path / LOGINS
    return json.loads(path.read_bytes()) if path.exists() else {}


def _config(home: Home) -> Path:
    return home.folder("nats") / "nats.conf"


def configure(home: Home, listen: str) -> None:
    # In a file, because a command line is visible to every user of the machine.
    config = {"listen": listen, "jetstream": {"store_dir": "."}, "accounts": accounts(home.secrets().nats, _read(home))}
    home.write(_config(home), json.dumps(config, indent=2))


def adopt_streams(home: Home) -> None:
    """Those of a server that had no accounts. JetStream knows a stream's account only by its folder."""
    store = home.folder("nats") / "jetstream"
    if (store / "$G").is_dir() and not (store / ACCOUNT).exists():
        (store / "$G").rename(store / ACCOUNT)


def _reload(home: Home, server: psutil.Process) -> None:
    log = home.path / "logs" / "nats.log"
    with log.open("rb") as lines:
        lines.seek(0, 2)
        server.send_signal(signal.SIGHUP)
        written, deadline = b"", time.monotonic() + 10
        while b"Reloaded server configuration" not in (written := written + lines.read()):
            if time.monotonic() > deadline:
                raise CommandFailed(f"NATS has not taken the change. See {log}, and restart Leadline.")
            time.sleep(0.02)


@contextmanager
def _changing(home: Home) -> Iterator[dict[str, str]]:
    if not home.is_running() or "nats" not in (state := home.state()).processes:
        raise CommandFailed(
            f"No `leadline up` is running its own NATS with the home {home.path}. "
            "For a server of your own, `leadline nats accounts` prints the configuration."
        )
    with FileLock(home.path / "logins.lock"):
        yield (logins := _read(home))
        if logins != _read(home):
            home.write(home.path / LOGINS, json.dumps(logins, indent=2))
            configure(home, json.loads(_config(home).read_bytes())["listen"])
            # NATS 2.9 connects a new account's imports only at the reload after the one that adds it.
            for _ in range(2):
                _reload(home, psutil.Process(state.processes["nats"][0]))


def add(home: Home, name: str) -> str:
    """Returns its URL."""
    check_name(name)
    with _changing(home) as logins:
        password = logins.setdefault(name, secrets.token_hex(32))
    return f"nats://{name}:{password}@127.0.0.1:{home.state().ports['nats']}"


def remove(home: Home, name: str) -> None:
    with _changing(home) as logins:
        if logins.pop(name, None) is None:
            raise CommandFailed(f"There is no login '{name}'. The logins: {', '.join(logins) or 'none'}.")
