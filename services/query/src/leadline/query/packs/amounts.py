"""The measures that a pack may have to add: quantity times price, and an amount without its sign."""

import itertools
from collections.abc import Iterable, Iterator

from sqlglot import exp

from leadline.analysis.language import Say
from leadline.query.compile.sql import sql
from leadline.query.packs.definitions import WORDS, Pack, likeness
from leadline.query.semantic.model import Field, Model, Ref, Table
from leadline.query.semantic.schema import MeasureSpec, ModelSpec

Products = dict[str, str]
"""From a measure, as `table.measure`, to what people choose it by: `table.quantity * table.price`."""


def offer_products(spec: ModelSpec, model: Model, pack: Pack, given: Iterable[str], say: Say) -> Products:
    """Adds to the spec each likely or given product that it lacks."""
    wanted = {tuple(part.strip().rpartition(".")[2].lower() for part in value.split("*")) for value in given}
    products = {}
    for table in model.tables.values():
        for quantity, price in _pairs(table, wanted):
            written = sql(":a * :b", a=_unconverted(quantity), b=_unconverted(price)).sql("postgres")
            name = next((key for key, item in table.spec.measures.items() if item.sql == written), None)
            if name is None:
                name = f"{pack.prefix}{quantity.id}_times_{price.id}"
                label = say("product", quantity=quantity.names.full[0], price=price.names.full[0])
                spec.tables[table.id].measures[name] = _like(table.spec.measures[price.id], label, written)
            products[f"{table.id}.{name}"] = f"{table.id}.{quantity.id} * {table.id}.{price.id}"
    return products


def _pairs(table: Table, wanted: set[tuple[str, ...]]) -> Iterator[tuple[Field, Field]]:
    measures = [field for field in table.fields.values() if field.measure and field.column]
    for quantity, price in itertools.permutations(measures, 2):
        is_price = likeness(WORDS["price"], price.names.full[0]) and not likeness(
            WORDS["not_a_price"], *price.names.full
        )
        is_quantity = likeness(WORDS["quantity"], quantity.names.full[0]) and not likeness(
            WORDS["price"], *quantity.names.full
        )
        if (is_price and is_quantity) or (quantity.id.lower(), price.id.lower()) in wanted:
            yield quantity, price


def add_size(spec: ModelSpec, amount: Ref, name: str, say: Say) -> str:
    """Returns the measure, as `table.measure`."""
    assert amount.field
    table = spec.tables[amount.table.id]
    own = table.measures[amount.field.id]
    written = sql("abs(:x)", x=_unconverted(amount.field)).sql("postgres")
    table.measures[name] = _like(own, say("size_of", name=amount.field.names.label(say.language)), written)
    # A table's only money column is what "amount" means, and must stay so.
    table.measures[name].format, table.measures[name].hidden_from = "number", list(own.hidden_from)
    return f"{amount.table.id}.{name}"


def _unconverted(field: Field) -> exp.Expr:
    """The new measure has the same currency, and is converted in its turn."""
    return field.expression.this if field.converted_by else field.expression


def _like(model: MeasureSpec, name: str, written: str) -> MeasureSpec:
    return MeasureSpec(names=[name], sql=written, format="money", unit=model.unit, currency=model.currency)
