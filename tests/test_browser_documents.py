import pytest
from playwright.async_api import expect

from support.documents import HANDBOOK, add
from support.stack import unique

pytestmark = pytest.mark.browser


async def pick(page, button, name, text):
    async with page.expect_file_chooser() as chooser:
        await page.get_by_role("button", name=button, exact=True).click()
    await (await chooser.value).set_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


async def test_a_document_is_added_searched_replaced_and_deleted(visit):
    page = await visit(f"/documents?collection={unique('shelf')}")

    await pick(page, "Add documents", "blank.txt", " ")
    await expect(page.get_by_role("alert")).to_contain_text("blank.txt is empty")
    await pick(page, "Add documents", "<i>handbook.md", HANDBOOK)
    await expect(page.locator(".item-title b")).to_have_text("<i>handbook.md")
    await page.get_by_label("Question").fill("hotel refunds")
    await page.get_by_role("button", name="Search", exact=True).click()
    await expect(page.locator(".passage")).to_contain_text("140 euros")
    await pick(page, "Replace", "new.txt", "Hotels are booked centrally.")
    await expect(page.locator(".item-title b")).to_have_text(["new.txt"])
    await page.get_by_role("button", name="Delete").click()
    await page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    await expect(page.get_by_text("no documents yet")).to_be_visible()


async def test_the_page_is_in_chinese_and_fits_a_phone(visit, admin):
    await add(admin, shelf := unique("shelf"), "手册.md", HANDBOOK)
    page = await visit(f"/documents?collection={shelf}", locale="zh", viewport={"width": 375, "height": 720})

    await page.get_by_label("问题").fill("发票什么时候提交")
    await page.get_by_role("button", name="检索", exact=True).click()
    await expect(page.locator(".passage")).to_contain_text("三十天")
    assert await page.evaluate("document.documentElement.scrollWidth") <= 375
