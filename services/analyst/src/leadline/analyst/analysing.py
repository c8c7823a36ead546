"""One analysis: read the question, get the leaves, search them, and test what was found."""

import asyncio

from leadline.analysis.language import Say, detect_language
from leadline.analysis.periods.calendar import DAY
from leadline.analyst import calendar
from leadline.analyst.case import Case
from leadline.analyst.causes import causes_of
from leadline.analyst.cube import Cube
from leadline.analyst.evidence import Evidence
from leadline.analyst.presenting import present
from leadline.analyst.questions import Why, read_why
from leadline.analyst.segments import Segments, number
from leadline.analyst.splitting import effect_of
from leadline.analyst.telling import PHRASES
from leadline.contracts.analysis import Analysis, AnalysisRequest, Dimension
from leadline.contracts.breakdown import BREAK_DOWN, Breakdown, BreakdownRequest
from leadline.contracts.calendar import CalendarEntry, OfDays
from leadline.contracts.query import DateRange, Query
from leadline.runtime.handlers import Call

_OPPOSITE = {"rose": "fell", "fell": "rose"}
_SIZEABLE = 0.1


async def analyse(request: AnalysisRequest, call: Call) -> Analysis:
    say = PHRASES[request.language or detect_language(request.query_text or request.metric)]
    why = read_why(request.query_text) if request.query_text else Why([])
    asked = BreakdownRequest(
        project_id=request.project_id,
        query=None if request.query_text else _query_of(request),
        readings=why.readings,
        compares=why.compares,
        previous=request.previous,
        within=request.filters,
        dimensions=[request.dimension_name] if request.dimension_name else request.dimensions,
        standing=request.standing,
        now=request.now,
        language=say.language,
    )
    breakdown = await call.ask(BREAK_DOWN, asked)
    case = await asyncio.to_thread(_opened, breakdown, say)
    if case.change is not None and not case.begins_late:
        await _investigate(case, case.change, Evidence(breakdown, case.segments.query, request, say, call))
    case.calendar = await _around(breakdown, request.project_id, call)
    assumed = _OPPOSITE.get(why.direction or "") if breakdown.is_swapped else why.direction
    return await asyncio.to_thread(present, case, assumed, say)


def _query_of(request: AnalysisRequest) -> Query:
    period, baseline = (
        DateRange(start=day, end=day) if day else other
        for day, other in ((request.target_date, request.period), (request.baseline_date, request.baseline_period))
    )
    return Query(metrics=[request.metric], period=period, compare=[baseline] if baseline else [])


def _opened(breakdown: Breakdown, say: Say) -> Case:
    """The totals are those of the leaves, so that rows which arrive meanwhile cannot keep them from adding up."""
    overall, leaves = breakdown.overall, breakdown.leaves
    assert overall.query
    segments = Segments(breakdown.dimensions, leaves.values if leaves else [], overall.query, say)
    current, baseline, change = map(number, overall.rows[0][:3]) if overall.rows else (None, None, None)
    if change is None or not (leaves and leaves.sides[0].values):
        return Case(breakdown, segments, None, current, baseline, change)
    cube = Cube(leaves, segments)
    current, baseline = (number(cube.whole.value(period)) for period in (0, 1))
    case = Case(breakdown, segments, cube, current, baseline, number(effect_of(cube.whole, cube.whole).total))
    others = sorted((at for at in cube.varied if at >= breakdown.named), key=cube.unevenness, reverse=True)
    case.dimensions = [
        Dimension(
            **dict(breakdown.dimensions[at]),
            contributions=cube.contributions([at]),
            adds_up=True,
            shares_things=at in leaves.shared,
        )
        for at in (*range(breakdown.named), *others)
    ]
    return case


async def _investigate(case: Case, change: float, evidence: Evidence) -> None:
    cube = case.cube
    (_, usual), case.factors = await asyncio.gather(
        evidence.usual([], cube), evidence.factors((case.current or 0, case.baseline or 0))
    )
    case.usual = usual
    if cube:
        case.suspects, case.asides = await causes_of(cube, case.segments, evidence, usual)
    else:
        case.dimensions = await evidence.dimensions(change)
    is_ratio = bool(cube and cube.whole.is_ratio)
    if change and (usual.is_unusual or case.suspects or abs(usual.move) >= _SIZEABLE):
        case.few = await evidence.few(change * float(cube.whole.sides[2]) if cube and is_ratio else change)
    if change and (usual.is_unusual or case.suspects) and not case.few:
        is_a_total = case.breakdown.overall.column_info[0].adds_up or bool(cube and not is_ratio)
        case.gap = await evidence.gap(case.change_rate if is_a_total else None)


async def _around(breakdown: Breakdown, project_id: str, call: Call) -> list[CalendarEntry]:
    """Those that touch one period and not the other, and releases of the day before either."""
    understood = breakdown.overall.understood
    periods = [days for days in (understood.period, *understood.compared_with) if days]
    touching = [
        await calendar.entries(
            call.db, OfDays(project_id=project_id, start=days.start and days.start - DAY, end=days.end)
        )
        for days in periods
    ]
    own, other = (
        [entry for entry in entries if entry.kind == "release" or not days.start or entry.end >= days.start]
        for entries, days in zip(touching, periods, strict=True)
    )
    return [entry for entry in own if entry not in other or entry.kind == "release"] + [
        e for e in other if e not in own
    ]
