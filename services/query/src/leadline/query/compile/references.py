"""From a name in a query to a field, as reached from the table that is being measured."""

from collections.abc import Iterable

from rapidfuzz import process

from leadline.query.problems import Problem
from leadline.query.semantic.model import Model, Ref, Table


def nearest(wrong: str, known: Iterable[str]) -> list[str]:
    matches = process.extract(wrong, list(known), processor=str.lower, limit=3, score_cutoff=70)
    return [match for match, _, _ in matches]


def anchored(model: Model, name: str) -> Ref | None:
    """Reads `table`, `table.field` or `table.join.field`, with any number of joins."""
    first, *rest = name.split(".")
    if (table := model.tables.get(first)) is None:
        return None
    ref = Ref(table)
    for part in rest:
        if ref.field is None and part in ref.table.joins:
            ref = Ref(table, (*ref.path, ref.table.joins[part]))
        elif ref.field is None and part in ref.table.fields:
            ref = Ref(table, ref.path, ref.table.fields[part])
        else:
            return None
    return ref


def candidates(model: Model, name: str) -> list[Ref]:
    """Without a table in front, a name may belong to several."""
    exact = [ref] if (ref := anchored(model, name)) else []
    if exact and "." in name:
        return exact
    found = exact or [ref for table in model.tables if (ref := anchored(model, f"{table}.{name}"))]
    if not found:
        known = [f"{table.id}.{part}" for table in model.tables.values() for part in table.fields | table.joins]
        near = nearest(name, [*model.tables, *known])
        raise Problem("unknown_field_near" if near else "unknown_field", name=name, near=near)
    return found


def only_one(model: Model, name: str) -> Ref:
    options = candidates(model, name)
    if len(options) > 1:
        raise Problem("ambiguous_field", name=name, options=[ref.name for ref in options])
    return options[0]


def joined_thing(model: Model, name: str) -> Ref:
    """Reads a name such as `orders.customer`: the things that a table's rows point to."""
    ref = only_one(model, name)
    if ref.field or not ref.path:
        raise Problem("not_a_join", name=name)
    return ref


def resolve(model: Model, root: Table, name: str) -> Ref:
    """The table's own field, or else the one at the end of the shortest many-to-one path."""
    if name in root.fields:
        return Ref(root, (), root.fields[name])
    options = candidates(model, name)
    reached = list(dict.fromkeys(ref for option in options for ref in option.seen_from(root)))
    if not reached:
        raise Problem("unreachable", field=options[0], table=root)
    shortest = [ref for ref in reached if len(ref.path) == min(len(other.path) for other in reached)]
    if len(shortest) > 1:
        raise Problem("ambiguous_field", name=name, options=[ref.name for ref in shortest])
    return shortest[0]


def resolve_time(model: Model, root: Table, name: str) -> Ref:
    ref = resolve(model, root, name)
    if not (ref.field and ref.field.storage):
        raise Problem("not_a_time", field=ref)
    return ref


def shortest_name(model: Model, refs: list[Ref]) -> str | None:
    """The briefest name that resolves to each of these from its own root."""
    first = refs[0]
    tables = [first.root, *(join.target for join in first.path)]
    names = [Ref(tables[at], first.path[at:], first.field).name for at in reversed(range(len(tables)))]
    for name in (*names, *([first.field.id] if first.field else [])):
        try:
            if all(resolve(model, ref.root, name) == ref for ref in refs):
                return name
        except Problem:
            continue
    return None
