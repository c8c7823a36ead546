"""The segments of a table: their leaves, their prior odds, and a quick scan of them all."""

import math
from collections.abc import Iterator
from itertools import accumulate, combinations

import numpy as np
from numpy.typing import NDArray

from leadline.analyst.search.leaves import Values
from leadline.analyst.search.shares import Rows

Segment = tuple[tuple[int, int], ...]
"""Pairs of a dimension's column and a value's code, in the order of the columns."""

_MOST_CUBOIDS = 100
"""A cuboid is a set of dimensions. This scans all of up to 6 dimensions, threes of up to 8, and pairs of up to 13."""
_DIMENSION_COST = 0.35
_BEST_OF_CUBOID = 4
_BEST_OF_SCAN = 24
_FOLLOWED = 3


def number(codes: NDArray[np.int64]) -> Rows:
    """Gives equal rows one number, in their sorted order. The numbers are small, but may have gaps."""
    numbers = np.zeros(len(codes), dtype=np.intp)
    for column in codes.T:
        numbers = _refine(numbers, column)
    return numbers


def _refine(numbers: Rows, column: Rows) -> Rows:
    numbers = numbers * (column.max(initial=0) + 1) + column
    return np.unique(numbers, return_inverse=True)[1] if numbers.max(initial=0) > 8 * len(numbers) + 4096 else numbers


class Cube:
    def __init__(self, codes: NDArray[np.int64], sizes: Values) -> None:
        self.size = len(codes)
        self._prior = (1 / self.size + sizes / sizes.sum()) / 2
        self.columns = np.ascontiguousarray(codes.T)
        self.dimensions = [d for d, column in enumerate(self.columns) if column.min() < column.max()]
        cuboids = [math.comb(len(self.dimensions), depth) for depth in range(1, len(self.dimensions) + 1)]
        self._depth = max(1, sum(total <= _MOST_CUBOIDS for total in accumulate(cuboids)))
        self._costs = [
            _DIMENSION_COST * (depth + 2) + math.log(count) for depth, count in enumerate(accumulate(cuboids, max))
        ]
        self._rows: dict[Segment, Rows] = {(): np.arange(self.size)}

    def rows(self, segment: Segment) -> Rows:
        if segment not in self._rows:
            within, (dimension, code) = self.rows(segment[:-1]), segment[-1]
            column = self.columns[dimension]
            self._rows[segment] = within[(column[within] if segment[:-1] else column) == code]
        return self._rows[segment]

    def cost(self, segment: Segment) -> float:
        """The log-odds against a cause: for the choice of its dimensions, and for being small."""
        return self._costs[len(segment) - 1] - math.log(self._prior[self.rows(segment)].sum())

    def most_cost(self) -> float:
        return self._costs[-1] + math.log(2 * self.size)

    def shortest(self, segment: Segment) -> Segment:
        """The description of the same leaves that has the fewest dimensions, and then the earliest."""
        rows = self.rows(segment)
        shared = [(d, int(self.columns[d, rows[0]])) for d in self.dimensions if np.ptp(self.columns[d, rows]) == 0]
        choices = (choice for depth in range(1, len(segment) + 1) for choice in combinations(shared, depth))
        return next(choice for choice in choices if len(self.rows(choice)) == len(rows))

    def scan(self, rows: Rows, surprise: Values, information: Values) -> list[Segment]:
        """The segments whose leaves, given in standard deviations, lean furthest one way for their cost."""
        pull = surprise * np.sqrt(information)
        columns = self.columns[:, rows]
        found: list[tuple[float, tuple[int, ...], int]] = []
        for cuboid, numbers in self._cuboids(columns):
            weight = np.bincount(numbers, information)
            present = np.flatnonzero(weight > 0)
            square = np.bincount(numbers, pull)[present] ** 2 / weight[present] / 2
            cost = self._costs[len(cuboid) - 1] + math.log(len(present))
            best = np.argpartition(-square.round(6), min(_BEST_OF_CUBOID, len(present)) - 1)[:_BEST_OF_CUBOID]
            leaf = np.empty(len(weight), dtype=np.intp)
            leaf[numbers] = rows
            found += [(round(cost - square[each], 6), cuboid, leaf[present[each]]) for each in best]
        segments = [
            tuple((d, int(self.columns[d, leaf])) for d in cuboid) for _, cuboid, leaf in sorted(found)[:_BEST_OF_SCAN]
        ]
        deepest = [segment for segment in segments if len(segment) == self._depth][:_FOLLOWED]
        return segments + [part for segment in deepest for part in self._descend(segment, columns, pull, information)]

    def _descend(self, segment: Segment, columns: Rows, pull: Values, information: Values) -> Iterator[Segment]:
        """Follows a lean below the depth of the scan, one dimension at a time, while it grows."""
        while len(segment) < len(self.dimensions):
            within = np.flatnonzero(np.all([columns[d] == code for d, code in segment], axis=0))
            columns, pull, information = columns[:, within], pull[within], information[within]
            parts = []
            for d in set(self.dimensions) - set(dict(segment)):
                square = np.bincount(columns[d], pull) ** 2 / (np.bincount(columns[d], information) + 1e-300)
                parts.append((round(square.max(), 6), d, int(square.round(6).argmax())))
            best, dimension, code = max(parts)
            if best <= pull.sum() ** 2 / information.sum() + 1:
                return
            segment = tuple(sorted((*segment, (dimension, code))))
            yield segment

    def _cuboids(self, columns: Rows) -> Iterator[tuple[tuple[int, ...], Rows]]:
        def extend(cuboid: tuple[int, ...], numbers: Rows) -> Iterator[tuple[tuple[int, ...], Rows]]:
            for d in self.dimensions:
                if not cuboid or d > cuboid[-1]:
                    finer = _refine(numbers, columns[d])
                    yield (*cuboid, d), finer
                    if len(cuboid) + 1 < self._depth:
                        yield from extend((*cuboid, d), finer)

        yield from extend((), np.zeros(columns.shape[1], dtype=np.intp))
        if self._depth < len(self.dimensions):
            yield tuple(self.dimensions), np.arange(columns.shape[1])
