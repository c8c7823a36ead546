"""Groups, series, rankings, lists and comparisons."""

from dataclasses import replace
from typing import Any

from leadline.analysis.numerals import Integer
from leadline.contracts.query import MAX_ROWS, Grain
from leadline.query.parse.actions.joining import action, as_parts, changed, together
from leadline.query.parse.parts import (
    Columns,
    Comparison,
    Grouping,
    Hint,
    Named,
    Option,
    Part,
    Parts,
    Quantity,
    Rank,
    Restriction,
    Series,
    Shown,
    TimeOf,
)
from leadline.query.semantic.model import Model


@action
def grouping(model: Model, by: Named) -> Grouping:
    """People read a name more easily than the id beside it."""
    options = (o._replace(cost=o.cost + 0.05) if o.ref.field and o.ref.field.identifies else o for o in by.options)
    return Grouping(replace(by, options=tuple(options)))


@action
def members(model: Model, values: Restriction) -> Parts | None:
    """As in "list whales", where a segment's name stands for its things too."""
    [test, *others] = values.options
    return (
        (values, Grouping(Named((Option(test.ref, 0),), plural=True)))
        if test.op == "in_segment" and not others
        else None
    )


@action
def per(model: Model, parts: Part | Parts) -> Parts | None:
    marked = changed(parts, Grouping, lambda part: replace(part, per=True))
    return marked and changed(marked, Series, lambda part: replace(part, per=True))


@action
def asked(model: Model, parts: Part | Parts, **others: Part | Parts) -> Parts | None:
    marked = changed(parts, Grouping, lambda part: replace(part, asked=True))
    return (*together(model, **others), *marked) if marked and marked != as_parts(parts) else None


@action
def columns(model: Model, first: Named, rest: Columns | None = None) -> Columns:
    return Columns((first, *(rest.of if rest else ())))


@action
def shown(model: Model, first: Named | Quantity | Parts, rest: Shown | None = None) -> Shown | None:
    rest = rest or Shown()
    if isinstance(first, Named):
        return replace(rest, fields=(first, *rest.fields))
    # With no aggregate named, "the amount" may be each row's own.
    quantities = [p for p in as_parts(first) if isinstance(p, Quantity) and not (p.bare or p.options[0].usual)]
    return (
        replace(rest, quantities=(*quantities, *rest.quantities)) if len(quantities) == len(as_parts(first)) else None
    )


@action
def listed(model: Model, parts: Part | Parts, columns: Columns | None = None) -> Parts | None:
    """As in "the names and prices of products", and with no columns, "order details"."""
    things = asked(model, parts)
    is_of_things = things and all(o.ref.field is None for p in things if isinstance(p, Grouping) for o in p.of.options)
    return (*things, columns or Columns(())) if things and is_of_things else None


@action
def series(model: Model, grain: Grain | None = None, time: Named | None = None, plural: str = "") -> Parts:
    return (Series(grain, plural=bool(plural)), *([TimeOf(time)] if time else []))


@action
def timed(model: Model, time: Named, **parts: Part | Parts) -> Parts:
    return (TimeOf(time), *together(model, **parts))


@action
def ranked(
    model: Model, parts: Part | Parts = (), direction: str = "", count: Integer | None = None, by: Any = "metric"
) -> Parts | None:
    """The group that is being ranked, as in "top 5 countries" and "which country"."""
    if count and not 0 < count.value <= MAX_ROWS:
        return None
    marked = changed(parts, Grouping, lambda part: replace(part, ranked=True, asked=True)) or ()
    marked = changed(marked, Series, lambda part: replace(part, ranked=True)) or ()
    descending = direction == "down" if direction else None
    return (Rank(descending, count.value if count else None, alone=not marked, by=by), *marked)


@action
def superlative(model: Model, superlative: Parts, parts: Part | Parts, count: Integer | None = None) -> Parts | None:
    """As in "the 5 longest tracks", where the adjective names the measure too."""
    group = ranked(model, parts, count=count)
    return group and (*group, *superlative)


@action
def ordered(model: Model, direction: str, parts: Parts = (), by: Any = "metric") -> Parts | None:
    marked = changed(parts, Quantity, lambda part: replace(part, ranks=True))
    return None if marked is None else (Rank(direction == "down", limits=False, by=by), *marked)


@action
def comparison(model: Model, unit: Any, series: str = "", again: str = "", stepwise: str = "") -> Comparison | None:
    if unit == "hour" or again not in ("", unit):
        return None
    return Comparison(f"previous_{unit}", unit if series else None, bool(stepwise))


@action
def plural(model: Model, parts: Part | Parts) -> Parts | None:
    return changed(parts, Grouping, lambda part: replace(part, of=replace(part.of, plural=True)))


@action
def ranking(
    model: Model, parts: Parts, direction: str = "", by: Any = "metric", **others: Part | Parts
) -> Parts | None:
    ranked = changed(parts, Quantity, lambda part: replace(part, ranks=True))
    rank = Rank(direction == "down", by=by) if direction else Hint("needs_rank")
    return (*together(model, **others), rank, *ranked) if ranked else None
