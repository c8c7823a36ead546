"""Dates, lengths of time, ages and ranks: the phrases whose numbers are not amounts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import NamedTuple, Self

from leadline.analysis.numerals import numerals
from leadline.analysis.prose.vocabulary import FILES, entries
from leadline.analysis.tokens import tokenise

Days = tuple[date, date]
"""Both ends are included."""


class Moment(NamedTuple):
    """As much of a date as was said."""

    year: int | None = None
    quarter: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None
    hour: int | None = None

    def holds(self, day: date) -> bool:
        return (
            self.day in (None, day.day)
            and self.month in (None, day.month)
            and self.year in (None, day.year)
            and self.quarter in (None, (day.month + 2) // 3)
            and self.weekday in (None, day.weekday())
            and (self.hour is None or not isinstance(day, datetime) or self.hour == day.hour)
        )

    def occurs_in(self, days: Days) -> bool:
        start, end = days
        if self.year:
            start, end = max(start, date(self.year, 1, 1)), min(end, date(self.year, 12, 31))
        return any(self.holds(start + timedelta(at)) for at in range(min((end - start).days + 1, 1500)))

    def days(self) -> Days | None:
        """The one day that it is, if it says so much."""
        try:
            day = date(self.year or 0, self.month or 0, self.day or 0)
        except ValueError:
            return None
        return day, day

    def agrees_with(self, other: Self) -> bool:
        shared = [(mine, theirs) for mine, theirs in zip(self, other, strict=True) if None not in (mine, theirs)]
        is_finer = self.day is not None and other.day is None
        return bool(shared) and not is_finer and all(mine == theirs for mine, theirs in shared)


@dataclass(frozen=True)
class When:
    first: Moment
    last: Moment
    length: int = 0
    """In days, for "the last 7 days"."""
    phrase: str = ""
    """One that is counted from today, such as "last week". Its moments say nothing."""
    is_a_base: bool = False
    """After "than", such a phrase may be counted from the period that is spoken of."""
    back: int = 0
    """The days of "3 weeks ago", and of one unit of a length or a bucket."""
    bucket: int = 0
    """2 for "the second week", and -1 for "the final week"."""

    @classmethod
    def of(cls, day: datetime, grain: str | None) -> Self:
        moment = {
            "year": Moment(day.year),
            "quarter": Moment(day.year, (day.month + 2) // 3),
            "month": Moment(day.year, month=day.month),
        }.get(grain or "", Moment(day.year, None, day.month, day.day, None, day.hour if grain == "hour" else None))
        return cls(moment, moment)

    def is_finer_than(self, grain: str | None) -> bool:
        """Whether it names a part of one bucket, as 1 March does of March."""
        first = self.first
        is_a_day = (first.day is not None and first == self.last) or first.weekday is not None
        if grain in ("quarter", "year") and first.month and first == self.last:
            return True
        return (grain in ("month", "quarter", "year") and is_a_day) or (grain == "year" and bool(first.quarter))

    def through(self, other: Self) -> Self:
        first = self.first._replace(year=self.first.year or other.first.year)
        return replace(self, first=first, last=other.last._replace(month=other.last.month or first.month))

    def names(self, days: Days) -> bool:
        """Whether it is a fair name for just these days."""
        start, end = days
        length = (end - start).days + 1
        if self.length:
            return abs(length - self.length) <= max(1, self.length // 15)
        if self.first == self.last and self.first.day and length == 7:
            return self.first.holds(start)
        least = 0 if self.first.month or self.first.day or self.first.weekday is not None else 32
        is_to_date = start.day == 1 and start.month in ((1, 4, 7, 10) if self.first.quarter else (1,))
        return self.first.holds(start) and self.last.holds(end) and (length >= least * 3 or is_to_date)


class Found(NamedTuple):
    kind: str
    start: int
    end: int
    when: When | None
    numbers: tuple[int, ...]


def _names(part: str) -> dict[str, int]:
    return {name: at for file in FILES for at, names in enumerate(file[part], 1) for name in names.split("|")}


_MONTHS, _WEEKDAYS, _ORDINALS = map(_names, ("months", "weekdays", "ordinals"))
_UNITS = [(int(days), re.compile(words, re.I)) for days, words in entries("units")]
_SPELLED = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fourteen|fifteen|twenty|thirty|sixty|ninety"
_WHOLE = r"(?![0-9]|[.,][0-9]| ?%)"
_COUNT = rf"[0-9]{{1,4}}{_WHOLE}|(?:{_SPELLED})\b|[零一二两三四五六七八九十百]+(?![零一二两三四五六七八九十百千万])"
_DAY = rf"(?:3[01]|[12][0-9]|0?[1-9]){_WHOLE}"
_PARTS = {
    "y": rf"(?:19|20)[0-9][0-9]{_WHOLE}",
    "m": "1[0-2]|0?[1-9](?![0-9])",
    "d": _DAY,
    "d2": _DAY,
    "q": "[1-4](?![0-9])",
    "h": "2[0-3]|[01]?[0-9]",
    "n": _COUNT,
    "n2": _COUNT,
    "unit": "|".join(unit.pattern for _, unit in _UNITS),
} | {
    part: "|".join(sorted(names, key=len, reverse=True))
    for part, names in (("month", _MONTHS), ("weekday", _WEEKDAYS), ("nth", _ORDINALS))
}


def _compile(pattern: str) -> re.Pattern[str]:
    used: set[str] = set()

    def group(slot: re.Match[str]) -> str:
        name = slot[1] + "_" * (slot[1] in used)
        used.add(slot[1])
        return f"(?P<{name}>{_PARTS[slot[1]]})"

    body = re.sub(r"(?<!\?P)<(\w+)>", group, pattern)
    # Neither end may be in the middle of a word or a number.
    edge = r"(?:(?<![a-z0-9])|(?![a-z0-9]))"
    return re.compile(rf"{edge}(?<![0-9][.,])(?:{body}){edge}", re.I)


_ORDER = ("length", "age", "fraction", "relative", "date", "bucket", "shift", "top", "bottom", "place", "idle")
_PATTERNS = [
    (kind, pattern.isascii(), _compile(pattern))
    for kind in _ORDER
    for file in reversed(FILES)
    for pattern in file["patterns"].get(kind, ())
]
_SHIFTS = [(int(days), _compile(words)) for days, words in entries("shifts")]
_NEVER = When(Moment(), Moment())


def find_patterns(text: str) -> Iterator[Found]:
    """They may overlap. Of two that start together, the earlier one found is meant."""
    is_ascii = text.isascii()
    for kind, suits_ascii, pattern in _PATTERNS:
        for match in pattern.finditer(text) if suits_ascii or not is_ascii else ():
            parts = {name.rstrip("_"): value.lower() for name, value in match.groupdict().items() if value}
            numbers = tuple(_count(parts[name]) for name in ("n", "n2") if name in parts)
            yield Found(kind, *match.span(), _when(kind, match[0], parts, numbers), numbers)
    for days, pattern in _SHIFTS:
        yield from (Found("shift", *m.span(), replace(_NEVER, back=days), ()) for m in pattern.finditer(text))


def _count(text: str) -> int:
    # The one count that is no numeral is the 次 of 次日, the day after.
    return next((int(edge.value.value) for edge in numerals(text, tokenise(text))), 100 if text == "百" else 1)


def _when(kind: str, text: str, parts: dict[str, str], numbers: tuple[int, ...]) -> When | None:
    unit = next((days for days, words in _UNITS if words.fullmatch(parts.get("unit", ""))), 0)
    days = unit * (numbers[0] if numbers else 1)
    if kind == "length":
        return replace(_NEVER, length=days, back=unit) if days else None
    if kind == "bucket":
        return replace(_NEVER, phrase=text, back=unit, bucket=_ORDINALS.get(parts.get("nth", ""), -1))
    if kind in ("relative", "shift"):
        # Hours are counted from no day.
        return replace(_NEVER, phrase=text if days or "unit" not in parts else "?", back=days)
    if kind != "date":
        return None
    y, q, m, d, d2, h = (int(parts[name]) if name in parts else None for name in ("y", "q", "m", "d", "d2", "h"))
    weekday = _WEEKDAYS[parts["weekday"]] - 1 if "weekday" in parts else None
    first = Moment(y, q or _ORDINALS.get(parts.get("nth", "")), m or _MONTHS.get(parts.get("month", "")), d, weekday, h)
    return When(first, first._replace(day=d2 or d))
