"""From a request to a plan: the caller's own, code's, or for what code cannot read, a language model's."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from leadline.analysis.language import Say, detect_language
from leadline.contracts.access import Caller
from leadline.contracts.calendar import LIST_CALENDAR, OfDays
from leadline.contracts.data import DESCRIBE_DATA, DescribeRequest
from leadline.contracts.errors import (
    Forbidden,
    InvalidQuery,
    LeadlineError,
    ModelFailed,
    NotFound,
    NotUnderstood,
    QuotaExceeded,
    TooLarge,
)
from leadline.contracts.outlines import FRAME_PLAN, OUTLINE_REPORT, Frame, FrameRequest, OutlineRequest
from leadline.contracts.plans import MAX_STEPS, Plan, Step
from leadline.contracts.reports import Planned, PlanRequest, ReportTemplate
from leadline.contracts.wire import Language
from leadline.report.asking import Asker
from leadline.report.plan.by_model import plan_by_model
from leadline.report.plan.standard import standard_plan
from leadline.report.plan.wishes import Wish, language_asked_for, wishes_in
from leadline.report.wording import PHRASES, capitalised
from leadline.runtime.models import LanguageModel

_MOST_PROJECTS = 50


@dataclass(frozen=True)
class Planner:
    request: PlanRequest
    asker: Asker

    @property
    def language(self) -> Language:
        description = self.request.description or ""
        return language_asked_for(description) or self.request.language or detect_language(description)

    async def given(self, template: ReportTemplate | None) -> Planned:
        """The names in a template may have broken since it was saved, which only costs it those steps."""
        plan = template.plan if template else self.request.plan
        assert plan
        if template:
            plan = plan.model_copy(update={"title": plan.title or template.name})
        language = self.request.language or (template.language if template else detect_language(plan.title or ""))
        planned = Planned(plan=self._as_requested(plan), language=language, planned_by="caller")
        return planned if template else await self.checked(planned)

    async def checked(self, planned: Planned) -> Planned:
        frame = await self.frame(planned.plan, planned.language)
        require_sound(frame)
        return planned.model_copy(update={"plan": frame.plan, "notes": [*planned.notes, *frame.notes]})

    async def by_code(self) -> Planned:
        errors, wishes = [], wishes_in(self.request.description or "")
        if wishes[0].has_two_units:
            raise InvalidQuery(PHRASES[self.language]("one_unit"), needs_choice=True)
        for wish in wishes:
            try:
                return await self._standard(wish)
            except (NotUnderstood, InvalidQuery) as error:
                errors.append((bool(wish.topics), error))
        failure, say = min(errors, key=lambda item: item[0])[1], PHRASES[self.language]
        if unknown := failure.details.get("unknown_words"):
            words = say.join(say("quoted", text=word) for word in unknown)
            message = say("space").join((say("not_understood", words=words), say("how_to_ask")))
            raise NotUnderstood(message, unknown_words=unknown, suggestions=[])
        if isinstance(failure, NotUnderstood) and not failure.details.get("needs_choice"):
            reason = failure.details.get("reason", failure.message)
            raise NotUnderstood(say("space").join((reason, say("how_to_ask"))), unknown_words=[], suggestions=[])
        raise failure

    async def by_model(self, model: LanguageModel) -> Planned:
        """If the model gives no plan, the standard report stands in, and says so."""
        request, say = self.request, PHRASES[self.language]
        description = request.description or ""
        wish = wishes_in(description)[0]
        about = DescribeRequest(project_id=request.project_id, language=self.language, about=description)
        data = await self.asker.ask(DESCRIBE_DATA, about)
        try:
            framed = partial(self.frame, language=self.language)
            plan, reason = await plan_by_model(model, description, data, request.now, framed), say("no_usable_plan")
        except (ModelFailed, QuotaExceeded) as error:
            plan, reason = None, error.message
        if plan:
            plan = self._as_requested(plan, wish.all_projects)
            return Planned(plan=plan, language=self.language, planned_by="model")
        standard = await self._standard(Wish(unit=wish.unit, all_projects=wish.all_projects))
        standard.notes.insert(0, say("stands_in", request=description, reason=reason))
        return standard

    async def frame(self, plan: Plan, language: Language) -> Frame:
        return await self.asker.ask(FRAME_PLAN, self._framing(plan, language))

    async def frame_to_run(self, planned: Planned) -> Frame:
        """With what is late in each of its projects. A project that cannot be read is left to the steps."""
        frame = await self._frame_in(self.request.project_id, planned.plan, planned.language)
        if not any(step.kind == "projects" for step in frame.plan.steps):
            return frame
        say, own, frame.late = PHRASES[planned.language], frame.late, []
        for project in projects_of(frame.plan, self.asker.caller, say):
            with suppress(NotFound, Forbidden, InvalidQuery):
                is_own = project == frame.project_id
                for late in own if is_own else (await self._frame_in(project, frame.plan, planned.language)).late:
                    late.rows = say("of_group", metric=late.rows, group=project)
                    # Its part in both periods is nothing, so the others' total can still be compared.
                    late.metrics = [] if late.has_stopped else late.metrics
                    frame.late.append(late)
        return frame

    async def _frame_in(self, project_id: str, plan: Plan, language: Language) -> Frame:
        holidays = []
        # A report does not fail with the analyst, who keeps the calendar.
        with suppress(LeadlineError):
            calendar = await self.asker.bus.call(LIST_CALENDAR, OfDays(project_id=project_id), self.asker.caller)
            holidays = [entry for entry in calendar.entries if entry.kind == "holiday"]
        changes = {"project_id": project_id, "to_run": True, "holidays": holidays}
        return await self.asker.ask(FRAME_PLAN, self._framing(plan, language).model_copy(update=changes))

    def _framing(self, plan: Plan, language: Language) -> FrameRequest:
        request = self.request
        return FrameRequest(
            project_id=request.project_id,
            plan=plan,
            question=request.description,
            standing=request.standing,
            now=request.now,
            language=language,
        )

    async def _standard(self, wish: Wish) -> Planned:
        request, say = self.request, PHRASES[self.language]
        asked = OutlineRequest(
            project_id=request.project_id,
            text=wish.text or None,
            roles=wish.roles,
            unit=wish.unit,
            now=request.now,
            language=self.language,
        )
        outline = await self.asker.ask(OUTLINE_REPORT, asked)
        named = say.join(subject.label for subject in outline.subjects[: outline.named])
        subject = named or say.join(say(f"topic_{topic}") for topic in wish.topics)
        title = capitalised(say("title_about", subject=subject))[:200] if subject else None
        plan = self._as_requested(standard_plan(outline, title), wish.all_projects)
        return Planned(plan=plan, language=self.language, planned_by="code", notes=outline.notes)

    def _as_requested(self, plan: Plan, all_projects: bool = False) -> Plan:
        request = self.request
        plan = plan.model_copy(update={"target_project_ids": request.target_project_ids or plan.target_project_ids})
        if request.period:
            plan.period = request.period
        is_across = all_projects or plan.target_project_ids or any(step.kind == "projects" for step in plan.steps)
        return _across_projects(plan) if is_across else plan


def projects_of(plan: Plan, caller: Caller, say: Say) -> list[str]:
    if len(projects := plan.target_project_ids or sorted(caller.roles)) > _MOST_PROJECTS:
        raise TooLarge(say("too_many_projects", count=_MOST_PROJECTS))
    return projects


def require_sound(frame: Frame) -> None:
    if frame.problems:
        problems = [f"{step}: {problem}" for step, problem in frame.problems.items()]
        raise InvalidQuery(f"Some steps of the plan cannot run. {' '.join(problems)}", problems=problems)


def _across_projects(plan: Plan) -> Plan:
    """One step lists the projects, and every other depends on it."""
    taken = {step.id for step in plan.steps}
    unused = next(name for name in ("projects", *(f"projects-{n}" for n in range(MAX_STEPS))) if name not in taken)
    listing = next((step for step in plan.steps if step.kind == "projects"), Step(id=unused, kind="projects"))
    gone = {step.id for step in plan.steps if step.kind == "projects"}
    others = [
        step.model_copy(update={"depends_on": [listing.id, *(name for name in step.depends_on if name not in gone)]})
        for step in plan.steps
        if step.id not in gone
    ]
    if len(others) >= MAX_STEPS:
        raise InvalidQuery(f"A plan for several projects can have {MAX_STEPS - 1} steps.")
    return plan.model_copy(update={"steps": [listing.model_copy(update={"depends_on": []}), *others]})
