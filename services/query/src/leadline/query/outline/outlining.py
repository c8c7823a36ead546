"""From the words of a request to a report's subjects and period."""

import re
from contextlib import suppress
from datetime import date, datetime, time

from leadline.analysis.periods.calendar import DAY, Span, shift
from leadline.contracts.errors import InvalidQuery, NotUnderstood
from leadline.contracts.outlines import Outline, OutlineRequest, Subject
from leadline.contracts.query import DateRange, Grain, Period, Query
from leadline.query.answer.arrival import RecentRows
from leadline.query.answer.desk import Desk
from leadline.query.answer.understanding import Reader
from leadline.query.breakdown import choosing
from leadline.query.compile import journeys
from leadline.query.compile.check import Checked, check
from leadline.query.compile.periods import GRAINS, date_period
from leadline.query.lessons import Choices
from leadline.query.outline.subjects import headline_subjects, subject_of, tables_by_weight
from leadline.query.problems import Problem
from leadline.query.semantic.model import Ref

_TRIED_TABLES = 4
_COLUMNS = 4
_SHARE = re.compile(r"^share\((.+?)(?:, [\w.]+)?\)$")
_LONG_AGO = 31 * DAY


async def outline(request: OutlineRequest, desk: Desk, choices: Choices) -> Outline:
    model, clock = desk.project.model, desk.clock
    asked, is_named = (
        await _read(request.text, request.unit or "week", desk, choices) if request.text else (None, False)
    )
    asked = asked and _in_order(asked)
    scope = asked.query if asked else None
    subjects = (
        [subject_of(each, desk.say) for each in _named(asked)]
        if asked and is_named
        else headline_subjects(model, clock, scope, request.roles, desk.say)
    )
    if not subjects:
        raise NotUnderstood(desk.say("nothing_to_report"))
    times = {subject.name: _time_of(subject, scope, desk) for subject in subjects}
    arrivals = {moment: await desk.arrival(moment) for moment in dict.fromkeys(filter(None, times.values()))}
    of_subjects = {name: arrivals[moment] for name, moment in times.items() if moment}
    if not is_named:
        subjects = _worth_showing(subjects, of_subjects) or subjects
    arrival = of_subjects.get(subjects[0].name)
    step = arrival.step if arrival else "day"
    period: Period | None = None
    grain: Grain | None = None
    notes = []
    if asked and asked.span:
        period, grain = _as_asked(asked, request.unit)
    elif times[subjects[0].name]:
        usual = subjects[0].unit if is_named and subjects[0].unit not in (None, "day") else None
        unit = max(request.unit or usual or ("week" if step == "day" else "month"), step, key=GRAINS.index)
        period = _latest(unit, arrival, desk)
        notes = [desk.say("report_no_finer", unit=desk.say(unit))] if request.unit not in (None, unit) else []
    if not is_named and period:
        span = date_period(period, desk.clock)
        subjects = [each for each in subjects if _fits(of_subjects.get(each.name), span)] or subjects
    named = len(asked.query.metrics) if asked and is_named else 0
    _set_apart([each for each in subjects if each.kind == "figure"], desk)
    return Outline(asked=scope, subjects=subjects, named=named, period=period, grain=grain, notes=notes)


def _set_apart(figures: list[Subject], desk: Desk) -> None:
    """Such as an amount in several currencies, beside a count from a table that has none."""
    together: list[str] = []
    for subject in figures:
        try:
            check(Query(metrics=[*together, subject.name]), desk.project.model, desk.clock)
            together.append(subject.name)
        except Problem as problem:
            subject.stands_apart = bool(together) and problem.key == "mixed_currencies"


def _fits(arrival: RecentRows | None, span: Span) -> bool:
    """A week has no share of a month's one row."""
    return not (arrival and span.start and span.end) or shift(span.start, arrival.step, 1) <= span.end


def _time_of(subject: Subject, scope: Query | None, desk: Desk) -> Ref | None:
    query = Query(metrics=[subject.name], time=scope and scope.time)
    return check(query, desk.project.model, desk.clock).aggregates[0].time


