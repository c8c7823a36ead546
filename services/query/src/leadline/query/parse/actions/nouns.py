"""Nouns and verbs that say which things a question is about, and are not themselves counted."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from leadline.query.parse.actions.joining import action, as_parts, changed
from leadline.query.parse.actions.quantities import count
from leadline.query.parse.actions.restrictions import as_value
from leadline.query.parse.parts import (
    Mention,
    Money,
    Named,
    Option,
    Part,
    Parts,
    Period,
    Qualifier,
    Quantity,
    only,
)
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
def of_subject(model: Model, mentioned: Parts, parts: Quantity | Parts) -> Parts | None:
    """As in "US players' revenue". Two bare nouns in a row do not say which of them is counted."""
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
) -> Parts | None:
    values = tuple(value for item in (number, upper) if item is not None and (value := as_value(item)) is not None)
    period = next((part for part in when if isinstance(part, Period)), None)

    def qualify(part: Quantity) -> Qualifier | None:
        # With no threshold, a measure is only a field that has a value.
        figures = tuple(figure for figure in part.options if op or not figure.usual)
        return Qualifier(replace(part, options=figures), op, values, bool(no), period) if figures else None

    return changed(as_parts(parts), Quantity, qualify)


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
    return count(model, verb, bare="yes")
