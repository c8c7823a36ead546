"""How a step ends, and how the last one becomes the turn's result."""

import time
from dataclasses import dataclass, field
from typing import Literal

from leadline.contracts.chat import ChatResult, Confirmation, Done, Event, Failed, Text, ToolConfirm
from leadline.contracts.errors import LeadlineError
from leadline.runtime.telemetry import trace_id
from leadline.supervisor.checkpoint import Arguments, Turn
from leadline.supervisor.memory import notes
from leadline.supervisor.scenarios.citing import in_history


@dataclass(frozen=True)
class Continue:
    events: list[Event]


@dataclass(frozen=True)
class Finish:
    events: list[Event]
    status: Literal["success", "needs_clarification"]
    answer: str
    suggestions: list[str] = field(default_factory=list)
    raw: str = ""
    output: Arguments = field(default_factory=dict)


@dataclass(frozen=True)
class Wait:
    """The turn rests as a stored record until its user decides."""

    confirmation: Confirmation
    question: str


@dataclass(frozen=True)
class Fail:
    error: LeadlineError
    events: list[Event] = field(default_factory=list)
    raw: str = ""


Ending = Finish | Wait | Fail
Outcome = Continue | Ending


def closing_events(turn: Turn, outcome: Ending) -> list[Event]:
    state = turn.state
    result = ChatResult(
        turn_id=turn.id,
        session_id=turn.session_id,
        status="error",
        answer="",
        intent=state.intent,
        trace_id=trace_id(turn.trace),
        results=state.results,
        tool_calls=state.tool_calls,
        references=state.case.passages,
        notes=list(dict.fromkeys(state.case.notes)),
        model_name=state.model_name,
        latency_ms=max(0, round((time.time() - turn.accepted_at) * 1000)),
    )
    if isinstance(outcome, Wait):
        state.first_epoch = turn.epoch
        result.status, result.answer, result.confirmation = "needs_confirmation", outcome.question, outcome.confirmation
        return [ToolConfirm(**dict(outcome.confirmation)), Done(**dict(result))]
    result.raw_output = outcome.raw
    if isinstance(outcome, Fail):
        result.answer, result.error = _announced(turn, outcome.error.message), outcome.error.message
        _hand_on(turn, result)
        return [*outcome.events, Failed(**dict(outcome.error.body()), result=result)]
    result.status, result.suggestions = outcome.status, outcome.suggestions
    result.answer, result.structured_output = _announced(turn, outcome.answer), outcome.output
    result.output_type = turn.scenario.output.type if outcome.output else None
    _hand_on(turn, result)
    return [*outcome.events, Text(content=result.answer), Done(**dict(result))]


def _announced(turn: Turn, answer: str) -> str:
    return "\n\n".join(filter(None, (*turn.state.announcements, answer)))


def _hand_on(turn: Turn, result: ChatResult) -> None:
    """Later turns see the answer as the user did, with the queries behind it, and never a draft that was refused."""
    state, thread = turn.state, turn.thread
    if state.is_about_memory:
        state.messages = []
        return
    notes.update(thread.notes, turn.request.message, result)
    if state.results:
        last = state.results[-1]
        thread.query, thread.in_attachments = last.asked or last.query, last.from_attachments
        thread.last_results = [item.number for item in state.results[-5:] if item.number]
    is_unclear = result.status == "needs_clarification" and result.suggestions
    thread.unclear_question, thread.offered = (turn.request.message, result.suggestions) if is_unclear else (None, [])
    with_tools = [m for m in state.closed() if m["role"] == "tool" or m.get("tool_calls")]
    # Beside the question, since a model copies what it takes for its own words.
    queries = [
        f"(read as r{item.number}: {(item.asked or item.query).model_dump_json(exclude_defaults=True)})"
        for item in state.results
        if item.query and not with_tools
    ]
    asked = {"role": "user", "content": "\n".join((turn.request.message, *queries))}
    told = result.answer
    if not turn.scenario.is_an_analyst:
        # Each turn numbers its passages anew.
        with_tools, told = [], in_history(result)
    state.messages = [asked, *with_tools, {"role": "assistant", "content": told}]
