"""A campaign's before, during and after. Totals are compared only between whole windows of one length."""

import asyncio
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import compress
from uuid import UUID
from zoneinfo import ZoneInfo

from leadline.analysis.charts import chart_of
from leadline.analysis.language import Say
from leadline.analysis.periods.calendar import DAY, Span, local_now
from leadline.contracts.calendar import CalendarEntry
from leadline.contracts.errors import InvalidQuery
from leadline.contracts.explorations import Campaign
from leadline.contracts.query import DateRange, Filter, Query
from leadline.contracts.results import ColumnInfo, Finding, QueryResult
from leadline.workspace.analyses.columns import Column, change_in, row_in_words, tabled
from leadline.workspace.analyses.viewer import Viewer


@dataclass(frozen=True)
class _Window:
    name: str
    start: date
    end: date

    @property
    def period(self) -> DateRange:
        return DateRange(start=self.start, end=self.end)

    @property
    def length(self) -> int:
        return (self.end - self.start).days + 1

    def days_within(self, first: date | None, last: date | None) -> int:
        return max(0, (min(self.end, last) - max(self.start, first)).days + 1) if first and last else 0

    def label(self, today: date, say: Say) -> str:
        state = "not_begun" if today < self.start else "in_progress" if today <= self.end else "over"
        return say(f"window_{state}", name=say(self.name), days=Span.of(self.period).label(say.language))


@dataclass(frozen=True)
class _Measured:
    columns: list[Column]
    results: list[QueryResult]
    notes: list[str]


def _windows_of(campaign: Campaign) -> list[_Window]:
    during = _Window("during", campaign.start, campaign.end)
    before, after = (timedelta(days or during.length) for days in (campaign.days_before, campaign.days_after))
    return [
        _Window("before", during.start - before, during.start - DAY),
        during,
        _Window("after", during.end + DAY, during.end + after),
    ]


async def run_campaign(campaign: Campaign, filters: list[Filter], viewer: Viewer) -> QueryResult:
    windows, say = _windows_of(campaign), viewer.say
    whole = DateRange(start=windows[0].start, end=windows[-1].end)
    series = await viewer.query(Query(metrics=campaign.metrics[:1], filters=filters, period=whole, grain="day"))
    series.calendar = [
        CalendarEntry(id=UUID(int=at), title=say(window.name), kind="campaign", start=window.start, end=window.end)
        for at, window in enumerate(windows[1:])
    ]
    today = local_now(viewer.request.now, ZoneInfo(series.understood.time_zone)).date()
    measured = await asyncio.gather(*(_measure(each, filters, windows, today, viewer) for each in campaign.metrics))
    labels = [window.label(today, say) for window in windows]
    result = tabled(series, say("window"), labels, [column for each in measured for column in each.columns])
    result.findings = [
        Finding(text=row_in_words(label, at, each.columns, say), query=each.results[at].query)
        for each in measured
        for at, label in enumerate(labels)
    ]
    result.summary = say("space").join(finding.text for finding in result.findings)
    result.sql = ";\n\n".join(part.sql for each in measured for part in each.results)
    result.notes = list(dict.fromkeys((*series.notes, *(note for each in measured for note in each.notes))))
    result.chart, read = chart_of(series), result.understood
    read.metrics = [metric for each in measured for metric in each.results[1].understood.metrics]
    read.period, read.compared_with = windows[1].period, [windows[0].period, windows[2].period]
    read.text = say("campaign_read", metrics=say.join(metric.label for metric in read.metrics))
    return result


async def _measure(
    metric: str, filters: list[Filter], windows: list[_Window], today: date, viewer: Viewer
) -> _Measured:
    async def each_window(formula: str) -> list[QueryResult]:
        # With a limit, a daily metric such as DAU comes as one mean and not as a series.
        queries = (Query(metrics=[formula], filters=filters, period=window.period, limit=2) for window in windows)
        return await asyncio.gather(*map(viewer.query, queries))

    say, totals = viewer.say, await each_window(metric)
    if any(len(result.columns) != 1 or result.column_info[0].format == "plain" for result in totals):
        raise InvalidQuery(say("not_one_number", metric=metric))
    # DAU is labelled as a mean only where there are several days.
    longest = max(range(len(windows)), key=lambda at: windows[at].length)
    first, last, info = totals[longest].data_from, totals[longest].data_through, totals[longest].column_info[0]
    known = [window.days_within(first, last and min(last, today)) for window in windows]
    ended = [window.days_within(first, last and min(last, today - DAY)) for window in windows]
    columns, notes = [_column(info, totals, known)], []
    alike = [days == own.length == windows[0].length == ended[0] for days, own in zip(ended, windows, strict=True)]
    if not all(compress(alike, known)):
        try:
            daily = await each_window(f"average({totals[0].columns[0]}, day)")
        except InvalidQuery:
            notes.append(say("not_per_day", metric=info.label))
        else:
            a_day = _column(daily[longest].column_info[0], daily, ended)
            is_daily = a_day.info.label == info.label
            columns = [a_day] if is_daily else [*columns, a_day.called(say("a_day", metric=info.label))]
            alike, notes = [True] * len(windows), [say("compared_per_day")]
    bases = [None, *(0 if is_alike else None for is_alike in alike[1:])]
    change = change_in(columns[-1], bases, say("against_before", metric=columns[-1].info.label))
    return _Measured([*columns, change], totals, notes)


def _column(info: ColumnInfo, results: list[QueryResult], days: list[int]) -> Column:
    """Where there is no data, there is no value. Where there is data but no row, a total is zero."""
    cells = [result.rows[0][0] if result.rows else None for result in results]
    cells = [0 if cell is None and info.adds_up and not info.carries_over else cell for cell in cells]
    return Column(info, [cell if count else None for cell, count in zip(cells, days, strict=True)])
