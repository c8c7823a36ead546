"""The ways to read a whole question as a row of clauses."""

import functools
import itertools
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from leadline.analysis.grammar import Edge, Grammar
from leadline.analysis.numerals import numerals
from leadline.analysis.periods.calendar import Clock
from leadline.analysis.periods.phrases import find_periods
from leadline.analysis.tokens import Token, normalise, tokenise
from leadline.query.parse.actions import ACTIONS
from leadline.query.parse.lexicon import WORD_COST, Lexicon
from leadline.query.parse.parts import Parts, Period
from leadline.query.semantic.model import Model

MAX_TOKENS = 120
_KEPT = 60
_CLAUSE_COST = 0.05
_TOO_WEAK = ("any_value", "introduced_value", "introduced_values", "any_values", "counter", "scale", "vague")
"""Outside a clause, these are as likely to be part of an unknown word as to mean anything."""


@functools.cache
def _grammar() -> Grammar:
    return Grammar((Path(__file__).parent / "words").glob("*.yaml"), ACTIONS)


@dataclass(frozen=True)
class Chart:
    text: str
    tokens: list[Token]
    edges: list[list[Edge]]

    def readings(self) -> list[tuple[float, Parts]]:
        """Those that account for every word, cheapest first."""
        best: list[list[tuple[float, Parts]]] = [[] for _ in self.tokens] + [[(0, ())]]
        for start in reversed(range(len(self.tokens))):
            found: dict[Parts, float] = {}
            for edge in self.edges[start]:
                if edge.symbol == "clause":
                    own = edge.value if isinstance(edge.value, tuple) else (edge.value,)
                    for cost, rest in best[edge.end]:
                        parts, total = (*own, *rest), cost + edge.cost + _CLAUSE_COST
                        found[parts] = min(total, found.get(parts, total))
            best[start] = sorted(((cost, parts) for parts, cost in found.items()), key=lambda item: item[0])[:_KEPT]
        return best[0]

    def unknown(self) -> list[tuple[int, int]]:
        """The stretches of text that are left over when as much as possible has a meaning."""
        gaps: list[tuple[int, ...]] = [() for _ in range(len(self.tokens) + 1)]
        for start in reversed(range(len(self.tokens))):
            known = [gaps[edge.end] for edge in self.edges[start] if edge.symbol not in _TOO_WEAK]
            gaps[start] = min([*known, (start, *gaps[start + 1])], key=len)
        stretches: list[tuple[int, int]] = []
        for at in gaps[0]:
            begins = stretches.pop()[0] if at - 1 in gaps[0] else self.tokens[at].start
            stretches.append((begins, self.tokens[at].end))
        return stretches


def read(question: str, model: Model, lexicon: Lexicon, clock: Clock) -> Chart:
    text = normalise(question)
    tokens = tokenise(text)
    if len(tokens) > MAX_TOKENS:
        return Chart(text, [], [[]])
    seeds = list(numerals(text, tokens))
    for (start, end), spans in find_periods(tokens, seeds, clock).items():
        phrase = text[tokens[start].start : tokens[end - 1].end]
        seeds.append(Edge("period", start, end, Period(phrase, tuple(spans)), WORD_COST))
    grammar = _grammar()
    reserved = defaultdict(set)
    for edge in itertools.chain.from_iterable(grammar.parse(tokens, seeds, model)):
        reserved[edge.start, edge.end].add(edge.symbol)
    seeds += lexicon.find(text, tokens, reserved)
    return Chart(text, tokens, grammar.parse(tokens, seeds, model))
