"""Operations as tools: checked, completed with what only code may choose, and called over the bus as the user."""

import json
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, cast
from uuid import uuid5

from pydantic import BaseModel, ValidationError

from leadline.analysis.charts import chart_of, days_charted
from leadline.analysis.language import detect_language
from leadline.analysis.prose.briefs import brief
from leadline.contracts.access import Caller
from leadline.contracts.analysis import ANALYZE, Analysis
from leadline.contracts.calendar import LIST_CALENDAR, OfDays
from leadline.contracts.casework import QUERY_RECORDS
from leadline.contracts.connections import OutsideReply
from leadline.contracts.data import DESCRIBE_DATA, QUERY_DATA, READ_STANDING, StandingReading, StandingText
from leadline.contracts.errors import Forbidden, InvalidInput, LeadlineError, NotFound, NotUnderstood
from leadline.contracts.memory import FORGET_ALL, REMEMBER, Fact, NewFact, OfFact
from leadline.contracts.modelling import Edit, Revision
from leadline.contracts.operation import In, Operation, Out
from leadline.contracts.registry import OPERATIONS
from leadline.contracts.reports import GENERATE_REPORT, Report
from leadline.contracts.results import QueryResult
from leadline.contracts.wire import Nothing, encode
from leadline.runtime.bus import Bus
from leadline.runtime.patience import call_patiently
from leadline.runtime.telemetry import score, scored, tracer
from leadline.supervisor import catalogue, outside
from leadline.supervisor.catalogue import Tool
from leadline.supervisor.checkpoint import Arguments, PlannedCall, Turn
from leadline.supervisor.memory import remembering, wording

_SUPPLIED = frozenset(
    {"project_id", "target_project_ids", "session_id", "now", "language"}
    | {"previous", "choice_for", "question", "use_model", "fresh", "max_rows", "standing", "reword", "plan"}
)
"""Filled in from the turn, so that no model output can choose them."""
_OF_EDITS = frozenset({"preview", "version"})
_OF_FACTS = {"key": None, "scope": "conversation", "source": "model", "confidence": 0.8}
_UNGROUNDED = (
    "Only what the user says in this message, and asks to last, can be remembered. Copy their words exactly, "
    'or ask them to say "remember" and the fact.'
)
_FINAL = "True if this result alone answers the user: code then writes the reply. False if you will go on."
_IN_ATTACHMENTS = "True for the tables that the user attached."
_ON_DATA: tuple[Tool, ...] = (QUERY_DATA, DESCRIBE_DATA, ANALYZE, QUERY_RECORDS)
_MAY_BE_FINAL: tuple[Tool, ...] = (QUERY_DATA, ANALYZE, GENERATE_REPORT)
_LONGEST_REPLY = 10_000
_MOST_MARKS = 100


@dataclass(frozen=True)
class ToolOutcome:
    reply: BaseModel | None = None
    error: LeadlineError | None = None

    @property
    def result(self) -> QueryResult | None:
        reply = self.reply.result if isinstance(self.reply, Analysis) else self.reply
        return reply if isinstance(reply, QueryResult) else None

    def brief(self) -> Arguments:
        """What the model is told. What is cut short says so, lest it be taken for the whole."""
        if self.error:
            return {"error": self.error.message, **self.error.details}
        if result := self.result:
            return brief(f"r{result.number}", result) | ({"findings": result.summary} if result.findings else {})
        if isinstance(self.reply, Report):
            return self.reply.model_dump(
                mode="json", include={"id", "title", "period", "scope", "summary", "notes", "url"}
            )
        left_out = {"yaml", "diff", "sample"} if isinstance(self.reply, Revision) else set()
        left_out |= {"data"} if isinstance(self.reply, OutsideReply) and self.reply.text else set()
        fields = self.reply.model_dump(mode="json", exclude_defaults=True, exclude=left_out) if self.reply else {}
        if len(text := json.dumps(fields, ensure_ascii=False)) <= _LONGEST_REPLY:
            return fields or {"done": True}
        return {"start_of_the_reply": text[:_LONGEST_REPLY], "note": "The rest was cut. Ask for less at a time."}


def tool_of(call: PlannedCall) -> Tool:
    """The operation that carries it out."""
    return outside.relay_of(call) if outside.is_named(call.name) else OPERATIONS[call.name]


