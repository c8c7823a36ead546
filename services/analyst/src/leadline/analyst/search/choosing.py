"""Picks causes from candidates: the likeliest, then the likeliest among the leaves that are left, and so on."""

import heapq
import math
from dataclasses import dataclass

import numpy as np

from leadline.analyst.search.evidence import Evidence
from leadline.analyst.search.segments import Segment
from leadline.analyst.search.shares import Rows

_MOST_CAUSES = 12
_MOST_PARTS = 3
"""A few parts that moved are named one by one. More are named as the whole."""
_NEARLY_ALL = 0.9
_PROMISING = -4.0
"""A candidate this far short of even odds may still be one step from a cause."""


@dataclass(frozen=True)
class Choice:
    segment: Segment
    rows: Rows
    """Its leaves, less those of earlier choices."""
    log_odds: float
    rivalry: float
    """The odds of other descriptions of the same move, as a multiple of its own."""


def choose(evidence: Evidence, candidates: list[Segment]) -> list[Choice]:
    """The last choice may have odds below even: it is the best of what was left."""
    queue = sorted((-evidence.log_odds(segment), len(segment), segment) for segment in set(candidates))
    choices: list[Choice] = []
    while queue and len(choices) < _MOST_CAUSES:
        *_, segment = heapq.heappop(queue)
        log_odds = evidence.log_odds(segment)
        if log_odds == -math.inf:
            continue
        if queue and log_odds < -queue[0][0]:
            heapq.heappush(queue, (-log_odds, len(segment), segment))
            continue
        if choices and log_odds < _PROMISING:
            break
        best, rivals = _climb(evidence, segment)
        if evidence.stood_still(best):
            movers = (other for odds, _, other in sorted(queue) if odds < 0 and not evidence.stood_still(other))
            if mover := next(movers, None):
                best, rivals = _climb(evidence, mover)
        rivals += [other for odds, _, other in queue if -odds > log_odds - 5]
        parts = _moved_instead(evidence, best) or _moved_parts(evidence, best)
        whole = evidence.log_odds(best)
        for part in parts or [best]:
            odds = max(whole, evidence.log_odds(part))
            rivalry = 0.0 if parts else _rivalry(evidence, best, rivals)
            choices.append(Choice(evidence.cube.shortest(part), evidence.unclaimed(part), odds, rivalry))
            evidence.claim(part)
        if whole <= 0:
            break
        # A claim can raise the odds of another candidate, by showing where the rest of the table stands.
        queue = sorted((-evidence.log_odds(other), len(other), other) for *_, other in [*queue, (0, 0, segment)])
    return choices


def _with(segment: Segment, dimension: int, code: int) -> Segment:
    return tuple(sorted((*segment, (dimension, code))))


def _climb(evidence: Evidence, segment: Segment) -> tuple[Segment, list[Segment]]:
    """Drops or adds a dimension while that raises the odds. Gives the top, and all that it tried."""
    tried = {segment: evidence.log_odds(segment)}
    while True:
        wider = [segment[:at] + segment[at + 1 :] for at in range(len(segment)) if len(segment) > 1]
        parts = evidence.parts(segment, evidence.rungs(segment))
        narrower = [_with(segment, d, int(lean.argmax())) for d, lean in parts.items()]
        tried |= {other: evidence.log_odds(other) for other in wider + narrower if other not in tried}
        best = max(tried, key=tried.__getitem__)
        if best == segment:
            return best, [other for other, odds in tried.items() if odds > tried[best] - 5]
        segment = best


def _moved_parts(evidence: Evidence, segment: Segment) -> list[Segment]:
    """The parts along one dimension that moved, if the others so clearly did not that it pays to name each."""

    def size(part: Segment) -> float:
        return float(evidence.shares.size[evidence.unclaimed(part)].sum())

    best, gain = [], 0.0
    for d, lean in evidence.parts(segment, evidence.rungs(segment)).items():
        moved = np.flatnonzero(lean > evidence.cube.cost(segment))
        if 1 < len(moved) <= _MOST_PARTS:
            parts = [_with(segment, d, code) for code in moved.tolist()]
            costs = sum(evidence.cube.cost(part) + 2 for part in parts) - evidence.cube.cost(segment)
            saved = lean[moved].sum() - lean.sum() - costs
            if saved > gain and sum(map(size, parts)) < _NEARLY_ALL * size(segment):
                best, gain = parts, saved
    return best


def _moved_instead(evidence: Evidence, segment: Segment) -> list[Segment]:
    """A value that stood still while a few others moved is no cause: they are."""
    if len(segment) > 1 or evidence.log_odds(segment) <= 0 or not evidence.stood_still(segment):
        return []
    dimension, (still, moved) = segment[0][0], evidence.rungs(segment)
    leans = evidence.parts((), (moved, still))[dimension]
    others: list[Segment] = [((dimension, int(code)),) for code in np.flatnonzero(leans > 0) if code != segment[0][1]]
    clear = all(leans[code] > evidence.cube.cost(other) for other in others for _, code in other)
    return others if clear and len(others) <= _MOST_PARTS else []


def _rivalry(evidence: Evidence, segment: Segment, others: list[Segment]) -> float:
    own, rows = evidence.log_odds(segment), evidence.unclaimed(segment)
    inside = np.zeros(evidence.cube.size, dtype=bool)
    inside[rows] = True
    rivals: dict[bytes, float] = {}
    for other in others:
        theirs = evidence.unclaimed(other)
        if 2 * inside[theirs].sum() > min(len(rows), len(theirs)) and not np.array_equal(rows, theirs):
            rivals[theirs.tobytes()] = max(rivals.get(theirs.tobytes(), -math.inf), evidence.log_odds(other))
    return sum(math.exp(min(odds - own, 0)) for odds in rivals.values())
