"""Checked query -> plan. Each table is aggregated in a scan of its own, so no join can inflate a number."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from leadline.analysis.periods.calendar import DAY, Span, shift
from leadline.contracts.query import Grain
from leadline.query.compile.check import Checked, Group
from leadline.query.compile.formulas import Aggregate, Condition, FieldTest
from leadline.query.compile.periods import Compared, has_twin, shift_end
from leadline.query.semantic.model import Ref, Table

_INSTANT = timedelta(microseconds=1)
_LONGEST = {"hour": DAY / 24, "day": DAY, "week": 7 * DAY, "month": 31 * DAY, "quarter": 92 * DAY, "year": 366 * DAY}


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
    grain: Grain | None
    groups: list[Group]
    conditions: tuple[Condition, ...]
    aggregates: tuple[Aggregate, ...]
    per: Grain | None
    covered: Span | None
    """The days of the period for which the table has data."""
    days: Span | None
    """The days for which it gives values: fewer for an average of whole units, more for what carries forward."""

    @property
    def span(self) -> Span:
        return self.period.span


@dataclass(frozen=True)
class Plan:
    checked: Checked
    scans: tuple[Scan, ...]
    reaches: dict[Ref, Reach]
    periods: list[Compared]
    """As they are really read, which for a comparison may be shorter than was asked."""
    is_complete: bool = False
    """Whether the data is known to lack no rows, although its last one comes before the end of a period."""

    @property
    def first_moment(self) -> datetime | None:
        return min((self.reaches[time].first for time in self.checked.times if time in self.reaches), default=None)

    @property
    def last_moment(self) -> datetime | None:
        return max((self.reaches[time].last for time in self.checked.times if time in self.reaches), default=None)

    def is_coarser(self, scan: Scan) -> bool:
        """Whether one of its rows serves several of the result's, as a share's total may."""
        return (scan.grain, scan.groups) != (self.checked.grain, self.checked.groups)

    def label_positions(self, scan: Scan) -> list[int]:
        """Where its time and its groups are among the result's columns."""
        groups = (bool(self.checked.grain) + self.checked.groups.index(group) for group in scan.groups)
        return [*([0] if scan.grain else []), *groups]

    def offset(self, scan: Scan) -> tuple[str, int]:
        """What lines the buckets of a compared period up with the query's own: first with first, or else by date."""
        clock, grain, period = self.checked.clock, scan.grain, scan.period
        if not (grain and period.count):
            return "day", 0
        if period.by_date:
            return period.unit, -period.count
        start = self.periods[0].span.start or clock.floor(clock.now, "year")
        own, other = (clock.floor(moment, grain) for moment in (start, period.from_own(start)))
        if grain in ("month", "quarter", "year"):
            return "month", (own.year - other.year) * 12 + own.month - other.month
        hours = round((own - other).total_seconds() / 3600)
        return ("hour", hours) if hours % 24 else ("day", hours // 24)

    def has_gaps(self, scan: Scan) -> bool:
        """Whether a time that its data does not cover has no value, where a zero would mislead."""
        return bool(len(self.periods) > 1 or scan.per or scan.aggregates[0].window)

    def known_buckets(self, scan: Scan) -> tuple[datetime, datetime] | None:
        """The starts of the first and the last bucket for which the scan has values, once they are lined up."""
        days = scan.covered if len(self.periods) > 1 and not scan.per else scan.days
        if not (days and days.start and days.end):
            return None
        first, last = (self.checked.clock.floor(end, scan.grain or "day") for end in (days.start, days.end - _INSTANT))
        return shift_end(first, *self.offset(scan)), shift(last, *self.offset(scan))

    def scan_of(self, part: Aggregate) -> Scan:
        return next(scan for scan in self.scans if part in scan.aggregates)

    def knows(self, scan: Scan, bucket: datetime) -> bool:
        if not (scan.grain and self.has_gaps(scan)):
            return True
        known, period = self.known_buckets(scan), scan.period
        is_paired = not period.by_date or has_twin(bucket, period.unit, period.count)
        return known is not None and is_paired and known[0] <= bucket <= known[1]


def times_to_know(checked: Checked) -> list[Ref]:
    """The time dimensions whose reach the plan needs."""
    activities = (part.cohort.rows.root.time for part in checked.aggregates if part.cohort)
    return list(dict.fromkeys(filter(None, (*checked.times, *activities))))


def depends_on_reach(checked: Checked) -> bool:
    """Whether how far the data reaches can change the SQL, and not only the notes and the empty buckets."""
    is_simple = all(part.is_plain and is_single_unit(checked, part) for part in checked.aggregates)
    return len(checked.periods) > 1 or not is_simple


def plan(checked: Checked, reaches: dict[Ref, Reach], is_complete: bool = False) -> Plan:
    known = [reaches[time] for time in checked.times if time in reaches]
    periods = checked.periods if is_complete else _cut_alike(checked, known)
    planned = Plan(checked, (), reaches, periods, is_complete)
    together: dict[object, list[Aggregate]] = {}
    for part in checked.aggregates:
        time = part.time if part.time in checked.times else None
        per = None if is_single_unit(checked, part) else part.per
        alone = part if part.function == "last" or part.window or part.reaching else None
        funnel = (part.funnel, part.conditions) if part.funnel else None
        together.setdefault((part.table, time, part.period, per, part.whole, funnel, alone), []).append(part)
    return replace(planned, scans=tuple(_scan(parts, planned) for parts in together.values()))


def _scan(parts: list[Aggregate], plan: Plan) -> Scan:
    part, checked = parts[0], plan.checked
    table, period, whole = part.table, plan.periods[part.period], part.whole
    time = part.time if part.time in checked.times else None
    grain, groups, asked = checked.grain, checked.groups, checked.conditions[table]
    if whole is not None:
        # With no dimension to be a part of, a bucket is a part of the period.
        grain = grain if whole or checked.query.dimensions else None
        groups = [group for group in groups if group.is_currency or (whole and not _among(group.refs[table], whole))]
        asked = tuple(item for item in asked if not (isinstance(item, FieldTest) and _among(item.ref, whole)))
    # What all the aggregates ask for goes into WHERE, where an index can help.
    shared = [item for item in part.conditions if all(item in other.conditions for other in parts)]
    conditions = tuple(dict.fromkeys((*asked, *shared)))
    per = None if is_single_unit(checked, part) else part.per
    days = own = covered(checked, period.span, plan.reaches[time]) if time in plan.reaches else None
    if part.window or part.function == "last":
        days = _days_of_the_result(part, period.span, plan)
    elif per and own:
        days = _whole_units(own, per, period.span, checked)
    return Scan(table, time, period, grain, groups, conditions, tuple(parts), per, own, days)


def _among(ref: Ref, wanted: frozenset[Ref]) -> bool:
    """A thing is also named by its display name or its key."""
    names_a_thing = ref.field and (ref.field is ref.table.display or [ref.field.column] == ref.table.identity)
    return ref in wanted or bool(names_a_thing and replace(ref, field=None) in wanted)


def _days_of_the_result(part: Aggregate, span: Span, plan: Plan) -> Span | None:
    """A total so far, or a balance, still stands after its own table's last row."""
    first, last = plan.first_moment, plan.last_moment
    if part.window == "cumulative" and not plan.checked.grain:
        span = Span(None, span.end)
    return covered(plan.checked, span, Reach(first, last, has_hours=False)) if first and last else None


def _whole_units(days: Span, unit: Grain, period: Span, checked: Checked) -> Span | None:
    """Half a week would pull a weekly average down, whether the period, the clock or a month's end cut it."""
    assert days.start and days.end
    clock, grain = checked.clock, checked.grain
    start, end = clock.floor(days.start, unit), shift(clock.floor(days.end - _INSTANT, unit), unit, 1)
    if period.start and start < period.start:
        start = shift(start, unit, 1)
    if period.end and end > period.end:
        end = shift(end, unit, -1)
    if start < shift(end, unit, -1) == clock.floor(clock.now, unit):
        end = shift(end, unit, -1)
    if grain and clock.floor(shift(start, unit, 1) - _INSTANT, grain) > start:
        start = shift(start, unit, 1)
    if grain and clock.floor(end - _INSTANT, grain) > shift(end, unit, -1):
        end = shift(end, unit, -1)
    return Span(start, end) if start < end else None


def is_single_unit(checked: Checked, part: Aggregate) -> bool:
    """Whether each row of the result covers no more than one of its units, so that there is nothing to average."""
    if part.per is None or part.window:
        return part.per is None
    span = checked.periods[part.period].span
    if part.per == checked.grain or not (span.start and span.end):
        return part.per == checked.grain
    is_short = not checked.grain and span.end - span.start <= _LONGEST[part.per]
    return is_short or span.end <= shift(checked.clock.floor(span.start, part.per), part.per, 1)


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
    latest = max(unfinished, key=lambda period: period.span.start or period.end_from_own(stop))

    def cut(period: Compared) -> Compared:
        end = stop if period is latest else period.end_from_own(latest.end_to_own(stop))
        return replace(period, span=Span(period.span.start, min(end, period.span.end or end)))

    return [cut(period) for period in periods]
