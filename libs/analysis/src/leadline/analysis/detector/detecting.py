"""Judges each point of a series from the points before it."""

from collections import defaultdict, deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from statistics import median
from typing import Literal

Sensitivity = Literal["low", "normal", "high"]
_WIDTHS = {"low": 5.0, "normal": 4.0, "high": 3.0}


@dataclass(frozen=True)
class Judgement:
    expected: float | None
    """None while there is too little history to say."""
    low: float | None
    high: float | None
    score: float
    """Comparable across series: 1 is the band's edge, and 0 if the point was not judged."""
    anomalous: bool


def detect(
    times: Sequence[datetime],
    values: Sequence[float | None],
    *,
    sensitivity: Sensitivity = "normal",
    skipped: Collection[datetime] = (),
) -> list[Judgement]:
    """A value of None, or one at a skipped time, is neither judged nor learned from."""
    slots: dict[tuple[int, time], deque[float]] = defaultdict(lambda: deque(maxlen=4))
    recent: deque[float] = deque(maxlen=4)
    errors: deque[float] = deque(maxlen=60)
    judgements, signed = [], False
    for when, value in zip(times, values, strict=True):
        slot = slots[when.weekday(), when.time()]
        expected = median(slot if len(slot) > 1 else recent) if recent else None
        usable = value is not None and when not in skipped
        if expected is None or len(errors) < 4:
            judgements.append(Judgement(None, None, None, 0.0, False))
        else:
            width = _WIDTHS[sensitivity] * max(1.48 * median(errors), 0.005 * abs(expected), 1e-9)
            score = abs(value - expected) / width if usable and value is not None else 0.0
            low = expected - width if signed else max(expected - width, 0.0)
            judgements.append(Judgement(expected, low, expected + width, score, score > 1))
        if usable and value is not None:
            if expected is not None:
                errors.append(abs(value - expected))
            slot.append(value)
            recent.append(value)
            signed |= value < 0
    return judgements
