import asyncio

from leadline.contracts import data as api
from leadline.contracts import datacenter
from leadline.contracts.errors import InvalidQuery
from leadline.contracts.results import QueryResult
from leadline.contracts.wire import InProject, Nothing
from leadline.query import lessons, store
from leadline.query.answer.correctors import checked_and_corrected
from leadline.query.answer.describe import describe
from leadline.query.answer.desk import Desk
from leadline.query.answer.standing import understand
from leadline.query.answering import QueryService
from leadline.query.datacenter.catalog import catalog_of
from leadline.query.datacenter.client import DataCenter
from leadline.query.problems import PHRASES
from leadline.query.project import Project
from leadline.runtime.handlers import Call, Handlers

handlers = Handlers[QueryService]()


@handlers.of(api.QUERY_DATA)
async def query_data(service: QueryService, request: api.QueryRequest, call: Call) -> QueryResult:
    return await service.answer(request, call)


@handlers.of(api.READ_STANDING)
async def read_standing(service: QueryService, request: api.StandingText, call: Call) -> api.StandingReading:
    desk = service.desk(await service.projects.get(call.db, request.project_id, call.caller), PHRASES[request.language])
    return await understand(desk, lessons.Choices(call.db, request.project_id, call.caller.user_id), request.text)


@handlers.of(api.DESCRIBE_DATA)
async def describe_data(service: QueryService, request: api.DescribeRequest, call: Call) -> api.DataDescription:
    project = await service.projects.get(call.db, request.project_id, call.caller)
    return await asyncio.to_thread(describe, project, PHRASES[request.language], request.about)


@handlers.of(api.CONFIRM_ANSWER)
async def confirm_answer(service: QueryService, request: api.ConfirmedAnswer, call: Call) -> Nothing:
    desk = service.desk(await service.projects.get(call.db, request.project_id, call.caller), PHRASES["en"])
    if request.query:
        checked, _ = await checked_and_corrected(request.query, desk)
        request = request.model_copy(update={"query": checked.query})
    else:
        await desk.run_sql(request.sql or "")
    answer = request.model_dump_json(include={"query", "sql"}, exclude_defaults=True)
    await lessons.confirm(call.db, desk.project, call.caller.user_id, request.question, answer)
    return Nothing()


@handlers.of(api.FORGET_CHOICES)
async def forget_choices(_: QueryService, request: InProject, call: Call) -> Nothing:
    await lessons.Choices(call.db, request.project_id, call.caller.user_id).forget()
    return Nothing()


@handlers.of(api.DATA_CHANGED)
async def data_changed(_: QueryService, request: InProject, call: Call) -> Nothing:
    await store.note_data_change(call.db, request.project_id)
    call.after_commit(api.DATA_CHANGED_SUBJECT, request.project_id.encode())
    return Nothing()


async def _served(service: QueryService, scope: datacenter.Scope, call: Call) -> Project:
    project = await service.projects.view(call.db, scope.game_id, call.caller, scope.region)
    if isinstance(project.source, DataCenter):
        raise InvalidQuery(f"'{scope.game_id}' itself reads from a DataCenter. Connect to that one directly.")
    return project


async def _served_desk(service: QueryService, request: datacenter.Scoped, call: Call) -> Desk:
    project = await _served(service, request, call)
    return service.desk(project, PHRASES[request.language], request.now, request.fresh, request.max_rows)


async def datacenter_query(service: QueryService, request: datacenter.ScopedQuery, call: Call) -> QueryResult:
    desk = await _served_desk(service, request, call)
    return await desk.run(*await checked_and_corrected(request.query, desk))


handlers.of(datacenter.AGGREGATE)(datacenter_query)
handlers.of(datacenter.TIMESERIES)(datacenter_query)
handlers.of(datacenter.DISTRIBUTION)(datacenter_query)
handlers.of(datacenter.FREE_QUERY)(datacenter_query)


@handlers.of(datacenter.SQL_QUERY)
async def datacenter_sql(service: QueryService, request: datacenter.ScopedSql, call: Call) -> QueryResult:
    desk = await _served_desk(service, request, call)
    return await desk.run_sql(request.sql)


@handlers.of(datacenter.METRICS_CATALOG)
async def datacenter_metrics(service: QueryService, scope: datacenter.Scope, call: Call) -> datacenter.MetricsCatalog:
    return await asyncio.to_thread(catalog_of, await _served(service, scope, call))


@handlers.of(datacenter.TABLES_CATALOG)
async def datacenter_tables(service: QueryService, scope: datacenter.Scope, call: Call) -> api.DataDescription:
    return await asyncio.to_thread(describe, await _served(service, scope, call), PHRASES["en"])
