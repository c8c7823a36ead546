from leadline.contracts import scenarios as api
from leadline.contracts.errors import NotFound
from leadline.contracts.knowledge import READ_DOCUMENT, ChunksWanted
from leadline.contracts.wire import Page
from leadline.runtime.database import page_of
from leadline.runtime.handlers import Call, Handlers
from leadline.supervisor.handlers import Supervisor
from leadline.supervisor.scenarios.choosing import problems_for
from leadline.supervisor.scenarios.library import library

handlers = Handlers[Supervisor]()

_READABLE = "SELECT position, record FROM runs WHERE ($1 OR user_id = $2)"


@handlers.of(api.LIST_SCENARIOS)
async def list_scenarios(supervisor: Supervisor, request: api.ScenariosWanted, call: Call) -> api.Scenarios:
    found = library(supervisor.settings.scenarios)
    items = [
        api.ScenarioInfo(
            id=each.id,
            **dict(each.worded(request.language)),
            examples_project=each.examples_project,
            kind=each.agent.kind,
            adapter=each.agent.adapter,
            collections=each.collections(request.project_id or "{project}"),
            reads_whole_documents=each.reads_whole_documents,
            needs_a_model=each.needs_a_model,
            tools=each.tools,
            output_type=each.output.type,
            audited=each.audit.enabled,
        )
        for each in found.scenarios.values()
    ]
    return api.Scenarios(items=items, problems=problems_for(call.caller, found.problems))


@handlers.of(api.LIST_RUNS)
async def list_runs(_: Supervisor, request: api.RunsWanted, call: Call) -> Page[api.RunInfo]:
    rows = await call.db.fetch(
        f"""{_READABLE} AND ($3::text IS NULL OR scenario_id = $3) AND ($4::text IS NULL OR user_id = $4)
            AND ($5::text IS NULL OR status = $5) AND ($6::bigint IS NULL OR position < $6)
            ORDER BY position DESC LIMIT $7 + 1""",
        *(call.caller.is_admin, call.caller.user_id, request.scenario_id, request.user_id, request.status),
        *(request.cursor, request.limit),
    )
    return page_of(rows, request.limit, lambda row: api.RunInfo.model_validate_json(row["record"]))


@handlers.of(api.GET_RUN)
async def get_run(_: Supervisor, request: api.OfRun, call: Call) -> api.RunRecord:
    row = await call.db.fetchrow(
        f"{_READABLE} AND turn_id = $3", call.caller.is_admin, call.caller.user_id, request.turn_id
    )
    run = row and api.RunRecord.model_validate_json(row["record"])
    if not run or (run.project_id not in call.caller.roles and not call.caller.is_admin):
        raise NotFound(f"The log has no run {request.turn_id} that you can see.")
    if run.user_id != call.caller.user_id and not await _reads_all(run, call):
        blank = {"answer": "", "structured_output": {}, "raw_output": "", "refusals": [], "retrieval": []}
        calls = run.tool_calls and [each.model_copy(update={"arguments": {}, "result": {}}) for each in run.tool_calls]
        return run.model_copy(update=blank | {"tool_calls": calls, "withheld": True})
    return run


async def _reads_all(run: api.RunRecord, call: Call) -> bool:
    """An administrator does not read others' private documents, nor deleted ones, and so not what was made of them."""
    try:
        for document_id in run.document_ids:
            await call.ask(READ_DOCUMENT, ChunksWanted(document_id=document_id, limit=1))
    except NotFound:
        return False
    return True
