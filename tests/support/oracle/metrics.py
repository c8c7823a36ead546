"""The value of a metric for one row of a result."""

import operator
import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from decimal import Decimal

from support.oracle import journeys
from support.oracle.days import ALWAYS, DAY, INSTANT, midnight, overlap, unit_at, units_in, wall, within
from support.oracle.periods import periods_of
from support.oracle.rows import days_with_data, look_up, matching, rows_of, summary, table_of

OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": lambda a, b: Decimal(a) / b if b else None}
UNDATED = "undated"


@dataclass(frozen=True)
class Cell:
    group: tuple
    span: tuple
    uncut: tuple
    bucket: object = None
    """A span, the instant at which an hour begins, or UNDATED."""
    ignored: tuple = ()
    """The fields whose groups and filters do not apply."""


def hour_of(row):
    return row["at"].replace(minute=0).astimezone(UTC)


def _is_in(row, bucket):
    if bucket is None or bucket == UNDATED or row["at"] is None:
        return bucket is None or (bucket == UNDATED and row["at"] is None)
    return hour_of(row) == bucket if isinstance(bucket, datetime) else within(row, bucket)


class Evaluation:
    def __init__(self, world, query, is_cut):
        self.world, self.query, self._groups = world, query, {}
        terms = [term for metric in query["metrics"] for term in re.findall(r"\w*t\d", metric.split(", t")[0])]
        self.tables = list(dict.fromkeys(map(self._table, terms)))
        self.periods = periods_of(world, query, self.tables, is_cut)
        # With no period and no grain, a plain total says nothing about how far the data reaches.
        timed = [m for m in query["metrics"] if re.match(r"running|cumul|rolling|average|.*\.(stock|balance)", m)]
        tables = self.tables if query["period"] or query["grain"] or not timed else map(self._table, timed)
        days = [days_with_data(table) for table in tables]
        self.days = min(start for start, _ in days), max(end for _, end in days)

    def _table(self, term):
        name = term.partition("(")[0]
        is_journey = name.startswith(("retention", "ltv", "funnel"))
        return journeys.first_table(self.world, name) if is_journey else table_of(self.world, term)

    def group_of(self, table, row, ignored=()):
        return tuple(None if name in ignored else look_up(table, row, name) for name in self.query["dimensions"])

    def groups(self, table, ignored=()):
        if (table, ignored) not in self._groups:
            found = self._groups[table, ignored] = {}
            filters = [item for item in self.query["filters"] if item["field"] not in ignored]
            for row in matching(self.world, table, filters, self.query["related"]):
                found.setdefault(self.group_of(table, row, ignored), []).append(row)
        return self._groups[table, ignored]

    def _history(self, table, cell):
        names = self.query["dimensions"]
        group = tuple(None if name in cell.ignored else one for name, one in zip(names, cell.group, strict=True))
        return self.groups(table, cell.ignored).get(group, [])

    def _rows(self, table, cell):
        return [row for row in self._history(table, cell) if within(row, cell.span) and _is_in(row, cell.bucket)]

    def value(self, metric, cell):
        if parts := re.fullmatch(r"(.+) ([-+*/]) (.+)", metric):
            a, b = (int(side) if side.isdigit() else self.value(side, cell) for side in (parts[1], parts[3]))
            return None if a is None or b is None else OPERATORS[parts[2]](a, b)
        table = self._table(metric)
        if len(self.periods) > 1 and not self._shown(cell, days_with_data(table)):
            return None
        if parts := re.fullmatch(
            r"(share|per|running|cumulative|rolling|average)\((.+?\)|red_t\d)(?:, (.+))?\)", metric
        ):
            return getattr(self, f"_{parts[1]}")(table, cell, parts[2], parts[3])
        if parts := re.fullmatch(r"((retention|ltv|funnel)_t\d)(?:\((\d)\))?", metric):
            follow = journeys.funnel_value if parts[2] == "funnel" else journeys.cohort_value
            return follow(self.world, parts[1], int(parts[3] or 0), self._rows(table, cell))
        if metric.endswith((".stock)", ".balance)")):
            return self._latest(table, cell, is_carried="balance" in metric)
        return summary(metric, self._rows(table, cell))

    def _shown(self, cell, days):
        """The part of the cell's time that lies within these days."""
        span = overlap(cell.span, days) if cell.bucket != UNDATED else None
        return overlap(span, cell.bucket) if span and cell.bucket else span

    def _share(self, table, cell, term, field):
        ignored = (field,) if field else ()
        whole = replace(cell, ignored=ignored)
        if field:
            total = self._rows(table, whole)
        else:
            # With nothing else to be a part of, a bucket is a part of the period.
            whole = whole if self.query["dimensions"] else replace(whole, bucket=None)
            total = [row for group in self.groups(table) for row in self._rows(table, replace(whole, group=group))]
        return OPERATORS["/"](self.value(term, cell), summary(term, total))

    def _per(self, table, cell, term, _):
        rows = [row for row in self._rows(table, cell) if row["parent_id"] is not None]
        return OPERATORS["/"](summary(term, rows), len({row["parent_id"] for row in rows}))

    def _since(self, table, cell, term, start_for):
        if not (shown := self._shown(cell, self.days)):
            return None
        span = (start_for(shown[1]), shown[1])
        return summary(term, [row for row in self._history(table, cell) if within(row, span)])

    def _running(self, table, cell, term, _):
        return self._since(table, cell, term, lambda end: cell.span[0])

    def _cumulative(self, table, cell, term, _):
        if cell.bucket is None:
            cell = replace(cell, span=(ALWAYS[0], cell.span[1]))
        return self._since(table, cell, term, lambda end: ALWAYS[0])

    def _rolling(self, table, cell, term, days):
        return self._since(table, cell, term, lambda end: midnight(end - INSTANT) - DAY * (int(days) - 1))

    def _average(self, table, cell, term, unit):
        """Over the units that the period and the bucket hold whole, and in which the table has data."""
        world, asked = self.world, self.query["period"]
        length = cell.uncut[1] - cell.uncut[0] if asked else None
        is_short = length and length <= DAY * (7 if unit == "week" else 1)
        in_one = asked and len(units_in(world, cell.uncut, unit)) == 1
        if unit == self.query["grain"] or in_one or (is_short and not self.query["grain"]):
            return summary(term, self._rows(table, cell))
        if cell.bucket == UNDATED or not (days := overlap(cell.span, days_with_data(table))):
            return None
        units = [one for one in units_in(world, days, unit) if overlap(one, cell.span) == one]
        if len(units) > 1 and units[-1] == unit_at(world, world.now, unit):
            units.pop()
        units = [one for one in units if not cell.bucket or overlap(one, cell.bucket) == one]
        values = [summary(term, self._rows(table, replace(cell, bucket=one))) for one in units]
        return Decimal(sum(values)) / len(values) if values else None

    def _latest(self, table, cell, is_carried):
        shown = self._shown(cell, self.days if cell.bucket else ALWAYS)
        if not shown:
            return None
        span = (ALWAYS[0], shown[1]) if is_carried else shown
        rows = sorted((row for row in rows_of(table) if row["at"] and within(row, span)), key=_age)
        if is_carried:
            latest = list({row["parent_id"]: row for row in rows}.values())
        else:
            latest = [row for row in rows if wall(row) == wall(rows[-1])]
        own = {row["id"] for row in self._history(table, cell)}
        amounts = [row["amount"] for row in latest if row["id"] in own and row["amount"] is not None]
        return sum(amounts) if amounts else None


def _age(row):
    return row["at"].astimezone(UTC), row["id"]
