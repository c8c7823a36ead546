"""A caller's own series, put in order for the detector and judged."""

import re
from datetime import UTC, datetime

from leadline.contracts.alerts import Detection, Point, Series
from leadline.contracts.errors import InvalidInput

_SECONDS = re.compile(r"-?\d{9,}(?:\.\d+)?")


def _time_of(given: str | float, place: int) -> datetime:
    try:
        if isinstance(given, str) and not _SECONDS.fullmatch(given):
            moment = datetime.fromisoformat(given.strip() + ("-01" if re.fullmatch(r"\d{4}-\d\d", given) else ""))
        else:
            moment = datetime.fromtimestamp(float(given), UTC)
        if 1000 <= moment.year <= 9000:
            return moment
    except (ValueError, OverflowError, OSError):
        pass
    raise InvalidInput(
        f"The time of point {place} cannot be read. Give ISO text such as 2025-06-18 or 2025-06-18T15:00:00+08:00, "
        "or epoch seconds (not milliseconds), in the years 1000 to 9000."
    )


def detect_in(series: Series) -> Detection:
    """Points may come in any order. Those that share a time are taken in the order given."""
    from leadline.analysis.detector.detecting import detect

    times = [_time_of(given, place) for place, (given, _) in enumerate(series.points)]
    if len({moment.tzinfo is None for moment in times}) > 1:
        raise InvalidInput("Some times have an offset, or are epoch seconds, and some have none. Give all in one form.")
    order = sorted(range(len(times)), key=times.__getitem__)
    found = detect([times[at] for at in order], [series.points[at][1] for at in order], sensitivity=series.sensitivity)
    by_place = dict(zip(order, found, strict=True))
    return Detection(points=[Point.model_validate(by_place[at], from_attributes=True) for at in range(len(times))])
