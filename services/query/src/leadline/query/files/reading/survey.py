"""One pass over a table, which finds its rows and the forms of its columns."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from itertools import compress, count, islice
from operator import itemgetter

from leadline.query.files.reading import limits
from leadline.query.files.reading.asides import judge, unclear_totals
from leadline.query.files.reading.doubts import Doubt, Shape, may_hold_total
from leadline.query.files.reading.forms import as_written, tidy
from leadline.query.files.reading.grid import Batch, Grid, Row
from leadline.query.files.reading.header import Header, is_blank
from leadline.query.files.reading.messages import Message, Misjudged, Options, OverLimit, Refusal, message, shortened
from leadline.query.files.reading.names import column_key, column_names
from leadline.query.files.reading.numbers import number_form
from leadline.query.files.reading.outliers import Outliers
from leadline.query.files.reading.tally import Tally, is_composed
from leadline.query.files.reading.unmarked import SAMPLE, unmarked_totals

SHOWN = 100
"""How many of the rows that are set aside are listed."""
_TAIL = 10
_LARGE = 2**22
_CHECKED_FIRST, _CHECKED_EVERY = 8, 32
"""Of plain batches in a row, where the others are taken on trust."""
_INKED = re.compile(r"[^\W_]").search


def quick_survey(grid: Grid, header: Header, options: Options) -> "Survey":
    """Of a large and regular file, most batches are only checked as they are written, while PostgreSQL is busy."""
    if grid.path.stat().st_size > _LARGE and all(header.headings):
        with contextlib.suppress(Refusal, Misjudged):
            if not (part := Survey(grid, header, options, may_trust=True)).unmarked_totals():
                return part
    return survey(grid, header, options)


def survey(grid: Grid, header: Header, options: Options) -> "Survey":
    """If totals turn up among what passed for data, the pass is made again without them."""
    part = Survey(grid, header, options)
    totals = part.unmarked_totals()
    return Survey(grid, header, options, frozenset(totals)) if totals else part


def _fits(pattern: re.Pattern[str], text: str) -> bool:
    return bool(pattern.fullmatch(text)) and is_composed(text) and not may_hold_total(text)


class Survey:
    def __init__(
        self,
        grid: Grid,
        header: Header,
        options: Options,
        totals: frozenset[int] = frozenset(),
        may_trust: bool = False,
    ) -> None:
        if len(header.headings) > limits.COLUMNS:
            raise OverLimit("many_columns", grid.place)
        self.grid, self.header, self.place = grid, header, grid.place
        self.tallies = [Tally(name, options.empty) for name in column_names(header.headings)]
        self.rows = 0
        self.plain_batches: set[int] = set()
        """By their first lines."""
        self.trusted: dict[int, re.Pattern[str]] = {}
        """Those of them that are yet to be checked, with what they must match."""
        self._may_trust, self._plain_in_a_row = may_trust, 0
        self.set_aside = list(header.set_aside)
        self.notes = list(grid.notes)
        self._shape = Shape(header, options.keep_totals)
        self._doubts: list[Doubt] = []
        self._left_out: dict[int, str] = {}
        self._last_line = 0
        self._options, self._totals = options, totals
        self._outliers: Outliers | None = None
        self._has_outliers = False

        self._read()
        self._settle_doubts()
        self.columns = {
            column_key(tally.name): column
            for column, tally in enumerate(self.tallies)
            if tally.seen or header.headings[column]
        }
        """Where each column is. One with no heading and no values is none."""
        self.notes += self._remarks(options)

    @property
    def set_aside_count(self) -> int:
        return len(self.header.set_aside) + len(self._left_out)

    def data(self, batch: Batch) -> tuple[Sequence[int], list[list[str]]]:
        """The lines and cells of the batch's rows of data, all of the table's width."""
        width, rows = len(self.tallies), batch.rows or []
        anchor, is_bare = self._shape.anchors[0], self.grid.format == "parquet"
        is_whole = batch.lines[0] >= self.header.start and self._left_out.keys().isdisjoint(batch.lines)
        if is_whole and set(map(len, rows)) == {width} and all(map(_INKED, map(itemgetter(anchor), rows))):
            return batch.lines, rows
        kept = [
            index
            for index, (line, cells) in enumerate(zip(batch.lines, rows, strict=True))
            if line >= self.header.start and line not in self._left_out and (is_bare or not is_blank(cells))
        ]
        lines = batch.lines if len(kept) == len(rows) else [batch.lines[index] for index in kept]
        return lines, [
            rows[index] if len(rows[index]) == width else self._fitted(Row(batch.lines[index], rows[index]))
            for index in kept
        ]

    def confirm(self, line: int, text: str) -> None:
        if line in self.trusted:
            if not _fits(self.trusted[line], text):
                raise Misjudged
            del self.trusted[line]

    def unmarked_totals(self) -> list[int]:
        if self._options.keep_totals or self.grid.format == "parquet":
            return []
        lines, is_sure = unmarked_totals(self._data_rows, self.tallies, self._shape.describing, self._outliers_add_up)
        return lines if lines and (is_sure or self._are_totals(lines)) else []

    def _outliers_add_up(self) -> bool:
        batches = (self.data(batch)[1] for batch in self.grid.batches())
        return bool(self._outliers and self._has_outliers and self._outliers.any_adds_up(batches))

    def _data_rows(self) -> Iterator[Row]:
        return (row for batch in self.grid.batches() for row in map(Row, *self.data(batch)))

    def _are_totals(self, lines: list[int]) -> bool:
        """Of rows that the file itself leaves open."""
        if not self._options.unclear_rows:
            cells = next(row.cells for row in self.grid.rows() if row.line == lines[0])
            value = " ".join(", ".join(map(as_written, cells)).split())
            about = {"line": lines[0], "value": shortened(value), "count": len(lines)}
            choices = [(message(f"rows_are_{kind}"), {"unclear_rows": kind}) for kind in ("totals", "data")]
            raise Refusal("which_rows", self.place, choices, **about)
        return self._options.unclear_rows == "totals"

    def _read(self) -> None:
        had_nuls = False
        for batch in self.grid.batches(self._is_plain):
            had_nuls = had_nuls or batch.had_nuls
            if batch.rows is None:
                self.plain_batches.add(batch.lines[0])
                self.rows, self._last_line = self.rows + len(batch.lines), batch.lines[-1]
                for tally in self.tallies:
                    tally.plain_rows += len(batch.lines) if tally.seen else 0
                continue
            doubts = [] if self.grid.format == "parquet" else list(self._doubts_in(batch))
            self._doubts += doubts
            if len(self._doubts) > limits.DOUBTFUL_ROWS:
                raise OverLimit("many_doubts", self.place)
            self._left_out = {doubt.row.line: doubt.kind for doubt in doubts}
            self._count(*self.data(batch))
        if had_nuls:
            self.notes.append(message("nuls", self.place))

    def _is_plain(self, line: int, text: str) -> bool:
        """Whether every line is an ordinary row that tells nothing new, by one match for the whole batch."""
        grid = self.grid
        if line <= self.header.start or grid.escape or not grid.quoting or not self.rows or self._totals:
            return False
        has_quotes, cells = '"' in text, []
        for column, tally in enumerate(self.tallies):
            cell = self._pattern(column, grid.delimiter + '"')
            if has_quotes:
                cell += '|"(?:{})"'.format(self._pattern(column, '"', quoted=True))
            if column in self._shape.anchors and tally.is_text:
                headings = "|".join(re.escape(row[column]) for row in self._shape.header_rows if row[column])
                cells.append(rf'(?![-=_+|:─]|"?(?i:{headings or "(?!)"})\b)(?:{cell})')
            else:
                cells.append(f"(?:{cell})")
        # A cell of several forms may match in several ways. Were it not atomic, a misfit would retry each.
        ends = [*[re.escape(grid.delimiter)] * (len(cells) - 1), r"\r?\n"]
        row = "".join(
            f"(?>{cell}{end})" if len(tally.plain) > 1 else cell + end
            for tally, cell, end in zip(self.tallies, cells, ends, strict=True)
        )
        pattern, run = re.compile(f"(?:{row})*+"), self._plain_in_a_row
        if self._may_trust and run >= _CHECKED_FIRST and run % _CHECKED_EVERY:
            self.trusted[line] = pattern
        elif not _fits(pattern, text):
            if self.trusted:
                raise Misjudged
            self._plain_in_a_row = 0
            return False
        self._plain_in_a_row += 1
        return True

    def _pattern(self, column: int, ends: str, quoted: bool = False) -> str:
        """Until an outlier is found, it matches none."""
        pattern, outliers = self.tallies[column].pattern(ends, quoted), None if self._has_outliers else self._outliers
        is_needed = quoted or column in self._shape.anchors or (outliers and column in outliers.labelled)
        large = outliers and outliers.large(column, ends)
        return f"{f'(?!-?{large})' if large else ''}(?:{pattern}{'' if is_needed else '|'})"

    def _doubts_in(self, batch: Batch) -> Iterator[Doubt]:
        rows, width, anchors = batch.rows or [], len(self.tallies), self._shape.anchors
        odd = {index for index, size in enumerate(map(len, rows)) if size != width}
        even = [[""] * width if index in odd else cells for index, cells in enumerate(rows)] if odd else rows
        for anchor in anchors:
            telling = {"", *(row[anchor] for row in self._shape.header_rows)}
            cells = map(str.lower, map(str.strip, map(itemgetter(anchor), even)))
            odd.update(compress(count(), map(telling.__contains__, cells)))
        if may_hold_total(batch.text):
            odd |= {index for index, cells in enumerate(rows) if may_hold_total(" ".join(cells))}
        tail = range(len(rows))[-_TAIL:]
        last = max((index for index in tail if any(number_form(tidy(cell)) for cell in rows[index])), default=None)
        if self._totals:
            odd.update(compress(count(), map(self._totals.__contains__, batch.lines)))
        for index in sorted(odd.union(tail)):
            row = Row(batch.lines[index], rows[index])
            is_body = row.line >= self.header.start and not is_blank(row.cells)
            if row.line in self._totals:
                yield Doubt(row, "summary")
            elif is_body and (doubt := self._shape.doubt(row, is_last=index == last)):
                yield doubt

    def _count(self, lines: Sequence[int], rows: list[list[str]]) -> None:
        if rows:
            self.rows, self._last_line = self.rows + len(rows), max(self._last_line, lines[-1])
            for tally, cells in zip(self.tallies, zip(*rows, strict=True), strict=True):
                tally.add(cells, lines)
            self._outliers = self._outliers or Outliers(rows[:SAMPLE], self.tallies, self._shape.describing)
            self._has_outliers = self._has_outliers or bool(self._outliers.among(rows))

    def _fitted(self, row: Row) -> list[str]:
        width = len(self.tallies)
        # An unquoted delimiter has moved the cells after it, and nothing says which those are.
        if extra := [cell for cell in row.cells[width:] if cell.strip()]:
            found = {"cells": len(row.cells), "columns": width, "value": shortened(tidy(extra[-1]))}
            raise Refusal("many_cells", self.place, (), line=row.line, **found)
        return row.cells[:width] + [""] * (width - len(row.cells))

    def _settle_doubts(self) -> None:
        self._left_out = {doubt.row.line: doubt.kind for doubt in self._doubts if doubt.kind not in ("total", "sums")}
        self._left_out = judge(self._doubts, self._shape, self.tallies, self._last_line, self._data_rows())
        unclear = unclear_totals(self._doubts, self._left_out, self._shape, self.rows)
        if unclear and not self._are_totals(unclear):
            for line in unclear:
                del self._left_out[line]
        aside = (doubt.row for doubt in self._doubts if doubt.row.line in self._left_out)
        self.set_aside += [(row, self._left_out[row.line]) for row in islice(aside, SHOWN)]
        kept = [doubt for doubt in self._doubts if doubt.row.line not in self._left_out]
        self._count([doubt.row.line for doubt in kept], [self._fitted(doubt.row) for doubt in kept])
        if like := next((doubt for doubt in kept if doubt.kind == "total" and not doubt.described), None):
            value = shortened(tidy(like.row.cells[like.column]))
            self.notes.append(message("like_a_total", self.place, line=like.row.line, value=value))
        self._doubts = []

    def _remarks(self, options: Options) -> Iterator[Message]:
        if not self.header.rows and options.header_row is None:
            yield message("headless", self.place)
        for place, column in enumerate(self.columns.values()):
            heading, name = " ".join(self.header.headings[column].split()), self.tallies[column].name
            if self.header.rows and heading and column_key(heading) != column_key(name):
                yield message("renamed", self.place, heading=shortened(heading), column=name)
            if place < 2 and self.grid.format != "parquet" and self._names_groups(column):
                yield message("blank_labels", self.place, column=name)

    def _names_groups(self, column: int) -> bool:
        """Whether a label stands only in the first row of those that it is meant for."""
        cells = [row.cells[column] if column < len(row.cells) else "" for row in self.header.body]
        labels = [cell for cell in cells if cell]
        is_sparse = 1 < len(set(labels)) == len(labels) <= len(cells) * 0.6
        return is_sparse and bool(cells[0]) and not self.tallies[column].count("number")
