"""From a phrase such as "last month" or 3月1日到15日 to the days that it means."""

import functools
import itertools
from collections import defaultdict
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
    found: dict[tuple[int, int], list[Edge]] = defaultdict(list)
    for edge in itertools.chain.from_iterable(_grammar().parse(tokens, numbers, clock)):
        if edge.symbol == "period" and _is_plausible(edge.value):
            found[edge.start, edge.end].append(edge)
    return {place: _cheapest(edges) for place, edges in found.items()}


def read_period(phrase: str, clock: Clock) -> list[Span]:
    """For a text that is known to be a period, so that forms such as 2024.3 cannot be mere numbers."""
    text = normalise(phrase)
    tokens = tokenise(text)
    from_the_start = _grammar().parse(tokens, numerals(text, tokens), clock)[0]
    whole = [edge for edge in from_the_start if edge.end == len(tokens) and edge.symbol in ("period", "lone_period")]
    return _cheapest([edge for edge in whole if _is_plausible(edge.value)])


def _is_plausible(span: Span) -> bool:
    return all(1000 <= end.year < 9000 for end in (span.start, span.end) if end)


def _cheapest(edges: list[Edge]) -> list[Span]:
    lowest = min((edge.cost for edge in edges), default=0)
    return sorted({edge.value for edge in edges if edge.cost == lowest}, key=repr)
