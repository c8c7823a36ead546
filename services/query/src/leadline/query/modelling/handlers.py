from leadline.contracts import data
from leadline.contracts import modelling as api
from leadline.contracts.errors import Forbidden, NotFound
from leadline.contracts.wire import Page
from leadline.query import store
from leadline.query.answering import QueryService
from leadline.query.modelling import redrafting
from leadline.query.modelling.connecting import connect
from leadline.query.modelling.editor import editing
from leadline.query.semantic.policy import Policy
from leadline.runtime.handlers import Call, Handlers

handlers = Handlers[QueryService]()


@handlers.of(data.CONNECT_SOURCE)
async def connect_source(service: QueryService, request: data.NewSource, call: Call) -> data.DataDescription:
    notes = await connect(service.projects, request, call)
    description = await service.describe_as_owner(call, request.project_id)
    description.notes += notes
    return description


@handlers.of(data.GET_SEMANTIC_MODEL)
async def get_semantic_model(service: QueryService, request: data.OfModel, call: Call) -> data.SemanticModel:
    model = await store.read_model(call.db, request.project_id, request.version)
    if call.caller.roles[request.project_id] != "admin":
        policy = (await service.projects.get(call.db, request.project_id, call.caller)).policy
        # What is broken is not in the policy, and may be just what was hidden.
        if policy != Policy() or (await store.read_model(call.db, request.project_id, None)).broken:
            raise Forbidden("The whole model may name fields or values that are hidden from you. Use describe_data.")
    return model


@handlers.of(data.APPLY_SEMANTIC_MODEL)
async def apply_semantic_model(service: QueryService, request: data.ModelChange, call: Call) -> data.SemanticModel:
    async with editing(
        service.projects, call, api.Edit(project_id=request.project_id, version=request.version)
    ) as model:
        model.known.clear()
        await model.save(request.yaml, "apply_semantic_model", file_name=request.file_name)
    return await store.read_model(call.db, request.project_id, None)


@handlers.of(api.CHECK_SEMANTIC_MODEL)
async def check_semantic_model(service: QueryService, request: api.ModelCheck, call: Call) -> api.Revision:
    async with editing(service.projects, call, api.Edit(project_id=request.project_id, preview=True)) as model:
        model.known.clear()
        return await model.save(request.yaml, "", file_name=request.file_name)


@handlers.of(api.LIST_MODEL_VERSIONS)
async def list_model_versions(_: QueryService, request: api.VersionsOf, call: Call) -> Page[api.ModelVersion]:
    return await store.list_versions(call.db, request)


@handlers.of(api.RESTORE_SEMANTIC_MODEL)
async def restore_semantic_model(service: QueryService, request: api.Restoration, call: Call) -> api.Revision:
    async with editing(service.projects, call, request) as model:
        assert model.before
        if not (version := request.to_version or model.before.version - 1):
            raise NotFound("The model has only one version, so there is nothing to undo.")
        earlier = await store.read_model(call.db, request.project_id, version)
        return await model.save(earlier.yaml, f"restore_semantic_model {version}", may_break=True)


@handlers.of(api.REDRAFT_SEMANTIC_MODEL)
async def redraft_semantic_model(service: QueryService, request: api.Edit, call: Call) -> api.Revision:
    async with editing(service.projects, call, request) as model:
        spec, notes = await redrafting.everything(model, model.spec, [])
        return await model.save(spec, "redraft_semantic_model", may_break=True, is_edit=False, notes=notes)


@handlers.of(data.SET_TIME_ZONE)
async def set_time_zone(service: QueryService, request: data.ZoneChange, call: Call) -> data.DataDescription:
    async with editing(service.projects, call, api.Edit(project_id=request.project_id)) as model:
        await model.save(model.spec.model_copy(update={"time_zone": request.time_zone}), "set_time_zone", is_edit=False)
    return await service.describe_as_owner(call, request.project_id)
