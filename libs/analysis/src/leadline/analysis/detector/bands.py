"""Sets how far each point may fall or rise from its forecast."""

from dataclasses import dataclass

import numpy as np

from leadline.analysis.detector.cadence import least_history, pace_of
from leadline.analysis.detector.noise import Noise
from leadline.analysis.detector.runs import run_widths, too_long_at_zero
from leadline.analysis.detector.windows import Values

_RECORD_WIDTH = 3.5
"""In standard errors: the least that an error must be to count as a record."""
RECORD_MARGIN = 1.1
_LEAST_WIDTH = 0.002
"""As a share of the expected value."""


@dataclass(frozen=True)
class Side:
    """Distances from the expected value, for each point."""

    width: Values
    record: Values
    """The largest error so far on this side, or less where that would complete the largest run."""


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

    zeros, large = noise.zeros
    lumpy = zeros > 0.25
    rise = np.maximum(rise, scale * np.maximum(pace.least_rise * np.abs(expected), lumpy * (2 * large - expected)))
    floor = _LEAST_WIDTH * np.abs(expected) + 1e-9 * noise.size
    fall, rise = (np.maximum(each, floor) + noise.whole / 2 for each in (fall, rise))

    fall += np.maximum(expected - noise.precedent, 0)
    # A precedent that was itself a spike gets the room of ordinary noise, and not that of another spike on top.
    room = np.minimum(rise, least_rise) * noise.growth_to(noise.precedent)
    rise = np.maximum(rise, noise.precedent - expected + room)
    if not noise.signed:
        may_be_zero = lumpy | (expected < 0.05 * noise.size) | ((zeros > 0.02) & (3 * noise.standard > expected))
        fall = np.where(may_be_zero, np.maximum(fall, 2 * expected), fall)
        stalled = too_long_at_zero(noise, zeros, scale, RECORD_MARGIN * scale)
        fall = np.where(stalled, np.minimum(fall, 0.999 * expected), fall)
    return _with_runs(Side(fall, lowest), noise, scale, -1), _with_runs(Side(rise, highest), noise, scale, 1)


def _with_runs(side: Side, noise: Noise, scale: float, sign: int) -> Side:
    if not (lasting := pace_of(noise.step).lasting):
        return side
    unusual, record = run_widths(noise, lasting * scale, RECORD_MARGIN * scale, sign)
    return Side(np.minimum(side.width, np.minimum(unusual, record)), np.minimum(side.record, record / RECORD_MARGIN))


def _usual_widths(noise: Noise, scale: float) -> tuple[Values, Values]:
    """Those of normal noise, widened for a habit of spikes."""
    pace, spiky, plunging = pace_of(noise.step), noise.spiky, noise.plunging
    fall, rise = noise.widths(pace.fall * scale, pace.rise * scale)
    spike = noise.steady - noise.expected + pace.spike * scale * noise.large_error
    plunge = noise.skewed_fall(pace.plunge * scale * noise.deep_fall)
    return fall + plunging * np.maximum(plunge - fall, 0), rise + spiky * np.maximum(spike - rise, 0)
