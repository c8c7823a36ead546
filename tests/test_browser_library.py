import pytest
from playwright.async_api import expect

from support import bakery

pytestmark = pytest.mark.browser


async def test_a_report_is_shared_through_a_group_and_rerun_for_a_restricted_viewer(stack, admin, visit):
    project = await bakery.bakery(stack)
    viewer = await stack.user({"region": "North"}, **{project: "viewer"})
    whole, own = [
        await bakery.generate(each, project, plan=bakery.plan(title="<b>Takings")) for each in (admin, viewer)
    ]
    await viewer.call("delete_report", project_id=project, id=own["id"])
    page = await visit(f"/library?project={project}#groups")

    await page.get_by_role("button", name="New group").click()
    await page.get_by_label("Name").fill("North")
    await page.get_by_label("Add a person or a group").select_option(f"users {viewer.user_id}")
    await page.get_by_role("button", name="Save").click()
    await expect(page.locator(".item")).to_contain_text("2 members")
    await page.get_by_role("link", name="Search").click()
    await page.locator(".item", has_text="<b>Takings").get_by_role("button", name="Share").click()
    await page.get_by_label("Add a person or a group").select_option(label="North")
    await page.get_by_role("textbox", name="Tags").fill("Weekly, sales")
    await page.get_by_role("button", name="Save").click()
    await expect(page.get_by_role("button", name="weekly · 1")).to_be_visible()

    theirs = await visit(f"/library?project={project}", viewer, refusals=[403], viewport={"width": 375, "height": 720})
    await theirs.get_by_role("link", name="<b>Takings").click()
    report = theirs.frame_locator("iframe").locator("body")
    await expect(report).to_contain_text(own["cards"][0]["shown"])
    await expect(report).not_to_contain_text(whole["cards"][0]["shown"])
