from pathlib import Path

from leadline.query.answer.results_cache import ResultCache
from leadline.query.answering import QueryService
from leadline.query.handlers import handlers
from leadline.query.projects import Projects
from leadline.runtime.cache import Cache
from leadline.runtime.service import Service
from leadline.runtime.settings import Settings


def build(settings: Settings) -> Service:
    service = Service("query", settings, Path(__file__).parent / "migrations")
    projects, cache = (
        Projects(service.vault, settings.query_timeout),
        Cache(settings.redis_url.get_secret_value()),
    )
    service.serve(
        handlers, QueryService(projects, cache, ResultCache(cache, settings.result_ttl), settings.model_timeout)
    )
    service.on_stop += [projects.close, cache.close]
    return service
