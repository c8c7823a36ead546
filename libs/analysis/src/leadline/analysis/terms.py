"""The terms by which a text is matched to a question."""

import re
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import Stemmer

from leadline.analysis.language import HAN, read_words
from leadline.analysis.tokens import words_of

_WORDS = read_words(Path(__file__).with_suffix(".yaml"))
_STOP_WORDS = frozenset(_WORDS["stop_words"].split())
_ASKING = re.compile("|".join(sorted(_WORDS["asking"].split(), key=len, reverse=True)))
is_han = re.compile(f"[{HAN}]").match


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    # A stemmer cannot be shared between threads.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


def terms_of(text: str, characters: bool = False) -> list[str]:
    """The stems of words, and for Chinese each pair of characters; with `characters`, each single one too."""
    words = words_of(text)
    terms = [a + b for a, b in pairwise(words) if is_han(a) and is_han(b)]
    for word in words:
        if is_han(word):
            terms += [word] if characters else []
        elif word.isalnum() and word not in _STOP_WORDS:
            terms.append(_stem(word))
    return terms


def without_asking(question: str) -> str:
    """Chinese words that only make it a question are rare in documents, and would count for much."""
    return _ASKING.sub("?", question)
