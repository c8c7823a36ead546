"""Whatever a calculation or a query gives may be cited, so a model may not put numbers of its own into one."""

import re
from decimal import Decimal

import sqlglot
from sqlglot import exp

from leadline.analysis.prose.evidence import Evidence, Unsupported
from leadline.analysis.prose.references import REFERENCE
from leadline.contracts.errors import InvalidInput

_LITERAL = re.compile(r"(?<![\w.])\d*\.?\d+(?:e[+-]?\d+)?", re.IGNORECASE)
_SMALL = re.compile(r"\d\d?(\.0*)?")
"""Such as the number of a step, or the 1 of `EXISTS (SELECT 1 ...)`."""
_MAX_SQL = 50_000


def with_values(expression: str, evidence: Evidence) -> str:
    expression = expression.replace("{", "").replace("}", "")
    literals = _LITERAL.findall(REFERENCE.sub(" ", expression))
    for literal in literals:
        if not evidence.supports(Decimal(literal)):
            raise InvalidInput(f"{literal} is in no result of this turn. Name cells instead, as in r1.2.revenue.")
    if not (REFERENCE.search(expression) or any(evidence.was_given(Decimal(literal)) for literal in literals)):
        raise InvalidInput("The expression has no cell and no number of the user's. Name cells, as in r1.2.revenue.")
    try:
        return REFERENCE.sub(lambda cell: f"({evidence.value_of(cell[0]):f})", expression)
    except Unsupported as error:
        raise InvalidInput(str(error)) from None


def require_data(sql: str) -> None:
    """SQL that cannot be read is left to the query service, which says what is wrong with it."""
    try:
        tree = sqlglot.parse_one(sql[:_MAX_SQL], dialect="postgres")
    except (sqlglot.errors.SqlglotError, ValueError, RecursionError):
        return
    own = {cte.alias.lower() for cte in tree.find_all(exp.CTE)}
    shadowed = {cte.alias.lower() for cte in tree.find_all(exp.CTE) if _reads_itself(cte)}
    tables = [table for table in tree.find_all(exp.Table) if table.name]
    if not any(table.db or table.name.lower() not in own - shadowed for table in tables):
        raise InvalidInput("The SQL reads no table. Every number must come from the data.")
    for column in (column for select in tree.find_all(exp.Select) for column in select.expressions):
        numbers = [literal.name for literal in column.find_all(exp.Literal) if _LITERAL.fullmatch(literal.name)]
        if not (column.find(exp.Column, exp.Star, exp.Count, exp.Window) or all(map(_SMALL.fullmatch, numbers))):
            raise InvalidInput(f"{column.sql('postgres')[:80]} is a constant. Every number must come from the data.")


def _reads_itself(cte: exp.CTE) -> bool:
    """In `WITH orders AS (SELECT * FROM orders)`, the second is a table."""
    is_recursive = bool(cte.parent and cte.parent.args.get("recursive"))
    return not is_recursive and any(table.name.lower() == cte.alias.lower() for table in cte.find_all(exp.Table))
