"""Cron schedules in a time zone."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError

from leadline.contracts.errors import InvalidInput

_FIELDS = 5


@dataclass(frozen=True)
class Schedule:
    """A time that a clock change skips is taken just after the change, and one that it repeats is taken once."""

    cron: str
    time_zone: str

    def after(self, moment: datetime) -> datetime:
        return self._first(moment, reverse=False)

    def latest(self, moment: datetime) -> datetime:
        """The last slot that is not after the moment."""
        return self._first(moment.replace(microsecond=0) + timedelta(seconds=1), reverse=True)

    def _first(self, moment: datetime, reverse: bool) -> datetime:
        try:
            if len(self.cron.split()) != _FIELDS:
                raise CronSimError("It needs five fields")
            return next(CronSim(self.cron, moment.astimezone(ZoneInfo(self.time_zone)), reverse)).astimezone(UTC)
        except (CronSimError, StopIteration) as error:
            raise InvalidInput(
                f"The schedule is not valid. {str(error) or 'It never comes'}. "
                "Give minute, hour, day, month and weekday: `0 9 * * MON` is Mondays at 09:00."
            ) from None