def _supplied_for(tool: Tool) -> frozenset[str]:
    own = _OF_EDITS if issubclass(tool.input, Edit) else _OF_FACTS if tool is REMEMBER else ()
    return _SUPPLIED.union(own) & frozenset(tool.input.model_fields)


def _without_limits(part: dict[str, Any]) -> dict[str, Any]:
    """llama.cpp makes a grammar of a schema, and fails on these. A call that breaks one is told so by `plan`."""
    return {k: v for k, v in part.items() if k not in ("pattern", "maxLength", "maxItems") or isinstance(v, dict)}


@lru_cache(maxsize=4096)
def _schema(tool: Tool, has_tables: bool, may_be_final: bool) -> dict[str, Any]:
    schema: dict[str, Any] = json.loads(json.dumps(tool.tool_schema(_supplied_for(tool))), object_hook=_without_limits)
    parameters = schema["function"]["parameters"]
    if tool in _MAY_BE_FINAL and may_be_final:
        parameters["properties"]["final"] = {"type": "boolean", "description": _FINAL}
        parameters["required"].append("final")
    if tool in _ON_DATA and has_tables:
        parameters["properties"]["in_attachments"] = {"type": "boolean", "description": _IN_ATTACHMENTS}
    return schema


class Toolbox:
    def __init__(self, bus: Bus, caller: Caller, turn: Turn, attached_project: str) -> None:
        self._bus = bus
        self._turn = turn
        self.caller = caller
        self.attached_project = attached_project
        self._outside: dict[str, outside.Offer] | None = None
        self.facts: list[Fact] = []
        """Those that hold in this turn, as `Desk.recall` last found them."""

    async def look_outside(self) -> None:
        """Once for each claim of a turn, so that every replica has the connections as they are."""
        if self._outside is None:
            scenario, project_id = self._turn.scenario, self._turn.request.project_id
            is_wanted = scenario.is_an_analyst or any(map(outside.is_named, scenario.tools))
            found = await outside.offers(self._bus, self.caller, project_id) if is_wanted else {}
            self._outside = {
                name: tool for name, tool in found.items() if scenario.is_an_analyst or name in scenario.tools
            }

    @property
    def permitted(self) -> dict[str, Tool]:
        return self._own | (self._outside or {})

    @cached_property
    def _own(self) -> dict[str, Tool]:
        scenario, project_id = self._turn.scenario, self._turn.request.project_id
        return catalogue.permitted(self.caller, project_id, None if scenario.is_an_analyst else scenario.tools)

    @property
    def reach_data(self) -> bool:
        return any(tool in _ON_DATA for tool in self.permitted.values())

    @property
    def attachments_owner(self) -> Caller:
        """The conversation's tables are a project that nobody is a member of."""
        return self.caller.model_copy(update={"roles": {self.attached_project: "admin"}})

    def schemas(self) -> list[dict[str, Any]]:
        turn = self._turn
        offered = catalogue.offered(self.permitted, turn)
        return [_schema(tool, bool(turn.thread.tables), turn.scenario.is_an_analyst) for tool in offered]

    def plan(self, call_id: str, name: str, arguments: Arguments, **chosen: object) -> PlannedCall:
        """Any permitted tool may be called, on offer or not. `chosen` is code's own say over the supplied fields."""
        if offer := (self._outside or {}).get(name):
            return offer.plan(call_id, self._turn.request.project_id, arguments)
        if (tool := OPERATIONS.get(name)) is None or not tool.tool:
            raise NotFound(f"There is no tool '{name[:80]}'. Use one on offer, or look for one with find_tools.")
        asked, thread, own = self._turn.request, self._turn.thread, dict(arguments)
        with scored("permission_safety_pass", Forbidden):
            self.caller.require(tool.permission, asked.project_id)
        in_attachments = tool in _ON_DATA and own.pop("in_attachments", None) is True and bool(thread.tables)
        is_final = tool in _MAY_BE_FINAL and own.pop("final", None) is True and self._turn.scenario.is_an_analyst
        known = {
            "project_id": self.attached_project if in_attachments else asked.project_id,
            "target_project_ids": [] if in_attachments else asked.target_project_ids,
            "session_id": self._turn.session_id,
            "now": asked.now,
            "language": detect_language(asked.message),
            "previous": thread.query if thread.in_attachments == in_attachments else None,
            "question": asked.message,
            # A caller who brings their own model has not agreed to the server's.
            "use_model": self._turn.own_model is None,
            "standing": [fact.standing for fact in self.facts if fact.standing],
            **_OF_FACTS,
        } | chosen
        supplied = _supplied_for(tool)
        fields = {key: value for key, value in own.items() if key not in supplied}
        try:
            request = tool.input.model_validate(fields | {key: known[key] for key in supplied & known.keys()})
        except ValidationError as error:
            raise InvalidInput.of(error) from None
        if isinstance(request, NewFact):
            if not wording.is_grounded(request.value, asked.message):
                raise InvalidInput(_UNGROUNDED)
            request = request.model_copy(update={"scope": wording.scope_of(request.value, asked.message)})
        whole = encode(request).decode()
        return PlannedCall(
            id=call_id, name=name, arguments=own, request=whole, in_attachments=in_attachments, is_final=is_final
        )

    async def run(self, call: PlannedCall, position: int = 0, *, approved: bool = False) -> ToolOutcome:
        tool = tool_of(call)
        if tool.dangerous and not approved:
            return ToolOutcome(error=Forbidden(f"{tool.name} needs the user's confirmation."))
        return await self._call(tool, tool.input.model_validate_json(call.request), call, self.key_at(position))

    def key_at(self, position: int) -> str:
        return f"{self._turn.id}:{self._turn.state.rounds}:{position}"

    async def preview(self, call: PlannedCall) -> ToolOutcome:
        """What a change to the semantic model would do. Other tools have no preview."""
        tool = tool_of(call)
        if not isinstance(request := tool.input.model_validate_json(call.request), Edit):
            return ToolOutcome()
        return await self._call(tool, request.model_copy(update={"preview": True}), call, None)

    async def ask(self, tool: Operation[In, Out], request: In, key: str | None, caller: Caller | None = None) -> Out:
        """A running turn alone writes its conversation's facts, which commit with its checkpoint."""
        if isinstance(request, NewFact) and request.scope == "conversation":
            fact = await remembering.understood(request, uuid5(self._turn.id, key or ""), self.read_standing)
            return cast(Out, remembering.keep(self._turn.thread.notes.facts, fact, request))
        if isinstance(request, OfFact) and remembering.drop(self._turn.thread.notes.facts, request.fact_id):
            return cast(Out, Nothing())
        return await call_patiently(self._bus, tool, request, caller or self.caller, key)

    async def read_standing(self, request: StandingText) -> StandingReading:
        if self._turn.thread.tables:
            attached = request.model_copy(update={"project_id": self.attached_project})
            if (reading := await self.ask(READ_STANDING, attached, None, self.attachments_owner)).understood:
                return reading
        return await self.ask(READ_STANDING, request, None)

    async def _call(self, tool: Tool, request: Any, call: PlannedCall, key: str | None) -> ToolOutcome:
        caller = self.attachments_owner if call.in_attachments else self.caller
        with tracer.start_as_current_span("tool.call", attributes={"tool.name": call.name}) as span:
            try:
                reply = await self.ask(tool, request, key, caller)
            except LeadlineError as error:
                span.set_attribute("tool.error", error.code)
                if not isinstance(error, NotUnderstood):
                    score("tool_success", False)
                return ToolOutcome(error=error)
            score("tool_success", True)
            if tool is FORGET_ALL:
                self._turn.thread.notes.facts.clear()
            if isinstance(reply, QueryResult) and tool is QUERY_DATA and not request.target_project_ids:
                await self._mark_the_calendar(reply)
            outcome = ToolOutcome(reply=reply)
            if outcome.result and tool in _ON_DATA and call.id != "parser":
                outcome.result.notes += wording.left_to_the_model(self.facts, request.language or "en")
            return outcome

    async def _mark_the_calendar(self, result: QueryResult) -> None:
        """An answer does not fail with the analyst."""
        if days := days_charted(result):
            request = OfDays(project_id=self._turn.request.project_id, start=days[0], end=days[1])
            with suppress(LeadlineError):
                result.calendar = (await self._bus.call(LIST_CALENDAR, request, self.caller)).entries[-_MOST_MARKS:]
                result.chart = chart_of(result) if result.calendar else result.chart
