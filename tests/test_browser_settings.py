import pytest
from playwright.async_api import expect

from support.model import KEY, says
from support.pages import faults_of
from support.stack import Api, unique

pytestmark = pytest.mark.browser

PASSWORD, OTHER = "correct horse battery", "another long phrase"


async def press(within, name):
    await within.get_by_role("button", name=name, exact=True).click()


async def sign_in(page, user_id, password):
    await page.get_by_label("User name or email").fill(user_id)
    await page.get_by_label("Password", exact=True).fill(password)
    await page.keyboard.press("Enter")


async def test_an_invited_viewer_joins_signs_in_changes_their_password_and_makes_a_key(stack, visit, shop):
    page, user_id = await visit(f"/settings?project={shop}#users", refusals=(401, 403)), unique("new")
    dialog = page.get_by_role("dialog")
    await press(page, "Invite someone")
    await dialog.get_by_label("User name or email").fill(user_id)
    await press(dialog, "+ Add an attribute")
    await dialog.get_by_label("Attribute", exact=True).fill("region")
    await dialog.get_by_label("Values").fill("North，<b>South</b>")
    assert await faults_of(page) == []
    await press(dialog, "Create invitation")
    link = await dialog.locator("pre").inner_text()

    await page.context.clear_cookies()
    await page.goto(link)
    await expect(page.get_by_label("User name or email")).to_have_value(user_id)
    assert await faults_of(page) == []
    await page.get_by_label("New password").fill(PASSWORD)
    await page.get_by_label("Repeat it").fill(PASSWORD)
    await page.keyboard.press("Enter")
    await expect(page.locator("#project")).to_have_value(shop)
    assert await page.evaluate("document.cookie") == ""

    await page.context.clear_cookies()
    await page.goto(f"{stack.url}/settings#profile")
    assert await faults_of(page) == []
    await sign_in(page, user_id, OTHER)
    await expect(page.get_by_role("alert")).to_have_text("The user name or the password is wrong.")
    await sign_in(page, user_id, PASSWORD)
    await expect(page.locator("#tabs a")).to_have_text(["Profile", "API keys", "Members", "Usage", "Integrations"])
    await expect(page.locator(".facts")).to_contain_text("North, <b>South</b>")

    for label, typed in (("Current password", PASSWORD), ("New password", OTHER), ("Repeat it", OTHER)):
        await page.get_by_label(label).fill(typed)
    await page.keyboard.press("Enter")
    await expect(page.locator("#toasts")).to_have_text("Your password is saved.")

    await page.get_by_role("link", name="API keys").click()
    await press(page, "New key")
    await dialog.get_by_label("Name").fill("script")
    await dialog.get_by_label(shop).check()
    await press(dialog, "Create key")
    key = Api(stack.url, await dialog.locator("pre").inner_text())
    assert (await key.call("whoami"))["scope"] == {"projects": [shop], "role": None}
    await press(dialog, "Close")
    await press(page, "Revoke")
    await press(dialog, "Revoke")
    await expect(page.locator(".list")).to_have_text("No keys yet.")
    assert (await key.attempt("whoami")).status_code == 401


async def test_an_administrator_manages_a_user_and_finds_that_in_the_audit_log(stack, visit):
    project = (await stack.admin.call("create_project", project_id=unique("team")))["project_id"]
    user = await stack.user({"level": 3, "city": "Washington, D.C."})
    page = await visit(f"/settings?project={project}#members")
    dialog, line = page.get_by_role("dialog"), page.locator(".item", has_text=user.user_id).first

    async def find_in(tab):
        await page.get_by_role("link", name=tab, exact=True).click()
        await page.get_by_label("Find a user").fill(user.user_id)
        await expect(page.locator(".item .opener")).to_have_count(1)

    await press(page, "Add member")
    await dialog.get_by_label("User name or email").fill(user.user_id)
    await page.keyboard.press("Enter")
    await line.get_by_role("combobox").select_option("analyst")
    await expect(page.locator("#toasts")).to_have_text("Saved")

    await find_in("Users")
    await press(line, "Edit")
    await dialog.get_by_label("Display name").fill("Renamed")
    await press(dialog, "Save")
    await expect(line).to_contain_text("Renamed")
    me = await user.call("whoami")
    assert (me["roles"], me["attributes"]) == ({project: "analyst"}, {"level": 3, "city": "Washington, D.C."})
    await line.locator(".opener").click()
    await press(line, "Deactivate")
    await press(dialog, "Deactivate")
    await expect(line).to_contain_text("Deactivated")

    await find_in("Usage")
    await press(line, "Set quota")
    await dialog.get_by_label("Tokens a day").fill("5000")
    await press(dialog, "Save")
    await expect(line).to_contain_text("0 of 5,000 today")

    await page.get_by_role("link", name="Audit log").click()
    await page.get_by_label("Operation").fill("deactivate_user")
    await page.get_by_label("Request contains").fill(user.user_id)
    await expect(page.locator(".item b")).to_have_text(["deactivate_user"])


async def test_an_agent_gets_a_model_whose_key_is_never_shown(stack, visit, model):
    page = await visit("/settings#models")
    model.will(says("42"))
    dialog, line = page.get_by_role("dialog"), page.locator(".item", has_text="Reading questions")

    await press(line, "Choose a model")
    await dialog.get_by_role("textbox", name="Model").fill("openai/reader")
    await dialog.get_by_role("textbox", name="Base URL").fill(model.url)
    await dialog.get_by_label("API key").first.fill(KEY)
    try:
        await press(dialog, "Save")
        await press(line, "Test")
        await expect(line).to_contain_text("openai/reader works")
        await press(line, "Edit")
        await expect(dialog.get_by_label("API key").first).to_have_value("")
        await press(dialog, "Save")
        await expect(dialog).to_be_hidden()
        assert (await stack.admin.call("get_model_endpoint", agent="query"))["has_api_key"]
        await press(line, "Delete")
        await press(dialog, "Delete")
        await expect(line).to_contain_text("Uses the default")
    finally:
        await stack.admin.call("delete_model_endpoint", agent="query")
