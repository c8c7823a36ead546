"""Whether a result is the one that its query asks for. Each check yields what is wrong, in words."""

import math
import re
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from support.oracle import journeys
from support.oracle.days import ALWAYS, DAY, WEEK_STARTS, overlap, span_of, unit_at, units_in, within
from support.oracle.metrics import UNDATED, Cell, Evaluation, hour_of
from support.oracle.rows import BANDS, TESTS, WEEKDAYS, days_with_data, look_up, matching, table_of

ROW_CAP = 1000
_SUM = re.compile(r"((running|cumulative|rolling|average)\()?(sum|red_|count)[^ ]*(, \w+\))?")


def _columns(world, metric):
    """A journey that is named alone stands for its whole table."""
    if not re.fullmatch(r"(retention|ltv|funnel)_t\d", metric):
        return [metric]
    if metric.startswith("funnel"):
        return [*(f"{metric}({step})" for step in (1, 2, 3)), metric]
    return [f"count({journeys.first_table(world, metric).name})", f"{metric}(1)", f"{metric}(2)"]


def _same(actual, expected):
    if actual is None or expected is None:
        return actual is expected
    return math.isclose(float(actual), expected, rel_tol=1e-9, abs_tol=1e-9)


class Expected(Evaluation):
    def __init__(self, world, query, is_cut):
        super().__init__(world, query | {"metrics": [c for m in query["metrics"] for c in _columns(world, m)]}, is_cut)
        self.grain = query["grain"]

    def cells(self, bucket, group):
        """For each period. None where it has no such bucket."""
        own, *others = self.periods
        yield Cell(group, own.span, own.uncut or own.span, bucket)
        for period in others:
            beside = period.beside(self.world, own, bucket, self.grain) if bucket else None
            yield Cell(group, period.span, period.uncut or period.span, beside) if beside or not bucket else None

    def row(self, bucket, group):
        values, cells = [], list(self.cells(bucket, group))
        for metric in self.query["metrics"]:
            values += (each := [self.value(metric, cell) if cell else None for cell in cells])
            if len(each) == 2:
                other = self.periods[1]
                later, earlier = each if other.days + other.months <= 0 else each[::-1]
                change = None if None in each else later - earlier
                values += [change, Decimal(change) / abs(earlier) if change is not None and earlier else None]
        return values

    def agrees(self, actual, expected):
        """A lone total of nothing may be shown as nothing."""
        lone = [len(self.periods) == 1 and _SUM.fullmatch(metric) for metric in self.query["metrics"]]
        return len(actual) == len(expected) and all(
            _same(a, b) or (a is None and b == 0 and n < len(lone) and lone[n])
            for n, (a, b) in enumerate(zip(actual, expected, strict=True))
        )

    def passes(self, bucket, group):
        cell = next(self.cells(bucket, group))
        tests = self.query.get("having", [])
        return all(TESTS[test["op"]](_rounded(self.value(test["field"], cell)), test["values"]) for test in tests)

    def bucket_named(self, label):
        if label is None:
            return UNDATED
        start = datetime.fromisoformat(label)
        return start.astimezone(UTC) if self.grain == "hour" else unit_at(self.world, start, self.grain)

    def series(self):
        """Every bucket from the first day that has data to the last."""
        span = self.periods[0].span
        covered = [days for table in self.tables if (days := overlap(span, days_with_data(table)))]
        if not covered:
            return []
        span = min(start for start, _ in covered), max(end for _, end in covered)
        if self.grain != "hour":
            return units_in(self.world, span, self.grain)
        hours = [hour_of(row) for table in self.tables for row in matching(self.world, table) if row["at"]]
        first, end = (moment.replace(tzinfo=self.world.zone).astimezone(UTC) for moment in span)
        every = (first + timedelta(hours=n) for n in range((end - first) // timedelta(hours=1)))
        return [hour for hour in every if hour <= max(hours)]

    def later_buckets(self):
        """Where a longer period goes on after the query's own has ended."""
        own = self.periods[0].span
        if len(self.periods) == 1 or not self.query["period"]:
            return []
        return units_in(self.world, (own[0], own[1] + 50 * DAY), self.grain)


def _rounded(value):
    return value if value is None else round(Decimal(value), 12)


def wrong_in_numbers(world, query, result):
    first = result["column_info"][0]
    query = query | {"grain": first["grain"] if first["role"] == "time" and not query["grain"] else query["grain"]}
    is_cut = any("cut at the same point" in note for note in result["notes"])
    expected, timed = Expected(world, query, is_cut), bool(query["grain"])
    width, found = timed + len(query["dimensions"]), {}
    for row in result["rows"]:
        key = (expected.bucket_named(row[0]) if timed else None, tuple(row[timed:width]))
        if key in found or not expected.passes(*key):
            yield f"{row} is repeated, or fails `having`"
        if not expected.agrees(row[width:], values := expected.row(*key)):
            yield f"{row} should have {values}"
        found[key] = row
    if not result["truncated"]:
        yield from _wrong_in_keys(expected, found)


def _wrong_in_keys(expected, found):
    query, series = expected.query, expected.series() if expected.grain else [None]
    undated = [UNDATED] if expected.grain and not query["period"] and len(expected.periods) == 1 else []
    buckets = {*series, *undated, *(expected.later_buckets() if expected.grain else [])}
    groups = {group for table in expected.tables for group in expected.groups(table)}
    for key in ((bucket, group) for bucket in buckets for group in groups):
        if key not in found and any(values := expected.row(*key)) and expected.passes(*key):
            yield f"{key} is missing, and should have {values}"
    shown = {group for _, group in found} if query["dimensions"] else {()}
    is_filled = expected.grain and not (query.get("order") or query.get("having"))
    if is_filled and (len(series) + 1) * len(shown) <= ROW_CAP:
        yield from (f"a hole at {b}, {g}" for b in series for g in shown if (b, g) not in found)
    if expected.grain and expected.grain != "hour" and len(expected.periods) == 1:
        days = overlap(expected.periods[0].span, expected.days) or (ALWAYS[0], ALWAYS[0])
        yield from (f"{b} is outside the data" for b, _ in found if b != UNDATED and not overlap(b, days))


def _sort_key(world, name, descending):
    """Missing values come last, either way."""
    start = WEEK_STARTS[world.week_start]
    natural = {"band": BANDS, "weekday": WEEKDAYS[start:] + WEEKDAYS[:start]}.get(name.rpartition(".")[2])

    def key(value):
        if value is None:
            return (not descending, 0)
        if name == "time":
            value = datetime.fromisoformat(value)
            value = value.astimezone(UTC) if value.tzinfo else value
        return descending, natural.index(value) if natural else float(value) if "(" in name else value

    return key


def wrong_in_ranking(world, query, result, unlimited):
    """Against the same query with no limit, whose numbers are checked apart."""
    names = [*(["time"] if query["grain"] else []), *query["dimensions"], *query["metrics"]]
    [order], limit = query["order"], query["limit"]
    at, key = names.index(order["by"]), _sort_key(world, order["by"], order["descending"])

    def ranks(rows):
        return sorted((key(row[at]) for row in rows), reverse=order["descending"])

    if [key(row[at]) for row in unlimited["rows"]] != ranks(unlimited["rows"]):
        yield "the rows are out of order"
    wanted = unlimited["rows"][:limit]
    if query.get("limit_per"):
        per = names.index(query["limit_per"][0])
        peers = {
            one: ranks(r for r in unlimited["rows"] if r[per] == one) for one in {r[per] for r in unlimited["rows"]}
        }
        wanted = [row for row in unlimited["rows"] if key(row[at]) in peers[row[per]][:limit]]
    if not unlimited["truncated"] and sorted(result["rows"], key=repr) != sorted(wanted, key=repr):
        yield f"{result['rows']} should be {wanted}"


def _as_cell(value):
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    return value


def wrong_in_list(world, query, result):
    names = query["dimensions"]
    table = max((table_of(world, name) for name in names), key=lambda one: len(one.lineage))
    rows = matching(world, table, query["filters"], query["related"])
    rows = [[_as_cell(look_up(table, r, name)) for name in names] for r in rows if within(r, span_of(query["period"]))]
    if "rows_of" in query:
        for row in (row for row in rows if row[1]):
            row[1] = (row[1] if table.has_hours else row[1].date()).isoformat()
        [order] = query["order"]
        key = _sort_key(world, order["by"], order["descending"])
        keys = [key(row[names.index(order["by"])]) for row in result["rows"]]
        if keys != sorted(keys, reverse=order["descending"]):
            yield "the rows are out of order"
    else:
        rows = [list(row) for row in set(map(tuple, rows))]
    if sorted(result["rows"], key=repr) != sorted(rows, key=repr):
        yield f"{result['rows']} should be {rows}"
