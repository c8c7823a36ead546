"""Carrying out a round's calls: reads together, writes one at a time, and a dangerous one only once approved."""

import asyncio
import json
from datetime import UTC, datetime, timedelta
from itertools import takewhile
from uuid import UUID, uuid4

from leadline.contracts.alerts import RuleFromText
from leadline.contracts.casework import ActionItems, FieldCheck, RateRequest
from leadline.contracts.chat import Confirmation, Event, Passages, Thinking
from leadline.contracts.core import Calculated, Skill, Tools
from leadline.contracts.errors import Forbidden, InvalidModel, InvalidQuery, NotUnderstood
from leadline.contracts.knowledge import Chunk, Findings
from leadline.contracts.modelling import Revision
from leadline.contracts.reports import GENERATE_REPORT, Report
from leadline.contracts.segments import PREVIEW_SEGMENT, SEGMENTS, SegmentPreview
from leadline.contracts.wire import Page
from leadline.runtime.confirming import call_in_words
from leadline.supervisor import outside
from leadline.supervisor.checkpoint import PlannedCall
from leadline.supervisor.desk import Desk
from leadline.supervisor.outcomes import Continue, Fail, Finish, Outcome, Wait
from leadline.supervisor.reporting import reports_in_words, with_progress
from leadline.supervisor.scenarios import retrieving
from leadline.supervisor.tools import ToolOutcome, tool_of

_LISTED_CHANGES = 20
_LONGEST_DIFF = 20_000


