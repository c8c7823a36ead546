"""Which language model to call: the stored one, or else the one in the settings."""

from leadline.contracts.identity import ModelEndpoint, ModelStatus
from leadline.contracts.wire import encode
from leadline.runtime.database import Executor
from leadline.runtime.secrets import Vault
from leadline.runtime.settings import Settings


class Endpoints:
    def __init__(self, settings: Settings, vault: Vault) -> None:
        self._vault = vault
        self._configured = (
            ModelEndpoint(model=settings.model, base_url=settings.model_base_url, api_key=settings.model_api_key)
            if settings.model
            else None
        )

    async def resolve(self, db: Executor) -> ModelEndpoint | None:
        sealed = await db.fetchval("SELECT sealed_endpoint FROM model_endpoints WHERE agent = 'default'")
        return ModelEndpoint.model_validate_json(self._vault.open(sealed)) if sealed else self._configured

    async def status(self, db: Executor) -> ModelStatus:
        endpoint = await self.resolve(db)
        if endpoint is None:
            return ModelStatus()
        return ModelStatus(model=endpoint.model, base_url=endpoint.base_url, has_api_key=bool(endpoint.api_key))

    async def store(self, db: Executor, endpoint: ModelEndpoint) -> None:
        await db.execute(
            """INSERT INTO model_endpoints VALUES ('default', $1)
               ON CONFLICT (agent) DO UPDATE SET sealed_endpoint = $1""",
            self._vault.seal(encode(endpoint)),
        )

    async def forget(self, db: Executor) -> None:
        await db.execute("DELETE FROM model_endpoints WHERE agent = 'default'")
