"""Three watchers, killed at random while they check rules and send alerts. Each incident must come exactly once."""

import argparse
import asyncio
import json
import os
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any
from uuid import UUID, uuid4

import asyncpg
from aiohttp import web
from pydantic import SecretStr

from leadline.cli import serving
from leadline.cli.home import Home
from leadline.cli.stack import servers
from leadline.contracts.access import SERVICE, Caller
from leadline.contracts.alerts import CHECK_ALERT_RULES, CREATE_ALERT_RULE, CheckRequest, NewRule, Rule
from leadline.contracts.channels import CREATE_CHANNEL, NewChannel
from leadline.contracts.data import CONNECT_SOURCE, NewSource
from leadline.contracts.identity import CREATE_USER, RESOLVE_USER, NewUser, OfUser
from leadline.contracts.registry import PINGS
from leadline.identity.accounts import FIRST_ADMIN
from leadline.runtime import telemetry
from leadline.runtime.bus import Bus
from leadline.runtime.database import Connection
from leadline.runtime.patience import call_patiently
from leadline.runtime.secrets import Vault
from leadline.runtime.settings import Settings

_SHOPS = 4
_PATIENCE = 240
_SECRET = SecretStr("whsec_" + "A" * 32)
# Each shop's takings halve five days ago, for one day, and again yesterday.
_SALES = f"""
CREATE TABLE sales AS
SELECT at AS sold_at, 'shop ' || shop AS shop, CASE WHEN current_date - at::date IN (1, 5) THEN 5 ELSE 10 END AS amount
FROM generate_series(current_date - 40, current_date + 1, interval '30 minutes') AS at,
     generate_series(1, {_SHOPS}) AS shop
"""
_YESTERDAY = "UPDATE sales SET amount = $1 WHERE sold_at::date = current_date - 1"
_IN_HAND = """SELECT EXISTS (SELECT FROM watcher.rules WHERE leased_until > now())
                  OR EXISTS (SELECT FROM watcher.errands WHERE attempts > 0 AND is_a_message)"""
_DONE = """SELECT NOT EXISTS (SELECT FROM watcher.rules WHERE project_id = $1 AND enabled AND due_at <= now())
              AND NOT EXISTS (SELECT FROM watcher.errands)
              AND NOT EXISTS (SELECT FROM notifier.deliveries WHERE project_id = $1 AND status = 'pending')"""


async def _until(holds: Callable[[], Awaitable[object]]) -> None:
    async with asyncio.timeout(_PATIENCE):
        while not await holds():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@dataclass
class Watchers:
    settings: Settings
    running: list[asyncio.subprocess.Process] = field(default_factory=list)

    async def replenish(self) -> None:
        await asyncio.gather(*(self._start() for _ in range(3 - len(self.running))))

    async def kill(self, processes: list[asyncio.subprocess.Process]) -> None:
        for process in processes:
            process.kill()
            self.running.remove(process)
        await asyncio.gather(*(process.wait() for process in processes))

    async def _start(self) -> None:
        secrets = ("database_url", "nats_url", "redis_url", "secret_key")
        variables = {f"LEADLINE_{name.upper()}": getattr(self.settings, name).get_secret_value() for name in secrets}
        with tempfile.NamedTemporaryFile() as log:
            process = await asyncio.create_subprocess_exec(
                *(Path(sys.executable).with_name("leadline"), "serve", "watcher"),
                env=os.environ | variables | {"LEADLINE_TURN_LEASE": "1"},
                stdout=log,
                stderr=log,
            )
            self.running.append(process)

            async def has_started() -> bool:
                said = Path(log.name).read_text()
                assert process.returncode is None, said
                return "service started" in said

            await _until(has_started)


@asynccontextmanager
async def _webhook(received: list[Any]) -> AsyncIterator[str]:
    async def receive(request: web.Request) -> web.Response:
        received.append(await request.json())
        return web.Response()

    app = web.Application()
    app.router.add_post("/", receive)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    try:
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()


