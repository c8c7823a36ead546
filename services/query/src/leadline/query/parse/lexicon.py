"""Every name and value of a project's model, and where each occurs in a question."""

import copy
from collections import defaultdict
from collections.abc import Iterable, Iterator

from rapidfuzz import process
from rapidfuzz.distance import OSA

from leadline.analysis.grammar import Edge
from leadline.analysis.tokens import Token, words_of
from leadline.query.compile.aggregates import default_function
from leadline.query.compile.formulas import Aggregate, core
from leadline.query.compile.resolver import resolve_metric
from leadline.query.parse.parts import Figure, Named, Option, Parts, Quantity, Rank
from leadline.query.parse.values import (
    SEPARATORS,
    WORD_COST,
    SpokenValue,
    significant,
    spoken_values,
    value_edges,
    value_key,
)
from leadline.query.semantic import vocabulary
from leadline.query.semantic.model import Field, Model, Ref, Segment, Table
from leadline.query.semantic.names import SHORT, Names

_VIEW_COST = 0.2
_TURNED_COST = 1.6
"""For "type of food" as a name of `food_type`: more than a field with its own table's name after it."""
_ENCROACHING_COST = 0.8
_NAMESAKE_GAIN = 0.05
_MAX_TOKENS = 24
_MAX_SPELLINGS = 6

Target = Ref | str
"""A metric is known by its key."""


def _name_key(words: Iterable[str]) -> str:
    """Without spaces, so that "check in" finds `checkin`."""
    return "".join(map(vocabulary.singular, significant(words)))


def spoken_key(phrase: str) -> str:
    """The same for two phrases that a question could not tell apart."""
    return _name_key(words_of(phrase))


def _symbol(field: Field) -> str:
    return "time" if field.storage else "measure" if field.measure else "dimension"


def _is_named_after(table: Table, field: Field) -> bool:
    """The "ad spend" is the `spend` of `ad_spend`, and not the number of its rows."""
    if not (field.measure and field.measure.aggregate in ("sum", "last")):
        return False
    whole, *own = (
        " ".join(map(vocabulary.singular, words_of(name)))
        for name in (table.names.full[0], *field.names.full, *field.names.short)
    )
    return any(whole.endswith(f" {name}") for name in own)


