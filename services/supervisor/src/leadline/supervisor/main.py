from functools import partial
from pathlib import Path

from leadline.contracts.identity import DEACTIVATED
from leadline.runtime.cache import Cache
from leadline.runtime.handlers import Handlers
from leadline.runtime.retention import keep_for
from leadline.runtime.service import Service
from leadline.runtime.settings import Settings
from leadline.supervisor import conversations, core, feedback
from leadline.supervisor import handlers as chat
from leadline.supervisor.backlog import Backlog
from leadline.supervisor.exports import handlers as exports
from leadline.supervisor.forgetting import forget_old
from leadline.supervisor.memory import handlers as memory
from leadline.supervisor.memory import metrics
from leadline.supervisor.memory.compaction import Compactor
from leadline.supervisor.memory.facts import FactStore
from leadline.supervisor.scenarios import casework
from leadline.supervisor.scenarios import handlers as scenarios
from leadline.supervisor.worker import TURN_SUBJECT, Worker

handlers = Handlers(
    chat.handlers,
    core.handlers,
    memory.handlers,
    feedback.handlers,
    exports.handlers,
    scenarios.handlers,
    casework.handlers,
)


def build(settings: Settings) -> Service:
    service = Service("supervisor", settings, Path(__file__).parent / "migrations")
    facts = FactStore(Cache(settings.redis_url.get_secret_value()))
    worker, backlog = Worker(service, settings, facts), Backlog(settings)
    service.serve(handlers, chat.Supervisor(service, settings, facts, backlog))
    service.work_on(TURN_SUBJECT, worker.take, workers=500)
    service.store_from(DEACTIVATED["supervisor"], partial(conversations.cancel_turns_of, service.pool, service.bus))
    service.every(min(1, settings.turn_lease), worker.nudge_the_stranded)
    service.every(1, partial(backlog.refresh, service.pool))
    service.every(1, Compactor(service, settings).sweep)
    service.every(600, partial(metrics.drop_old, service.pool))
    keep_for(service, settings.audit_days, "runs", "at")
    if settings.conversation_days is not None:
        service.every(3600, partial(forget_old, service, settings.conversation_days))
    service.on_stop.append(facts.cache.close)
    return service
