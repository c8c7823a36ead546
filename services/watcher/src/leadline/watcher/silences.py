"""When a silence holds. Times with no offset are on the project's wall clock."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from leadline.analysis.periods.calendar import DAY
from leadline.contracts.alerts import Silence
from leadline.watcher.timetable import Timetable


def until(silences: Iterable[Silence], table: Timetable, now: datetime) -> datetime | None:
    """The end of the longest one that holds now."""
    spans = (span for silence in silences for span in _spans(silence, table, now))
    return max((end for start, end in spans if start <= now < end), default=None)


def covers(silences: Sequence[Silence], table: Timetable, start: datetime, end: datetime) -> bool:
    """An hour of maintenance is judged only once it is over, and so after its one-off silence has ended."""
    spans = (span for silence in silences if silence.end for span in _spans(silence, table, start))
    return any(first <= start and end <= last for first, last in spans)


def _spans(silence: Silence, table: Timetable, near: datetime) -> Iterator[tuple[datetime, datetime]]:
    if silence.start and silence.end:
        yield table.instant(silence.start), table.instant(silence.end)
    elif silence.daily_from is not None and silence.daily_to is not None:
        today = table.instant(near).date()
        for day in (today - DAY, today):
            last = day + DAY if silence.daily_to < silence.daily_from else day
            start, end = datetime.combine(day, silence.daily_from), datetime.combine(last, silence.daily_to)
            yield table.instant(start), table.instant(end)
