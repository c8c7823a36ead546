"""What an intent is about, when it does not simply say: a list, a threshold's metric, or the query before."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from leadline.contracts.query import Query
from leadline.query.compile.expressions import passes_without_rows
from leadline.query.compile.references import candidates
from leadline.query.compile.resolver import Resolver, tables_of
from leadline.query.parse.counting import recounts
from leadline.query.parse.intent import Intent
from leadline.query.parse.parts import (
    Columns,
    Figure,
    Grouping,
    Hint,
    Mention,
    Qualifier,
    Quantity,
    Restriction,
    Unfilter,
)
from leadline.query.parse.qualifiers import threshold
from leadline.query.problems import Problem
from leadline.query.semantic.model import Model, Ref, Table

_LIST_COST = 0.5


@dataclass(frozen=True)
class Subject:
    quantities: list[Quantity]
    options: list[list[Figure]]
    """For each quantity. A list's is a count of the table that is listed."""
    listed: Grouping | None = None
    edits: Query | None = None
    inherits_metrics: bool = False


def subjects(intent: Intent, model: Model, previous: Query | None) -> Iterator[Subject]:
    asked = next((part for part in intent.all(Grouping) if part.asked), None)
    edits = previous if intent.says("follow") or intent.says("also") or intent.parts[:1] == (Hint("and"),) else None
    if intent.all(Unfilter) and (asked or (intent.quantities and not _only_lifts_a_filter(intent))):
        raise Problem("cannot_combine")
    if intent.quantities:
        options = [
            [new for figure in part.options for new in recounts(figure, intent, model)] for part in intent.quantities
        ]
        yield Subject(intent.quantities, options, edits=edits)
    elif asked and not (intent.ranking and intent.ranking.by in ("metric", "change")):
        yield from _asked_for(asked, intent, model, edits or (previous if _is_only(asked, intent) else None))
    elif intent.series and intent.series.ranked and (tested := _only_threshold(intent)):
        yield Subject([replace(tested.quantity, bare=False)], [list(tested.quantity.options)])
    elif intent.says("how_often") and (table := _only_record(intent)):
        yield Subject([Quantity((_count(table, 0),))], [[_count(table, 0)]])
    elif previous and not previous.metrics and (intent.says("how_many") or intent.says("how_many_of_those")):
        figure = Figure(f"count({previous.rows_of})" if previous.rows_of else _count_of(previous.dimensions, model))
        yield Subject([Quantity((figure,))], [[figure]], edits=previous)
    elif previous and not (intent.says("how_often") or intent.says("how_many_of_those")):
        yield _inherited(previous, model)
    else:
        raise Problem("nothing_before" if intent.says("follow") else "nothing_to_measure")


def _only_lifts_a_filter(intent: Intent) -> bool:
    """As in "orders in all countries". With a ranking, an average or a deed, it may mean each country or every one."""
    is_of_values = all(option.ref.field for part in intent.all(Unfilter) for option in part.of.options)
    is_ranked = intent.ranking and not (intent.all(Grouping) or intent.series)
    may_mean_each = is_ranked or any(part.row_average or part.ranks for part in intent.quantities if not intent.ranking)
    may_mean_every = intent.all(Qualifier) or any(part.is_deed for part in intent.quantities)
    return is_of_values and not (may_mean_each or may_mean_every or intent.says("each") or intent.says("listing"))


def _is_only(asked: Grouping, intent: Intent) -> bool:
    """As in "in which cities?", which goes on from what was asked before."""
    others = (*intent.all(Restriction), *intent.all(Mention), *intent.all(Qualifier), *intent.periods)
    return not others and not intent.says("listing") and all(option.ref.field for option in asked.of.options)


def _only_threshold(intent: Intent) -> Qualifier | None:
    qualifiers = intent.all(Qualifier)
    is_plain = len(qualifiers) == 1 and qualifiers[0].op and not (qualifiers[0].negated or intent.all(Columns))
    return qualifiers[0] if is_plain else None


def _only_record(intent: Intent) -> Table | None:
    """In 退款了多少笔 only the filter says what is counted: the rows of the table that records such happenings."""
    tables = {test.ref.root for part in intent.all(Restriction) for test in part.options}
    records = [table for table in tables if table.time and table.joins and tables <= table.routes.keys()]
    return records[0] if len(records) == 1 else None


def _count(table: Table, cost: float) -> Figure:
    return Figure(f"count({table.id})", cost + _LIST_COST, Ref(table))


def _count_of(listed: list[str], model: Model) -> str:
    """What "how many?" asks after a list of values or things."""
    if len(listed) > 1:
        raise Problem("cannot_combine")
    ref = candidates(model, listed[0])[0]
    return f"count_distinct({ref.name})" if ref.field else f"count({ref.name})"


def _inherited(previous: Query, model: Model) -> Subject:
    names = previous.metrics or [f"count({previous.rows_of or candidates(model, previous.dimensions[0])[0].root.id})"]
    figures = [Figure(name) for name in names]
    return Subject(
        [Quantity((figure,)) for figure in figures],
        [[figure] for figure in figures],
        edits=previous,
        inherits_metrics=True,
    )


def _asked_for(asked: Grouping, intent: Intent, model: Model, edits: Query | None) -> Iterator[Subject]:
    if part := _only_threshold(intent):
        # "Countries with revenue over 100" shows the revenue too, unless those with none belong in the answer.
        is_thing = any(not option.ref.field for option in asked.of.options)
        tests = [(figure, Resolver(model).threshold(threshold(part, figure))) for figure in part.quantity.options]
        figures = [figure for figure, test in tests if not (is_thing and passes_without_rows(test))]
        if figures:
            yield Subject([replace(part.quantity, bare=False)], [figures], edits=edits)
    if intent.series or intent.comparison or len(intent.all(Grouping)) > 1:
        raise Problem("nothing_to_measure")
    figures = list(dict.fromkeys(_count(table, cost) for table, cost in _listed_tables(asked, intent, model, edits)))
    if figures:
        yield Subject([Quantity(tuple(figures))], [figures], listed=asked, edits=edits)


def _listed_tables(asked: Grouping, intent: Intent, model: Model, edits: Query | None) -> list[tuple[Table, float]]:
    """Things come from their own table. Values come from a table that is named, or that was asked about before."""
    if not any(option.ref.field for option in asked.of.options):
        return [(option.ref.table, option.cost) for option in asked.of.options if not option.ref.path]
    named = [(option.ref.table, option.cost) for part in intent.all(Mention) for option in part.of.options]
    having = [part.quantity for part in intent.all(Qualifier) if not (part.op or part.negated)]
    named += [(figure.counts.table, figure.cost) for part in having for figure in part.options if figure.counts]
    if named:
        return named
    if edits:
        return [(tables_of(model, _inherited(edits, model).options[0][0].formula)[0], 0)]
    return [(option.ref.root, 0) for option in asked.of.options]
