import pytest
from playwright.async_api import expect

from support.arcade import Arcade
from support.pages import faults_of

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
async def arcade(stack):
    return await Arcade.open(stack)


async def press(place, name):
    await place.get_by_role("button", name=name, exact=True).click()


async def test_a_segment_is_written_in_words_edited_as_conditions_and_exported(visit, arcade):
    page = await visit(f"/segments?project={arcade.id}", arcade.analyst, refusals=[400, 422])
    dialog = page.get_by_role("dialog")
    spent = "SELECT count(*) FROM (SELECT FROM o WHERE status = 'paid' GROUP BY player_id HAVING sum(amount) > {}) x"
    [[over_100]], [[over_200]] = [await arcade.expected(arcade.analyst, spent.format(n)) for n in (100, 200)]

    await press(page, "New segment")
    await dialog.get_by_label("Name").fill("patrons")
    await dialog.locator("textarea").fill("likes cats")
    await press(dialog, "Preview")
    await expect(dialog.get_by_role("alert")).to_contain_text("likes cats")
    await dialog.locator("textarea").fill("paid over 100")
    await press(dialog, "Save")
    await expect(page.locator(".size b")).to_have_text(str(over_100))
    await press(page, "Edit")
    await dialog.get_by_label("As conditions").check()
    await dialog.get_by_label("Number", exact=True).fill("200")
    assert await faults_of(page) == []
    await press(dialog, "Save")
    await expect(page.locator(".size b")).to_have_text(str(over_200))
    async with page.expect_download() as download:
        await page.get_by_role("button", name="CSV").click()
    assert len((await (await download.value).path()).read_bytes().splitlines()) == over_200 + 1
    await press(page, "Delete")
    await press(dialog, "Delete")
    await expect(page.get_by_text("No segments yet")).to_be_visible()


async def test_a_template_narrows_a_funnel_and_a_comparison(visit, arcade):
    page = await visit(f"/analyses?project={arcade.id}#filters", arcade.analyst)
    dialog, entered = page.get_by_role("dialog"), page.locator(".funnel b").first

    await press(page, "New template")
    await dialog.get_by_label("Name").fill("<i>North")
    await press(dialog, "Add a filter")
    await dialog.get_by_label("Field").select_option("players.region")
    await dialog.get_by_label("Values").fill("north")
    await press(dialog, "Save")
    await expect(page.locator(".item-text")).to_contain_text("region is North")

    await page.locator(".tabs").get_by_role("link", name="Analyses").click()
    await press(page, "New analysis")
    await dialog.get_by_label("Name").fill("First login")
    await dialog.get_by_label("Kind").select_option("funnel")
    await dialog.get_by_label("Period").fill("2025")
    assert await faults_of(page) == []
    await press(dialog, "Save")
    await expect(entered).to_have_text("150")
    await page.get_by_label("Filter template").select_option(label="<i>North")
    await expect(entered).to_have_text("50")

    await page.get_by_role("link", name="Compare periods").click()
    await press(page, "Add a period")
    for control, period in zip(await page.get_by_label("Period", exact=True).all(), ("Jan", "Feb", "Mar"), strict=True):
        await control.fill(f"{period} 1 to 10, 2025")
    await press(page, "Compare")
    await expect(page.locator(".result tbody tr")).to_have_count(3)
    assert await faults_of(page) == []
