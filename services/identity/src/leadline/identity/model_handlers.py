"""The operations on model endpoints and token quotas."""

from typing import get_args

from leadline.contracts import endpoints as api
from leadline.contracts.errors import NotFound
from leadline.contracts.identity import ForUser, UsersWanted
from leadline.contracts.wire import Nothing, Page
from leadline.identity import accounts, quotas, trials
from leadline.identity.handlers import Identity, subject
from leadline.runtime.handlers import Call, Handlers

handlers = Handlers[Identity]()


@handlers.of(api.SET_MODEL_ENDPOINT)
async def set_model_endpoint(identity: Identity, request: api.EndpointChange, call: Call) -> api.ModelStatus:
    await identity.endpoints.store(call.db, request)
    return await identity.endpoints.status(call.db, request.agent)


@handlers.of(api.GET_MODEL_ENDPOINT)
async def get_model_endpoint(identity: Identity, request: api.OfAgent, call: Call) -> api.ModelStatus:
    return await identity.endpoints.status(call.db, request.agent)


@handlers.of(api.LIST_MODEL_ENDPOINTS)
async def list_model_endpoints(identity: Identity, request: Nothing, call: Call) -> Page[api.ModelStatus]:
    return Page(items=[await identity.endpoints.status(call.db, agent) for agent in get_args(api.Agent)])


@handlers.of(api.DELETE_MODEL_ENDPOINT)
async def delete_model_endpoint(identity: Identity, request: api.OfAgent, call: Call) -> api.ModelStatus:
    await identity.endpoints.forget(call.db, request.agent)
    return await identity.endpoints.status(call.db, request.agent)


@handlers.of(api.TEST_MODEL_ENDPOINT)
async def test_model_endpoint(identity: Identity, request: api.OfAgent, call: Call) -> api.Trials:
    endpoint, _ = await identity.endpoints.resolve(call.db, request.agent)
    if endpoint is None:
        raise NotFound(f"No model is configured for '{request.agent}'. Choose one with set_model_endpoint.")
    return await trials.try_out(endpoint, request.agent, identity.settings)


@handlers.of(api.RESOLVE_MODEL_ENDPOINT)
async def resolve_model_endpoint(identity: Identity, request: api.OfAgent, call: Call) -> api.ResolvedEndpoint:
    endpoint, _ = await identity.endpoints.resolve(call.db, request.agent)
    return api.ResolvedEndpoint(endpoint=endpoint)


@handlers.of(api.SET_TOKEN_QUOTA)
async def set_token_quota(identity: Identity, request: api.QuotaChange, call: Call) -> api.TokenUsage:
    await accounts.get_user(call.db, request.user_id)
    await quotas.set_quota(call.db, request)
    return await identity.quotas.usage(call.db, request.user_id)


@handlers.of(api.GET_TOKEN_USAGE)
async def get_token_usage(identity: Identity, request: ForUser, call: Call) -> api.TokenUsage:
    return await identity.quotas.usage(call.db, await subject(request, call))


@handlers.of(api.LIST_TOKEN_USAGE)
async def list_token_usage(identity: Identity, request: UsersWanted, call: Call) -> Page[api.UserUsage]:
    return await identity.quotas.of_users(call.db, request, None if call.caller.is_admin else call.caller.user_id)


@handlers.of(api.RESERVE_TOKENS)
async def reserve_tokens(identity: Identity, request: api.Reservation, call: Call) -> Nothing:
    await identity.quotas.reserve(call.db, request)
    return Nothing()
