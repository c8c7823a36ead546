"""All that an adapter is given: the prompt, the turn's model and the scenario's tools."""

import asyncio
import json
from collections.abc import Coroutine
from typing import Any, NoReturn, TypeVar

from leadline.contracts.errors import ModelFailed
from leadline.runtime.models import Message, count_tokens
from leadline.supervisor import planning
from leadline.supervisor.acting import Actor
from leadline.supervisor.checkpoint import json_object
from leadline.supervisor.desk import Desk
from leadline.supervisor.memory.fitting import Prompt, cost, fit
from leadline.supervisor.outcomes import Continue, Outcome
from leadline.supervisor.prompt import instruction

T = TypeVar("T")


class Options:
    """Its methods never raise, since a framework would take an error for the model's to mend. Where the turn must
    wait or end, they set `stopped` and do not return."""

    def __init__(self, desk: Desk, messages: list[Message], tools: list[dict[str, Any]]) -> None:
        self.messages = messages
        """In OpenAI's chat format: the system prompt, the history, the message with its passages, the work so far."""
        self.tools = tools
        self.settings = desk.settings
        self.user_id = desk.turn.user_id
        self.cut_off = False
        self.stopped: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self._desk, self._state = desk, desk.turn.state
        self._actor, self._one_at_a_time = Actor(desk), asyncio.Lock()
        self._said: dict[str, Message] = {}
        """By the id of each call in it. Some providers want a message back whole, and frameworks lose parts."""

    @property
    def may_call(self) -> bool:
        return bool(self.tools) and not planning.must_answer(self._state)

    async def complete(self, messages: list[Message]) -> Message:
        """The model's next message."""
        return await self._guarded(self._complete(messages))

    async def call(self, call_id: str, name: str, arguments: str) -> str:
        """A tool's reply or refusal, as JSON. The call and its outcome are stored before this returns."""
        return await self._guarded(self._call(call_id, name, arguments))

    async def hand_over(self, message: Message) -> NoReturn:
        """Leaves a message's calls to Leadline's own loop."""
        await self._stop(await self._guarded(self._planned(message)))

    def close(self) -> None:
        self.stopped.cancel()
        self._actor.stop()

    async def _complete(self, messages: list[Message]) -> Message:
        desk, may_call = self._desk, self.may_call
        if (model := await desk.language_model()) is None:
            raise ModelFailed(desk.say("model_removed"))
        last_call = [{"role": "user", "content": instruction("answer_now")}] if self.tools and not may_call else []
        room = self.settings.input_budget - count_tokens(last_call, self.tools)
        completion = await model.complete(
            [*self._fitted(messages, room), *last_call],
            self.tools,
            max_tokens=self.settings.max_output_tokens,
            may_call=may_call,
        )
        message, self.cut_off, self._state.model_name = completion.message, completion.cut_off, completion.model_name
        if not (calls := message.get("tool_calls")):
            return message
        if not may_call:
            raise ModelFailed(f"{desk.say('going_round')} {desk.say('ask_again')}")
        names = [tool["function"]["name"] for tool in self.tools]
        functions = [call["function"] for call in calls]
        if self.cut_off or any(
            f.get("name") not in names or json_object(f.get("arguments")) is None for f in functions
        ):
            await self.hand_over(message)
        self._said |= {call["id"]: message for call in calls}
        return message

    def _fitted(self, messages: list[Message], room: int) -> list[Message]:
        """What a framework adds to the prompt may outgrow the budget."""
        messages = [self._said.get(m["tool_calls"][0]["id"], m) if m.get("tool_calls") else m for m in messages]
        if sum(map(cost, messages)) <= room:
            return messages
        asked = self._desk.turn.request.message
        at = max(at for at, m in enumerate(messages) if m["role"] == "user" and str(m["content"]).endswith(asked))
        return fit(Prompt(messages[0], [], [messages[1:at]], [messages[at]], messages[at + 1 :]), room)

    async def _call(self, call_id: str, name: str, arguments: str) -> str:
        async with self._one_at_a_time:
            if not self.may_call:
                return json.dumps({"error": instruction("answer_now")})
            call = {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}
            outcome: Outcome = await self._planned(
                self._said.get(call_id, {"role": "assistant"}) | {"tool_calls": [call]}
            )
            while isinstance(outcome, Continue):
                await self._desk.commit(outcome.events)
                if self._state.next_step == "think":
                    return str(self._state.messages[-1]["content"])
                outcome = await self._actor.act()
            return await self._stop(outcome)

    async def _planned(self, message: Message) -> Continue:
        self._state.rounds += 1
        return planning.Planner(self._desk).plan(message, self.cut_off, await self._desk.evidence(), [])

    async def _guarded(self, work: Coroutine[Any, Any, T]) -> T:
        try:
            if not self.stopped.done():
                return await work
            work.close()
        except Exception as error:
            if not self.stopped.done():
                self.stopped.set_exception(error)
        return await self._stop(None)

    async def _stop(self, outcome: Outcome | None) -> NoReturn:
        if outcome and not self.stopped.done():
            self.stopped.set_result(outcome)
        await asyncio.Event().wait()
        raise AssertionError("only a cancellation ends that wait")
