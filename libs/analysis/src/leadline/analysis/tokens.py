"""Text as tokens: a word, a run of digits, one Chinese character, or one sign."""

import re
import unicodedata
from typing import NamedTuple

from leadline.analysis.language import HAN

_TOKEN = re.compile(rf"[0-9]+|[{HAN}]|[^\W0-9_{HAN}]+|\S")
_ACCENTS = re.compile("[\u0300-\u036f]")
_SIGNS = str.maketrans("‘’“”–—−", "''\"\"---")
_SIMPLIFIED = str.maketrans(
    "個週禮時鐘紀號兩萬億後從來這當現過內裡裏間與為爲頭開餘於",
    "个周礼时钟纪号两万亿后从来这当现过内里里间与为为头开余于",
)
"""The traditional characters that numbers and periods are written with."""


class Token(NamedTuple):
    word: str
    """Without case or accents, and in simplified characters."""
    start: int
    end: int


def normalise(text: str) -> str:
    """Full-width characters and typographic signs become their plain forms."""
    return unicodedata.normalize("NFKC", text).translate(_SIGNS)


def _fold(word: str) -> str:
    if word.isascii():
        return word.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFD", word.casefold())).translate(_SIMPLIFIED)


def tokenise(normalised: str) -> list[Token]:
    return [Token(_fold(match[0]), *match.span()) for match in _TOKEN.finditer(normalised)]


def words_of(text: str) -> list[str]:
    return [_fold(word) for word in _TOKEN.findall(normalise(text))]
