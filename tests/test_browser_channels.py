from uuid import uuid4

import pytest
from playwright.async_api import expect
from standardwebhooks import Webhook

from leadline.contracts.access import SERVICE
from leadline.contracts.messages import TELL_USER, Message, NewNotice
from support.inboxes import mail_inbox, web_inbox
from support.stack import unique

pytestmark = pytest.mark.browser

PHONE = {"viewport": {"width": 375, "height": 720}}


@pytest.fixture
async def project(admin):
    return (await admin.call("create_project", project_id=unique("team")))["project_id"]


@pytest.fixture
async def ann(stack, project):
    return await stack.user(**{project: "analyst"})


@pytest.fixture
async def hook():
    async with web_inbox() as inbox:
        yield inbox


def press(scope, name):
    return scope.get_by_role("button", name=name, exact=True).click()


async def test_a_webhook_is_added_tested_retried_renamed_and_deleted(visit, ann, project, hook):
    hook.answers = [{"status": 404, "text": "<b>no such hook</b>"}, {"text": "ok"}]
    page = await visit(f"/channels?project={project}", ann, refusals=[422])
    dialog = page.get_by_role("dialog")

    await press(page, "Add a channel")
    await dialog.get_by_label("Name", exact=True).fill("<i>Ops</i>")
    await dialog.get_by_label("Kind").select_option("webhook")
    await dialog.get_by_label("Webhook URL").fill("no URL")
    secret = await dialog.get_by_label("Signing secret").input_value()
    await press(dialog, "Save")
    await expect(dialog.get_by_role("alert")).to_contain_text("must start with http")
    await dialog.get_by_label("Webhook URL").fill(hook.url)
    await press(dialog, "Save")

    await press(page, "Test")
    await expect(page.get_by_role("alert")).to_contain_text("404. <b>no such hook</b>")
    await press(page, "Edit")
    await expect(dialog.get_by_label("Webhook URL")).to_have_value("")
    await dialog.get_by_label("Name", exact=True).fill("<i>On call</i>")
    await press(dialog, "Save")
    await expect(page.locator(".item b").first).to_have_text("<i>On call</i>")
    await press(page, "Retry")
    await expect(page.locator(".badge.good")).to_have_text("Sent")
    assert Webhook(secret).verify(hook.items[1].body, hook.items[1].headers)["type"] == "test"

    await press(page, "Delete")
    await press(dialog, "Delete")
    await expect(page.get_by_text("No channels yet.")).to_be_visible()


async def test_mail_with_a_server_of_ones_own_in_chinese_on_a_phone(visit, ann, project):
    async with mail_inbox() as inbox:
        page = await visit(f"/channels?project={project}#add", ann, locale="zh-CN", **PHONE)
        entries = {"名称": "运营组", "主机": "127.0.0.1", "端口": str(inbox.port), "发件人地址": "ann@example.com"}
        for label, value in entries.items():
            await page.get_by_label(label, exact=True).fill(value)
        await page.get_by_label("收件人").fill("a@example.com；b@example.com")
        await press(page, "保存")
        await press(page, "测试")

        await expect(page.locator(".badge.good")).to_have_text("已发送")
        assert inbox.items[0].recipients == ["a@example.com", "b@example.com"]
        assert await page.locator("main").evaluate("main => main.scrollWidth <= main.clientWidth")


async def test_anothers_shared_channel_can_be_tested_and_not_changed(visit, admin, ann, project, hook):
    await hook.channel(admin, project, shared=True)

    page = await visit(f"/channels?project={project}", ann)

    await expect(page.locator(".item-actions button")).to_have_text(["Test"])


@pytest.mark.parametrize("path", ["/", "/data"])
async def test_unread_notices_show_on_every_page_until_they_are_opened(visit, bus, ann, project, path):
    message = Message(id=uuid4(), kind="notice", title="<b>Broken</b>", lines=["Why"], link="javascript:alert(1)")
    await bus.call(TELL_USER, NewNotice(project_id=project, user_id=ann.user_id, message=message), SERVICE)
    page = await visit(f"{path}?project={project}", ann, refusals=[404], **PHONE)

    await press(page, "Notices, 1 unread")

    await expect(page.get_by_role("dialog")).to_contain_text("<b>Broken</b>")
    await expect(page.get_by_role("dialog").get_by_role("link")).to_have_count(0)
    await expect(page.locator("#unread")).to_be_hidden()
    assert (await ann.call("list_notices"))["unread"] == 0


async def test_the_picker_keeps_what_was_chosen_and_finds_a_channel_added_meanwhile(visit, ann, project, hook):
    first, gone = await hook.channel(ann, project, name="First"), str(uuid4())
    page = await visit(f"/channels?project={project}", ann)
    show = """async ([project, chosen]) => {
        window.picker = await (await import("/static/channels/picker.js")).channelPicker(project, chosen);
        document.querySelector(".page").append(picker.element);
    }"""
    await page.evaluate(show, [project, [first, gone]])
    assert await page.evaluate("picker.value()") == [first, gone]
    await page.get_by_label("A channel that you cannot use").uncheck()

    async with page.expect_popup() as opened:
        await page.get_by_role("link", name="Add a channel").click()
    await expect((await opened.value).get_by_role("dialog")).to_be_visible()
    second = await hook.channel(ann, project, name="Second")
    await page.evaluate("dispatchEvent(new Event('focus'))")
    await page.get_by_role("checkbox", name="Second").check()

    assert await page.evaluate("picker.value()") == [first, second]
