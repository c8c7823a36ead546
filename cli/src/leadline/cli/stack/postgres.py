"""The private PostgreSQL."""

import asyncio
import os
import pwd
import shutil
import subprocess
from pathlib import Path
from typing import Any

import asyncpg

from leadline.cli.failure import CommandFailed
from leadline.cli.home import Home
from leadline.cli.stack.children import Child, Children
from leadline.cli.terminal import progress


def url(home: Home, port: int, database: str = "leadline") -> str:
    return f"postgresql://leadline:{home.secrets().postgres}@127.0.0.1:{port}/{database}?sslmode=disable"


def _access(folder: Path) -> tuple[Path, dict[str, Any]]:
    """The path by which PostgreSQL reaches its folder, and how to start it.

    It refuses to run as root, so root hands it to `nobody`. That user cannot walk through a private
    home, and opening the home up would expose it. An inherited descriptor leads straight to the folder.
    """
    environment = {"LC_ALL": "C", "PATH": os.defpath}
    if os.geteuid() != 0:
        return folder, {"env": environment, "cwd": folder}
    nobody = pwd.getpwnam("nobody")
    if folder.stat().st_uid != nobody.pw_uid:
        for path in (*folder.rglob("*"), folder):
            os.chown(path, nobody.pw_uid, nobody.pw_gid, follow_symlinks=False)
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
    return Path(f"/proc/self/fd/{descriptor}"), {
        "env": environment,
        "cwd": "/",
        "pass_fds": [descriptor],
        **user,
    }


def _initialise(programs: Path, folder: Path, password: str, reached_as: Path, options: dict[str, Any]) -> None:
    """Beside the real place and then renamed, so that an interrupted first start leaves no half cluster."""
    progress("Creating the database")
    shutil.rmtree(folder / "new", ignore_errors=True)
    password_file = folder / "password"
    password_file.write_text(password)
    password_file.chmod(0o444)
    flags = "--username=leadline --auth=scram-sha-256 --encoding=UTF8 --locale=C"
    unicode_case = "--locale-provider=builtin --builtin-locale=C.UTF-8"
    paths = [f"--pgdata={reached_as / 'new'}", f"--pwfile={reached_as / 'password'}"]
    try:
        command = [str(programs / "initdb"), *flags.split(), *unicode_case.split(), *paths]
        done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    finally:
        password_file.unlink()
    if done.returncode:
        raise CommandFailed(f"PostgreSQL could not create its data in {folder}:\n{done.stderr.strip()}")
    (folder / "new").rename(folder / "data")


async def start(home: Home, children: Children, programs: Path) -> str:
    folder, port = home.folder("postgres"), children.port("postgres")
    reached_as, options = _access(folder)
    settings = {
        "port": port,
        "listen_addresses": "127.0.0.1",
        "unix_socket_directories": "",
        "cluster_name": folder.stat().st_ino,
        "timezone": "UTC",
        "max_connections": 200,
        "shared_buffers": "64MB",
        "work_mem": "32MB",
        "max_wal_size": "2GB",
        # Nothing replicates this server, so a new table's rows are synced at commit and not written twice.
        "wal_level": "minimal",
        "max_wal_senders": 0,
        "io_method": "sync",
        "jit": "off",
        "log_checkpoints": "off",
        "log_min_error_statement": "panic",
    }
    command: list[str | Path] = [programs / "postgres", "-D", reached_as / "data"]
    command += [part for name, value in settings.items() for part in ("-c", f"{name}={value}")]

    async def is_ready() -> bool:
        try:
            connection = await asyncpg.connect(url(home, port, "postgres"), timeout=5)
        except (OSError, asyncpg.CannotConnectNowError, asyncpg.PostgresConnectionError):
            return False
        if not await connection.fetchval("SELECT true FROM pg_database WHERE datname = 'leadline'"):
            await connection.execute("CREATE DATABASE leadline")
        await connection.execute("REVOKE ALL ON DATABASE leadline, postgres FROM PUBLIC")
        await connection.close()
        return True

    try:
        if not (folder / "data").exists():
            await asyncio.to_thread(_initialise, programs, folder, home.secrets().postgres, reached_as, options)
        # The home's lock proves that this is stale, whatever process now has the id in it.
        (folder / "data" / "postmaster.pid").unlink(missing_ok=True)
        await children.start(Child("postgres", command, is_ready, options))
    except PermissionError:
        raise CommandFailed(
            f"PostgreSQL cannot be run from {programs}. Set LEADLINE_PROGRAMS to a folder that all users can read."
        ) from None
    return url(home, port)
