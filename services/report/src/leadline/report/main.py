from functools import partial
from pathlib import Path

from leadline.contracts.identity import DEACTIVATED
from leadline.report import handlers as reports
from leadline.report import jobs, subscriptions
from leadline.report.desk import Desk
from leadline.report.worker import Worker
from leadline.runtime.drawing import Painter
from leadline.runtime.handlers import Handlers
from leadline.runtime.retention import keep_for
from leadline.runtime.service import Service
from leadline.runtime.settings import Settings


def build(settings: Settings) -> Service:
    service = Service("report", settings, Path(__file__).parent / "migrations")
    desk = Desk(settings, Painter(settings, idle=600))
    worker = Worker(service, desk)
    service.serve(Handlers(reports.handlers, subscriptions.handlers), desk)
    service.work_on(jobs.SUBJECTS["manual"], worker.take, workers=8)
    # Two reports of three steps each leave some of a source's connections to people who are waiting.
    service.work_on(jobs.SUBJECTS["subscription"], worker.take, workers=2)
    service.store_from(DEACTIVATED["report"], partial(subscriptions.pause_those_of, service.pool))
    service.every(settings.turn_lease / 4, worker.nudge_the_stranded)
    service.every(settings.turn_lease / 4, partial(subscriptions.start_the_due, service))
    keep_for(service, settings.report_days, "reports", "finished_at", "is_settled")
    service.on_stop.append(desk.painter.close)
    return service
