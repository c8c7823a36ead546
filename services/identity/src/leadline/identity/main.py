from functools import partial
from pathlib import Path

from leadline.contracts.endpoints import SETTLE_SUBJECT
from leadline.identity import audit, credential_handlers, credentials, model_handlers, quotas, teams
from leadline.identity.endpoints import Endpoints
from leadline.identity.handlers import Identity, handlers
from leadline.identity.jwts import Jwts
from leadline.runtime.handlers import Handlers
from leadline.runtime.retention import keep_for
from leadline.runtime.service import Service
from leadline.runtime.settings import Settings
from leadline.runtime.wrapper import AUDIT_SUBJECT


def build(settings: Settings) -> Service:
    service = Service("identity", settings, Path(__file__).parent / "migrations")
    endpoints, jwts = Endpoints(settings, service.vault), Jwts(service.vault, settings.jwt_secret)
    identity = Identity(settings, endpoints, quotas.Quotas(settings.daily_tokens), jwts, service.pool)
    service.serve(Handlers(handlers, credential_handlers.handlers, model_handlers.handlers, teams.handlers), identity)
    service.store_from(SETTLE_SUBJECT, partial(quotas.settle, service.pool))
    service.every(3600, partial(quotas.forget_old, service.pool))
    service.store_from(AUDIT_SUBJECT, partial(audit.store, service.pool))
    service.every(3600, partial(credentials.forget_expired, service.pool))
    keep_for(service, settings.audit_days, "audit", "at")
    if settings.admin_key:
        service.on_start.append(partial(credentials.install_admin_key, service.pool, settings.admin_key))
    return service
