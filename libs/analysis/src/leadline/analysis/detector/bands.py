"""Sets how far each point may fall or rise, from the errors of the forecasts before it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from leadline.analysis.detector.cadence import WEEK, least_history, pace_of
from leadline.analysis.detector.forecasting import Forecast
from leadline.analysis.detector.windows import Flags, Values, Windows

_POWERS = np.array([0, 0.5, 1])
"""Noise may be constant, or grow as the root of the level, as counts do, or in proportion to it."""
_NORMAL_99 = 2.326
_LASTING_GAIN = 0.4
_RECORD_WIDTH = 3.5
_TINY = 1e-100


@dataclass(frozen=True)
class Side:
    """Distances from the expected value, for each point."""

    width: Values
    record: Values
    """The largest error so far on this side."""


class Bands:
    def __init__(
        self, values: Values, learned: Flags, forecasts: Sequence[Forecast], step: int, *, signed: bool
    ) -> None:
        self._step, self._pace, self._signed, self._values = step, pace_of(step), signed, values
        self.expected, self._steady, self._precedent, self._size, unsettled = np.array(forecasts).T
        self._errors = values - self.expected
        self._windows = Windows(learned, self._pace.window, warm_up=max(3 * WEEK // step, 3))
        self.judged: Flags = self._windows.known >= least_history(step)
        # A zero that was expected, as on a closed day, says nothing about the noise.
        self._open = (values != 0) | (self.expected > 0.01 * self._size) | signed
        self._calm = self._open & (unsettled == 0)
        self._whole = np.append(True, np.logical_and.accumulate(~learned | (values % 1 == 0))[:-1])
        self._level = np.ones(len(values)) if signed else self.expected + 0.05 * self._size + _TINY
        self._fit_noise()

    def _fit_noise(self) -> None:
        windows, row = self._windows, self._windows.row
        self._units = self._level ** _POWERS[:, None]
        fits = [windows.of(np.abs(self._errors) / unit, self._open) for unit in self._units]
        self._spreads = np.array([each.spread() for each in fits])
        levels = windows.of(np.log(self._level), self._open).mean(np.full(len(fits[0].count), 1e9))
        # The likelihood under each power, with a slight preference for proportion where the level hardly varies.
        costs = np.log([each.mean(4 * spread) + _TINY**2 for each, spread in zip(fits, self._spreads, strict=True)])
        self._power = (costs + _POWERS[:, None] * (levels - 0.02)).argmin(axis=0)[row]
        self._unit = self._units[self._power, np.arange(len(row))]
        self._freedom = np.maximum(0.8 * fits[0].count, 3)[row]
        variance = (self._spreads[self._power, row] * self._unit) ** 2
        # Small counts are taken to vary as counts do, until a history shows them to be steadier.
        counted = (variance * self._freedom + 2 * np.minimum(np.abs(self.expected) + 0.3, 4)) / (self._freedom + 2)
        self._noise = np.sqrt(np.where(self._whole, np.maximum(variance, counted), variance)) + _TINY

    def _student(self, width: float) -> Values:
        """Widens a normal quantile for the doubt in a noise that few errors have measured."""
        freedom = self._freedom
        return np.asarray(np.sqrt(freedom * np.expm1(width**2 * (freedom - 1.5) / (freedom - 1) ** 2)))

    def _skewed_fall(self, width: Values) -> Values:
        """A series that cannot be negative falls less far than it rises."""
        if self._signed:
            return width
        power = np.where(self._whole & (self.expected < 100), 2 / 3, 1 / 3)
        left = np.maximum(1 - power * width / (self.expected + _TINY), 0) ** (1 / power)
        return np.asarray(np.maximum(self.expected * (1 - left), width / 2))

    def _normal(self, fall: float, rise: float) -> tuple[Values, Values]:
        noise = self._noise
        skew = 0 if self._signed else 1.7 * noise**2 / np.maximum(self.expected, noise)
        return self._skewed_fall(self._student(fall) * noise), self._student(rise) * noise + skew

    def _tails(self) -> tuple[Values, Values]:
        """How spiky the series is, from 0 to 1, and the fall that one point in a hundred exceeds.

        Only rises count as spikes, so that a series' past outages do not excuse its next one.
        """
        row = self._windows.row
        rows = [self._windows.of(self._errors / unit, self._calm) for unit in self._units]
        low, high = (np.array([each.quantile(share) for each in rows])[self._power, row] for share in (0.01, 0.99))
        by_chance = _NORMAL_99 * (1 + 4.7 / np.sqrt(rows[0].count[row] + 1))
        spikiness = np.clip(4 * (high * self._unit / (by_chance * self._noise) - 1), 0, 1)
        return spikiness, -low * self._unit

    def _lasting(self, width: Values) -> tuple[Values, Values]:
        """The fall and the rise that would take the mean of the last few errors beyond the width."""
        windows, row, gain = self._windows, self._windows.row, _LASTING_GAIN
        errors = (self._values - self._steady) / self._units
        limits = 4 * self._spreads[:, row]
        means = np.array([windows.smoothed(each, gain) for each in np.clip(errors, -limits, limits)])
        spreads = np.array([windows.of(np.abs(each), self._open).spread() for each in means])
        reach = width * np.maximum(spreads[self._power, row] * self._unit, 0.42 * self._noise) / gain
        centre = self._steady - self.expected - (1 - gain) / gain * means[self._power, np.arange(len(row))] * self._unit
        return reach - centre, 1.5 * reach + centre

    def _lumps(self) -> Values:
        """Where zeros come unforeseen, twice a large value among the others; elsewhere 0."""
        values = self._windows.of(np.abs(self._values), self._open)
        others = self._windows.of(np.abs(self._values), self._values != 0)
        return np.where(others.count < 0.75 * values.count, 2 * others.quantile(0.9), 0)[self._windows.row]

    def sides(self, scale: float) -> tuple[Side, Side]:
        """Below and above. The scale multiplies every width that is measured in errors."""
        pace, windows, expected = self._pace, self._windows, self.expected
        fall, rise = self._normal(pace.fall * scale, pace.rise * scale)
        spikiness, deep = self._tails()
        if pace.lasting:
            lasting = self._lasting(self._student(pace.lasting * scale) * (1 + spikiness / 2))
            fall, rise = np.clip(lasting[0], 0.35 * fall, fall), np.clip(lasting[1], 0.35 * rise, rise)
        large = windows.of(np.abs(self._values - self._steady), self._open).quantile(0.9)[windows.row]
        fall += spikiness * np.maximum(self._skewed_fall(2.5 * scale * np.maximum(deep, 0)) - fall, 0)
        rise += spikiness * np.maximum(self._steady - expected + pace.spike * scale * large - rise, 0)

        # However wild a series is, an error well beyond any before it is news; one far smaller than those is not.
        lowest, highest = (windows.record(sign * self._errors, least_history(self._step)) for sign in (-1, 1))
        least = self._normal(_RECORD_WIDTH * scale, _RECORD_WIDTH * scale)
        fall = np.minimum(fall, np.maximum(1.1 * scale * lowest, least[0]))
        rise = np.minimum(rise, np.maximum(1.1 * scale * highest, least[1]))
        rise = np.maximum(rise, spikiness * np.minimum(highest / 10, 3 * rise))
        rise = np.maximum(rise, scale * np.maximum(pace.least_rise * np.abs(expected), self._lumps() - expected))

        floor = 0.002 * np.abs(expected) + 1e-9 * self._size
        fall = np.maximum(fall, floor) + self._whole / 2 + np.maximum(expected - self._precedent, 0)
        rise = np.maximum(rise, floor) + self._whole / 2 + np.maximum(self._precedent - expected, 0)
        if not self._signed:
            fall = np.where(expected < 0.05 * self._size, np.maximum(fall, 2 * expected), fall)
        return Side(fall, lowest), Side(rise, highest)
