"""Every page and tab of the navigation, so that one added later is covered."""

import os

import pytest

from support.pages import faults_of

pytestmark = pytest.mark.browser

LOOKS = {
    "wide": {"locale": "en", "color_scheme": "light", "viewport": {"width": 1280, "height": 860}},
    "phone": {"locale": "zh", "color_scheme": "dark", "viewport": {"width": 375, "height": 760}},
}


@pytest.mark.parametrize("look", LOOKS)
async def test_no_page_has_a_fault(visit, demo, look):
    """With SCREENSHOTS set to a folder, it also keeps a picture of each."""
    page, faults = await visit(f"/?project={demo}", **LOOKS[look]), {}
    await page.wait_for_load_state("networkidle")
    for address in await page.locator(".pages a").evaluate_all("(links) => links.map((each) => each.href)"):
        await page.goto(address, wait_until="networkidle")
        for tab in await page.locator(".tabs a:visible").all() or [None]:
            if tab:
                await tab.click()
            place = await page.evaluate("(location.pathname + location.hash).slice(1) || 'chat'")
            faults[place] = await faults_of(page)
            if folder := os.environ.get("SCREENSHOTS"):
                await page.screenshot(path=f"{folder}/{look}-{place.replace('#', '-')}.png")

    assert len(faults) > 20
    assert [f"{place}: {fault}" for place, own in faults.items() for fault in own] == []
