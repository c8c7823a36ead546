"""Times the 12 tiles of the demo's overview: over REST, and in Chromium from the navigation to the painted frame."""

import argparse
import asyncio
import os
import shutil
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

import httpx
import uvloop
from playwright.async_api import async_playwright

from evals.bench import running
from leadline.cli.demo.install import install
from leadline.contracts.access import Caller
from leadline.runtime.bus import Bus
from leadline.runtime.secrets import Vault

_TILES = 12
_WATCH = f"""window.painted = new Promise((resolve) => new MutationObserver(() => {{
  if (document.querySelectorAll(".tile :is(.kpis, .plot)").length === {_TILES})
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
}}).observe(document, {{ childList: true, subtree: true }}))"""


async def _report(title: str, once: Callable[[], Awaitable[float]], times: int) -> None:
    """After one run that warms it."""
    took = [await once() for _ in range(times + 1)][1:]
    print(f"{title}: median {statistics.median(took):.0f} ms, worst {max(took):.0f} ms; load {os.getloadavg()[0]:.1f}")


async def measure(url: str, key: str, times: int) -> None:
    async with httpx.AsyncClient(base_url=url, headers={"Authorization": f"Bearer {key}"}, timeout=120) as client:
        dashboard = (await client.get("/v1/projects/demo/dashboards")).json()["items"][-1]["id"]
        link = (await client.post("/v1/sign-in-links", json={})).json()["url"]

        async def over_rest(fresh: bool = False) -> float:
            started = time.perf_counter()
            reply = await client.post(f"/v1/projects/demo/dashboards/{dashboard}/data", json={"fresh": fresh})
            assert [bool(tile["result"]["rows"]) for tile in reply.json()["tiles"]] == [True] * _TILES
            return 1000 * (time.perf_counter() - started)

        await _report("REST, no cached result", lambda: over_rest(fresh=True), 3)
        await _report("REST, warm", over_rest, times)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(viewport={"width": 1400, "height": 900})
        # The link names the public address, which is not this private server's.
        await page.goto(f"{url}/signin#{httpx.URL(link).fragment}")
        await page.wait_for_url(lambda address: "/signin" not in address)
        await page.add_init_script(_WATCH)

        async def in_chromium() -> float:
            await page.goto(f"{url}/dashboards?project=demo&id={dashboard}", wait_until="commit")
            return float(await page.evaluate("window.painted"))

        await _report("Chromium, warm", in_chromium, times)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=600_000)
    parser.add_argument("--times", type=int, default=15)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        async with running(Path(home), False) as bench:
            settings = bench.settings
            bus = Bus(settings.nats_url.get_secret_value(), "evals", Vault(settings.secret_key))
            admin = Caller.model_validate(await asyncio.to_thread(bench.client.call, "whoami", {}))
            async with bus.running():
                await install(settings, bus, admin, options.rows)
            await measure(os.environ["LEADLINE_URL"], os.environ["LEADLINE_TOKEN"], options.times)


if __name__ == "__main__":
    uvloop.run(main())
