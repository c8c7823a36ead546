"""The forms that one column's values have, over all its rows."""

import functools
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import filterfalse

from leadline.query.files.reading.dates import date_form, looks_like_date
from leadline.query.files.reading.forms import EXACT, Form, tidy
from leadline.query.files.reading.numbers import number_form
from leadline.query.files.reading.words import WORDS, role_of

WORD, MARKER, BLANKED = Form("word"), Form("marker"), Form("marker", looks="asked")
MARKERS = frozenset(WORDS["empty"])
_NAMED = (
    dict.fromkeys(MARKERS, MARKER)
    | dict.fromkeys(WORDS["booleans"], Form("boolean"))
    | {flag: Form("number" if flag.isdigit() else "word", looks="flag") for flag in WORDS["flags"]}
)
_MOBILE = re.compile("1[3-9][0-9]{9}")
_DIGIT = re.compile(r"\d")
_ENOUGH_WORDS = 50

_WHOLE = "-?+(?:[1-9][0-9]{0,14}+|0)"
_YEAR, _LEAP_YEAR = "[12][0-9][0-9][0-9]", "20(?:[02468][048]|[13579][26])"
_DAYS = (
    (_YEAR, "(?:0?+[1-9]|1[0-2])", "(?:1[0-9]|2[0-8]|0?+[1-9](?![0-9]))"),
    (_YEAR, "(?:0?+[13-9]|1[0-2])", "(?:29|30)"),
    (_YEAR, "(?:0?+[13578]|1[02])", "31"),
    (_LEAP_YEAR, "0?+2", "29"),
)
_CLOCK = r"(?:[01][0-9]|2[0-3]|[0-9]):[0-5][0-9](?::[0-5][0-9](?:\.[0-9]{1,6}+)?+)?+"


def _days(*layouts: str) -> str:
    """Matches only days that exist."""
    return f"(?:{'|'.join(layout.format(y=y, m=m, d=d) for layout in layouts for y, m, d in _DAYS)})"


def _with_times(example: str, days: str, gap: str = " ") -> dict[str, str]:
    return {
        f"{example} 10:00:00": days + gap + _CLOCK,
        f"{example} 00:00:00": f"{days}{gap}0?0:00(?::00)?",
        example: days,
    }


_ISO = _days("{y}-{m}-{d}", "{y}/{m}/{d}")
MONTH_FIRST = _with_times("01/31/2024", _days("{m}/{d}/{y}", "{m}-{d}-{y}"))
DAY_FIRST = _with_times("31/01/2024", _days("{d}/{m}/{y}", "{d}-{m}-{y}"))
DAY_FIRST |= _with_times("31.01.2024", _days(r"{d}\.{m}\.{y}"))
_PLAIN = {
    "2.5": rf"{_WHOLE}(?:\.[0-9]{{1,30}}+)?+",
    "2.0": rf"{_WHOLE}\.0",
    "2.00": rf"{_WHOLE}\.00",
    "2.345": r"-?[1-9][0-9]{0,2}\.[0-9]{3}",
    "2,5": r"-?+(?:[1-9][0-9]{0,2}(?:\.[0-9]{3})++|[1-9][0-9]{0,14}+|0)(?:,[0-9]{1,30}+)?+",
    "2,345": r"-?[1-9][0-9]{0,2},[0-9]{3}",
    "2": _WHOLE,
    "007": "0[0-9]{1,14}+",
    "1234567890123456789012": "[1-9][0-9]{15,29}+",
    "2024-01-31 10:00:00+00:00": f"{_ISO}[ T]{_CLOCK}(?:Z|[+-](?:0[0-9]|1[0-4])(?::[0-5][0-9])?)",
    **MONTH_FIRST,
    **DAY_FIRST,
    # These come last, since 01/01/2024 puts them in force too, and each is tried in turn.
    **_with_times("2024-01-31", _ISO, "[ T]"),
    "true": "true|false|True|False|TRUE|FALSE",
}
"""Once a column has had a value like the key, those that match tell nothing new, and are read as the key is."""


