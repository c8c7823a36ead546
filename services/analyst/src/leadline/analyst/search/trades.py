"""Notices values of a dimension that merely trade places, as when users move to a new version, and merges them."""

from dataclasses import dataclass, fields, replace

import numpy as np

from leadline.analyst.search.leaves import Leaves, Values
from leadline.analyst.search.noise import Noise
from leadline.analyst.search.segments import Cube, Segment, number
from leadline.analyst.search.shares import Mask, Shares

_DEEPEST = 2
_LARGE = 0.15
"""Of its expected value, the least by which one side of a trade moves."""
_NEW = 0.05


@dataclass(frozen=True)
class Trade:
    dimension: int
    codes: list[int]


def find_trade(cube: Cube, shares: Shares, noise: Noise, causes: list[Segment]) -> Trade | None:
    """A cause is half of a trade if other values of one of its dimensions lost what it gained, in the same places."""
    for cause in causes:
        for dimension, code in cause if len(cause) <= _DEEPEST else ():
            column = cube.columns[dimension]
            named = sorted({dict(other)[dimension] for other in causes if dimension in dict(other)})
            for scope in _scopes(cube, cause, dimension, causes):
                own = scope & (column == code)
                partners = [[code, other] for other in named if other != code] + [named] * (len(named) > 2)
                for codes in partners:
                    others = scope & np.isin(column, codes) & ~own
                    if _cancel(cube, shares, noise, dimension, own, others, float(np.exp(noise.centre))):
                        return Trade(dimension, codes)
                if _cancel(cube, shares, noise, dimension, own, scope & ~own, 1.0):
                    return Trade(dimension, np.unique(column[scope]).tolist())
    return None


def _scopes(cube: Cube, cause: Segment, dimension: int, causes: list[Segment]) -> list[Mask]:
    """Where to look: beside the cause, and clear of the other causes, which would upset the balance."""

    def widened(segment: Segment) -> Segment:
        return tuple(pair for pair in segment if pair[0] != dimension)

    beside = np.zeros(cube.size, dtype=bool)
    beside[cube.rows(widened(cause))] = True
    clear = beside.copy()
    for other in causes:
        if dimension not in dict(other):
            beside[cube.rows(other)] = False
        if widened(other) not in ((), widened(cause)):
            clear[cube.rows(widened(other))] = False
    return [beside] if np.array_equal(beside, clear) else [beside, clear]


def _cancel(cube: Cube, shares: Shares, noise: Noise, dimension: int, own: Mask, others: Mask, level: float) -> bool:
    expected = shares.expected * level
    change = shares.actual - expected
    gain, loss = change[own].sum(), change[others].sum()
    if gain * loss >= 0 or abs(loss) < abs(gain) / 3:
        return False
    if abs(gain) < _LARGE * min(abs(expected[own].sum()), abs(expected[others].sum())):
        return False
    both = own | others
    variance = noise.variance(shares) * (np.abs(shares.actual) + np.abs(expected)) ** 2
    net, error = gain + loss, variance[both].sum()
    if loss**2 < 4 * variance[others].sum():
        return False
    if any(abs(expected[side].sum()) < _NEW * abs(shares.actual[side].sum()) for side in (own, others)):
        # What a new value holds came from the others, even if they lost more besides.
        new, old = (gain, loss) if abs(expected[own].sum()) < abs(expected[others].sum()) else (loss, gain)
        if abs(old) > 0.7 * abs(new) and level == 1:
            return True
    if net**2 > 6 * error + (0.1 * gain) ** 2 or net**2 / error > loss**2 / variance[others].sum() - 2:
        return False
    places = number(np.delete(cube.columns[:, both], dimension, axis=0).T)
    left, moved = np.abs(np.bincount(places, change[both])).sum(), np.abs(change[both]).sum()
    return bool(left < 0.1 * moved + 1.2 * np.sqrt(np.bincount(places, variance[both])).sum())


def find_renaming(leaves: Leaves) -> Trade | None:
    """For a ratio: values that hold much of one period and none of the other, and so have no rate to compare."""
    now, before = leaves.actual_denominator, leaves.expected_denominator
    if now is None or before is None:
        return None
    for dimension, column in enumerate(leaves.codes.T):
        here, there = np.bincount(column, np.abs(now)), np.bincount(column, np.abs(before))
        new, gone = (here > 0) & (there == 0), (here == 0) & (there > 0)
        if here[new].sum() > _LARGE * here.sum() and there[gone].sum() > _LARGE * there.sum():
            return Trade(dimension, np.flatnonzero(new | gone).tolist())
    return None


def merge(leaves: Leaves, trade: Trade) -> Leaves:
    """The values of the trade all take the first one's code."""
    codes = leaves.codes.copy()
    codes[np.isin(codes[:, trade.dimension], trade.codes), trade.dimension] = trade.codes[0]
    _, first, places = np.unique(number(codes), return_index=True, return_inverse=True)
    measures: dict[str, Values] = {
        field.name: np.bincount(places, values)
        for field in fields(leaves)
        if field.name != "codes" and (values := getattr(leaves, field.name)) is not None
    }
    return replace(leaves, codes=codes[first], **measures)
