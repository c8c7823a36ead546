"""Works out a series' step from its times, and what follows from the step: its rhythms, and how wary to be."""

from calendar import monthrange
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from statistics import median_low

MINUTE, HOUR, DAY = 60, 3600, 86_400
WEEK, MONTH = 7 * DAY, 2_629_746
_STEPS = (
    *(1, 10),
    *(MINUTE * count for count in (1, 2, 5, 10, 15, 20, 30)),
    *(HOUR * count for count in (1, 2, 3, 4, 6, 8, 12)),
    *(DAY, WEEK, MONTH, 3 * MONTH, 12 * MONTH),
)


@dataclass(frozen=True)
class Pace:
    """Lengths are in points, and widths in standard errors. Shorter steps give more chances of a false alert."""

    memory: int
    """Of the level and the trend."""
    window: int
    """Of the errors that set the band."""
    grace: int
    """For how long after a shift a return to the former level is no surprise."""
    fall: float
    rise: float
    lasting: float | None
    """The width for three errors in a row, where they are judged together."""
    spike: float
    """The width for a series that often spikes, in multiples of the error that one point in ten exceeds."""
    plunge: float
    """The width for one that often plunges too, in multiples of the fall that one point in a hundred exceeds."""
    least_rise: float
    """As a share of the expected value."""


_DAYS = Pace(memory=40, window=180, grace=14, fall=2.7, rise=3.3, lasting=None, spike=5, plunge=0, least_rise=0)
_WEEKS = replace(_DAYS, grace=6, fall=2.5, rise=2.7)
_HOURS = Pace(memory=336, window=504, grace=36, fall=5, rise=6, lasting=3.3, spike=4.5, plunge=2.5, least_rise=0.2)
_MINUTES = Pace(memory=1344, window=2016, grace=144, fall=8, rise=10, lasting=6, spike=30, plunge=4, least_rise=0)


def pace_of(step: int) -> Pace:
    return _WEEKS if step > DAY else _DAYS if step == DAY else _HOURS if step >= HOUR else _MINUTES


def least_history(step: int) -> int:
    """Enough points to have seen a whole day of hours, or a whole week of days."""
    return 4 if step > DAY else min(max(DAY // step, 7), 24)


def wall_clock(times: Sequence[datetime]) -> list[int]:
    """Seconds since a Monday's midnight, ignoring any zone: people keep their habits when the clocks change."""
    return [(each.toordinal() - 1) * DAY + each.hour * HOUR + each.minute * MINUTE + each.second for each in times]


def steps(seconds: Sequence[int]) -> list[int]:
    """The step as known at each point. It is reviewed whenever the history has doubled."""
    found = [DAY]
    while (start := len(found)) < len(seconds):
        gaps = [gap for i in range(start // 2, start) if (gap := seconds[i + 1] - seconds[i]) > 0]
        usual = median_low(gaps or found[-1:])
        found += [min(_STEPS, key=lambda step: max(step / usual, usual / step))] * start
    return found[: len(seconds)]


def rhythms(step: int, times: Sequence[datetime], seconds: Sequence[int]) -> list[list[int]]:
    """For each rhythm that the step allows, the longest last, the slot that each point falls in."""
    if step > DAY:
        return [[each.month for each in times]] if MONTH <= step < 12 * MONTH else []
    # Slots are centred on the first point, so that times which wobble, or move with a clock change, keep theirs.
    width = max(step, MINUTE)
    offset = width // 2 - seconds[0] % width
    slots, daily = [(each + offset) // width for each in seconds], DAY // width
    weekly = [slot % (7 * daily) for slot in slots]
    if step == DAY:
        return [weekly]
    return [[slot % daily for slot in slots], [slot % daily + daily * (slot >= 5 * daily) for slot in weekly], weekly]


def month_lengths(times: Sequence[datetime]) -> list[int]:
    return [monthrange(each.year, each.month)[1] for each in times]
