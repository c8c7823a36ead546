"""Whether a move is like those between earlier pairs of like periods."""

import math
import statistics
from dataclasses import dataclass
from typing import Self

SURE = 0.95
UNUSUAL = 3.0
"""In standard deviations."""
_FEWEST_PAIRS = 2
_CHANCE_WEIGHT = 2
"""Sampling noise counts as so many pairs, since a few pairs may agree by luck."""
_LEAST_RHYTHM = 0.02
_LEAST_SPREAD = 0.01
_UNKNOWN_CHANCE = 0.03
_STEADIER = 6
_LIMIT = math.log(100)


def move_of(current: float, baseline: float) -> float:
    """The logarithm of their ratio. To, from or across zero, it is at the limit."""
    if current * baseline > 0:
        return math.copysign(min(_LIMIT, abs(math.log(current / baseline))), current - baseline)
    return math.copysign(_LIMIT, current - baseline) if current or baseline else 0.0


@dataclass(frozen=True)
class Usual:
    move: float
    earlier: list[float]
    chance: float | None
    """The move that sampling alone would make, if the rows are a sample of anything."""
    comes_and_goes: bool
    """Whether it was absent in an earlier pair, as an app's version is."""
    may_be_totals: bool = True
    """Sparse rows are surely single events, however steady a few earlier pairs happen to be."""

    @classmethod
    def of(cls, values: list[float | None], pairs: list[tuple[int, int]], chance: float | None) -> Self:
        """A pair with an empty period, such as a holiday, is only like another that has one."""
        own = values[0] or 0, values[1] or 0
        known = [(a, b) for one, other in pairs if (a := values[one]) is not None and (b := values[other]) is not None]
        present = [pair for pair in known if any(pair)]
        earlier = [move_of(*pair) for pair in present if all(pair) or not all(own)]
        return cls(move_of(*own), earlier if len(earlier) >= _FEWEST_PAIRS else [], chance, len(present) < len(pairs))

    @property
    def typical(self) -> float:
        return statistics.median(self.earlier) if self.earlier else 0.0

    @property
    def typical_rate(self) -> float | None:
        return math.expm1(self.typical) if abs(self.typical) < _LIMIT else None

    @property
    def excess(self) -> float:
        return self.move - self.typical

    @property
    def _squares(self) -> list[float]:
        """Of four or more pairs, the oddest is left out: it may have been an incident itself."""
        count = len(self.earlier)
        return sorted((move - self.typical) ** 2 for move in self.earlier)[1 : count - (count >= 4)]

    @property
    def is_sampled(self) -> bool:
        """Not where the history is far steadier than sampling allows, as when each row is a day's total."""
        squares = self._squares if self.may_be_totals else []
        return self.chance is not None and not (
            squares[1:] and _STEADIER**2 * statistics.mean(squares) < self.chance**2
        )

    @property
    def spread(self) -> float:
        count, squares = len(self.earlier), self._squares
        unsampled = 2 * math.sqrt(statistics.mean(squares)) if squares[1:] else _UNKNOWN_CHANCE
        chance = self.chance if self.chance is not None and self.is_sampled else unsampled
        variance = (sum(squares) + _CHANCE_WEIGHT * chance**2) / (len(squares) + _CHANCE_WEIGHT)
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
