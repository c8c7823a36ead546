from functools import partial
from pathlib import Path

from leadline.identity import audit, credentials
from leadline.identity.endpoints import Endpoints
from leadline.identity.handlers import Identity, handlers
from leadline.runtime.service import Service
from leadline.runtime.settings import Settings
from leadline.runtime.wrapper import AUDIT_SUBJECT


def build(settings: Settings) -> Service:
    service = Service("identity", settings, Path(__file__).parent / "migrations")
    service.serve(handlers, Identity(settings.public_url, Endpoints(settings, service.vault)))
    service.store_from(AUDIT_SUBJECT, partial(audit.store, service.pool))
    service.every(3600, partial(credentials.forget_expired, service.pool))
    if settings.admin_key:
        service.on_start.append(partial(credentials.install_admin_key, service.pool, settings.admin_key))
    return service
