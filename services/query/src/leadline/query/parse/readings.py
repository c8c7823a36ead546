"""The ways to read a whole question as a row of clauses."""

import functools
import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from leadline.analysis.grammar import Edge, Grammar
from leadline.analysis.numerals import numerals
from leadline.analysis.periods.calendar import Clock
from leadline.analysis.periods.phrases import find_periods
from leadline.analysis.tokens import Token, normalise, tokenise
from leadline.query.compile.resolver import tables_of
from leadline.query.parse.actions import ACTIONS
from leadline.query.parse.lexicon import Lexicon
from leadline.query.parse.parts import Parts, Period
from leadline.query.parse.values import WORD_COST
from leadline.query.semantic import vocabulary
from leadline.query.semantic.model import Model, Table

MAX_TOKENS = 120
_KEPT = 60
_CLAUSE_COST = 0.05
_LONGER = 0.001
"""So that "the last week" and "last week" are not two readings."""
_QUOTES = {'"': '"', "'": "'", "「": "」", "《": "》"}
_ACTIVITY = re.compile("|".join(vocabulary.activity_words()), re.IGNORECASE)
_TOO_WEAK = (
    "text",
    "searched",
    "any_value",
    "introduced_value",
    "introduced_values",
    "any_values",
    "counter",
    "scale",
    "vague",
)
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
        runs: list[list[Token]] = []
        for at in gaps[0]:
            runs.append([*(runs.pop() if at - 1 in gaps[0] else []), self.tokens[at]])
        # A run of the grammar's own words is known, though it fits nowhere here.
        runs = [run for run in runs if not all(t.word.isascii() and t.word in _grammar().words for t in run)]
        return [(run[0].start, run[-1].end) for run in runs]

    def tables(self, model: Model) -> Counter[Table]:
        """Those that the words may be about, each weighted by how surely."""
        scores: Counter[Table] = Counter()
        for edge in itertools.chain.from_iterable(self.edges):
            tables: list[Table] = []
            if edge.symbol == "metric":
                tables = [table for figure in edge.value.options for table in tables_of(model, figure.formula)]
            elif edge.symbol in ("table", "dimension", "measure", "value"):
                tables = [option.ref.table for option in edge.value.options]
            scores.update({table: 1000 // len(tables) for table in tables})
        return scores

    def lacks_a_metric(self) -> bool:
        """Whether all the rest is in order, so that the unknown words stand where the metric should."""
        symbols = {edge.symbol for edge in itertools.chain.from_iterable(self.edges)}
        return len(self.unknown()) == 1 and "quantity" not in symbols and bool(symbols & {"when", "groups"})

    def undefined_activity(self) -> str | None:
        """The unknown name in "the Spring Festival campaign" or 春节活动."""
        for start, end in self.unknown():
            for match in _ACTIVITY.finditer(self.text):
                if start < match.start() <= end + 1:
                    return self.text[start : match.end()]
        return None


def _free_text(text: str, tokens: list[Token]) -> Iterator[Edge]:
    """What "contains" may look for: a single word, or anything in quotes."""
    for start, token in enumerate(tokens):
        if token.word.isalnum():
            yield Edge("text", start, start + 1, text[token.start : token.end], WORD_COST + 1)
        closing = _QUOTES.get(token.word)
        if end := next((at for at in range(start + 2, len(tokens)) if tokens[at].word == closing), None):
            yield Edge("text", start, end + 1, text[token.end : tokens[end].start], WORD_COST)


def read(question: str, model: Model, lexicon: Lexicon, clock: Clock) -> Chart:
    text = normalise(question)
    tokens = tokenise(text)
    if len(tokens) > MAX_TOKENS:
        return Chart(text, [], [[]])
    seeds = list(numerals(text, tokens))
    for (start, end), spans in find_periods(tokens, seeds, clock).items():
        phrase = text[tokens[start].start : tokens[end - 1].end]
        # "Payments over 2000" is about a round amount, where "revenue over 2023" is about a year.
        if start and tokens[start - 1].word == "over" and phrase.isdigit() and phrase.endswith("00"):
            continue
        seeds.append(Edge("period", start, end, Period(phrase, tuple(spans)), WORD_COST - _LONGER * (end - start)))
    grammar = _grammar()
    reserved = defaultdict(set)
    for edge in itertools.chain.from_iterable(grammar.parse(tokens, seeds, model)):
        reserved[edge.start, edge.end].add(edge.symbol)
    # The 一 of 一共 is no number: 上周一共 is not a Monday, nor 客户一共 the first customer.
    words = {start + 1 for (start, end), symbols in reserved.items() if "filler" in symbols and end > start + 1}
    seeds = [e for e in seeds if not (e.end in words and tokens[e.end - 1].word == "一")]
    seeds += [*lexicon.find(text, tokens, reserved), *_free_text(text, tokens)]
    return Chart(text, tokens, _without_swallowed(grammar.parse(tokens, seeds, model), text, tokens))


def _without_swallowed(edges: list[list[Edge]], text: str, tokens: list[Token]) -> list[list[Edge]]:
    """In capitals, "US" and "IT" are names, and never the empty words "us" and "it"."""
    values = {edge.start for row in edges for edge in row if edge.symbol == "value"}
    words = [text[token.start : token.end] for token in tokens]
    marked = {at for at, word in enumerate(words) if word.isupper() and len(word) > 1}
    marked &= values if text.isupper() else marked

    def swallows(edge: Edge) -> bool:
        return edge.symbol == "clause" and edge.value == () and not marked.isdisjoint(range(edge.start, edge.end))

    return [[edge for edge in row if not swallows(edge)] for row in edges]
