"""A conversation on the chat page."""

import asyncio
from contextlib import AsyncExitStack
from datetime import timedelta

import openpyxl
import pytest
from playwright.async_api import expect

from leadline.cli import serving
from support.model import calls, says, stalls
from support.stack import unique

pytestmark = pytest.mark.browser

LINES = """CREATE TABLE lines (id int PRIMARY KEY, quantity int, unit_price numeric);
           INSERT INTO lines VALUES (1, 2, 10), (2, 3, 1.5)"""
DEFINE = "define takings as quantity times unit price"
OPEN_QUESTION = "how is business going?"
HAND_OVER = """(node, how) => {
    const files = new DataTransfer();
    files.items.add(new File(["team,planned cost\\nweb,10.5\\napps,20\\n"], "<b>budget.csv"));
    const options = {bubbles: true, cancelable: true, dataTransfer: files, clipboardData: files};
    node.dispatchEvent(how === "drop" ? new DragEvent(how, options) : new ClipboardEvent(how, options));
}"""


@pytest.fixture
async def user(stack, shop):
    return await stack.user(shop="viewer")


@pytest.fixture
async def page(visit, user):
    return await visit("/?project=shop", user)


@pytest.fixture
async def lines(stack):
    return await stack.project(LINES)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


async def send(page, message):
    count = await page.locator(".turn").count()
    await page.locator("#message").fill(message)
    await page.keyboard.press("Enter")
    await expect(page.locator(".turn")).to_have_count(count + 1)
    return page.locator(".turn").nth(count)


async def ask(page, message):
    turn = await send(page, message)
    await expect(turn).to_have_attribute("aria-busy", "false")
    return turn


async def test_conversations_are_opened_renamed_and_deleted_and_the_back_button_works(page):
    links = page.locator("#conversations a")
    await ask(page, "how many offices")
    await button(page, "New chat").click()
    await ask(page, "how many orders")
    await expect(links).to_have_text(["how many orders", "how many offices"])

    await page.go_back()
    await expect(page.locator(".figures b")).to_have_text(["3"])
    await links.first.click()
    await expect(page.locator(".figures b")).to_have_text(["2,500"])

    await links.first.focus()
    for key in ("Tab", "Enter"):
        await page.keyboard.press(key)
    await page.keyboard.type("<i>Mine</i>\n")
    await expect(links.first).to_have_text("<i>Mine</i>")
    await page.reload()
    await page.get_by_role("link", name="<i>Mine</i>").hover()
    await button(page.locator("#conversations li").first, "Delete").click()
    await button(page.get_by_role("dialog"), "Delete").click()

    await expect(links).to_have_text(["how many offices"])
    await expect(page.locator("#welcome")).to_be_visible()


async def test_older_turns_and_conversations_come_on_demand(visit, user):
    questions, session = [f"orders over {n}" for n in range(1, 12)], unique("s")
    for question in questions:
        await user.chat("shop", question)
        await user.chat("shop", question, session_id=session)
    page = await visit(f"/?project=shop&session={session}", user)
    await expect(page.locator(".question")).to_have_text(questions[3:])
    await expect(page.locator(".question").last).to_be_in_viewport()

    await button(page, "Show earlier messages").click()
    await button(page, "Show more").click()

    await expect(page.locator(".question")).to_have_text(questions)
    await expect(page.locator(".question").nth(3)).to_be_in_viewport()
    await expect(page.locator("#conversations a")).to_have_count(12)


async def test_a_follow_up_is_a_click_and_an_earlier_result_can_be_named(page):
    first = await ask(page, "orders by status in March 2024")
    await button(first, "Compared with the previous period").click()
    await expect(page.locator(".reading").nth(1)).to_contain_text("2024-02-01 – 2024-02-29")
    await expect(first.locator(".follow-ups")).to_be_hidden()

    await button(first, "#1 Ask about this").click()
    await page.keyboard.type("as a pie chart\n")

    await expect(page.locator(".question").last).to_have_text("@chart1 as a pie chart")
    await expect(page.locator(".mark-arc path")).to_have_count(3)


