"""A message as text that a chat service shows as it is, within the service's limit."""

import json
import re
from collections.abc import Callable

from leadline.contracts.messages import Message

_MENTION = re.compile(r"@(?=all\b|_all\b|channel\b|here\b|everyone\b|所有人|全体成员)", re.IGNORECASE)
_MARKDOWN = re.compile(r"[\\`*_{}\[\]()#+!-]|(?<=\d)\.(?= )")
_LOOKALIKES = str.maketrans("|~>&$", "｜～＞＆＄")
_MORE = "…"


def plain(text: str) -> str:
    """The bots read mentions and links even in plain text, and have no escape, so those get lookalike signs."""
    return _MENTION.sub("＠", " ".join(text.split()).replace("<", "＜").replace("](", "] ("))


def markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", plain(text).translate(_LOOKALIKES))


def in_bytes(text: str) -> int:
    return len(text.encode())


def in_json(text: str) -> int:
    return in_bytes(json.dumps(text, ensure_ascii=False)) - 2


def in_utf16(text: str) -> int:
    """The stricter way to count characters."""
    return len(text.encode("utf-16-le")) // 2


def shortened(text: str, limit: int, size: Callable[[str], int] = in_utf16) -> str:
    """Never ends within a number, which would then read as another."""
    if size(text) <= limit:
        return text
    text = text[:limit]
    while text and size(text + _MORE) > limit:
        text = text[:-1]
    return text.rstrip("0123456789.,万亿\\ ") + _MORE


def link_of(message: Message) -> str:
    link = message.link or ""
    return link if re.fullmatch(r"https?://[^\s<>|\"]{1,1000}", link) else ""


def fitted(
    message: Message,
    limit: int,
    size: Callable[[str], int],
    escape: Callable[[str], str] = plain,
    joint: str = "\n",
    link: str | None = None,
) -> str:
    """The title, as many whole lines as fit, and the link."""
    link = link_of(message) if link is None else link
    ending = joint + link if link and size(link) < limit // 2 else ""
    room, more = limit - size(ending), joint + _MORE
    title = shortened(escape(message.title), room - size(more), size)
    lines = [joint + line for line in map(escape, message.lines) if line]
    room -= size(title)
    if sum(map(size, lines)) <= room:
        return title + "".join(lines) + ending
    kept = title
    for line in lines:
        room -= size(line)
        if room < size(more):
            break
        kept += line
    return kept + more + ending
