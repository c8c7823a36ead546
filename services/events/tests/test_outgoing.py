"""Who is told of what."""

import json
from contextlib import AsyncExitStack

import yaml
from jsonschema import Draft7Validator

from leadline.contracts.errors import LeadlineError
from leadline.contracts.registry import OPERATIONS
from leadline.gateway.asyncapi import document
from leadline.report.desk import Desk
from support.alerts import FALL, SHOPS_SQL, Alerts
from support.events import cloud_event, event_client
from support.inboxes import web_inbox


def types(events):
    return [event["type"][9:-3] for event in events]


def require_as_documented(event):
    payload = document()["channels"][event["type"]]["messages"][event["type"]]["payload"]
    Draft7Validator(payload | {"components": document()["components"]}).validate(event)


async def projects_heard_of(client, project):
    """Up to a turn of its own, before which all earlier events have been told."""
    asked, events = await client.send("question.ask", project_id=project, message="total amount"), []
    while not events or events[-1].get("causationid") != asked:
        events += await client.read()
    return {event["data"]["project_id"] for event in events}


async def test_alerts_reports_and_deliveries_reach_only_those_who_may_read_them(stack, admin, project):
    shops = await Alerts.on(stack, SHOPS_SQL)
    model = yaml.safe_load((await shops.call("get_semantic_model"))["yaml"])
    model["tables"]["sales"]["row_filters"] = {"shop": "shop"}
    await shops.call("apply_semantic_model", yaml=yaml.safe_dump(model))
    owner = await stack.user(**{shops.project: "admin", project: "viewer"})
    clerk = await stack.user({"shop": "South"}, **{shops.project: "analyst", project: "viewer"})
    shops = shops.as_user(owner)
    async with AsyncExitStack() as opened:
        inbox = await opened.enter_async_context(web_inbox())
        own, *others = [
            await opened.enter_async_context(event_client(stack, user.user_id, **scope))
            for user, scope in (
                (owner, {}),
                (clerk, {}),
                (owner, {"projects": [project]}),
                (owner, {"role": "viewer"}),
            )
        ]
        rule = await shops.rule(condition=FALL)
        await shops.call("share_resource", kind="alert_rule", id=rule["id"], grants={"project": "viewer"}, before={})
        await shops.sql("UPDATE sales SET amount = amount / 2 WHERE sold_at::date = current_date - 1")

        await own.send("data.changed", project_id=shops.project)
        [raised] = await own.read()
        await shops.call("resolve_alert_incident", id=raised["subject"])
        [resolved] = await own.read()
        inbox.answers = [{"status": 400}]
        channel = await inbox.channel(owner, shops.project)
        asked = await own.send(
            "report.request", project_id=shops.project, description="daily report", channel_ids=[channel]
        )
        ready, undelivered = await own.read(2)
        await owner.chat(shops.project, "total amount")
        [turn] = await own.read()

        events = [raised, resolved, ready, undelivered, turn]
        assert types(events) == ["alert.raised", "alert.resolved", "report.ready", "delivery.failed", "turn.completed"]
        assert [each["data"]["record"]["status"] for each in events] == [
            "open",
            "resolved",
            "done",
            "failed",
            "success",
        ]
        assert (ready["causationid"], undelivered["data"]["record"]["about"]) == (asked, ready["subject"])
        for event in events:
            require_as_documented(event)
        for other in others:
            assert await projects_heard_of(other, project) == {project}


async def test_a_report_that_fails_is_told_as_such(stack, project, monkeypatch):
    async def fail(*_):
        raise LeadlineError("The disk is full.")

    monkeypatch.setattr(Desk, "writer", fail)
    user = await stack.user(**{project: "viewer"})
    async with event_client(stack, user.user_id, receives=["report.failed"]) as client:
        await user.chat(project, "total amount")
        asked = await client.send("report.request", project_id=project, description="daily report")
        [event] = await client.read()

    assert (types([event]), event["causationid"]) == (["report.failed"], asked)
    assert event["data"]["record"]["error"]["message"] == "The disk is full."


async def test_nothing_is_lost_while_the_service_is_down(stack, client, owner, project):
    async with stack.without("events"):
        before = await owner.chat(project, "total amount")
        asked = await client.send("question.ask", project_id=project, message="amount by shop")

    events = await client.read(2)

    assert {(event["subject"] == before["turn_id"], event.get("causationid")) for event in events} == {
        (True, None),
        (False, asked),
    }


async def test_the_asyncapi_document_has_every_event_and_operation(admin):
    served = (await admin.get("/asyncapi.json")).json()

    assert served == json.loads(json.dumps(document())) and OPERATIONS.keys() < served["operations"].keys()
    assert served["channels"]["leadline.rows.append.v1"]["address"] == "leadline.in.{client}.v1.rows.append"
    require_as_documented(cloud_event("rows.append", {"project_id": "p", "table": "t", "rows": [{"a": 1}]}))
