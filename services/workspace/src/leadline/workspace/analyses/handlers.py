from typing import Any

from leadline.contracts import explorations as api
from leadline.contracts.errors import InvalidInput
from leadline.contracts.journeys import CHECK_JOURNEY, CHECK_SCOPE, QUERY_JOURNEY, JourneyRequest, Scope, ScopeRequest
from leadline.contracts.profiles import PROFILE_QUERY, ProfileRequest
from leadline.contracts.query import Query
from leadline.contracts.records import OfRecord
from leadline.contracts.results import QueryResult
from leadline.runtime.handlers import Call, Handlers
from leadline.runtime.records import find_record, handle_records
from leadline.workspace.analyses.campaigns import run_campaign
from leadline.workspace.analyses.comparing import compare
from leadline.workspace.analyses.viewer import Viewer

handlers = Handlers[Any]()


async def _checked_scope(scope: Scope, project_id: str, call: Call) -> dict[str, Any]:
    own = Scope(filters=scope.filters, period=scope.period)
    return dict(await call.ask(CHECK_SCOPE, ScopeRequest(project_id=project_id, scope=own)))


async def _check_template(body: api.FilterTemplate, project_id: str, call: Call) -> api.FilterTemplate:
    return body.model_copy(update=await _checked_scope(body, project_id, call))


async def _check_analysis(body: api.SavedAnalysis, project_id: str, call: Call) -> api.SavedAnalysis:
    body = body.model_copy(update=await _checked_scope(body, project_id, call))
    if isinstance(body.of, api.Trend | api.Campaign):
        query = _series(body, body.of)
        query = (await call.ask(PROFILE_QUERY, ProfileRequest(project_id=project_id, query=query))).query
        return body.model_copy(update={"of": body.of.model_copy(update={"metrics": query.metrics})})
    request = JourneyRequest(project_id=project_id, journey=body.of, **_shape(body))
    return body.model_copy(update={"of": (await call.ask(CHECK_JOURNEY, request)).journey})


handle_records(handlers, api.FILTER_TEMPLATES, _check_template)
handle_records(handlers, api.ANALYSES, _check_analysis)


def _shape(analysis: api.EventAnalysis) -> dict[str, Any]:
    return {name: getattr(analysis, name) for name in ("dimensions", "filters", "period", "grain")}


def _series(analysis: api.EventAnalysis, of: api.Trend | api.Campaign) -> Query:
    return Query(metrics=of.metrics, **_shape(analysis) | {"grain": analysis.grain or "day"})


async def _template(request: api.Viewing, call: Call) -> Scope:
    if request.filter_template_id is None:
        return Scope()
    wanted = OfRecord(project_id=request.project_id, id=request.filter_template_id)
    return (await find_record(api.FILTER_TEMPLATES, wanted, call)).body


@handlers.of(api.RUN_ANALYSIS)
async def run_analysis(_: object, request: api.AnalysisRun, call: Call) -> QueryResult:
    viewer, template, analysis = Viewer(request, call), await _template(request, call), request.analysis
    if analysis is None:
        assert request.id
        analysis = (await find_record(api.ANALYSES, OfRecord(project_id=request.project_id, id=request.id), call)).body
    filters, period = [*analysis.filters, *template.filters], request.period or template.period or analysis.period
    analysis = analysis.model_copy(update={"filters": filters, "period": period})
    match analysis.of:
        case api.Trend() as trend:
            return await viewer.query(_series(analysis, trend))
        case api.Campaign() if request.period:
            raise InvalidInput(viewer.say("campaign_has_its_days"))
        case api.Campaign() as campaign:
            result = await run_campaign(campaign, filters, viewer)
            result.notes += [viewer.say("template_period_unused")] if template.period else []
            return result
        case journey:
            return await call.ask(QUERY_JOURNEY, JourneyRequest(journey=journey, **viewer.setting, **_shape(analysis)))


@handlers.of(api.COMPARE_PERIODS)
async def compare_periods(_: object, request: api.Comparison, call: Call) -> QueryResult:
    viewer, template = Viewer(request, call), await _template(request, call)
    result = await compare(request, [*request.filters, *template.filters], viewer)
    result.notes += [viewer.say("template_period_unused")] if template.period else []
    return result
