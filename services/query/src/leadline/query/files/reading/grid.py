"""Delimited text, read in batches. Every other format is first written as such text."""

import contextlib
import csv
import io
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from leadline.query.files.reading import limits
from leadline.query.files.reading.messages import Message, OverLimit, Place, Refusal

_FIRST_BATCH, _BATCH = 2**14, 2**17
"""In characters. The first is read cell by cell, and tells what the later ones may be expected to hold."""


class Row(NamedTuple):
    line: int
    cells: list[str]


class Batch(NamedTuple):
    text: str
    lines: Sequence[int]
    rows: list[list[str]] | None
    """None if the batch was found plain, and was not taken apart."""
    had_nuls: bool


@dataclass(frozen=True)
class Grid:
    place: Place
    path: Path
    format: str = "text"
    encoding: str = "utf-8"
    delimiter: str = ","
    quoting: bool = True
    escape: str | None = None
    decimal: str | None = None
    """The mark that the format makes likely."""
    types: Sequence[str | None] = ()
    """Of the columns, if the format declares them."""
    notes: list[Message] = field(default_factory=list)

    def batches(self, is_plain: Callable[[int, str], bool] = lambda *_: False) -> Iterator[Batch]:
        """`is_plain` is given a batch's first line number and text, and may vouch that each line is a row."""
        csv.field_size_limit(limits.CELL_CHARACTERS)
        line, size = 1, _FIRST_BATCH
        with self.opened() as file:
            while raw := file.read(size):
                is_last = len(raw) < size
                raw += self._line(file)
                text = (raw.removeprefix("\ufeff") if line == 1 else raw).replace("\0", "")
                if not is_last and is_plain(line, text):
                    rows, count = None, text.count("\n")
                    lines: Sequence[int] = range(line, line + count)
                else:
                    lines, rows, count = self._split(text, line, file)
                if lines:
                    yield Batch(text, lines, rows, "\0" in raw)
                line, size = line + count, _BATCH

    def rows(self) -> Iterator[Row]:
        for batch in self.batches():
            yield from map(Row, batch.lines, batch.rows or [])

    @contextlib.contextmanager
    def opened(self) -> Iterator[TextIO]:
        try:
            with self.path.open(encoding=self.encoding, newline="") as file:
                yield file
        except UnicodeError:
            with self.path.open(encoding=self.encoding, errors="replace") as file, contextlib.suppress(UnicodeError):
                line = next((number for number, text in enumerate(file, 1) if "\ufffd" in text), 1)
                raise Refusal("undecodable", self.place, line=line, encoding=self.encoding) from None
            raise Refusal("undecodable", self.place, line=1, encoding=self.encoding) from None

    def _line(self, file: TextIO) -> str:
        text = file.readline(limits.LINE_CHARACTERS)
        if len(text) == limits.LINE_CHARACTERS:
            raise OverLimit("long_line", self.place)
        return text

    def _reader(self, lines: Any, strict: bool) -> Any:
        quoting = csv.QUOTE_MINIMAL if self.quoting else csv.QUOTE_NONE
        return csv.reader(
            lines,
            delimiter=self.delimiter,
            escapechar=self.escape,
            quoting=quoting,  # type: ignore[arg-type]
            skipinitialspace=True,
            strict=strict,
        )

    def _split(self, text: str, first: int, file: TextIO) -> tuple[Sequence[int], list[list[str]], int]:
        """The rows that begin in `text` with their line numbers, and how many lines they take."""
        lines = io.StringIO(text, newline="").readlines()
        with contextlib.suppress(csv.Error):
            rows = list(self._reader(lines, strict=True))
            if len(rows) == len(lines):
                return range(first, first + len(rows)), rows, len(rows)

        def further() -> Iterator[str]:
            while line := self._line(file):
                lines.append(line.replace("\0", ""))
                yield lines[-1]
            lines.append("")
            yield ""

        reader = self._reader(chain(list(lines), further()), strict=False)
        numbers, rows = [], []
        while (start := reader.line_num) < len(lines):
            numbers.append(first + (start if self.format == "text" else len(rows)))
            try:
                rows.append(next(reader))
                # A stray quote is harmless within a line, but across lines it would swallow rows.
                if reader.line_num > start + 1:
                    list(self._reader(lines[start : reader.line_num], strict=True))
            except csv.Error as error:
                if "field limit" in str(error):
                    raise OverLimit("long_cell", self.place, line=numbers[-1]) from None
                raise Refusal("open_quote", self.place, line=numbers[-1]) from None
        return numbers, rows, len(lines) if self.format == "text" else len(rows)


def scratch_file(folder: Path) -> Path:
    with tempfile.NamedTemporaryFile(dir=folder, suffix=".csv", delete=False) as file:
        return Path(file.name)


def write_rows(folder: Path, rows: Iterator[list[str]]) -> Path:
    path = scratch_file(folder)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path
