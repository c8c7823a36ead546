"""One report from its framed plan: run the steps, assemble, reword, draw."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from leadline.analysis.prose.rewording import MAX_TOKENS, asking_to_reword, if_supported
from leadline.contracts.errors import InvalidQuery, LeadlineError
from leadline.contracts.outlines import FRAME_PLAN, FrameRequest
from leadline.contracts.plans import MAX_STEPS, Plan, Step
from leadline.contracts.reports import Content, Planned, Report, ReportInfo, Section, StepState
from leadline.contracts.results import Finding
from leadline.report.assemble.causes import DrillDown
from leadline.report.assemble.content import assemble, title_of
from leadline.report.execute.graph import AT_ONCE, run_in_order
from leadline.report.execute.outcomes import Outcome
from leadline.report.execute.running import Run
from leadline.report.execute.steps import run_step
from leadline.report.insights.rules import RuleBook
from leadline.report.render.pages import as_html
from leadline.runtime.drawing import Painter
from leadline.runtime.models import LanguageModel
from leadline.runtime.telemetry import tracer
from leadline.runtime.wrapper import as_leadline_error

_MOST_DRILL_DOWNS = 5


def states_of(steps: list[Step], outcomes: dict[str, Outcome]) -> list[StepState]:
    return [
        StepState(
            id=step.id,
            kind=step.kind,
            status="pending" if step.id not in outcomes else "failed" if outcomes[step.id].has_failed else "done",
        )
        for step in steps
    ]


@dataclass(frozen=True)
class Writer:
    run: Run
    planned: Planned
    rules: RuleBook
    painter: Painter
    rewording: LanguageModel | None

    async def execute(self, record: Callable[[Step], Awaitable[None]] | None = None, can_wait: bool = False) -> None:
        """With `can_wait`, a service that is down ends the attempt, and does not just fail a step."""
        outcomes, errors = self.run.outcomes, []

        async def attempt(step: Step) -> None:
            with tracer.start_as_current_span("report.step", attributes={"step.kind": step.kind}):
                try:
                    outcomes[step.id] = await run_step(step, self.run)
                except Exception as raised:
                    error = as_leadline_error(raised)
                    if can_wait and error.retryable:
                        raise error from None
                    errors.append(error)
                    outcomes[step.id] = Outcome(error=error.message)
            if record:
                await record(step)

        self.painter.warm()
        await run_in_order(self.run.frame.plan.steps, set(outcomes), attempt)
        if not any(outcome.result or outcome.figures or outcome.explained for outcome in outcomes.values()):
            reasons = (outcome.error for outcome in outcomes.values() if outcome.error)
            raise errors[0] if errors else InvalidQuery(next(reasons, "No step of the plan shows any data."))

    async def finish(self, info: ReportInfo) -> Report:
        run, frame = self.run, self.run.frame
        content, drill_downs = await asyncio.to_thread(
            assemble, frame, run.outcomes, self.rules, self.planned.notes, run.say
        )
        content.drill_downs, drawn, _ = await asyncio.gather(
            self._readable(drill_downs), self._draw(content), self._reword(content)
        )
        done = {
            "status": "done",
            "title": info.title or title_of(frame, run.say),
            "period": frame.period,
            "summary": [run.say("space").join(filter(None, (point.text, point.detail))) for point in content.points],
            "steps": states_of(frame.plan.steps, run.outcomes),
            "error": None,
            "finished_at": datetime.now(UTC),
        }
        report = Report(
            **dict(info) | done, **dict(content), plan=frame.plan, planned_by=self.planned.planned_by, html_content=""
        )
        report.html_content = await asyncio.to_thread(as_html, report, drawn)
        return report

    async def _readable(self, drill_downs: list[DrillDown]) -> list[str]:
        run, offered = self.run, drill_downs[:MAX_STEPS]
        with suppress(LeadlineError, ValueError):
            plan = Plan(
                period=None, steps=[Step(id=str(at), question=each.question) for at, each in enumerate(offered)]
            )
            request = FrameRequest(project_id=run.frame.project_id, plan=plan, language=run.say.language)
            read = (await run.asker.bus.call(FRAME_PLAN, request, run.asker.caller)).plan.steps
            questions = (
                each.question
                for each, step in zip(offered, read, strict=True)
                if step.query and each.is_read_as(step.query)
            )
            return list(dict.fromkeys(questions))[:_MOST_DRILL_DOWNS]
        return []

    async def _draw(self, content: Content) -> dict[int, str]:
        """A section whose chart cannot be drawn shows its table."""
        drawn = {}
        for at, section in enumerate(content.sections):
            if section.chart:
                try:
                    drawn[at] = await self.painter.svg(section.chart)
                except LeadlineError as error:
                    section.chart, section.notes = None, [*section.notes, error.message]
        return drawn

    async def _reword(self, content: Content) -> None:
        model, slots = self.rewording, asyncio.Semaphore(AT_ONCE)

        async def reword(model: LanguageModel, section: Section) -> None:
            facts = {
                "summary": "\n".join(section.findings),
                "findings": [Finding(text=text) for text in section.findings],
            }
            result = content.results[section.sources[0] - 1].model_copy(update=facts)
            with suppress(LeadlineError):
                async with slots:
                    reply = await model.complete(asking_to_reword(result), max_tokens=MAX_TOKENS)
                if not reply.cut_off and (text := if_supported(reply.message.get("content") or "", result)):
                    section.findings, section.is_reworded = [text], True

        if model:
            await asyncio.gather(*(reword(model, section) for section in content.sections if section.findings[1:]))
