"""Other tools' SQL as PostgreSQL trees, and the parts of it that a model has words for."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal

import sqlglot
from sqlglot import exp
from sqlglot.optimizer.normalize_identifiers import normalize_identifiers

from leadline.query.compile.guard import Refused, parse_unchecked, read_expression
from leadline.query.compile.sql import column, sql
from leadline.query.interchange.reading import Unsupported

ANY_DIALECT = ("postgres", "snowflake", "bigquery")
_MAX_LENGTH = 10_000
_UNITS = {"YEAR", "QUARTER", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND"}
_KEEPS_NULL = (
    *(exp.Column, exp.Identifier, exp.Literal, exp.Paren, exp.Cast, exp.DataType, exp.DataTypeParam, exp.Var),
    *(exp.Add, exp.Sub, exp.Mul, exp.Div, exp.DPipe, exp.Lower, exp.Upper, exp.Trim, exp.TimestampTrunc, exp.Extract),
)


def parse(text: str, dialects: Sequence[str] = ANY_DIALECT) -> exp.Expr:
    """In the first of the dialects in which it makes sense."""
    if "{{" in text or "{%" in text:
        raise Unsupported("its SQL is a Jinja template")
    if len(text) > _MAX_LENGTH:
        raise Unsupported(f"its SQL has over {_MAX_LENGTH:,} characters")
    for dialect in dialects:
        if (tree := _translated(text, dialect)) is not None:
            return tree
    raise Unsupported(f"`{text.strip()[:200]}` cannot be translated to PostgreSQL")


def _translated(text: str, dialect: str) -> exp.Expr | None:
    try:
        if dialect == "postgres":
            tree = parse_unchecked(text)
            # Each warehouse orders the arguments of these in its own way.
            if tree.find(exp.DateDiff, exp.DateAdd) or not all(map(_is_known, tree.find_all(exp.Anonymous))):
                return None
        else:
            [read] = sqlglot.parse(text, dialect=dialect)
            assert read
            tree = read.transform(_days_between) if dialect == "databricks" else read
        units = (node.args.get("unit") for node in tree.find_all(exp.DateDiff, exp.DateAdd, exp.TimestampTrunc))
        if any(unit is None or unit.name.upper() not in _UNITS for unit in units):
            return None
        written = tree.sql("postgres", unsupported_level=sqlglot.ErrorLevel.RAISE, comments=False)
        return normalize_identifiers(parse_unchecked(written), dialect="postgres")
    except (sqlglot.errors.SqlglotError, ValueError, AssertionError):
        return None


def _is_known(function: exp.Anonymous) -> bool:
    try:
        return bool(read_expression(f"{function.name}(1)"))
    except Refused:
        return False


def _days_between(node: exp.Expr) -> exp.Expr:
    if isinstance(node, exp.DateDiff) and not node.args.get("unit"):
        return sql("(CAST(:a AS date) - CAST(:b AS date))", a=node.this, b=node.expression)
    return node


def origin(tree: exp.Expr) -> tuple[str | None, str | None]:
    """As a field's `column` or its `sql`."""
    if isinstance(tree := bare(tree), exp.Column):
        return tree.name, None
    try:
        read_expression(text := tree.sql("postgres", identify=True))
    except Refused as refusal:
        raise Unsupported(f"in `{tree.sql('postgres')[:200]}`, {refusal}") from None
    return None, text


def bare(tree: exp.Expr) -> exp.Expr:
    while isinstance(tree, exp.Paren):
        tree = tree.this
    return tree


def substituted(tree: exp.Expr, value_of: Callable[[exp.Column], exp.Expr]) -> exp.Expr:
    def swap(node: exp.Expr) -> exp.Expr:
        if not isinstance(node, exp.Column):
            return node
        value = value_of(node).copy()
        return value if isinstance(value, exp.Column | exp.Func | exp.Literal) else exp.Paren(this=value)

    return tree.transform(swap)


def unqualified(tree: exp.Expr) -> exp.Expr:
    return substituted(tree, lambda node: column(node.name))


def null_without_row(tree: exp.Expr, key: str | None) -> exp.Expr:
    """Fields are computed after a join, where `1` or COALESCE would give a value even to a row with no match."""
    if key is None or (tree.find(exp.Column) and all(isinstance(node, _KEEPS_NULL) for node in tree.walk())):
        return tree
    return sql("CASE WHEN :key IS NOT NULL THEN :value END", key=column(key), value=tree)


def conjuncts(tree: exp.Expr) -> Iterator[exp.Expr]:
    if isinstance(tree := bare(tree), exp.And):
        yield from conjuncts(tree.this)
        yield from conjuncts(tree.expression)
    else:
        yield tree


def number(tree: exp.Expr | None) -> Decimal | None:
    tree = bare(tree) if tree else None
    return Decimal(tree.to_py()) if isinstance(tree, exp.Literal | exp.Neg) and tree.is_number else None


def only_when(tree: exp.Expr, or_zero: bool = False) -> tuple[exp.Expr, exp.Expr] | None:
    """The condition and the value of a CASE that otherwise gives null, or with `or_zero`, 0."""
    if not isinstance(tree, exp.Case) or tree.this or len(tree.args["ifs"]) != 1:
        return None
    [branch], default = tree.args["ifs"], tree.args.get("default")
    if default is None or isinstance(default, exp.Null) or (or_zero and number(default) == 0):
        return branch.this, bare(branch.args["true"])
    return None
