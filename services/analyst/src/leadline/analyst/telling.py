"""A case in words. Each sentence is a template filled by code, and carries the query behind its numbers."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from leadline.analysis.cells import show_cell
from leadline.analysis.language import Phrases, Say
from leadline.analysis.numbers import format_number
from leadline.analysis.periods.calendar import Span
from leadline.analyst.case import Case, mix_of
from leadline.analyst.causes import Suspect
from leadline.analyst.cube import Cube
from leadline.analyst.evidence import days_in, grows_by_the_day
from leadline.analyst.segments import narrowed, negated, number
from leadline.contracts.analysis import Contribution, Dimension
from leadline.contracts.query import DateRange, Query
from leadline.contracts.results import Cell, ColumnInfo, Finding

PHRASES = Phrases(Path(__file__).parent / "text")

_CITED = 4
_NAME = ColumnInfo(label="", role="dimension")


def _percent(rate: float) -> str:
    return format_number(round(abs(rate), 3 if abs(rate) >= 0.001 else 6), "percent")


def _direction(change: float) -> str:
    return "rose" if change > 0 else "fell" if change < 0 else "stayed"


@dataclass(frozen=True)
class Teller:
    case: Case
    say: Say

    def findings(self, assumed: str | None) -> list[Finding]:
        """The headline, the verdict, and then what else helps."""
        case = self.case
        if case.change is None:
            return [self._finding("no_value_for", period=self._period(case.current is not None)), self._reach()]
        findings = [self._headline(case.change, assumed), *self._verdict()]
        if case.verdict != "incomplete_data":
            findings += [*self._asides(), *self._lengths(), *self._rhythm(), *self._factors()]
        return findings + [self._calendar(at) for at in range(min(_CITED, len(case.calendar)))]

    def _finding(self, key: str, query: Query | None = None, **values: object) -> Finding:
        understood = self.case.breakdown.overall.understood
        metric, filters = understood.metrics[0].label, self.say("and").join(understood.filters)
        text = self.say(key, metric=self.say("within", metric=metric, filters=filters) if filters else metric, **values)
        return Finding(
            text=text[0].upper() + text[1:] if text[:2].islower() else text, query=query or self.case.segments.query
        )

    def _period(self, is_baseline: bool) -> str:
        understood = self.case.breakdown.overall.understood
        return self._days(understood.compared_with[0] if is_baseline else understood.period)

    def _days(self, days: DateRange | None) -> str:
        return Span.of(days or DateRange()).label(self.say.language)

    def _value(self, value: Cell, column: ColumnInfo | None = None) -> str:
        return show_cell(value, column or self.case.breakdown.overall.column_info[0], self.say)

    def _amount(self, change: float) -> str:
        """With its sign."""
        return ("+" if change > 0 else "") + self._value(change, self.case.breakdown.overall.column_info[2])

    def _move(self, current: float | None, baseline: float | None, column: ColumnInfo | None = None) -> str:
        change = (current or 0) - (baseline or 0)
        values = {"current": self._value(current, column), "baseline": self._value(baseline, column)}
        if current is None or baseline is None:
            return self.say("went", **values)
        rate = self.say("by_rate", rate=_percent(change / baseline)) if baseline > 0 and current >= 0 else ""
        return self.say(_direction(change), rate=rate, **values)

    def _headline(self, change: float, assumed: str | None) -> Finding:
        case = self.case
        key = f"headline_not_{assumed}" if assumed in ("rose", "fell") and assumed != _direction(change) else "headline"
        move = self._move(case.current, case.baseline)
        return self._finding(key, move=move, period=self._period(False), baseline=self._period(True))

    def _reach(self) -> Finding:
        overall = self.case.breakdown.overall
        return self._finding(
            "reach" if overall.data_from else "no_rows_at_all", first=overall.data_from, last=overall.data_through
        )

    def _verdict(self) -> Iterator[Finding]:
        case = self.case
        match case.verdict:
            case "incomplete_data":
                yield self._gap() if case.gap else self._finding("begins_late", first=case.breakdown.overall.data_from)
            case "unexplained" if case.cube and case.uneven:
                yield self._finding("uneven", case.breakdown.history)
                yield from self._turnover(case.cube, case.uneven[0])
            case "few_things":
                yield self._few()
            case "mix":
                assert case.mix
                yield self._mix(case.mix)
            case "cause":
                assert case.cube
                yield from self._causes(case.cube)
            case verdict:
                assert case.usual
                key = "within_chance" if verdict == "nothing_unusual" and not case.usual.earlier else verdict
                dimensions = self.say.join((dimension.label for dimension in case.dimensions), "or")
                yield self._finding(key, case.breakdown.history, dimensions=dimensions, **self._typical())
        if case.dimensions and (case.breakdown.named or case.verdict not in ("incomplete_data", "cause", "mix")):
            yield from self._largest(case.dimensions[0])

    def _typical(self) -> dict[str, object]:
        usual = self.case.usual
        assert usual
        rate = usual.typical_rate
        by = self.say("by_rate", rate=_percent(rate)) if rate else ""
        return {"typical": self.say(f"typically_{_direction(usual.typical)}", rate=by), "count": len(usual.earlier)}

    def _gap(self) -> Finding:
        assert self.case.gap
        gap, arrivals = self.case.gap
        first, last = (show_cell(end, arrivals.column_info[0], self.say) for end in (gap.first, gap.last))
        return self._finding(
            "gap_in_baseline" if gap.in_baseline else "gap",
            arrivals.query,
            counted=arrivals.understood.metrics[0].label,
            stretch=first if first == last else self.say("from_to", start=first, end=last),
            rows=f"{gap.rows_elsewhere:,}",
        )

    def _few(self) -> Finding:
        few, change = self.case.few, self.case.change
        assert few and change
        names = self.say.join(show_cell(name, _NAME, self.say) for name in few.names)
        column = few.result.column_info[-2]
        values = {
            "amount": ("+" if few.change > 0 else "") + show_cell(few.change, column, self.say),
            "rest": self.say("and_the_rest", rest=self._amount(round(change - few.change, 9))),
        }
        if few.query.metrics != self.case.segments.query.metrics:
            label = few.result.understood.metrics[0].label
            values = {"amount": self.say("amount_of", amount=values["amount"], label=label), "rest": ""}
        key = "few" if few.names[1:] else "only_one"
        return self._finding(key, few.query, count=len(few.names), thing=few.thing.label, names=names, **values)

    def _turnover(self, cube: Cube, column: int) -> Iterator[Finding]:
        named, change = self.case.breakdown.dimensions[column], self.case.change or 0
        for period, key in enumerate(("appeared", "vanished")):
            count, amount = cube.turnover(column, period)
            if count > 1 and amount / change >= 0.5:
                yield self._finding(
                    key, self._by(named.name), dimension=named.label, count=count, amount=self._amount(amount)
                )

    def _asides(self) -> Iterator[Finding]:
        for cause in (suspect.cause for suspect in self.case.asides):
            yield self._finding(
                "aside", cause.query, segment=cause.label, move=self._move(cause.current, cause.baseline)
            )

    def _lengths(self) -> Iterator[Finding]:
        case, overall = self.case, self.case.breakdown.overall
        days, before = days_in(overall.understood.period), days_in(overall.understood.compared_with[0])
        if days != before and grows_by_the_day(overall) and not (case.cube and case.cube.is_summary):
            move = self._move((case.current or 0) / days, (case.baseline or 0) / before)
            yield self._finding("by_the_day", days=days, before=before, move=move)

    def _mix(self, dimension: Dimension) -> Finding:
        change, mix = self.case.change or 0, mix_of(dimension)
        named = [item for item in dimension.contributions if item.where]
        leader = max(named, key=lambda item: (item.mix_effect or 0) / change)
        is_above = (leader.current or leader.baseline or 0) > ((self.case.current or 0) + (self.case.baseline or 0)) / 2
        is_paradox = all((item.rate_effect or 0) * change < 0 for item in dimension.contributions)
        return self._finding(
            f"paradox_{_direction(-change)}" if is_paradox else "mix",
            self._by(dimension.name),
            dimension=dimension.label,
            leader=self.say(
                f"{'gained' if is_above == (change > 0) else 'lost'}_{'above' if is_above else 'below'}",
                segment=leader.label,
            ),
            mix=self._amount(mix),
            rate=self._amount(round(change - mix, 12)),
        )

    def _by(self, *names: str) -> Query:
        return self.case.segments.query.model_copy(update={"dimensions": list(names)})

    def _part(self, item: Contribution) -> str:
        share = item.share or 0
        said = self.say("share" if share < 1.005 else "more_than_all", share=format_number(round(share, 2), "percent"))
        return self.say("part", amount=self._amount(item.contribution or 0), share=said if share > 0 else "")

    def _causes(self, cube: Cube) -> Iterator[Finding]:
        for at, suspect in enumerate(self.case.causes):
            cause = suspect.cause
            key = "also" if at else "cause" if (cause.share or 0) > 0 else "held_back"
            move = self._move(cause.current, cause.baseline)
            yield self._finding(key, cause.query, segment=cause.label, move=move, part=self._part(cause))
        yield from self._beside(self.case.causes[0], cube)
        is_shared = any(at in cube.leaves.shared for suspect in self.case.causes for at in suspect.where)
        if (rest := self.case.rest) and not is_shared:
            yield self._finding("the_rest", self._without_the_causes(), move=self._move(rest.current, rest.baseline))

    def _without_the_causes(self) -> Query:
        """Where filters cannot say that, a query whose other rows are the rest."""
        causes, segments = self.case.causes, self.case.segments
        if all(len(suspect.where) == 1 for suspect in causes):
            return narrowed(segments.query, [negated(*segments.filters(suspect.where)) for suspect in causes])
        return self._by(*dict.fromkeys(name for suspect in causes for name in suspect.cause.where))

    def _beside(self, suspect: Suspect, cube: Cube) -> Iterator[Finding]:
        """What shows that it takes the combination: neither value's other leaves moved with it."""
        segments = self.case.segments
        for at, code in suspect.where.items() if len(suspect.where) == 2 else ():
            beside = cube.totals(cube.mask({at: code}) & ~suspect.mask)
            [(other, other_code)] = [item for item in suspect.where.items() if item[0] != at]
            left_out = negated(*segments.filters({other: other_code}))
            if (
                beside.exists(0)
                and beside.exists(1)
                and other not in cube.leaves.shared
                and at not in cube.leaves.shared
            ):
                query = narrowed(segments.query, [*segments.filters({at: code}), left_out])
                move = self._move(number(beside.value(0)), number(beside.value(1)))
                yield self._finding("elsewhere", query, segment=segments.label({at: code}), move=move)

    def _largest(self, dimension: Dimension) -> Iterator[Finding]:
        moved = [item for item in dimension.contributions if item.where and item.contribution][:3]
        parts = [self.say("moved", segment=item.label, amount=self._amount(item.contribution or 0)) for item in moved]
        if parts:
            key = "largest" if dimension.adds_up else "largest_apart"
            yield self._finding(key, self._by(dimension.name), dimension=dimension.label, parts=self.say.join(parts))

    def _rhythm(self) -> Iterator[Finding]:
        case = self.case
        is_told = case.verdict in ("weekly_rhythm", "nothing_unusual")
        if case.usual and case.usual.has_rhythm and case.breakdown.crosses_weekdays and not is_told:
            yield self._finding("beside_rhythm", case.breakdown.history, **self._typical())

    def _factors(self) -> Iterator[Finding]:
        if self.case.factors and self.case.change:
            factors, result = self.case.factors
            parts = [
                self.say(
                    "factor",
                    factor=factor.label,
                    move=self._move(factor.current, factor.baseline, column),
                    amount=self._amount(round(factor.contribution, 12)),
                )
                for factor, column in zip(factors, result.column_info[::4], strict=True)
            ]
            yield self._finding("factors", result.query, parts=self.say("semicolon").join(parts))

    def _calendar(self, at: int) -> Finding:
        entry = self.case.calendar[at]
        days = self._days(DateRange(start=entry.start, end=entry.end))
        return Finding(text=self.say("in_calendar", kind=self.say(entry.kind), title=entry.title, days=days))
