"""Fitting a prompt to its budget. A tool call and its result stay together or go together."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from leadline.contracts.errors import TooLarge
from leadline.runtime.models import Message, count_tokens
from leadline.runtime.models.tokens import count_text
from leadline.supervisor.prompt import instruction

_STUB_TOKENS = 40
_KEPT = ("result", "understood", "error", "cite_as", "name")


@dataclass(frozen=True)
class Prompt:
    system: Message
    summary: list[Message]
    history: list[list[Message]]
    """Turn by turn."""
    questions: list[Message]
    """The message with all its material, and then with less and less."""
    work: list[Message]
    """The turn so far."""


def cost(message: Message) -> int:
    """Added up, never less than the count of the messages together."""
    return count_tokens([message]) + 1


def clipped(text: str, tokens: int) -> str:
    if count_text(text) <= tokens:
        return text
    while text and (count := count_text(f"{text}…")) > tokens:
        text = text[: min(len(text) - 1, len(text) * max(tokens, 0) // count)]
    return f"{text}…"


def stub_of(reply: object) -> dict[str, str]:
    """A result keeps its name and what it was about."""
    fields = reply if isinstance(reply, dict) else {}
    kept = {key: clipped(str(fields[key]), _STUB_TOKENS) for key in _KEPT if key in fields}
    return kept | {"note": instruction("memory_left_out")}


def _stubbed(message: Message) -> Message:
    if message["role"] != "tool":
        return message
    reply = None
    with suppress(ValueError):
        reply = json.loads(message["content"])
    return min(message, message | {"content": json.dumps(stub_of(reply), ensure_ascii=False)}, key=cost)


def fit(prompt: Prompt, tokens: int) -> list[Message]:
    fitting = _Fitting(prompt, tokens)
    for _ in fitting.reductions():
        if fitting.excess <= 0:
            return fitting.messages
    raise TooLarge(
        f"The instructions, the tools and this message are {fitting.excess:,} tokens more than a model may be sent. "
        "Shorten the message, or raise LEADLINE_MAX_INPUT_TOKENS and LEADLINE_MAX_TOTAL_TOKENS."
    )


class _Fitting:
    def __init__(self, prompt: Prompt, tokens: int) -> None:
        self._prompt = prompt
        self._summary, self._history = list(prompt.summary), [list(turn) for turn in prompt.history]
        self._question = [prompt.questions[0]]
        self._rounds: list[list[Message]] = []
        for message in prompt.work:
            if message["role"] == "assistant" or not self._rounds:
                self._rounds.append([])
            self._rounds[-1].append(message)
        self.excess = sum(map(cost, self.messages)) - tokens

    @property
    def messages(self) -> list[Message]:
        return [self._prompt.system, *self._summary, *chain(*self._history), *self._question, *chain(*self._rounds)]

    def reductions(self) -> Iterator[None]:
        """What is missed least goes first. The order never varies, so most of a prefix outlasts a round."""
        yield
        earlier, last = self._rounds[:-1], self._rounds[-1] if self._rounds else []
        for turn in self._history:
            self._replace(turn, list(map(_stubbed, turn)))
        yield
        for block in earlier:
            yield from self._stub(block, len(block))
        for block in (*self._history, self._summary):
            self._replace(block, [])
            yield
        for question in self._prompt.questions[1:]:
            self._replace(self._question, [question])
            yield
        yield from self._stub(last, len(last) - 1)
        for block in earlier:
            self._replace(block, [])
            yield
        if last and last[-1]["role"] == "tool":
            self._replace(last, [*last[:-1], self._cut(last[-1])])
            yield
        self._replace(last, [])
        yield

    def _stub(self, block: list[Message], count: int) -> Iterator[None]:
        for at in range(count):
            stub = _stubbed(block[at])
            self.excess += cost(stub) - cost(block[at])
            block[at] = stub
            yield

    def _cut(self, reply: Message) -> Message:
        """The latest reply keeps its start, since asking for it again would not make it fit."""
        stub = _stubbed(reply)
        room = cost(reply) - self.excess - cost(stub) - 10
        start = f"{stub['content']} It began: {clipped(reply['content'], room)}"
        return reply | {"content": start} if room > 0 else stub

    def _replace(self, block: list[Message], messages: list[Message]) -> None:
        self.excess += sum(map(cost, messages)) - sum(map(cost, block))
        block[:] = messages
