"""Retention and lifetime value in SQL. What each thing did later is joined to it as one row."""

from dataclasses import replace

from sqlglot import exp

from leadline.analysis.periods.calendar import Span, shift
from leadline.query.compile.expressions import apply, argument, holds
from leadline.query.compile.formulas import Aggregate, Cohort, FieldTest
from leadline.query.compile.grouped import interval
from leadline.query.compile.journeys import time_of
from leadline.query.compile.plan import Plan, Scan, known_until
from leadline.query.compile.rows import Rows
from leadline.query.compile.sql import all_of, column, constant, named, sql, subquery
from leadline.query.semantic.model import Ref

_AGES = {
    "day": ":later - :first",
    "week": "(:later - :first) / 7",
    "month": "12 * (EXTRACT(YEAR FROM :later) - EXTRACT(YEAR FROM :first))"
    " + EXTRACT(MONTH FROM :later) - EXTRACT(MONTH FROM :first)",
}
_MOST_DAYS = {"day": 1, "week": 7, "month": 31}


def old_enough(cohort: Cohort, plan: Plan) -> Span:
    """When a thing must have begun for its last counted unit to be over, and in the data."""
    reach, clock = plan.reaches.get(time_of(cohort.rows.root)), plan.checked.clock
    until = known_until(plan.checked, reach) if reach else clock.today
    return Span(None, shift(clock.floor(until, cohort.unit), cohort.unit, -cohort.age))


def cohort_values(things: Rows, scan: Scan, plan: Plan) -> tuple[dict[Aggregate, exp.Expr], list[exp.Join]]:
    values: dict[Aggregate, exp.Expr] = {}
    by_activity: dict[Ref, list[Cohort]] = {}
    for part in scan.aggregates:
        if (cohort := part.cohort) is None:
            continue
        own = (holds(things, item) for item in part.conditions if item not in scan.conditions)
        only = all_of([*things.within(scan.time, old_enough(cohort, plan)), *own])
        if cohort.kind == "size":
            values[part] = apply("count", exp.Star(), part, only)
        else:
            same = by_activity.setdefault(cohort.rows, [])
            value = column(f"v{len(same)}", f"#later{list(by_activity).index(cohort.rows)}")
            values[part] = apply("sum", value, part, only)
            same.append(cohort)
    joins = [_later(things, scan, cohorts, f"#later{n}") for n, cohorts in enumerate(by_activity.values())]
    return values, joins


def _later(things: Rows, scan: Scan, cohorts: list[Cohort], alias: str) -> exp.Join:
    assert scan.time
    thing = cohorts[0].rows
    rows, happened = Rows(thing.root, things.model, things.clock), time_of(thing.root)
    began = _through(thing, scan.time)
    identity = thing.table.identity
    keys = [rows.column(thing.path, key) for key in identity]
    columns = [named(key.copy(), f"k{n}") for n, key in enumerate(keys)]
    for n, cohort in enumerate(cohorts):
        first, later = (rows.time(ref).bucket(cohort.unit) for ref in (began, happened))
        age = sql(_AGES[cohort.unit], first=first, later=later)
        in_time = sql(
            ":age BETWEEN 0 AND :last" if cohort.value else ":age = :last", age=age, last=constant(cohort.age)
        )
        conditions = (*cohort.conditions, *(cohort.value.conditions if cohort.value else ()))
        only = all_of([in_time, *(holds(rows, item) for item in conditions)])
        assert only
        if cohort.value:
            value = apply(*argument(rows, cohort.value), cohort.value, only)
        else:
            value = sql("CAST(bool_or(:x) AS int)", x=only)
        columns.append(named(value, f"v{n}"))
    where = [*rows.within(began, scan.span), *rows.within(happened, _after_beginning(scan.span, cohorts, things))]
    where += _soon_enough(rows, began, happened, cohorts)
    # What the things that a filter rules out did later would be joined to nothing.
    tests = (item for item in scan.conditions if isinstance(item, FieldTest))
    where += [holds(rows, replace(test, ref=_through(thing, test.ref))) for test in tests]
    same = [sql(":a = :b", a=column(f"k{n}", alias), b=things.column((), key)) for n, key in enumerate(identity)]
    return exp.Join(this=subquery(rows.select(columns, where, keys), alias), side="LEFT", on=all_of(same))


def _soon_enough(rows: Rows, began: Ref, happened: Ref, cohorts: list[Cohort]) -> list[exp.Expr]:
    """A rough test on the stored times, with room for any zone, which spares most rows the exact one."""
    first, later = rows.time(began), rows.time(happened)
    if first.field.storage != later.field.storage or first.field.storage not in ("timestamptz", "timestamp", "date"):
        return []
    days = max((cohort.age + 1) * _MOST_DAYS[cohort.unit] for cohort in cohorts) + 2
    return [sql(":later < :first + :days", later=later.stored, first=first.stored, days=interval(24 * days, "hour"))]


def _through(thing: Ref, own: Ref) -> Ref:
    """A field of the thing, as reached from the rows that point to it."""
    return Ref(thing.root, (*thing.path, *own.path), own.field)


def _after_beginning(span: Span, cohorts: list[Cohort], things: Rows) -> Span:
    """All that can matter to things that began in the span, so that the rest is not read."""
    clock = things.clock
    starts = [clock.floor(span.start, cohort.unit) for cohort in cohorts if span.start]
    ends = [shift(clock.floor(span.end, c.unit), c.unit, c.age + 1) for c in cohorts if span.end]
    return Span(min(starts, default=None), max(ends, default=None))
