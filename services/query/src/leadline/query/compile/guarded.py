"""Written SQL, made safe: every table becomes the caller's view of it, and every column must resolve."""

import sqlglot
from sqlglot import exp
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import Scope, traverse_scope

from leadline.query.compile.guard import Refused, read_select
from leadline.query.compile.sql import column, constant, name, named, select, subquery
from leadline.query.semantic.model import Model, Table

_ROW_SOURCES = (exp.GenerateSeries, exp.Unnest, exp.Explode)


def exposed_columns(table: Table) -> dict[str, exp.Expr]:
    """The modelled columns, with keys and join columns, under their own names; and computed fields under theirs."""
    specs = table.spec.dimensions | table.spec.measures
    plain = {field.column for field in table.fields.values()} | {*table.spec.key}
    plain |= {own for join in table.joins.values() for own in join.columns}
    columns: dict[str, exp.Expr] = {
        item.name: column(item.name) for item in table.relation.columns if item.name in plain - table.hidden_columns
    }
    return columns | {
        key: table.fields[key].expression for key in specs if not table.fields[key].column and key not in columns
    }


def guarded(text: str, model: Model) -> exp.Query:
    """What runs is this tree, and never the text."""
    tree = read_select(text)
    try:
        _name_outputs(tree)
        _replace_tables(tree, model)
        tree = qualify(tree, dialect="postgres", expand_alias_refs=False, canonicalize_table_aliases=False)
        _require_known_columns(tree)
    except sqlglot.errors.SqlglotError as error:
        raise Refused(str(error).partition(". Line")[0].rstrip(".")) from None
    return tree


def _name_outputs(tree: exp.Query) -> None:
    """As PostgreSQL would: `count(*)` is called `count`."""
    for query in tree.find_all(exp.Select):
        for item in list(query.expressions):
            function = item.this if isinstance(item, exp.Window | exp.Filter | exp.WithinGroup) else item
            if isinstance(function, exp.Func) and not item.output_name:
                label = function.sql("postgres").partition("(")[0].lower()
                item.replace(named(item.copy(), label if label.isidentifier() else "value"))


def _replace_tables(tree: exp.Query, model: Model) -> None:
    """CTEs are renamed too, so that a name which is wrongly taken for one can never reach a real table."""
    renamed = {id(cte.this): f"#{n} {cte.alias}"[:60] for n, cte in enumerate(tree.find_all(exp.CTE))}
    tables = [(table, scope) for scope in traverse_scope(tree) for table in scope.tables]
    if {id(table) for table, _ in tables} != {id(table) for table in tree.find_all(exp.Table)}:
        raise Refused("a table stands where it cannot be checked")
    references = [(table, _cte_named(table)) for table, _ in tables if not isinstance(table.this, _ROW_SOURCES)]
    for table, cte in references:
        if not isinstance(table.this, exp.Identifier):
            raise Refused("only generate_series and unnest may stand in FROM")
        alias = table.args.get("alias") or exp.TableAlias(this=table.this.copy())
        if cte:
            table.set("alias", alias)
            table.set("this", name(renamed[id(cte.this)]))
        else:
            table.replace(exp.Subquery(this=_view(_modelled(table, model)), alias=alias, joins=table.args.get("joins")))
    for cte in list(tree.find_all(exp.CTE)):
        if id(cte.this) in renamed:
            cte.args["alias"].set("this", name(renamed[id(cte.this)]))


def _cte_named(table: exp.Table) -> exp.CTE | None:
    """A CTE is visible in its query's body and in later CTEs, or with RECURSIVE in all of them."""
    child: exp.Expr = table
    while (parent := child.parent) and not table.db:
        if isinstance(parent, exp.With):
            visible = parent.expressions if parent.recursive else parent.expressions[: child.index]
        else:
            clause = parent.args.get("with_")
            visible = clause.expressions if clause and clause is not child else []
        if found := next((cte for cte in visible if cte.alias == table.name), None):
            return found  # type: ignore[no-any-return]
        child = parent
    return None


def _modelled(table: exp.Table, model: Model) -> Table:
    tables = [] if table.catalog else list(model.tables.values())
    matches = [t for t in tables if t.relation.name == table.name and table.db in ("", t.relation.schema_name)]
    matches = matches or [t for t in tables if not table.db and t.id == table.name]
    if len(matches) > 1 and not table.db:
        matches = [t for t in matches if t.relation.schema_name == "public"] or matches
    if len(matches) != 1:
        problem = "is ambiguous; give its schema" if matches else "is not in the semantic model"
        raise Refused(f"the table {table.name} {problem}")
    return matches[0]


def _view(table: Table) -> exp.Select:
    columns = [named(value.copy(), label) for label, value in exposed_columns(table).items()]
    limit = table.restriction
    view = select(columns, subquery(limit.rows.copy(), "own") if limit else table.relation.table())
    for node in view.find_all(exp.Column):
        node.meta["trusted"] = True
    # Without the fence, a condition could run on other people's rows and quote them in an error.
    return view.offset(constant(0), copy=False) if limit and limit.is_private else view


def _require_known_columns(tree: exp.Query) -> None:
    """`x.name` calls the function `name` on x if x has no such column."""
    owners = {id(node): scope for scope in traverse_scope(tree) for node in scope.find_all(exp.Column)}
    for node in tree.find_all(exp.Column):
        if node.meta_get("trusted"):
            continue
        if node.db or (
            node.table and not isinstance(node.this, exp.Star) and not _has_column(owners.get(id(node)), node)
        ):
            raise Refused(f"there is no column {node.table}.{node.name}")


def _has_column(scope: Scope | None, node: exp.Column) -> bool:
    while scope and node.table not in scope.sources:
        scope = scope.parent
    if scope is None:
        return False
    source = scope.sources[node.table]
    expression = source.expression if isinstance(source, Scope) else source
    if isinstance(source, Scope) and isinstance(expression, exp.Query):
        return node.name in (source.outer_columns or expression.named_selects)
    if isinstance(expression, exp.Lateral) and isinstance(expression.this, exp.Subquery):
        return node.name in (expression.alias_column_names or expression.this.named_selects)
    return node.name in (expression.alias_column_names or [node.table])
