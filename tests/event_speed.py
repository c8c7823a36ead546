"""Rows through events into a real `leadline up`: how many a second, and how soon a query over REST sees them."""

import argparse
import asyncio
import json
import os
import re
import statistics
import sys
import tempfile
import time
from bisect import bisect_left
from datetime import UTC, datetime, timedelta
from pathlib import Path

import nats
import psutil

from leadline.cli.home import Home
from support.commands import leadline, started
from support.events import Client, cloud_event
from support.stack import Api

START = datetime(2025, 6, 1, tzinfo=UTC)
SEED = 100
MOST_LAG = 2


def row(number):
    return {
        "order_id": number,
        "ordered_at": (START + timedelta(seconds=number)).isoformat(),
        "customer_id": number * 7919 % 50,
        "shop": ("North", "South", "East", "West")[number % 4],
        "product": f"product {number % 40}",
        "quantity": 1 + number % 5,
        "amount": number % 9973 / 100,
        "is_gift": number % 11 == 0,
    }


def events_of(total, batch):
    """Made beforehand, so that the publisher leaves the processors to Leadline."""
    for first in range(SEED, SEED + total, batch):
        data = {"project_id": "shop", "table": "orders", "rows": list(map(row, range(first, first + batch)))}
        yield first + batch - 1, json.dumps(cloud_event("rows.append", data)).encode()


async def publish(client, events, pause):
    """When each was due, so that a publisher that falls behind counts against the result."""
    began, due = time.monotonic(), []
    for number, (_, body) in enumerate(events):
        due.append(began + number * pause)
        await asyncio.sleep(due[-1] - time.monotonic())
        await client.publish("rows.append", body)
    return due


async def watch(admin, last):
    """The highest id that each reply showed, and when that came. No query asks for a fresh result."""
    seen = []
    async with asyncio.timeout(600):
        while not seen or seen[-1][0] < last:
            [[highest]] = await admin.rows("shop", "SELECT max(order_id) FROM orders")
            seen.append((highest, time.monotonic()))
            await asyncio.sleep(0.1)
    return seen


def processor_seconds(process):
    """Of Leadline, PostgreSQL and NATS. Other work on the machine changes this little."""
    return sum(sum(each.cpu_times()[:4]) for each in (process, *process.children(recursive=True)))


async def measure(process, admin, client, rate, batch, seconds, at_once):
    events = list(events_of(rate * seconds, batch))
    total, load = len(events) * batch, os.getloadavg()[0]
    used = processor_seconds(process)
    due, seen = await asyncio.gather(
        publish(client, events, 0 if at_once else batch / rate), watch(admin, events[-1][0])
    )
    used = processor_seconds(process) - used
    lags = sorted(seen[bisect_left(seen, (last,))][1] - at for (last, _), at in zip(events, due, strict=True))
    assert await client.handled() == []
    exact = [SEED + total, sum(number % 9973 for number in range(SEED + total)) / 100]
    assert await admin.rows("shop", "SELECT count(*), sum(amount) FROM orders") == [exact]
    took = seen[-1][1] - due[0]
    print(f"{total:,} rows in {len(events):,} events of {len(events[-1][1]):,} bytes; the count and the sum are exact")
    print(f"All could be queried {took:.1f} s after the first was sent: {total / took:,.0f} rows a second")
    print(f"That and the queries took {used:.1f} s of processor time: {used / total * 20_000:.2f} s for 20,000 rows")
    print(f"The machine's load: {load:.1f} before, {os.getloadavg()[0]:.1f} after, on {os.cpu_count()} cores")
    if not at_once:
        median, late = statistics.median(lags), lags[len(lags) * 99 // 100]
        print(
            f"From sending to a reply that has the rows: median {median:.2f} s, p99 {late:.2f} s, most {lags[-1]:.2f} s"
        )
    return at_once or lags[-1] <= MOST_LAG


async def main(options):
    with tempfile.TemporaryDirectory() as home:
        async with started("up", "--port", "0", until="Sign in", HOME=home) as process:
            admin = Api(re.search(r"running at (\S+)", process.output)[1], Home(Path(home)).secrets().admin_key)
            lines = [row(0).keys(), *(map(str, row(number).values()) for number in range(SEED))]
            await admin.load("shop", {"orders.csv": "\n".join(map(",".join, lines))})
            client = Client("bench", (await leadline("nats", "login", "bench", HOME=home)).out.strip(), admin)
            await client.act_as("admin")
            async with await nats.connect(client.url) as client.connection:
                return await measure(psutil.Process(process.pid), admin, client, **vars(options))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rate", type=int, default=20_000, help="rows a second")
    parser.add_argument("--batch", type=int, default=1000, help="rows in an event")
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--at-once", action="store_true", help="send as many rows without a pause")
    sys.exit(0 if asyncio.run(main(parser.parse_args())) else f"Some rows took more than {MOST_LAG} s.")
