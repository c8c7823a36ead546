"""Everyday words of databases, from the files in words/: translations, synonyms and countries."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

import inflection
from babel import Locale

from leadline.analysis.language import read_words
from leadline.analysis.tokens import words_of

_FOLDER = Path(__file__).parent / "words"
_GENERAL = read_words(_FOLDER / "general.yaml")
_UNCHANGED = frozenset(_GENERAL["not_plural"].split())
_MAX_TRANSLATIONS = 24


@functools.lru_cache(maxsize=50_000)
def singular(word: str) -> str:
    if word in _GENERAL["irregular"]:
        return str(_GENERAL["irregular"][word])
    # Only a final s marks a plural: the inflector would also turn "media" into "medium".
    if not word.endswith("s") or word.endswith(("ss", "us", "is")) or len(word) < 3 or word in _UNCHANGED:
        return word
    return inflection.singularize(word)


def plural(phrase: str) -> str:
    return inflection.pluralize(phrase) if phrase.isascii() else phrase


def _key(phrase: str) -> tuple[str, ...]:
    return tuple(singular(word) for word in words_of(phrase))


@functools.cache
def glossary() -> dict[tuple[str, ...], list[str]]:
    return {_key(english): chinese.split() for english, chinese in read_words(_FOLDER / "zh.yaml").items()}


@functools.lru_cache(maxsize=50_000)
def to_chinese(phrase: str) -> tuple[str, ...]:
    """Word by word, longest entry first. Nothing, unless every word is known."""
    words, parts = _key(phrase), []
    while words:
        size = next((n for n in range(min(len(words), 4), 0, -1) if words[:n] in glossary()), 0)
        if not size:
            return ()
        parts.append(glossary()[words[:size]])
        words = words[size:]
    return tuple(map("".join, itertools.islice(itertools.product(*parts), _MAX_TRANSLATIONS))) if parts else ()


@functools.cache
def _thesaurus() -> dict[tuple[str, ...], list[str]]:
    others: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for group in _GENERAL["synonyms"]:
        for word in group:
            others[_key(word)] += [other for other in group if other != word]
    return others


def synonyms(phrase: str) -> list[str]:
    """Of the whole phrase, or with its last word exchanged."""
    words = _key(phrase)
    start = " ".join(words[:-1])
    exchanged = [f"{start} {other}" for other in _thesaurus().get(words[-1:], [])] if start else []
    return [*_thesaurus().get(words, []), *exchanged]


@functools.cache
def _countries() -> dict[str, list[str]]:
    english, chinese = Locale("en").territories, Locale("zh").territories
    known: dict[str, list[str]] = {}
    for code in filter(str.isalpha, english):
        names = [english[code], chinese.get(code, english[code]), *_GENERAL["countries"].get(code, [])]
        known |= {name.casefold(): names for name in (code, *names)}
    return known


def other_names(dimension: str, value: str) -> list[str]:
    """A value's other spellings, its Chinese, and in a dimension of countries, the country's other names."""
    countries = _countries().get(value.casefold(), []) if suggests("country", dimension) else []
    return [*countries, *to_chinese(value), *_GENERAL["spellings"].get(value.casefold(), [])]


@functools.cache
def words_for_revenue() -> frozenset[str]:
    return frozenset(word for name in ("revenue", "money") for word in (name, *to_chinese(name)))


def suggests(kind: str, name: str) -> bool:
    """Whether a name holds one of the words that are listed for that kind."""
    words = {singular(word) for word in name.casefold().split()}
    return any(word in words or (not word.isascii() and word in name) for word in _GENERAL["kinds"][kind])


def seconds_in(unit: str) -> Decimal | None:
    seconds = _GENERAL["seconds"].get(singular(unit.split()[-1]))
    return Decimal(seconds) if seconds else None


def superlatives(names: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Adjectives that rank by a measure with these names, each with whether the greatest comes first."""
    for entry in _GENERAL["superlatives"]:
        if {singular(name) for name in names} & set(entry["of"]):
            yield from ((word, end == "greatest") for end in ("greatest", "least") for word in entry[end])


def calendar() -> dict[str, Any]:
    return dict(_GENERAL["calendar"])


def activity_words() -> list[str]:
    return list(_GENERAL["kinds"]["activity"])


def verbs_for(names: Iterable[tuple[str, float]]) -> Iterator[tuple[str, float]]:
    """The verbs that ask for a metric with one of these names, as "how much did we sell" does for revenue."""
    for name, cost in names:
        yield from ((verb, cost) for verb in _GENERAL["verbs"].get(name, []))
