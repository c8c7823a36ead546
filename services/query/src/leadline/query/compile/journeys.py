"""Retention, lifetime value and funnels: metrics about what each thing does after a first event."""

from dataclasses import replace
from typing import TYPE_CHECKING

from leadline.query.compile.formulas import (
    Aggregate,
    Arithmetic,
    Cohort,
    Derived,
    FieldTest,
    Formula,
    Funnel,
    Step,
    core,
)
from leadline.query.compile.references import anchored, joined_thing
from leadline.query.problems import Problem
from leadline.query.semantic.model import Metric, Model, Ref, Table
from leadline.query.semantic.names import Names
from leadline.query.semantic.schema import CohortSpec, FunnelSpec

if TYPE_CHECKING:
    from leadline.query.compile.resolver import Resolver

_MAX_AGE = 3650


def time_of(table: Table) -> Ref:
    if table.time is None:
        raise Problem("no_time", table=table)
    return table.time


def columns_of(model: Model, name: str) -> list[str]:
    """Such a metric, named alone, stands for a whole table: every age, or every step."""
    spec = model.metrics[name].spec if name in model.metrics else None
    if spec and spec.funnel:
        return [*(f"{name}({step + 1})" for step in range(len(spec.funnel.steps))), name]
    if spec and (cohort := spec.retention or spec.ltv):
        return [f"count({joined_thing(model, cohort.rows).table.id})", *(f"{name}({age})" for age in cohort.ages)]
    return [name]


def resolve(metric: Metric, number: int | None, resolver: "Resolver") -> Formula:
    if metric.spec.funnel:
        return _funnel(metric, metric.spec.funnel, number, resolver)
    cohort = metric.spec.retention or metric.spec.ltv
    assert cohort
    return _cohort(metric, cohort, cohort.ages[0] if number is None else number, resolver)


def _cohort(metric: Metric, spec: CohortSpec, number: int, resolver: "Resolver") -> Formula:
    rows = joined_thing(resolver.model, spec.rows)
    things = rows.table
    time_of(rows.root)
    if not (1 if spec.value else 0) <= number <= _MAX_AGE:
        raise Problem("bad_formula", name=f"{metric.id}({number})")
    if things.spec.counted_by or not things.identity:
        raise Problem("no_identity", table=things)
    value = core(resolver.metric(spec.value)) if spec.value else None
    if value is not None and not (
        isinstance(value, Aggregate)
        and value.table is rows.root
        and value.function in ("sum", "count")
        and value.is_plain
    ):
        raise Problem("not_of_these_rows", table=rows.root)
    # That there is still just one is looked up before every query.
    if value and (currency := value.currency) and currency.field and len(currency.field.facts.values) != 1:
        raise Problem("mixed_currencies", field=currency)
    # Day-7 retention is about the seventh day after the first. Seven-day value is about the first seven.
    age = number - 1 if value else number
    conditions = resolver.conditions(rows.root, metric.spec.filters)
    size = Cohort("size", rows, conditions, spec.unit, age)
    # A thing that a filter rules out is not one that failed to come back.
    own = tuple(
        replace(test, ref=Ref(things, test.ref.path[len(rows.path) :], test.ref.field))
        for test in conditions
        if isinstance(test, FieldTest) and test.ref.path[: len(rows.path)] == rows.path
    )
    base = Aggregate("count", Ref(things), own, time=time_of(things), cohort=size)
    top = replace(base, function="sum", cohort=replace(size, kind="value" if value else "returned", value=value))
    return Derived("ltv" if value else "retention", metric.names, Arithmetic("/", top, base), (spec.unit, number))


def _funnel(metric: Metric, spec: FunnelSpec, number: int | None, resolver: "Resolver") -> Formula:
    steps = []
    for position, step in enumerate(spec.steps, 1):
        thing = anchored(resolver.model, step.rows)
        if thing is None:
            raise Problem("unknown_field", name=step.rows)
        time_of(thing.root)
        steps.append(Step(Names.of(str(position), step), thing, resolver.conditions(thing.root, step.filters)))
    first = steps[0].thing
    if any(
        step.thing.table is not first.table or (not step.thing.field and len(first.table.identity) != 1)
        for step in steps
    ):
        raise Problem("funnel_things")
    entered = Aggregate(
        "count_distinct", first, time=time_of(first.root), funnel=Funnel(tuple(steps), spec.within_hours)
    )
    if number is None:
        return Derived("conversion", metric.names, Arithmetic("/", replace(entered, step=len(steps) - 1), entered))
    if not 1 <= number <= len(steps):
        raise Problem("bad_formula", name=f"{metric.id}({number})")
    return Derived("step", steps[number - 1].names, replace(entered, step=number - 1), number)
