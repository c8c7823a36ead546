"""Time in SQL, however it is stored. A day is always a day in the project's zone."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from sqlglot import exp

from leadline.analysis.periods.calendar import Clock, Span
from leadline.query.compile.sql import Scalar, bound, cast, constant, sql
from leadline.query.semantic.model import Field
from leadline.query.semantic.schema import DimensionSpec

_TICKS = {"epoch_seconds": 1, "epoch_millis": 1000, "epoch_micros": 1_000_000}
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def start_of(unit: str, local: exp.Expr, clock: Clock) -> exp.Expr:
    """The date on which a wall-clock time's day, week, month, quarter or year begins."""
    if unit == "day":
        return cast(local, "date")
    if unit == "week" and clock.week_start:
        days = constant(7 - clock.week_start)
        template = "CAST(date_trunc('week', CAST(CAST(:local AS date) + :days AS timestamp)) AS date) - :days"
        return sql(template, local=local, days=days)
    return cast(exp.TimestampTrunc(this=local, unit=exp.var(unit.upper())), "date")


@dataclass(frozen=True)
class Time:
    field: Field
    stored: exp.Expr
    clock: Clock

    @property
    def naive_zone(self) -> str | None:
        """The zone of a `timestamp` column. None means that it holds the project's own wall-clock time."""
        zone = self.field.spec.stored_in if isinstance(self.field.spec, DimensionSpec) else None
        return zone if zone != self.clock.zone.key else None

    def local(self) -> exp.Expr:
        """As a wall-clock timestamp."""
        match self.field.storage:
            case "yyyymmdd":
                day = sql("to_date(nullif(CAST(:value AS text), '0'), 'YYYYMMDD')", value=self.stored)
                return cast(day, "timestamp")
            case "year":
                return cast(sql("make_date(nullif(CAST(:value AS int), 0), 1, 1)", value=self.stored), "timestamp")
            case "date":
                return cast(self.stored.copy(), "timestamp")
        if (instant := self._instant()) is None:
            return self.stored.copy()
        return sql(":instant AT TIME ZONE :zone", instant=instant, zone=self._zone)

    def instant(self) -> exp.Expr:
        return self._instant() or sql(":local AT TIME ZONE :zone", local=self.local(), zone=self._zone)

    def bucket(self, unit: str) -> exp.Expr:
        if unit == "hour":
            # As an instant, so that the hour which the clocks repeat in autumn stays two hours.
            return exp.Anonymous(this="DATE_TRUNC", expressions=[constant("hour"), self.instant(), self._zone])
        if unit == "day" and self.field.storage == "date":
            return self.stored.copy()
        return start_of(unit, self.local(), self.clock)

    def within(self, span: Span) -> list[exp.Expr]:
        """The bounds are converted, and never the column, so that indexes and partitions work."""
        conditions = []
        if span.start:
            conditions.append(sql(":value >= :start", value=self.stored, start=bound(self._as_stored(span.start))))
        elif self.field.kind in ("integer", "decimal"):
            conditions.append(sql(":value <> 0", value=self.stored))
        if span.end:
            conditions.append(sql(":value < :last", value=self.stored, last=bound(self._as_stored(span.end))))
        return conditions

    @property
    def _zone(self) -> exp.Expr:
        return constant(self.clock.zone.key)

    def _instant(self) -> exp.Expr | None:
        storage = self.field.storage or ""
        if storage in _TICKS:
            template = "to_timestamp(nullif(:value, 0) / CAST(:ticks AS double precision))"
            return sql(template, value=self.stored, ticks=constant(_TICKS[storage]))
        if storage == "timestamptz":
            return self.stored.copy()
        if storage == "timestamp" and self.naive_zone:
            return sql(":value AT TIME ZONE :zone", value=self.stored, zone=constant(self.naive_zone))
        return None

    def _as_stored(self, moment: datetime) -> Scalar:
        storage, aware = self.field.storage or "", moment.replace(tzinfo=self.clock.zone)
        if storage in _TICKS:
            # Rounded up, or an end just after a row's instant would leave that row out.
            return -((_EPOCH - aware) // timedelta(microseconds=1_000_000 // _TICKS[storage]))
        match storage:
            case "yyyymmdd" | "year":
                digits = f"{moment:%Y%m%d}" if storage == "yyyymmdd" else str(moment.year)
                return digits if self.field.kind == "text" else int(digits)
            case "date":
                return moment.date()
            case "timestamp":
                return aware.astimezone(ZoneInfo(self.naive_zone)).replace(tzinfo=None) if self.naive_zone else moment
        return self.clock.instant(moment)
