"""The unit that a file states apart from its numbers, as in "单位:万元" or "in thousands"."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from leadline.query.files.reading.forms import NARROW
from leadline.query.files.reading.grid import Row
from leadline.query.files.reading.numbers import UNITS
from leadline.query.files.reading.words import WORDS

_POWERS = {word: int(power) for power, words in WORDS["stated"]["powers"].items() for word in words}


def _one_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_POWER, _UNIT = _one_of(_POWERS), _one_of(UNITS)
_MEASURE = rf"(?:(?:{_UNIT}) ?(?:in )?){{,2}}(?:{_POWER})(?:(?: of)? ?(?:{_UNIT})){{,2}}|(?:{_UNIT}){{1,2}}"
_STATEMENT = re.compile(rf"(?:{'|'.join(WORDS['stated']['openings'])}) ?({_MEASURE})(?![\w'])")


class Stated(NamedTuple):
    text: str = ""
    power: int = 0
    unit: str = ""

    def differs_from(self, other: "Stated") -> bool:
        """Saying nothing goes with any currency, but not with thousands."""
        return self.power != other.power or len({self.unit, other.unit} - {""}) > 1


def read_stated(text: str) -> Stated:
    power, unit = re.search(_POWER, text), re.search(_UNIT, re.sub(_POWER, " ", text).replace(" of", ""))
    return Stated(text, _POWERS[power[0]] if power else 0, UNITS[unit[0]] if unit else "")


def stated_unit(set_aside: list[tuple[Row, str]], column: int) -> Stated:
    """By the row of units, or else by the titles and notes, where a scale counts before a plain unit."""
    texts = [f"({cell})" for row, reason in set_aside if reason == "units" for cell in row.cells[column : column + 1]]
    texts = texts or [" ".join(filter(None, row.cells)) for row, reason in set_aside if reason in ("title", "note")]
    found = [read_stated(text) for line in texts for text in _STATEMENT.findall(line[:500].translate(NARROW).lower())]
    return max(found, key=lambda stated: stated.power, default=Stated())
