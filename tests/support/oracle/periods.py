"""The periods of a comparison, and which bucket of each stands beside which."""

from dataclasses import dataclass, replace
from datetime import timedelta

from support.oracle.days import ALWAYS, DAY, INSTANT, midnight, months_on, span_of, unit_at, units_between, units_on
from support.oracle.rows import complete_until

DISTANCES = {"day": (1, 0), "week": (7, 0), "month": (0, 1), "year": (0, 12)}


@dataclass(frozen=True)
class Period:
    """It lies so many days or months from the query's own."""

    span: tuple
    days: int = 0
    months: int = 0
    by_date: bool = False
    uncut: tuple | None = None

    def moved(self, moment, direction=1):
        """As an end: what reaches past the last day of a shorter month covers all of that month."""
        moment, exists = months_on(moment + timedelta(days=direction * self.days), direction * self.months)
        return moment if exists else midnight(moment) + DAY

    def beside(self, world, own, bucket, grain):
        """Its bucket for that row of the result."""
        if self.by_date and grain == "day":
            day, exists = months_on(bucket[0], self.months)
            return unit_at(world, day, grain) if exists else None
        start = bucket[0] if own.span == ALWAYS or own.span[0] == ALWAYS[0] else own.span[0]
        twin = months_on(start + timedelta(days=self.days), self.months)[0]
        return units_on(world, bucket[0], grain, units_between(world, start, twin, grain))


def _distance(own, other):
    if own.day == other.day == 1:
        return 0, (other.year - own.year) * 12 + other.month - own.month
    return (other - own).days, 0


def _other(own, asked, grain):
    if isinstance(asked, dict):
        return Period(span_of(asked), *_distance(own[0], span_of(asked)[0]))
    unit = asked.removeprefix("previous_")
    if unit == "period" and own != ALWAYS:
        period = Period(own, *_distance(own[1], own[0]))
    else:
        period = Period(own, *(-count for count in DISTANCES[grain if unit == "period" else unit]))
    if own != ALWAYS:
        start = months_on(own[0] + timedelta(days=period.days), period.months)[0]
        period = replace(period, span=(start, period.moved(own[1])))
    crosses_months = f"{period.span[0]:%Y%m}" != f"{period.span[1] - INSTANT:%Y%m}"
    return replace(period, by_date=unit in ("month", "year") and crosses_months)


def periods_of(world, query, tables, is_cut):
    """Whether a period that is over lacks rows is a judgement, and so `is_cut` says how it fell."""
    own = span_of(query["period"])
    periods = [Period(own), *(_other(own, asked, query["grain"]) for asked in query.get("compare", []))]
    stop = min(complete_until(world, table) for table in tables)
    stop = stop if all(table.has_hours for table in tables) else midnight(stop)
    unfinished = [period for period in periods if period.span[0] < stop < period.span[1]]
    is_over = max(period.span[1] for period in periods) <= midnight(world.now)
    if len(periods) == 1 or not unfinished or (is_over and not is_cut):
        return periods
    latest = max(unfinished, key=lambda period: period.span[0])
    ends = [stop if period is latest else period.moved(latest.moved(stop, -1)) for period in periods]
    return [
        replace(p, span=(p.span[0], min(p.span[1], end)), uncut=p.span) for p, end in zip(periods, ends, strict=True)
    ]
