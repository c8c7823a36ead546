"""What a reference such as `r3.2.revenue` points to."""

import ast
import re
from dataclasses import dataclass
from decimal import Decimal

from leadline.analysis.expressions import expression_in
from leadline.analysis.prose.tables import Table, slug, to_number
from leadline.analysis.tokens import normalise
from leadline.contracts.results import Cell, Format

REFERENCE = re.compile(r"(?<![\w.])(?:r[0-9]+(?:\.(?:[0-9]+|total[0-9]*))?\.\w+|c[0-9]+\b)")
_PARTS = re.compile(r"(?:([0-9]{1,9}|total[0-9]{0,9})\.)?(.+)", re.S)


class Unsupported(Exception):
    """The evidence has no such value. The message tells the model why, and what it can cite."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(frozen=True)
class Cited:
    reference: str
    cell: Cell
    format: Format = "number"
    table: Table | None = None
    column: int | None = None
    """None for a count of rows, and for a calculated value."""
    row: int | None = None
    """None for a total."""
    labels: tuple[tuple[int, Cell], ...] = ()
    """What sets its row apart, by column."""
    operands: tuple["Cited", ...] = ()
    """The cells that a calculated value was made from."""
    subjects: tuple["Cited", ...] = ()
    """Of those, the ones that it is about: a share is its numerator's."""
    working: str = ""
    """A model's expression for it, as a reader is shown it."""

    @property
    def number(self) -> Decimal | None:
        return to_number(self.cell)

    @property
    def is_label(self) -> bool:
        return self.table is not None and self.column in self.table.groups


def subjects_of(expression: str) -> list[str]:
    """The references of an expression that are in no divisor."""
    references = list(dict.fromkeys(REFERENCE.findall(expression)))
    text = REFERENCE.sub(lambda found: f"_{references.index(found[0])}", expression)
    try:
        tree = expression_in(" ".join(normalise(text).replace("×", "*").replace("÷", "/").split()))
    except (SyntaxError, ValueError, RecursionError):
        return references
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
            node.right = ast.Constant(1)
    kept = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    return [reference for at, reference in enumerate(references) if f"_{at}" in kept] or references


def look_up(table: Table, path: str) -> Cited:
    """`path` is what follows the result's name."""
    name, parts = table.name, _PARTS.fullmatch(path)
    row, key = parts.groups() if parts else (None, "")
    reference = f"{name}.{path}"
    if row is None and key == "rows":
        if table.count is None:
            raise Unsupported(f"{name} was cut by a limit, so the number of rows in all is unknown. Query a count.")
        return Cited(reference, table.count, table=table)
    column = _column(table, key)
    format = table.info[column].format
    if row is None and len(table.rows) != 1:
        raise Unsupported(f"{reference} needs a row number, as in {name}.1.{table.keys[column]}.")
    if row and row.startswith("total"):
        return _total(table, reference, column, int(row.removeprefix("total") or 0))
    at = int(row or 1) - 1
    if at not in table.rows:
        raise Unsupported(f"{name} has no row {row}. It holds {len(table.rows)} rows, numbered from 1.")
    cells = table.result.rows[at]
    return Cited(reference, cells[column], format, table, column, at, tuple((g, cells[g]) for g in table.groups))


def _column(table: Table, key: str) -> int:
    for names in (table.keys, [slug(name) for name in table.result.columns], [slug(c.label) for c in table.info]):
        if names.count(slug(key)) == 1:
            return names.index(slug(key))
    raise Unsupported(f"{table.name} has no column '{key[:60]}'. It has: {', '.join(table.keys[:40])}.")


def groups_of_totals(table: Table) -> list[int]:
    """The columns that rows totalled across projects keep."""
    project = sum(column.role == "time" for column in table.info)
    return [at for at in table.groups if at != project]


def _total(table: Table, reference: str, column: int, number: int) -> Cited:
    format, totals = table.info[column].format, table.result.totals
    if 0 < number <= len(totals) and column not in table.groups:
        cells = totals[number - 1]
        if cells[column - 1] is not None:
            labels = tuple(zip(groups_of_totals(table), cells, strict=False))
            return Cited(reference, cells[column - 1], format, table, column, labels=labels)
    if not number and (total := table.total(column)) is not None:
        return Cited(reference, str(total), format, table, column)
    why = "its rows cannot be added up" if table.is_whole else "it holds only some of the rows"
    raise Unsupported(f"{table.name} has no total of {table.keys[column]}: {why}. Query it without the breakdown.")
