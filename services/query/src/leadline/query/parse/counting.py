"""Things can also be counted through the rows that point to them, as in "customers with orders in May"."""

from collections.abc import Iterator

from leadline.query.parse.intent import Intent
from leadline.query.parse.parts import Figure
from leadline.query.semantic.model import Model, Ref, Table

_NAMED_COST = 1.0
_UNASKED_COST = 4.0


def recounts(figure: Figure, intent: Intent, model: Model) -> Iterator[Figure]:
    yield figure
    if figure.counts is None or figure.counts.path or not figure.counts.table.identity:
        return
    thing = figure.counts.table
    named = {option.ref.root for mention in intent.mentions for option in mention.of.options}
    named |= {option.ref.root for part in intent.groupings for option in part.of.options if option.qualified}
    others = named or intent.groupings or intent.restrictions
    for table in model.tables.values() if others else ():
        if table is not thing and (table in named or _links(table, thing)):
            cost = figure.cost + (_NAMED_COST if table in named else _UNASKED_COST)
            for ref in Ref(thing).seen_from(table):
                yield Figure(f"count({ref.name})", cost + len(ref.path), ref, unasked=table not in named)


def _links(table: Table, thing: Table) -> bool:
    """Whether its rows only tie the thing to others, as a playlist's tracks or an order's lines do."""
    if len(table.joins) < 2 or not any(join.target is thing for join in table.joins.values()):
        return False
    joined = {column for join in table.joins.values() for column in join.columns}
    only_ids = all(field.column in (*joined, *table.spec.key) for field in table.fields.values())
    return only_ids or table.names.full[0].startswith(f"{thing.names.full[0]} ")
