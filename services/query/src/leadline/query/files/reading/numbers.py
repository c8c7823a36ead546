"""Numbers as people write them, read exactly: the digits never pass through a float."""

import functools
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from leadline.query.files.reading.forms import EXACT, NARROW, Form
from leadline.query.files.reading.words import WORDS

MARKS = {"point": ".", "comma": ","}
UNITS = {sign.lower(): signs[0] for signs in WORDS["currencies"] for sign in signs} | {
    unit.lower(): unit for unit in WORDS["units"].split()
}
SCALES = {sign: int(power) for sign, power in WORDS["scales"].items()}
SURE_DIGITS = 15
"""More than a spreadsheet keeps, and more than an amount has."""

_SHAPE = bytes.maketrans(b"23456789", b"11111111")
_PARTS = re.compile(r"([^0-9.,]*)((?:[0-9][0-9.,' ]*|[.,])?[0-9]\.?)([eE][+-]?[0-9]{1,3})?([^0-9]*)")
_AFFIXES = re.compile(rf"([-+(]?)([^-+()]*?)([-+(]?)#(\)?)([{''.join(SCALES)}]?)([^-+()]*)([-)]?)")
_BARE = re.compile(r"(?:(?:-?[0-9][0-9.,]{0,17}+(?<![.,]))?+\0)*+")
_ZEROS = re.compile(r"\.0+\0")
_GROUPED = r"[0-9]*|[1-9][0-9]{{0,2}}(?P<by>[{0} '])[0-9]{{3}}(?:(?P=by)[0-9]{{3}})*"
_INDIAN = r"[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"
_DIGITS = {
    "point": re.compile(rf"(?P<whole>{_GROUPED.format(',')}|{_INDIAN})(?:\.(?P<fraction>[0-9]*))?"),
    "comma": re.compile(rf"(?P<whole>{_GROUPED.format('.')})(?:,(?P<fraction>[0-9]+))?"),
}


class _Layout(NamedTuple):
    form: Form
    digits: slice
    sign: str
    power: int


def number_form(text: str) -> Form | None:
    layout = _layout(_narrow(text).encode().translate(_SHAPE))
    return layout.form if layout else None


def read_number(text: str, way: str) -> str | None:
    """As PostgreSQL reads it. `way` matters only for the likes of 1,234."""
    text = _narrow(text)
    layout = _layout(text.encode().translate(_SHAPE))
    if not layout:
        return None
    form, span, sign, power = layout
    digits = text[span].replace(" ", "").replace("'", "")
    if (way if len(form.ways) == 2 else form.ways[0] if form.ways else "point") == "comma":
        digits = digits.replace(".", "").replace(",", ".")
    else:
        digits = digits.replace(",", "")
    if power or form.detail == "exponent" or digits[0] in "0." or digits[-1] == ".":
        _, figures, exponent = Decimal(digits).as_tuple()
        digits = f"{Decimal((0, figures, int(exponent) + power)):f}"
    return sign + digits


def read_numbers(texts: Sequence[str], way: str, whole: bool) -> list[str] | None:
    """Many at once that are known to be numbers, if they hold nothing but digits, separators and a minus."""
    joined = "\0".join(texts) + "\0"
    if not _BARE.fullmatch(joined):
        return None
    joined = joined.replace(".", "").replace(",", ".") if way == "comma" else joined.replace(",", "")
    joined = _ZEROS.sub("\0", joined) if whole else joined
    return None if whole and "." in joined else joined.split("\0")[:-1]


def _narrow(text: str) -> str:
    return text if text.isascii() else text.translate(NARROW)


@functools.lru_cache(maxsize=2**16)
def _layout(shape: bytes) -> _Layout | None:
    """Of all the numbers that differ from `shape` only in digits other than zero."""
    text = shape.decode()
    parts = _PARTS.fullmatch(text) if len(text) < 400 else None
    if not parts:
        return None
    before, digits, exponent, after = parts.groups("")
    affixes = _AFFIXES.fullmatch(f"{before.removeprefix(EXACT)}#{after}".replace(" ", "").lower())
    readings = {way: found for way, pattern in _DIGITS.items() if (found := pattern.fullmatch(digits))}
    if not affixes or not readings:
        return None
    sign = affixes[1] + affixes[3] + affixes[4] + affixes[7]
    units = {UNITS.get(unit) for unit in (affixes[2], affixes[6]) if unit}
    if sign not in ("", "+", "-", "()") or None in units or len(units) > 1:
        return None
    if before == EXACT or (exponent and "." in digits):
        readings.pop("comma", None)
    if not readings:
        return None
    power = SCALES.get(affixes[5], 0)
    form = _form(digits, readings, sign, bool(exponent or power))
    unit = affixes[5] if power < 0 else units.pop() if units else ""
    form = form._replace(unit=unit or "", ways=() if before == EXACT else form.ways)
    if power:
        form = form._replace(detail="fraction")
    return _Layout(form, slice(parts.start(2), parts.start(4)), "-" if sign in ("-", "()") else "", power)


def _form(digits: str, readings: dict[str, re.Match[str]], sign: str, scaled: bool) -> Form:
    marks = [way for way, mark in MARKS.items() if mark in digits]
    ways = tuple(readings) if marks else ()
    reading = next(iter(readings.values()))
    whole, fraction = reading["whole"], reading["fraction"] or ""
    if scaled:
        return Form("number", ways, "exponent")
    if len(ways) == 2:
        return Form("number", ways, marks[0])
    if fraction.strip("0"):
        return Form("number", ways, "fraction", looks="small" if whole in ("", "0") else "")
    if (len(whole) > 1 and whole[0] == "0" and len(fraction) < 2) or (sign == "+" and len(whole) > 9):
        looks = "code"
    else:
        looks = "long" if sum(map(str.isdigit, whole)) > SURE_DIGITS else "small" if whole == "0" else ""
    return Form("number", ways, ("", "zero", "zeros")[min(len(fraction), 2)], looks=looks)
