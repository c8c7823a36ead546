"""Building SQL as sqlglot trees. Text only ever comes from the templates here and from the generator."""

import functools
from collections.abc import Iterable
from datetime import date, datetime
from decimal import Decimal

import sqlglot
from sqlglot import exp

Scalar = str | bool | int | Decimal | date | datetime


@functools.cache
def _parse(template: str) -> exp.Expr:
    return sqlglot.parse_one(template, dialect="postgres")


def sql(template: str, **parts: exp.Expr) -> exp.Expr:
    """The template's tree, with a copy of the named part in place of each `:name`."""
    tree = _parse(template).copy()
    for slot in list(tree.find_all(exp.Placeholder)):
        slot.replace(enclosed(parts[slot.name].copy(), slot.parent))
    return tree


def enclosed(node: exp.Expr, parent: exp.Expr | None) -> exp.Expr:
    """The generator adds no brackets of its own, so an operator within an operator needs them."""
    operators = exp.Binary | exp.Unary | exp.Predicate | exp.AtTimeZone
    needed = isinstance(node, operators) and isinstance(parent, operators)
    return exp.Paren(this=node) if needed and exp.Paren not in (type(node), type(parent)) else node


def name(text: str) -> exp.Identifier:
    return exp.Identifier(this=text, quoted=True)


def column(text: str, table: str | None = None) -> exp.Column:
    return exp.Column(this=name(text), table=name(table) if table else None)


def table_named(schema: str | None, table: str, alias: str | None = None) -> exp.Table:
    renamed = exp.TableAlias(this=name(alias)) if alias and alias != table else None
    return exp.Table(this=name(table), db=name(schema) if schema else None, alias=renamed)


def named(node: exp.Expr, alias: str) -> exp.Expr:
    same = isinstance(node, exp.Column) and node.name == alias
    return node if same else exp.Alias(this=node, alias=name(alias))


def constant(value: str | int | Decimal) -> exp.Expr:
    """For the compiler's own values. Those from users are `bound`."""
    return exp.Literal.string(value) if isinstance(value, str) else exp.Literal.number(value)


def bound(value: Scalar) -> exp.Expr:
    """Sent apart from the statement, and written out only in the SQL that people are shown."""
    if isinstance(value, bool):
        return exp.Boolean(this=value)
    node: exp.Expr
    if isinstance(value, date):
        type_name = "timestamptz" if getattr(value, "tzinfo", None) else "timestamp"
        type_name = type_name if isinstance(value, datetime) else "date"
        node = exp.Cast(this=constant(str(value)), to=_type(type_name).copy())
    else:
        whole = isinstance(value, int) and abs(value) < 2**63
        type_name = "text" if isinstance(value, str) else "bigint" if whole else "numeric"
        node = exp.Literal(
            this=f"{value:f}" if isinstance(value, Decimal) else str(value), is_string=type_name == "text"
        )
    node.meta["bound"] = (value, type_name)
    return node


@functools.cache
def _type(type_name: str) -> exp.DataType:
    return exp.DataType.build(type_name, dialect="postgres")


def cast(node: exp.Expr, type_name: str) -> exp.Expr:
    return exp.Cast(this=node, to=_type(type_name).copy())


def all_of(conditions: Iterable[exp.Expr]) -> exp.Expr | None:
    conditions = list(conditions)
    return exp.and_(*conditions, copy=False) if conditions else None


def select(
    columns: Iterable[exp.Expr],
    source: exp.Expr,
    joins: Iterable[exp.Join] = (),
    where: Iterable[exp.Expr] = (),
    group: Iterable[exp.Expr] = (),
) -> exp.Select:
    condition, group = all_of(where), list(group)
    return exp.Select(
        expressions=list(columns),
        from_=exp.From(this=source),
        joins=list(joins),
        where=exp.Where(this=condition) if condition else None,
        group=exp.Group(expressions=group) if group else None,
    )


def subquery(query: exp.Expr, alias: str) -> exp.Subquery:
    return exp.Subquery(this=query, alias=exp.TableAlias(this=name(alias)))


def to_display(tree: exp.Expr) -> str:
    return tree.sql("postgres", pretty=True)


def to_statement(tree: exp.Expr) -> tuple[str, list[Scalar]]:
    """The SQL with `$n` for each bound value, and those values. This uses the tree up."""
    numbers: dict[tuple[Scalar, str], int] = {}
    for node in [node for node in tree.find_all(exp.Literal, exp.Cast) if node.meta_get("bound")]:
        value, type_name = key = node.meta["bound"]
        parameter = exp.Parameter(this=constant(numbers.setdefault(key, len(numbers) + 1)))
        node.replace(parameter if isinstance(value, str) else cast(parameter, type_name))
    return tree.sql("postgres", copy=False), [value for value, _ in numbers]
