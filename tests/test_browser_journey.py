"""A new team's first hour, from the invitation to the first delivered report."""

from datetime import UTC, datetime, timedelta

import pytest
import yaml
from playwright.async_api import expect

from support.inboxes import web_inbox
from support.pages import faults_of
from support.stack import unique

pytestmark = pytest.mark.browser

PASSWORD = "correct horse battery"


def sales():
    """Each day, 12 sales of 10 in the North and 12 of 20 in the South. Yesterday the South's were of 5."""
    today, lines = datetime.now(UTC).date(), ["sold_on,region,product,amount"]
    for ago in range(60, 0, -1):
        for region, amount in (("North", 10), ("South", 5 if ago == 1 else 20)):
            lines += [f"{today - timedelta(ago)},{region},{name},{amount}" for name in ("Bread", "Cake", "Pie") * 4]
    return {"name": "sales.csv", "mimeType": "text/csv", "buffer": "\n".join(lines).encode()}


def press(within, name):
    return within.get_by_role("button", name=name, exact=True).click()


async def ask(page, message):
    count = await page.locator(".turn").count()
    await page.locator("#message").fill(message)
    await page.keyboard.press("Enter")
    await expect(turn := page.locator(".turn").nth(count)).to_have_attribute("aria-busy", "false")
    return turn


async def restrict_by_region(admin, project):
    model = yaml.safe_load((await admin.call("get_semantic_model", project_id=project))["yaml"])
    model["tables"]["sales"]["row_filters"] = {"region": "region"}
    await admin.call("apply_semantic_model", project_id=project, yaml=yaml.safe_dump(model))


async def test_from_a_file_to_a_shared_dashboard_an_alert_and_a_subscription(stack, admin, visit):
    project = (await admin.call("create_project", project_id=unique("team")))["project_id"]
    owner, viewer = await stack.user(**{project: "admin"}), await stack.user({"region": "North"}, **{project: "viewer"})
    await owner.call("change_password", new_password=PASSWORD)
    page, faults = await visit("/signin", owner, refusals=[401, 404]), []
    dialog = page.get_by_role("dialog")

    await page.context.clear_cookies()
    await page.goto(stack.url)
    await page.get_by_label("User name or email").fill(owner.user_id)
    await page.get_by_label("Password", exact=True).fill(PASSWORD)
    await page.keyboard.press("Enter")

    await expect(page.locator(".drop-zone")).to_be_visible()
    faults += await faults_of(page)
    await page.locator("input[type=file]").first.set_input_files(sales())
    await press(page, "Load")
    await expect(page.get_by_role("heading", name="Loaded 1,440 rows")).to_be_visible()
    faults += await faults_of(page)

    await page.locator(".pages").get_by_role("link", name="Chat").click()
    await expect(page.get_by_role("button", name="total amount by region")).to_be_visible()
    await expect((await ask(page, "total amount yesterday")).locator(".figures b")).to_have_text("180.00")
    by_region = await ask(page, "by region")
    await expect(by_region.locator("tbody tr")).to_have_text(["North120.00", "South60.00"])
    await expect((await ask(page, "why did it drop?")).locator(".answer")).to_contain_text("region = South")
    faults += await faults_of(page)

    await press(by_region, "Pin")
    await dialog.get_by_role("combobox").select_option("")
    await dialog.get_by_label("Its title").fill("Takings")
    faults += await faults_of(page)
    await press(dialog, "Pin")
    await dialog.get_by_role("link", name="Open the dashboard").click()
    await expect(page.locator(".tile")).to_contain_text("South")
    await press(page, "Share")
    await dialog.get_by_label("Add a person or a group").select_option(f"users {viewer.user_id}")
    faults += await faults_of(page)
    await press(dialog, "Save")
    await expect(dialog).to_have_count(0)

    await restrict_by_region(owner, project)
    theirs = await visit(f"/dashboards?project={project}", viewer)
    await theirs.get_by_role("link", name="Takings").click()
    await expect(theirs.locator(".tile")).to_contain_text("120")
    await expect(theirs.locator("main")).not_to_contain_text("South")
    faults += await faults_of(theirs)

    async with web_inbox() as hook:
        await hook.channel(owner, project)
        await press(page.locator(".tile"), "Alert me")
        await dialog.get_by_label("Alert when it").select_option("change")
        await dialog.get_by_label("By at least").fill("30")
        await expect(dialog.locator(".backtest")).to_contain_text("would have fired once")
        await dialog.get_by_label("Webhook").check()
        faults += await faults_of(page)
        await press(dialog, "Save")
        assert [each.event["type"] for each in await hook.received(2)] == ["alert", "report"]

        await page.locator(".pages").get_by_role("link", name="Reports").click()
        await press(page, "Weekly report")
        await press(page, "Subscribe")
        await dialog.get_by_label("Webhook").check()
        faults += await faults_of(page)
        await press(dialog, "Save")
        await expect(dialog).to_have_count(0)
        await page.goto(f"{stack.url}/reports?project={project}#subscriptions")
        await press(page, "Run now")
        assert b"Weekly report" in (await hook.received(3))[2].body

    assert faults == []
