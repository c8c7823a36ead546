"""What every part of a report is written with."""

from dataclasses import dataclass, field
from decimal import Decimal

from leadline.contracts.outlines import Frame
from leadline.contracts.reports import Change
from leadline.contracts.results import QueryResult
from leadline.report.insights.moves import Lengths, Move
from leadline.report.insights.rules import RuleBook
from leadline.report.insights.series import Episode
from leadline.report.wording import Words, capitalised, percent


@dataclass(frozen=True)
class Teller(Words):
    frame: Frame
    rules: RuleBook
    scope: list[str]
    """The filters that every query has."""
    results: list[QueryResult] = field(default_factory=list)

    def cite(self, result: QueryResult) -> int:
        """Its number in the report's list of queries."""
        for number, other in enumerate(self.results, 1):
            if (other.query, other.sql) == (result.query, result.sql):
                return number
        self.results.append(result.model_copy(update={"chart": None}))
        return len(self.results)

    def subtitle(self, result: QueryResult, *parts: str | None) -> str:
        """With the filters that the report's heading does not have."""
        return " · ".join(
            filter(None, (*parts, *(each for each in result.understood.filters if each not in self.scope)))
        )

    def size(self, move: Move) -> str:
        """Of a change: in points for a percentage, and as an amount where it grew from nothing."""
        change = abs(move.change or Decimal(0))
        if move.column.format == "percent":
            return self.say("short_points", value=percent(change).removesuffix("%"))
        return self.number(change, move.column) if move.rate is None else percent(move.rate)

    def change(self, name: str, move: Move) -> Change | None:
        if move.change is None:
            return None
        if not move.change:
            return Change(shown=self.size(move), direction="flat", tone="neutral")
        is_up = move.change > 0
        tone = self.rules.tone(name, move.column.label, is_up)
        return Change(shown=f"{'+' if is_up else '−'}{self.size(move)}", direction="up" if is_up else "down", tone=tone)

    def name(self, move: Move) -> str:
        labels = self.say("comma").join(map(str, move.labels))
        return self.say("of_group", metric=move.column.label, group=labels) if labels else move.column.label

    def subject(self, move: Move) -> str:
        return capitalised(self.name(move))

    def moved(self, move: Move) -> str:
        values = {"metric": self.subject(move), "value": self.amount(move.value, move.column)}
        if move.change is None:
            return self.say("was", **values)
        if not move.change:
            return self.say("stayed", **values)
        baseline = self.amount(move.baseline, move.column)
        key = "rose" if move.change > 0 else "fell"
        key = key if move.rate is not None or move.column.format == "percent" else f"{key}_to"
        return self.say(key, size=self.size(move), baseline=baseline, **values)

    def by_the_day(self, move: Move) -> str:
        """March has a tenth more days than February."""
        if not ((lengths := move.lengths) and move.value is not None and move.baseline and move.rate is not None):
            return ""
        rate = Move([], move.column, move.value / lengths.own, move.baseline / lengths.before).rate or 0
        each = self.say("a_week" if lengths.unit == "weeks" else "a_day")
        key = "daily_rose" if rate >= 0 else "daily_fell"
        return self.say(key, size=percent(rate), own=self.length(lengths), before=lengths.before, each=each)

    def length(self, lengths: Lengths) -> str:
        return self.say(f"count_of_{lengths.unit}", count=lengths.own)

    def unusual(self, episode: Episode) -> str:
        worst, series, say = episode.worst, episode.series, self.say
        return say(
            "unusual_run" if episode.points[1:] else "unusual_one",
            metric=self.subject(Move([series.segment] if series.segment else [], series.column, None, None)),
            side=say("low" if episode.is_low else "high"),
            days=self.days(episode.days, with_year=False),
            value=self.amount(worst.cell, series.column),
            bucket=self.bucket(worst.start, series.grain),
            expected=self.estimate(worst.expected or 0, series.column),
        )
