"""Tables whose rows are the lines of something larger: of an order, or of an account's statement."""

from collections.abc import Iterable

from sqlglot import exp

from leadline.query.compile.formulas import Aggregate, Condition, refs_in
from leadline.query.compile.sql import column, named, select, sql
from leadline.query.problems import Problem
from leadline.query.semantic.model import Ref, Restriction, Table


def filled_rows(table: Table) -> Restriction:
    """Every line has its order's dimensions. Its measures are on just one, so that they add up."""
    amounts = {field.column for field in table.fields.values() if field.measure}
    [order] = map(column, table.identity)
    known = "(array_agg(:x) FILTER (WHERE :x IS NOT NULL AND :order IS NOT NULL) OVER (PARTITION BY :order))[1]"
    once = "CASE WHEN :order IS NULL OR row_number() OVER (PARTITION BY :order, :x) = 1 THEN :x END"
    columns = [
        named(
            sql(once if item.name in amounts else f"coalesce(:x, {known})", x=column(item.name), order=order), item.name
        )
        if item.name in table.spec.shared
        else column(item.name)
        for item in table.relation.columns
    ]
    return Restriction(select(columns, table.relation.table()), frozenset(), is_private=False)


def check_lines(part: Aggregate, groups: Iterable[Ref], conditions: Iterable[Condition]) -> None:
    """An order's total, or an account's balance, belongs to none of its lines, not even the one that holds it."""
    table, measure = part.table, part.of.field.measure if part.of.field else None
    is_ledger = measure and part.function == "last" and (measure.rises_by or measure.falls_by)
    if not (measure and (table.spec.shared or is_ledger or measure.direction)):
        return
    whole = {*table.spec.shared, *table.identity}
    tested = [ref for item in (*conditions, *part.conditions) for ref in refs_in(item) if ref.root is table]
    refs = [*groups, *tested]
    if measure.direction and part.function in ("sum", "avg"):
        way = Ref(table, (), table.fields[measure.direction])
        if way not in refs:
            raise Problem("both_directions", field=part.of, direction=way)
    for ref in refs:
        if is_ledger and not _columns(ref) <= set(measure.series) and ref.name != f"{table.id}.{measure.currency}":
            raise Problem("not_of_an_entry", field=part.of, other=ref)
        if table.spec.shared and _columns(part.of) <= whole and not _columns(ref) <= whole:
            raise Problem("not_of_a_line", field=part.of, table=table, other=ref)
        if ref.field and ref.field.measure and _columns(ref) <= whole and not _columns(part.of) <= whole:
            raise Problem("not_of_a_line", field=ref, table=table, other=part.of)


def _columns(ref: Ref) -> set[str]:
    if ref.path:
        return set(ref.path[0].columns)
    return {node.name for node in ref.field.expression.find_all(exp.Column)} if ref.field else set()