@dataclass
class Trial:
    bus: Bus
    db: Connection
    data: Connection
    project: str
    admin: Caller
    owners: list[Caller]
    channel: UUID
    watchers: Watchers
    received: list[Any]
    chance: random.Random
    tally: Counter[str] = field(default_factory=Counter)

    async def round(self, *, restarts: bool) -> list[str]:
        """New rules catch up on a week, which has two incidents, and the open one then ends. Gives what went wrong."""
        await self.watchers.replenish()
        await self.data.execute(_YESTERDAY, 5)
        rules = [await self._rule(owner, shop) for owner in self.owners for shop in range(1, _SHOPS + 1)]
        judged = json.dumps({"judged": f"{datetime.now(UTC).date() - timedelta(days=7)}T00:00:00Z"})
        await self.db.execute(
            "UPDATE watcher.rules SET enabled = true, due_at = 'infinity', progress = $2 WHERE id = ANY($1)",
            rules,
            judged,
        )
        await self._check_while_killing(restarts)
        await self.data.execute(_YESTERDAY, 10)
        await self._check_while_killing(restarts)
        wrong = await self._faults(rules)
        await self.db.execute("DELETE FROM watcher.rules WHERE id = ANY($1)", rules)
        self.received.clear()
        return wrong

    async def _rule(self, owner: Caller, shop: int) -> UUID:
        fields = {
            "metric": "sum(sales.amount)",
            "filters": [{"field": "shop", "values": [f"shop {shop}"]}],
            "condition": {"kind": "change", "direction": "fall", "percent": 20},
            "channel_ids": [self.channel],
            "report": shop == 1,
        }
        request = NewRule(project_id=self.project, rule=Rule.model_validate(fields), enabled=False)
        return (await call_patiently(self.bus, CREATE_ALERT_RULE, request, owner, uuid4().hex)).id

    async def _check_while_killing(self, restarts: bool) -> None:
        await call_patiently(
            self.bus, CHECK_ALERT_RULES, CheckRequest(project_id=self.project), self.admin, uuid4().hex
        )
        for _ in range(self.chance.randint(1, 3) if restarts else 1):
            await _until(lambda: self.db.fetchval(f"SELECT ({_IN_HAND}) OR ({_DONE})", self.project))
            await asyncio.sleep(self.chance.uniform(0, 0.4 if restarts else 0.03))
            victims = self.chance.sample(self.watchers.running, self.chance.randint(1, 3) if restarts else 1)
            self.tally["kills"] += len(victims)
            self.tally["kills with work in hand"] += len(victims) * await self.db.fetchval(_IN_HAND)
            await self.watchers.kill(victims)
            if restarts:
                await self.watchers.replenish()
        await _until(lambda: self.db.fetchval(_DONE, self.project))

    async def _faults(self, rules: list[UUID]) -> list[str]:
        rows = await self.db.fetch(
            """SELECT rule_id, current_date - (state->'first'->>'start')::date, is_open, report_status
               FROM watcher.incidents WHERE rule_id = ANY($1)""",
            rules,
        )
        alerts = [each["data"]["details"] for each in self.received if each["type"] != "report"]
        reports = [each["data"]["id"] for each in self.received if each["type"] == "report"]
        self.tally.update(incidents=len(rows), messages=len(alerts), reports=len(reports))
        wrong = []
        for rule in rules:
            incidents = sorted((ago, is_open) for owner, ago, is_open, _ in rows if owner == rule)
            told = [(each["event"], len(each["incidents"])) for each in alerts if each["rule_id"] == str(rule)]
            if (incidents, told) != ([(1, False), (5, False)], [("alert", 2), ("recovery", 1)]):
                wrong.append(f"rule {rule}: incidents {incidents}, messages {told}")
        written_back = sum(row["report_status"] == "done" for row in rows)
        if (len(reports), written_back) != (len(self.owners), 2 * len(self.owners)):
            wrong.append(f"{len(reports)} reports, written back to {written_back} incidents")
        return wrong


@asynccontextmanager
async def trial(settings: Settings, owners: int, seed: int = 0) -> AsyncIterator[Trial]:
    """Every other service must be running, and the notifier must be allowed to reach 127.0.0.1."""
    url, project = settings.database_url.get_secret_value(), f"shops_{uuid4().hex[:8]}"
    bus, watchers = Bus(settings.nats_url.get_secret_value(), "evals", Vault(settings.secret_key)), Watchers(settings)
    db, received = await asyncpg.connect(url, server_settings={"TimeZone": "UTC"}), list[Any]()
    await db.execute(f"CREATE DATABASE {project}")
    data = await asyncpg.connect(url, database=project, server_settings={"TimeZone": "UTC"})
    await data.execute(_SALES)
    try:
        async with bus.running(), _webhook(received) as address:

            async def resolved(user_id: str) -> Caller:
                return await bus.call(RESOLVE_USER, OfUser(user_id=user_id), SERVICE)

            dsn = SecretStr(url.replace("/leadline?", f"/{project}?"))
            await bus.call(
                CONNECT_SOURCE, NewSource(project_id=project, dsn=dsn, time_zone="UTC"), await resolved(FIRST_ADMIN)
            )
            admin, users = await resolved(FIRST_ADMIN), []
            for name in (f"{project}.{number}" for number in range(owners)):
                await bus.call(CREATE_USER, NewUser(user_id=name, roles={project: "analyst"}), admin)
                users.append(await resolved(name))
            hook = NewChannel(
                project_id=project, name="Hook", kind="webhook", url=SecretStr(address), secret=_SECRET, shared=True
            )
            channel = await bus.call(CREATE_CHANNEL, hook, admin)
            yield Trial(bus, db, data, project, admin, users, channel.id, watchers, received, random.Random(seed))
    finally:
        await watchers.kill(list(watchers.running))
        await asyncio.gather(db.close(), data.close())


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    options, wrong = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as folder, (home := Home(Path(folder))).locked():
        telemetry.configure("evals", home.folder("logs") / "leadline.log")
        async with servers.running(home, "", environment={}) as reach:
            settings = serving.read_settings({**reach, "private_hosts": ["127.0.0.1"]})
            others = [name for name in PINGS if name != "watcher"]
            async with serving.services_running(others, settings), trial(settings, 6, options.seed) as running:
                stop = time.monotonic() + options.seconds
                while time.monotonic() < stop:
                    wrong += await running.round(restarts=True)
                    running.tally["rounds"] += 1
    print(*wrong, f"{dict(running.tally)}; lost or doubled: {len(wrong)}", sep="\n")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    asyncio.run(main())
