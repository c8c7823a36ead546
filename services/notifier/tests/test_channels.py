import json
from ipaddress import ip_address

import pytest

from leadline.contracts.errors import NotFound
from leadline.contracts.messages import CHECK_CHANNELS, OfChannels
from leadline.contracts.registry import OPERATIONS
from leadline.runtime import urls
from support.inboxes import WEBHOOK_SECRET
from support.stack import eventually


async def check(member, channel):
    await member.bus.call(
        CHECK_CHANNELS, OfChannels(project_id=member.project_id, channel_ids=[channel]), member.caller
    )


async def names(member):
    return [channel["name"] for channel in (await member.call("list_channels"))["items"]]


async def test_a_channel_is_its_owners_and_the_admins_until_it_is_shared(ann, join, hook):
    bob, boss, viewer = await join("analyst"), await join("admin"), await join("viewer")
    channel = await ann.channel(hook, name="Ann's")

    assert [await names(each) for each in (ann, boss, bob)] == [["Ann's"], ["Ann's"], []]
    with pytest.raises(NotFound):
        await check(bob, channel)
    [refused] = await bob.send(channel)
    assert (refused.status, refused.channel_name) == ("failed", "Unknown channel")
    assert (await bob.attempt("retry_delivery", id=refused.id)).status_code == 409
    assert (await bob.attempt("test_channel", id=channel)).status_code == 404

    await ann.call("update_channel", id=channel, shared=True)

    assert [await names(each) for each in (bob, viewer)] == [["Ann's"], []]
    assert (await bob.deliver(channel))["status"] == "sent"
    assert [len(await each.log()) for each in (bob, boss, ann)] == [2, 2, 0]
    for operation in ("update_channel", "delete_channel"):
        assert (await bob.attempt(operation, id=channel)).status_code == 403


async def test_a_channel_cannot_be_used_from_another_project(ann, admin, shop, hook):
    channel = await ann.channel(hook)

    assert (await admin.attempt("get_channel", project_id=shop, id=channel)).status_code == 404


async def test_once_others_use_a_channel_only_an_admin_redirects_it_and_they_are_told(ann, join, hook):
    bob, boss = await join("analyst"), await join("admin")
    channel = await ann.channel(hook, shared=True, notices=True)
    await ann.call("update_channel", id=channel, url=f"{hook.url}/second")
    await check(bob, channel)
    await ann.call("update_channel", id=channel, shared=False, name="Renamed", secret=WEBHOOK_SECRET)

    assert (await ann.attempt("update_channel", id=channel, url=f"{hook.url}/mine")).status_code == 403
    changed = await boss.call("update_channel", id=channel, url=f"{hook.url}/third")

    assert changed["notices"] is False
    assert (await boss.attempt("update_channel", id=channel, notices=True)).status_code == 403
    for member in (ann, bob):
        assert [notice["title"] for notice in await member.notices()] == ["The channel “Renamed” now points elsewhere"]
    await ann.deliver(channel)
    assert [(posted.path, posted.event["type"]) for posted in hook.items] == [("/hook/third", "alert")]


async def test_a_stored_token_does_not_follow_a_new_url(ann, hook):
    channel = await ann.channel(hook, kind="pushplus", token="abc123", secret=None)

    assert "token again" in (await ann.attempt("update_channel", id=channel, url=f"{hook.url}/new")).text


async def test_secrets_appear_nowhere_even_when_the_other_side_quotes_them(ann, hook, stack, log_file):
    key, secret = "key-for-the-bot", "SECsigning"
    url = f"{hook.url}?access_token={key}"
    hook.answers = [{"text": json.dumps({"errcode": 310000, "errmsg": f"bad {key}, {secret} at {url}"})}]
    channel = await ann.channel(hook, kind="dingtalk", url=url, secret=secret)

    entry = await ann.deliver(channel)
    invalid = await ann.attempt("update_channel", id=channel, url=f"ftp://{key}")

    audited = "SELECT * FROM identity.audit WHERE user_id = $1 AND operation = 'update_channel'"
    await eventually(lambda: stack.sql("leadline", audited, ann.caller.user_id))
    tables = ("identity.audit", "notifier.channels", "notifier.deliveries", "notifier.notices")
    stored = [await stack.sql("leadline", f"SELECT * FROM {table}") for table in tables]
    replies = [entry, invalid.text, await ann.call("list_channels"), await ann.notices()]
    everything = f"{replies} {[[dict(row) for row in rows] for rows in stored]} {log_file.read_text()}"
    assert "310000" in entry["error"]
    assert key not in everything
    assert secret not in everything


def test_no_operation_that_takes_a_secret_is_a_tool():
    assert [OPERATIONS[name].tool for name in ("create_channel", "update_channel", "list_channels")] == [
        False,
        False,
        True,
    ]


async def test_bad_settings_get_a_clear_error(ann, hook):
    mail = {"kind": "mail", "recipients": ["a@example.com"]}
    cases = {
        "needs: url": {"kind": "slack"},
        "does not take: secret": {"kind": "wecom", "url": hook.url, "secret": "x"},
        "must start with http": {"kind": "feishu", "url": "open.feishu.cn/hook"},
        "URL is not valid": {"kind": "feishu", "url": "http://[oops"},
        "whsec_": {"kind": "webhook", "url": hook.url, "secret": "short"},
        "not a mail address": mail | {"recipients": ["a@example.com\r\nBcc: b@example.com"]},
        "smtp://USER": mail | {"url": "smtp://me:pa/ss@127.0.0.1"},
        "sender's mail address": mail | {"url": "smtp://127.0.0.1"},
        "only letters": {"kind": "serverchan", "token": "a/../b"},
        "one topic": {"kind": "pushplus", "token": "abc", "recipients": ["a", "b"]},
        "SPT_ token alone": {"kind": "wxpusher", "token": "AT_abc"},
    }
    for words, fields in cases.items():
        reply = await ann.attempt("create_channel", name="Bad", **fields)

        assert (reply.status_code, words in reply.json()["message"]) == (422, True), reply.text


async def test_the_guard_refuses_a_private_host_when_saving_and_again_when_connecting(
    ann, hook, mailbox, restart_with, monkeypatch
):
    await restart_with(private_hosts=[])
    for inbox in (hook, mailbox):
        assert "LEADLINE_PRIVATE_HOSTS" in (await ann.attempt("create_channel", **inbox.fields)).text
    answers = []

    async def resolve(host, port):
        if not answers:
            raise OSError("no such name")
        return answers

    monkeypatch.setattr(urls, "resolve", resolve)
    channels = [await ann.channel(each, url=each.url.replace("127.0.0.1", "moving.test")) for each in (hook, mailbox)]
    answers.append(ip_address("127.0.0.1"))

    for channel in channels:
        entry = await ann.deliver(channel)
        assert (entry["status"], entry["attempts"]) == ("failed", 1)
        assert "LEADLINE_PRIVATE_HOSTS" in entry["error"]
    assert hook.items == mailbox.items == []


async def test_mail_goes_to_the_address_that_was_checked(ann, mailbox, monkeypatch):
    async def resolve(host, port):
        return [ip_address("127.0.0.1")]

    monkeypatch.setattr(urls, "resolve", resolve)
    channel = await ann.channel(mailbox, url=f"smtp://only-the-guard-knows.test:{mailbox.port}")

    assert (await ann.deliver(channel))["status"] == "sent"
