"""Whether a table's rows for a stretch of time have arrived, judged by what the same weekday usually brings."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from functools import cached_property
from itertools import groupby
from statistics import mean, median
from typing import Literal

from leadline.analysis.periods.calendar import DAY, HOUR

WEEKS = 4
"""How many of the same weekday make what is usual."""
_PLENTY, _PLENTY_OF_LUMPS = 12, 8
"""Chance does not turn so many rows into none."""
_FEW, _FEW_LUMPS = 5, 3
_TAIL_SHARE, _HOLE_SHARE, _THIN_SHARE = 0.03, 0.1, 0.5
STRAY_SHARE = 0.03
"""Of a usual day's rows. So few, as with a mistyped date, do not make a day with data."""
_SIGMAS = 3
_STEADY_DAYS, _STEADY_SHARE, _SKIPS_SHARE = 14, 0.8, 0.08
_NO_ROWS = [0] * 24


@dataclass(frozen=True)
class Arrival:
    state: Literal["arrived", "closed", "late", "missing", "before"]
    """`late` has no later rows, and `missing` has. `before` is before the table's first row."""
    table: str = ""
    since: datetime | None = None
    until: datetime | None = None
    rows: int = 0
    """Given only where there are some, and too few."""
    usual: int = 0
    is_sure: bool = False
    """Whether it is more than a lull."""

    @property
    def is_absent(self) -> bool:
        return self.state in ("late", "missing")


ARRIVED, CLOSED, BEFORE = Arrival("arrived"), Arrival("closed"), Arrival("before")


def worst(arrivals: Collection[Arrival]) -> Arrival | None:
    return next((each for state in ("before", "late", "missing") for each in arrivals if each.state == state), None)


def _at(day: date, hour: float = 0) -> datetime:
    return datetime.combine(day, time()) + hour * HOUR


def _lump(one: list[int], other: list[int]) -> float:
    """Two days' chi-square for each hour, which is 1 where each row comes by itself. A few batches tell nothing."""
    pairs, ratio = [(a, b) for a, b in zip(one, other, strict=True) if a or b], sum(one) / sum(other)
    return (
        sum((a - b * ratio) ** 2 / ((a + b) * ratio) for a, b in pairs) / (len(pairs) - 1) if len(pairs) > _FEW else 1
    )


