"""Text as tokens: a word, a run of digits, one Chinese character, or one sign."""

import re
import unicodedata
from typing import NamedTuple

from leadline.analysis.language import HAN

_TOKEN = re.compile(rf"[0-9]+|[{HAN}]|[^\W0-9_{HAN}]+|\S")
_ACCENTS = re.compile("[\u0300-\u036f]")
_SIGNS = str.maketrans("‘’“”–—−", "''\"\"---")


class Token(NamedTuple):
    word: str
    """Without case or accents."""
    start: int
    end: int


def normalise(text: str) -> str:
    """Full-width characters and typographic signs become their plain forms."""
    return unicodedata.normalize("NFKC", text).translate(_SIGNS)


def _fold(word: str) -> str:
    return word.lower() if word.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", word.casefold()))


def tokenise(normalised: str) -> list[Token]:
    return [Token(_fold(match[0]), *match.span()) for match in _TOKEN.finditer(normalised)]


def words_of(text: str) -> list[str]:
    return [_fold(word) for word in _TOKEN.findall(normalise(text))]
