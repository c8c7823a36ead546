import asyncio
import json

import pytest

from leadline.supervisor.intents import command_in
from support.dashboards import CHAIN, MODEL, TILES, new_dashboard
from support.stack import eventually, unique

WEB = {"field": "orders.channel", "op": "in", "values": ["web"]}


@pytest.fixture(scope="module")
async def chain(stack):
    return await stack.project(CHAIN, model=MODEL)


@pytest.fixture(scope="module")
async def north(stack, chain):
    return await stack.user({"regions": "North"}, **{chain: "viewer"})


@pytest.fixture
async def analyst(stack, chain):
    return await stack.user({"regions": ["North", "South"]}, **{chain: "analyst"})


async def tiles(user, board, **more):
    return {tile["id"]: tile for tile in (await user.call("run_dashboard", **board, **more))["tiles"]}


def order(record):
    return [[tile["id"] for tile in tab["tiles"]] for tab in record["body"]["tabs"]]


async def test_a_figure_is_set_against_the_period_before(admin, chain):
    shown = await tiles(admin, await new_dashboard(admin, chain))

    assert shown["revenue"]["result"]["rows"] == [[430, 215, 215, 1]]
    assert shown["regions"]["title"] == "revenue by shop region"
    assert shown["regions"]["result"]["chart"]


async def test_each_viewer_of_a_shared_dashboard_sees_their_own_rows(admin, chain, north):
    board = await new_dashboard(admin, chain)
    await tiles(admin, board)
    assert (await north.attempt("run_dashboard", **board)).status_code == 404
    await admin.call("share_dashboard", **board, version=1, grants={"project": "viewer"})

    shown = await tiles(north, board)

    assert shown["revenue"]["result"]["rows"] == [[30, 15, 15, 1]]
    assert shown["regions"]["result"]["rows"] == [["North", 30]]
    assert "South" not in json.dumps([shown, await north.call("summarize_dashboard", **board)])
    assert (await north.attempt("remove_tile", **board, version=2, tile_id="guests")).status_code == 403


async def test_a_control_that_cannot_apply_is_said_on_that_tile(admin, chain):
    desks = {"id": "desks", "query": {"metrics": ["sum(shops.desks)"]}}
    own = {"id": "own", "query": {"metrics": ["revenue"], "period": "yesterday"}}
    board = await new_dashboard(admin, chain, [*TILES, desks, own])

    shown = await tiles(admin, board, controls={"period": "last 30 days", "filters": [WEB]})

    assert {name: [each["text"] for each in tile["unapplied"]] for name, tile in shown.items()} == {
        "revenue": [],
        "regions": [],
        "guests": ["Not filtered by channel"],
        "desks": ["The period does not apply", "Not filtered by channel"],
        "own": ["Keeps its own period"],
    }
    assert [shown[name]["result"]["rows"][0][0] for name in ("revenue", "guests", "desks", "own")] == [425, 7, 8, 10]


async def test_a_period_that_cannot_be_read_is_refused(admin, chain):
    board = await new_dashboard(admin, chain)

    reply = await admin.attempt("configure_dashboard", **board, version=1, controls={"period": "the good old days"})

    assert (reply.status_code, "good old days" in reply.text) == (422, True)


async def test_a_failing_tile_and_a_slow_one_do_not_affect_the_rest(stack, admin, chain):
    board = await new_dashboard(admin, chain, [{"id": "gone", "query": {"metrics": ["margin"]}}, *TILES])
    controls = {"period": "last 9 days"}
    await tiles(admin, board, controls=controls, tile_id="revenue")

    async with stack.locked(chain, "visits"):
        shown = await tiles(admin, board, controls=controls, wait_seconds=0.3)

    assert "margin" in shown["gone"]["error"]["message"]
    assert shown["revenue"]["result"]["rows"][0][0] == 430
    assert shown["guests"]["is_pending"]
    assert (await tiles(admin, board, controls=controls, tile_id="guests"))["guests"]["result"]["rows"][0][0] == 7


