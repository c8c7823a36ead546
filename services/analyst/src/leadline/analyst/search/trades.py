"""Notices values of a dimension that merely trade places, as when users move to a new version, and merges them."""

import math
from dataclasses import dataclass, fields, replace

import numpy as np

from leadline.analyst.search.leaves import Leaves, Values
from leadline.analyst.search.noise import Noise
from leadline.analyst.search.segments import Cube, Segment, number
from leadline.analyst.search.shares import Mask, Rows, Shares

_DEEPEST = 2
_LARGE = 0.15
"""Of its expected value, the least by which one side of a trade moves."""
_NEW = 0.05
"""A value is new if it was expected to hold less than this part of its gain."""
_SLACK = 0.06
"""The part of all that moved which may fail to cancel, beyond the noise."""


@dataclass(frozen=True)
class Trade:
    dimension: int
    codes: list[int]


@dataclass(frozen=True)
class _Balance:
    """Each leaf's two values, in events where they are known, so that a whale does not tip it."""

    actual: Values
    expected: Values
    variance: Values

    @staticmethod
    def of(shares: Shares, noise: Noise, effect: float) -> "_Balance":
        actual, expected = shares.size * shares.share, shares.size * (1 - shares.share) * np.exp(effect)
        return _Balance(actual, expected, noise.variance(shares) * (actual + expected) ** 2)

    def change(self, side: Mask) -> float:
        return float(self.actual[side].sum() - self.expected[side].sum())

    def surprise(self, side: Mask) -> float:
        """The square of the change, in standard deviations."""
        return self.change(side) ** 2 / float(self.variance[side].sum())

    def cancel(self, own: Mask, others: Mask, places: Rows) -> bool:
        """Whether large changes add up to nothing, overall and in every place. `places` has the other dimensions."""
        gain, loss, both = self.change(own), self.change(others), own | others
        if gain * loss >= 0 or not 1 / 3 < -loss / gain < 3:
            return False
        if abs(gain) < _LARGE * min(self.expected[own].sum(), self.expected[others].sum()):
            return False
        if self.surprise(both) > min(self.surprise(own), self.surprise(others)) - 2:
            return False
        changes, columns = (self.actual - self.expected)[both], places[:, both]
        for groups in [np.zeros(len(changes), dtype=np.intp), *columns, number(columns.T)]:
            variance = np.bincount(groups, self.variance[both])
            left = np.abs(np.bincount(groups, changes)) - _SLACK * np.bincount(groups, np.abs(changes))
            squares = left.clip(0)[variance > 0] ** 2 / variance[variance > 0]
            if squares.sum() > len(squares) + 3.5 * math.sqrt(2 * len(squares)):
                return False
        return True

    def succeeds(self, new: Mask, old: Mask) -> bool:
        """Whether a sizeable new value took what it holds from the old ones, which may have lost more besides."""
        gain = self.change(new)
        if self.expected[new].sum() >= _NEW * gain or gain < _LARGE * self.actual[new | old].sum():
            return False
        return -self.change(old) > max(gain / 3, 0.8 * gain - 1.5 * math.sqrt(self.variance[old].sum()))


def find_trade(cube: Cube, shares: Shares, noise: Noise, causes: list[Segment]) -> Trade | None:
    """A cause is half of a trade if other values of one of its dimensions lost what it gained, in the same places."""
    causes = causes or _new_values(cube, shares)
    if not any(len(cause) <= _DEEPEST for cause in causes):
        return None
    plain, levelled = _Balance.of(shares, noise, 0), _Balance.of(shares, noise, noise.centre)
    causes = sorted(causes, key=lambda cause: -round(abs(shares.share[cube.rows(cause)].mean() - 0.5), 6))
    for cause in causes:
        for dimension, code in cause if len(cause) <= _DEEPEST else ():
            column, places = cube.columns[dimension], np.delete(cube.columns, dimension, axis=0)
            named = list(dict.fromkeys(dict(other)[dimension] for other in causes if dimension in dict(other)))
            for scope in _scopes(cube, cause, dimension, causes):
                own, others = scope & (column == code), scope & (column != code)
                for codes in [[code, other] for other in named if other != code] + [named] * (len(named) > 2):
                    if levelled.cancel(own, others & np.isin(column, codes), places):
                        return Trade(dimension, codes)
                values = np.flatnonzero(np.bincount(column[scope])).tolist()
                alone = len(named) == 1 or len(values) == 2
                succession = alone and (plain.succeeds(own, others) or plain.succeeds(others, own))
                if succession or plain.cancel(own, others, places):
                    return Trade(dimension, values)
    return None


def _new_values(cube: Cube, shares: Shares) -> list[Segment]:
    """A trade that fills a small table passes for noise, and shows only by these."""
    found: list[Segment] = []
    for d in cube.dimensions:
        size, before = (np.bincount(cube.columns[d], each) for each in (shares.size, np.abs(shares.expected)))
        found += [((d, int(code)),) for code in np.flatnonzero((before == 0) & (size > _LARGE / 2 * size.sum()))]
    return found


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
        field.name: np.bincount(places, values).astype(float)
        for field in fields(leaves)
        if field.name != "codes" and (values := getattr(leaves, field.name)) is not None
    }
    return replace(leaves, codes=codes[first], **measures)
