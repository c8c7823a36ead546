"""The official Python and TypeScript clients against `leadline up --demo`: the same numbers as REST, and how soon."""

import asyncio
import json
import logging
import math
import os
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from mcp import MCPError

from leadline.cli.home import Home
from support.commands import started
from support.mcp_clients import User, key_of, mcp_client, use
from support.stack import Api

PACKAGES = ["@modelcontextprotocol/sdk@1.32.3", "@modelcontextprotocol/client@2.6.0"]
DEMO = {"project_id": "demo"}
INCIDENT = (datetime.now(UTC) - timedelta(days=10)).date().isoformat()
QUERY = DEMO | {"query": {"metrics": ["revenue"], "dimensions": ["channel"], "period": "last week"}}
CALLS = [
    ("list_metrics", DEMO, ["metrics"]),
    ("query_data", QUERY, ["columns", "rows"]),
    ("analyze_anomaly", DEMO | {"metric": "revenue", "target_date": INCIDENT}, ["total_current", "change", "causes"]),
    ("forget_choices", DEMO, []),
]
"""Each with the fields to compare. The last is dangerous, so the client is asked."""
TOPICS = {"overview": "revenue", "active": "dau", "growth": "new_players", "payment": "arppu", "retention": None}


def compared(replies):
    return [[reply[field] for field in fields] for reply, (*_, fields) in zip(replies, CALLS, strict=True)]


async def median_ms(call, times=21):
    async def timed():
        start = time.perf_counter()
        await call()
        return 1000 * (time.perf_counter() - start)

    return statistics.median([await timed() for _ in range(times)])


async def python_clients(url, admin, expected):
    print(f"REST: a cached query in {await median_ms(lambda: admin.call('query_data', **QUERY)):.0f} ms")
    for transport in ("http", "handshake", "sse", "stdio"):
        start = time.perf_counter()
        async with mcp_client(url, key_of(admin), transport, elicitation_callback=User()) as client:
            await client.list_tools()
            ready = time.perf_counter() - start
            assert compared([await use(client, name, **given) for name, given, _ in CALLS]) == expected
            each = await median_ms(lambda: use(client, "query_data", **QUERY))
            print(f"Python, {transport}, {client.protocol_version}: as REST; ready in {ready:.2f} s; {each:.0f} ms")


async def typescript_clients(url, admin, expected, folder):
    await asyncio.to_thread(
        subprocess.run, ["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, *PACKAGES], check=True
    )
    script = shutil.copy(Path(__file__).with_suffix(".mjs"), folder)
    for edition, package in enumerate(PACKAGES, 1):
        command, variables = ["node", script, str(edition), f"{url}/mcp", json.dumps(CALLS)], {"KEY": key_of(admin)}
        seen = json.loads(await asyncio.to_thread(subprocess.check_output, command, env=os.environ | variables))
        assert compared(seen["results"]) == expected
        print(f"TypeScript, {package}, {seen['revision']}: as REST")


async def summaries(url, admin):
    async with mcp_client(url, key_of(admin)) as client:
        for topic, metric in TOPICS.items():
            start = time.perf_counter()
            summary = await use(client, "get_summary", topic=topic, **DEMO)
            print(f"{summary['title']}: {len(json.dumps(summary)):,} characters in {time.perf_counter() - start:.1f} s")
            if metric:
                result = await admin.call(
                    "query_data", **DEMO, query={"metrics": [metric], "period": summary["period"]}
                )
                # A week's DAU is the mean of its days.
                [shown] = [card["value"] for card in summary["cards"] if card["metric"] == metric]
                assert math.isclose(shown, statistics.mean(row[-1] for row in result["rows"])), (shown, result["rows"])
            else:
                assert any("etention" in section["title"] and section["table"] for section in summary["sections"])


async def revocation(url, admin):
    for transport in ("http", "handshake", "sse", "stdio"):
        key = await admin.call("create_api_key")
        outcome = "STILL WORKS"
        async with mcp_client(url, key["key"], transport) as client:
            await use(client, "list_projects")
            await admin.call("revoke_api_key", key_id=key["key_id"])
            start = time.perf_counter()
            try:
                await client.call_tool("list_projects", read_timeout_seconds=5)
            except MCPError as error:
                outcome = f"refused after {1000 * (time.perf_counter() - start):.0f} ms ({error.message[:50]})"
        print(f"A revoked key, {transport}: {outcome}")
        assert outcome.startswith("refused") and "timed out" not in outcome


async def main():
    logging.disable()
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as folder:
        async with started("up", "--demo", "--port", "0", until="Sign in", HOME=home) as process:
            url = re.search(r"running at (\S+)", process.output)[1]
            admin = Api(url, Home(Path(home)).secrets().admin_key)
            expected = compared([await admin.call(name, **given) for name, given, _ in CALLS])
            assert [cause["where"] for cause in expected[2][2]] == [{"players.platform": "Android"}]
            await python_clients(url, admin, expected)
            await typescript_clients(url, admin, expected, folder)
            await summaries(url, admin)
            await revocation(url, admin)


if __name__ == "__main__":
    asyncio.run(main())
