"""Which rows count, and what their fields hold."""

import operator
import re
import statistics
from decimal import Decimal
from functools import cache

from support.oracle.days import DAY, INSTANT, midnight, span_of, wall, within
from support.worlds import PLACES, RATES, ROLES

WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
BANDS = ["<5", "5–<20", "20+"]
TESTS = {
    "in": lambda value, wanted: value in wanted,
    "not_in": lambda value, wanted: value not in wanted,
    "is_null": lambda value, wanted: value is None,
    "not_null": lambda value, wanted: value is not None,
    "contains": lambda value, wanted: wanted[0].lower() in (value or ""),
    "not_contains": lambda value, wanted: wanted[0].lower() not in (value or ""),
    "between": lambda value, wanted: value is not None and wanted[0] <= value <= wanted[1],
    **{
        name: lambda value, wanted, test=test: value is not None and test(value, Decimal(str(wanted[0])))
        for name, test in {"gt": operator.gt, "gte": operator.ge, "lt": operator.lt, "lte": operator.le}.items()
    },
}
COMPUTED = {
    "band": lambda row: None if row["amount"] is None else BANDS[(row["amount"] >= 5) + (row["amount"] >= 20)],
    "weekday": lambda row: row["at"] and WEEKDAYS[row["at"].weekday()],
    "hour_of_day": lambda row: row["at"] and row["at"].hour,
    "price": lambda row: row["amount"] and row["amount"] * RATES[row["currency"]],
    "parent": lambda row: row["parent_id"],
    "at": wall,
}


def table_of(world, text):
    return world.tables[re.search(r"t\d", text)[0]]


def parent_of(table, row):
    return next((parent for parent in table.parent.rows if parent["id"] == row["parent_id"]), None)


def field_of(row, name):
    return COMPUTED[name](row) if name in COMPUTED else row[name]


def look_up(table, row, name):
    """Follows the parents up to the named table. A thing stands for its display name."""
    target, *path = name.split(".")
    while row and table.name != target:
        table, row = table.parent, parent_of(table, row)
    if row and path and path[0] in ROLES:
        role = path.pop(0)
        row = PLACES.get((row[f"{role}_x"], row[f"{role}_y"]))
    return field_of(row, path[0] if path else "name") if row else None


def id_of(table, row, thing):
    """The id of a row's thing, which an orphan has too."""
    while row and thing not in (table, table.parent):
        table, row = table.parent, parent_of(table, row)
    return row and row["id" if table is thing else "parent_id"]


def _keeps_the_rules(table, row):
    own = all(TESTS[rule["op"]](look_up(table, row, rule["field"]), rule["values"]) for rule in table.rules)
    parent = table.parent and parent_of(table, row)
    return own and (not parent or _keeps_the_rules(table.parent, parent))


@cache
def rows_of(table):
    return [row for row in table.rows if _keeps_the_rules(table, row)]


def days_with_data(table):
    times = [wall(row) for row in rows_of(table) if row["at"]]
    return midnight(min(times)), midnight(max(times)) + DAY


def complete_until(world, table):
    """A day that is over is complete. Today is known up to its last row, or not at all where rows have no time."""
    last, today = max(wall(row) for row in rows_of(table) if row["at"]), midnight(world.now)
    if last < today:
        return midnight(last) + DAY
    return min(last + INSTANT, world.now) if table.has_hours else today


def matching(world, table, filters=(), related=()):
    tests = [_test(world, table, item) for item in filters] + [_behaviour(world, table, item) for item in related]
    return [row for row in rows_of(table) if all(test(row) for test in tests)]


def _test(world, table, item):
    if segment := world.segments.get(item["field"]):
        members = {row["id"] for row in matching(world, table, segment["filters"], segment["related"])}
        return lambda row: (row["id"] in members) == (item["op"] == "in_segment")
    return lambda row: TESTS[item["op"]](look_up(table, row, item["field"]), item.get("values"))


def _behaviour(world, table, related):
    other = table_of(world, related["rows"])
    span = span_of(related.get("period"))
    candidates = [row for row in matching(world, other, related.get("filters", [])) if within(row, span)]

    def test(row):
        thing = id_of(table, row, other.parent)
        own = [item for item in candidates if thing is not None and item["parent_id"] == thing]
        passes = [TESTS[item["op"]](summary(item["field"], own), item["values"]) for item in related["having"]]
        return (all(passes) if passes else bool(own)) == related.get("exists", True)

    return test


def _percentile(values, fraction):
    values, position = sorted(values), fraction * (len(values) - 1)
    low = int(position)
    return values[low] + (values[min(low + 1, len(values) - 1)] - values[low]) * (position - low)


def summary(term, rows):
    """A plain aggregate, such as `avg(t1.amount)`, of these rows."""
    if term.startswith("red_"):
        return summary("sum(t0.amount)", [row for row in rows if row["color"] == "red"])
    function, field, fraction = re.fullmatch(r"(\w+)\(t\d\.?(\w*)(?:, (.+))?\)", term).groups()
    values = [value for row in rows if (value := field_of(row, field or "id")) is not None]
    if function.startswith("count"):
        return len(set(values) if function == "count_distinct" or field == "parent" else values)
    if function == "sum" or not values:
        return sum(values) if function == "sum" else None
    if function == "percentile":
        return _percentile(values, Decimal(fraction))
    return {"avg": statistics.mean, "min": min, "max": max, "median": statistics.median}[function](values)
