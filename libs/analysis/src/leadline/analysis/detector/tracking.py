"""Follows a series' level and trend, and how each slot of one rhythm differs from that level.

This runs for every point of every series. So counts are floats, `max` is written out, and a rhythm has a tracker
rather than being one: the interpreter is much quicker where each line always meets the same types.
"""

from collections import deque
from collections.abc import Sequence
from statistics import median

_CYCLES = 12
_BRISK, _QUICK = 0.3, 0.9

Three = tuple[float, float, float]


class Tracker:
    """Forecasts with no rhythm. `forecast` must come before `learn` for each point."""

    def __init__(self, memory: int, *, signed: bool, trended: bool = True) -> None:
        self._memory, self._least_gain, self._signed, self._trended = float(memory), 3 / memory, signed, trended
        self.count = self.level = self.ahead = self.former_level = self._trend = self._former_trend = 0.0
        # What the brisk and the quick forecast add to the steady level.
        self._brisk = self._quick = 0.0
        # A slot's effect multiplies the level, unless the series has been negative; then it adds to it.
        self.effect = 0.0 if signed else 1.0
        self._usual_effect = 1.0
        self._levels: deque[float] = deque(maxlen=3)

    def forecast(self, index: int, elapsed: float) -> Three:
        """Steady, brisk and quick: they differ in how closely they follow the last few points."""
        level = self.ahead = self.level + self._trend * elapsed
        effect = self.effect
        if self._signed:
            level += effect
            return level, level + self._brisk, level + self._quick
        return level * effect, (level + self._brisk) * effect, (level + self._quick) * effect

    def former(self) -> float:
        """The last forecast, had there been no shift."""
        return self.former_level + self.effect if self._signed else self.former_level * self.effect

    def learn(self, value: float, tamed: float, tolerance: float, elapsed: float, held: bool) -> None:
        """`tamed` is the value pulled to within the tolerance of the blended forecast."""
        level, effect, signed = self.ahead, self.effect, self._signed
        own = level + effect if signed else level * effect
        error = (value if value != tamed and abs(value - own) < abs(tamed - own) else tamed) - own
        if signed:
            weight = 1.0
            self._levels.append(value - effect)
        else:
            # A nearly closed slot says little about the level.
            usual = self._usual_effect = self._usual_effect + 0.05 * (effect - self._usual_effect)
            divisor = effect if effect > 0.6 * usual and effect > 1e-9 else max(effect, 0.6 * usual, 1e-9)
            error, weight = error / divisor, effect / divisor
            if weight > 0.1:
                self._levels.append(value / effect)
        if (count := self.count) < self._memory:
            count = self.count = count + 1.0
        if self._trended and count > 1.0:
            # With these gains, the level and trend are those of a least-squares line through the points so far.
            pairs = count * (count + 1.0)
            change = error * (4.0 * count - 2.0) / pairs
            self._trend += error * 6.0 / (pairs * elapsed if elapsed > 1.0 else pairs)
        else:
            change = error * (gain if (gain := 1.0 / count) > self._least_gain else self._least_gain)
        level = self.level = level + change
        if level < 0.0 and not signed:
            self.level = self._trend = 0.0
        if count > 1.0 and not held:
            self._brisk += _BRISK * (error - weight * self._brisk) - change
            self._quick += _QUICK * (error - weight * self._quick) - change

    def mark(self) -> None:
        """Keeps the level as the former one, in case the surprise that is starting becomes a shift."""
        self.former_level, self._former_trend = self.level, self._trend

    def shift(self) -> None:
        if self._levels:
            level = median(self._levels)
            if not self._signed and level < self.level:
                self._trend *= level / self.level
            self.level, self._brisk, self._quick = level, 0.0, 0.0

    def shift_back(self) -> None:
        self.level, self._trend, self._brisk, self._quick = self.former_level, self._former_trend, 0.0, 0.0


class MonthLengthTracker(Tracker):
    """For monthly totals, which are a tenth smaller in February."""

    def __init__(self, memory: int, lengths: Sequence[int]) -> None:
        super().__init__(memory, signed=False)
        self._lengths = lengths

    def forecast(self, index: int, elapsed: float) -> Three:
        self.effect = self._lengths[index] / 30
        return super().forecast(index, elapsed)


