"""How much likelier a table is if a segment moved on its own.

Each leaf has a log-likelihood for each of a ladder of effects. A segment's is the sum over its leaves, averaged over
the ladder. The other leaves have an effect too, most probably none, so a segment earns nothing by a move it shares.
"""

import math

import numpy as np
from numpy.typing import NDArray

from leadline.analyst.search.leaves import Values
from leadline.analyst.search.noise import Noise
from leadline.analyst.search.segments import Cube, Segment
from leadline.analyst.search.shares import Rows, Shares

_RUNGS = 10
_LARGEST_EFFECT = 5.0
_UNEVENNESS = 0.3
"""A cause moves its leaves unevenly, by this part of its effect."""
_LEAF_MARGIN = 10.0
"""One leaf can prove itself a cause by this much and no more, so it cannot carry a segment that stood still."""


def _log_sum(logs: Values) -> float:
    top = logs.max()
    return float(top + math.log(np.exp(logs - top).sum()))


class Evidence:
    """Of the leaves that no cause has claimed yet."""

    def __init__(self, cube: Cube, shares: Shares, noise: Noise) -> None:
        self.cube, self.shares, self.noise = cube, shares, noise
        self.limit = cube.most_cost() + _LEAF_MARGIN
        variance = noise.variance(shares)
        smallest = np.clip(2 * math.sqrt(np.median(variance)), 0.004, 0.06)
        steps = np.geomspace(smallest, _LARGEST_EFFECT, _RUNGS)
        self.effects: Values = np.concatenate([[0], noise.centre + np.concatenate([[0], -steps, steps])])
        self._widths = (_UNEVENNESS * np.concatenate([[0, 0], steps, steps]) / 2 / np.cosh(self.effects / 2)) ** 2
        self._own = np.full(len(self.effects), -math.log(len(self.effects)))
        # The rest most probably stood still, and failing that is at the centre.
        self._shared = np.log([0.7, 0.1, *[0.1 / _RUNGS] * 2 * _RUNGS])
        self._table = self._likelihoods(shares, noise)
        self._table -= self._table.max(axis=0)
        np.maximum(self._table, -self.limit, out=self._table)
        self._total: Values = self._table.sum(axis=1, dtype=float)
        self.free = np.ones(len(shares), dtype=bool)

    def _likelihoods(self, shares: Shares, noise: Noise) -> NDArray[np.float32]:
        variance = noise.variance(shares).astype(np.float32)
        table = np.empty((len(self.effects), len(shares)), dtype=np.float32)
        for rung, (effect, width) in enumerate(zip(self.effects.tolist(), self._widths.tolist(), strict=True)):
            table[rung] = noise.log_density(shares.deviance(effect).astype(np.float32), variance + width)
        return table

    def unclaimed(self, segment: Segment) -> Rows:
        rows = self.cube.rows(segment)
        return rows[self.free[rows]]

    def _sums(self, rows: Rows) -> Values:
        sums: Values = self._table.take(rows, axis=1).sum(axis=1, dtype=float)
        return sums

    def log_odds(self, segment: Segment) -> float:
        rows = self.unclaimed(segment)
        if not 0 < len(rows) < np.count_nonzero(self.free):
            return -math.inf
        inside = self._sums(rows)
        apart = _log_sum(inside + self._own) + _log_sum(self._total - inside + self._shared)
        return round(apart - _log_sum(self._total + self._shared) - self.cube.cost(segment), 3)

    def rungs(self, segment: Segment) -> tuple[int, int]:
        """The likeliest effects inside a segment and outside it."""
        inside = self._sums(self.unclaimed(segment))
        return int((inside + self._own).argmax()), int((self._total - inside + self._shared).argmax())

    def stood_still(self, segment: Segment) -> bool:
        """Whether it stands out only because the rest moved."""
        inside, outside = self.effects[list(self.rungs(segment))]
        return bool(abs(inside) < abs(outside) / 3)

    def parts(self, segment: Segment, rungs: tuple[int, int]) -> dict[int, Values]:
        """For each value of each other dimension, how far its part of the segment prefers the first effect."""
        rows = self.unclaimed(segment)
        lean = self._table[rungs[0], rows] - self._table[rungs[1], rows]
        others = [d for d in self.cube.dimensions if d not in dict(segment)]
        return {d: np.bincount(self.cube.columns[d, rows], lean).astype(float).round(3) for d in others}

    def claim(self, segment: Segment) -> None:
        rows = self.unclaimed(segment)
        self._total -= self._sums(rows)
        self.free[rows] = False

    def likelihood(self, rows: Rows) -> float:
        """Of these leaves, given that they moved together. Unlike the odds, it can be compared between noises."""
        return _log_sum(self._likelihoods(self.shares.take(rows), self.noise).sum(axis=1, dtype=float) + self._own)

    def surprise(self, shares: Shares) -> Values:
        """Each leaf's distance from the centre, as the standard deviations that are as unlikely in a bell curve."""
        noise = self.noise
        logs = (noise.freedom + 1) * np.log1p(shares.deviance(noise.centre) / noise.variance(shares) / noise.freedom)
        return np.sign(shares.share - shares.predicted(noise.centre)) * np.sqrt(np.minimum(logs, 2 * self.limit))
