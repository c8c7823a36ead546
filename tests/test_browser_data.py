import asyncio
import json
import re

import pytest
import yaml
from playwright.async_api import expect

from leadline.contracts.limits import MAX_UPLOAD_BYTES
from support.model import says
from support.stack import unique

pytestmark = pytest.mark.browser

ORDERS = """order_id,customer_id,ordered_on,status,quantity,unit_price
1,7,2024-03-01,paid,2,10.50
2,8,2024-03-01,paid,1,4.00
3,7,2024-04-02,cancelled,5,100.00
4,9,2024-04-03,paid,3,1.00
"""
DBT = """
semantic_models:
  - name: orders
    model: ref('orders')
    defaults: {agg_time_dimension: ordered_on}
    entities: [{name: order, type: primary, expr: order_id}]
    dimensions: [{name: ordered_on, type: time, type_params: {time_granularity: day}}]
    measures: [{name: pieces, agg: sum, expr: quantity}]
metrics:
  - {name: pieces_sold, label: pieces sold, type: simple, type_params: {measure: pieces}}
  - {name: oddity, label: oddity, type: unheard_of, type_params: {}}
"""


@pytest.fixture
async def orders(admin):
    """A project with one table from a file."""
    project = unique("orders")
    reply = await admin.post(f"/v1/projects/{project}/files", files={"file": ("orders.csv", ORDERS)})
    assert reply.status_code == 200, reply.text
    return project


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def item(page, words):
    return page.locator(".item:visible", has_text=words)


async def drop(page, *paths):
    """As from the desktop, which is the only way to drop a folder."""
    await expect(page.locator(".drop-zone")).to_be_visible()
    devtools = await page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        await devtools.send("Input.dispatchDragEvent", {"type": step, "x": 100, "y": 400, "data": data})


async def choose(within, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content.encode()}
    await within.locator("input[type=file]").first.set_input_files(file)


async def value_of(admin, project, question):
    return (await admin.ask(project, question))["rows"][0][0]


async def model_of(admin, project):
    return (await admin.call("get_semantic_model", project_id=project))["yaml"]


async def test_an_empty_project_leads_from_the_chat_through_a_dropped_folder_to_an_answer(stack, visit, tmp_path):
    project = (await stack.admin.call("create_project", project_id=unique("empty")))["project_id"]
    (folder := tmp_path / "sales").mkdir()
    (folder / "2024-03-01.csv").write_text("day,amount\n2024-03-01,10.50\n2024-03-01,4.00\n")
    (folder / "2024-03-02.csv").write_text("day,amount\n2024-03-02,0.25\n")
    (folder / "notes.md").write_text("Not a table")
    (folder / ".hidden.csv").write_text("day,amount\n2024-03-03,1000\n")
    page = await visit("/", await stack.user(**{project: "admin"}), refusals=[404])

    await drop(page, folder)
    await expect(page.get_by_text("not named like a table: notes.md")).to_be_visible()
    await expect(button(page, "Load")).to_be_focused()
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("heading", name="Loaded 3 rows")).to_be_visible()
    await page.get_by_role("link", name="total amount", exact=True).click()

    await expect(page.locator(".figures b")).to_have_text("14.75")
    await page.reload()
    await expect(page.locator(".figures b")).to_have_text(["14.75"])


async def test_a_choice_is_settled_without_sending_again_and_markup_stays_text(admin, shop, visit):
    project, sent = unique("new"), []
    page = await visit(f"/data?project={shop}", refusals=[409])
    page.on("request", lambda request: request.url.endswith("/files") and sent.append(request))
    rows = "day,<b>shop</b>,amount\n03/04/2024,<img src=x>,10\n05/04/2024,South,20\nTotal,,30\n"

    await choose(page, "<i>.csv", rows)
    await page.get_by_role("radio", name="A new project").check()
    await page.get_by_role("textbox", name="Name of the new project").fill(project)
    await page.get_by_label("Table name").fill("sales")
    await button(page, "Load").click()
    await page.get_by_role("button", name="Day first").click()

    await page.get_by_text("Rows set aside", exact=True).click()
    await expect(page.locator(".card td")).to_have_text(["<i>.csv", "4", "a total", "Total | 30"])
    await page.get_by_role("button", name="sales 2 rows · 3 columns").click()
    await expect(page.locator(".item td")).to_have_text(
        ["2024-04-03", "<img src=x>", "10", "2024-04-05", "South", "20"]
    )
    await expect(page.locator("#project")).to_have_value(project)
    assert len(sent) == 1
    assert (await admin.call("list_file_tables", project_id=shop))["tables"] == []


