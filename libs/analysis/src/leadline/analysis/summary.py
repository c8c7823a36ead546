"""A sentence about a result, computed from its cells. It claims only what the rows at hand prove."""

from decimal import Decimal

from leadline.analysis.cells import show_cell
from leadline.analysis.language import PHRASES, Say
from leadline.contracts.results import Cell, QueryResult

Row = list[Cell]


def summarise(result: QueryResult) -> str:
    say = PHRASES[result.language]
    return say("space").join(sentence[:1].upper() + sentence[1:] for sentence in _Summary(result, say).sentences())


class _Summary:
    def __init__(self, result: QueryResult, say: Say) -> None:
        self._result = result
        self._say = say
        self._columns = result.column_info
        self._metrics = [at for at, column in enumerate(self._columns) if column.role == "metric"]
        self._groups = [at for at, column in enumerate(self._columns) if column.role != "metric"]

    def sentences(self) -> list[str]:
        result, say = self._result, self._say
        if not any(row[at] is not None for row in result.rows for at in self._metrics or self._groups):
            return [say("no_rows")]
        first = result.rows[0]
        if not self._groups and len(result.rows) == 1:
            return [say("one_value", metric=self._label(at), value=self._show(first, at)) for at in self._metrics]
        count = say("row_count", count=f"{result.total_rows:,}")
        if result.truncated or not (self._metrics and self._groups):
            return [
                count if result.query is None or not result.query.limit else say("rows_shown", count=result.row_count)
            ]
        if ranked := self._ranking():
            return [ranked]
        if len(result.rows) == 1:
            values = (say("metric_value", metric=self._label(at), value=self._show(first, at)) for at in self._metrics)
            return [say("one_row", group=self._group(first), values=say.join(values))]
        if result.query is None or result.query.limit:
            return [count]
        if result.query.compare:
            return [*self._changes(), count]
        rows = [row for row in result.rows if self._number(row) is not None]
        if not rows:
            return [count]
        if [self._columns[at].role for at in self._groups] == ["time"] and not result.query.order:
            return self._series(rows)
        return [self._extreme("highest", max(rows, key=self._size), self._metrics[0]), count]

    def _ranking(self) -> str | None:
        query = self._result.query
        names = [self._result.columns[at] for at in self._metrics]
        if not (query and query.order and query.order[0].by in names) or query.limit_per:
            return None
        at = self._result.columns.index(query.order[0].by)
        return self._extreme("highest" if query.order[0].descending else "lowest", self._result.rows[0], at)

    def _changes(self) -> list[str]:
        at = next((at for at, column in enumerate(self._columns) if column.is_change), None)
        rows = [row for row in self._result.rows if at and row[at] is not None]
        if at is None or len(rows) < 2:
            return []
        rows.sort(key=lambda row: Decimal(str(row[at])))
        return [self._extreme("highest", rows[-1], at), self._extreme("lowest", rows[0], at)]

    def _extreme(self, which: str, row: Row, at: int) -> str:
        tied = [self._group(other) for other in self._result.rows if other[at] == row[at]]
        group = self._say.join(tied) if len(tied) <= 3 else f"{self._say('comma').join(tied[:3])}…"
        return self._say(which, metric=self._label(at), group=group, value=self._show(row, at))

    def _series(self, rows: list[Row]) -> list[str]:
        at, first, last, peak = self._metrics[0], rows[0], rows[-1], max(rows, key=self._size)
        course = self._say(
            "series",
            metric=self._label(at),
            first=self._show(first, at),
            first_time=self._group(first),
            last=self._show(last, at),
            last_time=self._group(last),
        )
        if peak[at] in (first[at], last[at]):
            return [course]
        return [course, self._say("peak", value=self._show(peak, at), time=self._group(peak))]

    def _number(self, row: Row) -> Decimal | None:
        at = self._metrics[0]
        if row[at] is None or self._columns[at].format == "plain":
            return None
        return number if (number := Decimal(str(row[at]))).is_finite() else None

    def _size(self, row: Row) -> Decimal:
        return self._number(row) or Decimal(0)

    def _label(self, at: int) -> str:
        return self._columns[at].label

    def _show(self, row: Row, at: int) -> str:
        text, unit = show_cell(row[at], self._columns[at], self._say), self._columns[at].unit
        return f"{text} {unit}" if unit and row[at] is not None else text

    def _group(self, row: Row) -> str:
        return " / ".join(self._show(row, at) for at in self._groups)
