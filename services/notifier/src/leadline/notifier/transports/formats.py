"""For each kind that is reached over HTTP: what is posted, and how the answer says that it arrived."""

import base64
import hmac
import json
import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from urllib.parse import urlencode

import httpx

from leadline.contracts.channels import ChannelKind
from leadline.contracts.messages import Message
from leadline.notifier.destinations import Destination
from leadline.notifier.transports.fitting import (
    fitted,
    in_bytes,
    in_json,
    in_utf16,
    link_of,
    markdown,
    plain,
    shortened,
)
from leadline.notifier.wording import PHRASES

_WITHIN_20_KB = 19_500
"""DingTalk and Feishu limit the whole request."""


@dataclass(frozen=True, repr=False)
class Post:
    url: str
    body: bytes
    headers: Mapping[str, str] = field(default_factory=dict)


def _json(body: object) -> bytes:
    return json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode()


def _signature(key: bytes, content: bytes) -> str:
    return base64.b64encode(hmac.digest(key, content, "sha256")).decode()


def _wecom(to: Destination, message: Message) -> Post:
    return Post(to.url, _json({"msgtype": "text", "text": {"content": fitted(message, 2048, in_bytes)}}))


def _dingtalk(to: Destination, message: Message) -> Post:
    url = httpx.URL(to.url)
    if to.secret:
        now = str(int(time.time() * 1000))
        sign = _signature(to.secret.encode(), f"{now}\n{to.secret}".encode())
        url = url.copy_merge_params({"timestamp": now, "sign": sign})
    return Post(str(url), _json({"msgtype": "text", "text": {"content": fitted(message, _WITHIN_20_KB, in_json)}}))


def _feishu(to: Destination, message: Message) -> Post:
    body = {"msg_type": "text", "content": {"text": fitted(message, _WITHIN_20_KB, in_json)}}
    if to.secret:
        now = str(int(time.time()))
        # Unlike DingTalk's, this text is the key, and what it signs is empty.
        body |= {"timestamp": now, "sign": _signature(f"{now}\n{to.secret}".encode(), b"")}
    return Post(to.url, _json(body))


def _slack(to: Destination, message: Message) -> Post:
    texts = [{"type": "plain_text", "text": fitted(message, 3000, in_utf16, link="") or "…", "emoji": False}]
    if link := link_of(message).replace("&", "&amp;"):
        texts.append({"type": "mrkdwn", "text": f"<{link}|{PHRASES[message.language]('open')}>"})
    blocks = [{"type": "section", "text": text} for text in texts]
    return Post(to.url, _json({"text": shortened(plain(message.title), 300), "mrkdwn": False, "blocks": blocks}))


def _in_markdown(message: Message, limit: int, size: Callable[[str], int]) -> str:
    link = link_of(message).replace("(", "%28").replace(")", "%29")
    return fitted(message, limit, size, markdown, "\n\n", link and f"[{PHRASES[message.language]('open')}]({link})")


def _serverchan(to: Destination, message: Message) -> Post:
    url = f"https://sctapi.ftqq.com/{to.token}.send"
    if third := re.match(r"sctp([0-9]{1,63})t", to.token):
        url = f"https://{third[1]}.push.ft07.com/send/{to.token}.send"
    elif largest := re.match(r"scx-([0-9]{1,20})-", to.token):
        url = f"https://{largest[1]}.max.ft07.com/{to.token}.send"
    form = {"title": shortened(plain(message.title), 32), "desp": _in_markdown(message, 30_000, in_bytes)}
    return Post(
        f"{to.url.rstrip('/')}/{to.token}.send" if to.url else url,
        urlencode(form).encode(),
        {"Content-Type": "application/x-www-form-urlencoded"},
    )


def _pushplus(to: Destination, message: Message) -> Post:
    body = {
        "token": to.token,
        "title": shortened(plain(message.title), 100),
        "content": fitted(message, 20_000, in_utf16),
        "template": "txt",
        "channel": "wechat",
    }
    topic = {"topic": to.recipients[0]} if to.recipients else {}
    return Post(to.url or "https://www.pushplus.plus/send", _json(body | topic))


def _wxpusher(to: Destination, message: Message) -> Post:
    url = "https://wxpusher.zjiecode.com/api/send/message"
    body: dict[str, object] = {
        "summary": shortened(plain(message.title), 100),
        "content": fitted(message, 10_000, in_utf16),
        "contentType": 1,
    }
    if to.token.startswith("SPT_"):
        return Post(to.url or f"{url}/simple-push", _json(body | {"sptList": [to.token]}))
    users, topics = [r for r in to.recipients if not r.isdigit()], [int(r) for r in to.recipients if r.isdigit()]
    return Post(to.url or url, _json(body | {"appToken": to.token, "uids": users, "topicIds": topics}))


def _wpush(to: Destination, message: Message) -> Post:
    body = {
        "apikey": to.token,
        "title": shortened(plain(message.title), 255),
        "content": _in_markdown(message, 10_000, in_utf16),
        "channel": "wechat",
    }
    topic = {"topic_code": to.recipients[0]} if to.recipients else {}
    return Post(to.url or "https://api.wpush.cn/api/v1/send", _json(body | topic))


def webhook(to: Destination, message: Message, created_at: datetime) -> Post:
    """As Standard Webhooks describes it."""
    data = message.model_dump(mode="json", include={"id", "about", "language", "title", "lines", "link"})
    event = {"type": message.kind, "timestamp": created_at.isoformat(), "data": data | {"details": message.data}}
    body, now = _json(event), str(int(time.time()))
    signature = _signature(to.webhook_key, f"{message.id}.{now}.".encode() + body)
    headers = {"webhook-id": str(message.id), "webhook-timestamp": now, "webhook-signature": f"v1,{signature}"}
    return Post(to.url, body, headers)


@dataclass(frozen=True)
class Bot:
    post: Callable[[Destination, Message], Post]
    code: str = "code"
    """The field of the answer that has the real outcome. The status is 200 either way."""
    success: str = "0"
    busy: Mapping[str, float] = field(default_factory=dict)
    """The codes that pass, each with the seconds to wait."""


BOTS: dict[ChannelKind, Bot] = {
    "wecom": Bot(_wecom, "errcode", busy={"-1": 0, "45009": 60, "45033": 0}),
    "dingtalk": Bot(_dingtalk, "errcode", busy={"-1": 0, "130101": 600, "410100": 600}),
    "feishu": Bot(_feishu, busy={"11232": 60}),
    "slack": Bot(_slack),
    "serverchan": Bot(_serverchan),
    "pushplus": Bot(_pushplus, success="200", busy={"500": 0}),
    "wxpusher": Bot(_wxpusher, success="1000", busy={"1008": 60}),
    "wpush": Bot(_wpush),
}
