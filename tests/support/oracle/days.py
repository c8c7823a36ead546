"""The calendar, one day at a time. A span is a start and an end on the wall clock, without the end."""

from calendar import monthrange
from datetime import datetime, time, timedelta

DAY = timedelta(days=1)
INSTANT = timedelta(microseconds=1)
ALWAYS = (datetime(1900, 1, 1), datetime(2200, 1, 1))
WEEK_STARTS = {"monday": 0, "saturday": 5, "sunday": 6}


def wall(row):
    return row["at"].replace(tzinfo=None) if row["at"] else None


def midnight(moment):
    return datetime.combine(moment.date(), time())


def span_of(period):
    return (datetime.fromisoformat(period["start"]), datetime.fromisoformat(period["end"]) + DAY) if period else ALWAYS


def within(row, span):
    return span[0] <= wall(row) < span[1] if row["at"] else span == ALWAYS


def overlap(a, b):
    start, end = max(a[0], b[0]), min(a[1], b[1])
    return (start, end) if start < end else None


def _begins(world, day, unit):
    if unit == "week":
        return day.weekday() == WEEK_STARTS[world.week_start]
    return unit == "day" or (day.day == 1 and (unit == "month" or day.month % 3 == 1))


def unit_at(world, moment, unit):
    start = midnight(moment)
    end = start + DAY
    while not _begins(world, start, unit):
        start -= DAY
    while not _begins(world, end, unit):
        end += DAY
    return start, end


def units_in(world, span, unit):
    """Every unit that the span touches."""
    units = [unit_at(world, span[0], unit)]
    while units[-1][1] < span[1]:
        units.append(unit_at(world, units[-1][1], unit))
    return units


def units_on(world, moment, unit, count):
    found = unit_at(world, moment, unit)
    for _ in range(abs(count)):
        found = unit_at(world, found[1] if count > 0 else found[0] - DAY, unit)
    return found


def units_between(world, first, second, unit):
    count = len(units_in(world, (min(first, second), max(first, second) + INSTANT), unit)) - 1
    return count if first <= second else -count


def months_on(moment, months):
    """The same day and time in another month, and whether that month has such a day. If not, its last day."""
    year, month = divmod(moment.year * 12 + moment.month - 1 + months, 12)
    last = monthrange(year, month + 1)[1]
    return moment.replace(year=year, month=month + 1, day=min(moment.day, last)), moment.day <= last
