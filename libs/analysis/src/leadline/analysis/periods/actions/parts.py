"""What the actions pass to one another, and how a function becomes one."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from leadline.analysis.grammar import Action
from leadline.analysis.numerals import Integer
from leadline.analysis.periods.calendar import Clock, Span, shift

ACTIONS: dict[str, Action] = {}
_UNITS = ("hour", "day", "week", "month", "quarter", "half", "year", "decade", "century")

Function = TypeVar("Function", bound=Action)


@dataclass(frozen=True)
class Recurring:
    """Such as "March", "the 5th" or "Friday": once in each `cycle`, until more words say which."""

    cycle: str
    at: Callable[[datetime], Span | None]
    """Takes the start of a cycle."""


When = Span | Recurring


def action(function: Function) -> Function:
    def within_the_calendar(clock: Clock, **parts: object) -> Hashable | None:
        try:
            return function(clock, **parts)
        except (ValueError, OverflowError):
            return None

    ACTIONS[function.__name__] = within_the_calendar
    return function


def value_of(number: str | Integer) -> int:
    """A number is text when it comes from the grammar's file and not from the phrase."""
    return number.value if isinstance(number, Integer) else int(number)


def is_shorter(unit: str, other: str) -> bool:
    return _UNITS.index(unit) < _UNITS.index(other)


def nearest(clock: Clock, when: When, anchor: datetime, step: int) -> Span | None:
    """The last occurrence that starts by `anchor`, or with a step of 1, the first that ends after it."""
    if isinstance(when, Span):
        return when
    for cycles in range(9):
        span = when.at(shift(clock.floor(anchor, when.cycle), when.cycle, cycles * step))
        if span and span.start and span.end and (span.start <= anchor if step < 0 else span.end > anchor):
            return span
    return None


@action
def latest(clock: Clock, when: When) -> Span | None:
    return nearest(clock, when, clock.today, -1)
