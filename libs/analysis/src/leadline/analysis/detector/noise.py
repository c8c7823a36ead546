"""Measures the errors of a series' forecasts. Every array has a number for each point, from earlier points alone."""

from functools import cached_property

import numpy as np

from leadline.analysis.detector.cadence import HOUR, WEEK, pace_of
from leadline.analysis.detector.forecasting import Forecasts
from leadline.analysis.detector.windows import Flags, Values, windows_for

_POWERS = np.array([0, 0.5, 1])
"""Noise may be constant, or grow as the root of the level, as that of counts does, or in proportion to it."""
_NORMAL_95, _NORMAL_99 = 1.645, 2.326
_SKEW = 1.7
"""Cornish and Fisher's term for a Poisson count, at about 3.3 standard errors."""
_MEDIAN_OF_THREE = 0.67
"""Its standard error, in those of independent normal noise."""
_TINY = 1e-100


class Noise:
    def __init__(self, values: Values, learned: Flags, forecasts: Forecasts, step: int, *, signed: bool) -> None:
        self.step, self.signed, self.values = step, signed, values
        self.expected, self.steady, self.baseline, self.precedent, self.size, unsettled = forecasts
        self.errors = values - self.expected
        self.windows = windows_for(learned, pace_of(step).window, cycle=max(WEEK // step, 1))
        self.whole: Flags = np.append(True, np.logical_and.accumulate(values % 1 == 0)[:-1])
        # A zero that was expected, as on a closed day, says nothing about the noise.
        self.due: Flags = np.abs(self.expected) > 0.01 * self.size
        self._open = (values != 0) | self.due
        self._level = np.ones(len(values)) if signed else self.expected + 0.05 * self.size + _TINY
        self._units = self._level ** _POWERS[:, None]
        self._fit_standard_error()
        # An incident counts once, except at short steps, where bursts of many points are a habit.
        self._fit_tails(self._open & ((unsettled == 0) | (step < HOUR)))

    def _fit_standard_error(self) -> None:
        row = self.windows.row
        fits = [self.windows.of(np.abs(self.errors) / unit, self._open) for unit in self._units]
        self._spreads = np.array([each.spread() for each in fits])
        levels = self.windows.of(np.log(self._level), self._open).mean()
        # The likeliest power, with a slight preference for proportion where the level hardly varies.
        misfits = np.array([each.misfit(spread) for each, spread in zip(fits, self._spreads, strict=True)])
        self._power = (misfits + _POWERS[:, None] * (levels - 0.02)).argmin(axis=0)[row]
        self._unit = self._units[self._power, np.arange(len(row))]
        freedom = self._freedom = np.maximum(0.8 * fits[0].count, 3)[row]
        variance = np.minimum(self._spreads[self._power, row] * self._unit, 1e100) ** 2
        # Small whole numbers are taken to vary as counts do, until a history shows them to be steadier.
        counted = (variance * freedom + 2 * np.minimum(np.abs(self.expected) + 0.3, 4)) / (freedom + 2)
        self.standard: Values = np.sqrt(np.where(self.whole, np.maximum(variance, counted), variance)) + _TINY

    def _fit_tails(self, counted: Flags) -> None:
        """`spiky` and `plunging` go from 0, for tails like those of normal noise, to 1."""
        row = self.windows.row
        rows = [self.windows.of(self.errors / unit, counted) for unit in self._units]
        low, high = np.array([each.extremes() for each in rows])[self._power, :, row].T * self._unit
        by_chance = _NORMAL_99 * (1 + 4.7 / np.sqrt(rows[0].count[row] + 1)) * self.standard
        self.spiky: Values = np.clip(4 * (high / by_chance - 1), 0, 1)
        # Plunges count only where there are spikes too, so that a series' past outages do not excuse its next one.
        self.plunging: Values = np.clip(4 * (-low / by_chance - 1), 0, self.spiky)
        self.deep_fall: Values = np.maximum(-low, 0)

    def student(self, width: float) -> Values:
        """Widens a normal quantile for the doubt in a noise that few errors have measured."""
        freedom = self._freedom
        return np.asarray(np.sqrt(freedom * np.expm1(width**2 * (freedom - 1.5) / (freedom - 1) ** 2)))

    def skewed_fall(self, width: Values) -> Values:
        """A series that cannot be negative falls less far than it rises: its power of 2/3 is about normal."""
        if self.signed:
            return width
        left = np.maximum(1 - 2 / 3 * width / (self.expected + _TINY), 0) ** 1.5
        return np.asarray(np.maximum(self.expected * (1 - left), width / 2))

    def widths(self, fall: float, rise: float) -> tuple[Values, Values]:
        """Distances that are as rare as the given numbers of standard errors are in normal noise."""
        standard, top = self.standard, np.append(0, np.maximum.accumulate(self.values)[:-1])
        skew = 0 if self.signed else _SKEW * standard**2 / np.maximum(self.expected, standard)
        # A rate that has touched 100% is skewed the other way.
        mirrored = ((top == 1) | (top == 100)) * _SKEW * standard**2 / np.maximum(top - self.expected, standard)
        return self.skewed_fall(self.student(fall) * standard) + mirrored, self.student(rise) * standard + skew

    def growth_to(self, level: Values) -> Values | float:
        """How many times larger the noise would be at a higher level."""
        return 1.0 if self.signed else np.clip(level / self._level, 1, 20) ** _POWERS[self._power]

    @cached_property
    def run_error(self) -> Values:
        """The standard error of the median of three errors in a row from the steady forecast, which may drift."""
        level = self._level if self.signed else self.steady + 0.05 * self.size + _TINY
        standard = self.standard * (level / self._level) ** _POWERS[self._power]
        errors = (self.values - self.steady) / standard
        middles = np.clip(errors, *np.sort(self.windows.before(errors), axis=0))
        measured = self.windows.of(np.abs(middles), self._open).quantile(0.9)[self.windows.row] / _NORMAL_95
        return np.asarray(np.maximum(measured, _MEDIAN_OF_THREE) * standard)

    @cached_property
    def large_error(self) -> Values:
        """The distance from the steady forecast that one point in ten exceeds.

        It counts up to twice the distance from the blended one. More is no spike but lag, as in a long incident.
        """
        distances = np.abs([self.values - self.steady, 2 * self.errors])
        steady, limit = (self.windows.of(each, self._open).quantile(0.9) for each in distances)
        return np.asarray(np.minimum(steady, limit)[self.windows.row])

    @cached_property
    def zeros(self) -> tuple[Values, Values]:
        """The share of unforeseen zeros, and what one in ten of the other values exceeds."""
        sizes, row = np.abs(self.values), self.windows.row
        every, others = self.windows.count(self._open), self.windows.of(sizes, sizes > 0)
        return ((every - others.count) / (every + 1))[row], others.quantile(0.9)[row]
