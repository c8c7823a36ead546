"""A metric's leaves, and the contribution of any segment of them."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from leadline.analyst.search import leaves as searchable
from leadline.analyst.search.searching import search
from leadline.analyst.segments import Segments, Where, number
from leadline.analyst.splitting import Effect, Totals, effect_of
from leadline.analyst.usual import Usual
from leadline.contracts.analysis import Contribution
from leadline.contracts.breakdown import Leaves

Mask = NDArray[np.bool_]
SHOWN = 5
_MOSTLY = 0.6


class Cube:
    def __init__(self, leaves: Leaves, segments: Segments) -> None:
        self.leaves = leaves
        self._segments = segments
        self._codes = np.array(leaves.codes, dtype=np.int64).T
        self._sides = np.array([side.values for side in leaves.sides], dtype=object).T
        self._squares = np.array([side.squares for side in leaves.sides], dtype=np.float64).T
        self.everything: Mask = np.ones(len(self._codes), dtype=bool)
        self.whole = self.totals(self.everything)

    @cached_property
    def varied(self) -> list[int]:
        """The dimensions that have more than one value."""
        return [at for at, codes in enumerate(self._codes.T) if codes.min() < codes.max()]

    @cached_property
    def is_summary(self) -> bool:
        """Whether the same leaves have one row in each period, as in a sheet of totals."""
        sides, squares = self._sides[:, :2].astype(np.float64), self._squares[:, :2]
        return bool(np.allclose(sides**2, squares) and self.is_dense)

    @cached_property
    def is_dense(self) -> bool:
        """Whether most leaves are in both periods."""
        return bool((self._squares[:, :2] > 0).all(axis=1).mean() >= _MOSTLY)

    def mask(self, where: Where) -> Mask:
        return np.asarray((self._codes[:, list(where)] == list(where.values())).all(axis=1))

    def totals(self, mask: Mask) -> Totals:
        return Totals(tuple(sum(side, Decimal(0)) for side in self._sides[mask].T))

    def chance(self, mask: Mask) -> float | None:
        """The relative change that sampling alone would make. The fuller period judges, as one may hold an outlier."""
        if self.is_summary:
            return None
        sums, squares = self._sides[mask].astype(np.float64).sum(axis=0), self._squares[mask].sum(axis=0)
        variances = np.divide(squares, sums**2, out=np.full(len(sums), np.nan), where=sums != 0)
        variances = np.abs(variances[:2] - variances[2:]) if self.whole.is_ratio else variances
        return float(np.sqrt(2 * np.nan_to_num(variances, nan=1.0).min()))

    def search(self, columns: list[int], usual: Usual) -> list[tuple[Where, float]]:
        if not columns:
            return []
        codes, place = np.unique(self._codes[:, columns], axis=0, return_inverse=True)
        sides, squares = np.zeros((2, len(codes), self._sides.shape[1]))
        np.add.at(sides, place, self._sides.astype(np.float64))
        np.add.at(squares, place, self._squares)
        events = np.divide(sides**2, squares, out=np.zeros_like(sides), where=squares > 0)
        actual, expected, *denominators = np.ascontiguousarray(sides.T)
        below, expected_below = denominators or (None, None)
        leaves = searchable.Leaves(
            codes, actual, expected, below, expected_below, *(events.T[:2] if usual.is_sampled else ())
        )
        return [
            ({columns[at]: code for at, code in cause.where.items()}, cause.confidence)
            for cause in search(leaves, guess_trades=not usual.earlier).causes
        ]

    def parts(self, columns: Sequence[int]) -> list[tuple[Where, Totals]]:
        keys, place = np.unique(self._codes[:, columns], axis=0, return_inverse=True)
        sums = np.full((len(keys), self._sides.shape[1]), Decimal(0), dtype=object)
        np.add.at(sums, place, self._sides)
        return [
            (dict(zip(columns, key, strict=True)), Totals(tuple(row)))
            for key, row in zip(keys.tolist(), sums, strict=True)
        ]

    def contributions(self, columns: Sequence[int]) -> list[Contribution]:
        """The largest, and then the others as one."""
        parts = [(where, totals, effect_of(totals, self.whole)) for where, totals in self.parts(columns)]
        parts.sort(key=lambda part: (self._segments.is_of_others(part[0]), -abs(part[2].rate) - abs(part[2].mix)))
        named = sum(not self._segments.is_of_others(where) for where, _, _ in parts)
        shown = named if named == len(parts) <= SHOWN + 1 else min(named, SHOWN)
        listed = [self.contribution(*part) for part in parts[:shown]]
        if rest := parts[shown:]:
            effect = Effect(sum((e.rate for *_, e in rest), Decimal(0)), sum((e.mix for *_, e in rest), Decimal(0)))
            listed.append(self.contribution({}, Totals.sum_of(totals for _, totals, _ in rest), effect))
        return listed

    def contribution(self, where: Where, totals: Totals, effect: Effect | None = None) -> Contribution:
        effect = effect or effect_of(totals, self.whole)
        change, is_ratio = number(effect_of(self.whole, self.whole).total), self.whole.is_ratio
        return self._segments.contribution(
            where,
            kind="value" if totals.exists(0) == totals.exists(1) else "new" if totals.exists(0) else "vanished",
            current=number(totals.value(0)),
            baseline=number(totals.value(1)),
            contribution=number(effect.total),
            share=float(effect.total) / change if change else None,
            rate_effect=number(effect.rate) if is_ratio else None,
            mix_effect=number(effect.mix) if is_ratio else None,
        )

    def _excesses(self, column: int) -> list[tuple[float, float]]:
        """For each value, its contribution beyond its part of an even move, and its size."""
        parts = [totals for _, totals in self.parts([column])]
        sizes = [float(abs(totals.sides[-1]) + abs(totals.sides[-2])) for totals in parts]
        change, size = float(effect_of(self.whole, self.whole).total), sum(sizes) or 1
        pairs = zip(parts, sizes, strict=True)
        return [(float(effect_of(totals, self.whole).total) - change * own / size, own) for totals, own in pairs]

    def unevenness(self, column: int) -> float:
        """How far its values are from having moved alike, beyond what their number would give by chance."""
        excesses = self._excesses(column)
        return sum(off**2 / size for off, size in excesses if size) / max(1, len(excesses) - 1)

    def turnover(self, column: int, period: int) -> tuple[int, float]:
        """How many values only that period has, and their contribution."""
        only = [totals for _, totals in self.parts([column]) if totals.exists(period) and not totals.exists(1 - period)]
        return len(only), float(sum(effect_of(totals, self.whole).total for totals in only))

    def is_even(self, column: int, change: float) -> bool:
        """Not if one value, or those that came or went, make half the change. Unless they replace each other."""
        (new, gained), (vanished, lost) = self.turnover(column, 0), self.turnover(column, 1)
        largest = 0 if new and vanished else max(off / change for off, _ in self._excesses(column))
        return max(largest, (gained + lost) / change) < 0.5
