"""Text whose columns are lined up with spaces, as reports and terminals print it."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from pathlib import Path

from leadline.query.files.reading.grid import Grid, write_rows
from leadline.query.files.reading.messages import Refusal
from leadline.query.files.reading.tally import form_of

RULE = re.compile(r"(?=[-=_+|:─ ]*?(?:---|===|___|───))[-=_+|:─ ]*+")
_GAP = re.compile(" {2,}")
_SAMPLE_LINES = 2000
_FILLER = "\0"
"""Follows a wide character, so that an index is a position on the screen."""

Cutter = Callable[[str], list[str] | None]


def open_aligned(grid: Grid, folder: Path, skipped: int) -> Grid | None:
    """None if the text has only one column."""
    sample = [line for line in islice(_lines(grid), skipped, skipped + _SAMPLE_LINES) if line]
    cut = _cutter(sample)
    if not cut:
        return None

    def rows() -> Iterator[list[str]]:
        for number, line in enumerate(_lines(grid), 1):
            cells = cut(line) if line else []
            if cells is None and _GAP.search(line.strip()) and number > skipped:
                raise Refusal("out_of_line", grid.place, line=number)
            yield [line] if cells is None else cells

    return Grid(grid.place, write_rows(folder, rows()), notes=grid.notes)


def _lines(grid: Grid) -> Iterator[str]:
    with grid.opened() as file:
        for line in file:
            text = line.removeprefix("\ufeff").replace("\0", "").rstrip()
            yield "" if RULE.fullmatch(text) else text


def _cutter(lines: list[str]) -> Cutter | None:
    gapped = [line for line in lines if _GAP.search(line.strip())]
    if len(gapped) * 2 <= len(lines):
        return _by_words(lines)
    body = lines[lines.index(gapped[0]) : len(lines) - lines[::-1].index(gapped[-1])]
    counts = [len(_GAP.split(line.strip())) for line in body]
    # Some programs pad by characters, and others by their width.
    screens: list[Callable[[str], str]] = [_on_screen, str]
    screen = max(screens, key=lambda screen: len(_starts([screen(line) for line in gapped])))
    starts = _starts([screen(line) for line in gapped])
    width = max(len(starts), counts[0])

    def cut(line: str) -> list[str] | None:
        if len(cells := _GAP.split(line.strip())) == width:
            return cells
        text = screen(line)
        if len(starts) < width or any(text[start - 1 : start].strip() for start in starts[1:]):
            return None
        if len(cells) == 1 and line not in body:
            return None
        return [text[start:end].replace(_FILLER, "").strip() for start, end in pairwise([*starts, None])]

    return cut


def _by_words(lines: list[str]) -> Cutter | None:
    """For single spaces, which part columns only if every line has as many, and some column holds numbers."""
    rows = [line.split() for line in lines]
    if len(rows) < 2 or len({len(row) for row in rows}) > 1 or form_of(lines[1].strip()).kind != "word":
        return None
    typed = any(all(form_of(cell).kind != "word" for cell in column) for column in zip(*rows[1:], strict=True))
    return str.split if typed else None


def _on_screen(line: str) -> str:
    if line.isascii():
        return line
    return "".join(letter + _FILLER * (unicodedata.east_asian_width(letter) in "WF") for letter in line)


def _starts(lines: list[str]) -> list[int]:
    """Where the columns begin: after each stretch that is blank in every line."""
    size = max(map(len, lines))
    inked = "".join("x" if set(at) != {" "} else " " for at in zip(*(line.ljust(size) for line in lines), strict=True))
    first, *others = re.finditer("x+", inked)
    starts, end = [0], first.end()
    for run in others:
        heading, *cells = (line[run.start() : run.end()].strip() for line in lines)
        # One space may as well part the words of a heading or of a value.
        if run.start() - end > 1 or (heading and any(cells)):
            starts.append(run.start())
        end = run.end()
    return starts
