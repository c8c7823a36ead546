"""Checked query -> plan. Each table is aggregated in a scan of its own, so no join can inflate a number."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from leadline.analysis.periods.calendar import DAY, Clock, Span, shift
from leadline.contracts.query import Grain
from leadline.query.compile.check import Checked, Group
from leadline.query.compile.formulas import Aggregate, Condition, FieldTest
from leadline.query.compile.periods import Compared
from leadline.query.semantic.model import Ref, Table

_INSTANT = timedelta(microseconds=1)


@dataclass(frozen=True)
class Reach:
    """The first and the last moment for which a time dimension has data."""

    first: datetime
    last: datetime
    has_hours: bool


@dataclass(frozen=True)
class Scan:
    table: Table
    time: Ref | None
    period: Compared
    groups: list[Group]
    conditions: tuple[Condition, ...]
    aggregates: tuple[Aggregate, ...]
    per: Grain | None
    covered: Span | None
    """The days of the period for which the table has data."""

    @property
    def span(self) -> Span:
        return self.period.span

    @property
    def is_whole(self) -> bool:
        return self.aggregates[0].whole is not None


@dataclass(frozen=True)
class Plan:
    checked: Checked
    scans: tuple[Scan, ...]
    reaches: dict[Ref, Reach]
    periods: list[Compared]
    """As they are really read, which for a comparison may be shorter than was asked."""

    @property
    def first_moment(self) -> datetime | None:
        return min((self.reaches[time].first for time in self.checked.times if time in self.reaches), default=None)

    @property
    def last_moment(self) -> datetime | None:
        return max((self.reaches[time].last for time in self.checked.times if time in self.reaches), default=None)

    def offset(self, scan: Scan) -> tuple[str, int]:
        """What lines the first bucket of a compared period up with the first of the query's own, and so on."""
        clock, grain = self.checked.clock, self.checked.grain
        if not (grain and scan.period.count):
            return "day", 0
        start = self.periods[0].span.start or clock.floor(clock.now, "year")
        own, other = (clock.floor(moment, grain) for moment in (start, scan.period.from_own(start)))
        if grain in ("month", "quarter", "year"):
            return "month", (own.year - other.year) * 12 + own.month - other.month
        hours = round((own - other).total_seconds() / 3600)
        return ("hour", hours) if hours % 24 else ("day", hours // 24)

    def known_buckets(self, scan: Scan) -> tuple[datetime, datetime] | None:
        """The starts of the first and the last bucket for which the scan has data, once they are lined up."""
        covered, grain = scan.covered, self.checked.grain or "day"
        if not (covered and covered.start and covered.end):
            return None
        first, last = (self.checked.clock.floor(end, grain) for end in (covered.start, covered.end - _INSTANT))
        return shift(first, *self.offset(scan)), shift(last, *self.offset(scan))

    def knows(self, part: Aggregate, bucket: datetime) -> bool:
        known = self.known_buckets(next(scan for scan in self.scans if part in scan.aggregates))
        return known is not None and known[0] <= bucket <= known[1]


def times_to_know(checked: Checked) -> list[Ref]:
    """The time dimensions whose reach the plan needs."""
    activities = (part.cohort.rows.root.time for part in checked.aggregates if part.cohort)
    return list(dict.fromkeys(filter(None, (*checked.times, *activities))))


def plan(checked: Checked, reaches: dict[Ref, Reach]) -> Plan:
    periods = _cut_alike(checked, [reaches[time] for time in checked.times if time in reaches])
    together: dict[object, list[Aggregate]] = {}
    for part in checked.aggregates:
        time = part.time if part.time in checked.times else None
        per = None if is_single_unit(checked, part) else part.per
        alone = part if part.function == "last" or part.window else None
        together.setdefault((part.table, time, part.period, per, part.whole, part.funnel, alone), []).append(part)
    return Plan(
        checked, tuple(_scan(parts, checked, periods, reaches) for parts in together.values()), reaches, periods
    )


def _scan(parts: list[Aggregate], checked: Checked, periods: list[Compared], reaches: dict[Ref, Reach]) -> Scan:
    part = parts[0]
    table, period, whole = part.table, periods[part.period], part.whole
    time = part.time if part.time in checked.times else None
    groups, asked = checked.groups, checked.conditions[table]
    if whole is not None:
        groups = [group for group in groups if group.is_currency or (whole and group.refs[table] not in whole)]
        asked = tuple(item for item in asked if not (isinstance(item, FieldTest) and item.ref in whole))
    # What all the aggregates ask for goes into WHERE, where an index can help.
    shared = [item for item in part.conditions if all(item in other.conditions for other in parts)]
    days = covered(checked, period.span, reaches[time]) if time in reaches else None
    per = None if is_single_unit(checked, part) else part.per
    if per and days and not part.window:
        days = _without_the_unit_under_way(days, per, checked.clock)
    return Scan(table, time, period, groups, tuple(dict.fromkeys((*asked, *shared))), tuple(parts), per, days)


def _without_the_unit_under_way(days: Span, unit: str, clock: Clock) -> Span:
    """Half a day would pull a daily average down."""
    current = clock.unit_at(clock.now, unit)
    assert days.start and days.end and current.start and current.end
    return Span(days.start, current.start) if days.start < current.start < days.end <= current.end else days


def is_single_unit(checked: Checked, part: Aggregate) -> bool:
    """Whether each row of the result covers just one of its units, so that there is nothing to average."""
    span = checked.periods[part.period].span
    if part.per is None or part.window:
        return part.per is None
    end = checked.clock.unit_at(span.start, part.per).end if span.start else None
    return part.per == checked.grain or bool(span.end and end and span.end <= end)


def covered(checked: Checked, span: Span, reach: Reach) -> Span | None:
    start, end = checked.clock.floor(reach.first, "day"), checked.clock.floor(reach.last, "day") + DAY
    start, end = max(start, span.start or start), min(end, span.end or end)
    return Span(start, end) if start < end else None


def known_until(checked: Checked, reach: Reach) -> datetime:
    """Up to when the data is complete. Today is known only as far as its last row, and a bare date not at all."""
    clock = checked.clock
    if reach.last < clock.today:
        return clock.floor(reach.last, "day") + DAY
    return min(clock.now, reach.last + _INSTANT) if reach.has_hours else clock.today


def _cut_alike(checked: Checked, reaches: list[Reach]) -> list[Compared]:
    """Where the data stops within one of the compared periods, all of them stop at the same point."""
    periods = checked.periods
    if len(periods) == 1 or not reaches:
        return periods
    stop = min(known_until(checked, reach) for reach in reaches)
    if not all(reach.has_hours for reach in reaches):
        stop = checked.clock.floor(stop, "day")
    unfinished = [p for p in periods if (p.span.start or datetime.min) < stop < (p.span.end or datetime.max)]
    if not unfinished:
        return periods
    latest = max(unfinished, key=lambda period: period.from_own(stop))

    def cut(period: Compared) -> Compared:
        end = stop if period is latest else period.from_own(latest.to_own(stop))
        return replace(period, span=Span(period.span.start, min(end, period.span.end or end)))

    return [cut(period) for period in periods]
