"""A table's fields: those that the model declares, and the weekday and hour of each time."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from sqlglot import exp

from leadline.query.compile.sql import cast, constant, sql
from leadline.query.compile.times import Time
from leadline.query.semantic import vocabulary
from leadline.query.semantic.binding import expression_of
from leadline.query.semantic.facts import FieldFacts
from leadline.query.semantic.model import Field, Model, Table
from leadline.query.semantic.names import Names
from leadline.query.semantic.schema import CurrencySpec, DimensionSpec, MeasureSpec
from leadline.query.sources.types import kind_of

# A sum of `real` loses digits, and `money` has no average.
_READ_AS = {"float4": "numeric", "money": "numeric"}
_COMPARABLE_TEXT = ("text", "varchar", "citext")


def declared_field(name: str, spec: DimensionSpec | MeasureSpec, facts: FieldFacts, in_use: Counter[str]) -> Field:
    expression, kind, names = expression_of(name, spec), kind_of(facts.type), Names.of(name, spec)
    if facts.type in _READ_AS:
        expression = cast(expression, _READ_AS[facts.type])
    elif kind in ("text", "json", "interval", "other") and facts.type not in _COMPARABLE_TEXT:
        expression, kind = cast(expression, "text"), "text"
    field = Field(name, names, expression, kind, spec, facts, has_namesake=in_use[names.full[0]] > 1)
    return (
        _bucketed(field, spec.buckets)
        if isinstance(spec, DimensionSpec) and spec.buckets and field.is_number
        else field
    )


def _case(branches: list[tuple[exp.Expr, exp.Expr]], subject: exp.Expr | None = None) -> exp.Expr:
    return exp.Case(this=subject, ifs=[exp.If(this=test, true=value) for test, value in branches])


def _bucketed(field: Field, edges: list[Decimal]) -> Field:
    """Each bucket includes its lower edge and not its upper one."""
    labels = [f"<{edges[0]:f}", *(f"{low:f}–<{high:f}" for low, high in pairwise(edges)), f"{edges[-1]:f}+"]
    tests = [sql(":x < :edge", x=field.expression, edge=constant(edge)) for edge in edges]
    tests.append(sql(":x IS NOT NULL", x=field.expression))
    expression = _case(list(zip(tests, map(constant, labels), strict=True)))
    facts = FieldFacts(type="text", values=labels, complete=True, repeats=True)
    return replace(field, expression=expression, kind="text", facts=facts, order=tuple(labels))


def converted(field: Field, currency: Field, declared: CurrencySpec) -> Field:
    """In the reporting currency. A currency with no rate is looked for before every query."""
    rates = {declared.report_in: Decimal(1)} | declared.rates
    rate = _case(
        [(constant(code), constant(value)) for code, value in rates.items()], cast(currency.expression.copy(), "text")
    )
    spec = field.spec.model_copy(update={"currency": None, "unit": declared.report_in})
    return replace(field, expression=sql(":x * :rate", x=field.expression, rate=rate), spec=spec, converted_by=currency)


def calendar_fields(table: Table, model: Model) -> Iterator[Field]:
    """Those of the table's own time are simply `weekday` and `hour_of_day`."""
    clock, words = model.clock(None), vocabulary.calendar()
    weekdays = list(words["weekdays"])
    for field in table.fields.values():
        if field.storage in (None, "year"):
            continue
        local = Time(field, field.expression, clock).local()
        number = sql("EXTRACT(ISODOW FROM :t)", t=local)
        weekday = _case([(constant(n), constant(day)) for n, day in enumerate(weekdays, 1)], number)
        order = (*weekdays[clock.week_start :], *weekdays[: clock.week_start])
        parts: list[tuple[str, exp.Expr, str, tuple[str | int, ...], DimensionSpec]]
        parts = [("weekday", weekday, "text", order, DimensionSpec(values=words["weekdays"]))]
        if field.storage not in ("date", "yyyymmdd"):
            hour = cast(sql("EXTRACT(HOUR FROM :t)", t=local), "int")
            parts.append(("hour_of_day", hour, "int4", tuple(range(24)), DimensionSpec()))
        is_usual = table.spec.time == field.id
        for part, expression, type_name, natural, spec in parts:
            names = words[part] if is_usual else [f"{field.names.full[0]} {words[part][0]}"]
            facts = FieldFacts(type=type_name, values=weekdays if spec.values else [], complete=True, repeats=True)
            name = part if is_usual else f"{field.id}_{part}"
            yield Field(name, Names(tuple(names)), expression, kind_of(type_name), spec, facts, False, natural, field)