class RhythmTracker:
    def __init__(self, memory: int, slots: Sequence[int], *, signed: bool, patience: int) -> None:
        """For `patience` points a shift may be a slot's own doing, such as a closed day in hourly data."""
        self._line, self._signed = Tracker(memory, signed=signed), signed
        self._slots, self._slot = slots, -1
        self._samples: dict[int, list[float]] = {}
        self._effects: dict[int, float] = {}
        self._first_cycle: dict[int, float] | None = {}
        self._neutral = self._previous_effect = self._line.effect
        self._previous_slot, self._patience, self._doubt = -1, patience, 0

    def forecast(self, index: int, elapsed: float) -> Three | None:
        """None for a new slot."""
        line, slot = self._line, self._slots[index]
        self._slot = slot
        if self._first_cycle and slot in self._first_cycle and slot != self._previous_slot:
            line.ahead, value = line.level, self._first_cycle[slot]
            return value, value, value
        if (effect := self._effects.get(slot)) is None:
            line.effect = self._neutral
            return None
        line.effect = effect
        return line.forecast(index, elapsed)

    def former(self) -> float:
        return self._line.former()

    def is_new(self) -> bool:
        """Whether the last forecast rests on one or two cycles, too few to have earned its weight."""
        if self._first_cycle is not None:
            return self._slot in self._first_cycle
        return 0 < len(self._samples.get(self._slot, ())) < 3

    def learn(self, value: float, tamed: float, tolerance: float, elapsed: float, held: bool) -> None:
        if self._first_cycle is not None and self._extend_first_cycle(self._first_cycle, value):
            return
        line = self._line
        if self._slot in self._effects:
            line.learn(value, tamed, tolerance, elapsed, held)
        level = line.level
        if self._doubt:
            self._doubt -= 1
            level = line.former_level
        if self._signed:
            self._sample(value - level, tolerance)
        elif level * 50.0 > value >= 0.0:
            self._sample(value / level, tolerance / level)

    def _extend_first_cycle(self, cycle: dict[int, float], value: float) -> bool:
        line, slot, previous = self._line, self._slot, self._previous_slot
        self._previous_slot = slot
        if slot in cycle and slot != previous:
            if self._signed or line.level > 0:
                self._effects = {s: v - line.level if self._signed else v / line.level for s, v in cycle.items()}
                self._samples = {s: [effect] for s, effect in self._effects.items()}
                self._first_cycle, line.effect = None, self._effects[slot]
                return False
            cycle.clear()
            line.count = 0.0
        cycle[slot] = value
        line.count += 1
        line.level += (value - line.level) / line.count
        return True

    def _sample(self, effect: float, tolerance: float) -> None:
        """A slot's effect is the mean of the samples that agree with most of its last five."""
        samples = self._samples.setdefault(self._slot, [])
        samples.append(effect)
        if (count := len(samples)) > _CYCLES:
            del samples[0]
        if count > 2:
            last = samples[-5:]
            last.sort()
            middle = last[2 if count > 3 else 1]
            low, high, total, agreed = middle - tolerance, middle + tolerance, 0.0, 0.0
            for each in samples:
                if low <= each <= high:
                    total, agreed = total + each, agreed + 1.0
            effect = total / agreed
        elif abs(samples[0] - effect) > 2.0 * tolerance:
            effect = min(samples, key=self._distance_from_previous)
        else:
            effect = (samples[0] + effect) / 2.0
        self._effects[self._slot] = self._previous_effect = effect

    def _distance_from_previous(self, effect: float) -> float:
        return abs(effect - self._previous_effect)

    def mark(self) -> None:
        if not self._doubt:
            self._line.mark()

    def shift(self) -> None:
        if self._first_cycle is None:
            self._doubt = self._doubt or self._patience
            self._line.shift()

    def shift_back(self) -> None:
        if self._first_cycle is None:
            self._doubt = 0
            self._line.shift_back()
