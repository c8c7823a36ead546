"""All that was found out about one move, and the verdict that follows from it."""

from dataclasses import dataclass, field
from functools import cached_property

from leadline.analyst.causes import Suspect
from leadline.analyst.cube import Cube
from leadline.analyst.evidence import Few, days_in
from leadline.analyst.gaps import Gap
from leadline.analyst.segments import Segments
from leadline.analyst.usual import Usual
from leadline.contracts.analysis import Contribution, Dimension, Factor, Verdict
from leadline.contracts.breakdown import Breakdown
from leadline.contracts.calendar import CalendarEntry
from leadline.contracts.results import QueryResult

_MOSTLY = 0.6
_MISSED = 0.2


def mix_of(dimension: Dimension) -> float:
    return sum(item.mix_effect or 0 for item in dimension.contributions)


def _has_steady_values(dimension: Dimension) -> bool:
    """Where values replace each other, or share what is counted, a shift of weight explains nothing."""
    return not (dimension.shares_things or {"new", "vanished"} <= {item.kind for item in dimension.contributions})


@dataclass
class Case:
    breakdown: Breakdown
    segments: Segments
    cube: Cube | None
    current: float | None
    baseline: float | None
    change: float | None
    usual: Usual | None = None
    """None if either period has no value, or begins before the data."""
    dimensions: list[Dimension] = field(default_factory=list)
    suspects: list[Suspect] = field(default_factory=list)
    asides: list[Suspect] = field(default_factory=list)
    gap: tuple[Gap, QueryResult] | None = None
    few: Few | None = None
    factors: tuple[list[Factor], QueryResult] | None = None
    calendar: list[CalendarEntry] = field(default_factory=list)

    @property
    def change_rate(self) -> float | None:
        return self.change / abs(self.baseline) if self.change is not None and self.baseline else None

    @property
    def begins_late(self) -> bool:
        """Whether the data lacks a good part of either period's start."""
        overall = self.breakdown.overall
        periods = (overall.understood.period, *overall.understood.compared_with)
        first = overall.data_from
        return any(first and p and p.start and (first - p.start).days >= _MISSED * days_in(p) for p in periods)

    @cached_property
    def uneven(self) -> list[int]:
        cube, change = self.cube, self.change
        return [at for at in cube.varied if not cube.is_even(at, change)] if cube and change else []

    @cached_property
    def mix(self) -> Dimension | None:
        """The dimension whose shifting weights make most of a ratio's change."""
        change = self.change
        if not change or sum(suspect.cause.share or 0 for suspect in self.suspects) >= _MOSTLY:
            return None
        best = max(
            filter(_has_steady_values, self.dimensions), key=lambda dimension: mix_of(dimension) / change, default=None
        )
        return best if best and mix_of(best) / change >= _MOSTLY else None

    @cached_property
    def verdict(self) -> Verdict:
        usual = self.usual
        if usual is None or self.gap:
            return "incomplete_data"
        if self.few:
            return "few_things"
        if usual.is_unusual and self.mix:
            return "mix"
        if self.suspects:
            return "cause"
        if usual.is_unusual:
            return "spread_evenly" if self.cube and self.cube.varied and not self.uneven else "unexplained"
        is_rhythm = (
            self.breakdown.crosses_weekdays and usual.has_rhythm and abs(usual.excess) < _MOSTLY * abs(usual.typical)
        )
        return "weekly_rhythm" if is_rhythm else "nothing_unusual"

    @property
    def causes(self) -> list[Suspect]:
        return self.suspects if self.verdict == "cause" else []

    @property
    def rest(self) -> Contribution | None:
        """All that is outside the causes."""
        assert self.cube
        rest = self.cube.everything
        for suspect in self.causes:
            rest = rest & ~suspect.mask
        return self.cube.contribution({}, self.cube.totals(rest)) if rest.any() else None

    @property
    def confidence(self) -> float:
        if self.causes:
            return self.causes[0].cause.confidence
        return self.usual.confidence if self.usual and self.verdict in ("few_things", "mix", "spread_evenly") else 0.0
