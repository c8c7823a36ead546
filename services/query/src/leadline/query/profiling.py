"""For the watcher: a query that is read and checked but not run, and one whose rows nobody will look at."""

import asyncio
import math
from collections.abc import Iterator
from dataclasses import replace

from leadline.contracts.errors import InvalidQuery, LeadlineError
from leadline.contracts.profiles import (
    PROFILE_QUERIES,
    PROFILE_QUERY,
    READ_ROWS,
    BareResult,
    Feed,
    Profile,
    ProfileRequest,
    Profiles,
    ProfilesRequest,
    RowsRequest,
)
from leadline.contracts.query import Filter, Grain
from leadline.contracts.wire import Language
from leadline.query import lessons
from leadline.query.answer.correctors import checked_and_corrected
from leadline.query.answer.definitions import column_info
from leadline.query.answer.explain import Explainer
from leadline.query.answer.understanding import Reader
from leadline.query.answering import QueryService
from leadline.query.compile.check import Checked
from leadline.query.compile.formulas import Aggregate, FieldTest, value_without_rows
from leadline.query.compile.journeys import time_of
from leadline.query.compile.periods import GRAINS
from leadline.query.compile.references import shortest_name
from leadline.query.problems import PHRASES, Problem
from leadline.query.semantic.model import Ref
from leadline.query.semantic.vocabulary import plural
from leadline.runtime.handlers import Call, Handlers
from leadline.runtime.telemetry import agent_span

handlers = Handlers[QueryService]()
_FEW_VALUES = 30


@handlers.of(PROFILE_QUERY)
async def profile_query(service: QueryService, request: ProfileRequest, call: Call) -> Profile:
    desk = service.desk(await service.projects.get(call.db, request.project_id, call.caller), PHRASES[request.language])
    reader = Reader(desk, lessons.Choices(call.db, request.project_id, call.caller.user_id), None)
    checked, notes = await (
        checked_and_corrected(request.query, desk) if request.query else reader.read(request.query_text or "")
    )
    try:
        return _profile(Explainer(checked, desk.say), notes)
    except Problem as problem:
        raise InvalidQuery(problem.message(desk.say)) from None


@handlers.of(PROFILE_QUERIES)
async def profile_queries(service: QueryService, request: ProfilesRequest, call: Call) -> Profiles:
    desk = service.desk(await service.projects.get(call.db, request.project_id, call.caller), PHRASES[request.language])
    items: list[Profile | None] = []
    for query in request.queries:
        try:
            checked, notes = await checked_and_corrected(query, desk)
            items.append(_profile(Explainer(checked, desk.say), notes))
        except (LeadlineError, Problem):
            items.append(None)
        await asyncio.sleep(0)  # Questions are answered meanwhile.
    return Profiles(items=items)


@handlers.of(READ_ROWS)
async def read_rows(service: QueryService, request: RowsRequest, call: Call) -> BareResult:
    with agent_span("agent.query", call.caller.user_id, request.project_id):
        project = await service.projects.get(call.db, request.project_id, call.caller)
        desk = service.desk(project, PHRASES[request.language], request.now, fresh=True)
        checked, _ = await checked_and_corrected(request.query, desk)
        return await desk.run_bare(checked, request.with_reach)


def _profile(explainer: Explainer, notes: list[str]) -> Profile:
    checked, parts = explainer.checked, explainer.checked.aggregates
    numbers = [column for column in column_info(explainer) if column.role == "metric"]
    feeds = list(dict.fromkeys(feed for part in parts for feed in _feeds(part, explainer.say.language)))
    is_plain = all(part.is_plain for part in parts)
    empty = value_without_rows(next(iter(checked.metrics.values()))) if is_plain and parts else None
    may_group = all(part.is_plain or (part.cohort and part.whole is None) for part in parts) and not any(
        group.is_currency for group in checked.groups
    )
    return Profile(
        query=checked.query,
        notes=notes,
        time_zone=checked.clock.zone.key,
        week_start=checked.clock.week_start,
        metric=numbers[0] if len(numbers) == 1 and numbers[0].format != "plain" else None,
        dimensions=[explainer.field(group.ref) for group in checked.groups],
        filters=explainer.filters(),
        feeds=feeds,
        counts=sorted(
            {f"count({part.table.id})" for part in parts if checked.query.time or part.time == part.table.time}
        ),
        finest=max(_finest(parts, feeds), key=GRAINS.index),
        without_rows=None if empty is None else float(empty),
        is_plain=is_plain,
        depends_on_period=any(
            part.window == "running" or (part.whole == frozenset() and not checked.query.dimensions) for part in parts
        ),
        groupable=[
            at for at, item in enumerate(checked.query.filters) if may_group and _is_groupable(item, at, checked)
        ],
        value_fields=[
            shortest_name(checked.model, [replace(ref, field=ref.shown) for ref in group.refs.values()]) or group.name
            for group in checked.groups
        ],
    )


def _feeds(part: Aggregate, language: Language) -> Iterator[Feed]:
    def feed(time: Ref) -> Feed:
        has_hours = bool(time.field and time.field.storage not in ("date", "yyyymmdd", "year"))
        return Feed(table=time.root.id, label=plural(time.root.label(language)), time=time.name, has_hours=has_hours)

    def later(rows: Ref, unit: Grain, first: int, last: int) -> Feed:
        return feed(time_of(rows.root)).model_copy(update={"is_measured": False, "unit": unit, "ages": (first, last)})

    measure = part.of.name if part.of.field and part.of.field.measure and not part.of.path else None
    yield feed(part.time or time_of(part.table)).model_copy(update={"measure": measure})
    if (cohort := part.cohort) and cohort.kind != "size":
        yield later(cohort.rows, cohort.unit, 0 if cohort.value else cohort.age, cohort.age)
    if funnel := part.funnel:
        days = math.ceil(funnel.within_hours / 24)
        yield from (later(step.thing, "day", 0, days) for step in funnel.steps[1 : part.step + 1])


def _finest(parts: list[Aggregate], feeds: list[Feed]) -> Iterator[Grain]:
    yield "hour" if all(feed.has_hours and feed.is_measured for feed in feeds) else "day"
    for part in parts:
        yield part.per or (part.cohort.unit if part.cohort else "day" if part.window else "hour")


def _is_groupable(item: Filter, at: int, checked: Checked) -> bool:
    tests = [conditions[at] for conditions in checked.conditions.values()]
    fields = [test.ref.field if isinstance(test, FieldTest) and not test.ref.identity else None for test in tests]
    return (item.op, len(item.values)) == ("in", 1) and all(
        field
        and field.facts.type in ("text", "varchar")
        and not field.storage
        and field.facts.complete
        and len(field.facts.values) <= _FEW_VALUES
        and item.values[0] in field.facts.values
        for field in fields
    )
