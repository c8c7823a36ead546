from functools import partial
from pathlib import Path

from leadline.notifier import channels, deliveries, notices
from leadline.notifier.courier import Courier
from leadline.notifier.desk import Desk, operators_mail_server
from leadline.notifier.queueing import NUDGE
from leadline.runtime.drawing import Painter
from leadline.runtime.handlers import Handlers
from leadline.runtime.service import Service
from leadline.runtime.settings import Settings
from leadline.runtime.urls import Guard


def build(settings: Settings) -> Service:
    service = Service("notifier", settings, Path(__file__).parent / "migrations")
    guard, painter = Guard(settings.private_hosts), Painter(settings)
    desk = Desk(settings, service.vault, guard, painter, operators_mail_server(settings))
    courier = Courier(desk, service.pool)
    service.serve(Handlers(channels.handlers, deliveries.handlers, notices.handlers), desk)
    service.work_on(NUDGE, courier.nudge, workers=1)
    service.every(0, courier.dispatch)
    service.every(3600, partial(deliveries.forget_old, service.pool))
    service.on_stop += [painter.close, courier.stop]
    return service
