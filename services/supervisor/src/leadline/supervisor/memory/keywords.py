"""Ranking texts by the words that they share with a question."""

import math
from collections import Counter

from leadline.analysis.terms import terms_of


def terms(text: str) -> set[str]:
    return set(terms_of(text))


def best(texts: list[str], about: str) -> list[str]:
    """Those that share any, the best first. A rare word counts for more than a common one."""
    wanted = terms(about)
    shared = [terms(text) & wanted for text in texts]
    spread = Counter(term for own in shared for term in own)
    scores = [sum(math.log(1 + len(texts) / spread[term]) for term in own) for own in shared]
    return [texts[at] for at in sorted(range(len(texts)), key=lambda at: -scores[at]) if scores[at]]
