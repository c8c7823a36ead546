"""Which decimal mark and which order of dates a column uses, where its own values allow more than one."""

from collections.abc import Iterable
from typing import Any

from leadline.query.files.reading.dates import read_date
from leadline.query.files.reading.forms import Form, as_written
from leadline.query.files.reading.messages import Message, Options, Refusal, message
from leadline.query.files.reading.numbers import read_number
from leadline.query.files.reading.survey import Survey
from leadline.query.files.reading.tally import Tally
from leadline.query.files.reading.words import HAN, WORDS

_OPTIONS = {"number": "decimal", "date": "date_order"}
_MIXED = "mixed"
"""Remembered when the files of a table have differed, so that the next unclear one is asked about."""


class Conventions:
    def __init__(self, parts: list[Survey], remembered: dict[str, str], options: Options) -> None:
        self._remembered = remembered
        self._asked = {"number": options.decimal, "date": options.date_order}
        self._proven = {(part, kind): self._proofs(part, kind) for part in parts for kind in _OPTIONS}
        self._used: dict[str, set[str]] = {kind: set() for kind in _OPTIONS}
        self.notes: dict[str, Message] = {}

    def possible(self, part: Survey, tally: Tally, kind: str) -> list[str] | None:
        """The ways that read all the values: none if they disagree, and None if every way reads them alike."""
        forms = [form for form in tally.seen if form.kind == kind and form.ways]
        if not forms:
            return None
        ways = [way for way in forms[0].ways if all(way in form.ways for form in forms)]
        if len(ways) > 1 and kind == "number" and part.grid.format == "parquet":
            return ["point"]
        # Nearly every date with a two-digit year could begin with it, but few files are written so.
        likely = _is_chinese(part) or any(form.looks == "far_year" for form in forms)
        if len(ways) > 1 and not likely and "year_first" not in (self._asked[kind], self._remembered.get("date_order")):
            return [way for way in ways if way != "year_first"]
        return ways

    def way(self, part: Survey, tally: Tally, kind: str) -> str:
        ways = self.possible(part, tally, kind)
        if not ways:
            return ""
        sighting = next(first for form, first in tally.seen.items() if form.kind == kind and form.ways)
        read, likely = read_number if kind == "number" else read_date, _likely(part, tally, kind)
        about: dict[str, Any] = {"column": tally.name, "line": sighting.line, "value": as_written(sighting.value)}
        if (asked := self._asked[kind]) in ways or len(ways) == 1:
            way = asked if asked and asked in ways else ways[0]
            self._used[kind].add(way)
            is_evident = way == (asked or likely or way)
        else:
            evidence = (self._proven[part, kind] & {*ways}) or self._outside(part, kind, likely)
            found = {way for way in (*ways, _MIXED) if way in evidence or way == likely}
            if len(found) != 1 or _MIXED in found:
                labels = {way: message(f"by_{way}", **about, read=read(sighting.value, way)) for way in ways}
                choices = [(label, {_OPTIONS[kind]: way}) for way, label in labels.items()]
                raise Refusal(f"which_{kind}", part.place, choices, **about)
            way = found.pop()
            is_evident = way == likely and "." in sighting.value
        if not is_evident:
            note = message(f"read_{kind}", part.place, **about, read=read(sighting.value, way))
            self.notes.setdefault(tally.name, note)
        return way

    def to_remember(self) -> dict[str, str]:
        settled = dict(self._remembered)
        for kind, option in _OPTIONS.items():
            if ways := self._used[kind] | ({settled[option]} if option in settled else set()):
                settled[option] = ways.pop() if len(ways) == 1 else _MIXED
        return settled

    def _proofs(self, part: Survey, kind: str) -> set[str]:
        columns = (tally for tally in part.tallies if not tally.role.id and _kinds(tally.seen) == {kind})
        return {ways[0] for tally in columns if len(ways := self.possible(part, tally, kind) or []) == 1}

    def _outside(self, part: Survey, kind: str, likely: str | None) -> set[str]:
        """What the table's other files proved, in this load or before."""
        others = [other for other, of in self._proven if of == kind]
        # Files of another dialect come from another program, and say less than this one's own format.
        alike = [other for other in others if other.grid.delimiter == part.grid.delimiter]
        proven = {way for other in alike for way in self._proven[other, kind]}
        if not proven and not likely:
            proven = {way for other in others for way in self._proven[other, kind]}
        remembered = self._remembered.get(_OPTIONS[kind], "")
        return proven if remembered == _MIXED and (likely or proven) else proven | {remembered}


def _kinds(forms: Iterable[Form]) -> set[str]:
    return {form.kind for form in forms} - {"marker"}


def _is_chinese(part: Survey) -> bool:
    return any(HAN.search(heading) for heading in part.header.headings)


def _likely(part: Survey, tally: Tally, kind: str) -> str | None:
    forms = [form for form in tally.seen if form.kind == kind]
    if kind == "date":
        dotted = all(form.unit == "." and form.looks != "far_year" for form in forms if form.ways)
        return "day_first" if dotted and not _is_chinese(part) else None
    by_currency = any(form.unit in WORDS["point_currencies"] for form in forms)
    return "point" if by_currency or _is_chinese(part) else part.grid.decimal
