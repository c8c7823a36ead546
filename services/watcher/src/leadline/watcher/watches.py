"""A rule together with what its metric is: which periods it needs, and when each is ripe."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from typing import get_args
from zoneinfo import ZoneInfo

from leadline.analysis.language import Say
from leadline.analysis.periods.calendar import DAY, HOUR, shift
from leadline.contracts.alerts import Against, Every, Rule
from leadline.contracts.errors import InvalidQuery
from leadline.contracts.profiles import Feed, Profile
from leadline.contracts.query import Filter, Grain, Query
from leadline.contracts.results import ColumnInfo
from leadline.watcher.timetable import Period, Timetable

_HABIT: dict[Every, int] = {"hour": 28 * 24, "day": 28, "week": 8, "month": 6}
_LEARNING: dict[Every, int] = {"hour": 35 * 24, "day": 182, "week": 104, "month": 36}


def hours_of(rule: Rule, period: Period | None = None) -> list[Filter]:
    """What cuts a whole day down to the part that is judged."""
    if period and rule.grain == "hour":
        return [Filter(field="hour_of_day", values=[period.start.hour])]
    return [Filter(field="hour_of_day", op="lt", values=[rule.until_hour])] if rule.until_hour else []


def query_of(rule: Rule, *, cut: bool = True) -> Query:
    return Query(
        metrics=[rule.metric],
        dimensions=[rule.dimension] if rule.dimension else [],
        filters=[*rule.filters, *(hours_of(rule) if cut else ())],
        related=rule.related,
        time=rule.time,
        grain=rule.grain,
    )


def require_watchable(rule: Rule, profile: Profile, say: Say) -> None:
    if profile.metric is None or not profile.feeds:
        raise InvalidQuery(say("one_number"))
    if profile.depends_on_period:
        raise InvalidQuery(say("depends_on_period"))
    if get_args(Grain).index(rule.grain) < get_args(Grain).index(profile.finest):
        raise InvalidQuery(say("too_fine", metric=profile.metric.label, unit=say(f"unit_{profile.finest}")))
    if rule.until_hour and not (profile.is_plain and all(feed.has_hours for feed in profile.feeds)):
        raise InvalidQuery(say("cannot_cut", metric=profile.metric.label))


@lru_cache(maxsize=16)
def _shared_timetable(grain: Every, zone: str, week_start: int, until_hour: int | None) -> Timetable:
    return Timetable(grain, ZoneInfo(zone), week_start, until_hour)


@dataclass(frozen=True, eq=False)
class Watch:
    rule: Rule
    profile: Profile

    @cached_property
    def timetable(self) -> Timetable:
        return _shared_timetable(self.rule.grain, self.profile.time_zone, self.profile.week_start, self.rule.until_hour)

    @property
    def metric(self) -> ColumnInfo:
        assert self.profile.metric
        return self.profile.metric

    @property
    def grace(self) -> timedelta:
        rule = self.rule
        usual = 1 if rule.grain == "hour" or rule.until_hour else 12
        return HOUR * (usual if rule.late_after_hours is None else rule.late_after_hours)

    @property
    def same_slot(self) -> Against:
        """How far back the last period of the same kind is."""
        return "week_ago" if self.rule.grain in ("hour", "day") else "previous"

    @property
    def baseline_tries(self) -> int:
        """A baseline that was closed, missing or a holiday gives way to the one before it, if that is near enough."""
        against = self.rule.condition.against
        return 1 if against == "year_ago" or (against, self.rule.grain) == ("month_ago", "hour") else 3

    def span_in(self, feed: Feed, period: Period) -> tuple[datetime, datetime]:
        """The stretch of the wall clock whose rows in that table the period's value rests on."""
        start, end = period.on_the_wall
        if feed.is_measured:
            return start, end
        first, last = (self.timetable.clock.floor(moment, feed.unit) for moment in (start, end - DAY))
        return shift(first, feed.unit, feed.ages[0]), shift(last, feed.unit, feed.ages[1] + 1)

    def ripe_at(self, period: Period) -> datetime:
        later = (self.span_in(feed, period)[1] for feed in self.profile.feeds if not feed.is_measured)
        return max([period.end, *map(self.timetable.instant, later)])

    def last_ripe(self, now: datetime) -> Period:
        period = self.timetable.last_over(now)
        while self.ripe_at(period) > now:
            period = self.timetable.step(period, -1)
        return period

    def history_from(self, period: Period) -> Period:
        """The first period that is needed to judge this one."""
        condition, table = self.rule.condition, self.timetable
        first = table.step(period, -(_LEARNING if condition.kind == "agent_driven" else _HABIT)[self.rule.grain])
        if condition.kind != "change":
            return first
        baseline = table.earlier(table.at(period.start - DAY), condition.against, self.baseline_tries)
        return min(first, baseline or table.at(period.start - 366 * DAY))
