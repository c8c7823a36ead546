"""A series' weekly rhythm, direction and turning point. Each is claimed only where ranks alone make it plain."""

import math
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean, median

from leadline.report.insights.series import Point, Series

_WEEK = 7
_RECENT = 8
"""Weeks of a daily series, or buckets of another."""
_FEWEST_WEEKS = 4
_SPREAD = 0.1
_MOSTLY = 0.8
_SURE = 2.3
"""In standard errors."""
_SLIGHT = 0.005
_STEP = 0.1


@dataclass(frozen=True)
class Rhythm:
    highest: Point
    lowest: Point
    factors: dict[int, float]
    """Each weekday against an average day."""


@dataclass(frozen=True)
class Turn:
    kind: str
    """`step_up`, `step_down`, `peak` or `trough`."""
    at: Point
    size: float = 0


def rhythm_of(series: Series) -> Rhythm | None:
    points = series.points[-_RECENT * _WEEK :] if series.grain == "day" else []
    weeks = [points[end - _WEEK : end] for end in range(len(points), _WEEK - 1, -_WEEK)]
    shares = [
        {point.start.weekday(): (point.value or 0) / mean for point in week}
        for week in weeks
        if all(point.value is not None and point.value >= 0 for point in week)
        if (mean := fmean(point.value or 0 for point in week))
    ]
    if len(shares) < _FEWEST_WEEKS:
        return None
    factors = {day: median(week[day] for week in shares) for day in range(_WEEK)}
    high, low = max(factors, key=factors.__getitem__), min(factors, key=factors.__getitem__)
    is_steady = sum(week[high] > 1 > week[low] for week in shares) >= _MOSTLY * len(shares)
    days = {point.start.weekday(): point for point in points}
    return Rhythm(days[high], days[low], factors) if is_steady and factors[high] - factors[low] >= _SPREAD else None


def growth_of(series: Series) -> float | None:
    """The typical change in a week, or else in one bucket. 0 is no clear direction, and None is too little data."""
    lag = _WEEK if series.grain == "day" else 1
    recent = series.points[-_RECENT * lag :]
    lanes = [[(at, p.value) for at, p in enumerate(recent[day::lag]) if p.value and p.value > 0] for day in range(lag)]
    slopes = [math.log(b / a) / (j - i) for lane in lanes for (i, a), (j, b) in combinations(lane, 2)]
    if max(map(len, lanes)) < _FEWEST_WEEKS:
        return None
    # The seasonal Mann-Kendall test, and Sen's slope.
    balance = sum((slope > 0) - (slope < 0) for slope in slopes)
    spread = math.sqrt(sum(len(lane) * (len(lane) - 1) * (2 * len(lane) + 5) / 18 for lane in lanes))
    growth = math.expm1(median(slopes))
    return growth if abs(balance) >= _SURE * spread and abs(growth) >= _SLIGHT else 0.0


def turn_in(series: Series, rhythm: Rhythm | None) -> Turn | None:
    """The clearest among the shown points."""
    factors = rhythm.factors if rhythm else {}
    known = [
        (point, point.value / factor)
        for point in series.points
        if point.value is not None and (factor := factors.get(point.start.weekday(), 1)) > _SPREAD
    ]
    values, side = [value for _, value in known], 2 * _WEEK if series.grain == "day" else 6
    steps, bends = [], []
    for at in range(side, len(known) - side // 2 + 1):
        point, before, after = known[at][0], values[at - side : at], values[at : at + side]
        if point.start >= series.shown_from:
            if size := _step(before, after, values[-3:]):
                edge = abs(values[at] - values[at - 1])
                steps.append((edge, Turn("step_up" if size > 0 else "step_down", point, size)))
            rose, fell = _steadiness([*before, after[0]]), -_steadiness(after)
            if rose * fell > 0 and min(abs(rose), abs(fell)) >= _MOSTLY and len(after) >= side - side // 3:
                bends.append((math.copysign(1, rose) * after[0], Turn("peak" if rose > 0 else "trough", point)))
    return max(steps or bends, key=lambda item: item[0], default=(0, None))[1]


def _step(before: list[float], after: list[float], latest: list[float]) -> float:
    """The size of a change of level that came at once and has lasted, or 0."""
    old, new = median(before), median(after)
    if old <= 0 or abs(new - old) < _STEP * old:
        return 0
    middle, sign = (old + new) / 2, 1 if new > old else -1
    strays = sum(sign * (value - middle) > 0 for value in before) + sum(sign * (value - middle) < 0 for value in after)
    is_sudden = sign * (median(after[:3]) - median(before[-3:])) >= 0.7 * abs(new - old)
    is_clean = strays <= (len(before) + len(after)) // 20
    return new / old - 1 if is_clean and is_sudden and sign * (median(latest) - middle) > 0 else 0


def _steadiness(values: list[float]) -> float:
    """Kendall's tau against time: 1 for always rising, and -1 for always falling."""
    return fmean((b > a) - (b < a) for a, b in combinations(values, 2))
