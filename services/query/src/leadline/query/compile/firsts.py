"""A table of things that the database lacks: the first row that another table has for each of them."""

from sqlglot import exp

from leadline.query.compile.expressions import holds
from leadline.query.compile.formulas import refs_in
from leadline.query.compile.journeys import time_of
from leadline.query.compile.resolver import Resolver
from leadline.query.compile.rows import Rows
from leadline.query.compile.sql import cast, sql
from leadline.query.problems import Problem
from leadline.query.semantic.model import Model, Ref, Restriction, Table


def first_rows(table: Table, model: Model) -> Restriction:
    assert table.spec.first_of
    origin = model.tables[table.spec.first_of.table]
    time, conditions = time_of(origin), Resolver(model).conditions(origin, table.spec.first_of.filters)
    refs = [time, *(ref for item in conditions for ref in refs_in(item))]
    joins = frozenset(join for ref in refs for join in ref.path)
    if any(join.target.spec.first_of for join in joins) or any(ref.root.spec.first_of for ref in refs):
        raise Problem("circular_metric", name=table.id)
    rows, key = Rows(origin, model, model.clock(None)), table.spec.key
    things = [rows.column((), name) for name in key]
    others = [rows.column((), name) for name in _columns_in_use(table) if name not in key]
    where = [*(sql(":key IS NOT NULL", key=part) for part in things), *(holds(rows, item) for item in conditions)]
    # Among rows of the same time, the choice must not vary from one query to the next.
    ties = [*(rows.column((), name) for name in origin.spec.key), *_sortable(table, rows)]
    order = [exp.Ordered(this=part.copy(), nulls_first=False) for part in (*things, rows.time(time).local(), *ties)]
    query = rows.select([*things, *others], where)
    query.set("distinct", exp.Distinct(on=exp.Tuple(expressions=[part.copy() for part in things])))
    query.set("order", exp.Order(expressions=order))
    return Restriction(query, joins, is_private=False)


def _columns_in_use(table: Table) -> list[str]:
    used = {node.name for field in table.fields.values() for node in field.expression.find_all(exp.Column)}
    used |= {name for field in table.fields.values() for name in Ref(table, (), field).identity}
    used |= {name for measure in table.spec.measures.values() for name in measure.series}
    used |= {name for join in table.joins.values() for name in join.columns}
    return [item.name for item in table.relation.columns if item.name in used]


def _sortable(table: Table, rows: Rows) -> list[exp.Expr]:
    used = set(_columns_in_use(table)) - set(table.spec.key)
    columns = ((rows.column((), item.name), item.kind) for item in table.relation.columns if item.name in used)
    return [cast(value, "text") if kind in ("json", "other") else value for value, kind in columns]
