"""What every step runs with: the framed plan, the outcomes so far, and its owner's access to the data."""

from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cached_property
from zoneinfo import ZoneInfo

from leadline.analysis.language import Say
from leadline.analysis.periods.calendar import Clock
from leadline.contracts.data import QUERY_DATA, QueryRequest
from leadline.contracts.errors import InvalidQuery
from leadline.contracts.outlines import Frame
from leadline.contracts.plans import Step
from leadline.contracts.query import DateRange, Grain, Query
from leadline.contracts.results import QueryResult
from leadline.report.asking import Asker
from leadline.report.execute.outcomes import Outcome


@dataclass(frozen=True)
class Run:
    frame: Frame
    outcomes: dict[str, Outcome]
    asker: Asker
    say: Say
    now: datetime | None
    fresh: bool
    """Unless so, the query service's cache may answer."""

    async def ask(self, step: Step, query: Query, **changes: object) -> QueryResult:
        request = QueryRequest(
            project_id=self.frame.project_id,
            target_project_ids=self.projects(step),
            query=query.model_copy(update=changes),
            now=self.now,
            language=self.say.language,
            use_model=False,
            fresh=self.fresh,
        )
        return await self.asker.ask(QUERY_DATA, request)

    async def compare(self, step: Step, query: Query, **changes: object) -> QueryResult:
        baselines = [self.frame.baseline] if self.frame.baseline else []
        result = await self.ask(step, query, period=self.frame.period, compare=baselines, **changes)
        return result.model_copy(update={"chart": None})

    def needed(self, name: str) -> Outcome:
        if (outcome := self.outcomes[name]).has_failed:
            raise InvalidQuery(self.say("needs_a_failed_step", reason=outcome.error))
        return outcome

    def projects(self, step: Step) -> list[str]:
        """Empty in a report on one project."""
        listings = (other.id for other in self.frame.plan.steps if other.kind == "projects" and other.id in step.needs)
        return [project for name in listings for project in self.needed(name).projects]

    def start_of(self, count: int, grain: Grain, last: date) -> date:
        """Of so many units, the last of which holds that day."""
        return self._clock.unit_at(datetime.combine(last, time()), grain, 1 - count).days().start or last

    def ending(self, count: int, grain: Grain) -> DateRange | None:
        end = self.frame.period.end if self.frame.period else None
        return DateRange(start=self.start_of(count, grain, end), end=end) if end else None

    @cached_property
    def _clock(self) -> Clock:
        return Clock(self.frame.now, ZoneInfo(self.frame.time_zone), self.frame.week_start)


def total_of(query: Query) -> Query:
    """The same metrics over the same rows, with no shape and no period."""
    return Query(metrics=query.metrics, filters=query.filters, related=query.related, time=query.time)
