from pathlib import Path

from leadline.contracts.workspace import SAVED_QUERIES
from leadline.runtime.handlers import Handlers
from leadline.runtime.records import handle_records
from leadline.runtime.service import Service
from leadline.runtime.settings import Settings
from leadline.workspace import finding
from leadline.workspace.analyses import handlers as analyses
from leadline.workspace.dashboards import handlers as dashboards


def build(settings: Settings) -> Service:
    handlers = Handlers[None](analyses.handlers, dashboards.handlers, finding.handlers)
    handle_records(handlers, SAVED_QUERIES)
    service = Service("workspace", settings, Path(__file__).parent / "migrations")
    service.serve(handlers, None)
    return service
