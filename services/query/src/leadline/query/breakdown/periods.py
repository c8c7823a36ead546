"""The two periods of a breakdown, and the earlier pairs that show what is usual."""

from datetime import date

from leadline.analysis.periods.calendar import DAY, Span, shift
from leadline.contracts.query import Query
from leadline.query.compile.check import Checked
from leadline.query.compile.periods import PREVIOUS, shift_end

_PAIRS = 5
_WEEK = 7 * DAY
_MOST_BUCKETS = 800


def pinned(checked: Checked) -> dict[str, object]:
    """As explicit days where they can be, so that the query means the same tomorrow."""
    spans = [period.span for period in checked.periods]
    if not all(span.is_whole_days and span.start and span.end for span in spans):
        return {"period": checked.query.period, "compare": checked.query.compare or [PREVIOUS]}
    return {"period": spans[0].days(), "compare": [spans[1].days()]}


def crosses_weekdays(checked: Checked) -> bool:
    own, other = (period.span for period in checked.periods)
    return bool(
        own.start and own.end and other.start and own.end - own.start < _WEEK and (own.start - other.start) % _WEEK
    )


def with_history(checked: Checked, data_from: date | None) -> tuple[Query, list[tuple[int, int]]]:
    """Both periods are moved back by whole weeks, or by whole months if they start one and are longer than a week."""
    spans = [period.span for period in checked.periods]
    ends = [(span.start, span.end) for span in spans if span.start and span.end and span.is_whole_days]
    if len(ends) < 2 or data_from is None:
        return checked.query, []
    length = max(end - start for start, end in ends)
    by_month = length > _WEEK and all(start.day == 1 for start, _ in ends)
    unit, step = ("month", -(-length // (31 * DAY))) if by_month else ("week", -(-length // _WEEK))
    pairs = []
    for back in range(step, step * (_PAIRS + 1), step):
        pair = [Span(shift(start, unit, -back), shift_end(end, unit, -back)) for start, end in ends]
        if all(span.start and span.start.date() >= data_from for span in pair):
            spans += [span for span in dict.fromkeys(pair) if span not in spans]
            pairs.append((spans.index(pair[0]), spans.index(pair[1])))
    return checked.query.model_copy(update={"compare": [span.days() for span in spans[1:]]}), pairs


def arrivals(checked: Checked) -> list[Query]:
    span, query = checked.periods[0].span, checked.query
    if not (span.start and span.end) or span.end - span.start > _MOST_BUCKETS * DAY:
        return []
    return [
        Query(
            metrics=[f"count({ref.root.id})"],
            period=query.period,
            compare=query.compare,
            time=None if ref == ref.root.time else ref.name,
            grain="hour" if span.end - span.start < _WEEK and ref.field.storage not in ("date", "yyyymmdd") else "day",
        )
        for ref in checked.times
        if ref.field and ref.field.storage != "year"
    ]
