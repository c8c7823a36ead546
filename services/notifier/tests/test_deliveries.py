import asyncio
import json
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from uuid import uuid4

import pytest

from leadline.notifier import courier, deliveries
from leadline.notifier.transports import posting
from leadline.runtime import database
from support.inboxes import web_inbox


def has_failed_once(entry):
    return entry["error"]


async def test_a_webhook_gets_a_signed_event_once(ann, hook, stack):
    channel, message_id, incident = await ann.channel(hook), uuid4(), uuid4()
    fields = {"id": message_id, "about": incident, "title": "收入下降", "data": {"value": 3}, "html": "<p>Long</p>"}

    [first], [second] = await asyncio.gather(ann.send(channel, channel, **fields), ann.send(channel, **fields))
    entry = await ann.outcome(first)
    [third] = await ann.send(channel, **fields)

    assert first.id == second.id == third.id
    assert (entry["status"], entry["attempts"], third.status) == ("sent", 1, "sent")
    [posted] = hook.items
    assert (posted.headers["webhook-id"], posted.event["type"]) == (str(message_id), "alert")
    assert posted.event["data"] == {
        "id": str(message_id),
        "about": str(incident),
        "language": "en",
        "title": "收入下降",
        "lines": ["By 20%."],
        "link": None,
        "details": {"value": 3},
    }
    [(body,)] = await stack.sql("leadline", "SELECT body FROM notifier.deliveries WHERE id = $1", first.id)
    assert body is None
    assert (await ann.attempt("retry_delivery", id=first.id)).status_code == 409


async def test_a_passing_failure_is_retried_with_the_same_id(ann, hook):
    hook.answers = [{"status": 503}, {"status": 429}, {"status": 204}]

    entry = await ann.deliver(await ann.channel(hook))

    assert (entry["status"], entry["attempts"]) == ("sent", 3)
    assert {posted.headers["webhook-id"] for posted in hook.items} == {entry["message_id"]}
    assert await ann.notices() == []


@pytest.mark.parametrize("as_date", [False, True])
async def test_retry_after_holds_the_whole_channel(ann, hook, as_date):
    later = datetime.now(UTC) + timedelta(hours=1)
    hook.answers = [{"status": 429, "headers": {"Retry-After": format_datetime(later, True) if as_date else "3600"}}]
    channel = await ann.channel(hook)

    entry = await ann.outcome(*await ann.send(channel), until=has_failed_once)
    await ann.send(channel)
    async with web_inbox() as other:
        await ann.deliver(await ann.channel(other))

    assert datetime.fromisoformat(entry["next_attempt_at"]) > later - timedelta(seconds=2)
    assert [each["attempts"] for each in await ann.log(channel_id=channel, status="pending")] == [0, 1]
    assert (await ann.call("retry_delivery", id=entry["id"]))["next_attempt_at"] == entry["next_attempt_at"]
    async with web_inbox() as elsewhere:
        await ann.call("update_channel", id=channel, url=elsewhere.url)
        await elsewhere.received(2)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ({"status": 404, "text": "no such hook"}, "status 404. no such hook"),
        ({"status": 307, "headers": {"Location": "/elsewhere"}}, "redirect"),
        ({"text": json.dumps({"ok": False, "error": "bad signature"})}, "bad signature"),
    ],
)
async def test_what_can_never_work_fails_at_once_and_can_be_retried_by_hand(ann, hook, answer, words):
    hook.answers = [answer, {"text": "ok"}]
    [delivery] = await ann.send(await ann.channel(hook))

    entry = await ann.outcome(delivery)

    assert (entry["status"], entry["attempts"], entry["next_attempt_at"], len(hook.items)) == ("failed", 1, None, 1)
    assert words in entry["error"]
    [notice] = await ann.notices()
    assert (notice["title"], notice["lines"][1]) == ("Not delivered: Revenue fell", entry["error"])
    await ann.call("retry_delivery", id=delivery.id)
    assert (await ann.outcome(delivery))["status"] == "sent"


