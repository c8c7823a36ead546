"""From a filter to a test whose field is resolved and whose values have that field's type."""

from datetime import date
from decimal import Decimal, InvalidOperation

from leadline.contracts.query import Filter, Value
from leadline.query.compile.formulas import FieldTest, Typed
from leadline.query.compile.references import resolve
from leadline.query.problems import Problem
from leadline.query.semantic.model import Field, Model, Ref, Table

ORDERED = ("gt", "gte", "lt", "lte", "between")
TEXTUAL = ("contains", "not_contains", "starts_with", "ends_with")


def field_test(model: Model, root: Table, filter: Filter) -> FieldTest:
    ref = resolve(model, root, filter.field)
    if ref.field is None and filter.values:
        ref = Ref(root, ref.path, _identifying_field(ref, filter.values))
    if ref.field is None:
        if not (ref.path or ref.table.identity):
            raise Problem("no_identity", table=ref.table)
        return FieldTest(ref, filter.op, ())
    is_text = ref.field.kind == "text" and not ref.field.storage
    if (filter.op in TEXTUAL and not is_text) or (
        filter.op in ORDERED and (ref.field.kind == "boolean" or (ref.field.order and is_text))
    ):
        raise Problem("wrong_operator", field=ref, op=filter.op)
    try:
        return FieldTest(ref, filter.op, tuple(typed(ref.field, value) for value in filter.values))
    except ValueError:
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
    try:
        number = Decimal(str(value))
    except InvalidOperation:
        raise ValueError(value) from None
    if not number.is_finite() or abs(number.adjusted()) > 300:
        raise ValueError(value)
    return int(number) if number == number.to_integral_value() else number


def typed(field: Field, value: Value) -> Typed:
    """Raises ValueError for what the field cannot hold."""
    if field.storage:
        day = date(min(int(value), 9999), 1, 1) if field.storage == "year" else date.fromisoformat(str(value))
        if not 1000 <= day.year < 9000:
            raise ValueError(value)
        return day
    if field.is_number:
        return as_number(value)
    if field.kind == "boolean":
        return bool(("false", "true").index(str(value).lower()))
    return str(value).lower() if isinstance(value, bool) else str(value)
