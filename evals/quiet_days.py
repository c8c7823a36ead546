"""Asks why on the demo: about its planted incidents, launched on each weekday, and about 200 days that have none."""

import argparse
import asyncio
import statistics
import tempfile
import time
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Any

import asyncpg

from evals.bench import Bench, running
from leadline.cli.demo import generator, install

_MODEL = Path(install.__file__).with_name("model.yaml").read_text("utf-8")
START = datetime(2025, 6, 18, 15, 30, tzinfo=UTC)
_DAYS = 200
_SETTLING = 40
"""Days after the last incident, so that the weeks before a day are quiet too."""
_METRICS = ("DAU", "revenue", "new players", "pay rate")
_INCIDENTS = (
    ("new players", 45, {"players.channel": "TikTok"}),
    ("DAU", 23, {"players.server": "Asia-2"}),
    ("revenue", 10, {"players.platform": "Android"}),
    ("revenue", 1, {"players.platform": "iOS", "players.country": "United States"}),
)


async def add_demo(bench: Bench, name: str, rows: int, *stops: datetime) -> None:
    await bench.rows("postgres", f"CREATE DATABASE {name}")
    connection = await asyncpg.connect(bench.dsn(name))
    for stop in stops:
        await generator.fill(connection, stop, rows)
    await connection.execute("ANALYZE")
    await connection.close()
    source = {"project_id": name, "dsn": bench.dsn(name), "model": _MODEL}
    await asyncio.to_thread(bench.client.call, "connect_source", source)


async def _why(bench: Bench, project: str, metric: str, day: date) -> Any:
    request = {"project_id": project, "query_text": f"why did {metric} change on {day}?"}
    return await asyncio.to_thread(bench.client.call, "analyze_anomaly", request)


async def incidents(bench: Bench, rows: int) -> None:
    found = Counter[str]()
    for weekday in range(7):
        now = START + timedelta(days=weekday)
        await add_demo(bench, f"demo{weekday}", rows, now)
        for metric, ago, where in _INCIDENTS:
            analysis = await _why(bench, f"demo{weekday}", metric, (now - timedelta(days=ago)).date())
            causes = [cause["where"] for cause in analysis["causes"]]
            found[f"{metric}, {' and '.join(where.values())}"] += causes == [where]
            if causes != [where]:
                print(f"  missed: {analysis['explanation']}")
    for incident, count in found.items():
        print(f"{incident}: found exactly in {count} of 7 demos", flush=True)


async def quiet_days(bench: Bench, rows: int, offset: int) -> None:
    first = START + timedelta(days=_SETTLING + offset)
    await add_demo(bench, "quiet", rows, START, first + timedelta(days=_DAYS))
    for metric in _METRICS:
        verdicts, seconds = Counter[str](), []
        for day in range(_DAYS):
            started = time.perf_counter()
            analysis = await _why(bench, "quiet", metric, (first + timedelta(days=day)).date())
            seconds.append(time.perf_counter() - started)
            verdicts[analysis["verdict"]] += 1
            if bench.verbose and analysis["confidence"]:
                print(" ", analysis["confidence"], *analysis["explanation"].splitlines()[:2])
        print(
            f"{metric}: {dict(verdicts.most_common())}; median {statistics.median(seconds) * 1000:.0f} ms", flush=True
        )


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=600_000)
    parser.add_argument("--offset", type=int, default=0, help="Starts the quiet days so many days later.")
    parser.add_argument("--only", choices=("incidents", "quiet"))
    parser.add_argument("--verbose", action="store_true", help="List what was claimed on quiet days.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        async with running(Path(home), options.verbose) as bench:
            if options.only != "quiet":
                await incidents(bench, options.rows)
            if options.only != "incidents":
                await quiet_days(bench, options.rows, options.offset)


if __name__ == "__main__":
    asyncio.run(main())
