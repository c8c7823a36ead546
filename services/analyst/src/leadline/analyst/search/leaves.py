"""What the search takes and gives."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]


@dataclass(frozen=True)
class Leaves:
    """One for each combination of dimension values. No two are the same."""

    codes: NDArray[np.int64]
    """A row for each leaf and a column for each dimension, whose values are numbered from 0."""
    actual: Values
    expected: Values
    actual_denominator: Values | None = None
    expected_denominator: Values | None = None
    """With these, the metric is a ratio, and `actual` and `expected` are its numerators."""
    actual_events: Values | None = None
    expected_events: Values | None = None
    """How many rows or people are behind `actual` and `expected`, where that is known."""


@dataclass(frozen=True)
class Cause:
    where: dict[int, int]
    """From a dimension's column to a value's code."""
    confidence: float


@dataclass(frozen=True)
class Findings:
    causes: list[Cause]
    """The likeliest first. None if no segment moved otherwise than the rest."""
    common_change: float
    """The relative change of everything outside the causes, such as -0.1."""
    common_confidence: float
    """That this is more than noise."""
