"""Looking over a page as it stands."""

from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

_AXE = Axe()


async def faults_of(page):
    """Once it has settled: axe's serious findings, errors on show, and whatever is wider than the window."""
    await expect(page.locator(".working:visible, [aria-busy=true]:visible")).to_have_count(0)
    await page.evaluate(_AXE.axe_script)
    # To preload, it would add style sheets that the pages' policy forbids.
    violations = await page.evaluate(
        "axe.run({ preload: false, resultTypes: ['violations'] }).then((all) => all.violations)"
    )
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    faults = [f"{each['id']}: {node['html'][:200]}" for each in serious for node in each["nodes"][:3]]
    faults += await page.locator(".failure:visible").all_inner_texts()
    widths = (
        "[document.documentElement, document.querySelector('main')].map((each) => each.scrollWidth - each.clientWidth)"
    )
    return faults + ["it scrolls sideways"] * any(await page.evaluate(widths))