async def test_tiles_and_tabs_change_one_at_a_time(admin, chain):
    board = await new_dashboard(admin, chain)
    await admin.call("add_tab", **board, title="More")
    added = await admin.call("add_tile", **board, tab_id="2", query_text="revenue yesterday", follows_period=True)
    [tile] = added["body"]["tabs"][1]["tiles"]
    assert (tile["show"], tile["query"]["metrics"], tile["query"]["period"]) == ("kpi", ["revenue"], None)

    moved = await admin.call("change_tile", **board, version=3, tile_id="revenue", position=1, width=6)
    assert order(moved) == [["regions", "revenue", "guests"], ["1"]]
    await admin.call("change_tile", **board, version=4, tile_id="guests", tab_id="2")
    await admin.call("remove_tile", **board, version=5, tile_id="regions")
    assert order(await admin.call("change_tab", **board, version=6, tab_id="2", position=0)) == [
        ["1", "guests"],
        ["revenue"],
    ]
    await admin.call("remove_tab", **board, version=7, tab_id="2")
    assert (await admin.attempt("remove_tab", **board, version=8, tab_id="1")).status_code == 422
    assert (await admin.attempt("add_tile", **board, query_text="revenue on Mars")).status_code == 422


async def test_two_editors_never_overwrite_each_other(admin, chain):
    board = await new_dashboard(admin, chain)

    renamed = [admin.attempt("change_tile", **board, version=1, tile_id="revenue", title=name) for name in "ab"]
    assert sorted(reply.status_code for reply in await asyncio.gather(*renamed)) == [200, 409]
    await asyncio.gather(*(admin.call("add_tile", **board, query={"metrics": ["guests"]}) for _ in range(3)))

    assert order(await admin.call("get_dashboard", **board)) == [["revenue", "regions", "guests", "1", "2", "3"]]


async def test_a_duplicate_is_its_makers_own(admin, chain, analyst):
    board = await new_dashboard(admin, chain)
    await admin.call("share_dashboard", **board, version=1, grants={"project": "viewer"})

    copy = await analyst.call("duplicate_dashboard", **board)

    assert (copy["body"]["title"], copy["right"], copy["grants"]["project"]) == ("Copy of Sales", "owner", None)
    assert order(copy) == [["revenue", "regions", "guests"]]


async def test_a_subscription_sends_the_tiles_with_their_controls(admin, chain):
    board = await new_dashboard(admin, chain)
    controls = {"period": "last 7 days", "filters": [WEB]}
    subscription = await admin.call("subscribe_to_dashboard", **board, cron="0 9 * * *", controls=controls)
    report = {"project_id": chain, "id": (await admin.call("execute_subscription", id=subscription["id"]))["id"]}

    async def has_ended():
        return (await admin.call("get_report_status", **report))["status"] in ("done", "failed")

    await eventually(has_ended)
    written = await admin.call("get_report", **report)
    assert [section["title"] for section in written["sections"]] == [
        "Revenue (channel is web)",
        "Revenue by shop region (channel is web)",
        "Guests (Not filtered by channel)",
    ]
    assert [result["rows"][0][0] for result in written["results"]] == [410, "South", 7]


async def test_the_starter_is_drafted_once_withholds_what_is_hidden_and_stays_deleted(stack, admin):
    project = await stack.project(CHAIN, model=MODEL)
    viewer = await stack.user({"regions": "North"}, **{project: "viewer"})

    lists = await asyncio.gather(*(user.call("list_dashboards", project_id=project) for user in (viewer, admin) * 2))

    [starter_id] = {item["id"] for each in lists for item in each["items"]}
    board = {"project_id": project, "id": starter_id}
    whole, own = await tiles(admin, board), await tiles(viewer, board)
    assert all(tile["result"] for tile in (*whole.values(), *own.values()))
    assert "spending" in json.dumps(whole)
    seen = json.dumps([lists[0], own, await viewer.call("get_dashboard", **board)])
    assert [word for word in ("revenue", "spending", "cost", "South") if word in seen] == ["revenue"]
    await admin.call("delete_dashboard", **board)
    assert (await admin.call("list_dashboards", project_id=project))["items"] == []


