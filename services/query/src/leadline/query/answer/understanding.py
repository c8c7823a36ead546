"""From a request to a checked query, or to a clarification."""

import asyncio
from dataclasses import replace

from leadline.analysis.language import Say
from leadline.analysis.periods.calendar import Clock
from leadline.contracts.errors import InvalidQuery
from leadline.contracts.query import Query
from leadline.query.answer.clarify import Clarifier
from leadline.query.answer.lookups import Lookups
from leadline.query.compile.check import Checked, check
from leadline.query.compile.conditions import Condition
from leadline.query.compile.metrics import aggregates_in, resolve_metric
from leadline.query.parse.parser import Parse, parse
from leadline.query.parse.parts import Named, Quantity
from leadline.query.problems import Problem
from leadline.query.semantic.model import Model, Ref, Table

_LONG_QUESTION = 120
_MAX_GUESSES = 40


async def read_question(question: str, lookups: Lookups, clock: Clock, say: Say) -> Checked:
    project = lookups.project
    model, lexicon = project.model, project.lexicon
    if len(question) > _LONG_QUESTION:
        parsed = await asyncio.to_thread(parse, question, model, lexicon, clock)
    else:
        parsed = parse(question, model, lexicon, clock)
    # An unknown word may be a value that is rare, or newer than the model.
    guesses = [] if parsed.best or parsed.problem else _possible_values(parsed)
    if guesses and (found := await lookups.values(_text_fields(parsed, model), guesses)):
        parsed = await asyncio.to_thread(parse, question, model, lexicon.with_values(found), clock)
    if len(parsed.best) == 1:
        return parsed.best[0]
    raise await asyncio.to_thread(Clarifier(project, clock, say).error, parsed)


def _possible_values(parsed: Parse) -> list[str]:
    """Each unknown stretch, also with its neighbours, which may be known words within a longer name."""
    chart, guesses = parsed.chart, []
    for start, end in chart.unknown():
        before = [token.start for token in chart.tokens if token.start <= start][-3:]
        after = [token.end for token in chart.tokens if token.end >= end][:5]
        guesses += [chart.text[a:b] for a in reversed(before) for b in after]
    return guesses[:_MAX_GUESSES]


def _text_fields(parsed: Parse, model: Model) -> list[Ref]:
    """Of the tables that the question names and of those that they lead to, the nearest first."""
    tables: list[Table] = []
    for edge in (edge for edges in parsed.chart.edges for edge in edges):
        if edge.symbol == "metric" and isinstance(edge.value, Quantity):
            tables += [
                part.table for f in edge.value.options for part in aggregates_in(resolve_metric(model, f.formula))
            ]
        elif edge.symbol in ("table", "measure") and isinstance(edge.value, Named):
            tables += [option.ref.root for option in edge.value.options]
    reached = dict.fromkeys((*tables, *(other for table in tables for other in table.routes)))
    return [
        Ref(table, (), field)
        for table in reached
        for field in table.fields.values()
        if field.kind == "text" and not field.storage
    ]


def read_query(query: Query, model: Model, clock: Clock, say: Say) -> Checked:
    try:
        return check(query, model, clock)
    except Problem as problem:
        raise InvalidQuery(problem.message(say)) from None


async def settle_values(checked: Checked, lookups: Lookups, say: Say) -> tuple[Checked, list[str]]:
    """A value that exists is never changed. One that exists only in another case is, and the note says so."""
    notes: list[str] = []

    async def settle(condition: Condition) -> Condition:
        field = condition.ref.field
        if condition.op not in ("in", "not_in") or not field or field.kind != "text" or field.storage:
            return condition
        unseen = [str(value) for value in condition.values if value not in field.facts.values]
        found = await lookups.values([Ref(condition.ref.table, (), field)], unseen) if 0 < len(unseen) < 20 else None
        if found is None:
            return condition
        stored, values = [value for _, value in found], list(condition.values)
        for value in (value for value in unseen if value not in stored):
            alike = [other for other in stored if other.casefold() == value.casefold()]
            label = condition.ref.label(say.language)
            notes.append(
                say(
                    "value_corrected" if alike else "value_absent",
                    field=label,
                    value=value,
                    stored=say.join(alike),
                )
            )
            values[values.index(value) : values.index(value) + 1] = alike or [value]
        return replace(condition, values=tuple(values))

    conditions = {root: tuple([await settle(item) for item in items]) for root, items in checked.conditions.items()}
    return replace(checked, conditions=conditions), list(dict.fromkeys(notes))
