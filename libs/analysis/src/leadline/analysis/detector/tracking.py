"""Follows a series' level and trend, and how each slot of one rhythm differs from that level."""

from collections import deque
from collections.abc import Sequence
from statistics import fmean, median

_CYCLES = 12
_BRISK, _QUICK = 0.3, 0.9

Three = tuple[float, float, float]


class Tracker:
    """Forecasts with no rhythm. `forecast` must come before `learn` for each point."""

    def __init__(self, memory: int, *, signed: bool, trended: bool = True) -> None:
        self._memory, self._signed, self._trended = memory, signed, trended
        self._count = 0
        self._level = self._trend = self._ahead = self._former = self._former_trend = 0.0
        # What the brisk and the quick forecast add to the steady level.
        self._brisk = self._quick = 0.0
        # A slot's effect multiplies the level, unless the series has been negative; then it adds to it.
        self._neutral = self._effect = 0.0 if signed else 1.0
        self._usual_effect = 1.0
        self._levels: deque[float] = deque(maxlen=3)

    def forecast(self, index: int, elapsed: float) -> Three | None:
        """Steady, brisk and quick: they differ in how closely they follow the last few points. None for a new slot."""
        level = self._ahead = self._level + self._trend * elapsed
        effect = self._effect
        if self._signed:
            level += effect
            return level, level + self._brisk, level + self._quick
        return level * effect, (level + self._brisk) * effect, (level + self._quick) * effect

    def former(self) -> float:
        """The last forecast, had there been no shift."""
        return self._former + self._effect if self._signed else self._former * self._effect

    def learn(self, value: float, tamed: float, tolerance: float, elapsed: float, held: bool) -> None:
        """`tamed` is the value pulled to within the tolerance of the blended forecast."""
        level, effect = self._ahead, self._effect
        own = level + effect if self._signed else level * effect
        error = (value if abs(value - own) < abs(tamed - own) else tamed) - own
        if self._signed:
            weight = 1.0
            self._levels.append(value - effect)
        else:
            # A nearly closed slot says little about the level.
            self._usual_effect += 0.05 * (effect - self._usual_effect)
            divisor = max(effect, 0.6 * self._usual_effect, 1e-9)
            error, weight = error / divisor, effect / divisor
            if weight > 0.1:
                self._levels.append(value / effect)
        if self._count < self._memory:
            self._count += 1
        count = self._count
        if self._trended and count > 1:
            # With these gains, the level and trend are those of a least-squares line through the points so far.
            change = error * (4 * count - 2) / (count * (count + 1))
            self._trend += error * 6 / (count * (count + 1) * (elapsed if elapsed > 1 else 1))
        else:
            change = error * max(1 / count, 3 / self._memory)
        self._level = level + change
        if self._level < 0 and not self._signed:
            self._level = self._trend = 0.0
        if count > 1 and not held:
            self._brisk += _BRISK * (error - weight * self._brisk) - change
            self._quick += _QUICK * (error - weight * self._quick) - change

    def mark(self) -> None:
        """Keeps the level as the former one, in case the surprise that is starting becomes a shift."""
        self._former, self._former_trend = self._level, self._trend

    def shift(self) -> None:
        if self._levels:
            level = median(self._levels)
            if not self._signed and level < self._level:
                self._trend *= level / self._level
            self._level, self._brisk, self._quick = level, 0.0, 0.0

    def shift_back(self) -> None:
        self._level, self._trend, self._brisk, self._quick = self._former, self._former_trend, 0.0, 0.0


class MonthLengthTracker(Tracker):
    """For monthly totals, which are a tenth smaller in February."""

    def __init__(self, memory: int, lengths: Sequence[int]) -> None:
        super().__init__(memory, signed=False)
        self._lengths = lengths

    def forecast(self, index: int, elapsed: float) -> Three | None:
        self._effect = self._lengths[index] / 30
        return super().forecast(index, elapsed)


class RhythmTracker(Tracker):
    def __init__(self, memory: int, slots: Sequence[int], *, signed: bool, patience: int) -> None:
        """For `patience` points a shift may be a slot's own doing, such as a closed day in hourly data."""
        super().__init__(memory, signed=signed)
        self._slots, self._slot = slots, -1
        self._samples: dict[int, list[float]] = {}
        self._effects: dict[int, float] = {}
        self._first_cycle: dict[int, float] | None = {}
        self._previous_slot, self._previous_effect = -1, self._neutral
        self._patience, self._doubt = patience, 0

    def forecast(self, index: int, elapsed: float) -> Three | None:
        slot = self._slot = self._slots[index]
        if self._first_cycle and slot in self._first_cycle and slot != self._previous_slot:
            self._ahead, value = self._level, self._first_cycle[slot]
            return value, value, value
        self._effect = self._effects.get(slot, self._neutral)
        forecasts = Tracker.forecast(self, index, elapsed)
        return forecasts if slot in self._effects else None

    def is_new(self) -> bool:
        """Whether the last forecast rests on one or two cycles, too few to have earned its weight."""
        if self._first_cycle is not None:
            return self._slot in self._first_cycle
        return 0 < len(self._samples.get(self._slot, ())) < 3

    def learn(self, value: float, tamed: float, tolerance: float, elapsed: float, held: bool) -> None:
        if self._first_cycle is not None and self._extend_first_cycle(self._first_cycle, value):
            return
        if self._slot in self._effects:
            Tracker.learn(self, value, tamed, tolerance, elapsed, held)
        level = self._level
        if self._doubt:
            self._doubt -= 1
            level = self._former
        if self._signed:
            self._sample(value - level, tolerance)
        elif level * 50 > value >= 0:
            self._sample(value / level, tolerance / level)

    def _extend_first_cycle(self, cycle: dict[int, float], value: float) -> bool:
        slot, previous = self._slot, self._previous_slot
        self._previous_slot = slot
        if slot in cycle and slot != previous:
            if self._signed or self._level > 0:
                self._effects = {s: v - self._level if self._signed else v / self._level for s, v in cycle.items()}
                self._samples = {s: [effect] for s, effect in self._effects.items()}
                self._first_cycle, self._effect = None, self._effects[slot]
                return False
            cycle.clear()
            self._count = 0
        cycle[slot] = value
        self._count += 1
        self._level += (value - self._level) / self._count
        return True

    def _sample(self, effect: float, tolerance: float) -> None:
        """A slot's effect is the mean of the samples that agree with most of its last five."""
        samples = self._samples.setdefault(self._slot, [])
        samples.append(effect)
        if len(samples) > _CYCLES:
            del samples[0]
        if len(samples) > 2:
            last = sorted(samples[-5:])
            middle = last[len(last) // 2]
            low, high = middle - tolerance, middle + tolerance
            agreed = [each for each in samples if low <= each <= high]
            effect = sum(agreed) / len(agreed)
        elif abs(samples[0] - effect) > 2 * tolerance:
            effect = min(samples, key=lambda each: abs(each - self._previous_effect))
        else:
            effect = fmean(samples)
        self._effects[self._slot] = self._previous_effect = effect

    def mark(self) -> None:
        if not self._doubt:
            super().mark()

    def shift(self) -> None:
        if self._first_cycle is None:
            self._doubt = self._doubt or self._patience
            super().shift()

    def shift_back(self) -> None:
        if self._first_cycle is None:
            self._doubt = 0
            super().shift_back()