async def test_too_much_is_refused_unsent_and_a_bad_file_keeps_its_form(orders, visit, tmp_path):
    page = await visit(f"/data?project={orders}", refusals=[422])
    with (huge := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_UPLOAD_BYTES + 1)

    await drop(page, huge)
    await expect(page.get_by_role("alert")).to_contain_text("too much for one load")

    await choose(page, "codes.csv", "code,amount\n1,10\n2,20\n")
    await page.get_by_text("Options", exact=True).click()
    await page.get_by_label("Encoding").fill("klingon")
    await button(page, "Load").click()
    await expect(page.get_by_role("alert")).to_contain_text("Encoding klingon is not a known encoding")
    await page.get_by_label("Encoding").clear()
    await button(page, "Set a column's type").click()
    await page.keyboard.type("code")
    await button(page, "Load").click()
    await expect(page.locator(".card .badge")).to_have_text(["codetext", "amountwhole number"])


async def test_what_a_refusal_asks_for_can_be_given_in_the_form(admin, orders, visit):
    await admin.load(orders, {"visits.csv": "time,land,sales\n2024-01-01 09:00,Peru,5\n2024-01-01 15:00,Peru,7\n"})
    page = await visit(f"/data?project={orders}", refusals=[409])
    rows = [("Americas", 411.75), ("Peru", 210.25), ("Chile", 120), ("Cuba", 81.5)]

    await choose(page, "visits.csv", "time,land,sales\n" + "".join(f"2024-01-01 15:00,{a},{b}\n" for a, b in rows))
    await page.get_by_text("Options", exact=True).click()
    await page.locator("select:has(option[value=replace_dates])").select_option("replace_dates")
    for label, value in (("Rows that may be totals", "totals"), ("Rest of a partly covered day", "keep")):
        await button(page, "Load").click()
        await expect(page.get_by_role("alert").locator(".option-name").first).to_have_text(label)
        await button(page, "Back").click()
        await page.get_by_label(label).select_option(value)
    await button(page, "Load").click()

    await expect(page.locator(".card")).to_contain_text("3 rows added · 1 replaced")


async def test_an_overlap_is_asked_about_and_updates_by_key(admin, orders, visit):
    page = await visit(f"/data?project={orders}", refusals=[409])

    await choose(page, "orders.csv", ORDERS.splitlines()[0] + "\n1,7,2024-03-01,paid,20,10.50\n")
    await button(page, "Load").click()
    await expect(page.get_by_text("Add all the rows")).to_have_count(1)
    await page.get_by_role("button", name="Update the rows").click()

    await expect(page.locator(".card")).to_contain_text("1 row added · 1 replaced")
    assert await value_of(admin, orders, "total quantity") == 29


async def test_a_load_is_undone_and_a_table_deleted_only_once_confirmed(admin, orders, visit):
    more = ORDERS.splitlines()[0] + "\n5,9,2024-05-01,paid,1,1.00\n"
    await admin.post(f"/v1/projects/{orders}/files", files={"file": ("more.csv", more)}, data={"table": "orders"})
    page = await visit(f"/data?project={orders}", refusals=[404])

    await button(item(page, "more.csv"), "Undo").click()
    await button(page.get_by_role("dialog"), "Undo").click()
    await expect(item(page, "more.csv")).to_contain_text("Undone")
    await button(item(page, "4 rows · 6 columns"), "Delete").click()
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("dialog")).to_have_count(0)
    assert await value_of(admin, orders, "how many orders") == 4

    await button(page, "Delete").click()
    await button(page.get_by_role("dialog"), "Delete").click()
    await expect(page.locator("#summary")).to_contain_text("No data yet")


