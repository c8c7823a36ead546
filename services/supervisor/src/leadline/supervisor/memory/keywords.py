"""Ranking texts by the words that they share with a question."""

import math
from collections import Counter
from itertools import pairwise

from leadline.analysis.language import detect_language
from leadline.analysis.tokens import words_of
from leadline.supervisor.intents import WORDS

_STOP_WORDS = frozenset(WORDS["stop_words"].split())


def terms(text: str) -> set[str]:
    """Words, and for Chinese each pair of characters."""
    words = [word for word in words_of(text) if word.isalnum()]
    pairs = {a + b for a, b in pairwise(words) if detect_language(a) == detect_language(b) == "zh"}
    return pairs | {
        word.removesuffix("s") for word in words if detect_language(word) == "en" and word not in _STOP_WORDS
    }


def best(texts: list[str], about: str) -> list[str]:
    """Those that share any, the best first. A rare word counts for more than a common one."""
    wanted = terms(about)
    shared = [terms(text) & wanted for text in texts]
    spread = Counter(term for own in shared for term in own)
    scores = [sum(math.log(1 + len(texts) / spread[term]) for term in own) for own in shared]
    return [texts[at] for at in sorted(range(len(texts)), key=lambda at: -scores[at]) if scores[at]]
