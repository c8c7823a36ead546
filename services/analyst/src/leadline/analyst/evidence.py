"""The typed queries that test an explanation. Each runs under the caller's policy, and can be run again by anyone."""

import asyncio
import math
from contextlib import suppress
from dataclasses import dataclass, replace

from leadline.analysis.language import Say
from leadline.analyst.cube import Cube, Mask
from leadline.analyst.gaps import Gap, gap_in
from leadline.analyst.segments import Segments, narrowed, number
from leadline.analyst.splitting import combined, factor_effects
from leadline.analyst.usual import Usual
from leadline.contracts.analysis import AnalysisRequest, Contribution, Dimension, Factor
from leadline.contracts.breakdown import Breakdown, Named
from leadline.contracts.data import QUERY_DATA, QueryRequest
from leadline.contracts.errors import InvalidQuery
from leadline.contracts.query import DateRange, Filter, Order, Query
from leadline.contracts.results import Cell, QueryResult
from leadline.runtime.handlers import Call

_FEW = 5
_MANY = 12
_LISTED = 30
_MOST_LISTS = 5


def days_in(period: DateRange | None) -> int:
    return (period.end - period.start).days + 1 if period and period.start and period.end else 1


def grows_by_the_day(result: QueryResult) -> bool:
    return result.column_info[0].adds_up and not result.column_info[0].carries_over


@dataclass(frozen=True)
class Few:
    thing: Named
    names: list[Cell]
    change: float
    result: QueryResult
    query: Query


@dataclass(frozen=True)
class Evidence:
    breakdown: Breakdown
    query: Query
    request: AnalysisRequest
    say: Say
    call: Call

    async def run(self, query: Query) -> QueryResult:
        asked = self.request
        request = QueryRequest(
            project_id=asked.project_id, query=query, now=asked.now, language=self.say.language, fresh=True
        )
        return await self.call.ask(QUERY_DATA, request)

    def _with(self, **changes: object) -> Query:
        return self.query.model_copy(update=changes)

    async def usual(
        self, filters: list[Filter], cube: Cube | None, mask: Mask | None = None
    ) -> tuple[list[Cell], Usual]:
        """With the value in each period. Totals are judged by the day, since months differ in length."""
        result = self.breakdown.overall
        if filters or self.breakdown.pairs:
            result = await self.run(narrowed(self.breakdown.history, filters))
        periods = [result.understood.period, *result.understood.compared_with]
        row: list[Cell] = result.rows[0] if result.rows else [None] * len(periods)
        values = [number(cell) for cell in row[: len(periods)]]
        if grows_by_the_day(result) and not (cube and cube.is_summary):
            values = [value and value / days_in(days) for value, days in zip(values, periods, strict=True)]
        chance = cube.chance(cube.everything if mask is None else mask) if cube else None
        return row, replace(Usual.of(values, self.breakdown.pairs, chance), may_be_totals=not cube or cube.is_dense)

    async def gap(self, rate: float | None) -> tuple[Gap, QueryResult] | None:
        results = await asyncio.gather(*map(self.run, self.breakdown.arrivals))
        return next(
            ((gap, result) for result in results if not result.truncated and (gap := gap_in(result, rate))), None
        )

    async def factors(self, totals: tuple[float, float]) -> tuple[list[Factor], QueryResult] | None:
        """Only if they give the metric back in both periods, which a filter of its own may prevent."""
        if not (factors := self.breakdown.factors):
            return None
        result = await self.run(self._with(metrics=factors.metrics))
        if len(result.rows) != 1 or len(result.columns) != 4 * len(factors.metrics):
            return None
        current, baseline = ([number(cell) or 0.0 for cell in result.rows[0][at::4]] for at in (0, 1))
        if len(current) == 2 and any(map(_agree, current, baseline)):
            return None
        with suppress(ZeroDivisionError):
            again = (combined(values, factors.roles) for values in (current, baseline))
            if None not in (*result.rows[0][::4], *result.rows[0][1::4]) and all(map(_agree, again, totals)):
                labels = [metric.label for metric in result.understood.metrics]
                columns = zip(
                    factors.metrics,
                    labels,
                    current,
                    baseline,
                    factor_effects(current, baseline, factors.roles),
                    strict=True,
                )
                return [Factor(**dict(zip(Factor.model_fields, column, strict=True))) for column in columns], result
        return None

    async def few(self, change: float) -> Few | None:
        """The fewest that make that change of the amount. Of as many, a customer comes before their order."""
        found = await asyncio.gather(*(self._few(thing, change) for thing in self.breakdown.things))
        return min(filter(None, found), key=lambda few: len(few.names), default=None)

    async def _few(self, thing: Named, change: float) -> Few | None:
        """Some things always gain most. These must tower over the next ones, and over any that went the other way."""
        by, sign = f"{self.breakdown.amount} change", math.copysign(1, change)

        def ranked(descending: bool, limit: int) -> Query:
            return self._with(
                metrics=[self.breakdown.amount],
                dimensions=[thing.name],
                order=[Order(by=by, descending=descending)],
                limit=limit,
            )

        result = await self.run(ranked(change > 0, _MANY))
        rows = result.rows
        moves = [sign * (number(row[-2]) or 0) for row in rows]
        if len(rows) < _MANY or sum(moves[:_FEW]) < abs(change) / 2:
            return None
        [opposite] = (await self.run(ranked(change < 0, 1))).rows
        ordinary = max(moves[_FEW], -sign * (number(opposite[-2]) or 0), 0)
        towering = [move for move in moves[:_FEW] if move > 2 * ordinary]
        names = [row[0] for row in rows[: len(towering)]]
        if sum(towering) < abs(change) / 2 or None in names:
            return None
        return Few(thing, names, sign * sum(towering), result, ranked(change > 0, len(names)))

    async def dimensions(self, change: float) -> list[Dimension]:
        """For a metric that has no leaves: each dimension's values, by a query of its own."""
        lists = await asyncio.gather(
            *(self._listed(named, change) for named in self.breakdown.dimensions[:_MOST_LISTS])
        )
        return [dimension for dimension in lists if dimension]

    async def _listed(self, named: Named, change: float) -> Dimension | None:
        overall = self.breakdown.overall
        try:
            result = await self.run(self._with(dimensions=[named.name], limit=_LISTED + 1))
        except InvalidQuery:
            return None
        if not 1 < len(result.rows) <= _LISTED:
            return None
        adds_up = overall.column_info[0].adds_up
        segments = Segments([named], [[row[0] for row in result.rows]], self.query, self.say)
        listed: list[Contribution] = [
            segments.contribution(
                {0: at},
                current=number(row[-4]),
                baseline=number(row[-3]),
                contribution=number(row[-2]),
                share=(number(row[-2]) or 0) / change if adds_up and change else None,
            )
            for at, row in enumerate(result.rows)
        ]
        listed.sort(key=lambda item: -abs(item.contribution or 0))
        return Dimension(name=named.name, label=named.label, contributions=listed, adds_up=adds_up)


def _agree(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=1e-6, abs_tol=1e-9)
