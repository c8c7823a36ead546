"""Which language model an agent calls: its own, or else the stored default, or else the one in the settings."""

from typing import Literal, TypeVar

from leadline.contracts.endpoints import (
    Agent,
    EndpointChange,
    ModelAddress,
    ModelEndpoint,
    ModelStatus,
    ShownAddress,
    Tuning,
)
from leadline.contracts.errors import LeadlineError
from leadline.contracts.wire import encode
from leadline.runtime.database import Executor
from leadline.runtime.models.routes import same_server
from leadline.runtime.secrets import Vault
from leadline.runtime.settings import Settings

Source = Literal["stored", "default", "settings"]
Address = TypeVar("Address", bound=ModelAddress)


class Endpoints:
    def __init__(self, settings: Settings, vault: Vault) -> None:
        self._vault = vault
        self._configured = (
            ModelEndpoint(model=settings.model, base_url=settings.model_base_url, api_key=settings.model_api_key)
            if settings.model
            else None
        )

    async def resolve(self, db: Executor, agent: Agent) -> tuple[ModelEndpoint | None, Source | None]:
        inherits = agent != "embedding"
        row = await db.fetchrow(
            "SELECT * FROM model_endpoints WHERE agent = $1 OR agent = 'default' AND $2 ORDER BY agent <> $1 LIMIT 1",
            agent,
            inherits,
        )
        if row:
            endpoint = ModelEndpoint.model_validate_json(self._vault.open(row["sealed_endpoint"]))
            return endpoint, "stored" if row["agent"] == agent else "default"
        return (self._configured, "settings") if self._configured and inherits else (None, None)

    async def status(self, db: Executor, agent: Agent) -> ModelStatus:
        endpoint, source = await self.resolve(db, agent)
        if endpoint is None:
            return ModelStatus(agent=agent)
        return ModelStatus(
            agent=agent,
            source=source,
            fallback=_shown(endpoint.fallback) if endpoint.fallback else None,
            **_shown(endpoint).model_dump(),
            **endpoint.model_dump(include=set(Tuning.model_fields)),
        )

    async def store(self, db: Executor, change: EndpointChange) -> None:
        earlier = await self._stored_addresses(db, change.agent)
        endpoint = _with_key(ModelEndpoint(**{k: v for k, v in change if k != "agent"}), earlier)
        if endpoint.fallback:
            endpoint.fallback = _with_key(endpoint.fallback, earlier[::-1])
        await db.execute(
            "INSERT INTO model_endpoints VALUES ($1, $2) ON CONFLICT (agent) DO UPDATE SET sealed_endpoint = $2",
            change.agent,
            self._vault.seal(encode(endpoint)),
        )

    async def forget(self, db: Executor, agent: Agent) -> None:
        await db.execute("DELETE FROM model_endpoints WHERE agent = $1", agent)

    async def _stored_addresses(self, db: Executor, agent: Agent) -> list[ModelAddress]:
        try:
            endpoint, source = await self.resolve(db, agent)
        except LeadlineError:  # Sealed with a lost LEADLINE_SECRET_KEY, which storing it again is the cure for.
            return []
        return list(filter(None, [endpoint, endpoint.fallback])) if endpoint and source == "stored" else []


def _with_key(address: Address, earlier: list[ModelAddress]) -> Address:
    """A key that was left out is kept, but never follows its endpoint to another server."""
    if address.api_key is None:
        address.api_key = next((other.api_key for other in earlier if same_server(address, other)), None)
    return address


def _shown(address: ModelAddress) -> ShownAddress:
    return ShownAddress(model=address.model, base_url=address.base_url, has_api_key=bool(address.api_key))
