import asyncio
from types import SimpleNamespace

import pytest

from support import bakery
from support.stack import eventually, unique


@pytest.fixture(scope="module")
async def team(stack):
    project = await bakery.bakery(stack)
    everywhere = {"region": ["North", "South"]}
    author, colleague = [await stack.user(everywhere, **{project: "analyst"}) for _ in range(2)]
    northern = await stack.user({"region": "North"}, **{project: "viewer"})
    return SimpleNamespace(project=project, author=author, colleague=colleague, northern=northern)


async def saved(team, title="Revenue"):
    body = {"title": title, "query": {"metrics": ["revenue"]}}
    return (await team.author.call("create_saved_query", project_id=team.project, body=body))["id"]


def share(team, kind, id, before=None, **grants):
    return team.author.attempt(
        "share_resource", project_id=team.project, kind=kind, id=id, grants=grants, before=before or {}
    )


async def right(user, team, id):
    found = (await user.call("search_resources", project_id=team.project, id=id))["items"]
    return found[0]["right"] if found else None


async def test_a_group_in_a_space_gives_its_right_for_as_long_as_one_is_in_it(team):
    at, members = {"project_id": team.project}, dict.fromkeys((team.colleague.user_id, team.northern.user_id), "viewer")
    group = await team.author.call("create_group", **at, name=unique("Sales"), users=members)
    space = await team.author.call("create_space", **at, name=unique("Plans"), groups={group["id"]: "editor"})
    id = await saved(team)
    assert await right(team.colleague, team, id) is None

    assert (await share(team, "saved_query", id, space=space["id"])).is_success

    assert [await right(user, team, id) for user in (team.colleague, team.northern)] == ["editor", "viewer"]
    assert (await team.colleague.call("get_saved_query", **at, id=id))["right"] == "editor"
    assert (await team.colleague.attempt("delete_saved_query", **at, id=id)).status_code == 403
    change = {**at, "id": group["id"], "version": 1, "name": group["name"], "users": {team.author.user_id: "owner"}}
    attempts = [await user.attempt("update_group", **change) for user in (team.colleague, team.author, team.author)]
    assert [each.status_code for each in attempts] == [403, 200, 409]
    assert await right(team.colleague, team, id) is None


async def test_a_grant_needs_a_member_an_open_space_and_the_grants_that_one_read(stack, team):
    closed = await team.colleague.call("create_space", project_id=team.project, name=unique("Closed"))
    id, stranger = await saved(team), await stack.user()
    grants = (
        {"users": {stranger.user_id: "viewer"}},
        {"space": closed["id"]},
        {"project": "viewer"},
        {"project": "editor"},
    )

    assert [(await share(team, "saved_query", id, **each)).status_code for each in grants] == [422, 403, 200, 409]
    assert (await share(team, "dashboard", id, {"project": "viewer"})).status_code == 404


async def test_one_search_covers_every_service_by_words_and_tags_and_pages_through(stack, team):
    word, at = unique("w"), {"project_id": team.project}
    ids = await asyncio.gather(*(saved(team, f"{word} 50%_{n}") for n in range(12)))
    rule = await team.author.call(
        "create_alert_rule", **at, enabled=False, rule={"metric": "revenue", "name": f"{word} 收入"}
    )
    tagged = [("saved_query", id) for id in ids] + [("alert_rule", rule["id"])]
    await asyncio.gather(
        *(team.author.call("tag_resource", **at, kind=kind, id=id, add=[f" {word.upper()}"]) for kind, id in tagged)
    )

    async def search(**wanted):
        page = await team.author.call("search_resources", **at, limit=5, **wanted)
        rest = await search(**wanted | {"before": page["next_before"]}) if page["next_before"] else []
        return [each["id"] for each in page["items"]] + rest

    assert sorted(await search(tag=word)) == sorted([*ids, rule["id"]])
    assert (await search(text=f"收入 {word.upper()}"), await search(text=f"{word} 5%3")) == ([rule["id"]], [])
    assert [(await user.call("list_tags", **at))["tags"].get(word) for user in (team.author, team.colleague)] == [
        13,
        None,
    ]
    async with stack.without("watcher"):
        partial = await team.author.call("search_resources", **at, tag=word)
    assert (len(partial["items"]), partial["unavailable"]) == (12, ["alert_rule"])


