"""Retention, lifetime value and funnels, by following each thing in turn."""

from datetime import UTC, timedelta
from decimal import Decimal

from support.oracle.days import units_on, wall, within
from support.oracle.rows import complete_until, matching, summary, table_of


def first_table(world, name):
    """The table whose rows the query's filters, groups and period apply to."""
    funnel = world.metrics[name].get("funnel")
    return table_of(world, funnel["steps"][0]["rows"]) if funnel else table_of(world, name).parent


def cohort_value(world, name, number, things):
    metric, table = world.metrics[name], table_of(world, name)
    cohort = metric.get("retention") or metric["ltv"]
    activity, values = matching(world, table, metric.get("filters", [])), []
    for thing in (thing for thing in things if thing["at"]):
        first, nth = (units_on(world, wall(thing), cohort["unit"], count) for count in (0, number))
        span = (first[0], nth[0]) if "value" in cohort else nth
        if span[1] <= complete_until(world, table):
            own = [row for row in activity if row["parent_id"] == thing["id"] and within(row, span)]
            values.append(summary(cohort["value"], own) if "value" in cohort else bool(own))
    return Decimal(sum(values)) / len(values) if values else None


def _events(world, step, among=None):
    """Each as (instant, thing), in order."""
    table, thing = table_of(world, step["rows"]), "parent_id" if "." in step["rows"] else "id"
    rows = [row for row in matching(world, table, step["filters"]) if among is None or row in among]
    return sorted((row["at"].astimezone(UTC), row[thing]) for row in rows if row["at"] and row[thing] is not None)


def funnel_value(world, name, number, rows):
    funnel = world.metrics[name]["funnel"]
    steps, entered = funnel["steps"], {}
    for at, thing in _events(world, steps[0], rows):
        entered.setdefault(thing, at)
    paths = {thing: [at] for thing, at in entered.items()}
    for step in steps[1 : number or len(steps)] if paths else ():
        events, further = _events(world, step), {}
        for thing, path in paths.items():
            used = [at for at, earlier in zip(path, steps, strict=False) if earlier == step]
            last = path[0] + timedelta(hours=funnel["within_hours"])
            if times := [at for at, who in events if who == thing and path[-1] <= at <= last and at not in used]:
                further[thing] = [*path, times[0]]
        paths = further
    if number:
        return len(paths)
    return Decimal(len(paths)) / len(entered) if entered else None
