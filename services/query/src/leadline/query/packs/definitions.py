"""The packs as they are written in library/, and the words by which they recognise columns."""

import functools
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pydantic import Field

from leadline.analysis.language import Phrases, read_words
from leadline.analysis.tokens import words_of
from leadline.contracts.query import Filter, Grain
from leadline.contracts.results import Format
from leadline.contracts.wire import Input, Language
from leadline.query.semantic.names import Names
from leadline.query.semantic.schema import CohortSpec, Named
from leadline.query.semantic.vocabulary import singular

_FOLDER = Path(__file__).parent
PHRASES = Phrases(_FOLDER / "text")
WORDS = read_words(_FOLDER / "words.yaml")

Text = dict[Language, str]
Counted = Literal["sales", "real", "refunds"]
"""The rows that pass every exclusion; all but tests; or those that are refunds."""


class Role(Input):
    kind: Literal["amount", "record", "person", "time", "beginning", "status"]
    label: Text
    description: Text
    origins: list[str] = Field([], alias="from")
    words: list[str]
    not_words: list[str] = []
    tables: list[str] = []
    not_tables: list[str] = []


class Cohort(Named):
    table: str
    time_names: list[str]
    prefix: Text
    person: str
    time: str
    began: str | None = None
    rows: Counted


class Recipe(Input):
    about: Text
    formula: str | None = None
    retention: CohortSpec | None = None
    ltv: CohortSpec | None = None
    filters: list[Filter] = []
    rows: Counted | None = None
    otherwise: "Recipe | None" = None


class PackedMetric(Recipe):
    names: list[str]
    short_names: list[str] = []
    per: Grain | None = None
    format: Format | None = None

    def label(self, language: Language) -> str:
        return Names(tuple(self.names)).label(language)


class Pack(Input):
    name: str
    label: Text
    description: Text
    roles: dict[str, Role]
    cohort: Cohort
    metrics: dict[str, PackedMetric]
    examples: dict[str, list[str]]

    @property
    def tag(self) -> str:
        return f"{self.name} pack"

    @property
    def prefix(self) -> str:
        """Of the measures and segments that it adds."""
        return f"{self.name}_pack_"


@functools.cache
def library() -> dict[str, Pack]:
    paths = sorted((_FOLDER / "library").glob("*.yaml"))
    return {path.stem: Pack.model_validate({"name": path.stem, **read_words(path)}) for path in paths}


@functools.lru_cache(maxsize=50_000)
def spaced(text: str) -> str:
    """Its words, each between spaces, so that one phrase is found in another only as whole words."""
    return f" {' '.join(map(singular, words_of(text.replace('_', ' '))))} "


def likeness(words: list[str], *names: str) -> float:
    """From 2 if a name has the first of the words, down to just over 1 for the last. 0 if it has none."""
    texts = list(map(spaced, names))
    return _rank((any(spaced(word) in text for text in texts) for word in words), len(words))


def ending(words: list[str], name: str) -> float:
    """The same, of the words that the name ends in."""
    return _rank((spaced(name).endswith(spaced(word)) for word in words), len(words))


def _rank(matches: Iterable[bool], count: int) -> float:
    return next((2 - at / count for at, is_match in enumerate(matches) if is_match), 0)


def meaning_of(lists: dict[str, list[str]], text: str) -> str | None:
    return next((meaning for meaning, words in lists.items() if likeness(words, text)), None)
