"""One order from keywords and vectors, and whether a passage is relevant at all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from leadline.analysis.terms import is_han

_ENOUGH = 0.4
"""Of the question's terms, or of the way from an unrelated text to the same text."""


@dataclass(frozen=True)
class Candidate:
    bm25: float
    similarity: float | None
    """0 for an unrelated text, and 1 for the same. None if it has no vector of the model in force."""


def scores(candidates: Sequence[Candidate]) -> list[float]:
    """The mean of two shares: of the best keyword score, and of the best similarity."""
    most = max((each.bm25 for each in candidates), default=0) or 1
    # If nothing is near, being the nearest counts for less.
    nearest = max([_ENOUGH, *(each.similarity or 0 for each in candidates)])
    return [
        each.bm25 / most if each.similarity is None else (each.bm25 / most + max(each.similarity, 0) / nearest) / 2
        for each in candidates
    ]


def is_relevant(similarity: float | None, terms: str, rarities: Mapping[str, float | None]) -> bool:
    """Neither test looks at the other passages, so the best of a bad lot does not pass."""
    # A pair of characters that no chunk has is as likely to straddle two words as to be one.
    weights = {term: rarity or (0.5 if is_han(term) and term[1:] else 1) for term, rarity in rarities.items()}
    shared = sum(weights[term] for term in weights.keys() & terms.split())
    return (similarity or 0) >= _ENOUGH or shared >= _ENOUGH * sum(weights.values()) > 0
