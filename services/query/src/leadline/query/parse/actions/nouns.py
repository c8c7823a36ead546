"""Nouns and verbs that say which things a question is about, and are not themselves counted."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from leadline.query.compile.formulas import format_of
from leadline.query.compile.resolver import resolve_metric
from leadline.query.parse.actions.joining import action, as_parts, changed
from leadline.query.parse.actions.quantities import count
from leadline.query.parse.actions.restrictions import as_value, the_amount
from leadline.query.parse.parts import (
    Figure,
    Mention,
    Money,
    Named,
    Option,
    Part,
    Parts,
    Period,
    Qualifier,
    Quantity,
    Restriction,
    only,
)
from leadline.query.problems import Problem
from leadline.query.semantic.model import Model


@action
def mention(model: Model, parts: Parts) -> Parts | None:
    """Takes a noun phrase that was read as a count."""

    def named(part: Quantity) -> Mention | None:
        options = tuple(Option(figure.counts, figure.cost) for figure in part.options if figure.counts)
        return Mention(Named(options)) if options and part.bare else None

    return changed(parts, Quantity, named)


@action
def owner(model: Model, parts: Parts) -> Parts | None:
    """A noun with no word to mark it as a mention. One with amounts of its own would be claiming those."""
    named = mention(model, parts)
    tables = [option.ref.table for part in only(named or (), Mention) for option in part.of.options]
    is_a_record = any(table.time and table.spec.measures for table in tables)
    return None if is_a_record else named


@action
def of_subject(model: Model, mentioned: Parts, parts: Quantity | Parts, touching: str = "") -> Parts | None:
    """As in "US players' revenue". Two bare nouns in a row do not say which of them is counted."""
    # With no filter on it, the noun of "genre sales" may as well ask for a row for each.
    if touching and len(mentioned) == 1:
        return None
    return None if any(part.bare for part in only(as_parts(parts), Quantity)) else (*mentioned, *as_parts(parts))


@action
def qualifier(
    model: Model,
    parts: Part | Parts,
    op: Any = None,
    number: Decimal | Money | None = None,
    upper: Decimal | Money | None = None,
    no: str = "",
    when: Parts = (),
    tally: str = "",
    after: str = "",
) -> Parts | None:
    values = tuple(value for item in (number, upper) if item is not None and (value := as_value(item)) is not None)
    period = next((part for part in when if isinstance(part, Period)), None)

    def qualify(part: Quantity) -> Qualifier | None:
        # With no threshold, a measure is only a field that has a value.
        figures = tuple(f for f in part.options if (op or not f.usual) and _fits(model, f, number, bool(tally)))
        if after and (part.bare or part.is_deed) and not tally:
            # "Orders over 50" are large ones, where "over 50 orders" are many.
            figures = tuple(f for f in figures if not (f.counts and the_amount(f.counts.table)))
        within = tuple(only(as_parts(parts), Restriction))
        figures = tuple(figure for figure in figures if all(_can_describe(test, figure) for test in within))
        return Qualifier(replace(part, options=figures), op, values, bool(no), period, within) if figures else None

    return changed(as_parts(parts), Quantity, qualify)


def _can_describe(test: Restriction, figure: Figure) -> bool:
    """An order can be failed, and a player cannot."""
    return not figure.counts or any(option.ref.root in figure.counts.table.routes for option in test.options)


def _fits(model: Model, figure: Figure, number: Decimal | Money | None, is_a_tally: bool) -> bool:
    """A threshold of "3 times" is not one of 3 dollars, nor "$3" one of three orders."""
    try:
        format, unit = format_of(resolve_metric(model, figure.formula))
    except Problem:
        return True
    if isinstance(number, Money):
        return not figure.counts and number.fits(unit) and unit not in ("cent", "cents")
    return not is_a_tally or (format, unit) == ("number", None)


@action
def done_to(model: Model, verb: Named, parts: Parts) -> Parts | None:
    """As in "bought Jazz tracks", where the object only says what the filters are about."""
    noun = next(part for part in parts if isinstance(part, Quantity))
    things = {figure.counts.table for figure in noun.options if figure.counts}
    options = tuple(option for option in verb.options if things & option.ref.table.routes.keys())
    deed = done(model, replace(verb, options=options))
    return (*(part for part in parts if part is not noun), deed) if deed and noun.bare else None


@action
def done(model: Model, verb: Named) -> Quantity | None:
    """A verb such as "bought" stands for the rows that record it."""
    rows = count(model, verb, bare="yes")
    return rows and replace(rows, is_deed=True)
