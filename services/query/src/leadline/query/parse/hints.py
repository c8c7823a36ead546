"""Words such as 占比 and "how much" may stand anywhere, and say what is wanted of the rest."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise, takewhile

from leadline.query.compile.conditions import TEXTUAL
from leadline.query.parse.parts import (
    Grouping,
    Hint,
    Mention,
    Part,
    Parts,
    Period,
    Qualifier,
    Quantity,
    Restriction,
    Series,
    only,
)
from leadline.query.problems import Problem


def with_hints_applied(parts: Parts) -> Parts:
    if Hint("other_age") in parts:
        raise Problem("other_age")
    if _picks_people_by_rows(parts):
        raise Problem("who_or_rows")
    if _contradicts_a_hint(parts) or _counts_what_is_to_be_listed(parts):
        raise Problem("cannot_combine")

    def applied(part: Part) -> Part:
        if not isinstance(part, Quantity):
            return part
        return replace(
            part, share=part.share or Hint("share") in parts, running=part.running or Hint("running") in parts
        )

    return tuple(applied(part) for part in parts if part not in (Hint("which"), Hint("who")))


def _contradicts_a_hint(parts: Parts) -> bool:
    quantities = only(parts, Quantity)
    asks_for_money = Hint("how_much") in parts
    is_a_list = any(part.asked and not part.ranked for part in only(parts, Grouping))
    has_threshold = any(part.op for part in only(parts, Qualifier))
    has_two = len(only(parts, Period)) > 1 or any(part.joined_by for part in only(parts, Restriction))
    return (
        (any(part.is_verb for part in quantities) and not asks_for_money)
        or (asks_for_money and (is_a_list or any(_is_a_count(part) and not part.ranks for part in quantities)))
        or bool({Hint("how_often"), Hint("how_many_of_those")} & {*parts} and (quantities or is_a_list))
        or (Hint("others") in parts and not any(part.negated for part in only(parts, Restriction)))
        or (Hint("single") in parts and has_threshold)
        or (Hint("both") in parts and has_two)
        or (Hint("share") in parts and len(quantities) != 1)
        or (Hint("how_many") in parts and is_a_list)
    )


def _picks_people_by_rows(parts: Parts) -> bool:
    """The revenue from "players who bought X" is more than the revenue from X."""
    owned = {test for part in only(parts, Qualifier) for test in part.within}
    for at, mention in enumerate(parts):
        if isinstance(mention, Mention):
            has_clause = parts[at + 1 : at + 2] in ((Hint("who"),), (Hint("which"),))
            before = (part for part in reversed(parts[:at]) if not isinstance(part, Mention))
            tests = [*_run(before), *(_run(parts[at + 2 :]) if has_clause else ())]
            own = {table for option in mention.of.options for table in option.ref.table.routes}
            if any(test not in owned and all(o.ref.root not in own for o in test.options) for test in tests):
                return True
    return False


def _run(parts: Iterable[Part]) -> list[Restriction]:
    return only(tuple(takewhile(lambda part: isinstance(part, Restriction), parts)), Restriction)


def _is_a_count(part: Quantity) -> bool:
    return part.bare or any(figure.counts for figure in part.options)


def _counts_what_is_to_be_listed(parts: Parts) -> bool:
    """A noun alone is a count, unless a list is asked for or what follows picks out particular things."""
    quantities = only(parts, Quantity)
    nouns = [part for part in parts if not isinstance(part, Restriction)]
    asked_of = [noun for word, noun in pairwise(nouns) if word == Hint("which")]
    if any(noun.bare if isinstance(noun, Quantity) else isinstance(noun, Grouping) and noun.asked for noun in asked_of):
        return True
    picks_out = only(parts, Qualifier) or any(part.options[0].op in TEXTUAL for part in only(parts, Restriction))
    wants_a_list = Hint("listing") in parts or (bool(picks_out) and not {Hint("how_many"), Hint("share")} & {*parts})
    is_grouped = any(isinstance(part, Grouping | Series) for part in parts)
    return wants_a_list and not is_grouped and bool(quantities) and all(part.bare for part in quantities)
