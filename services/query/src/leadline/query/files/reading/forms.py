"""How a value is written. A column's type follows from the few forms that its many values have."""

import re
import unicodedata
from typing import NamedTuple

EXACT = "\x01"
"""Put before a workbook's own numbers, whose point is a decimal point whatever the text around them uses."""

NARROW = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("−–‐‑", "-")
    | {"’": "'", "￥": "¥", "￡": "£"}
)
"""Unlike NFKC, this makes no digits of ² or ①."""

_GUARDED = re.compile(r'="([^"]*)"|[\'`](\d+)')


class Form(NamedTuple):
    kind: str
    """number, date, boolean, word, or marker for the likes of n/a."""
    ways: tuple[str, ...] = ()
    """The decimal marks or date orders by which it can be read. None are listed if it reads alike by all."""
    detail: str = ""
    """Of a number: zero (1.0), zeros (1.00), fraction, exponent, or the way by which it has a fraction (1.234).
    Of a date: month, midnight, time or zone."""
    unit: str = ""
    looks: str = ""
    """What else it might be, such as a code (007) or a day (20161114)."""


def plain_text(cell: str) -> str:
    """Without padding, and with each accented letter spelt in one way."""
    return cell.strip() if cell.isascii() else unicodedata.normalize("NFC", cell.strip())


def tidy(cell: str) -> str:
    """Also without the guards that keep a spreadsheet from reading digits as a number."""
    text = plain_text(cell)
    if text[:1] in "='`" and (guarded := _GUARDED.fullmatch(text)):
        return (guarded[1] or guarded[2] or "").strip()
    return text


def as_written(cell: str) -> str:
    return tidy(cell).removeprefix(EXACT)
