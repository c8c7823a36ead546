"""Every name and value of a project's model, and where each occurs in a question."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from leadline.analysis.grammar import Edge
from leadline.analysis.tokens import Token, words_of
from leadline.query.parse.parts import Figure, Named, Option, Quantity, Restriction, Test
from leadline.query.semantic import vocabulary
from leadline.query.semantic.model import Field, Model, Ref, Table
from leadline.query.semantic.names import SHORT, Names
from leadline.query.semantic.schema import DimensionSpec

WORD_COST = 2.0
"""Each name or value in a reading costs this, so that one long match beats two short ones."""
_VIEW_COST = 0.2
_ADJECTIVE_COST = 0.5
_MAX_TOKENS = 24
_CATEGORY_SIZE = 100
_SEPARATORS = frozenset("_-'")
_OPPOSITES = ("in", "un", "non")


class _Value(NamedTuple):
    ref: Ref
    value: str | bool
    cost: float
    is_category: bool


def _name_key(words: Iterable[str]) -> str:
    """Without spaces, so that "check in" finds `checkin`."""
    return "".join(vocabulary.singular(word) for word in words if word not in _SEPARATORS)


def value_key(words: Iterable[str]) -> str:
    """Other signs stay, because C, C# and C++ are three values."""
    words = list(words)
    return " ".join(word for at, word in enumerate(words) if word not in _SEPARATORS or at in (0, len(words) - 1))


def _symbol(field: Field) -> str:
    return "time" if field.storage else "measure" if field.measure else "dimension"


class Lexicon:
    def __init__(self, model: Model) -> None:
        self._names: dict[str, dict[str, dict[Ref | str, float]]] = defaultdict(dict)
        self._values: dict[str, list[_Value]] = defaultdict(list)
        self.phrases: set[str] = set()
        """For suggesting what a mistyped word may have been."""
        for metric in model.metrics.values():
            self._add_name("metric", metric.id, metric.names)
        for table in model.tables.values():
            self._add_table(table)

    def with_values(self, found: Iterable[tuple[Ref, str]]) -> "Lexicon":
        """A copy that also knows these values."""
        copy = object.__new__(Lexicon)
        copy._names, copy.phrases = self._names, self.phrases
        copy._values = dict(self._values)
        for ref, value in found:
            key = value_key(words_of(value))
            copy._values[key] = [*copy._values.get(key, []), _Value(ref, value, 0, _is_category(ref))]
        return copy

    def _add_table(self, table: Table) -> None:
        extra = _VIEW_COST if table.relation.is_view else 0
        self._add_name("table", Ref(table), table.names, extra)
        for join in table.joins.values():
            if join.is_role:
                self._add_name("table", Ref(table, (join,)), join.names, extra)
        for field in table.fields.values():
            ref = Ref(table, (), field)
            self._add_name(_symbol(field), ref, field.names, extra)
            if isinstance(field.spec, DimensionSpec) and not field.storage:
                for phrase, value, cost in _spoken_values(field, field.spec):
                    if key := value_key(words_of(phrase)):
                        self._values[key].append(_Value(ref, value, cost + extra, _is_category(ref)))
                if _is_category(ref):
                    self.phrases.update(field.facts.values)

    def _add_name(self, symbol: str, target: Ref | str, names: Names, extra: float = 0) -> None:
        self.phrases.update((*names.full, *names.short))
        for phrase, cost in names.spoken():
            known = self._names[_name_key(words_of(phrase))].setdefault(symbol, {})
            known[target] = min(cost + extra, known.get(target, cost + extra))

    def find(self, text: str, tokens: list[Token], reserved: dict[tuple[int, int], set[str]]) -> Iterator[Edge]:
        """`reserved` holds the symbols that the grammar alone gives to each stretch."""
        words = [token.word for token in tokens]
        for start in range(len(words)):
            for end in range(start + 1, min(start + _MAX_TOKENS, len(words)) + 1):
                stretch = words[start:end]
                named = {} if {stretch[0], stretch[-1]} & _SEPARATORS else self._names.get(_name_key(stretch), {})
                for symbol, targets in named.items():
                    yield Edge(symbol, start, end, _meaning(targets, stretch[-1]), WORD_COST)
                if values := self._values_of(stretch):
                    written = text[tokens[start].start : tokens[end - 1].end]
                    symbols = reserved.get((start, end), set())
                    # "Monthly" and "new" may be values as well as grammar, and then neither reading comes first.
                    if is_adjective := "adjective" in symbols:
                        values = [value._replace(cost=value.cost + _ADJECTIVE_COST) for value in values]
                    taken = bool(named.keys() - {"time"} or symbols) and not is_adjective
                    yield from _value_edges(values, written, start, end, taken)

    def _values_of(self, words: list[str]) -> list[_Value]:
        if exact := self._values.get(value_key(words)):
            return exact
        plural = self._values.get(value_key([*words[:-1], vocabulary.singular(words[-1])]), [])
        return [value for value in plural if value.is_category]


