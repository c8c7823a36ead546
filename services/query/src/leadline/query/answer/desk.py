"""One caller's access to one project for one request. Every query and every statement runs through here."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, partial

from leadline.analysis.language import Say
from leadline.analysis.periods.calendar import Clock
from leadline.contracts.errors import SourceFailed
from leadline.contracts.profiles import BareResult
from leadline.contracts.results import QueryResult
from leadline.query.answer.arrival import RecentRows, recent_rows
from leadline.query.answer.lookups import Lookups
from leadline.query.answer.results_cache import Compute, ResultCache
from leadline.query.answer.running import run, run_bare
from leadline.query.answer.written_sql import run_sql
from leadline.query.compile.check import Checked
from leadline.query.datacenter.client import DataCenter
from leadline.query.project import Project
from leadline.query.semantic.model import Ref
from leadline.query.semantic.policy import Policy
from leadline.query.sources.postgres import Source
from leadline.runtime.cache import Cache


@dataclass(frozen=True)
class Desk:
    project: Project
    say: Say
    now: datetime | None
    fresh: bool
    cache: Cache
    results: ResultCache
    max_rows: int

    @cached_property
    def clock(self) -> Clock:
        return self.project.model.clock(self.now)

    async def run(self, checked: Checked, notes: list[str]) -> QueryResult:
        """`notes` say how the query was arrived at."""
        source = self.project.source
        compute: Compute
        if isinstance(source, DataCenter):
            compute = partial(source.run, checked.query, self.clock.now, self.say.language, self.max_rows)
        else:
            compute = partial(run, checked, self.lookups(source), self.say, self.max_rows)
        with self.withholding_values():
            result = await self._once(f"{checked.query.model_dump_json()} {checked.periods}", compute)
        result.notes = list(dict.fromkeys((*notes, *result.notes)))
        return result

    async def run_bare(self, checked: Checked, with_reach: bool) -> BareResult:
        """Never from the cache."""
        if isinstance(source := self.project.source, DataCenter):
            return BareResult.of(await replace(self, fresh=True).run(checked, []))
        with self.withholding_values():
            return await run_bare(checked, self.lookups(source), self.say, self.max_rows, with_reach)

    async def arrival(self, moment: Ref) -> RecentRows | None:
        return await recent_rows(moment, self.project.model, self.clock, partial(self.run, notes=[]))

    @contextmanager
    def withholding_values(self) -> Iterator[None]:
        """A data exception quotes its value, and a condition may have run on a row before the row filter did."""
        try:
            yield
        except SourceFailed as error:
            if self.project.policy != Policy() and str(error.details.get("sqlstate")).startswith("22"):
                raise SourceFailed(self.say("value_withheld")) from None
            raise

    async def run_sql(self, text: str) -> QueryResult:
        source = self.project.source
        if isinstance(source, DataCenter):
            return await self._once(text, partial(source.run, text, self.clock.now, self.say.language, self.max_rows))
        compute = partial(run_sql, text, self.project.model, self.lookups(source), self.say, self.max_rows)
        return await self._once(text, compute)

    def lookups(self, source: Source) -> Lookups:
        return Lookups(source, self.cache, self.project.cache_scope, self.fresh)

    async def _once(self, asked: str, compute: Compute) -> QueryResult:
        asked = f"{self.say.language} {self.max_rows} {self.clock.now if self.now else self.clock.today} {asked}"
        return await self.results.get(self.project.cache_scope, asked, compute, self.fresh)
