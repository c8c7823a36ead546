"""The words that stand for a filter, and when a word that could be one really looks like one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from leadline.analysis.grammar import Edge
from leadline.contracts.query import Operator
from leadline.query.parse.parts import Restriction, Test
from leadline.query.semantic import vocabulary
from leadline.query.semantic.model import Field, Ref
from leadline.query.semantic.names import SHORT
from leadline.query.semantic.schema import DimensionSpec

WORD_COST = 2.0
"""Each name or value in a reading costs this, so that one long match beats two short ones."""
SEPARATORS = frozenset("_-'")
_JOINERS = SEPARATORS | {"过", "了"}
_CATEGORY_SIZE = 100
_ADJECTIVE_COST = 0.5
_STAMP_COST = 0.8
_OPPOSITES = ("in", "un", "non", "未", "不")


class SpokenValue(NamedTuple):
    ref: Ref
    op: Operator
    value: str | bool | None
    cost: float = 0
    is_declared: bool = False
    """Whether the model gives this word, as against its merely occurring in the data."""

    @property
    def is_category(self) -> bool:
        """One of a few kinds, as against the name of one of many things."""
        return self.ref.field is None or len(self.ref.field.facts.values) <= _CATEGORY_SIZE


def significant(words: Iterable[str]) -> list[str]:
    """Without what only joins words: a hyphen, or the 过 of 下过单. Other signs stay, for C, C# and C++."""
    words = list(words)
    return [word for at, word in enumerate(words) if word not in _JOINERS or at in (0, len(words) - 1)]


def value_key(words: Iterable[str]) -> str:
    return " ".join(significant(words))


def spoken_values(ref: Ref, field: Field) -> Iterator[tuple[str, SpokenValue]]:
    spec = field.spec
    if field.kind == "boolean":
        for name, cost in field.names.spoken():
            yield name, SpokenValue(ref, "in", True, cost, is_declared=True)
            yield from ((f"{no}{name}", SpokenValue(ref, "in", False, cost, True)) for no in _OPPOSITES)
    elif field.storage and ref.table.spec.time != field.id:
        # A deleted account is one that has a `deleted_at`.
        for name in (name for name in field.names.short if name.endswith(("ed", "paid")) and " " not in name):
            yield name, SpokenValue(ref, "not_null", None, _STAMP_COST, is_declared=True)
            yield f"un{name}", SpokenValue(ref, "is_null", None, _STAMP_COST, is_declared=True)
    elif isinstance(spec, DimensionSpec) and not field.storage:
        for value in dict.fromkeys((*field.facts.values, *spec.values)):
            yield from ((name, SpokenValue(ref, "in", value, is_declared=True)) for name in spec.values.get(value, []))
            # "Monday" is a period, and "Mondays" a filter.
            if field.kind == "text" and not field.part_of:
                yield value, SpokenValue(ref, "in", value)
                others = vocabulary.other_names(field.names.full[0], value) if len(field.facts.values) <= 300 else []
                yield from ((name, SpokenValue(ref, "in", value, SHORT / 3)) for name in others)


def value_edges(
    values: list[SpokenValue], written: str, place: tuple[int, int], is_a_name: bool, symbols: set[str], plural: bool
) -> Iterator[Edge]:
    """Any match counts after its field's name. Elsewhere, one that could be an everyday word must look meant."""
    start, end = place
    # "Monthly" and "new" may be values as well as grammar, and then neither reading comes first.
    if is_adjective := "adjective" in symbols:
        values = [value._replace(cost=value.cost + _ADJECTIVE_COST) for value in values]
    is_taken = (is_a_name or bool(symbols)) and not is_adjective
    is_short = len(written) <= 2 and written.isascii()

    def looks_meant(value: SpokenValue) -> bool:
        if value.is_declared:
            return not is_a_name or value.ref.field is None or value.ref.field.part_of is not None
        if written.isdigit():
            return False
        as_stored = written == value.value and not written.islower()
        if is_taken:
            is_marked = (as_stored and (start > 0 or is_short)) or (written.isupper() and len(written) > 1)
            return value.is_category and is_marked
        if is_short:
            return as_stored or (written.isupper() and len(written) > 1)
        return value.is_category or end - start > 1 or not written.islower()

    meant = [value for value in values if looks_meant(value)]
    introduced = meant if is_taken or is_short or written.isdigit() else values
    for symbol, chosen in (("value", meant), ("introduced_value", introduced), ("any_value", values)):
        if tests := tuple(_tests(chosen)):
            yield Edge(symbol, start, end, Restriction(tests, plural=plural), WORD_COST)


def _tests(values: list[SpokenValue]) -> Iterator[Test]:
    by_field: dict[tuple[Ref, Operator], list[SpokenValue]] = defaultdict(list)
    for value in values:
        by_field[value.ref, value.op].append(value)
    for (ref, op), same in by_field.items():
        stored = tuple(dict.fromkeys(item.value for item in same if item.value is not None))
        yield Test(ref, op, stored, min(item.cost for item in same), same[0].is_category)