async def test_an_approval_goes_on_with_the_turn_and_is_still_shown_after_a_reload(visit, lines):
    page = await visit(f"/?project={lines}")
    await ask(page, DEFINE)
    await page.reload()
    await expect(page.locator(".confirmation")).to_contain_text("quantity times unit price")
    await expect(page.locator(".diff")).to_contain_text("takings")

    async with page.expect_request("**/confirm") as sent:
        await button(page, "Approve").click()

    assert "confirmation_id" in (await sent.value).post_data_json
    for _ in range(2):
        await expect(page.locator(".answer")).to_contain_text("Saved.")
        await expect(page.locator(".confirmation .badge")).to_have_text("Approved")
        await page.reload()


@pytest.mark.parametrize(
    ("how", "shown"),
    [
        ("rejected", "Rejected"),
        ("a new message", "Cancelled"),
        ("a message elsewhere", "Cancelled"),
        ("rejected elsewhere", "Rejected"),
        ("time", "Expired"),
    ],
)
async def test_a_confirmation_says_what_became_of_it(stack, visit, lines, monkeypatch, how, shown):
    if how == "time":
        monkeypatch.setitem(vars(stack.settings), "confirmation_ttl", 2)
    page = await visit(f"/?project={lines}", refusals=[409])
    await ask(page, DEFINE)
    session = page.url.rpartition("session=")[2]
    match how:
        case "rejected":
            await button(page, "Reject").click()
        case "a new message":
            await ask(page, "how many lines")
        case "a message elsewhere":
            await stack.admin.chat(lines, "how many lines", session_id=session)
            await button(page, "Approve").click()
        case "rejected elsewhere":
            await stack.admin.post(f"/agent/chat/{session}/confirm", json={"action": "reject"})
            await button(page, "Approve").click()

    for _ in range(2):
        await expect(page.locator(".confirmation header")).to_contain_text(shown)
        await expect(page.locator(".confirmation button, .turn[aria-busy=true]")).to_have_count(0)
        await page.reload()
    assert (await stack.admin.call("get_semantic_model", project_id=lines))["version"] == 1


async def test_stop_ends_a_turn_and_the_next_is_answered(page, model):
    model.will(says("Looking.\nStill", hold=asyncio.Event()))
    turn = await send(page, OPEN_QUESTION)
    await expect(turn.locator(".answer")).to_have_text("Looking.")

    await button(page, "Stop").click()

    await expect(turn).to_contain_text("You stopped this answer.")
    await expect(turn).not_to_contain_text("Looking.")
    await expect((await ask(page, "how many offices")).locator(".figures b")).to_have_text("3")


async def test_a_models_markdown_is_formatted_but_never_becomes_a_link_an_image_or_html(page, model):
    plain = "![x](/static/app.css) [y](/data) <img src=x> count(*) and count(*)"
    model.will(says(f"It is **fine**:\n\n- *one* thing\n- {plain}"))

    answer = (await ask(page, OPEN_QUESTION)).locator(".answer")

    await expect(answer.locator("strong")).to_have_text("fine")
    await expect(answer.locator("li")).to_have_text(["one thing", plain])
    await expect(answer.locator("a, img")).to_have_count(0)


async def test_feedback_is_kept_with_its_comment_and_can_be_taken_back(admin, user, page):
    async def given():
        items = (await admin.call("list_feedback", project_id="shop"))["items"]
        return [
            (item["useful"], item["comment"], item["question"]) for item in items if item["user_id"] == user.user_id
        ]

    await ask(page, "how many offices")
    await button(page, "Not useful").click()
    await button(page, "Add a comment").click()
    await page.get_by_role("textbox", name="Comment").fill("One has closed.")
    await button(page, "Send").click()
    await expect(button(page, "Edit your comment")).to_be_visible()
    assert await given() == [(False, "One has closed.", None)]

    await page.reload()
    await page.get_by_role("button", name="Not useful", pressed=True).click()

    await expect(button(page, "Edit your comment")).to_be_hidden()
    assert await given() == []


