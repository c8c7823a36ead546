"""From a phrase such as "last month" or 3月1日到15日 to the days that it means."""

import functools
from collections.abc import Iterable
from pathlib import Path

from leadline.analysis.grammar import Edge, Grammar
from leadline.analysis.numerals import numerals
from leadline.analysis.periods.actions import ACTIONS
from leadline.analysis.periods.calendar import Clock, Span
from leadline.analysis.tokens import Token, normalise, tokenise


@functools.cache
def _grammar() -> Grammar:
    return Grammar((Path(__file__).parent / "words").glob("*.yaml"), ACTIONS)


def find_periods(tokens: list[Token], numbers: Iterable[Edge], clock: Clock) -> dict[tuple[int, int], list[Span]]:
    """The best readings of every stretch of tokens that names a period. More than one is an ambiguity."""
    found: dict[tuple[int, int], list[Edge]] = {}
    for edges in _grammar().parse(tokens, numbers, clock):
        for edge in edges:
            if edge.symbol == "period" and all(
                1000 <= end.year < 9000 for end in (edge.value.start, edge.value.end) if end
            ):
                found.setdefault((edge.start, edge.end), []).append(edge)
    return {
        place: sorted((edge.value for edge in edges if edge.cost == min(e.cost for e in edges)), key=repr)
        for place, edges in found.items()
    }


def read_period(phrase: str, clock: Clock) -> list[Span]:
    text = normalise(phrase)
    tokens = tokenise(text)
    return find_periods(tokens, numerals(text, tokens), clock).get((0, len(tokens)), [])
