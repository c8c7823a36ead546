"""Statistics of the points before each point, for a whole series at once."""

from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.int64]


class Windows:
    """Rows of recent learned points. A row serves several points, and holds only what came before all of them.

    Where the rows end depends on no later point, and nor does the width of their sums, so a prefix gives the very
    same numbers.
    """

    def __init__(self, learned: Flags, width: int, cycle: int) -> None:
        self._learned = learned
        self.known: Indices = np.cumsum(learned) - learned
        """For each point, how many were learned before it."""
        ends, last = [0], int(self.known[-1])
        while (end := ends[-1] + max(1, min(ends[-1] // 12, width // 25))) <= last:
            ends.append(end)
        self.row: Indices = np.asarray(np.searchsorted(ends, self.known, side="right") - 1)
        """For each point, the row that serves it."""
        stops = np.array(ends)[:, None]
        # The first errors are those of forecasts that had not yet learned the rhythms.
        first_cycle = np.minimum(cycle, stops - max(cycle // 2, 7))
        earliest = np.clip(np.maximum(stops // 3, first_cycle), 1, 3 * cycle)
        members = stops - np.arange(1, np.clip((stops - earliest).max(), 1, width) + 1)
        # An empty place points just past the last point.
        self._members = np.append(np.flatnonzero(learned), len(learned))[np.where(members >= earliest, members, -1)]
        self._width = width

    def of(self, values: Values, chosen: Flags) -> "Rows":
        padded = np.append(np.where(chosen, values, np.inf), np.inf)
        return Rows(padded[self._members], self.count(chosen), self._width)

    def count(self, chosen: Flags) -> Indices:
        """For each row."""
        return np.asarray(np.append(chosen, False)[self._members].sum(axis=1))

    def before(self, values: Values | Flags) -> Values:
        """Two rows: for each point, the last two learned values before it, or 0."""
        padded = np.append(np.zeros(2), values[self._learned])
        return np.array([padded[self.known], padded[self.known + 1]])

    def began(self, going: Flags) -> Indices:
        """For each point, where the run of learned points that it would continue began."""
        after_break = np.arange(1, len(going) + 1) * (self._learned & ~going)
        return np.append(0, np.maximum.accumulate(after_break[:-1]))

    def total(self, values: Values | Flags, since: Indices) -> Values:
        """For each point, the sum of the learned values from its index in `since` up to the point before it."""
        sums = np.append(0.0, np.cumsum(values * self._learned)[:-1])
        return np.asarray(sums - sums[since])

    def record(self, values: Values, since: int) -> Values:
        """For each point, the largest earlier value, which fades by half in about 7,000 points."""
        fading = 1e-4 * self.known
        logs = np.log(np.where(self._learned & (self.known >= since) & (values > 0), values, 1e-200)) + fading
        return np.asarray(np.exp(np.maximum.accumulate(np.append(-np.inf, logs[:-1])) - fading))


_in_use = WeakValueDictionary[tuple[bytes, int, int], Windows]()


def windows_for(learned: Flags, width: int, cycle: int) -> Windows:
    """Series that are checked together mostly have the same gaps."""
    key = (learned.tobytes(), width, cycle)
    return _in_use.get(key) or _in_use.setdefault(key, Windows(learned, width, cycle))


class Rows:
    """Each statistic has a number for each row, which is 0 for an empty one."""

    def __init__(self, values: Values, count: Indices, width: int) -> None:
        """The values are sorted in place. An absent one is infinity."""
        values.sort(axis=1)
        self.count, self._sorted, self._width = count, values, width
        self._sorted[self.count == 0, 0] = 0

    @property
    def _finite(self) -> Values:
        return np.where(self._sorted < np.inf, self._sorted, 0)

    def quantile(self, share: float) -> Values:
        return np.asarray(self._sorted[np.arange(len(self.count)), (share * self.count).astype(int)])

    def extremes(self) -> tuple[Values, Values]:
        """What one value in a hundred is below, and above, but never the last two: those may be incidents."""
        rows, beyond = np.arange(len(self.count)), np.minimum(np.maximum(self.count // 100, 2), self.count // 2)
        return self._sorted[rows, beyond], self._sorted[rows, np.maximum(self.count - 1 - beyond, 0)]

    def mean(self) -> Values:
        return np.asarray(self._sum(self._finite) / np.maximum(self.count, 1))

    def misfit(self, spread: Values) -> Values:
        """The mean negative log likelihood under Student's t with four degrees of freedom, less a constant."""
        spread = spread + 1e-60
        tails = self._sum(np.log1p(np.clip(self._finite / (2 * spread[:, None]), 0, 1e100) ** 2))
        return np.asarray(np.log(spread) + 2.5 * tails / np.maximum(self.count, 1))

    def spread(self) -> Values:
        """The standard error of absolute errors, leaving out those beyond about three."""
        kept = self._sorted <= (2.8 + 8 / (self.count + 1))[:, None] * self.quantile(0.75)[:, None]
        squares = np.where(kept, self._sorted, 0) ** 2
        return np.asarray(1.01 * np.sqrt(self._sum(squares) / np.maximum(kept.sum(axis=1), 1)))

    def _sum(self, values: Values) -> Values:
        """Over the full width, because how a sum rounds depends on its length."""
        padded = np.zeros((len(values), self._width))
        padded[:, : values.shape[1]] = values
        return np.asarray(padded.sum(axis=1))
