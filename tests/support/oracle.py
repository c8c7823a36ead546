"""What a query means, worked out row by row in plain Python. It shares no code with the compiler."""

import operator
import re
import statistics
from datetime import date, timedelta
from decimal import Decimal

ROW_CAP = 1000
WEEK_STARTS = {"monday": 0, "saturday": 5, "sunday": 6}
TESTS = {
    "in": lambda value, wanted: value in wanted,
    "not_in": lambda value, wanted: value not in wanted,
    "is_null": lambda value, wanted: value is None,
    "not_null": lambda value, wanted: value is not None,
    "contains": lambda value, wanted: value is not None and wanted[0].lower() in value,
    "between": lambda value, wanted: value is not None and wanted[0] <= value <= wanted[1],
    **{
        name: lambda value, wanted, test=test: value is not None and test(value, Decimal(str(wanted[0])))
        for name, test in {"gt": operator.gt, "gte": operator.ge, "lt": operator.lt, "lte": operator.le}.items()
    },
}
SUMMARIES = {"sum": sum, "avg": statistics.mean, "min": min, "max": max, "median": statistics.median}
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": lambda a, b: Decimal(a) / b if b else None}


def table_of(world, term):
    return world.tables[re.search(r"t\d", term)[0]]


def look_up(world, table, row, name):
    """Follows the parents up to the named table. A table's own name stands for its display name."""
    target, _, column = name.partition(".")
    while row and table.name != target:
        row = next((parent for parent in table.parent.rows if parent["id"] == row["parent_id"]), None)
        table = table.parent
    return row[column or "name"] if row else None


def day_of(world, row):
    return row["at"].astimezone(world.zone).date() if row["at"] else None


def bucket_of(world, day, grain):
    if day is None or grain == "day":
        return day
    if grain == "week":
        while day.weekday() != WEEK_STARTS[world.week_start]:
            day -= timedelta(days=1)
        return day
    return date(day.year, day.month if grain == "month" else (day.month - 1) // 3 * 3 + 1, 1)


def within(day, period):
    return period is None or (day is not None and period["start"] <= day.isoformat() <= period["end"])


def grouped_rows(world, table, query):
    groups = {}
    for row in table.rows:
        passes = all(
            TESTS[item["op"]](look_up(world, table, row, item["field"]), item.get("values"))
            for item in query["filters"]
        )
        if passes and within(day_of(world, row), query["period"]):
            bucket = [bucket_of(world, day_of(world, row), query["grain"])] if query["grain"] else []
            key = (*bucket, *(look_up(world, table, row, name) for name in query["dimensions"]))
            groups.setdefault(key, []).append(row)
    return groups


def term_value(term, rows):
    if term.startswith("red_"):
        return term_value("sum(amount)", [row for row in rows if row["color"] == "red"])
    if term.startswith("count"):
        column = "color" if "color" in term else "parent_id" if "parent" in term else "id"
        return len({row[column] for row in rows} - {None})
    amounts = [row["amount"] for row in rows if row["amount"] is not None]
    return SUMMARIES[term.partition("(")[0]](amounts) if amounts else None


def is_a_sum(term):
    return term.startswith(("sum", "red_"))


def metric_value(metric, rows_of, empty_sum):
    """Within a formula, a sum of nothing is zero."""
    if " " not in metric:
        value = term_value(metric, rows_of(metric))
        return empty_sum(metric) if value is None and is_a_sum(metric) else value
    left, sign, right = metric.split()
    a, b = (metric_value(term, rows_of, lambda _: 0) for term in (left, right))
    return None if a is None or b is None else OPERATORS[sign](a, b)


def evaluate(world, query):
    terms = {term for metric in query["metrics"] for term in metric.split() if len(term) > 1}
    tables = {table_of(world, term).name: table_of(world, term) for term in terms}
    groups = {name: grouped_rows(world, table, query) for name, table in tables.items()}
    # Where every metric of a table is about its red rows, its other rows make no groups.
    only_red = {name for name in tables if all(t.startswith("red_") for t in terms if name in t)}
    keys = {
        key
        for name, found in groups.items()
        for key, rows in found.items()
        if name not in only_red or any(row["color"] == "red" for row in rows)
    }
    if not (query["grain"] or query["dimensions"]):
        keys = {()}

    def row_for(key, empty_sum):
        def rows_of(term):
            return groups[table_of(world, term).name].get(key, [])

        return [*key, *(metric_value(metric, rows_of, empty_sum) for metric in query["metrics"])]

    def lone_sum_is_null(term):
        return 0 if len(tables) > 1 or (term.startswith("red_") and not only_red) else None

    rows = [row_for(key, lone_sum_is_null) for key in keys]
    return rows + [row_for(key, lambda _: 0) for key in missing_buckets(world, tables.values(), query, keys)]


def missing_buckets(world, tables, query, keys):
    """A series has every bucket from the first day that has data to the last."""
    days = set()
    for table in tables if query["grain"] else []:
        known = [day for row in table.rows if (day := day_of(world, row))]
        every = (min(known) + timedelta(days=n) for n in range((max(known) - min(known)).days + 1))
        days |= {day for day in every if within(day, query["period"])}
    if not days:
        return set()
    spread = (min(days) + timedelta(days=n) for n in range((max(days) - min(days)).days + 1))
    buckets = {bucket_of(world, day, query["grain"]) for day in spread}
    series = {key[1:] for key in keys} if query["dimensions"] else {()}
    wanted = {(bucket, *one) for bucket in buckets for one in series}
    return wanted - keys if len(wanted) <= ROW_CAP else set()
