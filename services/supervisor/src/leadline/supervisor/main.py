from pathlib import Path

from leadline.runtime.service import Service
from leadline.runtime.settings import Settings
from leadline.supervisor.handlers import handlers
from leadline.supervisor.store import TurnStore
from leadline.supervisor.worker import TURN_SUBJECT, Worker


def build(settings: Settings) -> Service:
    service = Service("supervisor", settings, Path(__file__).parent / "migrations")
    worker = Worker(TurnStore(service.pool, settings.turn_lease), service.bus, settings)
    service.serve(handlers, None)
    service.work_on(TURN_SUBJECT, worker.take, workers=500)
    service.every(min(1, settings.turn_lease), worker.nudge_the_stranded)
    return service