async def test_a_database_is_connected_beside_files_and_what_breaks_in_it_is_shown(stack, orders, visit):
    database = await stack.database("CREATE TABLE shops (id int PRIMARY KEY, city text, staff int)")
    page = await visit(f"/data?project={orders}")
    dialog = page.get_by_role("dialog")

    await button(page, "Connect a database").click()
    await page.get_by_label("Connection URL").fill(stack.dsn(database))
    await button(dialog, "Connect").click()
    await expect(dialog).to_contain_text("Connected, with 2 tables")
    await button(dialog, "Close").click()
    await expect(item(page, "Connected").locator("b")).to_have_text(re.compile(f"/{database}$"))

    await stack.admin.call("define_metric", project_id=orders, name="heads", definition="sum(shops.staff)")
    await stack.sql(database, "ALTER TABLE shops DROP COLUMN staff")
    await page.get_by_role("link", name="Model").click()
    await button(page, "Draft again").click()
    await expect(dialog).to_contain_text("out of use")
    await button(dialog, "Save").click()
    await expect(page.locator("#trouble")).to_contain_text("metrics.heads")


async def test_a_pack_follows_the_exclusions_that_the_user_confirms(admin, orders, visit):
    page = await visit(f"/data?project={orders}#metrics")
    dialog = page.get_by_role("dialog")

    (released := asyncio.Event()).set()

    async def hold(route):
        await released.wait()
        await route.continue_()

    await page.route("**/proposal", hold)

    async def add(leaving_out):
        await button(item(page, re.compile("^Shop")), "Set up").click()
        await expect(box := dialog.get_by_role("checkbox", name=re.compile("cancelled.*1 of 4 rows"))).to_be_visible()
        # Preview is pressed before the server has answered the tick.
        released.clear()
        await box.set_checked(leaving_out)
        await button(dialog, "Preview").click()
        released.set()
        await button(dialog, "Add metrics").click()
        await expect(dialog).to_contain_text("metrics are ready")
        await button(dialog, "Close").click()
        return await value_of(admin, orders, "revenue")

    assert [await add(leaving_out=False), await add(leaving_out=True)] == [528, 28]


async def test_a_metric_is_defined_in_words_then_edited_deleted_and_brought_back(admin, orders, visit):
    page = await visit(f"/data?project={orders}#metrics")
    dialog, before = page.get_by_role("dialog"), await model_of(admin, orders)

    await page.get_by_label("Name", exact=True).fill("takings")
    await page.get_by_label("Definition").fill("quantity times unit price")
    await page.keyboard.press("Enter")
    await expect(dialog.locator(".figures b")).to_have_text("528.00")
    assert await model_of(admin, orders) == before
    await page.keyboard.press("Enter")

    await button(item(page, "takings"), "Edit").click()
    await dialog.get_by_label("Names and synonyms").fill("takings\nloot")
    await dialog.get_by_label("Tags").fill("finance, core")
    await page.keyboard.press("Escape")  # Playwright declines the question that this brings.
    await page.keyboard.press("Escape")
    await button(dialog, "Save").click()
    await expect(item(page, "takings").locator(".badge")).to_have_text(["finance", "core"])

    await button(item(page, "takings"), "Delete").click()
    await button(dialog, "Delete").click()
    await expect(item(page, "takings")).to_have_count(0)
    await page.get_by_role("link", name="History").click()
    await button(page, "Undo the last change").click()
    await button(dialog, "Restore").click()
    await expect(item(page, "In use")).to_contain_text("Restored a version")
    assert await value_of(admin, orders, "loot") == 528


async def test_a_yaml_mistake_is_selected_and_an_edit_outlives_a_conflict(admin, orders, visit):
    page = await visit(f"/data?project={orders}#yaml", refusals=[409, 422])
    editor, text = page.get_by_label("The model, as YAML"), await model_of(admin, orders)

    await editor.fill(f"{text}colour: blue\n")
    await button(page, "Check").click()
    await expect(page.get_by_role("alert")).to_contain_text(f"Line {text.count(chr(10)) + 1}")
    assert await editor.evaluate("e => e.value.slice(e.selectionStart, e.selectionEnd)") == "colour: blue"

    await editor.fill(edited := f"description: Mine\n{text}")
    async with page.expect_event("dialog") as asked:
        page.once("dialog", lambda question: question.dismiss())
        await page.get_by_role("link", name="Chat").click(no_wait_after=True)
    assert (await asked.value).type == "beforeunload"

    await admin.call("set_time_zone", project_id=orders, time_zone="Asia/Tokyo")
    await button(page, "Save").click()
    await expect(page.locator(".diff .removed")).to_have_text("-time_zone: Asia/Tokyo")
    await expect(editor).to_have_value(edited)
    await button(page, "Save over version 2").click()
    await expect(page.get_by_text("Version 3", exact=True)).to_be_visible()
    assert await model_of(admin, orders) == edited


