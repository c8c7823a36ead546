"""For the workspace. A user's own funnel or retention is a metric that exists for one request."""

import hashlib
from collections import Counter
from dataclasses import replace
from datetime import timedelta

from leadline.analysis.language import Say
from leadline.contracts import journeys as api
from leadline.contracts.query import Query
from leadline.contracts.results import QueryResult
from leadline.query.answer.correctors import checked_and_corrected, corrected_filters
from leadline.query.answer.desk import Desk
from leadline.query.answer.explain import Explainer
from leadline.query.answering import QueryService
from leadline.query.compile.check import Checked, check
from leadline.query.compile.periods import date_period
from leadline.query.compile.references import only_one
from leadline.query.datacenter.client import DataCenter
from leadline.query.problems import PHRASES, Problem, in_words
from leadline.query.semantic.model import Metric, Ref, Table
from leadline.query.semantic.names import Names
from leadline.query.semantic.schema import CohortSpec, FunnelSpec, MetricSpec, StepSpec
from leadline.runtime.handlers import Call, Handlers

handlers = Handlers[QueryService]()
Journey = api.Funnel | api.Retention
_LONGEST_NAME = 190


@handlers.of(api.LIST_EVENTS)
async def list_events(service: QueryService, request: api.EventsRequest, call: Call) -> api.EventKinds:
    model, say = (await service.projects.get(call.db, request.project_id, call.caller)).model, PHRASES[request.language]
    events = [_event(thing, say) for table in model.tables.values() if table.time for thing in _actors(table)]
    uses = Counter(event.of for event in events)
    return api.EventKinds(items=sorted(events, key=lambda event: (-uses[event.of], event.of, event.rows != event.of)))


def _actors(table: Table) -> list[Ref]:
    things = [Ref(table, path) for other, paths in table.routes.items() if other.identity for path in paths]
    return [*things, *(Ref(table, (), field) for field in table.fields.values() if field.identifies)]


def _event(thing: Ref, say: Say) -> api.EventKind:
    is_own = not (thing.path or thing.field)
    names = {"rows": thing.root.label(say.language), "thing": thing.label(say.language)}
    return api.EventKind(
        rows=thing.name,
        label=say("own_event", **names) if is_own else say("event_of", **names),
        of=thing.name if thing.field else thing.table.id,
        has_cohorts=bool(thing.path and thing.table.time and not thing.table.spec.counted_by),
    )


@handlers.of(api.CHECK_SCOPE)
async def check_scope(service: QueryService, request: api.ScopeRequest, call: Call) -> api.Scope:
    desk = service.desk(await service.projects.get(call.db, request.project_id, call.caller), PHRASES["en"])
    with in_words(desk.say):
        if period := request.scope.period:
            date_period(period, desk.clock)
        return api.Scope(filters=await corrected_filters(request.scope.filters, None, desk), period=period)


@handlers.of(api.CHECK_JOURNEY)
async def check_journey(service: QueryService, request: api.JourneyRequest, call: Call) -> api.CheckedJourney:
    journey, *_ = await _prepared(service, request, call)
    return api.CheckedJourney(journey=journey)


@handlers.of(api.QUERY_JOURNEY)
async def query_journey(service: QueryService, request: api.JourneyRequest, call: Call) -> QueryResult:
    journey, desk, checked, notes = await _prepared(service, request, call)
    if isinstance(journey, api.Funnel):
        end = checked.span and checked.span.end
        if not end or end > desk.clock.now - timedelta(hours=journey.within_hours):
            notes.append(desk.say("funnel_still_open", hours=f"{journey.within_hours:g}"))
    result = await desk.run(checked, notes)
    # Nobody else could run it, since its metric is not the model's.
    result.query = None
    return result


async def _prepared(
    service: QueryService, request: api.JourneyRequest, call: Call
) -> tuple[Journey, Desk, Checked, list[str]]:
    project = await service.projects.get(call.db, request.project_id, call.caller)
    desk = service.desk(project, PHRASES[request.language], request.now)
    with in_words(desk.say):
        if isinstance(project.source, DataCenter):
            raise Problem("not_on_a_datacenter")
        journey = await _corrected(request.journey, desk)
        metric = Metric(f"own_{journey.kind}", Names((desk.say(f"own_{journey.kind}"),)), _spec(journey, desk))
    model = replace(project.model, metrics=project.model.metrics | {metric.id: metric})
    scope = f"{project.cache_scope}:{hashlib.sha256(journey.model_dump_json().encode()).hexdigest()}"
    desk = replace(desk, project=replace(project, model=model, cache_scope=scope))
    asked = {name: getattr(request, name) for name in ("dimensions", "filters", "period", "grain")}
    return journey, desk, *await checked_and_corrected(Query(metrics=[metric.id], **asked), desk)


async def _corrected(journey: Journey, desk: Desk) -> Journey:
    async def of(event: api.Event) -> api.Event:
        thing = only_one(desk.project.model, event.rows)
        filters = await corrected_filters(event.filters, thing.root, desk)
        return event.model_copy(update={"rows": thing.name, "filters": filters})

    if isinstance(journey, api.Retention):
        return journey.model_copy(update={"returns": await of(journey.returns), "ages": sorted({*journey.ages})})
    # The steps are matched by this value, so one step's country must not meet another's id.
    if len({only_one(desk.project.model, step.rows).field for step in journey.steps}) > 1:
        raise Problem("funnel_things")
    return journey.model_copy(update={"steps": [await of(step) for step in journey.steps]})


def _spec(journey: Journey, desk: Desk) -> MetricSpec:
    if isinstance(journey, api.Retention):
        cohort = CohortSpec(rows=journey.returns.rows, unit=journey.unit, ages=journey.ages)
        return MetricSpec(retention=cohort, filters=journey.returns.filters)
    names = [(step.name or _in_words(step, desk))[:_LONGEST_NAME] for step in journey.steps]
    steps = [
        StepSpec(names=[f"{name} {at}" if names.count(name) > 1 else name], rows=step.rows, filters=step.filters)
        for at, (name, step) in enumerate(zip(names, journey.steps, strict=True), 1)
    ]
    return MetricSpec(funnel=FunnelSpec(within_hours=journey.within_hours, steps=steps))


def _in_words(event: api.Event, desk: Desk) -> str:
    model, say = desk.project.model, desk.say
    table = only_one(model, event.rows).root
    query = Query(metrics=[f"count_rows({table.id})"], filters=event.filters)
    tests = Explainer(check(query, model, desk.clock), say).filters()
    label = say("own_event", thing=table.label(say.language)) if event.rows == table.id else table.label(say.language)
    return say("with_details", text=label, details=say("comma_clause").join(tests)) if tests else label
