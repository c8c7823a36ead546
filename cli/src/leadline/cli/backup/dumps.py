"""pg_dump and pg_restore, streamed to and from an archive."""

import asyncio
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit
from zipfile import ZipFile

from leadline.cli.failure import CommandFailed
from leadline.cli.stack import programs


def in_database(url: str, name: str) -> str:
    return urlsplit(url)._replace(path=f"/{name}").geturl()


@contextmanager
def _running(program: Path, url: str, *options: str, **pipes: Any) -> Iterator["subprocess.Popen[Any]"]:
    """The password goes in a variable, because a command line is visible to every user of the machine."""
    parts = urlsplit(url)
    user, _, server = parts.netloc.rpartition("@")
    public = parts._replace(netloc=f"{user.partition(':')[0]}@{server}".lstrip("@")).geturl()
    variables = os.environ | ({"PGPASSWORD": unquote(parts.password)} if parts.password else {})
    with tempfile.TemporaryFile() as errors:
        command = [str(program), f"--dbname={public}", "--no-password", *options]
        with suppress(BrokenPipeError), subprocess.Popen(command, env=variables, stderr=errors, **pipes) as process:
            yield process
        if process.wait():
            errors.seek(0)
            raise CommandFailed(errors.read().decode(errors="replace").strip() or f"{program.name} was stopped.")


async def dump(url: str, archive: ZipFile, member: str) -> None:
    program = await programs.conda_programs() / "pg_dump"

    def run() -> None:
        with (
            _running(program, url, "--format=custom", "--compress=zstd", stdout=subprocess.PIPE) as process,
            archive.open(member, "w", force_zip64=True) as target,
        ):
            assert process.stdout
            shutil.copyfileobj(process.stdout, target)

    await asyncio.to_thread(run)


async def load(url: str, archive: ZipFile, member: str, *options: str) -> None:
    """All of it or none."""
    program = await programs.conda_programs() / "pg_restore"

    def run() -> None:
        with (
            _running(program, url, "--single-transaction", "--no-owner", *options, stdin=subprocess.PIPE) as process,
            archive.open(member) as source,
        ):
            assert process.stdin
            shutil.copyfileobj(source, process.stdin)

    await asyncio.to_thread(run)
