"""Learns from a table how far its leaves stray when nothing has happened.

A leaf's variance is `scale * (1 + knee / size)`: like a count's below the knee, and a fixed percentage above it. Its
tails are those of Student's t. The scale, the knee and the weight of the tails are all fitted, by maximum likelihood.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from leadline.analyst.search.leaves import Values
from leadline.analyst.search.shares import Shares

FEW_LEAVES = 40
"""Up to here, it matters that the noise is itself only an estimate."""
_SAMPLE = 1200
_FREEDOMS = np.array([1.5, 3, 6, 15, 60])
_PEAKS = np.array([math.lgamma((f + 1) / 2) - math.lgamma(f / 2) - math.log(f * math.pi) / 2 for f in _FREEDOMS])
_TAIL_COSTS = np.array([3, 2, 1, 0.3, 0])
"""Log-odds against each, lest a small table pass off its one cause as a heavy tail."""
_KNEES = np.array([1e6, 30, 3, 0.2, 0.003, 0])
"""In median leaves."""
_LEAST_VARIANCE = 1e-9
_COMMON_SPREAD = 0.3
"""How large an effect on the whole table tends to be."""


@dataclass(frozen=True)
class Noise:
    centre: float
    """The effect common to the leaves."""
    scale: float
    knee: float
    freedom: float
    peak: float
    """The logarithm of the density of Student's t at 0."""
    likelihood: float
    """The logarithm of that of the leaves it was fitted to."""

    def variance(self, shares: Shares) -> Values:
        return np.maximum(self.scale * (1 + self.knee / shares.size), 2 * shares.rounding + _LEAST_VARIANCE)

    def information(self, shares: Shares) -> Values:
        """The precision with which each leaf measures an effect."""
        predicted = shares.predicted(self.centre)
        return predicted * (1 - predicted) / self.variance(shares)

    def log_density(self, deviance: Values, variance: Values) -> Values:
        tail = (self.freedom + 1) / 2 * np.log(1 + deviance / (self.freedom * variance))
        return self.peak - np.log(variance) / 2 - tail

    def pull(self, shares: Shares) -> Values:
        """The slope of each leaf's log-likelihood in the effect. An outlier pulls little."""
        spread = self.freedom * self.variance(shares) + shares.deviance(self.centre)
        return (self.freedom + 1) * (shares.share - shares.predicted(self.centre)) / spread


def fit_noise(shares: Shares) -> Noise:
    if len(shares) > _SAMPLE:
        sample = shares.take(np.random.default_rng(0).choice(len(shares), _SAMPLE, replace=False))
        return _recentred(_fit_around(sample, _rough_centre(sample), fitted=1), shares)
    if len(shares) > FEW_LEAVES:
        return _recentred(_fit_around(shares, _rough_centre(shares), fitted=1), shares)
    still = _fit_around(shares, 0.0, fitted=0)
    if len(shares) == 1 and not shares.counted:
        return still
    moved = _recentred(_fit_around(shares, _rough_centre(shares), fitted=1), shares)
    # A fitted centre always fits better, and pays for it by how closely it had to be aimed.
    aim = math.log1p(_COMMON_SPREAD**2 * moved.information(shares).sum()) / 2
    return max(still, replace(moved, likelihood=moved.likelihood - aim), key=lambda noise: noise.likelihood)


def _rough_centre(shares: Shares) -> float:
    if shares.one_sided().mean() < 0.3:
        share = shares.share.clip(1e-9, 1 - 1e-9)
        return float(np.median(np.log(share / (1 - share)) - shares.exposure))
    return shares.effect(np.minimum(shares.size / np.median(shares.size), 3))


def _recentred(noise: Noise, shares: Shares) -> Noise:
    for _ in range(2):
        move = noise.pull(shares).sum() / noise.information(shares).sum()
        noise = replace(noise, centre=float(np.clip(noise.centre + np.clip(move, -1, 1), -6, 6)))
    return noise


def _fit_around(shares: Shares, centre: float, fitted: int) -> Noise:
    """Tries every knee with every weight of tail. `fitted` is 1 if the centre came from these leaves."""
    # A leaf that is all on one side varies as a lone event does, wherever the centre is.
    deviance = np.where(shares.one_sided(), 1, np.maximum(shares.deviance(centre), shares.rounding))
    size = shares.size
    typical = float(np.median(size))
    if shares.counted:  # A few imagined leaves that vary as counts do steady a small table.
        deviance, size = np.append(deviance, [1 / typical] * 4), np.append(size, [typical] * 4)
    shape = (1 + _KNEES[:, None] * typical / size) / (1 + _KNEES[:, None])
    squares = (deviance / shape).clip(_LEAST_VARIANCE, 1e12).astype(np.float32)[:, None, :]
    freedom = _FREEDOMS.astype(np.float32)[:, None]
    scale = 2 * np.median(squares, axis=2, keepdims=True)
    for _ in range(6):
        weight = 1 / (freedom + squares / scale)
        scale = (weight * squares).sum(axis=2, keepdims=True) / weight.sum(axis=2, keepdims=True)
    scale *= len(size) / (len(size) - fitted)
    tails = (_FREEDOMS + 1) / 2 * np.log(1 + squares / (freedom * scale)).sum(axis=2)
    likelihood = len(size) * (_PEAKS - np.log(scale[..., 0]) / 2) - np.log(shape).sum(axis=1)[:, None] / 2 - tails
    likelihood -= _TAIL_COSTS
    knee, tail = np.unravel_index(likelihood.round(2).argmax(), likelihood.shape)
    return Noise(
        centre,
        float(scale[knee, tail, 0]) / float(1 + _KNEES[knee]),
        float(_KNEES[knee] * typical),
        float(_FREEDOMS[tail]),
        float(_PEAKS[tail]),
        float(likelihood[knee, tail]),
    )
