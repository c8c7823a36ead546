"""One round with the language model: it calls tools, which are checked, or it answers, which is checked too."""

import json
import re

from leadline.analysis.grounded_sql import require_data
from leadline.analysis.prose.evidence import Evidence
from leadline.analysis.prose.gate import Gate
from leadline.contracts.chat import Event, TextDelta, Thinking
from leadline.contracts.core import CALCULATE
from leadline.contracts.data import QUERY_DATA
from leadline.contracts.errors import InvalidInput, LeadlineError, ModelFailed
from leadline.runtime.models import Completion, Message
from leadline.runtime.telemetry import score, tracer
from leadline.supervisor.checkpoint import Arguments, Checkpoint, PlannedCall
from leadline.supervisor.context import Context
from leadline.supervisor.desk import Desk, announced
from leadline.supervisor.grounds import with_values
from leadline.supervisor.intents import is_plain
from leadline.supervisor.outcomes import Continue, Fail, Finish, Outcome
from leadline.supervisor.prompt import instruction
from leadline.supervisor.tools import ToolOutcome

MAX_ROUNDS = 30
MAX_QUERIES = 20
MAX_SAME_CALL = 2
MAX_SAME_TOOL = 3
"""Rounds in a row, for any tool but `query_data`, which has its own limit."""
MAX_IDLE_ROUNDS = 3
_MAX_CALLS_AT_ONCE = 25


