"""Dates and times as people write them, read into ISO 8601."""

import functools
import re
from datetime import date, datetime, timedelta

from leadline.query.files.reading.forms import EXACT, NARROW, Form
from leadline.query.files.reading.words import WORDS

ORDERS = ("day_first", "month_first", "year_first")
_ANY = ""
_PIVOT = 50
"""Two-digit years below this are of this century."""
_SERIAL_ZERO = datetime(1899, 12, 30)
_SERIALS = range(10_000, 60_000)
"""From 1927 to 2064."""

_MONTHS = {name: number for number, names in enumerate(WORDS["months"], 1) for name in names.split()}
_HALF = "|".join(map(re.escape, WORDS["morning"] + WORDS["afternoon"]))
_WEEKDAY = re.compile(rf"^(?:{'|'.join(WORDS['weekdays'].split())})\b\.?,? *| *\(?(?:星期|周)[一二三四五六日天]\)?$")
_CLOCK_START = re.compile(rf"(?:[ t]|(?<=日))(?=(?:(?:{_HALF}) ?)?[0-9]{{1,2}}(?:[:时点]| ?[ap]m))")
_CLOCK = re.compile(
    rf"(?P<before>{_HALF})? ?(?P<hour>\d\d?)"
    r"(?:[:时点](?P<minute>\d\d)分?(?::?(?P<second>\d\d)(?P<part>[.,]\d{1,9})?秒?)?)?"
    rf" ?(?P<after>{_HALF})? ?(?P<utc>z|utc|gmt)?(?: ?(?P<hours>[+-](?:0?\d|1[0-4])):?(?P<minutes>[0-5]\d)?)?",
    re.ASCII,
)
_DAY, _NAME, _YEAR = r"(?P<d>\d\d?)(?:st|nd|rd|th)?", r"(?P<m>[a-z]{3,9})\.?", r"(?P<y>\d{4}|\d\d)"
_LAYOUTS = [
    re.compile(layout, re.ASCII)
    for layout in (
        r"(?P<y>\d{4})(?P<by>[-/.]) ?(?P<m>\d\d?)(?P=by) ?(?P<d>\d\d?)",
        r"(?P<y>\d{4})[-/](?P<m>\d\d)",
        r"(?P<y>\d{4})/(?P<m>\d)",
        r"(?P<m>\d\d?)/(?P<y>(?:19|20)\d\d)",
        r"(?P<y>(?:19|20)\d\d)(?P<m>\d\d)(?P<d>\d\d)?",
        rf"{_YEAR} ?年 ?(?P<m>\d\d?) ?月份?(?: ?(?P<d>\d\d?) ?[日号]?)?",
        rf"{_DAY}\.?[-/ ]?{_NAME},?[-/ ]?{_YEAR}",
        rf"{_NAME}[-/ ]{_DAY}(?:, ?|[-/ ]){_YEAR}",
        rf"{_NAME},?[-/ ](?P<y>\d{{4}})",
        rf"(?P<y>\d{{4}})[-/ ]{_NAME}(?:[-/ ]{_DAY})?",
    )
]
_BARE = re.compile(f"{EXACT}?([0-9]{{5,14}})(?:[.,][0-9]+)?")
_FIGURES = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)", re.ASCII)


def date_form(text: str) -> Form | None:
    found = _parse(text)
    if not found:
        return None
    form, _, clock = found
    detail = "zone" if clock[-6:-5] in ("+", "-") else "time" if clock.strip(" 0:.") else clock and "midnight"
    return _with_detail(form, detail) if detail else form


def read_date(text: str, order: str) -> str | None:
    """`order` matters only for the likes of 03/04/2024."""
    if looks_like_date(text) == "serial":
        seconds = round(float(text.removeprefix(EXACT).replace(",", ".")) * 86_400)
        return str(_SERIAL_ZERO + timedelta(seconds=seconds)).removesuffix(" 00:00:00")
    found = _parse(_spelled_out(text))
    if not found:
        return None
    _, days, clock = found
    day = next(iter(days.values())) if len(days) == 1 else days.get(order)
    return day and day + clock