async def test_a_shared_report_opens_for_a_covering_policy_and_is_rerun_for_another(team):
    report, at = await bakery.generate(team.author, team.project, plan=bakery.plan()), {"project_id": team.project}
    own = await bakery.generate(team.northern, team.project, plan=bakery.plan())
    assert (await team.northern.attempt("rerun_report", **at, id=report["id"])).status_code == 404
    await share(team, "report", report["id"], project="viewer")

    assert (await team.colleague.call("get_report", **at, id=report["id"]))["cards"] == report["cards"]
    assert (await team.northern.attempt("get_report", **at, id=report["id"])).json()["details"] == {"rerun": True}
    [id] = {(await team.northern.call("rerun_report", **at, id=report["id"]))["id"] for _ in range(2)}

    async def finished():
        return (await team.northern.attempt("get_report", **at, id=id)).json().get("cards")

    assert await eventually(finished) == own["cards"] != report["cards"]
    assert (await team.colleague.attempt("delete_report", **at, id=report["id"])).status_code == 404


async def test_a_shared_rule_keeps_its_figures_from_a_restricted_viewer(stack, admin):
    project = await bakery.up_to_date(stack)
    northern, at = await stack.user({"region": "North"}, **{project: "analyst"}), {"project_id": project}
    condition = {"kind": "threshold", "op": "gt", "threshold": 200}
    rule = await admin.call(
        "create_alert_rule", **at, rule={"metric": "revenue", "condition": condition, "report": False}
    )
    grants = {"users": {northern.user_id: "editor"}}
    await admin.call("share_resource", **at, kind="alert_rule", id=rule["id"], grants=grants, before={})

    async def incidents(user=admin):
        return (await user.call("list_alert_incidents", **at))["items"]

    [incident] = await eventually(incidents)
    [seen] = (await northern.call("list_alert_rules", **at))["items"]

    assert (await incidents(northern), seen["detail"], seen["state"], seen["right"]) == ([], "", "shared", "editor")
    assert (await northern.attempt("get_alert_incident", **at, id=incident["id"])).status_code == 404
    points = (await northern.call("get_alert_series", **at, id=rule["id"]))["readings"]
    assert 0 < max(each["value"] or 0 for each in points) < 200
    assert (await northern.call("switch_alert_rule", **at, id=rule["id"], enabled=False))["detail"] == ""
    assert (await northern.attempt("switch_alert_rule", **at, id=rule["id"], enabled=True)).status_code == 403
    refused = [await northern.attempt(name, **at, id=rule["id"]) for name in ("delete_alert_rule", "test_alert_rule")]
    assert [each.status_code for each in refused] == [403, 404]


async def test_an_editor_of_a_subscription_can_only_pause_it(team):
    at = {"project_id": team.project}
    id = (await team.author.call("create_subscription", **at, cron="0 9 * * MON", plan=bakery.plan()))["id"]
    await share(team, "subscription", id, project="editor")

    changes = [
        await team.colleague.attempt("update_subscription", **at, id=id, **each)
        for each in ({"name": "x"}, {"enabled": False})
    ]

    assert [each.status_code for each in changes] == [403, 200]
    assert (await team.northern.call("get_subscription", **at, id=id))["right"] == "viewer"


async def test_an_alerts_report_is_neither_listed_for_others_nor_run_again(stack, admin):
    project = await bakery.up_to_date(stack)
    at, condition = {"project_id": project}, {"kind": "threshold", "op": "gt", "threshold": 1}
    northern = await stack.user({"region": "North"}, **{project: "analyst"})
    await admin.call(
        "create_alert_rule", **at, rule={"metric": "revenue", "dimension": "region", "condition": condition}
    )

    async def written():
        return [each for each in (await admin.call("list_reports", **at))["items"] if each["status"] == "done"]

    report, *_ = await eventually(written)
    refusals = [await northern.attempt(name, **at, id=report["id"]) for name in ("get_report", "rerun_report")]

    assert [(each.status_code, "rerun" in each.json()["details"]) for each in refusals] == [(403, False)] * 2
    assert (await admin.call("search_resources", **at, kind="report"))["items"] == []
    await admin.call("delete_report", **at, id=report["id"])


async def test_a_private_subscriptions_report_is_not_listed_and_a_shared_report_is_the_admins_too(team, admin):
    at = {"project_id": team.project}
    subscription = await team.author.call("create_subscription", **at, cron="0 9 * * MON", plan=bakery.plan())
    run = await team.author.call("execute_subscription", **at, id=subscription["id"])
    own = await bakery.generate(team.author, team.project, plan=bakery.plan())

    async def listed(user):
        return {each["id"] for each in (await user.call("list_reports", **at))["items"]}

    async def is_listed():
        return run["id"] in await listed(admin)

    await eventually(is_listed)
    assert not {run["id"], own["id"]} & await listed(team.colleague) and own["id"] not in await listed(admin)
    await share(team, "report", own["id"], users={team.northern.user_id: "viewer"})
    assert own["id"] in await listed(admin)