class RowCounts:
    """All times are on the project's wall clock. A table with dates alone has its rows in hour 0."""

    def __init__(
        self,
        label: str,
        hours: dict[date, list[int]],
        read_from: date,
        data_from: date | None,
        last_row: datetime | None,
        now: datetime,
        holidays: Collection[date] = (),
    ) -> None:
        self._label, self._hours, self._last_row, self._now, self._holidays = label, hours, last_row, now, holidays
        self._data_from = data_from
        self._totals = {day: sum(counts) for day, counts in hours.items()}
        # A clock change moves a daily stamp by an hour.
        self._is_daily = len({hour for counts in hours.values() for hour, rows in enumerate(counts) if rows}) <= 2
        self._alike: dict[date, list[date]] = {}
        self._closed: set[date] = set()
        self._steady: set[date] = set()
        self._sizes: dict[date, int] = {}
        """The most rows of the three days before it that had any."""
        self._lumps: dict[date, float] = {}
        self._pieces: dict[tuple[date, int, int], Arrival] = {}
        self._learn(max(read_from, data_from or read_from), now.date())

    def over(self, start: datetime, end: datetime, *, tolerance: float = 0) -> Arrival:
        """Holes that together are under `tolerance`, as a share of the usual rows, do not count."""
        if self._data_from and start.date() < self._data_from:
            return BEFORE
        if self._last_row is None:
            return Arrival("late", self._label)
        pieces = [self._piece(*piece) for piece in _by_day(start, end)]
        if len(pieces) > 1 and not self._rows_between(start, end):
            return self._empty_stretch(start, end, self._last_row)
        if tolerance:
            missed = sum(piece.usual - piece.rows for piece in pieces if piece.state == "missing")
            if missed < tolerance * (missed + self._rows_between(start, end)):
                pieces = [piece for piece in pieces if piece.state != "missing"]
        return worst(pieces) or (CLOSED if all(piece == CLOSED for piece in pieces) else ARRIVED)

    @cached_property
    def is_monthly(self) -> bool:
        """Whether it has one date for each month."""
        days = self._totals
        return len(days) >= 3 and (len({day.day for day in days}) == 1 or all((day + DAY).day == 1 for day in days))

    def lump(self, day: date) -> float:
        """How many rows came together in the days before, as the lines of an invoice do."""
        return self._lumps.get(day, 1)

    def weight(self, start: date, end: date) -> float:
        """What these days bring, by their weekdays: a month has 20 working days or 23, and four Mondays or five."""
        days = (start + DAY * n for n in range((end - start).days))
        return 1 if self.is_monthly else sum(self._by_weekday[day.weekday()] for day in days)

    @cached_property
    def _by_weekday(self) -> list[float]:
        return [mean([self._totals.get(d, 0) for d in self._alike if d.weekday() == n] or [0]) for n in range(7)]

    def _learn(self, day: date, last: date) -> None:
        weekdays: dict[int, deque[date]] = defaultdict(lambda: deque(maxlen=WEEKS))
        recent: deque[date] = deque(maxlen=WEEKS)
        sizes: deque[int] = deque(maxlen=_STEADY_DAYS)
        skips: deque[bool] = deque(maxlen=7 * WEEKS)
        lumps: deque[float] = deque(maxlen=_STEADY_DAYS)
        empty_days, busy_days, was_skipped, last_busy = 0, 0, False, None
        while day <= last:
            rows, same = self._totals.get(day, 0), weekdays[day.weekday()]
            self._alike[day] = list(same or recent)
            self._sizes[day], self._lumps[day] = max(list(sizes)[-3:], default=0), max(1, median(lumps or [1]))
            # A sparse table often has one row a day as well, but it skips days.
            is_even = len(sizes) >= 3 and Counter(sizes).most_common(1)[0][1] >= _STEADY_SHARE * len(sizes)
            if is_even and sum(skips) <= _SKIPS_SHARE * len(skips):
                self._steady.add(day)
            if self._is_closed(day, same, weekdays.values()):
                self._closed.add(day)
            if rows:
                lumps.extend([_lump(self._hours[day], self._hours[last_busy])] if last_busy else [])
                last_busy = day
                sizes.append(rows)
                skips.append(was_skipped)
                busy_days = sum(day - DAY * n in self._totals for n in range(7))
            empty_days = 0 if rows else empty_days + 1
            was_skipped = not rows and (was_skipped or not (day in self._closed or day in self._holidays))
            # A long outage must not become the habit against which it is judged.
            if day not in self._holidays and (empty_days < 7 or busy_days < 3):
                same.append(day)
                recent.append(day)
            day += DAY

    def _is_closed(self, day: date, same: Collection[date], weekdays: Iterable[Collection[date]]) -> bool:
        """Empty, as that weekday is half the time. In a sparse table chance does that, so there it must always be."""
        usuals = [median(self._totals.get(other, 0) for other in days) for days in weekdays if days]
        if not (same and (usual := median(usuals))) or self._totals.get(day, 0) > STRAY_SHARE * usual:
            return False
        share = sum(self._totals.get(other, 0) <= STRAY_SHARE * usual for other in same) / len(same)
        return share >= (0.5 if usual >= _FEW or day in self._steady else 1)

    def _piece(self, day: date, first: int, end: int) -> Arrival:
        if (key := (day, first, end)) not in self._pieces:
            found = CLOSED if day in self._closed else self._late(*key) or self._missing(*key) or ARRIVED
            self._pieces[key] = CLOSED if found.is_absent and day in self._holidays else found
        return self._pieces[key]

    def _late(self, day: date, first: int, end: int) -> Arrival | None:
        last, rows, usual = self._last_row, self._rows(day, first, end), self._usual(day, first, end)
        assert last
        if last >= _at(day, end):
            return None
        if not rows:
            is_late = self._owed(last, _at(day, end)) >= 1
        elif self._is_daily:
            is_thin = self._is_short(day) or (usual >= _PLENTY and rows < _THIN_SHARE * usual)
            return Arrival("late", self._label, _at(day), None, rows, round(usual), True) if is_thin else None
        else:
            owed = self._owed(last, _at(day, end))
            came_early = rows >= 0.9 * usual and rows > 1.5 * (usual - owed)
            is_late = owed >= max(self._few(day), _TAIL_SHARE * usual) and not came_early
        if not is_late:
            return None
        owed = self._owed(last, _at(self._now.date()) if self._is_daily else self._now)
        is_sure = owed >= self._plenty(day) or self._is_a_summary(day)
        return Arrival("late", self._label, last, usual=round(owed), is_sure=is_sure)

    def _missing(self, day: date, first: int, end: int) -> Arrival | None:
        rows, usual = self._rows(day, first, end), self._usual(day, first, end)
        # In the first week, an empty day may as well be the closed one.
        is_sure = any(other.weekday() == day.weekday() for other in self._alike.get(day, ()))
        hole = Arrival("missing", self._label, _at(day, first), _at(day, end), rows, round(usual), is_sure)
        if not rows:
            return hole if self._is_a_hole(day, first, end) else None
        if self._is_daily:
            return hole if self._is_short(day) else None
        if end - first == 1:
            beside = (_at(day, first + step) for step in (-1, 1))
            is_an_edge = any(self._is_a_hole(moment.date(), moment.hour, moment.hour + 1) for moment in beside)
            return hole if is_an_edge and rows < 0.9 * usual else None
        counts = self._hours[day]
        runs = [list(run) for is_empty, run in groupby(range(first, end), lambda hour: not counts[hour]) if is_empty]
        for start, stop in ((run[0], run[-1] + 1) for run in runs):
            missed = self._usual(day, start, stop)
            if missed >= _HOLE_SHARE * usual and rows < usual - missed / 3 and self._is_a_hole(day, start, stop):
                return replace(hole, since=_at(day, start), until=_at(day, stop), rows=0, usual=round(missed))
        return None

    def _is_a_hole(self, day: date, first: int, end: int) -> bool:
        """No rows where there are nearly always many, and rows after it."""
        alike = [self._rows(other, first, end) for other in self._alike.get(day, ())]
        if self._rows(day, first, end) or not (alike and self._last_row and self._last_row >= _at(day, end)):
            return False
        is_regular = sum(map(bool, alike)) >= 0.75 * len(alike)
        return is_regular and (median(alike) >= self._plenty(day) or self._is_a_summary(day))

    def _is_a_summary(self, day: date) -> bool:
        """As a table with one row for each shop and day is: the same number of rows, each time."""
        sizes = {self._totals.get(other, 0) for other in self._alike.get(day, ())}
        return day in self._steady and any(sizes)

    def _is_short(self, day: date) -> bool:
        """A summary that has been smaller for three days has lost a shop, and not a row."""
        return self._is_a_summary(day) and self._totals.get(day, 0) < min(self._usual(day, 0, 24), self._sizes[day])

    def _few(self, day: date) -> float:
        return max(_FEW, _FEW_LUMPS * self.lump(day))

    def _plenty(self, day: date) -> float:
        """Never more than half a day's, so that a day with no rows is no fall."""
        return max(_PLENTY, min(_PLENTY_OF_LUMPS * self.lump(day), _THIN_SHARE * self._usual(day, 0, 24)))

    def _empty_stretch(self, start: datetime, end: datetime, last: datetime) -> Arrival:
        """A table with one date for each week or month has no usual weekday."""
        before = [self._rows_between(start - (end - start) * n, end - (end - start) * n) for n in range(1, WEEKS + 1)]
        usual = round(median(before))
        is_sure = usual >= _PLENTY or (usual > 0 and before.count(usual) >= WEEKS - 1)
        if last < start:
            return Arrival("late", self._label, last, usual=usual, is_sure=is_sure)
        return Arrival("missing", self._label, start, end, 0, usual, True) if is_sure else ARRIVED

    def _owed(self, last: datetime, until: datetime) -> float:
        """The rows that usually come after that one, by then."""
        start = _at(last.date(), 24 if self._is_daily else last.hour + 1)
        rest = 0 if self._is_daily else self._rest_of_hour(last)
        stop = min(until.replace(minute=0, second=0, microsecond=0), start + 7 * WEEKS * DAY)
        pieces = (piece for piece in _by_day(start, stop) if piece[0] not in self._holidays)
        return rest + sum(self._usual(*piece) for piece in pieces)

    def _rest_of_hour(self, last: datetime) -> float:
        """A row stamped on the hour stands for all of it. Rows may also come in batches, or end at half past."""
        day, hour = last.date(), last.hour
        usual, following = self._usual(day, hour, hour + 1), _at(day, hour + 1)
        is_closing = self._usual(following.date(), following.hour, following.hour + 1) < _HOLE_SHARE * usual
        chance = _SIGMAS * math.sqrt(usual * self.lump(day)) if is_closing else 0
        return max(0, min(usual * ((following - last) / HOUR % 1), usual - self._rows(day, hour, hour + 1) - chance))

    def _usual(self, day: date, first: int, end: int) -> float:
        return median([self._rows(other, first, end) for other in self._alike.get(day, ())] or [0])

    def _rows(self, day: date, first: int, end: int) -> int:
        return sum(self._hours.get(day, _NO_ROWS)[first:end])

    def _rows_between(self, start: datetime, end: datetime) -> int:
        return sum(self._rows(*piece) for piece in _by_day(start, end))


def _by_day(start: datetime, end: datetime) -> Iterator[tuple[date, int, int]]:
    """Each day's first hour, and the hour after its last."""
    while start < end:
        midnight = _at(start.date()) + DAY
        yield start.date(), start.hour, 24 if end >= midnight else end.hour
        start = midnight
