"""A verdict on one value in one period, from that period and those before it."""

import math
import operator
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from statistics import mean, median, median_low
from typing import NamedTuple

from leadline.analysis.arrivals import WEEKS
from leadline.contracts.alerts import Against, Reading, Test, Verdict
from leadline.watcher.supply import Figure, Forecast, Line, Supply
from leadline.watcher.timetable import Period
from leadline.watcher.watches import Watch

DOUBTFUL = (0.7, 2.0)
"""The scores between which a language model decides. Above them it cannot keep an alert back."""
_FEW_ROWS = {"threshold": 20, "change": 20, "agent_driven": 8}
"""The detector has learned how much a small value wobbles. A fixed margin has not."""
_SIGMAS = 3
_SLIVER = 0.005
_SLIGHT = 0.01
"""However steady an amount is, a smaller miss is no news. For a rate such as uptime, it may be."""
_NO_LINE, _NO_FIGURE = Line(), Figure(None)
_TESTS: dict[Test, Callable[[float, float], bool]] = {
    "gt": operator.gt,
    "gte": operator.ge,
    "lt": operator.lt,
    "lte": operator.le,
    "eq": lambda value, threshold: math.isclose(value, threshold, rel_tol=1e-12),
}


class Opinion(NamedTuple):
    is_alert: bool
    reason: str


