"""Rows among the data that may not be data: totals, footnotes and the header again."""

import re
from collections import Counter
from dataclasses import dataclass

from leadline.query.files.reading.forms import NARROW, tidy
from leadline.query.files.reading.grid import Row
from leadline.query.files.reading.header import Header
from leadline.query.files.reading.numbers import read_number
from leadline.query.files.reading.tally import form_of
from leadline.query.files.reading.words import HAN, WORDS

_TOTALS = WORDS["totals"]
_LABELS = "|".join(r"\s*".join(label) if HAN.match(label) else rf"\b{label}\b" for label in _TOTALS["labels"])
RUNNING = re.compile(rf"\W*(?:{'|'.join(_TOTALS['running'])})\W*")
LABEL = re.compile(rf"\W*(?:{_LABELS})\W*(?:\(.*\)\W*)?|{RUNNING.pattern}")
_WHOLE = re.compile("|".join(_TOTALS["spans"][-1]))
LABELLED = re.compile(rf"(?:{_LABELS})\W.{{,40}}|.{{,60}}(?:{_LABELS})\W*")
_STEMS = {stem: re.compile(stem + (r"s?\b" if stem.isascii() else "")) for stem in _TOTALS["stems"]}
FOOTNOTE = re.compile("|".join([*map(re.escape, WORDS["footnotes"]), r"\(\d+ rows?\b"]))
_DESCRIBING = ("word", "date", "boolean")


def may_hold_total(text: str) -> bool:
    lower = text.lower()
    return any(stem in lower and pattern.search(lower) for stem, pattern in _STEMS.items())


@dataclass(frozen=True)
class Doubt:
    row: Row
    kind: str
    """header, total, note, words (without figures), sums (maybe a total, unlabelled) or summary (surely no data)."""
    column: int = 0
    label: str = ""
    hollow: bool = False
    """It lacks something that rows usually have."""
    described: bool = False
    """It has words or a date, besides its label."""


class Shape:
    """What an ordinary row has, going by the first ones."""

    def __init__(self, header: Header, keep_totals: bool) -> None:
        self._keep_totals, self._body = keep_totals, header.body
        self.width = width = len(header.headings)
        self.header_rows = [folded(row.cells, width) for row in header.rows]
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

    def doubt(self, row: Row, is_last: bool) -> Doubt | None:
        cells = folded(row.cells, self.width)
        if cells in self.header_rows:
            return Doubt(row, "header")
        kinds = {column: form_of(cell).kind for column, cell in enumerate(cells) if cell}
        words = [column for column, kind in kinds.items() if kind == "word"]
        if not kinds or self._single:
            return None
        if "number" in kinds.values() and not self._keep_totals:
            return self._total(row, cells, kinds, is_last)
        first = min(kinds)
        is_note = len(kinds) == 1 or (FOOTNOTE.match(cells[first]) and len(kinds) < max(len(self._usual), 3))
        if is_note and first in words:
            return Doubt(row, "note", first, cells[first])
        return Doubt(row, "words") if first in self.typed and len(words) == len(kinds) else None

    def _total(self, row: Row, cells: list[str], kinds: dict[int, str], is_last: bool) -> Doubt | None:
        describing = [column for column, kind in kinds.items() if kind in _DESCRIBING]
        hollow = any(kinds.get(column, "marker") == "marker" for column in self._usual)
        labels = [column for column in describing if LABEL.fullmatch(cells[column])]
        if not labels and (hollow or len(describing) == 1):
            labels = [column for column in describing if LABELLED.fullmatch(cells[column])]
        wholes = [column for column in describing if _WHOLE.fullmatch(cells[column])]
        if labels:
            return Doubt(row, "total", labels[0], cells[labels[0]], hollow, len(describing) > len(labels + wholes))
        whole = cells[wholes[0]] if wholes else ""
        if len(describing) > 1 or any(kinds[column] != "word" for column in describing):
            is_unnamed = whole or not all(cells[column] for column in self.describing)
            return Doubt(row, "sums", label=whole) if is_last and is_unnamed and self._is_large(row) else None
        for column in describing:
            stands_out = column in self.typed or any(other != column for other in self.describing)
            if stands_out and cells[column].rstrip(":") in _TOTALS["averages"]:
                return Doubt(row, "summary")
        is_sums = is_last and (describing or self.describing) and self._is_large(row)
        return Doubt(row, "sums", label=whole, hollow=hollow) if is_sums else None

    def _is_large(self, row: Row) -> bool:
        """Whether some number is at least the sum of the first rows, which is quick to rule out."""
        above = [other.cells for other in self._body if other.line < row.line]
        sums = [sum(_roughly(cells[at]) for cells in above if at < len(cells)) for at in range(self.width)]
        return any(abs(_roughly(cell)) * 1.01 >= abs(first) > 0 for cell, first in zip(row.cells, sums, strict=False))


def _roughly(cell: str) -> float:
    return float(read_number(tidy(cell), "point") or 0)


def folded(cells: list[str], width: int) -> list[str]:
    folded = [tidy(cell).translate(NARROW).lower().removeprefix("\ufeff") for cell in cells]
    return folded + [""] * (width - len(folded))
