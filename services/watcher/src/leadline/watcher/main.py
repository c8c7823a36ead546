from functools import partial
from pathlib import Path

from leadline.contracts.data import DATA_CHANGED_SUBJECT
from leadline.contracts.identity import DEACTIVATED
from leadline.runtime.handlers import Handlers
from leadline.runtime.resources import Shelf, handle_resources
from leadline.runtime.service import Service
from leadline.runtime.settings import Settings
from leadline.watcher.handlers import incidents, rules, silences, trials
from leadline.watcher.worker import Worker

handlers = Handlers(rules.handlers, trials.handlers, incidents.handlers, silences.handlers)
handle_resources(handlers, "watcher", alert_rule=Shelf("rules", "'alert_rule'", "title"))


def build(settings: Settings) -> Service:
    service = Service("watcher", settings, Path(__file__).parent / "migrations")
    worker = Worker(service, settings)
    service.serve(handlers, settings)
    service.store_from(DEACTIVATED["watcher"], partial(rules.pause_those_of, service.pool))
    service.store_from(DATA_CHANGED_SUBJECT, worker.check_those_of)
    service.every(0, worker.check_rules)
    service.every(0, worker.carry_errands)
    return service
