"""One metric over time, with the detector's judgement of each point."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import dropwhile, takewhile

from pydantic import BaseModel

from leadline.analysis.periods.calendar import DAY, shift
from leadline.contracts.calendar import CalendarEntry
from leadline.contracts.outlines import Frame
from leadline.contracts.query import DateRange, Grain, Query
from leadline.contracts.results import Cell, ColumnInfo, QueryResult
from leadline.report.insights.moves import late_for, number_in

_WORTH_TELLING = 0.05
"""However sure the detector is, a smaller miss is no news."""
_BACK_TO_USUAL = 0.4
"""A point that is as usual counts 0.5, and one that is halfway to the unusual level counts nothing."""


class Point(BaseModel):
    start: date
    end: date
    cell: Cell
    value: float | None
    """None for a bucket that the data does not fill."""
    expected: float | None = None
    low: float | None = None
    high: float | None = None
    miss: int = 0
    """-1 if it is unusually low, and 1 if unusually high."""

    def is_within(self, days: DateRange | None) -> bool:
        return bool(days and days.start and days.end and days.start <= self.start and self.end <= days.end)


class Series(BaseModel):
    query: Query
    """Of the whole metric, also where this is a segment of it."""
    column: ColumnInfo
    segment: str | None = None
    is_one_currency: bool = False
    """Of several. The analyst cannot take such a metric apart."""
    grain: Grain
    points: list[Point]
    shown_from: date
    """The points before it are only there to learn from."""

    @property
    def shown(self) -> list[Point]:
        return [point for point in self.points if point.start >= self.shown_from]

    def episodes(self, days: DateRange | None) -> Iterator["Episode"]:
        points = [point for point in self.points if point.is_within(days)]
        while points := list(dropwhile(lambda point: not point.miss, points)):
            length = self._lasting(points)
            yield Episode(self, points[:length])
            points = points[length:]

    def _lasting(self, points: list[Point]) -> int:
        """How many of them keep the level of the unusual ones at their start. The detector soon takes it as usual."""
        first, start = points[0], self.points.index(points[0])
        flagged = list(takewhile(lambda point: point.miss == first.miss, points))
        if not (flagged[1:] and (whole := sum(abs(point.expected or 0) for point in flagged))):
            return len(flagged)
        size, length, shortfall = sum(map(_distance, flagged)) / whole, len(flagged), 0.0
        for at, point in enumerate(points[length:], length):
            usual = self.points[max(0, start - (-at % 7 if self.grain == "day" else 0))].expected or 0
            if point.value is None:
                break
            # A closed day says nothing.
            if abs(usual) > _WORTH_TELLING * whole / len(flagged):
                shortfall = max(0, shortfall + 0.5 - first.miss * (point.value - usual) / abs(usual) / size)
                length = length if shortfall else at + 1
            if shortfall > _BACK_TO_USUAL:
                break
        return length


@dataclass(frozen=True)
class Episode:
    """Unusual points in a row, all on one side."""

    series: Series
    points: list[Point]

    @property
    def days(self) -> DateRange:
        return DateRange(start=self.points[0].start, end=self.points[-1].end)

    @property
    def is_low(self) -> bool:
        return self.points[0].miss < 0

    @property
    def worst(self) -> Point:
        return max(self.points, key=_distance)

    @property
    def missed(self) -> float:
        return sum(map(_distance, self.points))

    def share_of(self, days: DateRange | None) -> float:
        """How much of the series in those days it has moved."""
        whole = sum(abs(point.expected or point.value or 0) for point in self.series.points if point.is_within(days))
        return self.missed / whole if whole else 1

    def overlaps(self, other: "Episode") -> bool:
        return self.points[0].start <= other.points[-1].end and other.points[0].start <= self.points[-1].end

    def ordinary_days(self, same_weekdays: bool = True) -> DateRange | None:
        """The nearest earlier stretch as long, with nothing unusual."""
        every, length = self.series.points, len(self.points)
        step = 7 * -(-length // 7) if self.series.grain == "day" and same_weekdays else length
        for start in range(every.index(self.points[0]) - step, -1, -step):
            earlier = every[start : start + length]
            if all(point.value is not None and not point.miss for point in earlier):
                return Episode(self.series, earlier).days
        return None


def _distance(point: Point) -> float:
    return abs((point.value or 0) - (point.expected or 0))


def points_in(result: QueryResult, rows: list[list[Cell]], frame: Frame) -> list[Point]:
    """Each row is a time of the result's, and a value."""
    grain, late = result.column_info[0].grain or "day", late_for(result, frame)
    last, points = min(filter(None, (frame.now.date() - DAY, frame.period.end if frame.period else None))), []
    for moment, cell in rows:
        start = date.fromisoformat(str(moment))
        end = shift(datetime.combine(start, time()), grain, 1).date() - DAY
        is_filled = result.data_from is not None and result.data_from <= start and end <= last
        is_lacking = late and late.since <= end and start <= (late.until or date.max)
        number = number_in(cell) if is_filled and not is_lacking else None
        points.append(Point(start=start, end=end, cell=cell, value=None if number is None else float(number)))
    return points


def judge(series: Series, holidays: list[CalendarEntry], least: float = 0) -> None:
    """Fills in its points. A miss must also be at least this large."""
    from leadline.analysis.detector.detecting import detect  # It brings numpy, which an idle service does without.

    points = series.points
    times = [datetime.combine(point.start, time()) for point in points]
    holidays = holidays if series.grain == "day" else []
    skipped = {moment for moment in times if any(entry.start <= moment.date() <= entry.end for entry in holidays)}
    for point, judgement in zip(points, detect(times, [p.value for p in points], skipped=skipped), strict=True):
        point.expected, point.low, point.high = judgement.expected, judgement.low, judgement.high
        if judgement.anomalous and _distance(point) > max(least, _WORTH_TELLING * abs(point.expected or 0)):
            point.miss = 1 if (point.value or 0) > (point.expected or 0) else -1
