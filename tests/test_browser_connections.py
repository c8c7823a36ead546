import re

import pytest
from playwright.async_api import expect

from support.mcp_clients import key_of, mcp_client, refusal, use
from support.outside import TOKEN, Outside
from support.stack import unique

pytestmark = pytest.mark.browser


async def test_a_server_is_added_trusted_switched_off_and_deleted(visit, admin, shop):
    name, page = unique("desk"), await visit("/connections?project=shop")
    line = page.locator(".connection", has_text=name)

    async with Outside().listening() as outside:
        outside.tools["open_ticket"] = "Open a <img src=x> ticket."
        await page.get_by_role("button", name="Add a server").click()
        await page.get_by_label("Name").first.fill(name)
        await page.get_by_role("textbox", name="URL", exact=True).fill(f"{outside.url}/mcp")
        await page.get_by_role("button", name="Save").click()
        await expect(line.get_by_role("alert")).to_contain_text("refuses the credentials")

        await line.get_by_role("button", name="Edit").click()
        await page.get_by_label("Headers").fill(f"Authorization: {TOKEN}")
        await page.get_by_role("button", name="Save").click()
        await expect(line).to_contain_text("Open a <img src=x> ticket.")
        async with page.expect_response(re.compile("/tools/")):
            await page.get_by_label(f"Use of {name}__open_ticket").select_option("Trusted")
        tools = (await admin.call("list_outside_tools", project_id=shop))["tools"]
        assert [tool["name"] for tool in tools if tool["use"] == "trusted"] == [f"{name}__open_ticket"]

        await line.get_by_role("button", name="Switch off").click()
        await expect(line.locator(".badge").first).to_have_text("Off")
        await line.get_by_role("button", name="Delete").click()
        await page.get_by_role("dialog").get_by_role("button", name="Delete").click()
        await expect(line).to_have_count(0)


async def test_a_viewer_gets_a_configuration_that_works_in_chinese(visit, stack, shop):
    page = await visit("/connections", await stack.user(shop="viewer"), locale="zh-CN")

    await page.get_by_role("button", name="生成并填入 API 密钥").click()

    await expect(page.locator(".setup .code")).to_contain_text("Bearer ll_")
    await expect(page.get_by_role("button", name="添加服务器")).to_have_count(0)
    url, key = re.search(r'(\S+)/mcp .*Bearer (\S+)"', await page.locator(".setup .code").inner_text()).groups()
    async with mcp_client(url, key) as client:
        assert [each["project_id"] for each in (await use(client, "list_projects"))["items"]] == ["shop"]


async def test_a_confirm_link_shows_the_call_and_carries_it_out(visit, stack, shop):
    user, body = await stack.user(shop="analyst"), {"title": "Orders", "query": {"metrics": ["count(orders)"]}}
    saved = {"project_id": shop, "id": (await user.call("create_saved_query", project_id=shop, body=body))["id"]}
    async with mcp_client(stack.url, key_of(user)) as client:
        link = re.search(r"/confirm\S+", await refusal(client, "delete_saved_query", **saved))[0]

    await expect((await visit(link, refusals=[404])).get_by_role("alert")).to_contain_text("another user")
    page = await visit(link, user)
    await expect(page.locator(".confirmation")).to_contain_text(saved["id"])
    await page.get_by_role("button", name="Approve").click()

    await expect(page.locator(".done")).to_be_visible()
    assert (await user.attempt("get_saved_query", **saved)).status_code == 404


async def test_the_link_of_a_waiting_turn_opens_its_confirmation(visit, stack, admin):
    project = await stack.project("CREATE TABLE lines (quantity int, price numeric); INSERT INTO lines VALUES (2, 3)")
    async with mcp_client(stack.url, key_of(admin)) as client:
        told = await refusal(client, "ask", project_id=project, message="define takings as quantity times price")

    page = await visit(re.search(r"/\?project\S+", told)[0])
    await page.get_by_role("button", name="Approve").click()

    await expect(page.locator(".answer").last).to_contain_text("Saved")
