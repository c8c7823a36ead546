import pytest
from playwright.async_api import expect

from support.dashboards import CHAIN, MODEL, TILES, new_dashboard
from support.pages import faults_of
from support.stack import eventually

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
async def chain(stack):
    return await stack.project(CHAIN, model=MODEL)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def tile(page, title):
    return page.get_by_role("region", name=title, exact=True)


def address(board):
    return f"/dashboards?project={board['project_id']}&id={board['id']}"


async def test_tiles_are_added_and_arranged_by_keyboard_and_pointer(visit, admin, chain):
    board = await new_dashboard(admin, chain)
    page = await visit(address(board), refusals=[409], viewport={"width": 1400, "height": 900})
    await button(page, "Add tile").click()
    await page.get_by_label("Question").fill("revenue by channel")
    await page.keyboard.press("Enter")
    await expect(tile(page, "revenue by channel").locator(".bar")).to_have_count(2)

    await button(page, "Arrange").click()
    await expect(button(page, "Move guests")).to_be_visible()
    assert await faults_of(page) == []
    await button(page, "Move guests").focus()
    for key in ("ArrowLeft", "ArrowLeft"):
        await page.keyboard.press(key)
    await button(page, "Resize guests").press("ArrowDown")
    await button(page, "Move revenue by shop region").drag_to(tile(page, "guests"))
    await button(page, "Resize revenue").hover()
    corner = await button(page, "Resize revenue").bounding_box()
    await page.mouse.down()
    await page.mouse.move(corner["x"] - 80, corner["y"] + 10)
    await page.mouse.up()

    async def is_saved():
        saved = (await admin.call("get_dashboard", **board))["body"]["tabs"][0]["tiles"]
        wanted = [("regions", 6, 4), ("guests", 3, 3), ("revenue", 2, 2), ("1", 6, 4)]
        return [(each["id"], each["width"], each["height"]) for each in saved] == wanted

    await eventually(is_saved)
    await admin.call("add_tab", **board, title="Theirs")
    await button(page, "Resize guests").press("ArrowDown")
    await expect(page.locator("#toasts")).to_contain_text("Somebody else")
    await expect(page.get_by_role("link", name="Theirs")).to_be_visible()


async def test_a_filter_reaches_the_tiles_their_why_and_their_alert(visit, admin, chain):
    board = await new_dashboard(admin, chain, [*TILES, {"query": {"metrics": ["margin"]}}])
    page = await visit(address(board))
    dialog = page.get_by_role("dialog")
    await expect(tile(page, "margin").get_by_role("alert")).to_be_visible()
    await button(page, "Filters").click()
    await button(dialog, "Add a filter").click()
    await dialog.get_by_label("Field").select_option("orders.channel")
    await dialog.get_by_label("Values, with commas").fill("web")
    await button(dialog, "Apply").click()
    await expect(tile(page, "guests")).to_contain_text("Not filtered by channel")
    await page.reload()
    await expect(tile(page, "revenue").locator("strong")).to_have_text("410")

    await button(tile(page, "revenue"), "Why?").click()
    await expect(dialog.locator(".explanation")).to_contain_text("410")
    await button(dialog, "Close").click()
    await button(tile(page, "revenue"), "Alert me").click()
    await expect(dialog.get_by_label("Values, with commas")).to_have_value("web")
    await button(dialog, "Save").click()
    await expect(page.locator("#toasts")).to_contain_text("The alert is saved")
    await button(page, "Details of margin").click()
    await button(dialog, "Remove from the dashboard").click()
    await button(dialog, "Delete").click()
    await expect(page.locator(".tile")).to_have_count(3)
    await button(page, "Subscribe").click()
    await button(dialog, "Save").click()
    await expect(dialog).to_have_count(0)
    assert (await admin.call("list_subscriptions", project_id=chain))["items"][0]["name"] == "Sales"


async def test_what_is_pinned_from_chat_and_a_report_opens_with_a_viewers_own_rows(visit, stack, admin, chain):
    page = await visit(f"/?project={chain}&ask=revenue by region")
    dialog = page.get_by_role("dialog")
    await button(page, "Pin").click()
    await dialog.get_by_role("combobox").select_option("")
    await dialog.get_by_label("Its title").fill("Pinned")
    await button(dialog, "Pin").click()
    await expect(dialog).to_contain_text("Pinned to Pinned")
    plan = {"period": "last 7 days", "steps": [{"id": "k", "kind": "figures", "query": {"metrics": ["revenue"]}}]}
    report = await admin.call("generate_report", project_id=chain, plan=plan)
    await page.goto(f"{stack.url}/reports?project={chain}&id={report['id']}")
    await button(page, "Pin").click()
    await button(dialog, "Pin").click()
    await dialog.get_by_role("link", name="Open the dashboard").click()
    await expect(tile(page, "revenue").locator("strong")).to_have_text("8,645")

    pinned = (await admin.call("list_dashboards", project_id=chain))["items"][0]
    board = {"project_id": chain, "id": pinned["id"]}
    await admin.call("share_dashboard", **board, version=pinned["version"], grants={"project": "viewer"})
    page = await visit(address(board), await stack.user({"regions": "North"}, **{chain: "viewer"}))
    await expect(tile(page, "revenue").locator("strong")).to_have_text("45")
    await expect(page.locator("main")).not_to_contain_text("South")
    await expect(button(page, "Add tile")).to_have_count(0)


async def test_the_controls_are_filled_from_a_filter_template(visit, admin, chain):
    template = {
        "title": "Phone",
        "filters": [{"field": "orders.channel", "values": ["phone"]}],
        "period": "last 30 days",
    }
    await admin.call("create_filter_template", project_id=chain, body=template)
    page = await visit(address(await new_dashboard(admin, chain)))
    await button(page, "Filters").click()
    await page.get_by_label("Fill in from a filter template").select_option(label="Phone")
    await button(page, "Apply").click()

    await expect(tile(page, "revenue").locator("strong")).to_have_text("220")
