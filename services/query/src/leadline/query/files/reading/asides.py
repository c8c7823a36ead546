"""Rows among the data that are not data: totals, footnotes and the header again."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from leadline.query.files.reading.forms import NARROW, tidy
from leadline.query.files.reading.grid import Row
from leadline.query.files.reading.header import Header
from leadline.query.files.reading.numbers import read_number
from leadline.query.files.reading.tally import Tally, form_of
from leadline.query.files.reading.words import HAN, WORDS

_TOTALS = WORDS["totals"]
_LABELS = "|".join(r"\s*".join(label) if HAN.match(label) else rf"\b{label}\b" for label in _TOTALS["labels"])
_LABEL = re.compile(rf"\W*(?:{_LABELS})\W*(?:\(.*\)\W*)?")
_LABELLED = re.compile(rf"(?:{_LABELS})\W.{{,40}}|.{{,60}}(?:{_LABELS})\W*")
_STEMS = {stem: re.compile(stem + (r"s?\b" if stem.isascii() else "")) for stem in _TOTALS["stems"]}
_FOOTNOTE = re.compile("|".join([*map(re.escape, WORDS["footnotes"]), r"\(\d+ rows?\b"]))
_DESCRIBING = ("word", "date", "boolean")
_LEVELS = 200
"""How many subtotals back a total may begin."""


def may_hold_total(text: str) -> bool:
    lower = text.lower()
    return any(stem in lower and pattern.search(lower) for stem, pattern in _STEMS.items())


@dataclass(frozen=True)
class Doubt:
    row: Row
    kind: str
    """header, total, note for words alone, or sums for numbers alone."""
    column: int = 0
    label: str = ""
    hollow: bool = False
    """It lacks something that rows usually have."""
    described: bool = False
    """It has words or a date, besides its label."""


class Shape:
    """What an ordinary row has, going by the first ones."""

    def __init__(self, header: Header, keep_totals: bool) -> None:
        self._keep_totals = keep_totals
        self.width = width = len(header.headings)
        self.header_rows = [_folded(row.cells, width) for row in header.rows]
        body = [row.cells for row in header.body if sum(map(bool, row.cells)) > 1 or width == 1]
        kinds = [
            Counter(form_of(cells[column]).kind for cells in body if column < len(cells) and cells[column])
            for column in range(width)
        ]
        self._usual = [column for column in range(width) if kinds[column].total() * 2 > len(body)]
        self.describing = [column for column in self._usual if kinds[column]["number"] * 2 < kinds[column].total()]
        self.typed = {column for column in range(width) if kinds[column]["word"] * 2 < kinds[column].total()}
        self._single = sum(map(bool, kinds)) < 2 and sum(map(bool, header.headings)) < 2
        fullest = sorted(range(width), key=lambda column: (-kinds[column].total(), column not in self.describing))
        self.anchors = sorted({*fullest[:2], *[column for column in fullest if column in self.describing][:1]})
        """A row that has these, no label of a total and no heading is data."""

    def doubt(self, row: Row) -> Doubt | None:
        cells = _folded(row.cells, self.width)
        if cells in self.header_rows:
            return Doubt(row, "header")
        kinds = {column: form_of(cell).kind for column, cell in enumerate(cells) if cell}
        words = [column for column, kind in kinds.items() if kind == "word"]
        if not kinds or self._single:
            return None
        if "number" in kinds.values() and not self._keep_totals:
            return self._total(row, cells, kinds)
        first = min(kinds)
        is_note = len(kinds) == 1 or (_FOOTNOTE.match(cells[first]) and len(kinds) < max(len(self._usual), 3))
        return Doubt(row, "note", first, cells[first]) if is_note and first in words else None

    def _total(self, row: Row, cells: list[str], kinds: dict[int, str]) -> Doubt | None:
        describing = [column for column, kind in kinds.items() if kind in _DESCRIBING]
        hollow = any(kinds.get(column, "marker") == "marker" for column in self._usual)
        if not describing:
            return Doubt(row, "sums", hollow=True) if self.describing else None
        labels = [column for column in describing if _LABEL.fullmatch(cells[column])]
        if not labels and (hollow or len(describing) == 1):
            labels = [column for column in describing if _LABELLED.fullmatch(cells[column])]
        if not labels:
            return None
        return Doubt(row, "total", labels[0], cells[labels[0]], hollow, len(describing) > len(labels))


def _folded(cells: list[str], width: int) -> list[str]:
    folded = [tidy(cell).translate(NARROW).lower().removeprefix("\ufeff") for cell in cells]
    return folded + [""] * (width - len(folded))


def judge(
    doubts: list[Doubt], shape: Shape, tallies: Sequence[Tally], last_line: int, rows: Iterable[Row]
) -> dict[int, str]:
    """Why each line that is not data is set aside. `last_line` is that of the last row that is surely data."""
    reasons = {doubt.row.line: "header" for doubt in doubts if doubt.kind == "header"}
    totals = [doubt for doubt in doubts if doubt.kind == "total"]
    totals += [doubt for doubt in doubts if doubt.kind == "sums" and doubt.row.line > last_line][-1:]
    found = {doubt.row.line for doubt in totals if _is_total_by_shape(doubt, shape)}
    if len(found) < len(totals):
        found |= _Sums(tallies, totals, found).totals(rows, last_line)
    reasons |= dict.fromkeys(found, "total")
    previous, ended = last_line, False
    for doubt in doubts:
        line = doubt.row.line
        if line > last_line:
            ended, previous = ended or line > previous + 1 or line in found, line
        if doubt.kind != "note":
            continue
        tally = tallies[doubt.column]
        under_table = line > last_line > 0 and (ended or _FOOTNOTE.match(doubt.label) or ":" in doubt.label)
        if under_table or _LABEL.fullmatch(doubt.label) or (tally.seen and not tally.count("word")):
            reasons[line] = "note"
    return reasons


def _is_total_by_shape(doubt: Doubt, shape: Shape) -> bool:
    if doubt.kind != "total":
        return False
    exact = _LABEL.fullmatch(doubt.label)
    if doubt.column in shape.typed and (exact or not doubt.described):
        return True
    could_be_a_name = doubt.label in _TOTALS["names"]
    others = any(column != doubt.column for column in shape.describing)
    return bool(exact) and ((others and not doubt.described) or (not could_be_a_name and (doubt.hollow or not others)))


class _Sums:
    """Finds the rows whose numbers are the sums of other rows."""

    def __init__(self, tallies: Sequence[Tally], doubts: list[Doubt], known: set[int]) -> None:
        self._doubts, self._known = {doubt.row.line: doubt for doubt in doubts}, known
        self._ways = {
            column: "comma" if any(form.ways == ("comma",) for form in tally.seen) else "point"
            for column, tally in enumerate(tallies)
            if tally.count("number") > tally.count("word") and not tally.role.label
        }

    def totals(self, rows: Iterable[Row], last_line: int) -> set[int]:
        found: set[int] = set()
        count = 0
        running, largest = dict.fromkeys(self._ways, 0.0), dict.fromkeys(self._ways, 0.0)
        start, first = (0, dict(running)), None
        marks = deque([start], maxlen=_LEVELS)
        for row in rows:
            numbers = self._numbers(row)
            if doubt := self._doubts.get(row.line):
                first = first if count else doubt
                spans = (
                    {column: running[column] - before[column] for column in running}
                    for since, before in (start, *marks)
                    if count - since > (0 if found and doubt.kind == "total" else 1)
                )
                # A last row that is called a total and exceeds all others is one, even if it is out of date.
                is_last = row.line > last_line and count > 1 and not doubt.described and _LABEL.fullmatch(doubt.label)
                stale = is_last and numbers and all(value > largest[column] for column, value in numbers.items())
                if row.line in self._known or stale or any(self._adds_up(doubt, sums) for sums in spans):
                    found.add(row.line)
                    marks.append((count, dict(running)))
                    continue
            count += 1
            for column, value in numbers.items():
                running[column] += value
                largest[column] = max(largest[column], value)
        if first and count > 2:
            own = self._numbers(first.row)
            rest = {column: value - own.get(column, 0) for column, value in running.items()}
            found |= {first.row.line} if self._adds_up(first, rest) else set()
        return self._by_majority(found)

    def _numbers(self, row: Row) -> dict[int, float]:
        cells = ((column, tidy(row.cells[column])) for column in self._ways if column < len(row.cells))
        return {column: float(number) for column, cell in cells if (number := read_number(cell, self._ways[column]))}

    def _adds_up(self, doubt: Doubt, sums: dict[int, float]) -> bool:
        """A row that is otherwise like any other must agree in every column, as one may agree by chance."""
        agreeing = [
            abs(value - sums[column]) <= abs(value) * 1e-9 + (0 if value.is_integer() else 0.011)
            for column, value in self._numbers(doubt.row).items()
            if value
        ]
        is_like_data = doubt.described and not doubt.hollow
        return any(agreeing) and (all(agreeing) or not is_like_data)

    def _by_majority(self, found: set[int]) -> set[int]:
        """Rows with the same label are all totals or all data, whatever rounding and chance do to a few."""
        alike: dict[tuple[int, str, bool], set[int]] = {}
        for line, doubt in self._doubts.items():
            alike.setdefault((doubt.column, doubt.label, doubt.hollow), set()).add(line)
        for lines in alike.values():
            if len(lines) > 3:
                found = found | lines if len(lines & found) * 2 > len(lines) else found - lines
        return found
