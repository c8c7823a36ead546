"""A small chart parser, whose words and rules come from a data file for each language.

A file has `words`, which maps a symbol to its values and the ways to say each, and `rules`, which maps a
symbol to actions and the patterns that call each. In a pattern, `(a|b)` is a choice, `[a]` is optional,
`<symbol>` or `<name:symbol>` passes a part to the action, `<_:symbol>` passes nothing, `{name=text}` passes
a constant, `\\x` is the sign x itself, and a final `~2` makes the rule cost more.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from leadline.analysis.language import read_words
from leadline.analysis.tokens import Token, words_of

Action = Callable[..., Hashable | None]
"""Takes the context and the parts. Returns the value, `Either` of several, or None if the parts do not fit."""

_PIECE = re.compile(r"<[\w:]+>|[()\[\]|]|\\.|[^\s()\[\]|<\\]+")
_CONSTANT = re.compile(r"\{(\w+)=(-?\w+)\}")
_MAX_EDGES = 20_000


class Either(tuple[Hashable, ...]):
    """Several readings of the same words."""


class Edge(NamedTuple):
    symbol: str
    start: int
    end: int
    value: Any
    cost: float = 0


class _Rule(NamedTuple):
    symbol: str
    action: Action
    names: tuple[str, ...]
    constants: dict[str, str]
    cost: float


@dataclass
class _Node:
    words: dict[str, "_Node"] = field(default_factory=lambda: defaultdict(_Node))
    symbols: dict[str, "_Node"] = field(default_factory=lambda: defaultdict(_Node))
    rules: list[_Rule] = field(default_factory=list)


def _expand(pieces: Iterator[str]) -> list[tuple[str, ...]]:
    """Every sequence that a pattern allows, up to its closing bracket."""
    done: list[tuple[str, ...]] = []
    current: list[tuple[str, ...]] = [()]
    for piece in pieces:
        if piece in ")]":
            break
        if piece == "|":
            done, current = done + current, [()]
            continue
        if piece in "([":
            options = _expand(pieces) + ([()] if piece == "[" else [])
        else:
            options = [(piece,) if piece[0] == "<" else tuple(words_of(piece.removeprefix("\\")))]
        current = [start + option for start in current for option in options]
    return done + current


def _constant(context: object, value: str) -> str:
    return value


def _same(context: object, **parts: Hashable) -> Hashable:
    [value] = parts.values()
    return value


class Grammar:
    def __init__(self, files: Iterable[Path], actions: Mapping[str, Action]) -> None:
        self._root = _Node()
        self.words: set[str] = set()
        actions = {"same": _same, **actions}
        for path in sorted(files):
            content = read_words(path)
            for symbol, values in content.get("words", {}).items():
                for value, patterns in values.items():
                    for pattern in patterns:
                        self._add(symbol, _constant, pattern, {"value": value})
            for symbol, rules in content.get("rules", {}).items():
                for action, patterns in rules.items():
                    for pattern in patterns:
                        self._add(symbol, actions[action], pattern, dict(_CONSTANT.findall(pattern)))

    def _add(self, symbol: str, action: Action, pattern: str, constants: dict[str, str]) -> None:
        body, _, cost = _CONSTANT.sub("", pattern).partition(" ~")
        for sequence in _expand(iter(_PIECE.findall(body))):
            node, names = self._root, []
            for element in sequence:
                if len(element) > 1 and element[0] == "<":
                    name, _, part = element[1:-1].partition(":")
                    names.append(name)
                    node = node.symbols[part or name]
                else:
                    node = node.words[element]
                    self.words.add(element)
            node.rules.append(_Rule(symbol, action, tuple(names), constants, float(cost or 0)))

    def parse(self, tokens: list[Token], seeds: Iterable[Edge], context: object) -> list[list[Edge]]:
        """Everything that can be read, listed by where it starts, each at its lowest cost."""
        chart = _Chart(tokens, context)
        waiting: dict[int, list[Edge]] = defaultdict(list)
        for seed in seeds:
            waiting[seed.start].append(seed)
        # From right to left, so that all that a rule can go on to is already known.
        for start in reversed(range(len(tokens))):
            chart.fill(start, waiting[start], self._root)
        return chart.edges


class _Chart:
    def __init__(self, tokens: list[Token], context: object) -> None:
        self._words = [token.word for token in tokens] + [""]
        self._context = context
        self._budget = _MAX_EDGES
        self.edges: list[list[Edge]] = [[] for _ in self._words]

    def fill(self, start: int, agenda: list[Edge], root: _Node) -> None:
        best: dict[tuple[str, int, Hashable], Edge] = {}
        if after_word := root.words.get(self._words[start]):
            self._walk(after_word, start, start + 1, (), 0, agenda)
        while agenda:
            self._budget -= 1
            if self._budget < 0:
                # Some readings without the others could hide a tie, so there are none.
                return
            edge = agenda.pop()
            key = edge.symbol, edge.end, edge.value
            if key not in best or edge.cost < best[key].cost:
                best[key] = edge
                if after_symbol := root.symbols.get(edge.symbol):
                    self._walk(after_symbol, start, edge.end, (edge.value,), edge.cost, agenda)
        self.edges[start] = list(best.values())

    def _walk(self, node: _Node, start: int, at: int, values: tuple[Any, ...], cost: float, found: list[Edge]) -> None:
        for rule in node.rules:
            parts = {name: value for name, value in zip(rule.names, values, strict=True) if name != "_"}
            value = rule.action(self._context, **parts, **rule.constants)
            for reading in value if isinstance(value, Either) else (value,):
                if reading is not None:
                    found.append(Edge(rule.symbol, start, at, reading, cost + rule.cost))
        if after_word := node.words.get(self._words[at]):
            self._walk(after_word, start, at + 1, values, cost, found)
        if node.symbols:
            for edge in self.edges[at]:
                if after_symbol := node.symbols.get(edge.symbol):
                    self._walk(after_symbol, start, edge.end, (*values, edge.value), cost + edge.cost, found)
