"""How a step ends, and how the last one becomes the turn's result."""

import time
from dataclasses import dataclass, field
from typing import Literal

from leadline.contracts.chat import ChatResult, Done, Event, Failed, Text
from leadline.contracts.errors import LeadlineError
from leadline.supervisor.checkpoint import Thread, Turn


@dataclass(frozen=True)
class Continue:
    events: list[Event]


@dataclass(frozen=True)
class Finish:
    events: list[Event]
    status: Literal["success", "needs_clarification"]
    answer: str
    suggestions: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Fail:
    error: LeadlineError


Outcome = Continue | Finish | Fail


def closing_events(turn: Turn, outcome: Finish | Fail) -> list[Event]:
    state = turn.state
    result = ChatResult(
        turn_id=turn.id,
        session_id=turn.session_id,
        status="error",
        answer="",
        results=state.results,
        tool_calls=state.tool_calls,
        model_name=state.model_name,
        latency_ms=max(0, round((time.time() - turn.accepted_at) * 1000)),
    )
    turn.thread = Thread(query=state.results[-1].query if state.results else turn.thread.query)
    if isinstance(outcome, Fail):
        # A transcript that stops at an unanswered tool call would break every later turn.
        state.messages = []
        result.answer = result.error = outcome.error.message
        return [Failed(**dict(outcome.error.body()), result=result)]
    result.status, result.answer, result.suggestions = outcome.status, outcome.answer, outcome.suggestions
    if outcome.suggestions:
        turn.thread.unclear_question, turn.thread.offered = turn.request.message, outcome.suggestions
    result.raw_output = outcome.answer if state.model_name else ""
    return [*outcome.events, Text(content=outcome.answer), Done(**dict(result))]
