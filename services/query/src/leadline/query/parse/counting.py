"""Things can also be counted through the rows that point to them, as in "customers with orders in May"."""

from collections.abc import Iterator

from leadline.query.parse.intent import Intent
from leadline.query.parse.parts import Figure, Grouping, Mention, Qualifier, Restriction
from leadline.query.semantic import vocabulary
from leadline.query.semantic.model import Model, Ref, Table
from leadline.query.semantic.names import Names

_NAMED_COST = 1.0
_UNASKED_COST = 4.0


def plain_link(part: Qualifier) -> set[Table]:
    """The tables that a qualifier may name, if it asks for no more than having rows there."""
    return (
        set() if part.op or part.negated else {figure.counts.root for figure in part.quantity.options if figure.counts}
    )


def people_behind(table: Table | None) -> list[Ref]:
    """The nearest people that its rows belong to. None if the rows are people themselves."""
    if table is None or _is_a_person(table.names):
        return []
    people = [Ref(table, path) for other, paths in table.routes.items() if _is_a_person(other.names) for path in paths]
    ids = [Ref(table, (), field) for field in table.fields.values() if field.identifies and _is_a_person(field.names)]
    people = people or ids
    return [ref for ref in people if len(ref.path) == min(len(other.path) for other in people)]


def _is_a_person(names: Names) -> bool:
    return vocabulary.suggests("person", names.full[0].removesuffix(" id").split()[-1])


def recounts(figure: Figure, intent: Intent, model: Model) -> Iterator[Figure]:
    yield figure
    if figure.counts is None or figure.counts.path or not figure.counts.table.identity:
        return
    thing = figure.counts.table
    named = {option.ref.root for mention in intent.all(Mention) for option in mention.of.options}
    named |= {option.ref.root for part in intent.all(Grouping) for option in part.of.options if option.qualified}
    named |= {option.ref.root for option in intent.time.of.options} if intent.time else set()
    named = named.union(*map(plain_link, intent.all(Qualifier)))
    others = named or any(isinstance(part, Grouping | Restriction) for part in intent.parts)
    for table in model.tables.values() if others else ():
        points_to_it = any(join.target is thing for join in table.joins.values())
        if table is not thing and (table in named or points_to_it):
            cost = figure.cost + (_NAMED_COST if table in named else _UNASKED_COST)
            for ref in Ref(thing).seen_from(table):
                yield Figure(f"count({ref.name})", cost + len(ref.path), ref, unasked=table not in named)
