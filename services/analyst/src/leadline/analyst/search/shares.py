"""Puts every kind of metric in one form: the share of a leaf's two values that is the actual one.

The share is a half if nothing moved, 0 if the leaf vanished and 1 if it is new, whatever the unit. One order is then
one toss of a coin whatever its amount, so that a whale cannot outvote a segment. An effect is the logarithm of the
factor by which a metric moved, and adds to the log-odds of the share.
"""

from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from leadline.analyst.search.leaves import Leaves, Values

Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]

_NEGLIGIBLE = 1e-100


@dataclass(frozen=True)
class Shares:
    actual: Values
    expected: Values
    """Both in units of the largest value. For a ratio, the numerators."""
    share: Values
    entropy: Values
    exposure: Values
    """The log-odds of the share if nothing moved: 0, or for a ratio the logarithm of its denominator's growth."""
    size: Values
    """The events behind the two values, or failing that their magnitude."""
    rounding: Values
    """The variance of the share that comes of the values being whole numbers of some step."""
    counted: bool
    """Whether the sizes are events."""

    def __len__(self) -> int:
        return len(self.share)

    def take(self, rows: Rows) -> "Shares":
        arrays = {field.name: getattr(self, field.name)[rows] for field in fields(self) if field.name != "counted"}
        return Shares(**arrays, counted=self.counted)

    def one_sided(self) -> Mask:
        """Which leaves are new or have vanished."""
        return np.isin(self.share, (0, 1))

    def predicted(self, effect: float) -> Values:
        against: Values = np.exp(-effect - self.exposure)
        return 1 / (1 + against)

    def effect(self, weights: Values) -> float:
        """One effect for all the leaves: Mantel and Haenszel's, which is not misled by a shift of denominators."""
        still = self.predicted(0)
        now, before = (weights * self.share * (1 - still)).sum(), (weights * (1 - self.share) * still).sum()
        return float(np.log((now + 1e-3 * before) / (before + 1e-3 * now)))

    def deviance(self, effect: float) -> Values:
        """The binomial deviance of one event. Near the prediction, the square of half the gap in log-odds."""
        odds = effect + self.exposure if self.exposure.any() else np.float64(effect)
        deviance: Values = 2 * (np.log1p(np.exp(odds)) - self.share * odds - self.entropy)
        return np.maximum(deviance, 0, out=deviance)


def informative(leaves: Leaves) -> Mask:
    """A leaf says nothing if both values are 0, and has no rate to compare unless it has both denominators."""
    magnitude = np.maximum(np.abs(leaves.actual), np.abs(leaves.expected))
    keep: Mask = magnitude > _NEGLIGIBLE * magnitude.max(initial=0)
    if leaves.actual_denominator is not None and leaves.expected_denominator is not None:
        keep &= np.sign(leaves.actual_denominator) * np.sign(leaves.expected_denominator) > 0
    return keep


def shares_of(leaves: Leaves, rows: Rows) -> Shares:
    unit = max(np.abs(leaves.actual[rows]).max(), np.abs(leaves.expected[rows]).max())
    actual, expected = leaves.actual[rows] / unit, leaves.expected[rows] / unit
    size = np.abs(actual) + np.abs(expected)
    # A value that crosses zero has moved as far as a value can.
    share = np.where(np.sign(actual) * np.sign(expected) < 0, actual > 0, np.abs(actual) / size)
    entropy = -share * np.log(share + 1e-300) - (1 - share) * np.log(1 - share + 1e-300)
    exposure = np.zeros(len(rows))
    if leaves.actual_denominator is not None and leaves.expected_denominator is not None:
        exposure = np.log(leaves.actual_denominator[rows] / leaves.expected_denominator[rows]).clip(-20, 20)
    if leaves.actual_events is not None and leaves.expected_events is not None:
        now, before = leaves.actual_events[rows].astype(float), leaves.expected_events[rows].astype(float)
        events = np.where(now + before > 0, now + before, 1)
        if not _regular(now / events):
            return Shares(actual, expected, share, entropy, exposure, events, _rounding(now - before, events), True)
    return Shares(actual, expected, share, entropy, exposure, size, _rounding(actual - expected, size), False)


def _regular(shares: Values) -> bool:
    """Whether rows come by rule and not by chance, as in a table of daily totals. They then say nothing of noise."""
    usual = np.median(shares)
    return bool(len(shares) > 2 and 0 < usual < 1 and np.isclose(shares, usual).mean() > 0.9)


def _rounding(change: Values, size: Values) -> Values:
    """Leaves that often move up and down by one least step are counts, whose ties do not show a lack of noise."""
    steps = change[np.abs(change) > 1e-9 * size]
    least = np.abs(steps).min(initial=np.inf)
    small = steps[np.abs(steps) < 1.3 * least]
    if min((small > 0).sum(), (small < 0).sum()) < 3:
        return np.zeros(len(size))
    rounding: Values = np.minimum(least / size, 1) ** 2 / 4
    return rounding