async def test_an_editor_cannot_lose_the_tiles_that_are_withheld_from_them(stack, admin):
    project = await stack.project(CHAIN, model=MODEL.replace("[viewer]", "[analyst]"))
    editor = await stack.user(**{project: "analyst"})
    [starter] = (await editor.call("list_dashboards", project_id=project))["items"]
    board = {"project_id": project, "id": starter["id"]}

    assert (await editor.attempt("update_dashboard", **board, version=1, body=starter["body"])).status_code == 403
    moved = await editor.call("change_tile", **board, version=1, tile_id="1", position=1)

    assert order(moved)[0][1] == "1"
    assert "spending" not in json.dumps([moved, await editor.call("duplicate_dashboard", **board)])
    assert "spending" in json.dumps(await admin.call("get_dashboard", **board))


async def test_every_tile_of_the_demo_works(admin, demo, demo_now):
    starter = (await admin.call("list_dashboards", project_id=demo, limit=500))["items"][-1]
    tabs = [tab["id"] for tab in starter["body"]["tabs"]]
    assert tabs == ["overview", "active", "growth", "payment", "retention"]

    for tab in tabs:
        shown = await tiles(admin, {"project_id": demo, "id": starter["id"]}, tab_id=tab, now=demo_now.isoformat())
        assert all(tile["result"]["rows"] for tile in shown.values())


async def test_a_result_is_pinned_in_chat_with_no_model(chain, analyst):
    session, board = unique("session"), await new_dashboard(analyst, chain, [], "Weekly sales")
    for message in (
        "revenue by channel last week",
        "pin this",
        "把这个添加到看板",
        "add guests to the weekly sales dashboard",
    ):
        assert (await analyst.chat(chain, message, session_id=session))["status"] == "success"
    missing = await analyst.chat(chain, "pin this to Elsewhere", session_id=session)

    mine = (await analyst.call("list_dashboards", project_id=chain))["items"]
    [own] = [each["body"] for each in mine if each["body"]["title"] == "My dashboard"]
    assert [tile["query"]["period"] for tile in own["tabs"][0]["tiles"]] == ["last week"] * 2
    assert [tile["title"] for tile in (await tiles(analyst, board)).values()] == ["guests"]
    assert missing["status"] == "needs_clarification"


@pytest.mark.parametrize(
    ("message", "parts"),
    [
        ("add this to a dashboard", {}),
        ("Please pin that chart to my dashboard.", {}),
        ("pin it to the Growth dashboard", {"dashboard": "Growth"}),
        ("pin this to dashboard Growth", {"dashboard": "Growth"}),
        ("add DAU from Monday to Friday to the dashboard", {"question": "DAU from Monday to Friday"}),
        ("添加到看板", {}),
        ("钉到我的看板上", {}),
        ("把这张图加到增长看板", {"dashboard": "增长"}),
        ("把上周收入添加到看板", {"question": "上周收入"}),
        ("pin sales by country", None),
        ("add a tab to the dashboard", None),
        ("给看板添加一个标签页", None),
    ],
)
def test_the_words_that_pin(message, parts):
    command = command_in(message)

    assert (command.parts if command and command.name == "pin" else None) == parts


async def test_a_segment_is_kept_by_its_id_and_fails_the_tiles_of_one_who_cannot_use_it(admin, chain, analyst):
    def segment(owner, region):
        body = {"name": "darlings", "table": "shops", "filters": [{"field": "region", "values": [region]}]}
        return owner.call("create_segment", project_id=chain, body=body)

    own, _ = await segment(admin, "North"), await segment(analyst, "South")
    board, controls = await new_dashboard(admin, chain), {"filters": [{"field": "darlings", "op": "in_segment"}]}
    await admin.call("configure_dashboard", **board, version=1, controls=controls)
    await admin.call("share_dashboard", **board, version=2, grants={"project": "viewer"})

    shown = await admin.call("run_dashboard", **board)
    assert (shown["labels"], shown["tiles"][0]["result"]["rows"]) == ({own["id"]: "darlings"}, [[45]])
    assert all("no longer be shared" in tile["error"]["message"] for tile in (await tiles(analyst, board)).values())
    misspelt = {"filters": [{"field": "orders.chanel", "values": ["web"]}]}
    assert (await admin.attempt("configure_dashboard", **board, version=3, controls=misspelt)).status_code == 422
    await admin.call("delete_segment", project_id=chain, id=own["id"])
