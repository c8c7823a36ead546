"""A model's calls, checked before any is shown or run, and the limits that keep a turn from going round."""

import re

from leadline.analysis.grounded_sql import require_data
from leadline.analysis.prose.evidence import Evidence
from leadline.contracts.casework import CALCULATE_RATE, QUERY_RECORDS, RateRequest
from leadline.contracts.chat import Event
from leadline.contracts.core import CALCULATE
from leadline.contracts.data import QUERY_DATA
from leadline.contracts.errors import Forbidden, InvalidInput, LeadlineError
from leadline.runtime.models import Message
from leadline.runtime.telemetry import score
from leadline.supervisor.checkpoint import Arguments, Checkpoint, PlannedCall, json_object
from leadline.supervisor.desk import Desk, announced
from leadline.supervisor.grounds import with_values
from leadline.supervisor.intents import is_plain
from leadline.supervisor.outcomes import Continue
from leadline.supervisor.tools import ToolOutcome

MAX_ROUNDS = 30
MAX_QUERIES = 20
MAX_SAME_CALL = 2
MAX_SAME_TOOL = 3
"""Rounds in a row, for any tool but the queries, which have their own limit."""
MAX_IDLE_ROUNDS = 3
_MAX_CALLS_AT_ONCE = 25
_QUERIES = (QUERY_DATA.name, QUERY_RECORDS.name)


class Planner:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._state = desk.turn.state

    def plan(self, message: Message, cut_off: bool, evidence: Evidence, events: list[Event]) -> Continue:
        """A call that fails its check is never shown or run. The model is told why."""
        state = self._state
        sent = message["tool_calls"] = message["tool_calls"][:_MAX_CALLS_AT_ONCE]
        state.calls = []
        for at, item in enumerate(sent):
            name, arguments = item["function"].get("name") or "", json_object(item["function"].get("arguments"))
            # Providers refuse a history with a call whose name is empty, or whose arguments are not JSON.
            item["function"] |= {"name": re.sub(r"[^\w-]", "_", name, flags=re.ASCII)[:64] or "unnamed"}
            item["function"] |= {"arguments": "{}"} if not arguments else {}
            try:
                if cut_off and at == len(sent) - 1:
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
        desk, state, scenario = self._desk, self._state, self._desk.turn.scenario
        if not (scenario.is_an_analyst or name in scenario.tools):
            raise Forbidden(f"This scenario has no tool '{name[:80]}'. Use one on offer, or answer.")
        if name == QUERY_DATA.name and "final" not in arguments and scenario.is_an_analyst:
            arguments["final"] = not state.results and is_plain(desk.turn.request.message, state.intent)
        shown = arguments
        if name == CALCULATE.name and isinstance(expression := arguments.get("expression"), str):
            arguments = arguments | {"expression": with_values(expression, evidence)}
        if name == QUERY_DATA.name and isinstance(sql := arguments.get("sql"), str):
            require_data(sql)
        call = desk.tools.plan(call_id, name, arguments)
        if name == CALCULATE_RATE.name:
            whole = with_values(RateRequest.model_validate_json(call.request).expression, evidence)
            call = desk.tools.plan(call_id, name, {"numerator": whole, "denominator": 1})
        call.arguments = shown if name in (CALCULATE.name, CALCULATE_RATE.name) else call.arguments
        earlier = [(item.tool_name, item.arguments) for item in state.tool_calls]
        earlier += [(item.name, item.arguments) for item in state.calls if item.reply is None]
        if earlier.count((name, call.arguments)) >= MAX_SAME_CALL:
            raise InvalidInput("You have made this very call twice. Use what it gave, or do something else.")
        if name in _QUERIES and sum(other in _QUERIES for other, _ in earlier) >= MAX_QUERIES:
            raise InvalidInput(f"A turn can have {MAX_QUERIES} queries. Answer from those that you have.")
        if name not in _QUERIES and _tools_of_rounds(state.messages)[-MAX_SAME_TOOL:] == [{name}] * MAX_SAME_TOOL:
            raise InvalidInput(f"You have called only {name} for {MAX_SAME_TOOL} rounds. Answer, or use another tool.")
        return call


def must_answer(state: Checkpoint) -> bool:
    queries = sum(call.tool_name in _QUERIES for call in state.tool_calls)
    return state.rounds >= MAX_ROUNDS - 1 or queries >= MAX_QUERIES or state.idle_rounds >= MAX_IDLE_ROUNDS


def _tools_of_rounds(messages: list[Message]) -> list[set[str]]:
    return [{call["function"]["name"] for call in m["tool_calls"]} for m in messages if m.get("tool_calls")]
