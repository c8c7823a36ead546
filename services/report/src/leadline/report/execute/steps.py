"""Running one step: its typed queries, with the plan's period and filters, as the report's owner."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from functools import cached_property
from zoneinfo import ZoneInfo

from leadline.analysis.language import Say
from leadline.analysis.periods.calendar import Clock
from leadline.contracts.analysis import ANALYZE, AnalysisRequest
from leadline.contracts.calendar import LIST_CALENDAR, CalendarEntry, OfDays
from leadline.contracts.data import QUERY_DATA, QueryRequest
from leadline.contracts.errors import InvalidQuery, LeadlineError, NotFound, TooLarge
from leadline.contracts.outlines import GET_VIEW, Frame
from leadline.contracts.plans import Step
from leadline.contracts.query import DateRange, Filter, Grain, Order, Query
from leadline.contracts.results import QueryResult
from leadline.contracts.wire import InProject
from leadline.report.asking import Asker
from leadline.report.execute.choosing import Puzzle, puzzles_in
from leadline.report.execute.outcomes import Explained, Measured, Outcome
from leadline.report.insights.series import judged, points_in

_MOST_PROJECTS = 50
_SPARK = 12
_GRAINS: tuple[tuple[int, Grain], ...] = ((100, "day"), (300, "week"))
"""Each for a period of up to so many days."""
_SHOWN: dict[Grain, int] = {"day": 28, "week": 13, "month": 13, "quarter": 9, "year": 6}
_LEARNED: dict[Grain, int] = {"day": 140, "week": 26, "month": 24, "quarter": 8, "year": 6}


@dataclass(frozen=True)
class Runner:
    frame: Frame
    outcomes: dict[str, Outcome]
    asker: Asker
    say: Say
    now: datetime | None
    fresh: bool
    """Unless so, the query service's cache may answer."""

    async def run(self, step: Step) -> Outcome:
        if problem := self.frame.problems.get(step.id):
            raise InvalidQuery(problem)
        if step.kind == "projects":
            return await self._projects()
        if step.query is None:
            return await self._causes(step)
        query = step.query.model_copy(
            update={"filters": [*self.frame.plan.filters, *step.query.filters, *self._within(step)]}
        )
        match step.kind:
            case "figures":
                return await self._figures(step, query)
            case "trend":
                return await self._trend(step, query)
            case "breakdown":
                ranked = self._compared(query).model_copy(update={"order": query.order or [Order(by=query.metrics[0])]})
                whole = self._compared(
                    Query(metrics=query.metrics, filters=query.filters, related=query.related, time=query.time)
                )
                return Outcome(result=await self._ask(step, ranked), overall=await self._ask(step, whole))
            case "cause":
                assert self.frame.period and self.frame.baseline
                puzzle = Puzzle(query, self.frame.period, self.frame.baseline)
                return await self._explain(
                    [replace(puzzle, project_id=each) for each in self._targets(step)] or [puzzle]
                )
        period = self._ending(query.grain, step.history) if step.history and query.grain else self.frame.period
        return Outcome(
            result=await self._ask(step, query.model_copy(update={"period": query.period or period}), with_chart=True)
        )

    @cached_property
    def _clock(self) -> Clock:
        return Clock(self.frame.now, ZoneInfo(self.frame.time_zone), self.frame.week_start)

    def _ending(self, grain: Grain, count: int) -> DateRange | None:
        """So many units, of which the last holds the period's last day."""
        if not (self.frame.period and (end := self.frame.period.end)):
            return None
        return DateRange(start=self._start(grain, count, end), end=end)

    def _compared(self, query: Query) -> Query:
        return query.model_copy(
            update={"period": self.frame.period, "compare": list(filter(None, [self.frame.baseline]))}
        )

    def _needed(self, name: str) -> Outcome:
        if (outcome := self.outcomes[name]).has_failed:
            raise InvalidQuery(self.say("needs_a_failed_step", reason=outcome.error))
        return outcome

    def _targets(self, step: Step) -> list[str]:
        listings = (other.id for other in self.frame.plan.steps if other.kind == "projects" and other.id in step.needs)
        return [project for name in listings for project in self._needed(name).projects]

    def _within(self, step: Step) -> list[Filter]:
        if not step.within:
            return []
        result = self._needed(step.within).result
        if not (result and result.query and result.rows) or self._targets(step):
            raise InvalidQuery(self.say("no_largest_value"))
        named = zip(result.query.dimensions, result.rows[0], strict=False)
        own = [Filter(field=name, op="is_null") if v is None else Filter(field=name, values=[v]) for name, v in named]
        return [*result.query.filters[len(self.frame.plan.filters) :], *own]

    async def _ask(self, step: Step, query: Query, with_chart: bool = False) -> QueryResult:
        request = QueryRequest(
            project_id=self.frame.project_id,
            target_project_ids=self._targets(step),
            query=query,
            now=self.now,
            language=self.say.language,
            use_model=False,
            fresh=self.fresh,
        )
        result = await self.asker.ask(QUERY_DATA, request)
        result.chart = result.chart if with_chart else None
        return result

    async def _projects(self) -> Outcome:
        named, views = self.frame.plan.target_project_ids, {}
        if len(projects := named or sorted(self.asker.caller.roles)) > _MOST_PROJECTS:
            raise TooLarge(self.say("too_many_projects", count=_MOST_PROJECTS))
        for project in projects:
            # A project may have no data yet.
            with suppress(*([] if named else [NotFound])):
                views[project] = await self.asker.ask(GET_VIEW, InProject(project_id=project))
        return Outcome(projects=views)

    async def _figures(self, step: Step, query: Query) -> Outcome:
        """A query for each, since a comparison stops where the data of any of its tables does."""
        outcome, unit = Outcome(), self.frame.unit
        for name in query.metrics:
            own = query.model_copy(update={"metrics": [name]})
            try:
                figure = Measured(result=await self._ask(step, self._compared(own)))
            except LeadlineError as error:
                if error.retryable or not query.metrics[1:]:
                    raise
                outcome.error = self.say("space").join(filter(None, (outcome.error, f"{name}: {error.message}")))
                continue
            outcome.figures.append(figure)
            if unit and figure.result.column_info[0].role == "metric":
                with suppress(InvalidQuery):
                    history = await self._ask(
                        step, own.model_copy(update={"period": self._ending(unit, _SPARK), "grain": unit})
                    )
                    figure.history = (
                        [p.value for p in points_in(history, self.frame)] if len(history.columns) == 2 else []
                    )
        return outcome

    async def _trend(self, step: Step, query: Query) -> Outcome:
        period, baseline = self.frame.period, self.frame.baseline
        assert period and period.start and period.end and baseline and baseline.start
        length = period.end - period.start
        grain = query.grain or next((grain for most, grain in _GRAINS if length.days < most), "month")
        if grain == "hour":
            return Outcome(result=await self._ask(step, query.model_copy(update={"period": period}), with_chart=True))
        # The baseline is shown too, unless it lies far back.
        first = self._start(grain, step.history or _SHOWN[grain], period.end)
        first = min(
            first,
            self._start(grain, 1, period.start if step.history else max(baseline.start, period.start - 2 * length)),
        )
        is_one_series = not self._targets(step)
        start = self._start(grain, _LEARNED[grain], first) if is_one_series else first
        days = DateRange(start=start, end=period.end)
        result = await self._ask(step, query.model_copy(update={"period": days, "grain": grain}), with_chart=True)
        if len(result.columns) > 2 or result.truncated:
            return Outcome(result=result)
        result.chart = None
        return Outcome(
            result=result, series=await asyncio.to_thread(judged, result, self.frame, first, await self._calendar(days))
        )

    def _start(self, grain: Grain, count: int, last: date) -> date:
        return self._clock.unit_at(datetime.combine(last, time()), grain, 1 - count).days().start or last

    async def _calendar(self, days: DateRange) -> list[CalendarEntry]:
        """A trend does not fail with the analyst."""
        with suppress(LeadlineError):
            request = OfDays(project_id=self.frame.project_id, start=days.start, end=days.end)
            return (await self.asker.bus.call(LIST_CALENDAR, request, self.asker.caller)).entries
        return []

    async def _causes(self, step: Step) -> Outcome:
        earlier = [self.outcomes[name] for name in step.needs if not self.outcomes[name].projects]
        if earlier and all(outcome.has_failed for outcome in earlier):
            raise InvalidQuery(self.say("needs_a_failed_step", reason=earlier[0].error))
        return await self._explain(puzzles_in(earlier, self.frame))

    async def _explain(self, puzzles: list[Puzzle]) -> Outcome:
        outcome = Outcome()
        for puzzle in puzzles:
            try:
                outcome.explained.append(await self._explained(puzzle))
            except LeadlineError as error:
                if error.retryable:
                    raise
                outcome.error = error.message
        return outcome

    async def _explained(self, puzzle: Puzzle) -> Explained:
        query = puzzle.query
        request = AnalysisRequest(
            project_id=puzzle.project_id or self.frame.project_id,
            query_text="why",
            previous=Query(
                metrics=query.metrics,
                filters=query.filters,
                related=query.related,
                time=query.time,
                period=puzzle.period,
                compare=[puzzle.baseline],
            ),
            dimensions=query.dimensions[:3],
            now=self.now,
            language=self.say.language,
        )
        analysis = await self.asker.ask(ANALYZE, request)
        return Explained(
            metric=query.metrics[0],
            label=analysis.metric,
            project_id=puzzle.project_id,
            episode=puzzle.episode,
            period=puzzle.period,
            baseline=puzzle.baseline,
            is_up=(analysis.change or 0) > 0,
            verdict=analysis.verdict,
            root_cause=analysis.root_cause,
            causes=analysis.causes,
            dimensions=[(dimension.name, dimension.label) for dimension in analysis.dimensions],
            result=analysis.result,
        )
