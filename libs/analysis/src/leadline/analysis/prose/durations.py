"""Lengths of time, on which a rule so often turns. A passage's "10 days" is no ground for "10 months"."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from leadline.analysis.numerals import numerals
from leadline.analysis.prose.vocabulary import DURATIONS
from leadline.analysis.tokens import normalise, tokenise

_FIRST_YEAR = 1000
_STOPS = frozenset(".。;")


@dataclass(frozen=True)
class Duration:
    value: Decimal
    unit: str


def durations_in(text: str, *, implied: bool = False) -> Iterator[tuple[Duration, str]]:
    """Each with its words. The 28 of "25 days, or 28 for managers" is implied, and so is "the third day"."""
    tokens = tokenise(text := normalise(text))
    words, unit, reached = tuple(token.word for token in tokens), "", 0
    for edge in numerals(text, tokens):
        if edge.start < reached or not (edge.symbol == "number" or (implied and edge.symbol == "ordinal")):
            continue
        value = edge.value if edge.symbol == "number" else Decimal(edge.value.value)
        end, own = DURATIONS.longest(words, edge.end + (words[edge.end : edge.end + 1] == ("-",)))
        unit = next(iter(own), unit if implied and _STOPS.isdisjoint(words[reached : edge.start]) else "")
        reached = edge.end
        if unit and not (unit == "year" and value >= _FIRST_YEAR):
            yield Duration(value, unit), text[tokens[edge.start].start : tokens[end - 1].end]
