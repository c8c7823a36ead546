"""Sends to a bot, a relay or a webhook through the URL guard, and judges the answer."""

import asyncio
import json
import time
from contextlib import suppress
from datetime import datetime
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from leadline.contracts.channels import ChannelKind
from leadline.contracts.messages import Message
from leadline.notifier.destinations import Destination
from leadline.notifier.failure import Undelivered
from leadline.notifier.transports.formats import BOTS, Post, webhook
from leadline.runtime.urls import Guard

TIME_LIMIT = 30.0
_LONGEST_ANSWER = 64 * 2**10
_HEADERS = {"Content-Type": "application/json; charset=utf-8", "Accept-Encoding": "identity", "User-Agent": "Leadline"}


async def send(guard: Guard, to: Destination, message: Message, created_at: datetime) -> None:
    post = webhook(to, message, created_at) if to.kind == "webhook" else BOTS[to.kind].post(to, message)
    host = httpx.URL(post.url).host
    try:
        reply, text = await _exchange(guard, post)
    except (httpx.ConnectError, httpx.ConnectTimeout) as error:
        raise Undelivered("unreachable", passing=True, host=host, reason=str(error) or "timeout") from None
    except (httpx.TransportError, TimeoutError, OSError):
        # A webhook's receiver knows a repeat by its id. A chat would show it twice.
        raise Undelivered("no_answer", passing=to.kind == "webhook", host=host) from None
    status = reply.status_code
    if 300 <= status < 400:
        raise Undelivered("redirect", host=host, status=status)
    answer = _object_in(text)
    # Read and written again, so that no JSON escape hides a secret from those who mask it.
    reason = json.dumps(answer, ensure_ascii=False) if answer else text
    if status >= 500 or status in (408, 425, 429):
        raise Undelivered("status", passing=True, wait=_retry_after(reply), host=host, status=status, reason=reason)
    if not reply.is_success and not _is_busy(to.kind, answer):
        raise Undelivered("status", host=host, status=status, reason=reason)
    _judge(to.kind, answer, host, reason)


async def _exchange(guard: Guard, post: Post) -> tuple[httpx.Response, str]:
    """On a connection of its own: on a stale one, there would be no telling whether the request arrived."""
    content = b""
    async with (
        asyncio.timeout(TIME_LIMIT),
        guard.client(timeout=httpx.Timeout(None, connect=8)) as client,
        client.stream("POST", post.url, content=post.body, headers={**_HEADERS, **post.headers}) as reply,
    ):
        async for chunk in reply.aiter_raw():
            content += chunk
            if len(content) > _LONGEST_ANSWER:
                break
    return reply, content.decode(errors="replace").strip()


def _object_in(text: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(found := json.loads(text), dict):
            return found
    return {}


def _retry_after(reply: httpx.Response) -> float:
    value = reply.headers.get("Retry-After", "")
    with suppress(ValueError, OverflowError):
        return float(value) if value.isdigit() else max(0, parsedate_to_datetime(value).timestamp() - time.time())
    return 0


def _is_busy(kind: ChannelKind, answer: dict[str, Any]) -> bool:
    return kind in BOTS and str(answer.get(BOTS[kind].code)) in BOTS[kind].busy


def _judge(kind: ChannelKind, answer: dict[str, Any], host: str, reason: str) -> None:
    if kind == "webhook":
        denies = answer.get("ok") is False or answer.get("success") is False
        if denies or answer.get("error") or answer.get("errcode") not in (None, 0, "0"):
            raise Undelivered("refused", host=host, reason=reason)
    elif kind == "slack":
        if reason != "ok":
            raise Undelivered("unconfirmed", host=host, reason=reason)
    elif kind == "dingtalk" and "punish" in answer:
        raise Undelivered("refused", wait=300, host=host, reason=reason)
    elif (bot := BOTS[kind]).code not in answer:
        raise Undelivered("unconfirmed", host=host, reason=reason)
    elif (code := str(answer[bot.code])) != bot.success:
        raise Undelivered("refused", passing=code in bot.busy, wait=bot.busy.get(code, 0), host=host, reason=reason)
    elif kind == "wxpusher" and isinstance(rows := answer.get("data"), list):
        refused = [row for row in rows if not isinstance(row, dict) or str(row.get("code")) != bot.success]
        if refused:
            reason = json.dumps(refused, ensure_ascii=False)
            raise Undelivered("recipients", host=host, count=len(refused), total=len(rows), reason=reason)
