"""Leadline, the model and each peer as processes of their own, on one PostgreSQL."""

import asyncio
import os
import socket
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import aiohttp
import asyncpg

from benchmarks.questions import Question, Rows, as_rows, questions
from leadline.cli.home import Home
from leadline.cli.stack import servers
from leadline.contracts.registry import OPERATIONS
from leadline.query import store
from leadline.query.semantic.building import build_model
from leadline.query.semantic.document import read_document
from leadline.query.semantic.facts import Facts
from leadline.query.semantic.model import Model
from leadline.runtime.database import use_json

PEERS = Path(__file__).with_name("peers")
_OUTSIDE = ("LEADLINE_", "OTEL_", "LANGFUSE_", "LANGSMITH_", "LANGCHAIN_", "OPENAI_")
"""Variables that could point a system at something other than the benchmark's own servers."""


@dataclass
class Arena:
    folder: Path
    peers_python: str
    seed: int
    http: aiohttp.ClientSession
    stack: AsyncExitStack
    unasked: Iterator[Question]
    urls: dict[str, str] = field(default_factory=dict)
    processes: dict[str, asyncio.subprocess.Process] = field(default_factory=dict)
    reach: dict[str, str] = field(default_factory=dict)
    misses: list[str] = field(default_factory=list)

    async def start(self, name: str, *command: str, **variables: str) -> None:
        """Returns once it answers on its port, for which `{port}` stands in the command."""
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        inherited = {k: v for k, v in os.environ.items() if k == "LEADLINE_PROGRAMS" or not k.startswith(_OUTSIDE)}
        log = self.stack.enter_context((self.folder / f"{name}.log").open("w"))
        self.processes[name] = process = await asyncio.create_subprocess_exec(
            *(part.replace("{port}", str(port)) for part in command), env=inherited | variables, stdout=log, stderr=log
        )
        self.stack.push_async_callback(_stop, process)
        self.urls[name] = f"http://127.0.0.1:{port}"
        while process.returncode is None:
            with suppress(aiohttp.ClientError):
                async with self.http.get(f"{self.urls[name]}/agent/health"):
                    return
            await asyncio.sleep(0.2)
        raise RuntimeError(f"{name} did not start: {(self.folder / f'{name}.log').read_text()}")

    async def start_peer(self, name: str) -> None:
        await self.sql("postgres", f"DROP DATABASE IF EXISTS peer_{name}")
        await self.sql("postgres", f"CREATE DATABASE peer_{name}")
        arguments = name, "{port}", self.urls["model"], str(self.folder / name)
        reach = {"DATA_DSN": self.dsn("leadline_demo"), "STORE_DSN": self.dsn(f"peer_{name}")}
        await self.start(name, self.peers_python, str(PEERS / "serve.py"), *arguments, **reach)

    def dsn(self, database: str) -> str:
        return self.reach["database_url"].replace("/leadline?", f"/{database}?")

    @asynccontextmanager
    async def connected(self, database: str) -> AsyncIterator["asyncpg.Connection[asyncpg.Record]"]:
        connection = await asyncpg.connect(self.dsn(database), server_settings={"TimeZone": "UTC"})
        try:
            yield connection
        finally:
            await connection.close()

    async def sql(self, database: str, script: str) -> None:
        async with self.connected(database) as connection:
            await connection.execute(script)

    async def expected(self, asked: list[Question]) -> list[Rows]:
        async with self.connected("leadline_demo") as demo:
            return [as_rows(await demo.fetch(question.sql)) for question in asked]

    async def model_of(self, project_id: str) -> Model:
        async with self.connected("leadline") as state:
            await use_json(state)
            await state.execute("SET search_path = query")
            stored = await store.read(state, project_id)
        assert stored
        return build_model(read_document(stored.working_yaml), Facts.model_validate_json(stored.facts))

    async def call(self, operation: str, **fields: Any) -> Any:
        route, headers = OPERATIONS[operation].route, {"Authorization": f"Bearer {self.reach['admin_key']}"}
        assert route
        url = self.urls["leadline"] + route.path.format_map({name: fields.pop(name) for name in route.parameters})
        async with self.http.request(route.method, url, json=fields, headers=headers) as reply:
            assert reply.status == 200, await reply.text()
            return await reply.json()

    def judge(self, what: str, ratio: float, most: float | None = None, least: float | None = None) -> None:
        is_met = (most is None or ratio <= most) and (least is None or ratio >= least)
        aim = f"at most {most:g}" if least is None else f"at least {least:g}"
        print(f"  {what}: {ratio:.2f} times; the aim is {aim}{'' if is_met else ', which is MISSED'}", flush=True)
        self.misses += [] if is_met else [what]


async def _stop(process: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError):
        process.terminate()
    await process.wait()


@asynccontextmanager
async def arena_in(folder: Path, peers_python: str, demo_rows: int, seed: int) -> AsyncIterator[Arena]:
    folder.mkdir(parents=True, exist_ok=True)
    today, home = datetime.now(UTC).date(), folder / "home"
    async with AsyncExitStack() as stack:
        limits = {"connector": aiohttp.TCPConnector(limit=0), "timeout": aiohttp.ClientTimeout(total=600)}
        http = await stack.enter_async_context(aiohttp.ClientSession(read_bufsize=2**20, **limits))  # type: ignore[arg-type]
        arena = Arena(folder, peers_python, seed, http, stack, unasked=iter(questions(today, seed)))
        command = str(Path(sys.executable).with_name("leadline")), "up", "--demo", "--demo-rows", str(demo_rows)
        await arena.start(
            "leadline", *command, "--port", "{port}", LEADLINE_HOME=str(home), LEADLINE_LOCAL_EMBEDDINGS="off"
        )
        await arena.start("model", sys.executable, "-m", "benchmarks.model", "{port}", str(today), str(seed))
        arena.reach = servers.of_running_home(Home(home))
        yield arena