class Actor:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._state = desk.turn.state
        self._reading: dict[int, asyncio.Task[ToolOutcome]] = {}

    def stop(self) -> None:
        for task in self._reading.values():
            task.cancel()

    async def act(self) -> Outcome:
        """Ends as soon as any call has an outcome, so that each result is stored and sent at once."""
        waiting = [(at, call) for at, call in enumerate(self._state.calls) if call.reply is None]
        if not waiting:
            return self._close_round([])
        if reads := list(takewhile(lambda item: not tool_of(item[1]).writes, waiting)):
            return await self._conclude(await self._read(reads))
        at, call = waiting[0]
        if not tool_of(call).dangerous:
            return await self._conclude([(call, await self._desk.tools.run(call, at))])
        decision = self._desk.turn.decision
        if not (call.confirmation and decision and decision[0] == call.confirmation.confirmation_id):
            return await self._ask(call)
        if decision[1] == "approve":
            return await self._conclude([(call, await self._desk.tools.run(call, at, approved=True))])
        return await self._conclude([(call, ToolOutcome(error=Forbidden(self._desk.say("rejected"), rejected=True)))])

    async def _read(self, reads: list[tuple[int, PlannedCall]]) -> list[tuple[PlannedCall, ToolOutcome]]:
        for at, call in reads:
            if at not in self._reading:
                running = self._desk.tools.run(call, at)
                is_a_report = call.name == GENERATE_REPORT.name
                self._reading[at] = asyncio.create_task(
                    with_progress(running, at, self._desk) if is_a_report else running
                )
        await asyncio.wait(self._reading.values(), return_when=asyncio.FIRST_COMPLETED)
        return [(call, self._reading.pop(at).result()) for at, call in reads if self._reading[at].done()]

    async def _ask(self, call: PlannedCall) -> Outcome:
        """What the user is shown comes from code and from the request itself, never from the model's words."""
        desk, tool = self._desk, tool_of(call)
        preview = await desk.tools.preview(call)
        if preview.error:
            return await self._conclude([(call, preview)])
        request, summary, diff = json.loads(call.request), self._summary(call), ""
        if isinstance(revision := preview.reply, Revision):
            # It is approved against this version, and is a conflict with any later one.
            request["version"] = revision.version or None
            call.request, summary, diff = json.dumps(request), self._in_words(revision), revision.diff[:_LONGEST_DIFF]
        typed = tool.input.model_validate_json(call.request)
        if summary == tool.description:
            summary = await call_in_words(desk.service.bus, desk.tools.caller, tool, typed)
        shown = typed.model_dump(mode="json", exclude_defaults=True)
        call.confirmation = Confirmation(
            confirmation_id=uuid4(),
            call_id=call.id,
            tool_name=call.name,
            arguments=call.arguments if outside.is_named(call.name) else shown,
            summary=summary,
            diff=diff,
            expires_at=datetime.now(UTC) + timedelta(seconds=desk.settings.confirmation_ttl),
        )
        return Wait(call.confirmation, f"{summary}{desk.say('space')}{desk.say('go_ahead')}")

    def _summary(self, call: PlannedCall) -> str:
        return outside.in_words(call, self._desk.say) if outside.is_named(call.name) else tool_of(call).description

    def _in_words(self, revision: Revision) -> str:
        say = self._desk.say
        changes = [say(f"change_{item.action}", place=item.place) for item in revision.changes[:_LISTED_CHANGES]]
        what = revision.summary or say("changes", changes=say.join(changes), count=len(revision.changes))
        return say("space").join((what, revision.sample.summary)) if revision.sample else what

    async def _conclude(self, outcomes: list[tuple[PlannedCall, ToolOutcome]]) -> Outcome:
        events: list[Event] = []
        for call, outcome in outcomes:
            if failure := outside.fatal(call, outcome.error, self._desk.say):
                return Fail(failure, [*events, self._desk.record(call, ToolOutcome(error=failure))])
            # The model can mend its own mistakes, but not a service that is down.
            if outcome.error and outcome.error.retryable:
                return Fail(outcome.error)
            events.append(self._desk.record(call, outcome))
            self._take_note(call, outcome)
        if not self._state.model_name:
            return await self._close_command(events, outcomes[0][1])
        return Continue(events) if any(call.reply is None for call in self._state.calls) else self._close_round(events)

    def _take_note(self, call: PlannedCall, outcome: ToolOutcome) -> None:
        state, is_an_analyst = self._state, self._desk.turn.scenario.is_an_analyst
        assert call.reply is not None
        # Whatever the model goes on to say, or if it fails, the user learns what became of a change.
        if call.confirmation and state.model_name:
            key = "not_carried_out" if outcome.error else "carried_out"
            state.announcements.append(self._desk.say(key, summary=call.confirmation.summary))
        elif tool_of(call).writes and state.model_name:
            failure = self._desk.say("not_carried_out", summary=self._summary(call))
            state.announcements = [each for each in state.announcements if each != failure]
            state.announcements += [failure] if outcome.error else []
        match outcome.reply:
            case Calculated(value=value):
                format = json.loads(call.request).get("format", "percent")
                expression = call.arguments.get("expression") or RateRequest.model_validate(call.arguments).expression
                state.values.append((value, format, str(expression)))
                call.reply["cite_as"] = f"{{c{len(state.values)}}}"
            case Tools(tools=found):
                state.found_tools += [tool.name for tool in found]
            case Skill(suggested_tools=names):
                state.found_tools += names
            case Passages(passages=passages):
                state.sources += passages
            # These two repeat the model's own words, which vouch for nothing.
            case ActionItems(actions=actions):
                state.sources += [str(each.due) for each in actions]
            case FieldCheck(missing=missing, present=present):
                counts = {"missing": len(missing), "present": len(present), "required": len(missing) + len(present)}
                state.sources.append(json.dumps(counts))
            case Findings(references=chunks) | Page(items=[Chunk(), *_] as chunks) if not is_an_analyst:
                cursor = {"next_cursor": outcome.reply.next_cursor} if isinstance(outcome.reply, Page) else {}
                call.reply = {"passages": retrieving.found_by_a_tool(state.case, chunks), **cursor}
            case Findings(references=references):
                # Not their scores and ids, which would vouch for any number.
                state.sources += [f"{each.source}\n{each.heading}\n{each.content}" for each in references]
                state.sources += [f"page {each.page}" for each in references if each.page]
            case reply if reply and not outcome.result:
                state.sources.append(json.dumps(call.reply, ensure_ascii=False))

    def _close_round(self, events: list[Event]) -> Outcome:
        state, calls = self._state, self._state.calls
        for call in calls:
            content = json.dumps(call.reply, ensure_ascii=False, separators=(",", ":"))
            state.messages.append({"role": "tool", "tool_call_id": call.id, "content": content})
        worked = [record.success for record in state.tool_calls[-len(calls) :]]
        state.idle_rounds, state.calls, state.next_step = 0 if any(worked) else state.idle_rounds + 1, [], "think"
        if all(worked) and all(call.is_final for call in calls):
            reports = reports_in_words(state.tool_calls[-len(calls) :])
            others = [self._desk.computed_answer(last=len(calls) - len(reports))] if calls[len(reports) :] else []
            return Finish(events, "success", "\n\n".join((*others, *reports)))
        return Continue(events)

    async def _segment_in_words(self, key: UUID) -> str:
        """How it was read, since nothing was shown before it was saved."""
        desk = self._desk
        shown = await desk.tools.run(desk.tools.plan("command", PREVIEW_SEGMENT.name, {"segment": str(key)}))
        summary = shown.reply.summary if isinstance(shown.reply, SegmentPreview) else ""
        return f"{desk.say('saved')}{desk.say('space')}{summary}".strip()

    async def _close_command(self, events: list[Event], outcome: ToolOutcome) -> Outcome:
        desk, error = self._desk, outcome.error
        if isinstance(outcome.reply, Report):
            [answer] = reports_in_words(self._state.tool_calls[-1:])
            return Finish(events, "success", answer, outcome.reply.drill_downs)
        if isinstance(outcome.reply, RuleFromText):
            return Finish(events, "success", outcome.reply.answer)
        if isinstance(outcome.reply, SEGMENTS.record):
            return Finish(events, "success", await self._segment_in_words(outcome.reply.id))
        if error is None:
            summary = outcome.reply.summary if isinstance(outcome.reply, Revision) else ""
            return Finish(events, "success", f"{desk.say('saved')}{desk.say('space')}{summary}".strip())
        if error.details.get("rejected"):
            return Finish(events, "success", error.message)
        if not isinstance(error, NotUnderstood | InvalidModel | InvalidQuery):
            return Fail(error, events)
        if await desk.language_model():
            self._state.calls, self._state.next_step = [], "think"
            return Continue([*events, Thinking(content=desk.say("asking_the_model"))])
        return Finish(events, "needs_clarification", error.message)
