"""The values that a number may stand for, given what its clause names and how it is worded."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from leadline.analysis.prose.clauses import DIRECTIONS, Role, Sentence
from leadline.analysis.prose.marks import Mark
from leadline.analysis.prose.scopes import ELSEWHERE, TIME, Scope, axes_of
from leadline.analysis.prose.tables import Metric

Pair = tuple[Decimal, Decimal]
"""A value, and the one that it is measured against."""


@dataclass(frozen=True)
class Figure:
    value: Decimal
    kind: str
    """`level` and `change` are in the metric's unit. `share` and `rate` are fractions, and `ratio` a multiple."""


def changes(pair: Pair) -> Iterator[Figure]:
    value, base = pair
    yield Figure(value - base, "change")
    if base > 0:
        yield Figure(value / base - 1, "rate")
        yield Figure(value / base, "ratio")


class Figures:
    """For one claim, in one scope, of one metric."""

    def __init__(self, sentence: Sentence, anchor: Mark, scope: Scope, metric: Metric) -> None:
        self._sentence, self._anchor, self._scope, self._metric = sentence, anchor, scope, metric
        self._table = scope.table

    def _says(self, *kinds: str) -> bool:
        return self._sentence.says(self._anchor, *kinds)

    def periods(self, role: Role) -> list[int]:
        """Without a word for it, a number is that of the period asked about."""
        every, later = list(range(len(self._metric.periods))), self._table.later
        if self._scope.period is not None:
            return [at for at in every if at == self._scope.period]
        if len(every) == 1 or self._says("relative", "range"):
            return every
        return [at for at in every if (at == later) == (role.side == "later")] if role.side else [0]

    def levels(self, role: Role) -> Iterator[Figure]:
        for period in self.periods(role):
            column = self._metric.periods[period]
            days = self._table.periods[period] if self._table.time is None and self._table.adds_up(column) else None
            is_daily = bool(days and self._says("daily"))
            for scope in self._narrowed(column, role):
                value = scope.value(column)
                is_a_mean = self._says("average") or is_daily
                is_not_a_mean = is_a_mean and self._table.adds_up(column) and scope is self._scope
                if value is not None and not is_not_a_mean:
                    yield Figure(value, "level")
                    yield from self._shares(scope, column, value)
            if days and is_daily and (total := self._scope.value(column)):
                yield Figure(total / ((days[1] - days[0]).days + 1), "level")
            elif self._says("average"):
                yield from self._mean(column)
        if self._says("share") and (part := self._scope.value(self._metric.change)):
            yield from self._shares(self._scope, self._metric.change, part)

    def _narrowed(self, column: int, role: Role) -> Iterator[Scope]:
        """The rows named, and those among them that "the peak", "the top 3" or "from ... to" picks."""
        scope, table = self._scope, self._table
        picks = len(scope.rows) > 1 and not scope.is_listed
        tops = self._sentence.beside(self._anchor, "top")
        is_extreme = self._says("highest", "lowest") and not self._says("total", *DIRECTIONS)
        if not (picks and (tops or is_extreme)):
            yield scope
        if len(scope.rows) == 1:
            return
        numbers = table.numbers(column)
        known = [row for row in scope.rows if numbers[row] is not None]
        for top in tops:
            if top.count <= len(known):
                by_size = sorted(known, key=lambda row: numbers[row] or 0, reverse=not top.has("bottom"))
                ranked = by_size if table.is_ranked(column, not top.has("bottom")) else []
                yield Scope(table, scope.named, ranked[: top.count], scope.period, is_listed=True)
        these = (m for m in self._sentence.beside(self._anchor, "number") if self._sentence.touching(m).has("definite"))
        is_shown = self._says("shown") or any(mark.amount and mark.amount.value == len(scope.rows) for mark in these)
        if table.is_cut and is_shown and not tops:
            yield Scope(table, scope.named, scope.rows, scope.period, is_listed=True)
        for kind, pick in (("highest", max), ("lowest", min)):
            if known and self._says(kind, "range") and (table.is_ranked(column, pick is max) or self._says("shown")):
                yield scope.with_rows([pick(known, key=lambda row: numbers[row] or 0)])
        if table.time is not None and not table.is_cut and not is_extreme:
            times = scope.by(TIME)
            yield from times[:1] if role.side == "earlier" else times[-1:] if role.side else ()
            yield from times[-2:] if self._says("relative") else ()

    def _shares(self, scope: Scope, column: int | None, value: Decimal) -> Iterator[Figure]:
        table = self._table
        if column is None or not (table.is_whole and table.adds_up(column)):
            return
        # The date of a whole result picks no part of it.
        axes = [axis for axis in scope.named if axis != TIME or table.time is not None]
        wholes = [wider.value(column) for axis in axes if (wider := scope.without(axis))]
        for whole in wholes if len(axes) == 1 else [*wholes, table.total(column)]:
            if whole:
                yield Figure(value / whole, "share")

    def _mean(self, column: int) -> Iterator[Figure]:
        """Daily counts have a mean though they have no sum. Ratios have neither."""
        scope, table = self._scope, self._table
        parts = scope.by(TIME) if table.time is not None else [scope.with_rows([row]) for row in scope.rows]
        values = [value for part in parts if (value := part.value(column)) is not None]
        are_counts = table.time is not None and all(value == value.to_integral() for value in values)
        are_all = table.is_whole or scope.is_listed or self._says("shown")
        if values and are_all and (table.adds_up(column) or are_counts):
            yield Figure(sum(values, Decimal(0)) / len(values), "level")

    def changes(self, direction: Mark | None) -> Iterator[Figure]:
        pairs = self.against_others(direction)
        if pairs is None:
            yield from self._stored()
            pairs = self.over_time()
        for pair in pairs:
            yield from changes(pair)

    def _stored(self) -> Iterator[Figure]:
        scope, metric = self._scope, self._metric
        if scope.period not in (None, self._table.later):
            return
        scopes = [scope]
        if self._says("highest", "lowest") and metric.change and len(scope.rows) > 1 and not self._table.is_cut:
            change = self._table.numbers(metric.change)
            scopes = [scope.with_rows([pick(scope.rows, key=lambda row: change[row] or 0)]) for pick in (max, min)]
        for each in scopes:
            own = metric.periods[0] if metric.is_delta else None
            for kind, column in (("change", metric.change), ("rate", metric.rate), ("level", own)):
                if (value := each.value(column)) is not None:
                    yield Figure(value, kind)

    def against_others(self, direction: Mark | None) -> list[Pair] | None:
        """The subject beside what it is compared with. None if the claim is only about its own course."""
        sentence, scope = self._sentence, self._scope
        is_a_course = bool(direction and direction.has("up", "down"))
        others: list[Scope | None] = []
        for axis, marks in axes_of(self._table, sentence.marks).items():
            for group in sentence.lists(marks) if axis != ELSEWHERE and (axis == TIME or not is_a_course) else ():
                is_near = abs(group[0].clause - self._anchor.clause) <= (axis == TIME or not direction)
                is_said = sentence.is_comparand(group[0]) and (is_near or group[0].at < self._anchor.at)
                if group != scope.named.get(axis) and (is_said or (axis != TIME and not self._says("than", "change"))):
                    others.append(scope.instead(axis, group))
                elif axis != TIME and len(group) == 2 and not direction:
                    return self._pairs(scope.instead(axis, group[:1]), [scope.instead(axis, group[1:])])
        return self._pairs(scope, others) if others else None

    def _pairs(self, scope: Scope | None, others: list[Scope | None]) -> list[Pair]:
        pairs = []
        for other in filter(None, others):
            subject, period = scope, (scope and scope.period) or 0
            if scope and other.period is not None and scope.period is None and other.table is scope.table:
                period = int(not other.period)
            elif scope and other.period is None and TIME in other.named and TIME not in scope.named:
                subject = next(reversed(scope.by(TIME)), None)
            value = subject.level(self._metric, period) if subject else None
            base = other.level(self._metric, period if other.period is None else other.period)
            if value is not None and base is not None:
                pairs.append((value, base))
        return pairs

    def over_time(self) -> list[Pair]:
        scope, table, metric = self._scope, self._table, self._metric
        values: list[tuple[Decimal | None, Decimal | None]] = []
        if len(metric.periods) == 2:
            if scope.period in (None, table.later):
                values = [(scope.level(metric, table.later), scope.level(metric, 1 - table.later))]
        elif earlier := scope.before(self._sentence.shifts(self._anchor)):
            values = [(scope.level(metric), earlier.level(metric))]
        elif table.time is not None and not table.is_cut:
            own, whole = scope.by(TIME), scope.without(TIME)
            if len(own) > 1:
                values = [(own[-1].level(metric), own[0].level(metric))]
                values += [(own[-1].level(metric), own[-2].level(metric))] if self._says("relative", "change") else []
            elif whole and own:
                at = table.calendar.index(table.times[own[0].rows[0]] or table.calendar[0])
                before = [row for row in whole.rows if at and table.times[row] == table.calendar[at - 1]]
                values = [(own[0].level(metric), whole.with_rows(before).level(metric))]
        return [(value, base) for value, base in values if value is not None and base is not None]
