import base64
import hashlib
import hmac
import json
import time
from datetime import datetime
from urllib.parse import parse_qs
from uuid import uuid4

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leadline.contracts.messages import Message
from leadline.notifier.destinations import Destination
from leadline.notifier.transports.fitting import fitted, in_bytes, in_json, in_utf16, plain, shortened
from leadline.notifier.transports.formats import BOTS

LINK = "https://example.com/reports?id=1&project=demo"
TOKEN = {"token": "token_1"}
# The kind's own fields, a success, and a refusal that also comes with status 200.
KINDS = {
    "wecom": ({}, {"errcode": 0, "errmsg": "ok"}, {"errcode": 93000, "errmsg": "invalid webhook url"}),
    "dingtalk": ({}, {"errcode": 0}, {"errcode": 310000, "errmsg": "sign not match"}),
    "feishu": ({}, {"code": 0, "msg": "success"}, {"code": 19021, "msg": "sign match fail"}),
    "slack": ({}, "ok", "<html>Welcome</html>"),
    "serverchan": (TOKEN, {"code": 0}, {"code": 40001}),
    "pushplus": (TOKEN, {"code": 200}, {"code": 903}),
    "wxpusher": (
        TOKEN | {"recipients": ["UID_a", "7"]},
        {"code": 1000, "data": [{"code": 1000}, {"code": 1000}]},
        {"code": 1000, "data": [{"code": 1000}, {"code": 1004}]},
    ),
    "wpush": (TOKEN, {"code": 0}, {"code": 401}),
}
LIMITS = {
    "wecom": lambda body: len(json.loads(body)["text"]["content"].encode()) <= 2048,
    "dingtalk": lambda body: len(body) <= 20_000,
    "feishu": lambda body: len(body) <= 20_000,
    "slack": lambda body: len(json.loads(body)["blocks"][0]["text"]["text"]) <= 3000,
    "serverchan": lambda body: len(parse_qs(body.decode())["desp"][0].encode()) <= 32_000,
    "pushplus": lambda body: len(json.loads(body)["content"]) <= 20_000,
    "wxpusher": lambda body: len(json.loads(body)["content"]) <= 10_000,
    "wpush": lambda body: len(json.loads(body)["content"]) <= 10_000,
}


def answer(body):
    return {"text": body if isinstance(body, str) else json.dumps(body)}


def message(title="Title", lines=(), link=LINK):
    return Message(id=uuid4(), kind="alert", title=title, lines=list(lines), link=link)


def posted(kind, message, **fields):
    return BOTS[kind].post(Destination(kind, **{"url": "https://bot.test/hook"} | KINDS[kind][0] | fields), message)


def readable(kind, body):
    return str(parse_qs(body.decode())) if kind == "serverchan" else body.decode()


@pytest.mark.parametrize("kind", KINDS)
async def test_only_the_services_own_word_for_success_is_sent(ann, hook, kind):
    fields, success, refusal = KINDS[kind]
    hook.answers = [answer(success), answer(refusal), answer({})]
    channel = await ann.channel(hook, kind=kind, secret=None, **fields)

    entries = [await ann.deliver(channel, title="收入下降") for _ in range(3)]

    assert [(entry["status"], entry["attempts"]) for entry in entries] == [("sent", 1), ("failed", 1), ("failed", 1)]
    assert "收入下降" in readable(kind, hook.items[0].body)


@pytest.mark.parametrize(
    ("kind", "busy"),
    [
        ("wecom", {"errcode": 45009}),
        ("dingtalk", {"errcode": 130101}),
        ("dingtalk", {"status": 1111, "punish": "deny"}),
        ("feishu", {"code": 11232}),
    ],
)
async def test_a_rate_limit_in_the_body_waits(ann, hook, kind, busy):
    hook.answers = [answer(busy)]
    [delivery] = await ann.send(await ann.channel(hook, kind=kind, secret=None))

    entry = await ann.outcome(delivery, until=lambda entry: entry["error"])

    assert entry["status"] == "pending"
    assert datetime.fromisoformat(entry["next_attempt_at"]).timestamp() > time.time() + 30


async def test_dingtalk_and_feishu_are_signed_each_in_its_own_way(ann, hook):
    def signed(key, content):
        return base64.b64encode(hmac.new(key.encode(), content.encode(), hashlib.sha256).digest()).decode()

    for kind in ("dingtalk", "feishu"):
        await ann.deliver(await ann.channel(hook, kind=kind, url=f"{hook.url}?access_token=abc", secret="SEC1"))

    query, body = hook.items[0].query, hook.items[1].json
    assert (query["access_token"], query["sign"]) == ("abc", signed("SEC1", f"{query['timestamp']}\nSEC1"))
    assert body["sign"] == signed(f"{body['timestamp']}\nSEC1", "")
    assert int(query["timestamp"]) / 1000 == pytest.approx(int(body["timestamp"]), abs=60)


@pytest.mark.parametrize(
    ("kind", "token", "url"),
    [
        ("serverchan", "SCT1abc", "https://sctapi.ftqq.com/SCT1abc.send"),
        ("serverchan", "sctp12tabc", "https://12.push.ft07.com/send/sctp12tabc.send"),
        ("wxpusher", "SPT_abc", "https://wxpusher.zjiecode.com/api/send/message/simple-push"),
    ],
)
def test_a_relays_token_chooses_its_endpoint(kind, token, url):
    assert posted(kind, message(), url="", token=token).url == url


@pytest.mark.parametrize("kind", KINDS)
def test_a_long_message_loses_its_last_lines_and_keeps_its_link(kind):
    lines = [f'第{number}行 "收入" 😀 ' * 20 for number in range(300)]

    body = posted(kind, message(lines=lines)).body

    text = readable(kind, body)
    assert LIMITS[kind](body)
    assert ("第0行" in text, "第299行" in text, "https://example.com/reports?id=1" in text) == (True, False, True)


@pytest.mark.parametrize("kind", KINDS)
def test_markup_stays_text(kind):
    hostile = '<!channel> <at user_id="all"></at> <@all> @all <a href="x">y</a> [y](https://evil.test) ![](x)'

    text = readable(kind, posted(kind, message(hostile, [hostile], link=None)).body)

    assert "channel" in text
    assert not [mark for mark in ("<", "@all", "](") if mark in text]


def test_a_shortened_text_never_ends_within_a_number():
    assert shortened("Revenue fell to 1,234,567 today", 22) == "Revenue fell to…"


words = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=80)


@settings(max_examples=60)
@given(words, st.lists(words, max_size=12), st.integers(120, 600), st.sampled_from([in_bytes, in_json, in_utf16]))
def test_what_is_fitted_is_within_the_limit_and_has_whole_lines(title, lines, limit, size):
    text = fitted(message(title, lines), limit, size)

    _, *kept, link = text.split("\n")
    whole = [line for line in map(plain, lines) if line]
    assert size(text) <= limit
    assert link == LINK
    assert kept in (whole, [*whole[: len(kept) - 1], "…"])
