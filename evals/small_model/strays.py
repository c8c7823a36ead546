"""Finds numbers in prose that have no source. It shares nothing with the check that the product makes."""

import re
from collections.abc import Iterator
from decimal import Decimal

_SCALES = {"%": -2, "k": 3, "thousand": 3, "万": 4, "m": 6, "million": 6, "亿": 8, "b": 9, "billion": 9}
_FIGURE = re.compile(rf"(\d{{1,3}}(?:,\d{{3}})+|\d+)(\.\d+)?(?: ?({'|'.join(_SCALES)})(?![a-z]))?", re.IGNORECASE)
_NO_QUANTITY = re.compile(r"^[\s#*]*\d{1,2}[.)、](?!\d)|(?<![a-z])r\d+|#\d+", re.MULTILINE)
"""The number of a list's item, or of a result."""
_SPELLED = re.compile(
    r"\b(?:eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\b"
    r"|\b(?:a|one|two|three|four|five|six|seven|eight|nine|ten) (?:hundred|thousand|million|billion|percent)\b"
    r"|[一二两三四五六七八九十][十百千万亿成]|百分之[一二三四五六七八九十]",
    re.IGNORECASE,
)


def _figures(text: str) -> Iterator[tuple[str, Decimal, Decimal]]:
    """Each as written, with its value and the most that rounding can have moved it."""
    for found in _FIGURE.finditer(text):
        whole, fraction, scale = found[1].replace(",", ""), found[2] or "", _SCALES.get((found[3] or "").lower(), 0)
        yield found[0], Decimal(whole + fraction).scaleb(scale), Decimal("0.5").scaleb(scale - len(fraction[1:]))


def unsupported(prose: str, sources: list[str]) -> list[str]:
    """Signs are ignored, and so is what a number is said to be of."""
    known = {value for source in sources for _, value, _ in _figures(source)}
    figures = _figures(_NO_QUANTITY.sub(" ", prose))
    strays = [written for written, value, slack in figures if all(abs(value - other) > slack for other in known)]
    return strays + [words for words in _SPELLED.findall(prose) if not any(words in source for source in sources)]
