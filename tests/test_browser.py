import asyncio

import pytest
from playwright.async_api import expect

from support.model import calls, says

pytestmark = pytest.mark.browser


@pytest.fixture
async def page(visit, shop):
    return await visit(f"/?project={shop}")


async def ask(page, question):
    await page.get_by_role("textbox").fill(question)
    await page.keyboard.press("Enter")


async def test_an_answer_has_its_chart_table_reading_and_sql_and_survives_a_reload(stack, shop, page):
    expected = await stack.sql(shop, "SELECT status::text, count(*)::text FROM sales.orders GROUP BY 1 ORDER BY 2 DESC")

    await ask(page, "orders by status")
    await expect(page.locator(".answer")).to_contain_text("highest for")
    await page.reload()

    await expect(page.locator("tbody td")).to_have_text([cell for row in expected for cell in row])
    await expect(page.locator(".chart .mark-rect path")).to_have_count(3, timeout=20_000)
    await expect(page.locator(".reading")).to_contain_text("number of orders = the number of different values")
    await page.get_by_role("button", name="SQL").click()
    await expect(page.locator(".reading pre")).to_contain_text('FROM "sales"."orders"')


async def test_a_clarification_offers_questions_that_answer_with_a_click(page):
    await ask(page, "customers who are likely to churn")
    await expect(page.locator(".answer")).to_contain_text("likely to churn")

    await page.locator(".turn").get_by_role("button", name="number of customers", exact=True).click()

    await expect(page.locator(".figures b")).to_have_text("200")


async def test_markup_stays_text_and_long_numbers_stay_exact(page):
    await ask(page, "ledger amount by note")

    cells = ["<img src=x onerror=alert(1)>", "123,000,000,000,000,000,000.01", "it's; DROP TABLE ledger; --", "0.10"]
    await expect(page.locator("tbody td")).to_have_text(cells)


async def test_a_models_steps_and_text_appear_while_it_works(page, model):
    release = asyncio.Event()
    model.will(
        calls("query_data", query={"metrics": ["count(orders)"]}), says("Good.\nOrders look fine.", hold=release)
    )

    await ask(page, "how is business going?")

    await expect(page.locator(".steps .ok")).to_be_visible()
    await expect(page.locator(".figures b")).to_have_text("2,500")
    await expect(page.locator(".answer")).to_have_text("Good.")
    release.set()
    await expect(page.locator(".answer")).to_have_text("Good. Orders look fine.")

    await page.get_by_role("button", name="This is right").click()
    await expect(page.get_by_role("button", name="Kept as an example")).to_be_disabled()


async def test_a_saved_query_opens_from_the_sidebar_in_chinese_too(page):
    await ask(page, "how many offices")
    await page.get_by_role("button", name="Save", exact=True).click()
    await expect(page.locator("#saved")).to_contain_text("how many offices")

    await page.get_by_role("button", name="中文").click()
    await expect(page.get_by_role("button", name="保存", exact=True)).to_be_visible()
    await page.get_by_role("button", name="新对话").click()
    await page.locator("#saved").get_by_role("button", name="how many offices").click()

    await expect(page.locator(".answer")).to_have_text("办公室数：3。")
