"""A table with a row for each period, put together a column at a time."""

from dataclasses import dataclass
from decimal import Decimal

from leadline.analysis.cells import show_cell
from leadline.analysis.language import Say
from leadline.contracts.results import Cell, ColumnInfo, QueryResult


@dataclass(frozen=True)
class Column:
    info: ColumnInfo
    cells: list[Cell]

    def called(self, label: str) -> "Column":
        return Column(self.info.model_copy(update={"label": label}), self.cells)


def change_in(column: Column, bases: list[int | None], label: str) -> Column:
    """`bases` has, for each row, the row that it is set against. A percentage changes by points."""
    in_points = column.info.format == "percent"

    def change(new: Cell, old: Cell) -> float | None:
        if new is None or old is None:
            return None
        later, earlier = Decimal(str(new)), Decimal(str(old))
        if not (later.is_finite() and earlier.is_finite() and (earlier or in_points)):
            return None
        return float((later - earlier) / (1 if in_points else abs(earlier)))

    info = ColumnInfo(label=label, role="metric", format="percent", is_change=True, in_points=in_points)
    olds = (None if base is None else column.cells[base] for base in bases)
    return Column(info, list(map(change, column.cells, olds)))


def row_in_words(period: str, at: int, columns: list[Column], say: Say) -> str:
    values = [
        say("metric_value", metric=column.info.label, value=show_cell(column.cells[at], column.info, say))
        for column in columns
        if column.cells[at] is not None or column is columns[0]
    ]
    return say("one_row", group=period, values=say("comma").join(values))


def tabled(result: QueryResult, heading: str, periods: list[str], figures: list[Column]) -> QueryResult:
    """No one query gives it."""
    columns = [Column(ColumnInfo(label=heading, role="dimension"), list(periods)), *figures]
    changes = {
        "columns": [column.info.label for column in columns],
        "column_info": [column.info for column in columns],
        "rows": [list(row) for row in zip(*(column.cells for column in columns), strict=True)],
        "row_count": len(periods),
        "total_rows": len(periods),
        "query": None,
    }
    return result.model_copy(update=changes)
