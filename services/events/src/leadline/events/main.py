from functools import partial
from pathlib import Path

from leadline.contracts.happenings import HAPPENED
from leadline.events import intake, telling
from leadline.events.desk import Desk
from leadline.events.handlers import handlers
from leadline.events.keeping import Keeper
from leadline.runtime.service import Service
from leadline.runtime.settings import Settings


def build(settings: Settings) -> Service:
    service = Service("events", settings, Path(__file__).parent / "migrations")
    desk = Desk(settings, service.bus, service.pool, service.vault)
    keeper = Keeper(desk)
    service.serve(handlers, desk)
    service.store_from(HAPPENED, partial(telling.tell, desk))
    service.every(0, keeper.keep)
    service.every(3600, partial(intake.forget_old_requests, service.pool))
    service.on_stop.append(keeper.release)
    return service
