"""Lengths of time laid on the calendar: 3 days ago, the last 2 weeks, the 30 days ending May 31."""

from dataclasses import dataclass
from datetime import datetime

from leadline.analysis.grammar import Either
from leadline.analysis.numerals import Integer
from leadline.analysis.periods.actions.parts import When, action, is_shorter, latest, value_of
from leadline.analysis.periods.calendar import DAY, Clock, Span, shift


@dataclass(frozen=True)
class Length:
    count: int
    unit: str

    def before(self, moment: datetime) -> datetime:
        return shift(moment, self.unit, -self.count)

    def after(self, moment: datetime) -> datetime:
        return shift(moment, self.unit, self.count)


@action
def length(clock: Clock, unit: str, count: str | Integer = "1") -> Length | None:
    return Length(value_of(count), unit) if value_of(count) else None


@action
def years_and_a_half(clock: Clock, count: str | Integer = "1") -> Length:
    return Length(value_of(count) * 12 + 6, "month")


@action
def ago(clock: Clock, length: Length) -> Either:
    """As in "two months ago", which may be that day or that whole month."""
    sizes = {length.unit, "hour" if length.unit == "hour" else "day"}
    return Either(clock.unit_at(length.before(clock.now), size) for size in sizes)


@action
def compound_ago(clock: Clock, first: Length, second: Length, third: Length | None = None) -> Span | None:
    """As in "1 month and 3 days ago", which is that day."""
    moment, above = clock.today, "century"
    for part in filter(None, (first, second, third)):
        if not is_shorter(part.unit, above):
            return None
        moment, above = part.before(moment), part.unit
    return clock.unit_at(moment, "day") if above == "day" else None


@action
def longer_ago(clock: Clock, length: Length) -> Span:
    """As in "more than 30 days ago"."""
    is_hours = length.unit == "hour"
    return Span(None, clock.hours_from(clock.now, -length.count) if is_hours else length.before(clock.today))


@action
def rolling(clock: Clock, length: Length, with_today: str = "") -> Span:
    """Ends with yesterday, the last complete day, unless today is asked for."""
    if length.unit == "hour":
        return Span(clock.hours_from(clock.now, -length.count), clock.now)
    end = clock.today + DAY if with_today else clock.today
    return Span(length.before(end), end)


@action
def anchored(clock: Clock, length: Length, side: str, when: When) -> Span | None:
    """A length that is `starting` or `ending` with a period, or lies just `before` or `after` it."""
    span = latest(clock, when)
    if not (span and span.start and span.end):
        return None
    edge = span.start if side in ("starting", "before") else span.end
    return Span(edge, length.after(edge)) if side in ("starting", "after") else Span(length.before(edge), edge)


@action
def portion(clock: Clock, length: Length, side: str, when: When) -> Span | None:
    """As in "the first three months of 2024" and "the last 5 days of May"."""
    whole, part = latest(clock, when), anchored(clock, length, side, when)
    if not (whole and whole.start and whole.end and part and part.start and part.end):
        return None
    return part if whole.start <= part.start and part.end <= whole.end else None
