"""Where a table begins, and what its columns are called."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice, pairwise

from leadline.query.files.reading.aligned import RULE
from leadline.query.files.reading.forms import as_written, tidy
from leadline.query.files.reading.grid import Grid, Row
from leadline.query.files.reading.messages import Refusal, message
from leadline.query.files.reading.numbers import SCALES, UNITS
from leadline.query.files.reading.tally import form_of
from leadline.query.files.reading.words import HAN, is_usual_heading

_SAMPLE = 100
_PREAMBLE = 30
_BELOW = 30
_YEAR = re.compile(r"(?:19|20)\d\d")
_BRACKETED = re.compile(r"[(\[（]\D*[)\]）]")
_SENTENCE_WORDS = 6
_STOPS = tuple(".!?。！？")


@dataclass(frozen=True)
class Header:
    headings: list[str]
    rows: list[Row]
    """Those that the headings come from. None, if the file has no header."""
    body: list[Row]
    """The first rows under it."""
    start: int
    """The first line that may hold data."""
    set_aside: list[tuple[Row, str]] = field(default_factory=list)


def is_blank(cells: list[str]) -> bool:
    joined = "".join(cells).strip()
    return not joined or bool(RULE.fullmatch(joined))


def find_header(grid: Grid, header_row: int | None) -> Header | None:
    """None if there is nothing like a table."""
    if grid.format == "parquet":
        first, *body = islice(grid.rows(), _SAMPLE)
        return Header(first.cells, [first], body, 2)
    filled = (Row(line, list(map(tidy, cells))) for line, cells in grid.rows() if not is_blank(cells))
    rows = list(islice(filled, _SAMPLE + (header_row or 0)))
    if not rows:
        return None
    if header_row == 0:
        return _headless(rows, 0)
    if header_row:
        at = next((index for index, row in enumerate(rows) if row.line == header_row), None)
        if at is None and grid.format == "text":
            raise Refusal("no_header_there", grid.place, line=header_row)
        return None if at is None else _headed(rows, at, at)
    at = _header_index(rows)
    if _is_prose(rows, at):
        return None
    if _is_data(grid, rows, at):
        return _headless(rows, at)
    is_grouped = at > 0 and rows[at - 1].line == rows[at].line - 1 and _groups(rows[at - 1].cells, rows[at].cells)
    return _headed(rows, at - is_grouped, at)


def _headless(rows: list[Row], at: int) -> Header:
    width = max(len(row.cells) for row in rows[at:])
    return Header([""] * width, [], rows[at:], rows[at].line, [(row, "title") for row in rows[:at]])


def _headed(rows: list[Row], top: int, at: int) -> Header:
    set_aside = [(row, "title") for row in rows[:top]]
    headings = list(map(as_written, rows[at].cells))
    if top < at:
        headings = _combined(list(map(as_written, rows[top].cells)), headings)
    body, start = rows[at + 1 :], rows[at].line + 1
    if (
        body
        and _is_units(body[0].cells)
        and _differences(headings, body[1:])
        and all(_differences(body[0].cells, body[1:]))
    ):
        set_aside.append((body[0], "units"))
        body, start = body[1:], body[0].line + 1
    return Header(headings, rows[top : at + 1], body, start, set_aside)


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _sort(cell: str) -> str:
    """A year, or a percentage above plain numbers, is as good a heading as a word."""
    form = form_of(cell)
    return "year" if _YEAR.fullmatch(cell) else "%" if form.unit == "%" else form.kind


def _sorts(rows: list[Row], column: int) -> Counter[str]:
    cells = (row.cells[column] for row in rows[:_BELOW] if column < len(row.cells))
    return Counter(sort for cell in cells if cell and (sort := _sort(cell)) != "marker")


def _differences(cells: list[str], below: list[Row]) -> list[bool]:
    """For each cell above a column of numbers or dates, whether it is another sort of thing."""
    columns = ((_sort(cell), _sorts(below, column)) for column, cell in enumerate(cells) if cell)
    return [
        sorts[sort] * 2 < sorts.total() and not (sort == "number" and sorts["year"])
        for sort, sorts in columns
        if sort != "marker" and sorts["word"] * 2 < sorts.total()
    ]


def _contrasts(cells: list[str], below: list[Row]) -> bool:
    differences = _differences(cells, below)
    return bool(differences) and all(differences)


def _header_index(rows: list[Row]) -> int:
    """The first row that is wide enough, unless a later one shows that it is part of a preamble."""
    usual = sorted(_filled(row.cells) for row in rows)[len(rows) * 3 // 4]
    at = next(index for index, row in enumerate(rows) if _filled(row.cells) >= min(usual, max(2, usual // 2 + 1)))
    if at and _names_some(rows[at - 1], rows[at:]):
        return at - 1
    for index in range(at + 1, min(at + _PREAMBLE, len(rows))):
        cells, upper, below = rows[index].cells, rows[at].cells, rows[index + 1 :]
        if cells == upper or _is_units(cells) or _filled(cells) * 2 <= usual:
            continue
        wider, apart = _filled(cells) > _filled(upper), rows[index].line > rows[index - 1].line + 1
        if _contrasts(cells, below):
            if wider or apart or _groups(upper, cells) or _are_headings(cells, below):
                at = index
        elif _differences(cells, below):
            if _filled(cells) >= usual:
                break
        elif wider and apart and index == sum(_filled(row.cells) < _filled(cells) for row in rows[:index]):
            at = index
    return at


def _are_headings(cells: list[str], below: list[Row]) -> bool:
    """Rather than a first row that has words such as "pending" for its numbers."""
    named = [cell for cell in cells if cell]
    if len(set(named)) < len(named) or any(form_of(cell).kind != "word" for cell in named):
        return False
    return len(_differences(cells, below)) > 1 or all(map(is_usual_heading, named))


def _names_some(row: Row, below: list[Row]) -> bool:
    """Whether it is a header with many blanks, above rows that are all data."""
    first = _differences(below[0].cells, below[1:])
    return _filled(row.cells) > 1 and bool(first) and not any(first) and _contrasts(row.cells, below)


def _groups(upper: list[str], lower: list[str]) -> bool:
    """Whether each cell of `upper` may stand for several of `lower`."""
    named = [cell for cell in lower if cell]
    spread = any(low and (not up or up == left) for (left, up), low in zip(pairwise(upper), lower[1:], strict=False))
    lacking = len(set(named)) < len(named) or any(up and up == low for up, low in zip(upper, lower, strict=False))
    lacking = lacking or any(up and not low for up, low in zip(upper, lower, strict=False))
    return spread and lacking and _filled(upper) > 1


def _combined(upper: list[str], lower: list[str]) -> list[str]:
    width = max(len(upper), len(lower))
    headings, group = [], ""
    for up, low in zip(upper + [""] * (width - len(upper)), lower + [""] * (width - len(lower)), strict=True):
        group = up or (group if low else "")
        headings.append(low if group == low else f"{group} {low}".strip())
        group = group if low and low != up else ""
    return headings


def _is_units(cells: list[str]) -> bool:
    if not (named := [cell for cell in cells if cell.strip("-–—/")]):
        return True
    known = sum(cell.lower() in UNITS or cell[0] in SCALES or bool(_BRACKETED.fullmatch(cell)) for cell in named)
    return known * 2 > len(named) and all(form_of(cell).kind in ("word", "marker") for cell in named)


def _is_data(grid: Grid, rows: list[Row], at: int) -> bool:
    """Whether what stands where the header should is like the rows below it."""
    cells = rows[at].cells
    differences = _differences(cells, rows[at + 1 :])
    if not differences or any(differences):
        return False
    typed = [cell for cell in cells if cell and form_of(cell).kind != "word"]
    numbered = len(typed) > 1 and all(map(str.isdecimal, typed)) and all(int(a) < int(b) for a, b in pairwise(typed))
    if numbered or at:
        lines = [row.line for row in rows[max(at - 1, 0) : at + numbered]]
        choices = [(message("header_at", line=line), {"header_row": line}) for line in lines]
        choices.append((message("header_none"), {"header_row": 0}))
        raise Refusal("which_header", grid.place, choices, line=lines[0])
    return True


def _is_sentence(cells: list[str]) -> bool:
    """One that runs across the cells, or a greeting that ends in a comma."""
    *first, last = cells
    text = " ".join(cells)
    words = len(text.split()) + len(HAN.findall(text)) // 2
    if not last:
        return len(first) == 1 and words > 1
    runs_on = not first or not (last[0].isupper() or any(cell.endswith(_STOPS) for cell in first))
    return last.endswith(_STOPS) and runs_on and words > len(cells) + 1


def _is_prose(rows: list[Row], at: int) -> bool:
    line, cells = rows[at]
    if _differences(cells, rows[at + 1 :]):
        return False
    sentences = [_is_sentence(row.cells) for row in rows]
    if sentences[at] and len(rows) > 1 and sum(sentences) * 2 >= len(rows) and any(sentences[at + 1 :]):
        return True
    texts = [" ".join(row.cells) for row in rows]
    lengths = [len(text.split()) + len(HAN.findall(text)) // 2 for text in texts]
    if sum(lengths) < _SENTENCE_WORDS * len(rows) and lengths[at] < _SENTENCE_WORDS * _filled(cells):
        return False
    if _filled(cells) == 1:
        return lengths[at] >= _SENTENCE_WORDS or any(row.line > line + 1 for row in rows[at + 1 : at + 2])
    ragged = sum(len(row.cells) != len(cells) for row in rows[at:]) * 4 > len(rows) - at
    return ragged or (texts[at].endswith((".", "。")) and lengths[at] >= 2 * _filled(cells) + 1)
