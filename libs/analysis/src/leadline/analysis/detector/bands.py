"""Sets how far each point may fall or rise from its forecast."""

from dataclasses import dataclass

import numpy as np

from leadline.analysis.detector.cadence import least_history, pace_of
from leadline.analysis.detector.noise import Noise
from leadline.analysis.detector.windows import Values

_RECORD_WIDTH = 3.5
"""In standard errors: the least that an error must be to count as a record."""
RECORD_MARGIN = 1.1
_NARROWEST = 0.35
"""However the last few errors add up, the point itself must miss by this share of the width."""
_LEAST_LASTING_FALL = 0.08
_LEAST_WIDTH = 0.002
"""Both are shares of the expected value."""


@dataclass(frozen=True)
class Side:
    """Distances from the expected value, for each point."""

    width: Values
    record: Values
    """The largest error so far on this side."""


def sides(noise: Noise, scale: float) -> tuple[Side, Side]:
    """Below and above. The scale multiplies every width that is measured in errors."""
    pace, expected = pace_of(noise.step), noise.expected
    fall, rise = _usual_widths(noise, scale)

    # However wild a series is, an error beyond any before it is news. A spike far below the largest is not.
    lowest, highest = (noise.windows.record(sign * noise.errors, least_history(noise.step)) for sign in (-1, 1))
    least_fall, least_rise = noise.widths(_RECORD_WIDTH * scale, _RECORD_WIDTH * scale)
    fall = np.minimum(fall, np.maximum(RECORD_MARGIN * scale * lowest, least_fall))
    rise = np.minimum(rise, np.maximum(RECORD_MARGIN * scale * highest, least_rise))
    rise = np.maximum(rise, noise.spiky * np.minimum(highest / 10, 3 * rise))

    zeros, large = noise.zeros()
    lumpy = zeros > 0.25
    rise = np.maximum(rise, scale * np.maximum(pace.least_rise * np.abs(expected), lumpy * (2 * large - expected)))
    floor = _LEAST_WIDTH * np.abs(expected) + 1e-9 * noise.size
    fall, rise = (np.maximum(each, floor) + noise.whole / 2 for each in (fall, rise))

    fall += np.maximum(expected - noise.precedent, 0)
    rise = rise * noise.growth_to(noise.precedent) + np.maximum(noise.precedent - expected, 0)
    if not noise.signed:
        may_be_zero = lumpy | (expected < 0.05 * noise.size) | ((zeros > 0.02) & (3 * noise.standard > expected))
        fall = np.where(may_be_zero, np.maximum(fall, 2 * expected), fall)
    return Side(fall, lowest), Side(rise, highest)


def _usual_widths(noise: Noise, scale: float) -> tuple[Values, Values]:
    """Those of normal noise, narrowed by a run of errors on one side, and widened for a habit of spikes."""
    pace, spiky, plunging = pace_of(noise.step), noise.spiky, noise.plunging
    fall, rise = noise.widths(pace.fall * scale, pace.rise * scale)
    if pace.lasting:
        centre, spread = noise.lasting()
        reach = noise.student(pace.lasting * scale) * spread
        least = np.maximum((_NARROWEST + (1 - _NARROWEST) * spiky) * fall, _LEAST_LASTING_FALL * np.abs(noise.expected))
        fall = np.minimum(np.maximum(reach * (1 + plunging / 2) - centre, least), fall)
        rise = np.clip(1.5 * reach * (1 + spiky / 2) + centre, _NARROWEST * rise, rise)
    spike = noise.steady - noise.expected + pace.spike * scale * noise.large_error()
    plunge = noise.skewed_fall(pace.plunge * scale * noise.deep_fall)
    return fall + plunging * np.maximum(plunge - fall, 0), rise + spiky * np.maximum(spike - rise, 0)
