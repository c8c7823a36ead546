"""Guessing which field plays each of a pack's roles, from names, joins and values."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from leadline.analysis.language import Say
from leadline.contracts.errors import InvalidInput
from leadline.query.packs.amounts import Products
from leadline.query.packs.definitions import WORDS, Pack, Role, ending, likeness, meaning_of, spaced
from leadline.query.semantic.model import Field, Model, Ref, Table
from leadline.query.semantic.vocabulary import suggests

_JOIN_COST = 0.3
_PRODUCT = 1.25
"""Less than a column that is called a total, and more than a bare price."""
_MAX_CANDIDATES = 40
_FEW_VALUES = 40
_NOT_AMOUNTS = ("last", "ratio", "unordered")

Scored = Iterator[tuple[Ref, float]]
"""One with no score can be chosen, but is never the guess."""


@dataclass(frozen=True)
class Cast:
    """A role, as it is filled."""

    ref: Ref | None
    candidates: dict[str, Ref]
    likely: list[Ref]

    @property
    def value(self) -> str | None:
        return next((value for value, ref in self.candidates.items() if ref == self.ref), None)


def cast_roles(pack: Pack, model: Model, products: Products, given: dict[str, str | None], say: Say) -> dict[str, Cast]:
    for name in given.keys() - pack.roles.keys():
        raise InvalidInput(say("unknown_role", name=name, options=say.join(pack.roles)))
    cast: dict[str, Cast] = {}
    for name, role in pack.roles.items():
        origin = next((ref for other in role.origins if (ref := cast[other].ref)), None)
        scores = dict(sorted(_scored(role, origin, model, products), key=lambda item: -item[1]))
        likely = [ref for ref, score in scores.items() if score > 0]
        every = {products.get(ref.name, ref.name): ref for ref in scores}
        chosen = _named(given[name], every, role, say) if name in given else next(iter(likely), None)
        shown = {value: ref for at, (value, ref) in enumerate(every.items()) if at < _MAX_CANDIDATES or ref == chosen}
        cast[name] = Cast(chosen, shown, likely)
    return cast


def _named(value: str | None, candidates: dict[str, Ref], role: Role, say: Say) -> Ref | None:
    """By its value, or else by a name that only it has, such as its column's."""
    if not value or value in candidates:
        return candidates.get(value or "")

    def spellings(key: str, ref: Ref) -> set[str]:
        own = [ref.name, key.replace(f"{ref.root.id}.", "")]
        columns = [ref.field.column or ref.field.id] if ref.field else [*ref.path[-1].columns] if ref.path else []
        own += [*columns, *(f"{holder_of(ref).id}.{name}" for name in columns)]
        return {"".join(text.lower().split()) for text in own}

    found = [ref for key, ref in candidates.items() if "".join(value.lower().split()) in spellings(key, ref)]
    if len(found) != 1:
        options = say.join([*list(candidates)[:12], say("nothing")], "or")
        raise InvalidInput(say("unknown_candidate", value=value, role=role.label[say.language], options=options))
    return found[0]


def holder_of(ref: Ref) -> Table:
    """The table that has its column, which for a join is the one that points."""
    return ref.path[-1].source if ref.path and not ref.field else ref.table


def is_a_record(table: Table) -> bool:
    """Of something that happened. A customer's status, or a product's date, says nothing about a sale."""
    return not (table.spec.display or suggests("person", table.names.full[0].split()[-1]))


def reached_from(root: Table) -> list[Ref]:
    """Itself, and the stored tables that it has just one way to."""
    routes = root.routes.items()
    return [Ref(root, paths[0]) for table, paths in routes if len(paths) == 1 and not table.spec.first_of]


def _scored(role: Role, origin: Ref | None, model: Model, products: Products) -> Scored:
    if role.kind == "beginning":
        places = [Ref(origin.table)] if origin and origin.path and not origin.field else []
    elif origin:
        places = reached_from(origin.root)
    else:
        places = [Ref(table) for table in model.tables.values() if not table.spec.first_of]
    for place in places:
        own = place.table.names.full[0]
        is_avoided = likeness(role.not_tables, own) or (role.origins and not origin and role.kind != "record")
        bonus = 2 * likeness(role.tables, own) - _JOIN_COST * len(place.path) - ending(WORDS["line"], own) / 2
        for ref, score in _KINDS[role.kind](role, place):
            score = max(score, _PRODUCT) if ref.name in products and role.tables else score
            is_likely = score and not is_avoided and not likeness(role.not_words, *ref.names.full)
            yield ref, max(score + bonus, 0.01) if is_likely else 0


