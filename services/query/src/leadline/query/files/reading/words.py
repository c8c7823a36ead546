"""The vocabulary, and what a column's name says about its values."""

import functools
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml


def _read(path: Path) -> Any:
    # Not by `analysis.language`, whose imports would add a quarter to the child's start-up.
    return yaml.load(path.read_bytes(), yaml.CBaseLoader)


WORDS = _read(Path(__file__).parent / "words.yaml")
_CLASSES = (WORDS["classes"], _read(Path(__file__).parents[2] / "draft" / "words.yaml")["classes"])

HAN = re.compile("[\u3400-\u9fff]")
_BRACKETS = re.compile(r"\(.*?\)|\[.*?\]")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_WORD = re.compile(r"[a-z]+|[^\W\da-z_]+|#")


@dataclass(frozen=True)
class Role:
    id: bool
    digits: bool
    """A phone number or a postcode."""
    label: bool
    """Any number that names something, be it an id or a year."""
    amount: bool
    date: bool
    month: bool


@functools.cache
def role_of(name: str) -> Role:
    words = _words(name)
    first, last = words[:1], words[-1:]
    run_together = last[0].endswith("id") and not _has("not_id", last)
    digits = _has("digits", last) or (_has("digits", words) and _has("id", last))
    is_id = (
        digits
        or run_together
        or ((_has("id", last) or last == ["#"]) and not _has("counted", words))
        or (first == ["id"] and not _has("money", last))
    )
    dated = _has("date", last) or first == ["date"] or (_has("maybe_date", last) and _has("creation", words))
    stems = [word.removesuffix("s") for word in words]
    amount = not is_id and not dated and (_has("money", stems) or _has("additive", stems))
    return Role(
        id=is_id,
        digits=digits,
        label=is_id or (_has("label_number", last) and not amount),
        amount=amount,
        date=dated and not is_id and words[-2:] != ["to", "date"],
        month=_has("month", last) and not amount,
    )


def is_usual_heading(text: str) -> bool:
    return any(_has(name, _words(text)[-1:]) for name in _CLASSES[1])


def _words(name: str) -> list[str]:
    spaced = _CAMEL.sub(" ", _BRACKETS.sub(" ", unicodedata.normalize("NFKC", name[:200])))
    return _WORD.findall(spaced.lower()) or [""]


@functools.cache
def _class(name: str) -> frozenset[str]:
    return frozenset(word for classes in _CLASSES for word in classes.get(name, "").split())


def _has(name: str, words: list[str]) -> bool:
    """Chinese has no spaces, so there the end of the word counts."""
    known = _class(name)
    return any(
        word in known or (not word.isascii() and any(word[start:] in known for start in range(len(word))))
        for word in words
    )
