"""Filters on the values of rows."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from typing import Any

from leadline.contracts.query import Operator, Value
from leadline.query.parse.actions.joining import action, changed
from leadline.query.parse.parts import Money, Named, Option, Part, Parts, Restriction, Test, Unfilter
from leadline.query.semantic import vocabulary
from leadline.query.semantic.model import Field, Model, Ref, Table

_OPPOSITES: dict[Operator, Operator] = {
    "in": "not_in",
    "is_null": "not_null",
    "not_null": "is_null",
    "contains": "not_contains",
    "in_segment": "not_in_segment",
}


def _any_of(tests: list[Test], like: Restriction | None = None) -> Restriction | None:
    return replace(like or Restriction(()), options=tuple(tests)) if tests else None


@action
def one_of(model: Model, first: Restriction, rest: Restriction, word: Any = "") -> Restriction | None:
    tests = [
        a._replace(values=tuple(dict.fromkeys((*a.values, *b.values))), cost=a.cost + b.cost)
        for a in first.options
        for b in rest.options
        if a.ref == b.ref and a.op == b.op == "in"
    ]
    return _any_of(tests, Restriction((), joined_by=word or rest.joined_by))


def _seen_through(named: Named, values: Restriction, fits: Callable[[Ref, Ref], bool]) -> Restriction | None:
    """The values, as those of the named thing, wherever it fits their field."""
    tests = [
        Test(replace(option.ref, field=test.ref.field), "in", test.values, option.cost + test.cost)
        for option in named.options
        for test in values.options
        if test.op == "in" and fits(option.ref, test.ref)
    ]
    return _any_of(tests, values)


@action
def value_of(model: Model, field: Named, values: Restriction) -> Restriction | None:
    """After a table's name, a value is that of its display name."""
    return _seen_through(field, values, lambda named, own: named.shown is own.field)


@action
def value_within(model: Model, table: Named, values: Restriction) -> Restriction | None:
    """As in "origin Paris", where a role says whose value it is."""
    return _seen_through(table, values, lambda role, own: bool(role.path) and role.table is own.root)


@action
def apart(model: Model, values: Restriction) -> Restriction | None:
    """As in "the split between iOS and Android", which wants a row for each."""
    return replace(values, joined_by="vs") if values.joined_by == "and" else None


@action
def called(model: Model, values: Restriction) -> Restriction | None:
    return _any_of([t._replace(by_nearness=True) for t in values.options if t.ref.field is t.ref.table.display])


@action
def destination(model: Model, values: Restriction) -> Restriction | None:
    """After "to", only a field that says where something goes will do."""
    return _any_of(
        [t for t in values.options if t.ref.field and vocabulary.suggests("destination", t.ref.field.names.full[0])],
        values,
    )


@action
def negated(model: Model, parts: Part | Parts, of_rows: str = "") -> Parts | None:
    def negate(part: Restriction) -> Restriction | None:
        tests = [test._replace(op=_OPPOSITES[test.op]) for test in part.options if test.op in _OPPOSITES]
        return _any_of(tests, replace(part, negated=True, bare=False, of_rows=part.of_rows or bool(of_rows)))

    return changed(parts, Restriction, negate)


@action
def unintroduced(model: Model, values: Restriction) -> Restriction:
    return replace(values, bare=True)


def as_value(number: Decimal | Money, field: Field | None = None) -> Value | None:
    """None if an amount of money is compared with what is not one, or if the unit is in doubt."""
    measure = field.measure if field else None
    in_cents = bool(measure and measure.unit in ("cent", "cents"))
    if isinstance(number, Money):
        if field and not (measure and (measure.format == "money" or in_cents) and number.fits(measure.unit)):
            return None
        number = number.amount * (100 if in_cents else 1)
    return int(number) if number == number.to_integral_value() else f"{number:f}"


@action
def compared(
    model: Model, field: Named, op: Any, number: Decimal | Money, upper: Decimal | Money | None = None
) -> Restriction | None:
    tests = []
    for ref, cost, _ in field.options:
        identity = ref.table.identity
        target = ref.field or (ref.table.field_of(identity[0]) if op == "in" and len(identity) == 1 else None)
        values = [as_value(item, target) for item in (number, upper) if item is not None]
        # A short name does not say whether cents are meant, as "amount cents" does.
        in_doubt = (
            cost
            and target
            and target.measure
            and target.measure.unit in ("cent", "cents")
            and not isinstance(number, Money)
        )
        if target and target.is_number and None not in values and not in_doubt:
            tests.append(
                Test(replace(ref, field=target), op, tuple(value for value in values if value is not None), cost)
            )
    return _any_of(tests, Restriction((), of_rows=any(test.ref.field and test.ref.field.measure for test in tests)))


@action
def priced(model: Model, op: Any, number: Decimal | Money, upper: Decimal | Money | None = None) -> Restriction | None:
    """As in "orders over $20", where the table has just one amount."""
    options = [option for table in model.tables.values() for option in the_amount(table)]
    restriction = compared(model, Named(tuple(options)), op, number, upper)
    return restriction and replace(restriction, own_table=True)


@action
def in_units(
    model: Model, op: Any, number: Decimal, unit: str, field: Named | None = None, upper: Decimal | None = None
) -> Restriction | None:
    """As in "longer than 5 minutes", of a measure that is kept in some unit of time."""
    refs = (
        [option.ref for option in field.options]
        if field
        else [Ref(table, (), item) for table in model.tables.values() for item in table.fields.values()]
    )
    tests = []
    for ref in refs:
        measure = ref.field.measure if ref.field else None
        if ref.field and measure and (own := vocabulary.seconds_in(measure.unit or ref.field.names.full[0])):
            values = (as_value(item * Decimal(unit) / own) for item in (number, upper) if item is not None)
            tests.append(Test(ref, op, tuple(value for value in values if value is not None)))
    return _any_of(tests, Restriction((), of_rows=True, own_table=field is None))


@action
def matching(model: Model, field: Named, op: Any, text: str) -> Restriction | None:
    refs = [(replace(option.ref, field=option.ref.shown), option.cost) for option in field.options]
    return _any_of([Test(ref, op, (text,), cost) for ref, cost in refs if ref.field and ref.field.kind == "text"])


@action
def name_matching(model: Model, op: Any, text: str) -> Restriction | None:
    """As in "artists starting with A"."""
    tables = [table for table in model.tables.values() if table.spec.display]
    restriction = matching(model, Named(tuple(Option(Ref(table)) for table in tables)), op, text)
    return restriction and replace(restriction, own_table=True)


@action
def missing(model: Model, field: Named, op: Any = "is_null") -> Restriction | None:
    return _any_of(
        [
            Test(option.ref, op, (), option.cost)
            for option in field.options
            if not (option.ref.field and option.ref.field.is_flag)
        ]
    )


@action
def unfiltered(model: Model, field: Named) -> Unfilter:
    return Unfilter(field)


def the_amount(table: Table) -> list[Option]:
    amounts = [field for field in table.fields.values() if field.measure and field.measure.format == "money"]
    named = [field for field in amounts if "amount" in (*field.names.full, *field.names.short)]
    chosen = named or amounts
    return [Option(Ref(table, (), chosen[0]))] if len(chosen) == 1 else []
