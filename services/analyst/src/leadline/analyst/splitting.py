"""Splits a change among segments, or among factors, so that the parts add up to it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import permutations
from typing import Self

_ZERO = Decimal(0)


@dataclass(frozen=True)
class Totals:
    """Of some leaves: the period's and the baseline's, and for a ratio, then their denominators."""

    sides: tuple[Decimal, ...]

    @classmethod
    def sum_of(cls, parts: Iterable[Self]) -> Self:
        return cls(tuple(sum(side, _ZERO) for side in zip(*(part.sides for part in parts), strict=True)))

    @property
    def is_ratio(self) -> bool:
        return len(self.sides) == 4

    def value(self, period: int) -> Decimal | None:
        if not self.is_ratio:
            return self.sides[period]
        return self.sides[period] / self.sides[period + 2] if self.sides[period + 2] else None

    def exists(self, period: int) -> bool:
        return any(self.sides[period::2])


@dataclass(frozen=True)
class Effect:
    rate: Decimal
    mix: Decimal = _ZERO

    @property
    def total(self) -> Decimal:
        return self.rate + self.mix


def effect_of(part: Totals, whole: Totals) -> Effect:
    """A ratio's rate effect is at the part's mean weight. Gaining weight raises the whole if the part is above it."""
    if not whole.is_ratio:
        return Effect(part.sides[0] - part.sides[1])
    (top, old_top, bottom, old_bottom), (all_top, all_old_top, all_bottom, all_old_bottom) = part.sides, whole.sides
    weight, old_weight = bottom / all_bottom, old_bottom / all_old_bottom
    middle = (all_top / all_bottom + all_old_top / all_old_bottom) / 2
    total = top / all_bottom - old_top / all_old_bottom - middle * (weight - old_weight)
    if not (bottom and old_bottom):
        return Effect(_ZERO, total) if bottom or old_bottom else Effect(total)
    rate = (top / bottom - old_top / old_bottom) * (weight + old_weight) / 2
    return Effect(rate, total - rate)


def combined(values: Sequence[float], roles: Sequence[str]) -> float:
    pairs = list(zip(values, roles, strict=True))
    if roles[0] == "plus":
        return math.fsum(value if role == "plus" else -value for value, role in pairs)
    return math.prod(value if role == "times" else 1 / value for value, role in pairs)


def factor_effects(current: Sequence[float], baseline: Sequence[float], roles: Sequence[str]) -> list[float]:
    """Shapley values: each factor's effect, averaged over every order in which the factors could have changed."""
    effects, orders = [0.0] * len(roles), list(permutations(range(len(roles))))
    for order in orders:
        values = list(baseline)
        for at in order:
            before, values[at] = combined(values, roles), current[at]
            effects[at] += (combined(values, roles) - before) / len(orders)
    return effects
