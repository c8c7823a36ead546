from functools import partial
from pathlib import Path

from leadline.query import exploring, profiling
from leadline.query import handlers as questions
from leadline.query.answer.results_cache import ResultCache
from leadline.query.answering import QueryService
from leadline.query.breakdown import handlers as breakdown
from leadline.query.files import handlers as files
from leadline.query.files.access import FileServer
from leadline.query.files.changing import sweep
from leadline.query.files.stores import Stores
from leadline.query.followups import handlers as followups
from leadline.query.interchange import handlers as interchange
from leadline.query.modelling import handlers as modelling
from leadline.query.modelling import metrics
from leadline.query.outline import handlers as outline
from leadline.query.packs import handlers as packs
from leadline.query.projects import Projects
from leadline.query.segments import handlers as segments
from leadline.query.tiles import handlers as tiles
from leadline.runtime.cache import Cache
from leadline.runtime.handlers import Handlers
from leadline.runtime.resources import handle_resources
from leadline.runtime.service import Service
from leadline.runtime.settings import Settings

handlers = Handlers(
    questions.handlers,
    breakdown.handlers,
    modelling.handlers,
    metrics.handlers,
    files.handlers,
    followups.handlers,
    interchange.handlers,
    outline.handlers,
    packs.handlers,
    profiling.handlers,
    tiles.handlers,
    segments.handlers,
    exploring.handlers,
)
handle_resources(handlers, "query")


def build(settings: Settings) -> Service:
    service = Service("query", settings, Path(__file__).parent / "migrations")
    file_server = FileServer((settings.files_url or settings.database_url).get_secret_value(), service.vault)
    projects = Projects(service.vault, file_server, settings.query_timeout)
    cache = Cache(settings.redis_url.get_secret_value())
    stores = Stores(file_server, settings.database_url.get_secret_value())
    deps = QueryService(projects, cache, ResultCache(cache, settings.result_ttl), settings, stores)
    service.serve(handlers, deps)
    service.every(10, partial(sweep, projects, stores, service.pool))
    service.on_stop += [projects.close, stores.close, cache.close]
    return service
