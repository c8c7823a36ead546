"""Whether a move is like those between earlier pairs of like periods."""

import math
import statistics
from dataclasses import dataclass
from typing import Self

from leadline.analyst.segments import number
from leadline.contracts.results import Cell

SURE = 0.95
UNUSUAL = 3.0
"""In standard deviations."""
_FEWEST_PAIRS = 2
_CHANCE_WEIGHT = 2
"""Sampling noise counts as so many pairs, since a few pairs may agree by luck."""
_LEAST_RHYTHM = 0.02
_LEAST_SPREAD = 0.005
_UNKNOWN_CHANCE = 0.03


def move_of(current: float, baseline: float) -> float:
    """Relative to their mean size, so that it lies between -2 and 2 even from zero or across it."""
    size = abs(current) + abs(baseline)
    return 2 * (current - baseline) / size if size else 0.0


@dataclass(frozen=True)
class Usual:
    move: float
    earlier: list[float]
    chance: float
    comes_and_goes: bool
    """Whether it was absent in an earlier pair, as an app's version is."""

    @classmethod
    def of(cls, row: list[Cell], pairs: list[tuple[int, int]], chance: float | None) -> Self:
        values = [number(cell) for cell in row]
        known = [(a, b) for one, other in pairs if (a := values[one]) is not None and (b := values[other]) is not None]
        earlier = [move_of(*pair) for pair in known if any(pair)]
        return cls(
            move_of(values[0] or 0, values[1] or 0),
            earlier if len(earlier) >= _FEWEST_PAIRS else [],
            _UNKNOWN_CHANCE if chance is None else chance,
            comes_and_goes=len(earlier) < len(pairs),
        )

    @property
    def typical(self) -> float:
        return statistics.median(self.earlier) if self.earlier else 0.0

    @property
    def typical_rate(self) -> float | None:
        return 2 * self.typical / (2 - self.typical) if self.typical < 2 else None

    @property
    def excess(self) -> float:
        return self.move - self.typical

    @property
    def spread(self) -> float:
        """Of four or more pairs, the oddest is left out: it may have been an incident itself."""
        count = len(self.earlier)
        squares = sorted((move - self.typical) ** 2 for move in self.earlier)[1 : count - (count >= 4)]
        variance = (sum(squares) + _CHANCE_WEIGHT * self.chance**2) / (len(squares) + _CHANCE_WEIGHT)
        return max(_LEAST_SPREAD, math.sqrt(variance * (1 + (1.5 / count if count else 0))))

    @property
    def is_unusual(self) -> bool:
        return abs(self.excess) > UNUSUAL * self.spread

    @property
    def confidence(self) -> float:
        """That it is not chance, by Student's t with four degrees of freedom."""
        t = abs(self.excess) / self.spread
        x = t / math.hypot(t, 2)
        return x * (3 - x * x) / 2

    @property
    def has_rhythm(self) -> bool:
        """Whether nearly all the earlier pairs moved the same way."""
        alike = sum(move * self.typical > 0 for move in self.earlier)
        return abs(self.typical) >= max(_LEAST_RHYTHM, self.spread / 2) and alike >= 0.8 * len(self.earlier)