def _fields(place: Ref) -> Iterator[tuple[Ref, Field]]:
    return ((replace(place, field=field), field) for field in place.table.fields.values() if not field.part_of)


def _amounts(role: Role, place: Ref) -> Scored:
    table = place.table
    for ref, field in _fields(place):
        if field.measure and not field.measure.repeats_within and field.measure.aggregate not in _NOT_AMOUNTS:
            # The `amount` of `refunds` is a refund amount, but the `weight` of `sales` is not sales.
            whole = spaced(f"{table.names.full[0]} {field.names.full[0]}")
            other_names = [*field.names.short, *(word for word in role.words if spaced(word) == whole)]
            score = likeness(role.words, *field.names.full) or likeness(role.words, *other_names) * 0.6
            yield ref, score if table.time or is_a_record(table) else 0


def _identifier(role: Role, field: Field) -> float:
    """As `customer_id` or 客户名称 is of customers, and `customer_type` is not."""
    name = spaced(field.names.full[0])
    suffix = next((word for word in map(spaced, WORDS["identifiers"]) if name.endswith(word) and name != word), " ")
    score = ending(role.words, name.removesuffix(suffix)) or ending(role.words, name)
    return score and score + (ending(WORDS["identifiers"], name) or 1.5) - 2


def _labels(place: Ref) -> Iterator[tuple[Ref, Field]]:
    """Text and whole numbers, other than those that only lead to another table."""
    joined = {name for join in place.table.joins.values() if len(join.columns) == 1 for name in join.columns}
    for ref, field in _fields(place):
        is_a_label = field.kind in ("text", "integer", "decimal") and not (
            field.measure or field.storage or field.order
        )
        if is_a_label and field.column not in joined:
            yield ref, field


def _records(role: Role, place: Ref) -> Scored:
    """Each in its own table, so that an order counts whether or not it has lines or payments."""
    table = place.table
    name = table.names.full[0]
    # With no key, a row of `sales` may as well be a line, or a week's total.
    score = 1.1 * ending(role.words, name) if table.identity else 0.3 * ending(role.tables, name)
    for _, field in _labels(place):
        if [field.column] == table.identity:
            score = max(score, _identifier(role, field))
        else:
            yield Ref(table, (), field), _identifier(role, field) if is_a_record(table) or not place.path else 0
    yield Ref(table), score


def _people(role: Role, place: Ref) -> Scored:
    for join in place.table.joins.values():
        if len(join.columns) == 1 and not join.target.spec.first_of:
            score = max(ending(role.words, names.full[0]) for names in (join.names, join.target.names))
            yield replace(place, path=(*place.path, join)), score and score + 0.1
    is_theirs = ending(role.words, place.table.names.full[0]) and place.table.identity
    for ref, field in _labels(place):
        yield ref, 0 if is_theirs else _identifier(role, field)


def _times(role: Role, place: Ref) -> Scored:
    usual = place.root.time
    for ref, field in _fields(place):
        if field.storage and field.storage != "year":
            is_own = is_a_record(place.table) or not place.path
            yield ref, 3 if ref == usual else likeness(role.words, *field.names.full) if is_own else 0


def _beginnings(role: Role, place: Ref) -> Scored:
    """A date of birth, or of the last visit, may be the only time that users have."""
    return (
        (ref, score and likeness(role.words, *ref.names.full, *ref.names.short)) for ref, score in _times(role, place)
    )


def _statuses(role: Role, place: Ref) -> Scored:
    for ref, field in _labels(place) if is_a_record(place.table) or not place.path else ():
        if len(field.facts.values) <= _FEW_VALUES and [field.column] != place.table.identity and not field.identifies:
            is_telling = any(
                meaning_of(WORDS["statuses"], value) in ("unsold", "refunded") for value in field.facts.values
            )
            is_named = likeness(role.words, *field.names.full)
            yield ref, is_named + is_telling if is_named or ending(WORDS["state"], field.names.full[0]) else 0


_KINDS: dict[str, Callable[[Role, Ref], Scored]] = {
    "amount": _amounts,
    "record": _records,
    "person": _people,
    "time": _times,
    "beginning": _beginnings,
    "status": _statuses,
}
