"""The `leadline` command, as real processes."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

LEADLINE = str(Path(sys.executable).with_name("leadline"))


@dataclass
class Finished:
    status: int
    out: str
    err: str


def environment(**variables):
    own = {name: value for name, value in os.environ.items() if not name.startswith("LEADLINE_")}
    programs = {name: value for name, value in os.environ.items() if name == "LEADLINE_PROGRAMS"}
    usual = {"COLUMNS": "160", "LEADLINE_LOCAL_EMBEDDINGS": "off"}
    return own | programs | usual | {f"LEADLINE_{name}": str(value) for name, value in variables.items()}


async def leadline(*arguments, stdin=b"", **variables):
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        LEADLINE, *arguments, env=environment(**variables), stdin=pipe, stdout=pipe, stderr=pipe
    )
    out, err = await process.communicate(stdin)
    return Finished(process.returncode, out.decode(), err.decode())


@asynccontextmanager
async def started(*arguments, until, **variables):
    """A command that keeps running. Yields once it has printed `until`; `output` is what it printed so far."""
    process = await asyncio.create_subprocess_exec(
        LEADLINE,
        *arguments,
        env=environment(**variables),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        process.output = ""
        while until not in process.output:
            line = await process.stdout.readline()
            assert line, process.output
            process.output += line.decode()
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.communicate()


def settings_of(stack):
    """The variables by which a separate process joins the test's stack."""
    secrets = ("database_url", "nats_url", "redis_url", "secret_key")
    variables = {name.upper(): getattr(stack.settings, name).get_secret_value() for name in secrets}
    return variables | {"TURN_LEASE": stack.settings.turn_lease}
