import pytest
from playwright.async_api import expect

from support.alerts import FALL, SHOPS_SQL, Alerts, day
from support.inboxes import web_inbox
from support.stack import eventually

pytestmark = pytest.mark.browser


@pytest.fixture
async def shops(stack):
    shops = await Alerts.on(stack, SHOPS_SQL)
    await shops.sql("UPDATE sales SET amount = amount / 2 WHERE sold_at::date = current_date - 1 AND shop = 'North'")
    return shops


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


async def test_a_rule_is_backtested_saved_edited_and_deleted(visit, shops):
    page = await visit(f"/alerts?project={shops.project}", refusals=[422])
    await button(page, "New alert").click()
    form = page.get_by_role("dialog")
    await form.get_by_label("Say it in words").fill("alert me when amount falls 20% on Mars")
    await button(form, "Fill in").click()
    await expect(form.get_by_role("alert")).to_contain_text("Mars")
    await form.get_by_label("Say it in words").fill("alert me when amount in North falls 60%")
    await page.keyboard.press("Enter")
    await expect(form.get_by_label("Values, with commas")).to_have_value("North")
    await expect(form.locator(".backtest")).to_contain_text("would not have fired")

    await form.get_by_label("By at least").fill("30")
    await expect(form.locator(".backtest")).to_contain_text(f"would have fired once: {day(1)}")
    await expect(form.locator(".chart svg")).to_be_visible()
    await button(form, "Save").click()
    rule = page.locator(".item", has_text="When total amount (shop is North) falls 30%")
    await expect(rule.locator(".badge")).to_have_text("Firing")

    await rule.locator(".opener").click()
    await button(rule, "Test now").click()
    await expect(rule.get_by_role("status")).to_contain_text("The rule is breached.")
    await button(rule, "Edit").click()
    await form.get_by_label("Alert when it").select_option("threshold")
    await form.get_by_role("spinbutton", name="Threshold").fill("5")
    await button(form, "Save").click()
    rule = page.locator(".item", has_text="When total amount (shop is North) is below 5")
    await expect(rule.locator(".badge")).to_have_text("OK")
    await rule.locator(".opener").click()
    await button(rule, "Delete").click()
    await button(form, "Delete").click()
    await expect(page.get_by_text("Nothing is watched yet")).to_be_visible()


async def test_a_messages_link_leads_to_its_incident_its_log_and_its_report(stack, visit, shops):
    async with web_inbox() as inbox:
        channel = await inbox.channel(shops.api, shops.project, name="<b>Ops</b>")
        await shops.rule(condition=FALL, dimension="shop", channel_ids=[channel], report=True)
        [alert, _] = await inbox.received(2)
    await eventually(lambda: shops.incidents(lambda each: each["report_status"] == "done"))

    page = await visit(alert.json["data"]["link"].removeprefix(stack.url))
    await expect(page.locator(".timeline")).to_contain_text("<b>Ops</b> · Sent")
    await button(page, "Acknowledge").click()
    await expect(page.locator(".timeline")).to_contain_text("Acknowledged by")
    await page.get_by_role("link", name="Log", exact=True).click()
    await expect(page.locator(".item b")).to_have_text(["Total amount (shop: North) fell 50%"])
    await page.get_by_role("link", name="Incidents").click()
    await page.get_by_role("link", name="Open the report").click()
    await page.wait_for_url("**/reports?*")
    await expect(
        page.frame_locator("iframe").get_by_text("Alert: Total amount (shop: North) fell 50%").first
    ).to_be_visible()


async def test_a_silence_is_made_and_ended_in_chinese_on_a_phone(visit, shops):
    await shops.rule(condition=FALL)
    page = await visit(
        f"/alerts?project={shops.project}#silences", locale="zh-CN", viewport={"width": 375, "height": 700}
    )
    await button(page, "新建静默").click()
    form = page.get_by_role("dialog")
    await form.get_by_role("combobox", name="时间").select_option("daily")
    await form.get_by_label("原因").fill("夜间")
    await button(form, "保存").click()

    await expect(page.locator(".item")).to_contain_text("每天 22:00 – 08:00 · UTC · 夜间")
    await button(page, "删除").click()
    await button(form, "删除").click()
    await expect(page.get_by_text("没有静默。")).to_be_visible()
    await page.get_by_role("link", name="规则").click()
    await page.locator(".opener").last.click()
    await expect(page.locator(".chart svg")).to_be_visible()
    assert await page.evaluate("document.querySelector('main').scrollWidth <= innerWidth")


async def test_a_viewer_is_offered_no_change_and_sees_nobody_elses_incident(stack, visit, shops):
    await shops.rule(condition=FALL)
    [incident] = await shops.incidents()

    viewer = await stack.user(**{shops.project: "viewer"})
    page = await visit(f"/alerts?project={shops.project}&incident={incident['id']}", viewer, refusals=[404])

    await expect(page.get_by_text("belongs to somebody else's rule")).to_be_visible()
    await page.get_by_role("link", name="Rules").click()
    await expect(page.get_by_text("needs the analyst role")).to_be_visible()
    await expect(button(page, "New alert")).to_have_count(0)
