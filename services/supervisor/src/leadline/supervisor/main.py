from pathlib import Path

from leadline.runtime.handlers import Handlers
from leadline.runtime.service import Service
from leadline.runtime.settings import Settings
from leadline.supervisor import core, feedback
from leadline.supervisor import handlers as chat
from leadline.supervisor.exports import handlers as exports
from leadline.supervisor.memory import handlers as memory
from leadline.supervisor.worker import TURN_SUBJECT, Worker

handlers = Handlers(
    chat.handlers,
    core.handlers,
    memory.handlers,
    feedback.handlers,
    exports.handlers,
)


def build(settings: Settings) -> Service:
    service = Service("supervisor", settings, Path(__file__).parent / "migrations")
    worker = Worker(service, settings)
    service.serve(handlers, chat.Supervisor(service, settings))
    service.work_on(TURN_SUBJECT, worker.take, workers=500)
    service.every(min(1, settings.turn_lease), worker.nudge_the_stranded)
    memory.set_up(service, settings)
    return service
