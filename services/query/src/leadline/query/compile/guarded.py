"""Written SQL, made safe: every table becomes the caller's view of it, and every column must resolve."""

from dataclasses import dataclass

from sqlglot import exp

from leadline.query.compile.guard import Refused, read_select
from leadline.query.compile.guarded_names import Columns, label_of, sources_of
from leadline.query.compile.sql import column, constant, name, named, select, subquery
from leadline.query.semantic.model import Model, Table

Origin = Table | exp.CTE


def exposed_columns(table: Table) -> dict[str, exp.Expr]:
    """The modelled columns, with keys and join columns, under their own names; and computed fields under theirs."""
    specs = table.spec.dimensions | table.spec.measures
    plain = {field.column for field in table.fields.values()} | {*table.spec.key}
    # A column that only joins to a hidden one holds the same values.
    plain |= {
        own
        for join in table.joins.values()
        for own, other in join.columns.items()
        if other not in join.target.hidden_columns
    }
    columns: dict[str, exp.Expr] = {
        item.name: column(item.name) for item in table.relation.columns if item.name in plain - table.hidden_columns
    }
    return columns | {
        key: table.fields[key].expression for key in specs if not table.fields[key].column and key not in columns
    }


@dataclass(frozen=True)
class Guarded:
    tree: exp.Query
    """What runs is this, and never the text."""
    tables: frozenset[Table]


def guarded(text: str, model: Model) -> Guarded:
    """PostgreSQL resolves the names, among views that hold only what the caller may see."""
    tree = read_select(text)
    for identifier in tree.find_all(exp.Identifier):
        # Unquoted, a name such as `user` is a function.
        identifier.set("quoted", True)
    _name_outputs(tree)
    tables = [node for node in tree.find_all(exp.Table) if isinstance(node.this, exp.Identifier)]
    origins = [(node, _cte_named(node) or _modelled(node, model)) for node in tables]
    modelled = {id(node): origin for node, origin in origins if isinstance(origin, Table)}
    known = {id(node): list(exposed_columns(o)) if isinstance(o, Table) else o for node, o in origins}
    try:
        Columns(known).require_known(tree)
    except RecursionError:
        raise Refused("a CTE is made of itself, or of too many others") from None
    for query in list(tree.find_all(exp.Select)):
        for source in sources_of(query) if query.args.get("group") else ():
            if id(source) in modelled and not source.alias_column_names:
                _group_by_dependents(query, label_of(source), modelled[id(source)])
    _replace_tables(tree, origins)
    return Guarded(tree, frozenset(modelled.values()))


def _name_outputs(tree: exp.Query) -> None:
    """As PostgreSQL would, but in writing, so that the names are certain: `count(*)` is called `count`."""
    for query in list(tree.find_all(exp.Select)):
        for item in list(query.expressions):
            core = item
            while isinstance(core, exp.Window | exp.Filter | exp.WithinGroup | exp.Cast | exp.Paren):
                core = core.this
            is_call = isinstance(core, exp.Func) and not isinstance(core, exp.Binary)
            function = core.sql("postgres").partition("(")[0].lower() if is_call else ""
            if function.isidentifier() or (isinstance(core, exp.Column) and core is not item and not core.is_star):
                alias = item.replace(exp.Alias(alias=name(function or core.name)))
                alias.set("this", item)


def _group_by_dependents(query: exp.Select, label: str, table: Table) -> None:
    """Grouping by a table's key lets its other columns be selected. A view has no key, so they are grouped by too."""
    group, outputs = query.args["group"], {str(at): item.unalias() for at, item in enumerate(query.expressions, 1)}
    is_merged = any(join.args.get("using") or join.method for join in query.find_all(exp.Join))
    labels = (label,) if is_merged else (label, "")
    items = [outputs.get(item.name) if item.is_int and not query.is_star else item for item in group.expressions]
    grouped = {item.name for item in items if isinstance(item, exp.Column) and item.table in labels}
    certain = {item.name for item in table.relation.columns if item.not_null}
    visible = exposed_columns(table)
    stored = {key for key, value in visible.items() if value == column(key)}
    if table.keeps_unique(list(grouped & certain & stored)) and not group.find(exp.Rollup, exp.Cube, exp.GroupingSets):
        used = {node.name for node in query.find_all(exp.Column) if node.table in (label, "")}
        ungroupable = {item.name for item in table.relation.columns if item.type == "json"}
        for other in sorted((used & visible.keys()) - grouped - ungroupable):
            group.append("expressions", column(other, label))


def _replace_tables(tree: exp.Query, origins: list[tuple[exp.Table, Origin]]) -> None:
    """CTEs are renamed too, so that a name which is wrongly taken for one can never reach a real table."""
    for number, cte in enumerate(list(tree.find_all(exp.CTE))):
        cte.args["alias"].set("this", name(f"#{number}"))
    for node, origin in origins:
        alias = node.args.get("alias") or exp.TableAlias(this=node.this.copy())
        if isinstance(origin, Table):
            node.replace(exp.Subquery(this=_view(origin), alias=alias, joins=node.args.get("joins")))
        else:
            node.set("alias", alias)
            node.set("this", name(origin.alias))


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
    if len(matches) > 1:
        matches = [t for t in matches if t.id == table.name] or matches
    if len(matches) != 1:
        problem = "is ambiguous; give its schema" if matches else "is not in the semantic model"
        raise Refused(f"the table {table.name} {problem}")
    return matches[0]


def _view(table: Table) -> exp.Select:
    columns = [named(value.copy(), label) for label, value in exposed_columns(table).items()]
    limit = table.restriction
    view = select(columns, subquery(limit.rows.copy(), "own") if limit else table.relation.table())
    # Without the fence, a condition could run on other people's rows and quote them in an error.
    return view.offset(constant(0), copy=False) if limit and limit.is_private else view