class Thinker:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._state = desk.turn.state
        self._context = Context(desk)

    async def think(self) -> Outcome:
        desk, state = self._desk, self._state
        if (model := await desk.language_model()) is None:
            return Fail(ModelFailed(desk.say("model_removed")))
        must_answer, tools = _must_answer(state), desk.tools.schemas()
        messages = await self._context.messages(model, tools)
        if must_answer:
            messages.append({"role": "user", "content": instruction("answer_now")})
        evidence = await desk.evidence()
        for data in self._context.described:
            evidence.add_data(data)
        gate = Gate(evidence, desk.say.language)

        async def on_text(text: str) -> None:
            if checked := gate.feed(text):
                await desk.send_delta(TextDelta(content=checked))

        async def on_reset() -> None:
            nonlocal gate
            if gate.text:
                await desk.send_delta(TextDelta(reset=True))
            gate = Gate(evidence, desk.say.language)

        with tracer.start_as_current_span("supervisor.llm_round", attributes={"round": state.rounds + 1}):
            completion = await model.complete(
                messages, tools, on_text, on_reset, max_tokens=desk.settings.max_output_tokens, may_call=not must_answer
            )
        state.model_name, state.rounds = completion.model_name, state.rounds + 1
        rest = "" if completion.cut_off else gate.close()
        text, problems = gate.text.strip(), gate.problems
        is_answer = not completion.message.get("tool_calls")
        if is_answer and text and not (problems or completion.cut_off):
            await desk.send_delta(TextDelta(content=rest)) if rest else None
            return Finish([], "success", text, raw=completion.message["content"])
        await on_reset()
        if not is_answer and not must_answer:
            return self._plan(completion, evidence, [Thinking(content=text)] if text else [])
        return self._without_an_answer(completion, problems)

    def _without_an_answer(self, completion: Completion, problems: list[str]) -> Outcome:
        desk, state = self._desk, self._state
        if (
            problems
            and not state.is_repairing
            and state.rounds < MAX_ROUNDS
            and not completion.message.get("tool_calls")
        ):
            state.is_repairing = True
            feedback = instruction("repair", problems="\n".join(f"- {problem}" for problem in problems[:5]))
            state.messages += [completion.message, {"role": "user", "content": feedback}]
            return Continue([])
        why = "unsupported" if problems else "cut_off" if completion.cut_off else "empty_reply"
        why = "going_round" if completion.message.get("tool_calls") else why
        if not state.results:
            return Fail(ModelFailed(f"{desk.say(why)} {desk.say('ask_again')}"))
        return Finish(
            [Thinking(content=f"{desk.say(why)} {desk.say('in_its_place')}")], "success", desk.computed_answer()
        )

    def _plan(self, completion: Completion, evidence: Evidence, events: list[Event]) -> Outcome:
        """A call that fails its check is never shown or run. The model is told why."""
        state, message = self._state, completion.message
        sent = message["tool_calls"] = message["tool_calls"][:_MAX_CALLS_AT_ONCE]
        state.calls = []
        for at, item in enumerate(sent):
            name, arguments = item["function"].get("name") or "", _parsed(item["function"].get("arguments"))
            # Providers refuse a history with a call whose name is empty, or whose arguments are not JSON.
            item["function"] |= {"name": re.sub(r"[^\w-]", "_", name, flags=re.ASCII)[:64] or "unnamed"}
            item["function"] |= {"arguments": "{}"} if not arguments else {}
            try:
                if completion.cut_off and at == len(sent) - 1:
                    raise InvalidInput("The call was cut off at the length limit. Send a shorter one.")
                if arguments is None:
                    raise InvalidInput("The arguments are not a JSON object. Send the call again.")
                call = self._checked(item["id"], name, arguments, evidence)
                events.append(announced(call))
            except LeadlineError as error:
                call = PlannedCall(id=item["id"], name=name[:80], arguments=arguments or {})
                self._desk.record(call, ToolOutcome(error=error))
                score("tool_success", False)
            state.calls.append(call)
        state.messages.append(message)
        state.next_step = "use_tools"
        return Continue(events)

    def _checked(self, call_id: str, name: str, arguments: Arguments, evidence: Evidence) -> PlannedCall:
        desk, state = self._desk, self._state
        if name == QUERY_DATA.name and "final" not in arguments:
            arguments["final"] = not state.results and is_plain(desk.turn.request.message, state.intent)
        shown = arguments
        if name == CALCULATE.name and isinstance(expression := arguments.get("expression"), str):
            arguments = arguments | {"expression": with_values(expression, evidence)}
        if name == QUERY_DATA.name and isinstance(sql := arguments.get("sql"), str):
            require_data(sql)
        call = desk.tools.plan(call_id, name, arguments)
        call.arguments = shown if name == CALCULATE.name else call.arguments
        earlier = [(item.tool_name, item.arguments) for item in state.tool_calls]
        earlier += [(item.name, item.arguments) for item in state.calls if item.reply is None]
        if earlier.count((name, call.arguments)) >= MAX_SAME_CALL:
            raise InvalidInput("You have made this very call twice. Use what it gave, or do something else.")
        if name == QUERY_DATA.name and sum(other == name for other, _ in earlier) >= MAX_QUERIES:
            raise InvalidInput(f"A turn can have {MAX_QUERIES} queries. Answer from those that you have.")
        if name != QUERY_DATA.name and _tools_of_rounds(state.messages)[-MAX_SAME_TOOL:] == [{name}] * MAX_SAME_TOOL:
            raise InvalidInput(f"You have called only {name} for {MAX_SAME_TOOL} rounds. Answer, or use another tool.")
        return call


def _must_answer(state: Checkpoint) -> bool:
    queries = sum(call.tool_name == QUERY_DATA.name for call in state.tool_calls)
    return state.rounds >= MAX_ROUNDS - 1 or queries >= MAX_QUERIES or state.idle_rounds >= MAX_IDLE_ROUNDS


def _tools_of_rounds(messages: list[Message]) -> list[set[str]]:
    return [{call["function"]["name"] for call in m["tool_calls"]} for m in messages if m.get("tool_calls")]


def _parsed(text: str | None) -> Arguments | None:
    """Broken JSON is not mended, since a call that was cut off would then look whole. Nor is half a character."""

    def refuse(constant: str) -> None:
        raise ValueError(constant)

    try:
        arguments = json.loads(text or "{}", parse_constant=refuse)
        json.dumps(arguments, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        return None
    return arguments if isinstance(arguments, dict) else None
