"""A result as the model is shown it: small whatever its size, and plain about what is left out."""

import json
from collections.abc import Iterator

from pydantic import JsonValue

from leadline.analysis.cells import show_cell
from leadline.analysis.language import PHRASES
from leadline.analysis.prose.references import groups_of_totals
from leadline.analysis.prose.tables import Table
from leadline.contracts.results import Cell, QueryResult

MAX_TOKENS = 1200
# Rows, columns and characters of a cell, from the most generous to what always fits.
_SIZES = ((40, 24, 80), (20, 24, 60), (12, 24, 40), (6, 24, 40), (3, 24, 24), (3, 12, 24), (2, 8, 16), (1, 2, 8))


def brief(name: str, result: QueryResult) -> dict[str, JsonValue]:
    table = Table(name, result)
    for size in _SIZES:
        if tokens_in(shown := _Brief(table, *size).whole()) <= MAX_TOKENS:
            break
    return shown


def tokens_in(value: JsonValue) -> int:
    """An estimate on the high side: figures and signs cost more than words, and other scripts more still."""
    text = json.dumps(value, ensure_ascii=False)
    letters = sum(character.isalpha() or character == " " for character in text if character.isascii())
    foreign = (len(text.encode()) - len(text)) // 2
    return round(letters / 4 + (len(text) - letters - foreign) / 1.6 + foreign * 1.2)


def _clip(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"


class _Brief:
    def __init__(self, table: Table, rows: int, columns: int, length: int) -> None:
        self._table, self._result = table, table.result
        self._most_rows, self._length = rows, length
        metrics = [at for at in range(len(table.info)) if at not in table.groups]
        groups = table.groups[: max(columns // 2, columns - len(metrics))]
        self._columns = sorted(groups + metrics[: columns - len(groups)])
        self._metrics = [at for at in self._columns if at in metrics]

    def whole(self) -> dict[str, JsonValue]:
        table, result = self._table, self._result
        extremes = {} if len(table.rows) <= self._most_rows else dict(self._extremes())
        rows = self._rows(extremes)
        parts: dict[str, JsonValue] = {
            "result": table.name,
            "understood": _clip(result.understood.text, self._length * 6),
            "columns": {table.keys[at]: self._describe(at) for at in self._columns},
            "rows": {str(row + 1): [self._show(result.rows[row][at], at) for at in self._columns] for row in rows},
            "row_count": table.count,
            "part": " ".join(self._caveats(len(rows))),
            "extreme_rows": {key: row + 1 for key, row in extremes.items()},
            "totals": dict(self._totals()),
            "notes": [_clip(note, self._length * 4) for note in result.notes[: max(3, self._most_rows // 2)]],
            "cite": self._example(rows),
        }
        return {key: value for key, value in parts.items() if value or value == 0 or key == "rows"}

    def _rows(self, extremes: dict[str, int]) -> list[int]:
        rows, most = self._table.rows, self._most_rows
        if len(rows) <= most:
            return list(rows)
        most = min(most, 12)
        last = most // 3 if self._table.time is None else most // 2
        return sorted({*rows[: most - last], *rows[len(rows) - last :], *extremes.values()})

    def _extremes(self) -> Iterator[tuple[str, int]]:
        table = self._table
        columns = [at for m in table.metrics for at in (m.periods[0], m.change) if at in self._metrics]
        for at in columns[: min(3, self._most_rows // 2)]:
            known = [(value, row) for row, value in enumerate(table.numbers(at)) if value is not None]
            for word, pick in (("highest", max), ("lowest", min)):
                if known and table.is_ranked(at, descending=pick is max):
                    yield f"{word} {table.keys[at]}", pick(known, key=lambda pair: pair[0])[1]

    def _caveats(self, shown: int) -> Iterator[str]:
        table, held = self._table, len(self._table.rows)
        if shown < held:
            yield f"You see only {shown} of the {held} rows that the user has. Do not count or add them."
        if table.count is None:
            yield f"A limit cut this list at {held} rows. That is not how many there are, and it has no total."
        elif table.is_cut:
            yield f"The result is only the first {held} of {table.count} rows, and has no total."
        if hidden := len(table.info) - len(self._columns):
            yield f"{hidden} more columns are not shown."
        if (notes := len(self._result.notes) - max(3, self._most_rows // 2)) > 0:
            yield f"The user sees {notes} more notes."

    def _totals(self) -> Iterator[tuple[str, JsonValue]]:
        table = self._table
        sums = {at: total for at in self._metrics if (total := table.total(at)) is not None}
        if sums and len(table.rows) > 1:
            yield "total", {table.keys[at]: self._show(str(total), at) for at, total in sums.items()}
        if groups := groups_of_totals(table):
            columns = [*groups, *range(len(table.groups), len(table.info))]
            for number, cells in enumerate(self._result.totals[: self._most_rows // 3], 1):
                pairs = [(at, cell) for at, cell in zip(columns, cells, strict=True) if at in self._columns]
                yield f"total{number}", {table.keys[at]: self._show(c, at) for at, c in pairs if c is not None}

    def _describe(self, at: int) -> str:
        column = self._table.info[at]
        label = _clip(column.label, self._length + 16)
        return f"{label}, in {_clip(column.unit, 12)}" if column.unit else label

    def _show(self, cell: Cell, at: int) -> JsonValue:
        return None if cell is None else _clip(show_cell(cell, self._table.info[at], PHRASES["en"]), self._length + 12)

    def _example(self, rows: list[int]) -> str | None:
        table, columns = self._table, self._metrics or self._columns
        return f"{{{table.name}.{rows[0] + 1}.{table.keys[columns[0]]}}}" if rows and columns else None