def looks_like_date(number: str) -> str:
    """The kind of date that a number could be, if any."""
    if not (found := _BARE.fullmatch(number)):
        return ""
    if len(digits := found[1]) == 5:
        return "serial" if int(digits) in _SERIALS else ""
    looks = {6: "month", 8: "day", 14: "moment"}.get(len(digits), "")
    return looks if looks and digits[:2] in ("19", "20") and _parse(_spelled_out(number)) else ""


def _spelled_out(text: str) -> str:
    text = text.removesuffix(".0") if text[:-2].isdigit() else text
    return f"{text[:8]} {text[8:10]}:{text[10:12]}:{text[12:]}" if len(text) == 14 and text.isdigit() else text


@functools.cache
def _with_detail(form: Form, detail: str) -> Form:
    return form._replace(detail=detail)


def _parse(text: str) -> tuple[Form, dict[str, str], str] | None:
    """The day by each order that can read it, and the time of day with a space before it."""
    if not 5 < len(text) < 60:
        return None
    day, *rest = _CLOCK_START.split((text if text.isascii() else text.translate(NARROW)).lower(), maxsplit=1)
    found = _day(day)
    clock = _clock(rest[0]) if found and rest else ""
    return (*found, clock) if found and clock is not None else None


@functools.lru_cache(maxsize=2**16)
def _day(text: str) -> tuple[Form, dict[str, str]] | None:
    text = _WEEKDAY.sub("", text.removesuffix(" at").strip(" ,"))
    if figures := _FIGURES.fullmatch(text):
        return _unordered(*figures.groups())
    for layout in _LAYOUTS:
        if found := layout.fullmatch(text):
            year, month, day = found["y"], found["m"], found.groupdict().get("d")
            iso = _iso(year, str(_MONTHS.get(month, month)), day or "1")
            form = Form("date", detail="" if day else "month", looks="short_year" if len(year) == 2 else "")
            return (form, {_ANY: iso}) if iso and (day or iso[:2] in ("19", "20")) else None
    return None


def _unordered(first: str, separator: str, second: str, last: str) -> tuple[Form, dict[str, str]] | None:
    short = len(last) == 2
    if short and separator == "." and len(first + second) < 4:
        return None  # A version, such as 1.2.10.
    candidates = (
        _iso(last, second, first),
        _iso(last, first, second),
        _iso(first, second, last) if short and len(first) == 2 else None,
    )
    days = {order: iso for order, iso in zip(ORDERS, candidates, strict=True) if iso}
    if not days:
        return None
    if len(days) > 1 and len(set(days.values())) == 1:
        return Form("date"), {_ANY: days["day_first"]}
    # 24/01/31 is more likely to be in 2024 than in 2031.
    far = "year_first" in days and date.today().year % 100 + 1 < int(last)
    looks = "far_year" if far else "short_year" if short else ""
    return Form("date", tuple(days), unit="." if separator == "." else "", looks=looks), days


def _iso(year: str, month: str, day: str) -> str | None:
    century = 0 if len(year) == 4 else 2000 if int(year) < _PIVOT else 1900
    try:
        return date(century + int(year), int(month), int(day)).isoformat()
    except ValueError:
        return None


@functools.lru_cache(maxsize=2**17)
def _clock(text: str) -> str | None:
    found = _CLOCK.fullmatch(text)
    if not found:
        return None
    hour, minute, second = (int(found[name] or 0) for name in ("hour", "minute", "second"))
    if (half := found["before"] or found["after"]) and hour <= 12:
        hour = hour % 12 + (12 if half in WORDS["afternoon"] else 0)
    if hour > 23 or minute > 59 or second > 59:
        return None
    hours = found["hours"] or ("+0" if found["utc"] else "")
    zone = f"{hours[0]}{hours[1:]:0>2}:{found['minutes'] or '00'}" if hours else ""
    return f" {hour:02}:{minute:02}:{second:02}{(found['part'] or '').replace(',', '.')}{zone}"
