import asyncio
from dataclasses import dataclass

from leadline.analysis.language import detect_language
from leadline.contracts import data as api
from leadline.contracts.results import QueryResult
from leadline.query import modelling, store
from leadline.query.answer.describe import describe
from leadline.query.answer.lookups import Lookups
from leadline.query.answer.running import run
from leadline.query.answer.understanding import read_query, read_question, settle_values
from leadline.query.problems import PHRASES
from leadline.query.projects import Projects
from leadline.runtime.cache import Cache
from leadline.runtime.handlers import Call, Handlers


@dataclass(frozen=True)
class QueryService:
    projects: Projects
    cache: Cache


handlers = Handlers[QueryService]()


@handlers.of(api.QUERY_DATA)
async def query_data(service: QueryService, request: api.QueryRequest, call: Call) -> QueryResult:
    project = await service.projects.get(call.db, request.project_id)
    say = PHRASES[request.language or detect_language(request.query_text or "")]
    clock, lookups = project.model.clock(request.now), Lookups(project, service.cache)
    if request.query is None:
        return await run(await read_question(request.query_text or "", lookups, clock, say), lookups, say, [])
    checked, notes = await settle_values(read_query(request.query, project.model, clock, say), lookups, say)
    return await run(checked, lookups, say, notes)


@handlers.of(api.DESCRIBE_DATA)
async def describe_data(service: QueryService, request: api.DescribeRequest, call: Call) -> api.DataDescription:
    project = await service.projects.get(call.db, request.project_id)
    return await asyncio.to_thread(describe, project, PHRASES[request.language], request.about)


@handlers.of(api.CONNECT_SOURCE)
async def connect_source(service: QueryService, request: api.NewSource, call: Call) -> api.DataDescription:
    notes = await modelling.connect(service.projects, request, call)
    description = await describe_data(service, api.DescribeRequest(project_id=request.project_id), call)
    return description.model_copy(update={"notes": notes})


@handlers.of(api.GET_SEMANTIC_MODEL)
async def get_semantic_model(_: QueryService, request: api.OfModel, call: Call) -> api.SemanticModel:
    return await store.read_model(call.db, request.project_id, request.version)


@handlers.of(api.APPLY_SEMANTIC_MODEL)
async def apply_semantic_model(service: QueryService, request: api.ModelChange, call: Call) -> api.SemanticModel:
    await modelling.apply(service.projects, request, call)
    return await store.read_model(call.db, request.project_id, None)


@handlers.of(api.SET_TIME_ZONE)
async def set_time_zone(service: QueryService, request: api.ZoneChange, call: Call) -> api.DataDescription:
    await modelling.set_time_zone(service.projects, request, call)
    return await describe_data(service, api.DescribeRequest(project_id=request.project_id), call)
