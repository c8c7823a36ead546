"""Narrows the band after several points on one side, each of which was unremarkable alone."""

import numpy as np

from leadline.analysis.detector.cadence import least_history, pace_of
from leadline.analysis.detector.noise import Noise
from leadline.analysis.detector.windows import Flags, Values

_LEAST_CHANGE = 0.08
"""As a share of the baseline."""
_RAREST_SPELL = 2.5
"""Times the width for a fall, it gives a spell of zeros a chance of about 1 in 900 days, or in 270,000 hours."""
_ALERTS = 2
"""For one run, so that a lasting change is not news for ever."""


def run_widths(noise: Noise, lasting: float, margin: float, sign: int) -> tuple[Values, Values]:
    """How far from the expected value a point completes an unusual run of three, and a record one; or infinity.

    Errors are from the baseline, which follows neither a slide nor a recent shift. A run is as large as their mean,
    but each must play its part, so that single spikes neither make a run nor hide one.
    """
    pace, windows, baseline = pace_of(noise.step), noise.windows, noise.baseline
    usual = noise.student(lasting) * noise.run_error
    # Falls matter more, and real series rise in bursts.
    if sign < 0:
        part, share, wild = 0.5, _LEAST_CHANGE, noise.plunging
    else:
        part, share, wild, usual = 1, max(_LEAST_CHANGE, pace.least_rise), noise.spiky, 1.5 * usual
    allowed = (noise.precedent != noise.expected) * np.maximum(sign * (noise.precedent - baseline), 0) + noise.whole / 2

    errors = sign * (noise.values - baseline)
    began, three = windows.began(errors > 0), np.vstack([windows.before(errors), errors])
    sizes = np.minimum(three.mean(axis=0), three.min(axis=0) / part)
    record = windows.record(sizes, least_history(noise.step))[began]

    def width(reach: Values) -> Values:
        reach = np.maximum(reach, share * np.abs(baseline)) + allowed
        needed = np.maximum(part * reach, reach - windows.before(errors - reach).sum(axis=0))
        third = windows.before(errors > part * reach).all(axis=0)
        third &= windows.total(third & (errors > needed), began) < _ALERTS
        # The expected value may have followed the run, and the point must still miss it.
        return np.where(third, np.maximum(needed + sign * (baseline - noise.expected), noise.standard), np.inf)

    return width(usual * (1 + wild / 2)), width(np.maximum(usual, margin * record))


def too_long_at_zero(noise: Noise, zeros: Values, scale: float, margin: float) -> Flags:
    """Where one more zero makes a spell that neither the share of unforeseen `zeros` nor an earlier one explains."""
    windows = noise.windows
    zero: Flags = noise.values == 0
    if not zero.any():
        return zero
    began = windows.began(zero)
    # A short history may have missed its zeros by chance.
    share = np.maximum(zeros, 4 / (windows.known + 5))[began]
    # Minus the logarithm of a zero's chance, which is that share at the mean level, and greater at a low one.
    level = np.where(noise.precedent < noise.expected, noise.precedent, noise.steady)
    rarity = -np.log(share) * np.minimum(level / (noise.size * (1 - share) + 1e-100), 2)
    spell = windows.total(rarity, began) + rarity
    limit = _RAREST_SPELL * pace_of(noise.step).fall * scale
    too_long: Flags = spell > np.clip(margin * windows.record(spell * zero, 0)[began], limit, 3 * limit)
    too_long &= (windows.total(zero, began) > 0) & noise.due
    return too_long & (windows.total(too_long, began) < _ALERTS)