@dataclass
class Judge:
    watch: Watch
    supply: Supply
    lines: dict[str, Line]
    first: Period
    last: Period
    opinions: dict[tuple[Period, str], Opinion] = field(default_factory=dict)
    _forecasts: dict[str, Forecast] = field(default_factory=dict)

    def value(self, period: Period, of: str) -> float | None:
        if self.supply.arrival(period).state not in ("arrived", "closed") or period.start < self.first.start:
            return None
        value = self._figure(period, of).value
        return self.watch.profile.without_rows if value is None else value

    def read(self, period: Period, of: str) -> Reading:
        value, condition = self.value(period, of), self.watch.rule.condition
        reading = Reading(start=period.start, end=period.end, of=of, verdict="ok", value=value)
        if excuse := self._excuse(period, value):
            reading.verdict = excuse
            return reading
        assert value is not None
        if condition.kind == "change":
            self._judge_change(reading, period, value)
        elif condition.kind == "agent_driven":
            self._judge_by_forecast(reading, period, value)
        elif condition.op and _TESTS[condition.op](value, condition.threshold or 0):
            reading.verdict = "breach"
        if reading.verdict == "breach":
            reading.verdict = self._doubt(period, of, value) or "breach"
        return reading

    def has_stayed(self, period: Period, first: Reading) -> bool:
        """Whether the value is still where its incident took it, and only the baseline has followed."""
        condition, of = self.watch.rule.condition, first.of
        value = self.value(period, of)
        if condition.kind == "threshold" or value is None or first.value is None or first.expected is None:
            return False
        against = condition.against if condition.kind == "change" else self.watch.same_slot
        before = next(
            (found for found in self._baselines(period, of, against, 60) if found[0].start < first.start), None
        )
        if before is None or not before[1]:
            return False
        moved, then = (value - before[1]) / abs(before[1]), first.value - first.expected
        if condition.kind == "change":
            return moved * then > 0 and self._has_changed(value, before[1])
        return moved * then > 0 and abs(moved * first.expected) > abs(then) / 2

    def usual(self, period: Period, of: str) -> list[tuple[Period, float]]:
        return list(self._baselines(period, of, self.watch.same_slot, WEEKS))

    def _excuse(self, period: Period, value: float | None) -> Verdict | None:
        state, condition = self.supply.arrival(period).state, self.watch.rule.condition
        if state == "late" or state == "missing":
            return state
        # A ceiling holds on any day. What a quiet day excuses is a low figure, or a comparison with a busy one.
        if condition.op not in ("gt", "gte") or value is None:
            if self.supply.is_holiday(period):
                return "holiday"
            if state == "closed":
                return "closed"
        return "no_value" if value is None else None

    def _doubt(self, period: Period, of: str, value: float) -> Verdict | None:
        rule = self.watch.rule
        if not value and rule.grain in ("hour", "day"):
            earlier = [not figure for _, figure in self.usual(period, of)]
            if earlier and mean(earlier) > 0.6:
                return "closed"
        is_a_volume = rule.condition.kind == "threshold" and self.watch.profile.without_rows is not None
        return "too_small" if rule.dimension and not is_a_volume and self._is_tiny(period, of, value) else None

    def _is_tiny(self, period: Period, of: str, value: float) -> bool:
        earlier = self.usual(period, of)
        if self.watch.metric.adds_up:
            size = max(abs(value), median([abs(figure) for _, figure in earlier] or [0]))
            if size < _SLIVER * sum(abs(self.value(period, other) or 0) for other in self.lines):
                return True
        if not self.watch.profile.counts:
            return False
        rows = [self._figure(other, of).rows or 0 for other, _ in earlier]
        own = self._figure(period, of).rows or 0
        # In a table of daily totals, one row says nothing of how much is behind it.
        usual, times = Counter(rows).most_common(1)[0] if rows else (own, 0)
        if usual and times >= 0.75 * len(rows) and self._has_steady_rows(period):
            return False
        lump = min(table.lump(period.start.date()) for table in self.supply.tables.values())
        found, expected = own / lump, mean(rows or [0]) / lump
        is_beyond_chance = abs(found - expected) > _SIGMAS * math.sqrt(max(expected, found, 1))
        return max(found, expected) < _FEW_ROWS[self.watch.rule.condition.kind] and not is_beyond_chance

    def _has_steady_rows(self, period: Period) -> bool:
        slots = (self.watch.timetable.earlier(period, self.watch.same_slot, n) for n in range(1, WEEKS + 1))
        earlier = [slot for slot in slots if slot and self.supply.arrival(slot).state == "arrived"]
        totals = Counter(sum(self._figure(other, of).rows or 0 for of in self.lines) for other in earlier)
        return not totals or totals.most_common(1)[0][1] >= 0.75 * len(earlier)

    def _judge_change(self, reading: Reading, period: Period, value: float) -> None:
        condition = self.watch.rule.condition
        baselines = self._baselines(period, reading.of, condition.against, self.watch.baseline_tries)
        baseline, expected = next(baselines, (None, 0.0))
        if baseline is None or not expected:
            reading.verdict = "no_baseline"
            return
        if condition.direction == "both" and self._has_changed(value, expected):
            # The way back from a one-off would otherwise be a second alert.
            other, before = next(baselines, (baseline, 0.0))
            if before and self._has_changed(expected, before) and not self._has_changed(value, before):
                baseline, expected = other, before
        margin = abs(expected) * (condition.percent or 0) / 100
        reading.expected, reading.baseline_start = expected, baseline.start
        reading.low = expected - margin if condition.direction != "rise" else None
        reading.high = expected + margin if condition.direction != "fall" else None
        evened = self._evened(value, period, self.supply.size(baseline))
        if self._has_changed(value, expected) and self._has_changed(evened, expected):
            reading.verdict = "breach"

    def _has_changed(self, value: float, baseline: float) -> bool:
        percent = 100 * (value - baseline) / abs(baseline)
        return self.is_wanted(percent) and abs(percent) >= (self.watch.rule.condition.percent or 0) * (1 - 1e-12)

    def is_wanted(self, move: float) -> bool:
        return self.watch.rule.condition.direction in ("both", "rise" if move > 0 else "fall")

    def _judge_by_forecast(self, reading: Reading, period: Period, value: float) -> None:
        found = self._forecast(reading.of).get(period.start)
        if found is None or found.expected is None or found.low is None or found.high is None:
            reading.verdict = "no_baseline"
            return
        slight = 0 if self.watch.metric.format == "percent" else _SLIGHT * abs(found.expected)
        low, high = min(found.low, found.expected - slight), max(found.high, found.expected + slight)
        reading.expected, reading.low, reading.high, reading.score = found.expected, low, high, found.score
        reading.judged_by = "detector"
        evened = self._evened(value, period, self._usual_size)
        is_slight = abs(value - found.expected) <= slight
        if is_slight or not self.is_wanted(value - found.expected) or (evened != value and low <= evened <= high):
            return
        is_alert = found.anomalous
        if opinion := self.opinions.get((period, reading.of)):
            reading.judged_by = "model" if found.score < DOUBTFUL[1] else "detector"
            is_alert = opinion.is_alert if found.score < DOUBTFUL[1] else is_alert
        reading.verdict = "breach" if is_alert else "ok"

    def _evened(self, value: float, period: Period, size: float) -> float:
        """A total over a day of 23 hours, or a month of 28 days, as if the period were of that size."""
        return value * (size / self.supply.size(period)) if self.watch.metric.adds_up else value

    def _forecast(self, of: str) -> Forecast:
        if of not in self._forecasts:
            from leadline.analysis.detector.detecting import Study

            rule, supply, figures = self.watch.rule, self.supply, self.lines.get(of, _NO_LINE).figures
            # The time before the first value is no history: a new shop did not sell nothing for months.
            born = min(figures, default=self.last.end) if rule.dimension else self.first.start
            periods = [period for period in supply.periods(self.first, self.last) if period.start >= born]
            values = tuple(self.value(period, of) for period in periods)
            if (key := (self.last, values)) not in supply.studies:
                times = [period.start if rule.grain == "hour" else period.on_the_wall[0] for period in periods]
                skipped = {when for when, period in zip(times, periods, strict=True) if supply.is_holiday(period)}
                supply.studies[key] = Study(times, values, skipped), {}
            study, forecasts = supply.studies[key]
            if (sensitivity := rule.condition.sensitivity) not in forecasts:
                starts = (period.start for period in periods)
                forecasts[sensitivity] = dict(zip(starts, study.judgements(sensitivity), strict=True))
            self._forecasts[of] = forecasts[sensitivity]
        return self._forecasts[of]

    def _baselines(self, period: Period, of: str, against: Against, tries: int) -> Iterator[tuple[Period, float]]:
        supply = self.supply
        for times in range(1, tries + 1):
            other = self.watch.timetable.earlier(period, against, times)
            is_usable = other and other >= self.first and supply.arrival(other).state == "arrived"
            if other and is_usable and not supply.is_holiday(other) and (value := self.value(other, of)) is not None:
                yield other, value

    def _figure(self, period: Period, of: str) -> Figure:
        return self.lines.get(of, _NO_LINE).figures.get(period.start, _NO_FIGURE)

    @cached_property
    def _usual_size(self) -> float:
        return median_low(self.supply.size(self.watch.timetable.step(self.last, -n)) for n in range(13))
