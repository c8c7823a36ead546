"""A year that is said once holds for every period beside it, as in "Q1 vs Q2 2024" and 去年3月和4月."""

from dataclasses import replace
from datetime import timedelta

from leadline.analysis.numerals import numerals
from leadline.analysis.periods.calendar import Clock
from leadline.analysis.periods.phrases import find_periods, read_period
from leadline.analysis.tokens import tokenise
from leadline.query.parse.parts import Period

_ANOTHER_SEASON = timedelta(days=140)


def with_shared_year(periods: list[Period], clock: Clock) -> list[Period]:
    if len(periods) < 2:
        return periods
    years = [year_in(period, clock) for period in periods]
    said = set(years) - {""}
    if len(said) != 1 or any(period.phrase in said for period in periods):
        return periods
    dated = [period if own else _in_year(period, max(said), clock) for period, own in zip(periods, years, strict=True)]
    # "March vs March last year" names two different years.
    return dated if len({period.spans for period in dated}) == len(dated) else periods


def year_in(period: Period, clock: Clock) -> str:
    """The words that name a year, if it has any."""
    tokens = tokenise(period.phrase)
    found = find_periods(tokens, numerals(period.phrase, tokens), clock)
    places = [place for place, spans in found.items() if spans[0].unit == "year"]
    if not places:
        return ""
    start, end = max(places, key=lambda place: place[1] - place[0])
    return period.phrase[tokens[start].start : tokens[end - 1].end]


def _in_year(period: Period, year: str, clock: Clock) -> Period:
    elsewhen = read_period(period.phrase, replace(clock, now=clock.now - _ANOTHER_SEASON))
    days = {span.start and (span.start.month, span.start.day) for span in (*period.spans, *elsewhen)}
    # Only a place in the calendar takes a year. "Last month" moves with the clock.
    for phrase in (f"{period.phrase} {year}", f"{year}{period.phrase}") if len(days) == 1 else ():
        if spans := read_period(phrase, clock):
            return Period(phrase, tuple(spans))
    return period
