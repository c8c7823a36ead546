"""From the words of a request to a report's subjects and period."""

from contextlib import suppress
from datetime import date, datetime, time

from leadline.contracts.errors import InvalidQuery, NotUnderstood
from leadline.contracts.outlines import Outline, OutlineRequest
from leadline.contracts.query import Grain, Period, Query
from leadline.query.answer.desk import Desk
from leadline.query.answer.understanding import Reader
from leadline.query.breakdown import choosing
from leadline.query.compile import journeys
from leadline.query.compile.check import Checked, check
from leadline.query.compile.periods import GRAINS
from leadline.query.lessons import Choices
from leadline.query.outline.arrival import Arrival, arrival_of, reach_of
from leadline.query.outline.subjects import headline_subjects, subject_of, tables_by_weight
from leadline.query.problems import Problem

_TRIED_TABLES = 4
_COLUMNS = 4


async def outline(request: OutlineRequest, desk: Desk, choices: Choices) -> Outline:
    model, clock = desk.project.model, desk.clock
    asked, is_named = (
        await _read(request.text, request.unit or "week", desk, choices) if request.text else (None, False)
    )
    scope = asked.query if asked else None
    subjects = (
        [subject_of(each, desk.say) for each in _named(asked)]
        if asked and is_named
        else headline_subjects(model, clock, scope, request.roles, desk.say)
    )
    if not subjects:
        raise NotUnderstood(desk.say("nothing_to_report"))
    lead = check(Query(metrics=[subjects[0].name], time=scope and scope.time), model, clock).aggregates[0].time
    reach = await reach_of(lead, desk) if lead else None
    arrival = await arrival_of(lead, reach, desk) if lead and reach else None
    step = arrival.step if arrival else "day"
    period: Period | None = None
    grain: Grain | None = None if step == "day" else step
    if asked and asked.span:
        period, grain = _as_asked(asked, request.unit, grain)
    elif lead:
        usual = subjects[0].unit if is_named and subjects[0].unit not in (None, "day") else None
        unit = request.unit or usual or ("week" if step == "day" else "month")
        period = _latest(max(unit, step, key=GRAINS.index), arrival, desk)
    named = len(asked.query.metrics) if asked and is_named else 0
    return Outline(asked=scope, subjects=subjects, named=named, period=period, grain=grain)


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


def _named(asked: Checked) -> list[Checked]:
    """One metric comes with the factors that it is made of, and a cohort or a funnel with its first columns."""
    query = asked.query

    def alone(name: str) -> Checked:
        bare = Query(metrics=[name], filters=query.filters, related=query.related, time=query.time)
        return check(bare, asked.model, asked.clock)

    named = list(map(alone, query.metrics))
    if len(named) == len(named[0].metrics) == 1:
        factors = choosing.factors(named[0], *next(iter(named[0].metrics.items())))
        with suppress(Problem):
            named += [alone(name) for name in (factors.metrics if factors else []) if name in asked.model.metrics]
    for name in query.metrics:
        columns = [column for column in journeys.columns_of(asked.model, name) if column.startswith(f"{name}(")]
        named += [alone(column) for column in columns[:_COLUMNS] if column not in query.metrics]
    return named


def _as_asked(asked: Checked, unit: Grain | None, grain: Grain | None) -> tuple[Period | None, Grain | None]:
    """`Monthly report for 2024` is by month, and `monthly report for 3 May` is about May."""
    span, clock = asked.periods[0].span, asked.clock
    if not (unit and span.start and span.end):
        return asked.query.period, grain
    whole = clock.unit_at(span.start, unit)
    if whole.end and span.end <= whole.end:
        return (whole.days() if span.unit == "day" and unit != "day" else asked.query.period), grain
    return asked.query.period, max(unit, grain or unit, key=GRAINS.index)


def _ended(unit: Grain) -> str:
    return "yesterday" if unit == "day" else f"last {unit}"


def _latest(unit: Grain, arrival: Arrival | None, desk: Desk) -> Period:
    """The unit that has just ended. Of data that stopped before it, or began since, the last unit that it fills."""
    clock = desk.clock
    ended = clock.unit_at(clock.today, unit, -1).days()
    if arrival is None or (arrival.last >= (ended.start or date.min) and arrival.first <= (ended.end or date.max)):
        return _ended(unit)
    last, before = (clock.unit_at(datetime.combine(arrival.last, time()), unit, back).days() for back in (0, -1))
    is_filled = arrival.lacking_from(last, desk) is None
    return last if is_filled or arrival.first > (before.end or date.min) else before
