"""What a reader must know in order to take a result rightly."""

from collections.abc import Iterator

from leadline.analysis.language import Say
from leadline.analysis.periods.calendar import DAY, Span
from leadline.query.compile.plan import Plan


def time_notes(plan: Plan, say: Say) -> Iterator[str]:
    checked, first, last = plan.checked, plan.first_moment, plan.last_moment
    if not (first and last and (checked.span or checked.grain)):
        return
    clock, span = checked.clock, checked.span or Span(None, None)
    days = {"first": first.date(), "last": last.date()}
    covered = [scan.covered for scan in plan.scans if scan.covered]
    if not covered:
        yield say("outside_data", **days)
        return
    data_end = clock.floor(last, "day") + DAY
    end = span.end or (clock.unit_at(last, checked.grain).end if checked.grain else data_end)
    if end and end > clock.now >= (span.start or first) and data_end > clock.today - DAY:
        yield say("in_progress" if span.end else "last_bucket_in_progress", unit=say(checked.grain or "day"), **days)
    elif end and end > data_end:
        yield say("data_ends", **days)
    if span.start and span.start < clock.floor(first, "day"):
        yield say("data_begins", **days)
    if checked.grain:
        ends = [end for end in (span.start, span.end) if end]
        if any(clock.floor(end, checked.grain) != end for end in ends):
            yield say("partial_buckets", unit=say(checked.grain))


def ranking_notes(plan: Plan, say: Say) -> Iterator[str]:
    checked = plan.checked
    ascending = checked.query.order and not checked.query.order[0].descending and checked.query.limit
    if ascending and any(part.is_zero_without_rows for part in checked.aggregates):
        yield say("only_with_rows", rows=checked.aggregates[0].table.label(say.language))
