"""What a plan means for this caller today: its questions read, its names checked, and its period dated."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from pydantic import ValidationError

from leadline.analysis.periods.calendar import DAY, Clock, Span
from leadline.contracts.errors import InvalidInput, InvalidQuery, LeadlineError, NotUnderstood
from leadline.contracts.outlines import Frame, FrameRequest, View
from leadline.contracts.plans import Plan, Step
from leadline.contracts.query import DateRange, Period
from leadline.query.answer.standing import StandingDesk
from leadline.query.answer.understanding import Reader
from leadline.query.compile.check import Checked, check
from leadline.query.compile.formulas import aggregates_in, format_of
from leadline.query.compile.periods import EARLIER, GRAINS, PREVIOUS, compared, date_period, length_of, moves_on
from leadline.query.outline.supply import Supply
from leadline.query.problems import Problem
from leadline.query.semantic.model import Ref
from leadline.query.semantic.policy import Policy

_LONGEST = 3660 * DAY


def view_of(policy: Policy) -> View:
    return View(hidden=sorted(policy.hidden), allowed=[(field, list(values)) for field, values in policy.allowed])


async def frame(request: FrameRequest, desk: StandingDesk) -> Frame:
    plan, clock = request.plan, desk.clock
    span = _span(plan.period, clock) if plan.period else None
    baseline = _baseline(span, plan.baseline, clock) if span else None
    steps, problems, notes, metrics = [], {}, [], defaultdict[Ref, list[str]](list)
    for step in plan.steps:
        try:
            step, checked, own_notes = await _settled(step, plan, span, desk)
            notes += own_notes
            for moment, name in _times_of(checked) if checked and not (step.query and step.query.period) else ():
                metrics[moment].append(name)
        except Problem as problem:
            problems[step.id] = problem.message(desk.say)
        except (NotUnderstood, InvalidQuery, InvalidInput) as error:
            problems[step.id] = _in_words(error)
        steps.append(step)
    supply = await Supply.of(metrics if span and request.to_run else {}, replace(desk, standing=[]))
    whole = (unit for unit in GRAINS[1:] if span and span.start and clock.unit_at(span.start, unit) == span)
    return Frame(
        project_id=request.project_id,
        plan=plan.model_copy(update={"steps": steps}),
        problems=problems,
        period=span and span.days(),
        baseline=baseline,
        unit=next(whole, None),
        now=clock.now,
        time_zone=clock.zone.key,
        week_start=clock.week_start,
        fixed=[] if request.to_run else _fixed(plan.model_copy(update={"steps": steps}), desk),
        late=list(supply.late(span.days(), baseline, request.holidays)) if span and baseline else [],
        paces=supply.paces(),
        holidays=request.holidays,
        notes=list(dict.fromkeys(notes)),
        view=view_of(desk.project.policy),
    )


def _in_words(error: LeadlineError) -> str:
    return f"{error.message} {'; '.join(error.details.get('suggestions', []))}".strip()


def _span(period: Period, clock: Clock) -> Span:
    span = date_period(period, clock)
    span = replace(span, end=span.end or clock.today + DAY)
    if not (span.start and span.end and span.is_whole_days and span.start < span.end <= span.start + _LONGEST):
        raise Problem("report_period")
    return span


def _baseline(span: Span, baseline: Period | None, clock: Clock) -> DateRange:
    """A day is set against the same weekday."""
    days = span.days()
    usual = "previous_week" if days.start == days.end else PREVIOUS
    other = compared(span, baseline or usual, None, clock).span
    # A week against "last year" is against the same week of it.
    if (
        other.unit in EARLIER.values()
        and other.unit
        and other == clock.unit_at(clock.today, other.unit, -1)
        and length_of(other) > 2 * length_of(span)
    ):
        other = compared(span, f"previous_{other.unit}", None, clock).span
    if not (other.start and other.end and other.is_whole_days and span.start and other.start < span.start):
        raise Problem("report_baseline")
    return other.days()


async def _settled(
    step: Step, plan: Plan, span: Span | None, desk: StandingDesk
) -> tuple[Step, Checked | None, list[str]]:
    query, notes = step.query, list[str]()
    if step.question:
        read, notes = await Reader(desk, desk.choices, None).read(step.question)
        query = read.query
    if query is None:
        return step, None, []
    if span is None and step.kind in ("trend", "cause"):
        raise Problem("needs_start")
    period = query.period or (span and span.days())
    whole = query.model_copy(update={"filters": [*plan.filters, *query.filters], "period": period})
    checked = check(whole, desk.project.model, desk.clock)
    if desk.standing:
        checked, standing_notes = await desk.applied(checked)
        notes += standing_notes
    if step.kind != "table" and len(checked.metrics) != len(query.metrics):
        raise Problem("step_one_column")
    if step.kind != "table" and any(format_of(formula)[0] == "plain" for formula in checked.metrics.values()):
        raise Problem("step_no_number")
    own = {"filters": checked.query.filters[len(plan.filters) :], "related": checked.query.related}
    try:
        return Step(**dict(step) | {"question": None, "query": query.model_copy(update=own)}), checked, notes
    except ValidationError as error:
        raise InvalidInput.of(error) from None


def _times_of(checked: Checked) -> Iterator[tuple[Ref, str]]:
    """With each of the metrics that go by it."""
    formulas, names = list(checked.metrics.values()), checked.query.metrics
    for at, name in enumerate(names):
        own = formulas[at : at + 1] if len(formulas) == len(names) else formulas
        times = {part.time for formula in own for part in aggregates_in(formula)}
        yield from ((moment, name) for moment in checked.times if moment in times)
    yield from ((moment, "") for moment in checked.times if not names)


def _fixed(plan: Plan, desk: StandingDesk) -> list[str]:
    queries = [step.query for step in plan.steps if step.query]
    own = [period for q in queries for period in (q.period, *q.compare, *(item.period for item in q.related))]
    fixed = []
    for period in filter(None, (plan.period, plan.baseline, *own)):
        with suppress(Problem):
            if period not in (*EARLIER, PREVIOUS) and not moves_on(period, desk.clock):
                fixed.append(date_period(period, desk.clock).label(desk.say.language))
    return fixed