async def test_suggestions_say_that_they_need_a_language_model(orders, visit):
    page = await visit(f"/data?project={orders}#model", refusals=[422])

    await button(page, "Get suggestions").click()

    await expect(page.get_by_role("dialog")).to_contain_text("No language model is configured.")


async def test_only_the_ticked_suggestions_are_saved(admin, orders, visit, model):
    suggestions = [{"target": "orders", "description": "Web orders"}, {"target": "orders.status", "synonyms": ["fate"]}]
    model.will(says(json.dumps({"suggestions": suggestions})))
    page = await visit(f"/data?project={orders}#model")

    await button(page, "Get suggestions").click()
    await page.get_by_role("checkbox", name="fate").check()
    await button(page, "Preview").click()
    await button(page, "Save").click()

    await expect(page.get_by_text("Saved as version 2")).to_be_visible()
    saved = await model_of(admin, orders)
    assert ("fate" in saved, "Web orders" in saved) == (True, False)


async def test_a_dropped_model_is_imported_with_its_omissions_and_exported(admin, orders, visit, tmp_path):
    (path := tmp_path / "orders.yml").write_text(DBT)
    page = await visit(f"/data?project={orders}")
    dialog = page.get_by_role("dialog")

    await drop(page, path)
    await button(dialog, "Preview").click()
    await expect(dialog.locator(".notes.long")).to_contain_text("oddity")
    await button(dialog, "Import").click()
    await page.get_by_role("link", name="Model").click()
    await button(page, "Export").click()
    async with page.expect_download() as download:
        await button(dialog, "Download").click()

    assert await value_of(admin, orders, "pieces sold") == 11
    exported = (await admin.call("export_semantic_model", project_id=orders))["yaml"]
    assert yaml.safe_load((await (await download.value).path()).read_bytes()) == yaml.safe_load(exported)


@pytest.mark.parametrize(
    ("role", "tabs"), [("viewer", ["指标", "模型", "日历"]), ("analyst", ["指标", "模型", "YAML", "历史", "日历"])]
)
async def test_a_role_is_offered_only_what_it_may_do_in_chinese_on_a_phone(stack, orders, visit, role, tabs):
    phone = {"width": 360, "height": 740}
    page = await visit(f"/data?project={orders}", await stack.user(**{orders: role}), locale="zh", viewport=phone)

    await expect(page.locator("#tabs a:visible")).to_have_text(tabs)
    for tab in tabs:
        await page.get_by_role("link", name=tab, exact=True).click()
        await expect(page.locator("#tabs [aria-current]")).to_have_text(tab)
        await expect(page.locator(".panel:visible :is(.list, .editor)").first).to_be_visible()
        await expect(
            page.locator("main :is(.failure, button:not(.opener), textarea:read-write):visible")
        ).to_have_count(int((role, tab) == ("analyst", "日历")))
        assert await page.locator("main").evaluate("e => e.scrollWidth <= e.clientWidth")


async def test_a_link_from_another_site_only_fills_in_its_question(stack, shop, visit):
    page = await visit(f"/?project={shop}")
    await page.goto("about:blank")
    await page.set_content(f'<a href="{stack.url}/?project={shop}&ask=how+many+offices">Ask</a>')

    await page.get_by_role("link").click()

    await expect(page.get_by_role("textbox")).to_have_value("how many offices ")
    await expect(page.locator(".turn")).to_have_count(0)


async def test_the_calendar_is_edited_on_its_tab(visit, shop):
    page = await visit(f"/data?project={shop}#calendar")
    await page.get_by_label("What happened").fill("<b>Spring sale")
    await page.get_by_label("First day").fill("2001-03-01")
    await page.get_by_role("button", name="Add to the calendar").click()
    entry = page.locator(".item", has_text="<b>Spring sale")
    await expect(entry).to_contain_text("2001-03-01")

    await entry.get_by_role("button", name="Delete").click()
    await page.get_by_role("dialog").get_by_role("button", name="Delete").click()

    await expect(entry).to_have_count(0)
