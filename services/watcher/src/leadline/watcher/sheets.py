"""A shared query's rows, and the part of them that is one rule's."""

import math
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from leadline.analysis.cells import show_cell
from leadline.analysis.language import Say
from leadline.contracts.alerts import MAX_VALUES
from leadline.contracts.errors import InvalidQuery
from leadline.contracts.profiles import BareResult
from leadline.contracts.results import Cell, ColumnInfo
from leadline.watcher.sharing import Ask, Need
from leadline.watcher.supply import Figure, Line
from leadline.watcher.timetable import Timetable


@dataclass(frozen=True)
class Sheet:
    metrics: list[str]
    dimensions: list[ColumnInfo]
    rows: dict[tuple[Cell, ...], dict[datetime, list[Cell]]]
    """The metrics' cells, by the dimensions' values and the period's start."""

    @classmethod
    def of(cls, result: BareResult, ask: Ask, table: Timetable, say: Say) -> Self:
        width = len(result.columns) - len(ask.query.metrics)
        starts = {at: table.at(datetime.fromisoformat(str(at))).start for at in {row[0] for row in result.rows}}
        rows = defaultdict[tuple[Cell, ...], dict[datetime, list[Cell]]](dict)
        for row in result.rows:
            if (start := starts[row[0]]) in (series := rows[tuple(row[1:width])]):
                raise InvalidQuery(say("twin_values", value=row[1]))
            series[start] = row[width:]
        return cls(ask.query.metrics, result.column_info[1:width], dict(rows))

    def lines(self, need: Need, pick: Cell, say: Say) -> dict[str, Line]:
        """Only the rule's own periods and figures, so that nothing depends on which other rules shared the query."""
        if pick is not None or not self.dimensions:
            return {"": Line((), self._figures(need, () if pick is None else (pick,)))}
        lines: dict[str, Line] = {}
        for cells in self.rows:
            if figures := self._figures(need, cells):
                of = " / ".join(show_cell(*pair, say) or '""' for pair in zip(cells, self.dimensions, strict=True))
                if lines.setdefault(of, Line(cells, figures)).cells != cells:
                    raise InvalidQuery(say("twin_values", value=of))
        if len(lines) > MAX_VALUES:
            raise InvalidQuery(say("too_many_values", limit=MAX_VALUES))
        return lines

    def _figures(self, need: Need, cells: tuple[Cell, ...]) -> dict[datetime, Figure]:
        profile, first, last = need.watch.profile, need.first.start, need.last.start
        at = self.metrics.index(profile.query.metrics[0])
        counts = [self.metrics.index(count) for count in profile.counts] if need.watch.rule.dimension else []
        figures = {}
        for start, row in self.rows.get(cells, {}).items():
            if (cell := row[at]) is None or not first <= start <= last:
                continue
            if math.isfinite(value := float(cell)) and value != profile.without_rows:
                figures[start] = Figure(value, min(int(row[n] or 0) for n in counts) if counts else None)
        return figures
