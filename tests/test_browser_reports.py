import re

import pytest
from playwright.async_api import expect

from support.bakery import generate, plan, step, up_to_date
from support.inboxes import web_inbox

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
async def project(stack):
    return await up_to_date(stack, f"UPDATE orders SET product = '{MARKUP}' WHERE product = 'Pie'")


def press(scope, name):
    return scope.get_by_role("button", name=name, exact=True).click()


async def test_a_report_is_asked_for_read_downloaded_and_subscribed_to(stack, visit, project):
    ann = await stack.user(**{project: "admin"})
    async with web_inbox() as hook:
        await hook.channel(ann, project)
        page = await visit(f"/reports?project={project}", ann, refusals=[422])
        await page.get_by_label("What should the report cover?").fill("report on unicorns")
        await press(page, "Write report")
        await expect(page.get_by_role("alert")).to_contain_text("unicorns")

        await press(page, "Weekly report")
        report = page.frame_locator("iframe")
        await expect(report.locator(".card").first).to_have_css("border-top-style", "solid")
        await expect(report.get_by_role("cell", name=MARKUP).first).to_be_visible()
        await report.locator(".card .source").first.click()
        await expect(report.locator("#query-1 pre")).to_be_visible()
        async with page.expect_download() as download:
            await page.get_by_role("link", name="Excel").click()
        assert (await download.value).suggested_filename.startswith("Weekly-report_")

        await press(page, "Subscribe")
        await page.get_by_label("Webhook").check()
        await press(page.get_by_role("dialog"), "Save")
        await expect(page.get_by_role("dialog")).to_have_count(0)
        await page.goto(f"{stack.url}/reports?project={project}#subscriptions")
        await expect(page.locator(".item")).to_contain_text("Every Monday at 09:00 (UTC)")
        await press(page, "Run now")
        await expect(report.get_by_role("heading", name="Weekly report")).to_be_visible()
        assert (await hook.received(1))[0].event["type"] == "report"


async def test_a_template_is_drafted_edited_previewed_and_run(stack, visit, project):
    page = await visit(
        f"/reports?project={project}#templates", await stack.user({"region": "North"}, **{project: "analyst"})
    )
    await press(page, "New template")
    await press(page, "Draft the steps")
    await page.get_by_label("Name", exact=True).fill("Mondays")
    await press(page, "Add a step")
    await page.get_by_label("Question").last.fill("average order value by product")

    await press(page, "Preview")
    added = page.frame_locator("iframe").get_by_role("heading", name="Average order value by product")
    await expect(added).to_be_visible()
    await press(page, "Save")
    await press(page.locator(".item", has_text="Mondays"), "Write report")

    await expect(page).to_have_title("Mondays · Leadline")
    await expect(added).to_be_visible()


async def test_a_mistake_in_the_rules_is_named_and_the_text_is_kept(visit, project):
    page = await visit(f"/reports?project={project}#rules", refusals=[422])
    rules = "| When | Advice |\n|--|--|\n| revenue tanks | Worry. |"

    await page.get_by_role("textbox").fill(rules)
    await press(page, "Save")

    await expect(page.get_by_role("alert")).to_contain_text("Line 3")
    await expect(page.get_by_role("textbox")).to_have_value(rules)


async def test_chat_links_to_its_report_which_fits_a_phone_in_chinese(visit, project):
    page = await visit(f"/?project={project}&ask=周报", locale="zh-CN", viewport={"width": 375, "height": 720})

    await page.get_by_role("link", name="打开报告").click()

    report = page.frame_locator("iframe")
    await expect(report.get_by_role("heading", name="核心指标")).to_be_visible()
    for root in (page.locator("html"), report.locator("html")):
        assert await root.evaluate("node => node.scrollWidth <= node.clientWidth")


async def test_the_file_by_itself_asks_for_nothing_and_prints(admin, browser, project, tmp_path):
    report = await generate(admin, project, plan=plan(step("f", "figures"), step("t", "trend")), now=None)
    (file := tmp_path / "report.html").write_text(report["html_content"], "utf-8")
    async with await browser.new_page() as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        await page.goto(file.as_uri())

        await expect(page.locator("figure svg")).to_be_visible()
        assert requests == [file.as_uri()] and len(re.findall(rb"/Type /Page\b", await page.pdf(format="A4"))) == 1
