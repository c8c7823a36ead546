"""From names in a database to words as people say them."""

import functools
import keyword
import os
import re
from collections.abc import Iterable
from pathlib import Path

from leadline.analysis.language import HAN, detect_language, read_words
from leadline.analysis.tokens import normalise
from leadline.query.semantic.vocabulary import glossary, singular

Words = tuple[str, ...]

VOCABULARY = read_words(Path(__file__).parent / "words.yaml")
CLASSES = {name: frozenset(words.split()) for name, words in VOCABULARY["classes"].items()}

_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_WORD = re.compile(rf"[0-9]+|[{HAN}]+|[^\W0-9_{HAN}]+|%")


def is_a(word_class: str, word: str) -> bool:
    """Chinese has no spaces, so there the end of the word counts."""
    known = CLASSES[word_class]
    if detect_language(word) == "zh":
        return any(word[start:] in known for start in range(len(word)))
    return word in known or singular(word) in known


def has(word_class: str, words: Iterable[str]) -> bool:
    return any(
        is_a(word_class, word)
        or (
            not word.isascii()
            and any(len(known) > 1 and known in word for known in CLASSES[word_class] if not known.isascii())
        )
        for word in words
    )


def phrase(words: Iterable[str]) -> str:
    return re.sub(rf"(?<=[{HAN}]) | (?=[{HAN}])", "", " ".join(words))


def in_singular(words: Words) -> Words:
    return tuple(map(singular, words))


def identifier(text: str, taken: Iterable[str]) -> str:
    base = re.sub(r"\W+", "_", normalise(text).lower()).strip("_") or "unnamed"
    base = "".join(letter for letter in base if f"_{letter}".isidentifier())
    base = base if base.isidentifier() else f"_{base}"
    base = f"{base}_" if keyword.iskeyword(base) else base
    taken = set(taken)
    return next(name for n in range(1, len(taken) + 2) if (name := base if n == 1 else f"{base}_{n}") not in taken)


def _parts(name: str) -> list[str]:
    return _WORD.findall(_CAMEL.sub(" ", normalise(name)).lower())


@functools.cache
def _everyday_words() -> frozenset[str]:
    classes = (words for name, words in CLASSES.items() if name not in ("table_prefix", "unit"))
    words = {word for group in (*glossary(), *classes, VOCABULARY["abbreviations"]) for word in group}
    return frozenset(word for word in words if len(word) > 1 and not word.isdigit())


class Speller:
    """Splits `billing_country`, `BillingCountry` and `billingcountry` alike."""

    def __init__(self, table_names: Iterable[str]) -> None:
        self._known = set(_everyday_words())
        # A table's name is a word that its database knows, unless it is made of other words.
        for word in sorted({part for name in table_names for part in _parts(name)}, key=len):
            if len(word) > 3 and not self._split(word):
                self._known.add(singular(word))

    def words(self, name: str) -> Words:
        split = [word for part in _parts(name) for word in self._split(part) or [part]]
        spelled = (VOCABULARY["abbreviations"].get(word, "percent" if word == "%" else word) for word in split)
        return tuple(" ".join(spelled).split()) or (name,)

    def without_shared_prefix(self, names: list[str]) -> list[str]:
        """Drops a prefix that all share and that is no word, such as the `l_` of `l_quantity`."""
        shared = os.path.commonprefix([name.lower() for name in names]) if len(names) > 2 else ""  # noqa: RUF071
        if any(not letter.isalnum() for letter in shared):
            first = _parts(shared)[:1]
            size = len(first[0]) if first and shared.startswith(first[0]) and not self._is_word(first[0]) else 0
        else:
            readable = {n: sum(self._is_readable(name[n:]) for name in names) for n in range(len(shared) + 1)}
            size = max(readable, key=lambda n: (readable[n], -n))
        return [name[size:].lstrip("_ ") or name for name in names]

    def _is_readable(self, name: str) -> bool:
        return bool(name) and all(part.isdigit() or self._split(part) for part in _parts(name))

    def _is_word(self, word: str) -> bool:
        return word in self._known or singular(word) in self._known

    def _split(self, word: str) -> list[str] | None:
        """Into the fewest known words."""
        best: dict[int, list[str]] = {0: []}
        for end in range(2, len(word) + 1):
            ways = [[*best[start], word[start:end]] for start in list(best) if self._is_word(word[start:end])]
            if ways:
                best[end] = min(ways, key=len)
        found = best.get(len(word))
        # Too many short pieces mean a chance fit, as with "no-ti-on".
        is_chance = found and len(found) > 1 and (len(word) < 2.5 * len(found) or has("never_split", found))
        return None if is_chance else found
