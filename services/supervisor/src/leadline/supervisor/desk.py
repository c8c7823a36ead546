"""What every step of a turn works with."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from pathlib import Path

from leadline.analysis.language import Phrases, Say, detect_language
from leadline.analysis.prose.evidence import Evidence
from leadline.contracts.chat import SHOW_RESULT, Event, TextDelta, ToolCalled, ToolReturned
from leadline.contracts.memory import Fact, Remembered
from leadline.contracts.results import QueryResult
from leadline.contracts.scenarios import Excerpt, ToolCallRecord
from leadline.runtime import models
from leadline.runtime.service import Service
from leadline.runtime.settings import Settings
from leadline.supervisor import conversations
from leadline.supervisor.checkpoint import PlannedCall, Turn
from leadline.supervisor.memory.facts import FactStore
from leadline.supervisor.memory.metrics import metered
from leadline.supervisor.memory.remembering import holding
from leadline.supervisor.tools import Toolbox, ToolOutcome

PHRASES = Phrases(Path(__file__).parent / "text")


def announced(call: PlannedCall) -> ToolCalled:
    return ToolCalled(call_id=call.id, tool_name=call.name, arguments=call.arguments)


@dataclass
class Desk:
    turn: Turn
    tools: Toolbox
    service: Service
    settings: Settings
    facts: FactStore
    send_delta: Callable[[TextDelta], Awaitable[None]]
    commit: Callable[[list[Event]], Awaitable[None]]
    """For a step that has progress of its own to store."""
    _earlier: dict[int, QueryResult] | None = field(default=None, repr=False)

    @cached_property
    def say(self) -> Say:
        return PHRASES[detect_language(self.turn.request.message)]

    async def language_model(self) -> models.LanguageModel | None:
        model = await models.find(self.service.bus, self.settings, "supervisor", self.turn.user_id, self.turn.own_model)
        return metered(model, self.service.pool)

    async def recall(self) -> list[Fact]:
        """The user's and the conversation's. From here on, each query carries those that code can apply."""
        lasting = await self.facts.read(self.service.pool, self.turn.user_id)
        self.tools.facts = holding((*lasting, *self.turn.thread.notes.facts), self.turn.request.project_id)
        return self.tools.facts

    async def earlier_results(self) -> dict[int, QueryResult]:
        """Those that the message refers to, and those of the turn before."""
        if self._earlier is None:
            numbers = [*self.turn.state.references, *self.turn.thread.last_results]
            self._earlier = await conversations.read_results(self.service.pool, self.turn.conversation_id, numbers)
        return self._earlier

    async def evidence(self, passages: list[Excerpt] | None = None) -> Evidence:
        """By default, with every passage that a scenario has been given."""
        state, evidence = self.turn.state, Evidence(self.turn.request.now)
        for number, result in (await self.earlier_results() | {r.number: r for r in state.results}).items():
            evidence.add_result(f"r{number}", result)
        for at, (value, format, expression) in enumerate(state.values, 1):
            evidence.add_value(f"c{at}", Decimal(value), format, expression)
        # A ticket or a claim comes as the message, and is then material. A question proves nothing.
        is_a_question = self.turn.scenario.output.type == "general_answer"
        (evidence.add_question if is_a_question else evidence.add_cited)(self.turn.request.message)
        for each in state.case.passages if passages is None else passages:
            page = f"page {each.page}" if each.page else ""
            evidence.add_cited("\n".join((each.source, page, each.heading, each.content)))
        for text in state.sources:
            evidence.add_text(text)
        return evidence

    def record(self, call: PlannedCall, outcome: ToolOutcome) -> ToolReturned:
        """Puts a call's outcome into the turn's state, and gives a new result its number."""
        state, thread, result = self.turn.state, self.turn.thread, outcome.result
        if result:
            if call.name != SHOW_RESULT.name:
                result.number = thread.result_count = thread.result_count + 1
                result.from_attachments = call.in_attachments
                result.notes += [self.say("from_attachments")] if call.in_attachments else []
            state.results = [*(other for other in state.results if other.number != result.number), result]
        if isinstance(outcome.reply, Remembered):
            state.announcements.append(outcome.reply.said)
        call.reply, error = outcome.brief(), outcome.error.message if outcome.error else ""
        success = outcome.error is None
        state.tool_calls.append(
            ToolCallRecord(
                tool_name=call.name,
                success=success,
                arguments=call.arguments,
                result=call.reply if success else {},
                error=error,
            )
        )
        rejected = bool(outcome.error and outcome.error.details.get("rejected"))
        return ToolReturned(
            call_id=call.id, tool_name=call.name, success=success, result=result, error=error, rejected=rejected
        )

    def computed_answer(self, last: int = 5) -> str:
        """The turn's latest results, in code's own words."""
        results = self.turn.state.results[-last:]
        return "\n".join(dict.fromkeys(self.in_words(result, len(results) > 1) for result in results))

    def in_words(self, result: QueryResult, among_others: bool = False) -> str:
        """With its reading, where the message alone does not say which number this is."""
        needs_reading = (among_others or result.asked) and result.query and not result.findings
        return (
            self.say("as_read", reading=result.understood.text, summary=result.summary)
            if needs_reading
            else result.summary
        )
