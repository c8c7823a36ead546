"""A private Leadline to evaluate, and a direct line to its databases for the expected rows."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import asyncpg

from leadline.cli import scoring, serving
from leadline.cli.client import Client
from leadline.cli.evaluation.cases import Case
from leadline.cli.home import Home
from leadline.cli.stack import servers
from leadline.runtime import telemetry
from leadline.runtime.settings import Settings


@dataclass(frozen=True)
class Bench:
    settings: Settings
    client: Client
    verbose: bool

    def dsn(self, database: str) -> str:
        return self.settings.database_url.get_secret_value().replace("/leadline?", f"/{database}?")

    async def rows(self, database: str, sql: str) -> list[list[Any]]:
        connection = await asyncpg.connect(self.dsn(database))
        try:
            return [list(row) for row in await connection.fetch(sql)]
        finally:
            await connection.close()

    async def project(self, name: str, script: str) -> None:
        await self.rows("postgres", f"CREATE DATABASE {name}")
        connection = await asyncpg.connect(self.dsn(name))
        await connection.execute(script)
        await connection.close()
        await asyncio.to_thread(self.client.call, "connect_source", {"project_id": name, "dsn": self.dsn(name)})

    async def score(self, title: str, cases: list[Case]) -> None:
        scores = [await asyncio.to_thread(scoring.score, self.client, case, None, False) for case in cases]
        for item in scores:
            if item.verdict in ("wrong", "failed") or (self.verbose and item.verdict == "declined"):
                print(f"  {item.verdict}: {item.case.question}\n      {item.detail[:400]}")
                if item.verdict == "wrong":
                    print(f"      {item.case.sql}")
        print(f"{title}: {len(scores)} questions; {scoring.tally(scores)}", flush=True)


@asynccontextmanager
async def running(folder: Path, verbose: bool) -> AsyncIterator[Bench]:
    home = Home(folder)
    with home.locked(), serving.listen("127.0.0.1", 0) as listener:
        telemetry.configure("evals", home.folder("logs") / "leadline.log")
        url = serving.url_of(listener)
        async with servers.running(home, url) as reach:
            settings = serving.read_settings(reach)
            os.environ |= {"LEADLINE_URL": url, "LEADLINE_TOKEN": reach["admin_key"]}
            async with serving.services_running(serving.SERVICES, settings, listener):
                yield Bench(settings, Client(), verbose)