def _is_category(ref: Ref) -> bool:
    """One of a few kinds, as against the name of one of many things."""
    assert ref.field
    return len(ref.field.facts.values) <= _CATEGORY_SIZE


def _spoken_values(field: Field, spec: DimensionSpec) -> Iterator[tuple[str, str | bool, float]]:
    for value in dict.fromkeys((*field.facts.values, *spec.values)):
        if field.kind == "text":
            yield value, value, 0
        yield from ((name, value, 0) for name in spec.values.get(value, []))
        if len(field.facts.values) <= 3 * _CATEGORY_SIZE:
            others = (
                *vocabulary.country_names(field.names.full[0], value),
                *vocabulary.to_chinese(value),
                *vocabulary.same_word(value),
            )
            yield from ((name, value, SHORT / 3) for name in others)
    if field.kind == "boolean":
        for name, cost in field.names.spoken():
            yield name, True, cost
            yield from ((f"{prefix}{name}", False, cost) for prefix in _OPPOSITES)


def _meaning(targets: dict[Ref | str, float], last_word: str) -> Named | Quantity:
    figures = tuple(Figure(target, cost) for target, cost in targets.items() if isinstance(target, str))
    options = tuple(Option(target, cost) for target, cost in targets.items() if isinstance(target, Ref))
    return Quantity(figures) if figures else Named(options, plural=vocabulary.singular(last_word) != last_word)


def _value_edges(values: list[_Value], written: str, start: int, end: int, taken: bool) -> Iterator[Edge]:
    """Any match counts after its field's name. Alone, one that could be an everyday word must look meant."""

    def looks_meant(value: _Value) -> bool:
        if isinstance(value.value, bool):
            return True
        if written.replace(".", "").isdigit() and "." not in written:
            return False
        as_stored = written == value.value and not written.islower()
        if taken or (len(written) <= 2 and written.isascii()):
            return value.is_category and (as_stored or (written.isupper() and len(written) > 1)) and start > 0
        return value.is_category or end - start > 1 or (start > 0 and not written.islower())

    meant = [value for value in values if looks_meant(value)]
    after_word = [value for value in values if value in meant or not (taken or len(written) <= 2 or written.isdigit())]
    for symbol, chosen in (("value", meant), ("introduced_value", after_word), ("any_value", values)):
        by_field: dict[Ref, list[_Value]] = defaultdict(list)
        for value in chosen:
            by_field[value.ref].append(value)
        tests = tuple(
            Test(
                ref,
                "in",
                tuple(dict.fromkeys(v.value for v in same)),
                min(v.cost for v in same),
                same[0].is_category,
            )
            for ref, same in by_field.items()
        )
        if tests:
            yield Edge(symbol, start, end, Restriction(tests), WORD_COST)
