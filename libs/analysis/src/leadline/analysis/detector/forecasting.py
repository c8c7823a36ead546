"""Forecasts each point from the earlier ones, by blending trackers according to their recent accuracy."""

from collections import defaultdict, deque
from collections.abc import Sequence
from datetime import datetime
from itertools import chain, islice
from operator import mul
from statistics import median, median_low
from typing import NamedTuple

import numpy as np

from leadline.analysis.detector.cadence import DAY, MONTH, WEEK, least_history, month_lengths, pace_of, rhythms
from leadline.analysis.detector.tracking import MonthLengthTracker, RhythmTracker, Tracker
from leadline.analysis.detector.windows import Values

_SHIFT_AFTER = 4
"""Surprises in a row, on one side, that make a new level."""
_HOLD = 4 / 3
"""A point this many tolerances away is a surprise, which even the quick forecasts do not follow."""
_TINY = 1e-200


class Forecasts(NamedTuple):
    expected: Values
    steady: Values
    """The same, without regard to the last few points."""
    baseline: Values
    """The steady forecast, or for a while after a shift what it would have been."""
    precedent: Values
    """Another value that would be no surprise: the level before a shift, or the slot of a rhythm not yet trusted."""
    size: Values
    """The usual magnitude of the values that are not zero."""
    unsettled: Values
    """Whether the point follows a surprise or a shift, so that its error may be part of the same incident."""


_Forecast = tuple[float, float, float, float, float, bool]
"""The same for one point."""


