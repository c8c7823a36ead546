"""Operations as the model's tools, called over the bus as the turn's user."""

import asyncio
import json
import time
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import BaseModel, JsonValue, ValidationError

from leadline.analysis.language import detect_language
from leadline.contracts.access import Caller
from leadline.contracts.errors import InvalidInput, LeadlineError, NotFound
from leadline.contracts.operation import In, Operation, Out
from leadline.contracts.registry import OPERATIONS
from leadline.contracts.results import QueryResult
from leadline.runtime.bus import Bus
from leadline.supervisor.checkpoint import Turn

_SUPPLIED = frozenset(
    {"project_id", "target_project_ids", "now", "language", "previous", "choice_for", "question", "use_model", "fresh"}
)
"""Filled in from the turn, so that no model output can choose them."""
_PATIENCE = 3.0
_PREVIEW_ROWS = 40

Arguments = dict[str, JsonValue]


async def call_patiently(
    bus: Bus, operation: Operation[In, Out], request: In, caller: Caller, key: str | None = None
) -> Out:
    """Rides out a service's restart. Every try has the same key, so a write happens once."""
    pause, give_up = 0.1, None
    while True:
        try:
            return await bus.call(operation, request, caller, key=key)
        except LeadlineError as error:
            give_up = give_up or time.monotonic() + _PATIENCE
            if not error.retryable or time.monotonic() > give_up:
                raise
        await asyncio.sleep(pause)
        pause = min(2 * pause, 0.5)


@dataclass(frozen=True)
class ToolOutcome:
    reply: BaseModel | None = None
    error: LeadlineError | None = None

    @property
    def result(self) -> QueryResult | None:
        return self.reply if isinstance(self.reply, QueryResult) else None

    def brief(self) -> Arguments:
        """What the model is told. A preview says that it is one, lest it be taken for the total."""
        if self.error:
            return {"error": self.error.message, **self.error.details}
        if (result := self.result) is None:
            return self.reply.model_dump(mode="json", exclude_defaults=True) if self.reply else {}
        shown = result.rows[:_PREVIEW_ROWS]
        brief: dict[str, Any] = {
            "understood": result.understood.text,
            "summary": result.summary,
            "columns": result.columns,
            "rows": shown,
            "notes": result.notes,
        }
        if result.totals:
            brief["totals_across_projects"] = result.totals[:_PREVIEW_ROWS]
        if len(shown) < result.total_rows:
            brief["preview"] = f"Only the first {len(shown)} of {result.total_rows} rows are shown here."
        return brief


@cache
def _schema(operation: Operation[Any, Any]) -> dict[str, Any]:
    return operation.tool_schema(_SUPPLIED)


class Toolbox:
    def __init__(self, bus: Bus, caller: Caller, turn: Turn) -> None:
        self._bus = bus
        self._caller = caller
        self._turn = turn
        self._offered = {name: operation for name, operation in OPERATIONS.items() if operation.tool}

    def schemas(self) -> list[dict[str, Any]]:
        return [_schema(operation) for operation in self._offered.values()]

    async def use(self, name: str, arguments: Arguments | None, call_id: str) -> ToolOutcome:
        """`arguments` is None where the model's were not a JSON object."""
        try:
            if name not in self._offered:
                raise NotFound(f"There is no tool '{name}'. The tools: {', '.join(self._offered)}.")
            if arguments is None:
                raise InvalidInput("The arguments are not a JSON object. Send the call again.")
            operation = self._offered[name]
            key = f"{self._turn.id}:{self._turn.state.rounds}:{call_id}"
            request = self._request(operation, arguments)
            return ToolOutcome(reply=await call_patiently(self._bus, operation, request, self._caller, key))
        except LeadlineError as error:
            return ToolOutcome(error=error)

    def _request(self, operation: Operation[In, Any], arguments: Arguments) -> In:
        asked, thread = self._turn.request, self._turn.thread
        is_parsing = self._turn.state.next_step == "parse"
        known = {
            "project_id": asked.project_id,
            "target_project_ids": asked.target_project_ids,
            "now": asked.now,
            "language": detect_language(asked.message),
            "previous": thread.query,
            "choice_for": thread.unclear_question if is_parsing and asked.message in thread.offered else None,
            "question": asked.message,
            # At first only the parser tries. If it cannot, this turn's own model writes the query in one call.
            "use_model": not is_parsing,
            "fresh": False,
        }
        supplied = {name: known[name] for name in _SUPPLIED & operation.input.model_fields.keys()}
        try:
            return operation.input.model_validate(arguments | supplied)
        except ValidationError as error:
            raise InvalidInput.of(error) from None


def parse_arguments(text: str) -> Arguments | None:
    try:
        arguments = json.loads(text or "{}")
    except ValueError:
        return None
    return arguments if isinstance(arguments, dict) else None
