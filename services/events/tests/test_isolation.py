"""What a client's NATS login cannot do."""

import json

import nats
import pytest

from support.events import cloud_event, event_client
from support.stack import eventually, unique


async def test_a_login_reaches_only_its_own_subjects(stack, client, owner):
    async with event_client(stack, owner.user_id) as other:
        sent = [
            "leadline.call.identity.whoami",
            "leadline.work.happened",
            f"leadline.in.{other.name}.v1.data.changed",
            f"leadline.out.{client.name}.v1.alert.raised",
            f"leadline.js.CONSUMER.MSG.NEXT.leadline_out_{other.name}.reader",
            f"leadline.js.CONSUMER.CREATE.leadline_out_{client.name}",
            "$JS.API.STREAM.NAMES",
            "$SYS.REQ.ACCOUNT.PING.CONNZ",
        ]
        heard = [">", "leadline.out.>", "leadline.live.>"]
        for subject in sent:
            await client.connection.publish(subject, b"")
        for subject in heard:
            await client.connection.subscribe(subject)
        inboxes = await client.connection.subscribe("_INBOX.>")
        await client.connection.flush()
        await other.send("data.changed", project_id="none")
        await other.read()
        await client.connection.flush()

    assert [error.split('"')[1] for error in client.errors] == [subject.lower() for subject in sent + heard]
    assert inboxes.pending_msgs == 0


async def test_a_reply_subject_leads_nowhere_inside(client, bus):
    inside, heard = f"leadline.live.{unique('test')}", []
    pull = f"leadline.js.CONSUMER.MSG.NEXT.leadline_out_{client.name}.reader"
    async with bus.listening(inside, heard.append):
        await bus.jetstream.account_info()
        await client.connection.publish(f"leadline.in.{client.name}.v1.data.changed", b"{}", reply=inside)
        await client.connection.publish(pull, b"1", reply=inside)
        await client.connection.publish(pull, b"1", reply="$JS.ACK.leadline_work.leadline_work_audit.0.0.0.0.0")
        await client.connection.flush()

        assert len(await client.handled()) == 1
        await bus.publish(inside, b"from inside", {})

        async def has_heard():
            return heard

        assert await eventually(has_heard) == [b"from inside"]
    assert "permissions violation" in client.errors[0]


async def test_nobody_connects_without_a_password(client):
    async def ignore(_):
        pass

    with pytest.raises(nats.errors.Error, match="Authorization Violation"):
        await nats.connect(f"nats://{client.url.partition('@')[2]}", allow_reconnect=False, error_cb=ignore)


async def test_a_client_has_its_keys_rights_and_no_more(client, owner, project):
    await client.act_as(owner.user_id, role="viewer")

    await client.send("rows.append", project_id=project, table="orders", rows=[{"order_id": 7}])

    assert [each["error"]["code"] for each in await client.handled()] == ["forbidden"]
    await client.act_as(owner.user_id)
    assert (await client.state())["outgoing"] == 0


async def test_a_revoked_key_shuts_its_client_out_and_a_new_one_lets_it_go_on(stack, client, owner, project):
    await client.send("data.changed", project_id="none")
    await client.handled()
    async with stack.without("events"):
        await owner.call("revoke_api_key", key_id=client.key["key_id"])
        await client.send("rows.append", project_id=project, table="orders", rows=[{"order_id": 8}])

    assert [each["error"]["code"] for each in await client.handled()] == ["not_found", "unauthenticated"]
    with pytest.raises(nats.errors.Error):
        await client.connection.jetstream(timeout=0.2).publish(f"leadline.in.{client.name}.v1.data.changed")
    assert len(await client.handled()) == 2
    with pytest.raises(nats.js.errors.NotFoundError):
        await client.connection.jetstream(prefix="leadline.js").consumer_info(f"leadline_out_{client.name}", "reader")
    assert (await stack.admin.attempt("replay_dead_letters", name=client.name)).status_code == 409
    assert not (await client.state())["is_active"]

    await client.act_as(owner.user_id)
    assert [each["data"]["number"] for each in await client.read(2)] == [1, 2]
    await client.call("replay_dead_letters", numbers=[2])
    assert len(await client.handled()) == 1
    assert await owner.rows(project, "SELECT count(*) FROM orders WHERE order_id = 8") == [[1]]


async def test_a_key_in_a_bad_event_is_not_kept_in_the_clear(client, bus, project):
    event = cloud_event("question.ask", {"project_id": project, "message": "hello", "ai_api_key": "sk-hunter2"})

    await client.publish("question.ask", json.dumps(event).encode())

    [letter], [rejection] = await client.handled(), await client.read()
    stored = await bus.jetstream.get_msg(f"leadline_dead_{client.name}", letter["number"])
    assert "hunter2" not in f"{stored} {rejection}"
