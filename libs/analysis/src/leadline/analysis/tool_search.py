"""Finding the tools that fit some words, for the chat model and for AI clients alike."""

import functools
import math
import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import Protocol, TypeVar

import inflection

from leadline.analysis.language import read_words

_WORDS = read_words(Path(__file__).with_suffix(".yaml"))
_STOP_WORDS = frozenset(_WORDS["stop_words"].split())


class Described(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def description(self) -> str: ...
    @property
    def category(self) -> str: ...


Tool = TypeVar("Tool", bound=Described)


@functools.lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    return re.sub("(?<=...)(ed|e|ing)$", "", inflection.singularize(word))


def _terms(text: str) -> set[str]:
    english = [word for chinese, word in _WORDS["tool_words"].items() if chinese in text]
    return {_stem(word) for word in (*re.findall("[a-z]+", text.lower()), *english) if word not in _STOP_WORDS}


_own_terms = functools.lru_cache(maxsize=8192)(_terms)


def ranked(tools: Collection[Tool], text: str, categories: Collection[str] = (), by_name: bool = False) -> list[Tool]:
    """Those that fit at all, best first. A rare word counts for more than a common one, and a word of a name double."""
    wanted = _terms(text)
    named = [_own_terms(tool.name) & wanted for tool in tools]
    found = [name | (_own_terms(tool.description) & wanted) for tool, name in zip(tools, named, strict=True)]
    spread = Counter(term for words in found for term in words)
    scored = [
        (sum(math.log(1 + len(tools) / spread[term]) * (1 + (term in name)) for term in words), tool)
        for tool, name, words in zip(tools, named, found, strict=True)
        if name or not by_name
    ]
    scored = [(score + 2 * (tool.category in categories), tool) for score, tool in scored]
    return [tool for score, tool in sorted(scored, key=lambda each: -each[0]) if score]
