"""The words of `words/`, and a way to find phrases among tokens."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

from leadline.analysis.language import read_words
from leadline.analysis.tokens import words_of

Words = tuple[str, ...]
T = TypeVar("T")

FILES: list[dict[str, Any]] = [read_words(path) for path in sorted((Path(__file__).parent / "words").glob("*.yaml"))]


class Phrasebook(Generic[T]):
    """Phrases, each with its meanings."""

    def __init__(self) -> None:
        self._meanings: dict[Words, set[T]] = {}
        self._lengths: dict[str, set[int]] = defaultdict(set)

    def add(self, words: Sequence[str], meaning: T) -> None:
        if words:
            self._meanings.setdefault(tuple(words), set()).add(meaning)
            self._lengths[words[0]].add(len(words))

    def longest(self, words: Words, start: int) -> tuple[int, set[T]]:
        """Where the longest phrase from `start` ends, which is `start` if there is none, and its meanings."""
        for length in sorted(self._lengths.get(words[start], ()) if start < len(words) else (), reverse=True):
            if start + length <= len(words) and (found := self._meanings.get(words[start : start + length])):
                return start + length, found
        return start, set()


def listed(part: str) -> list[str]:
    return [phrase for file in FILES if part in file for phrase in file[part].split(", ")]


def entries(part: str) -> Iterator[tuple[str, Any]]:
    return (entry for file in FILES for entry in file.get(part, {}).items())


def _book(*parts: str) -> Phrasebook[str]:
    book = Phrasebook[str]()
    for part in parts:
        for meaning, phrases in entries(part):
            for phrase in phrases.split(", "):
                book.add(words_of(phrase), meaning)
    return book


def _plain_book(*parts: str) -> Phrasebook[str]:
    book = Phrasebook[str]()
    for part in parts:
        for phrase in listed(part):
            book.add(words_of(phrase), part)
    return book


CUES, FORMS, CURRENCIES, AMOUNTS = map(_book, ("cues", "forms", "currencies", "amounts"))
NOUNS = _book("measures", "things")
MEASURES = frozenset(name for name, _ in entries("measures"))
THINGS = frozenset(name for name, _ in entries("things"))
FOLLOWERS = _plain_book("talk", "plain", "rows", "counters", "and_more", "odd")
FILLER = frozenset(listed("filler"))
SCALES = Phrasebook[int]()
for _word, _scale in entries("scales"):
    SCALES.add(words_of(_word), int(_scale))


def is_within(part: Words, whole: Words) -> bool:
    return any(whole[at : at + len(part)] == part for at in range(len(whole)))


def stem(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 and not word.endswith("ss") else word


DURATIONS = _book("durations")
