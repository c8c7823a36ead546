"""The steps of a turn: try the parser; then let the model think and use tools until it answers."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from leadline.analysis.language import Phrases, detect_language
from leadline.contracts.access import SERVICE
from leadline.contracts.chat import Event, TextDelta, Thinking, ToolCalled, ToolCallRecord, ToolReturned
from leadline.contracts.data import DESCRIBE_DATA, QUERY_DATA
from leadline.contracts.errors import InvalidQuery, ModelFailed, NotUnderstood
from leadline.contracts.identity import RESOLVE_MODEL_ENDPOINT, ModelEndpoint
from leadline.contracts.wire import Nothing
from leadline.runtime import models
from leadline.runtime.bus import Bus
from leadline.runtime.models import Message
from leadline.runtime.settings import Settings
from leadline.supervisor.checkpoint import Turn
from leadline.supervisor.outcomes import Continue, Fail, Finish, Outcome
from leadline.supervisor.prompt import system_prompt
from leadline.supervisor.tools import Arguments, Toolbox, ToolOutcome, call_patiently, parse_arguments

MAX_ROUNDS = 30
_REMEMBERED_TURNS = 5
_PHRASES = Phrases(Path(__file__).parent / "text")


@dataclass(frozen=True)
class _ToolCall:
    id: str
    name: str
    arguments: Arguments | None

    @classmethod
    def all_in(cls, message: Message) -> list[Self]:
        return [
            cls(call["id"], call["function"].get("name") or "", parse_arguments(call["function"]["arguments"]))
            for call in message.get("tool_calls") or []
        ]

    def event(self) -> ToolCalled:
        return ToolCalled(call_id=self.id, tool_name=self.name, arguments=self.arguments or {})


class Steps:
    def __init__(
        self,
        turn: Turn,
        tools: Toolbox,
        bus: Bus,
        history: Callable[[int], Awaitable[list[Message]]],
        send_delta: Callable[[TextDelta], Awaitable[None]],
        settings: Settings,
    ) -> None:
        self._request = turn.request
        self._state = turn.state
        self._tools = tools
        self._bus = bus
        self._history = history
        self._send_delta = send_delta
        self._settings = settings
        self._say = _PHRASES[detect_language(turn.request.message)]
        self._context: list[Message] = []

    async def next(self) -> Outcome:
        steps = {"parse": self._parse, "think": self._think, "use_tools": self._use_tools}
        return await steps[self._state.next_step]()

    async def _parse(self) -> Outcome:
        """A question that the parser reads in full costs no model call."""
        state, question = self._state, self._request.message
        state.messages = [{"role": "user", "content": question}]
        call = _ToolCall("parser", QUERY_DATA.name, {"query_text": question})
        outcome = await self._tools.use(call.name, call.arguments, call.id)
        if result := outcome.result:
            # With its query, so that a model can take a follow-up question from here.
            query = result.query and result.query.model_dump_json(exclude_defaults=True)
            state.messages.append({"role": "assistant", "content": f"{result.summary}\n(query: {query})"})
            events: list[Event] = [Thinking(content=result.understood.text), call.event()]
            return Finish([*events, self._record(call, outcome)], "success", result.summary)
        error = outcome.error
        assert error is not None
        if not isinstance(error, NotUnderstood | InvalidQuery):
            return Fail(error)
        if error.details.get("needs_choice") or await self._endpoint() is None:
            state.messages.append({"role": "assistant", "content": error.message})
            return Finish([], "needs_clarification", error.message, error.details.get("suggestions", []))
        state.next_step = "think"
        return Continue([Thinking(content=self._say("asking_the_model"))])

    async def _think(self) -> Outcome:
        state = self._state
        if state.rounds >= MAX_ROUNDS:
            return Fail(ModelFailed(self._say("too_many_rounds", rounds=MAX_ROUNDS)))
        if (endpoint := await self._endpoint()) is None:
            return Fail(ModelFailed(self._say("model_removed")))
        state.model_name = endpoint.model
        completion = await models.complete(
            endpoint,
            [*await self._earlier_messages(), *state.messages],
            self._tools.schemas(),
            lambda text: self._send_delta(TextDelta(content=text)),
            self._settings.model_timeout,
        )
        text, calls = completion.message.get("content") or "", _ToolCall.all_in(completion.message)
        if completion.cut_off or not (text.strip() or calls):
            return Fail(ModelFailed(self._say("cut_off" if completion.cut_off else "empty_reply")))
        state.rounds += 1
        state.messages.append(completion.message)
        if not calls:
            return Finish([], "success", text)
        state.next_step = "use_tools"
        preamble: list[Event] = []
        if text:
            await self._send_delta(TextDelta(reset=True))
            preamble.append(Thinking(content=text))
        return Continue([*preamble, *(call.event() for call in calls)])

    async def _use_tools(self) -> Outcome:
        state = self._state
        calls = _ToolCall.all_in(state.messages[-1])
        outcomes = await asyncio.gather(*(self._tools.use(call.name, call.arguments, call.id) for call in calls))
        events: list[Event] = []
        for call, outcome in zip(calls, outcomes, strict=True):
            # The model can mend its own mistakes, but not a service that is down.
            if outcome.error and outcome.error.retryable:
                return Fail(outcome.error)
            events.append(self._record(call, outcome))
            content = json.dumps(outcome.brief(), ensure_ascii=False)
            state.messages.append({"role": "tool", "tool_call_id": call.id, "content": content})
        state.next_step = "think"
        return Continue(events)

    def _record(self, call: _ToolCall, outcome: ToolOutcome) -> ToolReturned:
        success, error = outcome.error is None, outcome.error.message if outcome.error else ""
        self._state.tool_calls.append(
            ToolCallRecord(
                tool_name=call.name,
                success=success,
                arguments=call.arguments or {},
                result=outcome.brief() if success else {},
                error=error,
            )
        )
        if outcome.result:
            self._state.results.append(outcome.result)
        return ToolReturned(call_id=call.id, tool_name=call.name, success=success, result=outcome.result, error=error)

    async def _endpoint(self) -> ModelEndpoint | None:
        return (await call_patiently(self._bus, RESOLVE_MODEL_ENDPOINT, Nothing(), SERVICE)).endpoint

    async def _earlier_messages(self) -> list[Message]:
        if not self._context:
            data = await self._tools.use(DESCRIBE_DATA.name, {"about": self._request.message}, "context")
            if data.error:
                raise data.error
            prompt = system_prompt(data.brief(), self._request.now)
            self._context = [{"role": "system", "content": prompt}, *await self._history(_REMEMBERED_TURNS)]
        return self._context