async def test_a_download_is_whole_or_says_that_it_is_not(stack, visit):
    project = await stack.project("CREATE TABLE parcels AS SELECT generate_series(1, 10500) AS id")
    page = await visit(f"/?project={project}")
    await expect((await ask(page, "list parcels")).locator(".actions")).to_contain_text("1,000 of 10,500 rows")

    async with page.expect_download() as started:
        await button(page, "Download as Excel").click()

    file = await started.value
    assert file.suggested_filename == "list-parcels-first-10000-of-10500-rows.xlsx"
    with (await file.path()).open("rb") as content:
        assert openpyxl.load_workbook(content).worksheets[0].max_row == 10_001
    await expect(page.locator(".reading .note")).to_contain_text("only the first 10,000 of 10,500 rows")


@pytest.mark.parametrize("how", ["drop", "paste"])
async def test_a_file_is_attached_and_asked_about(page, how):
    await expect(page.locator("#welcome")).to_be_visible()
    await page.locator("#message").evaluate(HAND_OVER, how)

    await expect((await ask(page, "planned cost by team")).locator("td")).to_contain_text(["apps", "20", "web", "10.5"])

    await page.reload()
    await expect(page.locator(".turn .files")).to_have_text("<b>budget.csv")


async def test_an_attachment_is_refused_with_nothing_lost_or_its_doubt_is_settled(visit, user):
    page = await visit("/?project=shop", user, refusals=[422])

    async def choose(name, content):
        await page.locator("#attach input").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})

    await choose("large.csv", b"1" * (7 * 2**20 + 1))
    await expect(page.get_by_role("alert")).to_contain_text("7 MB in all")
    await choose("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".ljust(7 * 2**20, b"\0"))
    await expect((await ask(page, "list visits")).get_by_role("alert")).to_contain_text("neither text nor a table")
    await expect(page.locator("#message")).to_have_value("list visits")

    await button(page, "Remove a.png").click()
    await choose("visits.csv", b"day,guests\n01/02/2024,1\n")
    await (await ask(page, "list visits")).get_by_role("button", name="Day first").click()

    await expect(page.locator("td").first).to_have_text("2024-02-01")


async def test_several_projects_have_their_totals_and_fit_a_phone(stack, visit, lines):
    both = [lines, await stack.project(LINES)]
    turn = await stack.admin.chat(lines, "total quantity", target_project_ids=both)
    phone = {"locale": "zh", "viewport": {"width": 360, "height": 700}}

    page = await visit(f"/?project={lines}&session={turn['session_id']}", **phone)

    await expect(page.locator("tfoot td")).to_have_text(["合计", "10"])
    assert await page.locator("#scroller").evaluate("e => e.scrollWidth <= e.clientWidth")


async def test_what_is_remembered_is_listed_and_deleted(user, page):
    await user.call("remember", project_id="shop", value="our <b>year</b> starts in April")

    await button(page, "Memory").click()
    await expect(page.get_by_role("dialog")).to_contain_text("our <b>year</b> starts in April")
    await button(page.get_by_role("dialog"), "Delete").click()

    await expect(page.get_by_role("dialog")).to_contain_text("Nothing yet.")
    assert (await user.call("recall_memory"))["facts"] == []


class Gateway:
    """A second one, which a test may stop."""

    def __init__(self, settings):
        self.settings, self.port, self.running = settings, 0, AsyncExitStack()

    async def start(self):
        listener = self.running.enter_context(serving.listen("127.0.0.1", self.port))
        self.port, self.url = listener.getsockname()[1], serving.url_of(listener)
        await self.running.enter_async_context(serving.services_running(["gateway"], self.settings, listener))

    async def stop(self):
        await self.running.aclose()


