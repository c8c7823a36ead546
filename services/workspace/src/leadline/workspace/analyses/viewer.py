"""Whoever is looking at an analysis. Its queries run as them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from leadline.analysis.language import Phrases, Say
from leadline.contracts.data import QUERY_DATA, QueryRequest
from leadline.contracts.explorations import Viewing
from leadline.contracts.query import Query
from leadline.contracts.results import QueryResult
from leadline.runtime.handlers import Call

_PHRASES = Phrases(Path(__file__).parent / "text")


@dataclass(frozen=True)
class Viewer:
    request: Viewing
    call: Call

    @property
    def say(self) -> Say:
        return _PHRASES[self.request.language]

    @property
    def setting(self) -> dict[str, Any]:
        return self.request.model_dump(include={"project_id", "language", "now"})

    async def query(self, query: Query) -> QueryResult:
        return await self.call.ask(QUERY_DATA, QueryRequest(query=query, use_model=False, **self.setting))
