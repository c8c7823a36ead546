"""Times one check of 1,000 different alert rules on the demo, in one process as under `leadline up`."""

import argparse
import asyncio
import json
import os
import random
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

import asyncpg
import uvloop

from evals.bench import Bench, running
from leadline.cli.demo.install import install
from leadline.contracts.access import Caller
from leadline.contracts.alerts import CREATE_ALERT_RULE, NewRule, Rule
from leadline.runtime.bus import Bus
from leadline.runtime.secrets import Vault

_METRICS = {
    "dau": 2500,
    "new_players": 240,
    "revenue": 1500,
    "paid_orders": 200,
    "payers": 200,
    "refunds": 30,
    "count(logins)": 3200,
    "sum(logins.minutes)": 50_000,
    "count(events)": 3500,
    "pay_rate": 0.08,
    "arpu": 0.6,
    "arppu": 8,
    "order_value": 8,
    "retention(1)": 0.35,
}
"""With their usual sizes."""
_HOURLY = ("revenue", "new_players", "count(logins)", "count(events)")
_VALUES = {
    "players.platform": ("iOS", "Android"),
    "players.channel": ("Organic", "Google Ads", "Facebook", "TikTok", "Apple Search", "Referral"),
    "players.country": ("United States", "China", "Japan", "Germany", "Brazil", "South Korea", "United Kingdom"),
    "players.server": ("Asia-1", "Asia-2", "Europe-1", "America-1", "America-2"),
}


def random_rule(chance: random.Random) -> Rule:
    metric, fields = chance.choice(list(_METRICS)), chance.sample(list(_VALUES), 2)
    filtered, dimension = chance.choices([(0, None), (1, None), (2, None), (0, fields[0])], [20, 55, 10, 15])[0]
    grains = {"day": 85, "week": 0 if metric == "retention(1)" else 5, "hour": 30 if metric in _HOURLY else 0}
    [grain] = chance.choices(list(grains), list(grains.values()))
    low = _METRICS[metric] * chance.uniform(0.01, 0.05) / (24 if grain == "hour" else 1)
    conditions: list[dict[str, Any]] = [
        {"kind": "threshold", "op": "lt", "threshold": low},
        {
            "kind": "change",
            "direction": chance.choice(("fall", "rise", "both")),
            "percent": chance.randrange(20, 80),
            "against": chance.choice(("week_ago", "month_ago", "previous")),
        },
        {"direction": chance.choice(("fall", "rise", "both")), "sensitivity": chance.choice(("low", "normal", "high"))},
    ]
    filters = [{"field": field, "values": [chance.choice(_VALUES[field])]} for field in fields[:filtered]]
    chosen = {"metric": metric, "filters": filters, "dimension": dimension, "grain": grain}
    return Rule.model_validate(chosen | {"condition": chance.choice(conditions)})


async def _until_none(bench: Bench, sql: str) -> None:
    connection = await asyncpg.connect(bench.dsn("leadline"))
    while await connection.fetch(f"{sql} LIMIT 1"):  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    await connection.close()


async def _timed(bench: Bench, title: str, log: Path) -> None:
    await asyncio.to_thread(bench.client.call, "check_alert_rules", {"project_id": "demo"})
    started, processor = time.perf_counter(), time.process_time()
    await _until_none(bench, "SELECT FROM watcher.rules WHERE due_at <= now()")
    seconds, processor = time.perf_counter() - started, time.process_time() - processor
    last = json.loads([line for line in log.read_text().splitlines() if "rules checked" in line][-1])
    states = dict(await bench.rows("leadline", "SELECT state, count(*) FROM watcher.rules GROUP BY 1"))
    print(
        f"{title}: {last['rules']:,} rules, {last['queries']} queries, {seconds:.1f} s ({processor:.1f} s of Python's "
        f"processor time; load {os.getloadavg()[0]:.1f}); {states}",
        flush=True,
    )


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", type=int, default=1000)
    parser.add_argument("--rows", type=int, default=600_000)
    options, chance = parser.parse_args(), random.Random(0)
    rules: dict[str, Rule] = {}
    while len(rules) < options.rules:
        rule = random_rule(chance)
        rules[rule.model_dump_json()] = rule
    series = {rule.model_dump_json(include={"metric", "filters", "dimension", "grain"}) for rule in rules.values()}
    print(f"{len(series)} different series; {dict(Counter(rule.condition.kind for rule in rules.values()))}")
    with tempfile.TemporaryDirectory() as home:
        async with running(Path(home), False) as bench:
            settings, log = bench.settings, Path(home) / "logs" / "leadline.log"
            bus = Bus(settings.nats_url.get_secret_value(), "evals", Vault(settings.secret_key))
            admin = Caller.model_validate(await asyncio.to_thread(bench.client.call, "whoami", {}))
            async with bus.running():
                await install(settings, bus, admin, options.rows)
                admin = admin.model_copy(update={"roles": {"demo": "admin"}})
                for rule in rules.values():
                    await bus.call(CREATE_ALERT_RULE, NewRule(project_id="demo", rule=rule, enabled=False), admin)
            await bench.rows("leadline", "UPDATE watcher.rules SET enabled = true, due_at = 'infinity'")
            await _timed(bench, "First check, while its alerts go out", log)
            await _until_none(bench, "SELECT FROM watcher.errands")
            # As on the next day, every value is new.
            await bench.rows("leadline", "UPDATE watcher.rules SET progress = progress - 'seen'")
            await _timed(bench, "A later check", log)


if __name__ == "__main__":
    uvloop.run(main())
