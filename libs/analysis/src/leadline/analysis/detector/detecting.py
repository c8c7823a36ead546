"""Judges each point of a series from the points before it."""

import math
from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import accumulate, groupby
from operator import or_
from typing import Literal, NamedTuple

import numpy as np

from leadline.analysis.detector.bands import RECORD_MARGIN, sides
from leadline.analysis.detector.cadence import DAY, least_history, steps, wall_clock
from leadline.analysis.detector.forecasting import forecast_all
from leadline.analysis.detector.noise import Noise
from leadline.analysis.detector.windows import Flags, Values

Sensitivity = Literal["low", "normal", "high"]
_SCALES: dict[Sensitivity, float] = {"low": 1.3, "normal": 1.0, "high": 0.8}
_LARGEST = 1e50
_HIGHEST_SCORE = 100


class Judgement(NamedTuple):
    expected: float | None
    """None while there is too little history to say."""
    low: float | None
    high: float | None
    score: float
    """Comparable across series: 1 is the band's edge, 2 is beyond any earlier miss, and 0 is for a point not judged."""
    anomalous: bool


class _Stretch(NamedTuple):
    """Points that are read alike, with their history from `origin` on."""

    origin: int
    end: int
    noise: Noise | None


_TOO_EARLY = Judgement(None, None, None, 0.0, False)


def detect(
    times: Sequence[datetime],
    values: Sequence[float | None],
    *,
    sensitivity: Sensitivity = "normal",
    skipped: Collection[datetime] = (),
) -> list[Judgement]:
    """One judgement for each point, from the earlier points alone. The times ascend.

    A point at a skipped time, or whose value is None, not finite or beyond 1e50, gets an expected value and a band,
    but is neither judged nor learned from.
    """
    return Study(times, values, skipped).judgements(sensitivity)


class Study:
    """The forecasts of a series, and their errors. They are most of the work, and the same at every sensitivity."""

    def __init__(
        self, times: Sequence[datetime], values: Sequence[float | None], skipped: Collection[datetime]
    ) -> None:
        if len(times) != len(values):
            raise ValueError(f"There are {len(times)} times but {len(values)} values.")
        holidays = set(skipped)
        numbers = np.array([math.nan if value is None else value for value in values], dtype=float)
        learned = (np.abs(numbers) <= _LARGEST) & np.array([each not in holidays for each in times], dtype=bool)
        numbers[~learned] = 0
        self._learned = learned
        self._stretches: list[_Stretch] = []
        seconds = wall_clock(times)
        known_steps = steps(seconds)
        launches = {step: _launch(numbers, learned, step) for step in set(known_steps)}
        origins = [launches[step][0] * (index > launches[step][1]) for index, step in enumerate(known_steps)]
        been_negative = accumulate((numbers < 0).tolist(), or_, initial=False)
        usable = [value if learn else None for value, learn in zip(numbers.tolist(), learned.tolist(), strict=True)]
        end = 0
        # When the step turns out otherwise, a launch is plain or the first negative value comes, all is read again.
        for (step, origin, signed), points in groupby(zip(known_steps, origins, been_negative, strict=False)):
            end += len(list(points))
            part, noise = slice(origin, end), None
            if end > least_history(step):
                forecasts = forecast_all(step, times[part], seconds[part], usable[part], signed=signed)
                noise = Noise(numbers[part], learned[part], forecasts, step, signed=signed)
            self._stretches.append(_Stretch(origin, end, noise))

    def judgements(self, sensitivity: Sensitivity) -> list[Judgement]:
        found: list[Judgement] = []
        for origin, end, noise in self._stretches:
            if noise is None:
                found += [_TOO_EARLY] * (end - len(found))
            else:
                found += _judge(self._learned[origin:end], noise, _SCALES[sensitivity])[len(found) - origin :]
        return found


def _launch(values: Values, learned: Flags, step: int) -> tuple[int, int]:
    """Where a series that opens with zeros really begins, and the point that makes this plain; or else 0 and 0.

    At steps under a day, opening zeros may be only a night.
    """
    first, count = int((values != 0).argmax()), least_history(step)
    following = first + np.flatnonzero(learned[first:])[:count]
    lasting = len(following) == count and np.count_nonzero(values[following]) > 0.7 * count
    if step >= DAY and learned[:first].any() and lasting:
        return first, int(following[-1])
    return 0, 0


def _judge(learned: Flags, noise: Noise, scale: float) -> list[Judgement]:
    below, above = sides(noise, scale)
    values, expected = noise.values, noise.expected
    low, high = np.maximum(expected - below.width, -np.inf if noise.signed else 0), expected + above.width
    anomalous = learned & ((values < low) | (values > high))
    miss, rose = np.abs(values - expected), values > expected
    width = np.where(rose, above.width, np.where(anomalous, expected - low, below.width)) + 1e-200
    record = np.maximum(RECORD_MARGIN * np.where(rose, above.record, below.record), 1.01 * width)
    beyond = np.where(miss < record, 1 + (miss - width) / (record - width), 1 + miss / record)
    scores = learned * np.where(anomalous, np.clip(beyond, 1 + 1e-9, _HIGHEST_SCORE), np.minimum(miss / width, 1))
    columns = (each.tolist() for each in (expected, low, high, scores, anomalous))
    early = int((noise.windows.known < least_history(noise.step)).sum())
    return [_TOO_EARLY] * early + list(map(Judgement._make, zip(*columns, strict=True)))[early:]
