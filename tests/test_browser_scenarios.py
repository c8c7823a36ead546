import pytest
from playwright.async_api import expect

from support.documents import HANDBOOK, add
from support.model import answers, says
from support.presets import RUNS

pytestmark = pytest.mark.browser

SHOWN = {
    "knowledge_qa": "140 euros per night",
    "document_review": "Missing clauses",
    "ticket_assistant": "Draft reply",
    "quality_analysis": "Possible causes",
    "risk_audit": "Recommended: reject",
}


async def send(page, message):
    await page.locator("#message").fill(message)
    await page.keyboard.press("Enter")


@pytest.mark.parametrize("name", RUNS)
async def test_each_built_in_scenario_has_its_own_layout(visit, records, model, demo_now, name):
    async def on_the_demos_day(route):
        await route.continue_(post_data=route.request.post_data_json | {"now": demo_now.isoformat()})

    model.will(*RUNS[name])
    page = await visit(f"/?project={records}&scenario={name}")
    await page.route("**/agent/chat/stream", on_the_demos_day)

    await page.locator("#examples button").first.click()
    await expect(page.locator(".output")).to_contain_text(SHOWN[name])
    await page.locator(".citation").first.click()
    await expect(page.locator(".sources details[open] .passage")).to_be_visible()


async def test_a_new_file_is_chosen_run_and_found_in_the_log(visit, admin, shop, scenario, model):
    name = scenario(name="<b>Desk", rag={}, output={"schema": {"type": "object"}})
    (scenario.folder / "bad.yaml").write_text("id: bad\ntools: [nothing]")
    await add(admin, name, "handbook.md", HANDBOOK)
    model.will(answers(rule="<i>Up to 140 euros [1]", agreed=True), says("No JSON"), says("<img src=x>"))
    page = await visit(f"/scenarios?project={shop}")

    await expect(page.locator(".notes")).to_contain_text("bad.yaml, line 2")
    await page.locator(".card", has_text="<b>Desk").get_by_role("link", name="Open").click()
    await expect(page.get_by_role("heading", name="<b>Desk", level=2)).to_be_visible()
    await send(page, "Are hotels refunded?")
    await expect(page.locator(".output")).to_contain_text("<i>Up to 140 euros")
    await send(page, "And meals?")
    await expect(page.get_by_role("alert")).to_contain_text("could not be read")
    await page.reload()
    await expect(page.locator(".output").last).to_contain_text("<img src=x>")

    await page.get_by_role("link", name="Scenarios").click()
    await page.get_by_role("link", name="Audit log").click()
    await page.get_by_role("combobox", name="Scenario").select_option(name)
    await expect(page.locator(".item-title b")).to_have_text(["And meals?", "Are hotels refunded?"])
    await page.get_by_role("button", name="Are hotels refunded?").click()
    await expect(page.locator(".facts")).to_contain_text("[1] handbook.md")


async def test_with_no_model_passages_are_shown_in_chinese_on_a_phone(visit, records):
    page = await visit(
        f"/?project={records}&scenario=knowledge_qa", locale="zh", viewport={"width": 375, "height": 720}
    )

    await page.locator("#examples button").first.click()

    await expect(page.locator(".passage").first).to_contain_text("140 欧元")
    assert await page.evaluate("document.documentElement.scrollWidth") <= 375
