"""An intent's periods and comparison, as a query says them."""

import itertools
from typing import NamedTuple

from leadline.analysis.periods.calendar import Clock, Span
from leadline.contracts.query import Grain, Period, Query
from leadline.query.compile.formulas import Aggregate
from leadline.query.compile.periods import EARLIER, PREVIOUS, date_period
from leadline.query.parse import parts
from leadline.query.parse.intent import Intent
from leadline.query.parse.years import year_in
from leadline.query.problems import Problem


class Timing(NamedTuple):
    period: Period | None
    compare: list[Period]
    grain: Grain | None


def said(period: parts.Period) -> list[Period]:
    """The phrase itself, so that a saved query moves with the clock. If it is ambiguous, each of its readings."""
    return [period.phrase] if len(period.spans) == 1 else [span.days() for span in period.spans]


def timings(
    intent: Intent, periods: list[parts.Period], aggregates: list[Aggregate], clock: Clock, edited: Query | None
) -> list[Timing]:
    own, others = (periods[0].spans[0], periods[1:]) if periods else (None, [])
    grain = (intent.series.grain or _fitting_grain(own, aggregates, clock)) if intent.series else None
    if intent.series and others and not (intent.says("vs") or intent.comparison) and (whole := _joined(periods)):
        return [Timing(whole.days(), [], grain)]
    comparison = intent.comparison
    is_nested = own and any(_is_within(other.spans[0], own) for other in others)
    if (comparison and others) or (is_nested and not intent.says("vs")):
        raise Problem("two_periods")
    if comparison is None and not others and intent.says("change"):
        comparison = parts.Comparison(PREVIOUS)
    compare: list[list[Period]] = [_against(own, other, clock) for other in others if own]
    if comparison:
        # "Month on month" over more than a month is a series, each month against the one before.
        unit, span = comparison.implies_grain, own or (edited and edited.period and date_period(edited.period, clock))
        if unit and not grain and (not span or _days(span, clock) > 1.5 * _days(clock.unit_at(clock.now, unit), clock)):
            grain = unit
        is_stepwise = (
            comparison.to == PREVIOUS and grain and (comparison is not intent.comparison or comparison.stepwise)
        )
        compare = [[f"previous_{grain}" if is_stepwise and f"previous_{grain}" in EARLIER else comparison.to]]
    choices = itertools.product(said(periods[0]) if periods else [None], *compare)
    return [Timing(period, list(rest), grain) for period, *rest in choices]  # type: ignore[arg-type]


def _joined(periods: list[parts.Period]) -> Span | None:
    """A series over "2023 and 2024" runs through both."""
    spans = [span for period in periods for span in period.spans]
    is_unbroken = all(first.end and first.end == second.start for first, second in itertools.pairwise(spans))
    return Span(spans[0].start, spans[-1].end) if is_unbroken else None


def _is_within(inner: Span, outer: Span) -> bool:
    if not (inner.start and inner.end and outer.start and outer.end):
        return False
    return outer.start <= inner.start and inner.end <= outer.end


def _days(span: Span, clock: Clock) -> float:
    return ((span.end or clock.now) - span.start).days if span.start else float("inf")


def _against(own: Span, other: parts.Period, clock: Clock) -> list[Period]:
    """In "March vs last year" the second means March of last year, and in "7 days vs the previous 7" those before."""
    span = other.spans[0]
    if span == own:
        year = year_in(other, clock)
        if any(map(str.isdigit, year)):
            raise Problem("two_periods")
        return ["previous_year" if year else PREVIOUS]
    is_last_unit = (
        span.unit and span == clock.unit_at(clock.now, span.unit, -1) and not any(map(str.isdigit, other.phrase))
    )
    if is_last_unit and f"previous_{span.unit}" in EARLIER and _days(span, clock) > 1.5 * _days(own, clock):
        return [f"previous_{span.unit}"]
    return said(other)


def _fitting_grain(span: Span | None, aggregates: list[Aggregate], clock: Clock) -> Grain:
    if any(part.time and part.time.field and part.time.field.storage == "year" for part in aggregates):
        return "year"
    if per := next((part.per for part in aggregates if part.per), None):
        return per
    days = _days(span or Span(None, None), clock)
    return "month" if days > 190 else "week" if days > 92 else "day"