@pytest.fixture
async def gateway(stack):
    gateway = Gateway(stack.settings)
    await gateway.start()
    yield gateway
    await gateway.stop()


@pytest.fixture
async def shaky(browser, gateway, user):
    """A page on which failed requests are to be expected."""
    async with await browser.new_context(locale="en") as context:
        page, errors = await context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        await page.clock.install()
        await page.goto(f"{gateway.url}/signin#{(await user.call('create_sign_in_link'))['url'].partition('#')[2]}")
        await expect(page.locator("#examples button").first).to_be_visible()
        yield page
    assert errors == []


@pytest.mark.parametrize("mishap", ["restart", "reload"])
async def test_a_turn_resumes_with_nothing_missing_or_doubled(stack, shaky, gateway, model, monkeypatch, mishap):
    release = asyncio.Event()
    monkeypatch.setitem(vars(stack.settings), "model_timeout", 30)
    model.will(calls("query_data", query={"metrics": ["count(orders)"]}), says("Good.\nAll is well.", hold=release))
    await expect((await send(shaky, OPEN_QUESTION)).locator(".answer")).to_have_text("Good.")

    if mishap == "restart":
        await gateway.stop()
        await expect(shaky.get_by_text("Reconnecting")).to_be_visible()
        await gateway.start()
    else:
        await shaky.reload()
    await expect(shaky.get_by_text("Reconnecting")).to_be_hidden()
    await expect(button(shaky, "Stop")).to_be_visible()
    release.set()

    await expect(shaky.locator(".answer")).to_have_text(["Good. All is well."])
    await expect(shaky.locator(".figures b")).to_have_text(["2,500"])
    await expect(shaky.locator(".steps .ok")).to_have_count(1)


async def test_a_send_whose_reply_was_lost_is_one_turn_and_is_not_tried_for_ever(shaky, user):
    keys = []

    async def lose_the_reply(route):
        keys.append(route.request.headers["idempotency-key"])
        await route.fetch()
        await route.fulfill(status=502, body="<h1>Bad gateway</h1>")

    await shaky.route("**/chat/stream", lose_the_reply)
    await send(shaky, "how many offices")
    await expect(shaky.get_by_text("Reconnecting")).to_be_visible()
    await shaky.clock.fast_forward("02:00")
    await expect(shaky.get_by_role("alert")).to_contain_text("cannot be reached")

    await shaky.unroute("**/chat/stream")
    await button(shaky, "Try again").click()

    await expect(shaky.locator(".figures b")).to_have_text(["3"])
    stored = await user.call("get_conversation", project_id="shop", session_id=shaky.url.rpartition("session=")[2])
    assert (len(keys) > 1, len(set(keys)), len(stored["turns"])) == (True, 1, 1)


async def test_a_line_that_has_gone_silent_is_opened_again(shaky, model):
    model.will(stalls())
    await expect((await send(shaky, OPEN_QUESTION)).locator(".steps li")).to_have_count(1)

    async with shaky.expect_request(lambda request: "last-event-id" in request.headers):
        await shaky.clock.fast_forward("00:50")
    await expect(shaky.get_by_role("alert")).to_contain_text("did not answer in time")


async def test_a_why_can_be_drilled_into_and_checked(visit, demo, demo_now):
    page = await visit(f"/?project={demo}")
    await send(page, f"why did DAU drop on {(demo_now - timedelta(days=23)).date()}?")
    await page.get_by_text("Check each finding").click()
    await button(page.locator(".findings li").nth(1), "Run its query").click()
    await expect(page.locator(".findings .result")).to_contain_text("server is Asia-2")

    await page.locator(".chart .mark-rect path").nth(2).click()

    await expect(page.locator(".turn").last.locator(".answer")).to_contain_text("DAU (where server is Asia-2) fell")
