import re
from pathlib import Path
from types import SimpleNamespace
from uuid import uuid4

import pytest
from pydantic import SecretStr

from leadline.analysis.language import read_words
from leadline.contracts.access import SERVICE
from leadline.contracts.errors import InvalidInput
from leadline.contracts.messages import TELL_USER, Message, NewNotice
from leadline.notifier import main
from support.inboxes import SENDER
from support.stack import unique


async def tell(member, title="Your rule is broken", id=None):
    message = Message(id=id or uuid4(), kind="notice", title=title, lines=["The metric is gone."])
    notice = NewNotice(project_id=member.project_id, user_id=member.caller.user_id, message=message)
    await member.bus.call(TELL_USER, notice, SERVICE)


async def test_a_notice_is_stored_once_for_its_user_alone(ann, join):
    boss, same = await join("admin"), uuid4()
    for title, id in (("First", same), ("First", same), ("Second", None)):
        await tell(ann, title, id)

    await boss.api.call("mark_notices_read", ids=[str(same)])
    assert (await ann.api.call("list_notices"))["unread"] == 2
    await ann.api.call("mark_notices_read", ids=[str(same)])

    unread = await ann.api.call("list_notices", unread=True)
    assert ([notice["title"] for notice in unread["items"]], unread["unread"]) == (["Second"], 1)
    assert len(await ann.notices()) == 2
    assert await boss.notices() == []


async def test_a_notice_goes_to_the_channels_marked_for_it_and_its_failure_makes_no_other(ann, join, hook):
    boss = await join("admin")
    marked = await ann.channel(hook, notices=True)
    await ann.channel(hook)
    await boss.channel(hook, notices=True, shared=True)
    hook.answers = [{"status": 400}]

    await tell(ann)

    [entry] = await ann.log()
    await ann.outcome(SimpleNamespace(id=entry["id"]))
    assert (entry["channel_id"], hook.items[0].event["type"]) == (marked, "notice")
    assert len(await ann.notices()) == 1
    assert await boss.log() == []


async def test_the_operators_server_mails_notices_and_channels_and_needs_no_allowance(join, mailbox, restart_with):
    ann, bob = await join("analyst", f"{unique('ann')}@example.com"), await join("analyst")
    plain = {"name": "Team", "kind": "mail", "recipients": ["team@example.com"]}
    assert "LEADLINE_SMTP_URL" in (await bob.attempt("create_channel", **plain)).text
    await restart_with(smtp_url=SecretStr(mailbox.url), smtp_from=SENDER, private_hosts=[])

    await tell(bob)
    await tell(ann)
    await mailbox.received(1)
    await bob.deliver((await bob.call("create_channel", **plain))["id"])

    assert [mail.recipients for mail in mailbox.items] == [[ann.caller.user_id], ["team@example.com"]]
    assert (await bob.attempt("create_channel", **plain, sender="ceo@example.com")).status_code == 422


def test_a_wrong_mail_setting_stops_the_start_without_showing_it(stack):
    with pytest.raises(InvalidInput, match="LEADLINE_SMTP_URL") as raised:
        main.build(stack.settings.model_copy(update={"smtp_url": SecretStr("imap://me:hunter2@example.com")}))

    assert "hunter2" not in raised.value.message


def test_both_languages_have_every_sentence():
    english, chinese = (read_words(Path(main.__file__).parent / "text" / f"{name}.yaml") for name in ("en", "zh"))

    assert {key: set(re.findall("{.*?}", text)) for key, text in english.items()} == {
        key: set(re.findall("{.*?}", text)) for key, text in chinese.items()
    }
