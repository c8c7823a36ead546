"""Numbers as people write them: 1,250.5, twenty-first, 三万五千, 二零二四."""

import re
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from leadline.analysis.grammar import Edge
from leadline.analysis.language import read_words
from leadline.analysis.tokens import Token

_WORDS = read_words(Path(__file__).parent / "numerals.yaml")
_CARDINALS, _ORDINALS, _SCALES, _HAN_DIGITS, _HAN_SCALES = (
    {word: int(value) for word, value in _WORDS[kind].items()}
    for kind in ("cardinals", "ordinals", "scales", "han_digits", "han_scales")
)
_FIGURE = re.compile(r"(?<![0-9])(?<![0-9][.,])(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?(?![.]?[0-9])")
_MAX_DIGITS = 40


class Integer(NamedTuple):
    value: int
    digits: int
    """How many digits were written, leading zeros included; 0 if it was spelled out."""


def numerals(text: str, tokens: list[Token]) -> Iterator[Edge]:
    """`integer` and `ordinal` edges hold an `Integer`, and `number` edges a `Decimal`."""
    ends = {token.end: index + 1 for index, token in enumerate(tokens)}
    words = [token.word for token in tokens]
    start = 0
    while start < len(tokens):
        word, end = words[start], start + 1
        if word.isascii() and word.isdigit() and len(word) <= _MAX_DIGITS:
            yield Edge("integer", start, end, Integer(int(word), len(word)))
            if (figure := _FIGURE.match(text, tokens[start].start)) and len(figure[0]) <= _MAX_DIGITS:
                yield Edge("number", start, ends[figure.end()], Decimal(figure[0].replace(",", "")))
        elif spelled := _chinese(words, start) or _english(words, start):
            end = spelled.end
            yield spelled
            if spelled.symbol == "integer":
                yield Edge("number", start, end, Decimal(spelled.value.value))
        start = end


def _english(words: list[str], start: int) -> Edge | None:
    total, group, room, end = 0, 0, 100, start
    for at in range(start, len(words)):
        word = words[at]
        small = _CARDINALS.get(word, _ORDINALS.get(word))
        if small is not None and small < room:
            group, end = group + small, at + 1
            room = 10 if small >= 20 else 0
            if word in _ORDINALS:
                return Edge("ordinal", start, end, Integer(total + group, 0))
        elif word in _SCALES and group:
            total, group = (total, group * 100) if _SCALES[word] == 100 else (total + group * _SCALES[word], 0)
            room, end = 100, at + 1
        elif not (at == end > start and (word, room) in (("-", 10), ("and", 100))):
            break
    return Edge("integer", start, end, Integer(total + group, 0)) if end > start else None


def _chinese(words: list[str], start: int) -> Edge | None:
    if words[start] not in _HAN_DIGITS and _HAN_SCALES.get(words[start]) != 10:
        return None
    end = start
    while end < min(len(words), start + _MAX_DIGITS) and (words[end] in _HAN_DIGITS or words[end] in _HAN_SCALES):
        end += 1
    run = words[start:end]
    if all(word in _HAN_DIGITS for word in run):
        value = int("".join(str(_HAN_DIGITS[word]) for word in run))
        # 三四 means "three or four", while 零三, 二四年 and 二零二四 are digits.
        vague = len(run) == 2 and value >= 10 and words[end : end + 1] != ["年"]
        return Edge("vague" if vague else "integer", start, end, Integer(value, len(run) if len(run) > 1 else 0))
    total = group = digit = 0
    implied = 1
    for word in run:
        if word in _HAN_DIGITS:
            if digit:
                return Edge("vague", start, end, Integer(0, 0))
            digit = _HAN_DIGITS[word]
            implied = implied if digit else 1
            continue
        scale = _HAN_SCALES[word]
        if scale < 10_000:
            group += (digit or 1) * scale
        else:
            lower = total % scale
            total, group = total - lower + (lower + group + digit) * scale, 0
        digit, implied = 0, scale // 10
    # A last digit takes the next scale down: 三万五 is 35,000.
    return Edge("integer", start, end, Integer(total + group + digit * implied, 0))