async def test_a_dead_channel_is_given_up_with_one_notice(ann, monkeypatch):
    monkeypatch.setattr(courier, "PAUSES", (0.1, 0.1))
    async with web_inbox() as closed:
        channel = await ann.channel(closed)

    entries = [await ann.deliver(channel, language="zh") for _ in range(2)]

    assert [(entry["status"], entry["attempts"]) for entry in entries] == [("failed", 3)] * 2
    [notice] = await ann.notices()
    assert notice["lines"][1].startswith("无法连接 127.0.0.1")


async def test_a_slow_channel_holds_up_no_other(ann, hook):
    async with web_inbox() as slow:
        slow.answering.clear()
        stuck = await ann.channel(slow)
        waiting = [(await ann.send(stuck))[0] for _ in range(3)]
        await slow.received(1)

        assert (await ann.deliver(await ann.channel(hook)))["status"] == "sent"
        assert len(slow.items) == 1
        slow.answering.set()
        assert (await ann.outcome(waiting[-1]))["status"] == "sent"


async def test_messages_about_one_thing_keep_their_order_and_others_pass(ann, hook, monkeypatch):
    monkeypatch.setattr(courier, "PAUSES", (10**5,))
    hook.answers = [{"status": 500}, {"text": "ok"}]
    channel, incident = await ann.channel(hook), uuid4()
    [alert] = await ann.send(channel, about=incident, title="Alert")
    [recovery] = await ann.send(channel, about=incident, title="Recovery")

    await ann.deliver(channel, about=uuid4(), title="Another")
    await ann.call("retry_delivery", id=alert.id)
    await ann.outcome(recovery)

    assert [posted.event["data"]["title"] for posted in hook.items] == ["Alert", "Another", "Alert", "Recovery"]
    assert [entry["title"] for entry in await ann.log(about=incident)] == ["Recovery", "Alert"]


async def test_a_chat_that_does_not_answer_is_not_sent_a_repeat(ann, hook, monkeypatch):
    monkeypatch.setattr(posting, "TIME_LIMIT", 0.3)
    hook.answering.clear()

    entry = await ann.deliver(await ann.channel(hook, kind="slack", secret=None))

    assert (entry["status"], entry["attempts"]) == ("failed", 1)
    assert "may have arrived" in entry["error"]


async def test_a_deleted_channel_fails_what_waits_and_what_follows(ann, hook, monkeypatch):
    monkeypatch.setattr(courier, "PAUSES", (10**5,) * 2)
    hook.answers = [{"status": 500}]
    channel = await ann.channel(hook)
    [waiting] = await ann.send(channel)
    await ann.outcome(waiting, until=has_failed_once)

    await ann.call("delete_channel", id=channel)
    [later] = await ann.send(channel)

    assert "deleted" in (await ann.outcome(waiting))["error"]
    assert (later.status, later.channel_name, len(hook.items)) == ("failed", "Webhook", 1)
    assert await ann.notices()


async def test_a_test_is_tried_once_and_gives_its_outcome(ann, hook):
    hook.answers = [{"status": 503}, {"text": "ok"}]
    channel = await ann.channel(hook)

    outcomes = [await ann.call("test_channel", id=channel, language="zh") for _ in range(2)]

    assert [(each["status"], each["attempts"]) for each in outcomes] == [("failed", 1), ("sent", 1)]
    assert hook.items[1].event["data"]["title"] == "来自 Leadline 的测试消息"
    assert await ann.notices() == []


async def test_an_old_failure_loses_its_body_and_later_its_entry(ann, hook, stack):
    hook.answers = [{"status": 400}]
    channel = await ann.channel(hook)
    entries = [await ann.deliver(channel) for _ in range(3)]
    for entry, days in zip(entries, (91, 8, 6), strict=True):
        age = "UPDATE notifier.deliveries SET created_at = now() - make_interval(days => $2) WHERE id = $1"
        await stack.sql("leadline", age, entry["id"], days)

    async with database.create_pool(stack.dsn(), "notifier") as pool:
        await deliveries.forget_old(pool)

    assert [entry["can_retry"] for entry in await ann.log()] == [True, False]
    assert (await ann.attempt("retry_delivery", id=entries[1]["id"])).status_code == 409