def form_of(text: str) -> Form:
    """Of a tidied value that is not empty."""
    if named := _NAMED.get(text.lower()):
        return named
    if not _DIGIT.search(text):
        return WORD
    form = number_form(text)
    if not form:
        return date_form(text) or WORD
    if not (form.looks or form.unit) and (looks := "mobile" if _MOBILE.fullmatch(text) else looks_like_date(text)):
        return _looking(form, looks)
    return form


@functools.cache
def _looking(form: Form, looks: str) -> Form:
    return form._replace(looks=looks)


_EXAMPLES = {example: form_of(example) for example in _PLAIN}


@dataclass
class Sighting:
    """The first value of a form, and how many had it."""

    line: int
    value: str
    count: int = 0


class Tally:
    def __init__(self, name: str, empty: Sequence[str]) -> None:
        self.name, self.role = name, role_of(name)
        self.empty = frozenset(word.strip().lower() for word in empty)
        self.seen: dict[Form, Sighting] = {}
        self.plain_rows = 0
        """Passed over as plain. They may be empty, and are not counted in `seen`."""
        self.is_text = False
        self.plain: list[str] = []
        """The keys of `_PLAIN` that are in force."""
        self.ever_plain: set[str] = set()
        """With those that a later word or unit put out of force, by which rows had been passed over already."""

    def add(self, cells: Sequence[str], lines: Sequence[int]) -> None:
        if self.all_plain(cells):
            self.plain_rows += len(cells) if self.seen else 0
            return
        others = Counter(filterfalse(re.compile(self.pattern("\0")).fullmatch, cells))
        self.plain_rows += len(cells) - others.total()
        for cell, count in others.items():
            if not (text := tidy(cell)):
                continue
            form = BLANKED if self.empty and text.removeprefix(EXACT).lower() in self.empty else form_of(text)
            if form not in self.seen:
                self.seen[form] = Sighting(lines[cells.index(cell)], text)
            self.seen[form].count += count
        words = self.count("word")
        is_wordy = words >= _ENOUGH_WORDS and words * 2 > self.count() + self.plain_rows
        self.is_text = self.is_text or is_wordy or (words > 0 and self.role.id)
        self.plain = self._plain()
        self.ever_plain.update(self.plain)

    def count(self, kind: str | None = None) -> int:
        return sum(sighting.count for form, sighting in self.seen.items() if kind in (None, form.kind))

    def all_plain(self, cells: Sequence[str]) -> bool:
        joined = "\0".join(cells) + "\0"
        pattern = self.pattern("\0")
        return is_composed(joined) and bool(re.fullmatch(f"(?:(?:{pattern}|)\0)*+", joined))

    def pattern(self, ends: str, quoted: bool = False) -> str:
        """Matches only values that tell nothing new and need no tidying. None holds any of `ends`."""
        if self.is_text:
            never = re.escape(ends + ("." if self.role.id else "")) + r"\r\n"
            more = f'(?:""[^{never}]*+)*+' if quoted else ""
            pattern = rf"[^\s='`{EXACT}{never}][^{never}]*+{more}(?<!\s)"
        else:
            pattern = "|".join(_PLAIN[example] for example in self.plain if set(ends).isdisjoint(example)) or "(?!)"
        if self.empty:
            words = "|".join(map(re.escape, sorted(self.empty)))
            return rf"(?!(?i:{words})(?:[{re.escape(ends)}\r\n]|$))(?:{pattern})"
        return pattern

    def _plain(self) -> list[str]:
        if self.is_text or any(form.unit for form in self.seen if form.kind == "number"):
            return []
        # While every value looks like a date or a mobile number, the first that does not is news.
        telling = {"code", "long"} | (set() if self.role.id or self.role.amount else {"day", "moment", "mobile"})
        telling |= {"serial", "month"} if self.role.date or self.role.month else set()
        forms = {form if form.looks in telling else _looking(form, "") for form in self.seen}
        return [example for example, form in _EXAMPLES.items() if form in forms]


def is_composed(text: str) -> bool:
    return text.isascii() or unicodedata.is_normalized("NFC", text)
