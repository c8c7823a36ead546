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
    r"|\b(?:a|one|two|three|four|five|six|seven|eight|nine|ten) (?:hundred|thousand|million|billion|percent)\b",
    re.IGNORECASE,
)
_DIGITS = dict(zip("零一二两三四五六七八九", (0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
_POWERS = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8}
_CHINESE = re.compile(
    r"(百分之)?([一二两三四五六七八九十][零一二两三四五六七八九十百千万亿]*)(成|(?=[个条名位天周月年次笔家人元项行]))?"
)


def _chinese(text: str) -> Iterator[tuple[str, Decimal, Decimal]]:
    """A lone character is a number only before a counter, as in 三条. 一 is then also the article."""
    for found in _CHINESE.finditer(text):
        is_percent, numeral, after = found.groups()
        if is_percent or after or len(numeral) > 1 or (after is not None and numeral != "一"):
            scale = -2 if is_percent else -1 if after else 0
            yield found[0], Decimal(_value_of(numeral)).scaleb(scale), Decimal("0.5").scaleb(scale)


def _value_of(numeral: str) -> int:
    for sign, power in reversed(_POWERS.items()):
        if sign in numeral:
            many, _, rest = numeral.partition(sign)
            # 三万五 is 35,000.
            unit = power // 10 if rest in _DIGITS else 1
            return (_value_of(many) or 1) * power + _value_of(rest) * unit
    return _DIGITS.get(numeral[-1:], 0)


def _figures(text: str) -> Iterator[tuple[str, Decimal, Decimal]]:
    """Each as written, with its value and the most that rounding can have moved it."""
    for found in _FIGURE.finditer(text):
        whole, fraction, scale = found[1].replace(",", ""), found[2] or "", _SCALES.get((found[3] or "").lower(), 0)
        yield found[0], Decimal(whole + fraction).scaleb(scale), Decimal("0.5").scaleb(scale - len(fraction[1:]))
    yield from _chinese(text)


def unsupported(prose: str, sources: list[str]) -> list[str]:
    """Signs are ignored, and so is what a number is said to be of."""
    known = {value for source in sources for _, value, _ in _figures(source)}
    figures = _figures(_NO_QUANTITY.sub(" ", prose))
    strays = [written for written, value, slack in figures if all(abs(value - other) > slack for other in known)]
    return strays + [words for words in _SPELLED.findall(prose) if not any(words in source for source in sources)]
