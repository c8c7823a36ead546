"""A filter whose field is resolved and whose values have that field's type."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal, InvalidOperation

from leadline.contracts.query import Filter, Operator, Value
from leadline.query.compile.references import resolve
from leadline.query.problems import Problem
from leadline.query.semantic.model import Field, Model, Ref, Table

Typed = str | bool | int | Decimal | date


@dataclass(frozen=True)
class Condition:
    ref: Ref
    op: Operator
    values: tuple[Typed, ...]


def resolve_filter(model: Model, root: Table, filter: Filter) -> Condition:
    ref = resolve(model, root, filter.field)
    if ref.field is None and filter.values:
        ref = Ref(root, ref.path, _identifying_field(ref, filter.values))
    if ref.field is None:
        if not (ref.path or ref.table.identity):
            raise Problem("no_identity", table=ref.table)
        return Condition(ref, filter.op, ())
    ordered = filter.op in ("gt", "gte", "lt", "lte", "between")
    if (filter.op == "contains" and (ref.field.kind != "text" or ref.field.storage)) or (
        ordered and ref.field.kind == "boolean"
    ):
        raise Problem("wrong_operator", field=ref, op=filter.op)
    try:
        return Condition(ref, filter.op, tuple(_typed(ref.field, value) for value in filter.values))
    except (ValueError, KeyError, InvalidOperation):
        kind = "date" if ref.field.storage else "number" if ref.field.is_number else "boolean"
        raise Problem(f"expects_{kind}", field=ref, values=list(filter.values)) from None


def _identifying_field(ref: Ref, values: list[Value]) -> Field:
    """A number names a thing by its key, and text by its display name."""
    table = ref.table
    key = table.field_of(table.identity[0]) if len(table.identity) == 1 else None
    field = key if key and not isinstance(values[0], str) else table.display
    if field is None:
        raise Problem("no_identity", table=table)
    return field


def as_number(value: Value) -> int | Decimal:
    number = Decimal(str(value))
    if not number.is_finite() or abs(number.adjusted()) > 300:
        raise ValueError(value)
    return int(number) if number == number.to_integral_value() else number


def _typed(field: Field, value: Value) -> Typed:
    if field.storage:
        day = date(int(value), 1, 1) if field.storage == "year" else date.fromisoformat(str(value))
        if not 1000 <= day.year < 9000:
            raise ValueError(value)
        return day
    if field.is_number:
        return as_number(value)
    if field.kind == "boolean":
        return {"true": True, "false": False}[str(value).lower()]
    return str(value).lower() if isinstance(value, bool) else str(value)
