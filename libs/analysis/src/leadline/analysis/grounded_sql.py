"""Whatever a query gives is taken for data, so a model's SQL may not hold numbers of the model's own."""

import re
from collections.abc import Iterator
from decimal import Decimal

import sqlglot
from sqlglot import exp

from leadline.contracts.errors import InvalidInput

_NUMBER = re.compile(r"[\s$€£¥]*([+-]?(?:\d[\d,]*\.?\d*|\.\d+)(?:e[+-]?\d{1,4})?)[\s%万亿元]*", re.IGNORECASE)
"""Also as text, such as '$73,412'."""
_FLAGS, _SMALL = range(2), range(101)
_MAX_SQL = 50_000
_PASSED_ON = (
    *(exp.Alias, exp.Paren, exp.Cast, exp.Neg, exp.Add, exp.Sub, exp.Coalesce, exp.Greatest, exp.Least),
    *(exp.Sum, exp.Avg, exp.Min, exp.Max, exp.Abs, exp.Floor, exp.Ceil, exp.Case, exp.If, exp.Round, exp.Window),
    *(exp.Filter, exp.Mul, exp.Div, exp.Explode, exp.Array),
)


def require_data(sql: str) -> None:
    """SQL that cannot be read is left to the guard, which says what is wrong with it."""
    try:
        tree = sqlglot.parse_one(sql[:_MAX_SQL], dialect="postgres")
        made_up = next(_constants(tree), None)
    except (sqlglot.errors.SqlglotError, ValueError, RecursionError):
        return
    own = {cte.alias.lower() for cte in tree.find_all(exp.CTE) if not _reads_itself(cte)}
    if not any(table.db or table.name.lower() not in own for table in tree.find_all(exp.Table) if table.name):
        raise InvalidInput("The SQL reads no table. Every number must come from the data.")
    if made_up:
        raise InvalidInput(
            f"{made_up.sql('postgres')[:80]} gives a constant. Every number must come from the data; "
            "write a label as words."
        )


def _constants(tree: exp.Expr) -> Iterator[exp.Expr]:
    """Small whole numbers are steps, ranks and percents. A column that is only a number can be no more than a flag."""
    for select in tree.find_all(exp.Select):
        is_a_step = isinstance(select.parent, exp.Union)
        for column in select.expressions:
            allowed = _SMALL if is_a_step or _reads_data(column) else _FLAGS
            if any(number not in allowed for number in _given(column)):
                yield column
    for values in tree.find_all(exp.Values):
        cells = (cell for row in values.expressions for cell in row.expressions)
        yield from (cell for cell in cells if any(number not in _SMALL for number in _given(cell)))


def _reads_data(node: exp.Expr) -> bool:
    return bool(node.find(exp.Column, exp.Star, exp.Count, exp.Window))


def _given(node: exp.Expr) -> Iterator[Decimal]:
    """The numbers that may be an expression's value or be added to it. A factor, a test or an option is not one."""
    if isinstance(node, exp.Literal) and (number := _NUMBER.fullmatch(node.name)):
        yield Decimal(number[1].replace(",", ""))
    elif isinstance(node, exp.Mul | exp.Div) and _reads_data(node):
        yield from (number for part in node.iter_expressions() if _reads_data(part) for number in _given(part))
    elif isinstance(node, exp.Add) and isinstance(node.this, exp.Mul) and _is_a_band(node.this, node.expression):
        yield from _given(node.this)
    elif isinstance(node, _PASSED_ON):
        aside = "this" if isinstance(node, exp.Case | exp.If) else "decimals"
        parts = (part for part in node.iter_expressions() if part.arg_key != aside)
        yield from (number for part in parts for number in _given(part))
    elif not (_reads_data(node) or node.find(exp.Interval, exp.CurrentDate, exp.CurrentTimestamp, exp.Select)):
        has_options = isinstance(node, exp.DataType | exp.DateFromParts | exp.Ntile)
        yield from (number for part in node.iter_expressions() if not has_options for number in _given(part))


def _is_a_band(start: exp.Mul, width: exp.Expr) -> bool:
    """`floor(x / 500) * 500 + 500` is where a band ends."""
    divisors = (each.expression for each in start.this.find_all(exp.Div)) if isinstance(start.this, exp.Floor) else ()
    return start.expression == width and width in divisors and _reads_data(start)


def _reads_itself(cte: exp.CTE) -> bool:
    """In `WITH orders AS (SELECT * FROM orders)`, the second is a table."""
    is_recursive = bool(cte.parent and cte.parent.args.get("recursive"))
    return not is_recursive and any(table.name.lower() == cte.alias.lower() for table in cte.find_all(exp.Table))
