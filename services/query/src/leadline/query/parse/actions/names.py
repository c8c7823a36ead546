"""Names with their owners, and numbers with their units."""

from dataclasses import replace
from decimal import Decimal

from leadline.analysis.numerals import Integer
from leadline.query.parse.actions.joining import action
from leadline.query.parse.parts import Money, Named, Option
from leadline.query.semantic.model import Model, Ref


@action
def scaled(model: Model, number: Decimal, scale: str) -> Decimal:
    return number / 100 if scale == "hundredth" else number * Decimal(scale)


@action
def in_figures(model: Model, integer: Integer) -> Decimal | None:
    return Decimal(integer.value) if integer.digits else None


@action
def money(model: Model, number: Decimal, currency: str = "") -> Money:
    return Money(number, tuple(currency.split()))


@action
def owned(model: Model, owner: Named, thing: Named) -> Named | None:
    """As in "customer country" and "the origin of flights"."""
    options = []
    for outer in owner.options:
        for inner in thing.options:
            ref, cost = inner.ref, outer.cost + inner.cost
            if ref.root is outer.ref.table and (ref.field or ref.path):
                paths = [ref.path]
            else:
                paths = [path for path in outer.ref.table.routes.get(ref.root, []) if path and ref == Ref(ref.root)]
            options += [Option(Ref(outer.ref.root, (*outer.ref.path, *path), ref.field), cost, True) for path in paths]
    return Named(tuple(options), thing.plural) if options else None


@action
def restated(model: Model, first: Named, second: Named) -> Named | None:
    """As in "size in bytes", where both words name the one measure."""
    fields = {option.ref.field for option in second.options}
    options = tuple(option for option in first.options if option.ref.field in fields)
    return replace(first, options=options) if options else None


@action
def time_of_table(model: Model, table: Named) -> Named | None:
    """As in "by order month"."""
    times = [(option, option.ref.table.time) for option in table.options]
    options = [Option(Ref(o.ref.root, (*o.ref.path, *time.path), time.field), o.cost) for o, time in times if time]
    return Named(tuple(options)) if options else None


@action
def identified(model: Model, dimension: Named) -> Named | None:
    """An id that stands for things with no table of their own, when it is called by their name."""
    options = tuple(
        option
        for option in dimension.options
        if option.ref.field and option.ref.field.identifies and (dimension.plural or option.cost)
    )
    return replace(dimension, options=options) if options else None


@action
def countable(model: Model, attribute: Named) -> Named | None:
    """Countries can be counted. The two values of `is_admin` are not what "how many admins" asks for."""
    options = tuple(
        option
        for option in attribute.options
        if (field := option.ref.field) and field.kind == "text" and not field.is_flag
        if not (attribute.also_a_table and option.cost)
    )
    return replace(attribute, options=options) if options else None
