"""The model for an agent and a user."""

from leadline.contracts.access import SERVICE
from leadline.contracts.endpoints import RESOLVE_MODEL_ENDPOINT, Agent, ModelEndpoint, OfAgent, OwnModel, Tuning
from leadline.runtime.bus import Bus
from leadline.runtime.models.calling import Embedder, LanguageModel
from leadline.runtime.models.routes import route_to, routes_for
from leadline.runtime.models.tokens import Quota
from leadline.runtime.patience import call_patiently
from leadline.runtime.settings import Settings
from leadline.runtime.urls import Guard


async def find(
    bus: Bus, settings: Settings, agent: Agent, user_id: str, own: OwnModel | None = None
) -> LanguageModel | None:
    """None if there is no model. Raises InvalidInput if the request's own model is not allowed."""
    endpoint = await _endpoint(bus, agent)
    if not (routes := routes_for(endpoint, own or OwnModel())):
        return None
    first = routes[0]
    if first.own_url:
        await Guard(settings.private_hosts).check(str(first.base_url))
    tuning = endpoint if endpoint and not first.own_url else Tuning()
    return LanguageModel(routes, tuning, settings, Quota(bus, user_id) if first.charged else None)


async def find_embedder(bus: Bus, settings: Settings, user_id: str) -> Embedder | None:
    endpoint = await _endpoint(bus, "embedding")
    return Embedder([route_to(endpoint)], endpoint, settings, Quota(bus, user_id)) if endpoint else None


async def _endpoint(bus: Bus, agent: Agent) -> ModelEndpoint | None:
    return (await call_patiently(bus, RESOLVE_MODEL_ENDPOINT, OfAgent(agent=agent), SERVICE)).endpoint