def _worth_showing(subjects: list[Subject], arrivals: dict[str, RecentRows | None]) -> list[Subject]:
    """Not what stopped long before the rest, nor the row count of a table that has as many rows each time."""
    latest = max((arrival.last for arrival in arrivals.values() if arrival), default=date.max)

    def is_dull(subject: Subject, arrival: RecentRows | None) -> bool:
        if arrival is None:
            return subject.name in arrivals
        sizes = [sum(rows) for rows in arrival.hours.values()]
        is_constant = subject.name.startswith("count(") and len(sizes) > 2 and len(set(sizes)) == 1
        return is_constant or bool(arrival.lacking_from(DateRange(end=latest - _LONG_AGO)))

    return [subject for subject in subjects if not is_dull(subject, arrivals.get(subject.name))]


async def _read(text: str, unit: Grain, desk: Desk, choices: Choices) -> tuple[Checked, bool]:
    """And whether it names metrics. It is first read as a follow-up, since `iOS last week` is no question alone."""
    for table in tables_by_weight(desk.project.model)[:_TRIED_TABLES]:
        undated = Query(metrics=[f"count_rows({table.id})"])
        # With no period to go by, "vs last year" would itself be taken for one.
        for placeholder in (undated.model_copy(update={"period": _ended(unit)}), undated):
            best = (await Reader(desk, choices, placeholder).parse_with_lookups(text)).best
            if len(best) == 1:
                query, is_named = best[0].query, best[0].query.metrics != placeholder.metrics
                if (query.compare and query.period == placeholder.period) if placeholder.period else not is_named:
                    return best[0], is_named
    checked, _ = await Reader(desk, choices, None).read(text)
    if not checked.metrics:
        raise InvalidQuery(desk.say("report_of_a_list"))
    return checked, True


def _in_order(asked: Checked) -> Checked:
    """Of `October and November`, the later is the period."""
    query = asked.query
    if len(query.compare) != 1 or asked.periods[1].count <= 0:
        return asked
    swapped = query.model_copy(update={"period": query.compare[0], "compare": [query.period]})
    return check(swapped, asked.model, asked.clock)


def _named(asked: Checked) -> list[Checked]:
    """One metric comes with the factors that it is made of, and a cohort or a funnel with its first columns."""
    query = asked.query

    def alone(name: str) -> Checked:
        bare = Query(metrics=[name], filters=query.filters, related=query.related, time=query.time)
        return check(bare, asked.model, asked.clock)

    # With no dimension, a share is always the whole.
    named = [alone(_SHARE.sub(r"\1", name) if query.dimensions else name) for name in query.metrics]
    if len(named) == len(named[0].metrics) == 1:
        factors = choosing.factors(named[0], *next(iter(named[0].metrics.items())))
        with suppress(Problem):
            named += [alone(name) for name in (factors.metrics if factors else []) if name in asked.model.metrics]
    for name in query.metrics:
        columns = [column for column in journeys.columns_of(asked.model, name) if column.startswith(f"{name}(")]
        named += [alone(column) for column in columns[:_COLUMNS] if column not in query.metrics]
    return named


def _as_asked(asked: Checked, unit: Grain | None) -> tuple[Period | None, Grain | None]:
    """`Monthly report for 2024` is by month, and `monthly report for 3 May` is about May."""
    span, clock = asked.periods[0].span, asked.clock
    if not (unit and span.start and span.end):
        return asked.query.period, None
    whole = clock.unit_at(span.start, unit)
    if whole.end and span.end <= whole.end:
        return (whole.days() if span.unit == "day" and unit != "day" else asked.query.period), None
    return asked.query.period, unit


def _ended(unit: Grain) -> str:
    return "yesterday" if unit == "day" else f"last {unit}"


def _latest(unit: Grain, arrival: RecentRows | None, desk: Desk) -> Period:
    """The unit that has just ended. Of data that stopped before it, or began since, the last unit that it fills."""
    clock = desk.clock
    ended = clock.unit_at(clock.today, unit, -1).days()
    if arrival is None or (arrival.last >= (ended.start or date.min) and arrival.first <= (ended.end or date.max)):
        return _ended(unit)
    last, before = (clock.unit_at(datetime.combine(arrival.last, time()), unit, back).days() for back in (0, -1))
    is_filled = arrival.lacking_from(last) is None
    return last if is_filled or arrival.first > (before.end or date.min) else before