class Lexicon:
    def __init__(self, model: Model) -> None:
        self._names: dict[str, dict[str, dict[Target, float]]] = defaultdict(dict)
        self._values: dict[str, list[SpokenValue]] = defaultdict(list)
        self._phrases: dict[str, None] = {}
        self._counted: dict[str, Table] = {}
        for metric in model.metrics.values():
            counted = core(resolve_metric(model, metric.id))
            if isinstance(counted, Aggregate) and counted.function.startswith("count") and counted.of.field is None:
                self._counted[metric.id] = counted.of.table
            for verb, cost in vocabulary.verbs_for(metric.names.spoken()):
                self._add_phrase("earning", metric.id, verb, cost)
                if not vocabulary.suggests("verb_of_units", verb):
                    self._add_phrase("gaining", metric.id, verb, cost)
            self._add_name("metric", metric.id, metric.names)
            if "_by_" not in metric.id:  # Or it would swallow the grouping of "sales by brand".
                self._add_phrase("metric", metric.id, metric.id, SHORT)
        for segment in model.segments.values():
            members = Ref(model.tables[segment.spec.table])
            for phrase, cost in segment.names.spoken():
                self._add_value(phrase, SpokenValue(members, "in_segment", segment.id, cost, is_declared=True))
        for table in model.tables.values():
            self._add_table(table)

    def with_values(self, found: Iterable[tuple[Ref, str]]) -> "Lexicon":
        """A copy that also knows these values."""
        other = copy.copy(self)
        other._values = dict(self._values)
        for ref, value in found:
            key = value_key(words_of(value))
            other._values[key] = [*other._values.get(key, []), SpokenValue(ref, "in", value)]
        return other

    def with_segments(self, model: Model, segments: list[Segment]) -> "Lexicon":
        """A copy that also knows these, each by its one name and no synonym."""
        other = copy.copy(self)
        other._values, other._phrases = dict(self._values), dict(self._phrases)
        for segment in segments:
            name, members = segment.names.full[0], Ref(model.tables[segment.spec.table])
            value = SpokenValue(members, "in_segment", segment.id, is_declared=True)
            other._values.setdefault(value_key(words_of(name)), [value])
            other._phrases[name] = None
        return other

    def knows(self, phrase: str) -> bool:
        """As a name or a value, also in the singular."""
        *start, last = words_of(phrase) or [""]
        keys = (value_key((*start, word)) for word in (last, vocabulary.singular(last)))
        return bool(self._names.get(spoken_key(phrase))) or any(map(self._values.get, keys))

    def segments_called(self, phrase: str) -> list[str]:
        found = self._values.get(value_key(words_of(phrase)), [])
        return list(dict.fromkeys(str(item.value) for item in found if item.op == "in_segment"))

    def metrics_called(self, phrase: str) -> list[str]:
        return [
            key for key in self._names.get(_name_key(words_of(phrase)), {}).get("metric", {}) if isinstance(key, str)
        ]

    def fields_called(self, phrase: str) -> list[Ref]:
        named = self._names.get(_name_key(words_of(phrase)), {})
        return [
            ref
            for symbol in ("table", "dimension", "measure", "time")
            for ref in named.get(symbol, {})
            if isinstance(ref, Ref)
        ]

    def values_called(self, phrase: str, field: Ref) -> list[str]:
        found = self._values.get(value_key(words_of(phrase)), [])
        return list(dict.fromkeys(str(item.value) for item in found if item.ref == field))

    def spelled_like(self, words: str) -> list[str]:
        """Names and values of which the words may be a typo or a part."""
        wanted = words.casefold()
        if len(wanted) < (3 if wanted.isascii() else 2):
            return []
        cutoff = 0 if len(wanted) < 4 else 1 if len(wanted) < 8 else 2
        typos = process.extract(wanted, list(self._phrases), scorer=OSA.distance, processor=_stem, score_cutoff=cutoff)
        part = f" {wanted} " if wanted.isascii() else wanted
        longer = sorted((phrase for phrase in self._phrases if part in f" {phrase.casefold()} "), key=len)
        return list(dict.fromkeys((*(match for match, _, _ in typos), *longer)))[:_MAX_SPELLINGS]

    def _add_table(self, table: Table) -> None:
        extra = _VIEW_COST if table.relation.is_view else 0
        self._add_name("table", Ref(table), table.names, extra)
        self._add_phrase("table", Ref(table), table.id, SHORT + extra)
        if table.spec.verbs:
            self._add_name("verb", Ref(table), Names(tuple(table.spec.verbs)), extra)
        for join in table.joins.values():
            if join.is_role:
                self._add_name("table", Ref(table, (join,)), join.names, extra)
        for field in table.fields.values():
            ref = Ref(table, (), field)
            self._add_name(_symbol(field), ref, field.names, extra)
            if _is_named_after(table, field):
                self._add_name("measure", ref, Names(table.names.full), extra - _NAMESAKE_GAIN)
            if field is table.display and table.spec.display and field.names.full[0] != "full name":
                self._add_name("dimension", ref, Names(("name", "title")), extra + SHORT)
            for word, is_down in (
                vocabulary.superlatives((*field.names.full, *field.names.short)) if field.measure else ()
            ):
                self._add_phrase("greatest" if is_down else "least", ref, word, extra)
            for phrase, value in spoken_values(ref, field):
                self._add_value(phrase, value._replace(cost=value.cost + extra))
            self._phrases |= dict.fromkeys(field.facts.values)

    def _add_name(self, symbol: str, target: Target, names: Names, extra: float = 0) -> None:
        self._phrases |= dict.fromkeys((*names.full, *names.short, names.label("zh")))
        # Sales may be the rows of `sales`, but revenue is never how many there are.
        amounts = vocabulary.words_for_revenue() - {*names.full, *names.short} if symbol == "table" else ()
        for phrase, cost in (item for item in names.spoken() if item[0] not in amounts):
            self._add_phrase(symbol, target, phrase, cost + extra)
            *owner, kind = phrase.split()
            if symbol == "dimension" and owner:
                self._add_phrase(symbol, target, f"{kind} of {' '.join(owner)}", cost + extra + _TURNED_COST)

    def _add_phrase(self, symbol: str, target: Target, phrase: str, cost: float) -> None:
        known = self._names[_name_key(words_of(phrase))].setdefault(symbol, {})
        known[target] = min(cost, known.get(target, cost))

    def _add_value(self, phrase: str, value: SpokenValue) -> None:
        if key := value_key(words_of(phrase)):
            self._values[key].append(value)

    def find(self, text: str, tokens: list[Token], reserved: dict[tuple[int, int], set[str]]) -> Iterator[Edge]:
        """`reserved` holds the symbols that the grammar alone gives to each stretch."""
        words = [token.word for token in tokens]
        for start in range(len(words)):
            for end in range(start + 1, min(start + _MAX_TOKENS, len(words)) + 1):
                stretch = words[start:end]
                named = {} if {stretch[0], stretch[-1]} & SEPARATORS else self._names.get(_name_key(stretch), {})
                yield from (self._edge(symbol, named, start, end, stretch[-1]) for symbol in named)
                exact = self._values.get(value_key(stretch))
                one = [*stretch[:-1], vocabulary.singular(stretch[-1])]
                values = exact or [value for value in self._values.get(value_key(one), []) if value.is_category]
                if values:
                    written = text[tokens[start].start : tokens[end - 1].end]
                    place, symbols = (start, end), reserved.get((start, end), set())
                    yield from value_edges(values, written, place, _is_a_name(named), symbols, plural=one != stretch)

    def _encroachment(self, metric: str, cost: float, named: dict[str, dict[Target, float]]) -> float:
        """Where "customers" is a table, and only a short name of active customers, it means them all."""
        table = self._counted.get(metric)
        return _ENCROACHING_COST if table and named.get("table", {}).get(Ref(table), cost) < cost else 0

    def _edge(self, symbol: str, named: dict[str, dict[Target, float]], start: int, end: int, last_word: str) -> Edge:
        targets = named[symbol]
        options = tuple(Option(target, cost) for target, cost in targets.items() if isinstance(target, Ref))
        value: Quantity | Named | Parts
        if symbol in ("metric", "earning", "gaining"):
            figures = tuple(
                Figure(key, cost + self._encroachment(key, cost, named), kind_of=self._counted.get(key))
                for key, cost in targets.items()
                if isinstance(key, str)
            )
            value = Quantity(figures, is_verb=symbol == "earning")
        elif symbol in ("greatest", "least"):
            figures = tuple(
                Figure(f"{default_function(ref) or 'max'}({ref.name})", cost, usual=ref) for ref, cost, _ in options
            )
            symbol, value = "superlative", (Rank(symbol == "greatest"), Quantity(figures, ranks=True, of_own_rows=True))
        else:
            is_a_table = any(cost == 0 for cost in named.get("table", {}).values())
            value = Named(options, plural=vocabulary.singular(last_word) != last_word, also_a_table=is_a_table)
        return Edge(symbol, start, end, value, WORD_COST)


def _stem(text: str) -> str:
    return text.casefold().removesuffix("s")


def _is_a_name(named: dict[str, dict[Target, float]]) -> bool:
    """Words such as "shipped" and "active" name a time or a flag, and are no less likely to be values for that."""
    targets = (
        target
        for symbol, found in named.items()
        if symbol not in ("time", "verb", "earning", "gaining", "greatest", "least")
        for target in found
    )
    return any(not (isinstance(target, Ref) and target.field and target.field.is_flag) for target in targets)
