"""Periods given by their ends: since March, from the 1st to the 15th."""

from leadline.analysis.numerals import Integer
from leadline.analysis.periods.actions.names import day_of_month, nth, within
from leadline.analysis.periods.actions.parts import Recurring, When, action, is_shorter, latest, nearest
from leadline.analysis.periods.calendar import DAY, Clock, Span

End = When | Integer
"""A bare number is a day of the month."""


@action
def open_ended(clock: Clock, when: When, side: str) -> Span | None:
    span = latest(clock, when)
    if span is None:
        return None
    ends = {"since": (span.start, None), "after": (span.end, None), "before": (None, span.start)}
    return Span(*ends.get(side, (None, span.end)))


@action
def between(clock: Clock, first: End, last: End, opens: str = "since", closes: str = "until") -> Span | None:
    """Both named ends are included, unless the range opens `after` one or closes `before` the other."""
    ends = _place(clock, first, last)
    if ends is None:
        return None
    start = ends[0].end if opens == "after" else ends[0].start
    end = ends[1].start if closes == "before" else ends[1].end
    return Span(start, end) if start and end and start < end else None


@action
def between_within(clock: Clock, first: End, last: End, whole: When) -> Span | None:
    """As in "from 4 to 22 this month" and "May 5-9, 2024"."""
    a, b = (within(clock, part, whole) if (part := _as_when(clock, end)) else None for end in (first, last))
    if a and isinstance(last, Integer) and not isinstance(first, Integer):
        return between(clock, a, b or last)
    return between(clock, a, b) if a and b else None


@action
def numbered_between(clock: Clock, first: Integer, last: Integer, unit: str, whole: When | None = None) -> Span | None:
    """As in 1到3月, where both numbers share the unit."""
    a, b = nth(clock, first, unit), nth(clock, last, unit)
    if not (a and b):
        return None
    return between_within(clock, a, b, whole) if whole else between(clock, a, b)


def _as_when(clock: Clock, end: End) -> When | None:
    return day_of_month(clock, end) if isinstance(end, Integer) else end


def _place(clock: Clock, first: End, last: End) -> tuple[Span, Span] | None:
    """The two ends on the calendar. One that lacks a month or a year takes the other's."""
    a, b = _as_when(clock, first), _as_when(clock, last)
    if a is None or b is None:
        return None
    if isinstance(a, Recurring) and (isinstance(b, Span) or is_shorter(a.cycle, b.cycle)):
        end = latest(clock, b)
        start = nearest(clock, a, end.end - DAY, -1) if end and end.end else None
    else:
        start = latest(clock, a)
        end = nearest(clock, b, start.start, 1) if start and start.start else None
    return (start, end) if start and end and _can_borrow(first, last, (start.unit, end.unit)) else None


def _can_borrow(first: End, last: End, units: tuple[str | None, str | None]) -> bool:
    """An end borrows only from one of its own kind: 2023-02-29 is not "from 2023 to 29 February"."""
    bare = isinstance(first, Integer) + isinstance(last, Integer)
    if bare:
        return bare == 1 and units == ("day", "day")
    return isinstance(first, Span) == isinstance(last, Span) or "year" not in units
