"""What "with no orders" and "who spent over 100" become: a test of each group, or of each thing."""

from dataclasses import dataclass, field

from leadline.contracts.query import Filter, Related
from leadline.query.compile.resolver import tables_of
from leadline.query.parse.intent import Intent
from leadline.query.parse.parts import Figure, Grouping, Mention, Named, Qualifier, Restriction
from leadline.query.parse.reaching import Costed, Reach, cheapest
from leadline.query.parse.timing import said
from leadline.query.problems import InFull, Problem
from leadline.query.semantic.model import Ref, Table

_RELATED_COST = 2.5
"""More than counting through the rows themselves, which also lets the question group by them."""


@dataclass(frozen=True)
class Effect:
    filters: list[Filter] = field(default_factory=list)
    related: list[Related] = field(default_factory=list)
    having: list[Filter] = field(default_factory=list)


def threshold(part: Qualifier, figure: Figure) -> Filter:
    return Filter(field=figure.formula, op=part.op or "gt", values=list(part.values) or [0])


def mentioned(part: Mention, reach: Reach, present: bool = True) -> Costed[Effect]:
    """Naming a table that only some rows point to means those rows."""
    options: Costed[Effect] = []
    for option in part.of.options:
        seen = [option.ref.seen_from(root) for root in reach.roots]
        if all(seen) and (present or seen[0][0].path):
            names = [name for _, name in reach.field(Named((option,)))]
            is_optional = any(join.is_optional for refs in seen for join in refs[0].path)
            tests = [[Filter(field=name, op="not_null" if present else "is_null")] for name in names]
            options += [
                (option.cost + len(seen[0][0].path), Effect(test))
                for test in (tests if is_optional or not present else [[]])
            ]
    if not options:
        raise Problem("unreachable", field=InFull(part.of.options[0].ref), table=reach.roots[0])
    return cheapest(options)


def of_things(part: Qualifier, strays: list[Restriction], intent: Intent, reach: Reach) -> Costed[Effect]:
    """`strays` are the filters that the measured table cannot reach, so they must be about the other rows."""
    beside = intent.beside(part)
    things = [option.ref.table for option in beside.of.options if not option.ref.field] if beside else []
    things = [thing for thing in things if all(thing in root.routes for root in reach.roots)] or reach.roots[:1]
    options: Costed[Effect] = []
    for figure in part.quantity.options:
        tables = tables_of(reach.model, figure.formula)
        for thing in things if len(tables) == 1 else ():
            options += _related(part, figure, strays, Reach(reach.model, tables), thing)
    if not options:
        raise Problem("cannot_combine")
    return cheapest(options)


def _related(part: Qualifier, figure: Figure, strays: list[Restriction], other: Reach, thing: Table) -> Costed[Effect]:
    [table] = other.roots
    ways = [(ref, "") for ref in Ref(thing).seen_from(table) if ref.path]
    if not ways and figure.counts and not figure.counts.path and table is not thing:
        ways = _through_a_link(table, thing, other)
    options: Costed[Effect] = []
    for rows, counted in ways:
        reach = Reach(other.model, [rows.root])
        if not all(map(reach.reaches, strays)):
            continue
        filters = [reach.filter(stray) for stray in strays]
        if any(len(choices) > 1 for choices in filters):
            continue
        tested = figure._replace(formula=f"count({counted})") if counted else figure
        having = [threshold(part, tested)] if part.op or not figure.counts else []
        cost = _RELATED_COST + figure.cost + len(rows.path) + bool(counted) + sum(choices[0][0] for choices in filters)
        options += [
            (
                cost,
                Effect(
                    related=[
                        Related(
                            rows=rows.name,
                            exists=not part.negated,
                            filters=[c[0][1] for c in filters],
                            period=period,
                            having=having,
                        )
                    ]
                ),
            )
            for period in (said(part.period) if part.period else [None])
        ]
    return options


def _through_a_link(table: Table, thing: Table, reach: Reach) -> list[tuple[Ref, str]]:
    """A track is in playlists by way of a table that only ties the two."""
    ways = []
    for link in reach.model.tables.values() if table not in thing.routes else ():
        joined = {column for join in link.joins.values() for column in join.columns}
        if all(item.column in (*joined, *link.spec.key) for item in link.fields.values()):
            pairs = ((a, b) for a in link.joins.values() for b in link.joins.values())
            ways += [
                (Ref(link, (a,)), Ref(link, (b,)).name) for a, b in pairs if (a.target, b.target) == (thing, table)
            ]
    return ways


def is_about_groups(part: Qualifier, intent: Intent, figures: tuple[Figure, ...]) -> bool:
    """Whether it filters the result's rows, as in "revenue by country, where revenue is over 100"."""
    if not part.op or part.negated or part.period or not (intent.all(Grouping) or intent.series):
        return False
    beside = intent.beside(part)
    is_measured = any(own.formula == figure.formula for own in part.quantity.options for figure in figures)
    return not isinstance(beside, Mention) and (is_measured or isinstance(beside, Grouping))
