"""Checked query -> plan. Each table is aggregated in a scan of its own, so no join can inflate a number."""

from dataclasses import dataclass
from datetime import datetime

from leadline.analysis.periods.calendar import DAY, Span
from leadline.contracts.query import Grain
from leadline.query.compile.check import Checked
from leadline.query.compile.conditions import Condition
from leadline.query.compile.metrics import Aggregate
from leadline.query.semantic.model import Ref, Table


@dataclass(frozen=True)
class Reach:
    """The first and the last moment for which a time dimension has data."""

    first: datetime
    last: datetime


@dataclass(frozen=True)
class Scan:
    table: Table
    time: Ref | None
    span: Span | None
    conditions: tuple[Condition, ...]
    aggregates: tuple[Aggregate, ...]
    per: Grain | None
    covered: Span | None
    """The days of the period for which the table has data."""


@dataclass(frozen=True)
class Plan:
    checked: Checked
    scans: tuple[Scan, ...]
    first_moment: datetime | None
    last_moment: datetime | None
    """How far the data of any scan reaches."""


def plan(checked: Checked, reaches: dict[Ref, Reach]) -> Plan:
    together: dict[tuple[Table, Ref | None, Grain | None, Aggregate | None], list[Aggregate]] = {}
    for part in checked.aggregates:
        time = part.time if part.time in checked.times else None
        per = None if is_single_unit(checked, part.per) else part.per
        alone = part if part.function == "last" else None
        together.setdefault((part.table, time, per, alone), []).append(part)
    scans = []
    for (table, time, per, _), parts in together.items():
        # What all the aggregates ask for goes into WHERE, where an index can help.
        shared = [c for c in parts[0].conditions if all(c in part.conditions for part in parts)]
        conditions = tuple(dict.fromkeys((*checked.conditions[table], *shared)))
        days = covered(checked, reaches[time]) if time in reaches else None
        scans.append(Scan(table, time, checked.span, conditions, tuple(parts), per, days))
    first = min((reach.first for reach in reaches.values()), default=None)
    last = max((reach.last for reach in reaches.values()), default=None)
    return Plan(checked, tuple(scans), first, last)


def is_single_unit(checked: Checked, per: Grain | None) -> bool:
    """Whether each row of the result covers just one such unit, so that there is nothing to average."""
    span = checked.span
    if per is None or per == checked.grain:
        return True
    end = checked.clock.unit_at(span.start, per).end if span and span.start else None
    return bool(span and span.end and end and span.end <= end)


def covered(checked: Checked, reach: Reach) -> Span | None:
    clock, span = checked.clock, checked.span or Span(None, None)
    start, end = clock.floor(reach.first, "day"), clock.floor(reach.last, "day") + DAY
    start, end = max(start, span.start or start), min(end, span.end or end)
    return Span(start, end) if start < end else None