class Forecaster:
    """`forecast` must come before `learn` for each point."""

    def __init__(self, step: int, times: Sequence[datetime], seconds: Sequence[int], *, signed: bool) -> None:
        pace = pace_of(step)
        self._step, self._seconds, self._signed, self._grace = step, seconds, signed, pace.grace
        self._gain = 5 / pace.window
        self._plain = [Tracker(pace.memory, signed=signed, trended=False)]
        if step >= DAY:
            self._plain.append(Tracker(pace.memory, signed=signed))
        if step == MONTH and not signed:
            self._plain.append(MonthLengthTracker(pace.memory, month_lengths(times)))
        self._rhythms = [
            RhythmTracker(pace.memory, slots, signed=signed, patience=3 * DAY // step * (step < DAY))
            for slots in rhythms(step, times, seconds)
        ]
        self._longest = self._rhythms[-1] if self._rhythms else None
        self._trackers: list[Tracker | RhythmTracker] = [*self._plain, *self._rhythms]
        self._losses = [_TINY] * (3 * len(self._trackers))
        self._untried = True
        self._forecasts: list[float] = []
        self._count = self._nonzero = self._run = self._shifted_until = 0
        self._learned_at: int | None = None
        self._elapsed = self._size = self._noise = self._zeros = self._unit = self._tolerance = 0.0
        self._expected = self._former = self._former_size = 0.0
        self._misses: deque[float] = deque(maxlen=3)

    def forecast(self, index: int) -> _Forecast:
        since = 0.0 if self._learned_at is None else (self._seconds[index] - self._learned_at) / self._step
        # A trend is not carried far into a gap.
        elapsed = self._elapsed = since if 0.0 <= since <= 30.0 else 30.0 * (since > 0)
        forecasts = self._forecasts = []
        for tracker in self._plain:
            forecasts += tracker.forecast(index, elapsed)
        for rhythm in self._rhythms:
            # For a slot that it has never seen, a rhythm defers to the shorter one.
            forecasts += rhythm.forecast(index, elapsed) or forecasts[-3:]
        best = min(self._losses)
        if self._untried and self._longest and self._longest.is_new():
            # The longest rhythm has only now seen a cycle, so it starts near the best of each speed: ahead if it
            # is of weekdays, which most daily series have.
            start, self._untried = 0.6 if self._step == DAY else 1.2, False
            self._losses[-3:] = [start * min(self._losses[speed::3]) for speed in range(3)]
        weights = [(best / loss) ** 6.0 + _TINY for loss in self._losses]
        parts = [*map(mul, weights, forecasts)]
        expected, steady = sum(parts) / sum(weights), sum(parts[::3]) / sum(weights[::3])
        self._unit = 1.0
        if not self._signed:
            expected, steady = expected if expected > 0.0 else 0.0, steady if steady > 0.0 else 0.0
            # Between the noise of counts, which grows as the root of the level, and that of amounts.
            self._unit = (expected + 0.05 * self._size) ** 0.75
        # Where zeros come unforeseen, as in a small shop's sales, any ordinary value is within the tolerance.
        self._tolerance = 3.75 * self._noise * self._unit + self._size * (0.001 + 4.0 * self._zeros**2.0)
        precedent = self._expected = expected
        if shifted := self._count < self._shifted_until:
            shares = [sum(weights[i : i + 3]) for i in range(0, len(weights), 3)]
            precedent = self._former = sum(map(mul, shares, [each.former() for each in self._trackers])) / sum(shares)
        elif self._longest and abs(forecasts[-3] - expected) > self._tolerance / 2.0 and self._longest.is_new():
            precedent = forecasts[-3]
        return expected, steady, precedent if shifted else steady, precedent, self._size, shifted or self._run != 0

    def is_spike(self, value: float) -> bool:
        return not self._run and value > self._expected + _HOLD * self._tolerance

    def learn(self, index: int, value: float) -> None:
        expected, tolerance, count = self._expected, self._tolerance, self._count
        miss = abs(value - expected)
        tamed, held = value, False
        if miss > tolerance and count > 3 and self._size:
            tamed, held = expected + (tolerance if value > expected else -tolerance), miss > _HOLD * tolerance
        if held and not self._run and count >= self._shifted_until:
            self._former_size = self._size
            for tracker in self._trackers:
                tracker.mark()
        if count:
            # A surprise that no tracker foresaw says little about which of them is best.
            self._score(tamed if held and self._least_miss(value) > tolerance else value, 3 / (count + 2))
            if self._size and (value or abs(expected) > 0.01 * self._size):
                gain = gain if (gain := 2 / (count + 1)) > self._gain else self._gain
                self._noise += gain * (abs(tamed - expected) / self._unit - self._noise)
                self._zeros += gain * ((not value) - self._zeros)
        for plain in self._plain:
            plain.learn(value, tamed, tolerance, self._elapsed, held)
        for rhythm in self._rhythms:
            rhythm.learn(value, tamed, tolerance, self._elapsed, held)
        if held:
            self._follow(value, miss)
        else:
            self._run = 0
        if value:
            self._nonzero += 1
            gain = gain if (gain := 1 / self._nonzero) > self._gain / 3.0 else self._gain / 3.0
            size = self._size + (abs(tamed) - self._size) * gain
            self._size = size if size > 1e-100 else 1e-100
        self._count, self._learned_at = count + 1, self._seconds[index]

    def _least_miss(self, value: float) -> float:
        return min(abs(value - each) for each in self._forecasts)

    def _score(self, target: float, gain: float) -> None:
        losses, gain = self._losses, gain if gain > self._gain else self._gain
        for at, each in enumerate(self._forecasts):
            loss = losses[at]
            losses[at] = loss + gain * ((target - each if target > each else each - target) - loss) + _TINY

    def _follow(self, value: float, miss: float) -> None:
        self._run = max(self._run, 0) + 1 if value > self._expected else min(self._run, 0) - 1
        self._misses.append(miss)
        if self._count < self._shifted_until and abs(value - self._former) < miss / 3:
            for tracker in self._trackers:
                tracker.shift_back()
            self._run, self._shifted_until, self._size = 0, 0, self._former_size
        # A spike that is already fading is not a new level.
        elif abs(self._run) >= _SHIFT_AFTER and 2 * miss > median(self._misses):
            for tracker in self._trackers:
                tracker.shift()
            if value > 0 and self._expected > 0.05 * self._size and not self._signed:
                self._size *= value / self._expected
            self._run, self._shifted_until = 0, self._count + self._grace


def forecast_all(
    step: int, times: Sequence[datetime], seconds: Sequence[int], values: Sequence[float | None], *, signed: bool
) -> Forecasts:
    forecaster, forecasts = Forecaster(step, times, seconds, signed=signed), []
    # For each day of the month, how many times the forecast it has been; billing days stand out month after month.
    peaks: dict[int, list[float]] = defaultdict(list)
    monthly = step == DAY and not signed
    for index, value in enumerate(_without_false_start(values, step)):
        forecast, peak = forecaster.forecast(index), 1.0
        expected, steady, baseline, precedent, size, unsettled = forecast
        if monthly:
            day = times[index].day
            past = peaks[-1 if day > 27 and [day] == month_lengths([times[index]]) else day]
            if len(past) > 1 and past[-2:] != [1, 1] and median_low(past[-3:]) > 1:
                peak = median([each for each in past[-3:] if each > 1])
            if value is not None and expected > 0.05 * size:
                past.append(value / expected if forecaster.is_spike(value) else 1)
        if peak > 1:
            forecast = expected * peak, steady * peak, baseline * peak, precedent * peak, size, unsettled
        forecasts.append(forecast)
        if value is not None:
            forecaster.learn(index, value / peak)
    return Forecasts(*np.fromiter(chain.from_iterable(forecasts), float).reshape(-1, 6).T)


def _without_false_start(values: Sequence[float | None], step: int) -> list[float | None]:
    """Mends one wild value, such as an incomplete first week, among the points that are too early to be judged."""
    mended, count = list(values), least_history(step)
    first = list(islice(((value, index) for index, value in enumerate(values) if value is not None), count))
    if len(first) == count:
        middle = median(value for value, _ in first)
        *_, (runner_up, _), (distance, index) = sorted((abs(value - middle), index) for value, index in first)
        # A rhythm alone can set a point far apart, such as a weekend or a December.
        plain = step == WEEK or (step > WEEK and index == first[0][1])
        if middle and distance > 6 * runner_up + abs(middle) * (0.2 if plain else 5):
            mended[index] = middle
    return mended
