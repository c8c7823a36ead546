from functools import partial
from pathlib import Path

from leadline.knowledge import ingesting
from leadline.knowledge.desk import Desk
from leadline.knowledge.handlers import handlers
from leadline.knowledge.reembedding import embed_the_outdated
from leadline.runtime.service import Service
from leadline.runtime.settings import Settings


def build(settings: Settings) -> Service:
    service = Service("knowledge", settings, Path(__file__).parent / "migrations")
    desk = Desk(service, settings)
    ingester = ingesting.Ingester(desk)
    service.serve(handlers, desk)
    service.work_on(ingesting.SUBJECT, ingester.work, workers=4)
    service.every(settings.turn_lease / 4, ingester.work)
    service.every(settings.turn_lease / 2, partial(embed_the_outdated, desk))
    service.every(3600, ingester.forget_old_jobs)
    service.on_stop.append(desk.close)
    return service
