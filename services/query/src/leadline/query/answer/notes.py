"""What a reader must know in order to take a result rightly."""

from collections.abc import Iterator
from datetime import datetime

from leadline.analysis.language import Say
from leadline.analysis.periods.calendar import DAY, Span
from leadline.query.answer.shape import Row
from leadline.query.compile.cohorts import old_enough
from leadline.query.compile.expressions import passes_without_rows
from leadline.query.compile.formulas import aggregates_in
from leadline.query.compile.periods import has_twin
from leadline.query.compile.plan import Plan, Scan, covered


def is_outside_the_data(plan: Plan) -> bool:
    checked = plan.checked
    reaches = [plan.reaches[time] for time in checked.times if time in plan.reaches]
    return bool(reaches) and not any(covered(checked, checked.periods[0].span, reach) for reach in reaches)


def time_notes(plan: Plan, say: Say) -> Iterator[str]:
    checked, first, last = plan.checked, plan.first_moment, plan.last_moment
    if not (first and last and (checked.span or checked.grain)):
        return
    clock, span = checked.clock, checked.span or Span(None, None)
    days = {"first": first.date(), "last": last.date()}
    if is_outside_the_data(plan):
        yield say("outside_data", **days)
        return
    data_end = clock.floor(last, "day") + DAY
    end = span.end or (clock.unit_at(last, checked.grain).end if checked.grain else data_end)
    if end and end > clock.now >= (span.start or first) and data_end > clock.today - DAY:
        yield say("in_progress" if span.end else "last_bucket_in_progress", unit=say(checked.grain or "day"), **days)
    elif end and end > data_end and not plan.is_complete:
        yield say("data_ends", **days)
    if span.start and span.start < clock.floor(first, "day"):
        yield say("data_begins", **days)
    if checked.grain:
        ends = [end for end in (span.start, span.end) if end]
        if any(clock.floor(end, checked.grain) != end for end in ends):
            yield say("partial_buckets", unit=say(checked.grain))


def comparison_notes(plan: Plan, say: Say) -> Iterator[str]:
    asked, first = plan.checked.periods, plan.first_moment
    if plan.periods != asked and (plan.checked.span or not plan.checked.grain):
        yield say("cut_alike")
    for period in plan.periods[1:] if first and plan.checked.span else ():
        if first and period.span.start and period.span.start < plan.checked.clock.floor(first, "day"):
            yield say("compared_before_data", period=period.span.label(say.language), first=first.date())
    if any(_loses_a_day(scan, plan) for scan in plan.scans):
        yield say("days_without_twin")


def _loses_a_day(scan: Scan, plan: Plan) -> bool:
    days, period = scan.covered, scan.period
    if not (period.by_date and days and days.start and days.end):
        return False
    month_ends = (start - DAY for start in plan.checked.clock.buckets(days.start, days.end, "month"))
    return any(day >= days.start and not has_twin(day, period.unit, -period.count) for day in month_ends)


def balance_notes(plan: Plan, rows: list[Row], say: Say) -> Iterator[str]:
    for at, formula in enumerate(plan.checked.metrics.values(), -len(plan.checked.metrics)):
        measures = [
            part.of.field.measure for part in aggregates_in(formula) if part.function == "last" and part.of.field
        ]
        if any(item and (item.rises_by or item.falls_by) for item in measures) and any(row[at] is None for row in rows):
            yield say("unclosed_balance")
            return


def metric_notes(plan: Plan, say: Say) -> Iterator[str]:
    checked = plan.checked
    ascending = checked.query.order and not checked.query.order[0].descending and checked.query.limit
    if ascending and any(part.is_zero_without_rows for part in checked.aggregates):
        yield say("only_with_rows", rows=checked.aggregates[0].table.label(say.language))
    elif (checked.groups or checked.grain) and checked.having and all(map(passes_without_rows, checked.having)):
        yield say("only_groups_with_rows", rows=checked.aggregates[0].table.label(say.language))
    end = (checked.span.end if checked.span else None) or datetime.max
    limits = (old_enough(part.cohort, plan).end for part in checked.aggregates if part.cohort)
    if any(limit and limit < end for limit in limits):
        yield say("too_young")
    if any(ref.root.restriction and ref.root.restriction.is_private for ref in checked.refs()):
        yield say("own_rows")
