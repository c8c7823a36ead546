"""A campaign's before, during and after. Totals are compared only between whole windows of one length."""

import asyncio
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from uuid import UUID
from zoneinfo import ZoneInfo

from leadline.analysis.cells import show_cell
from leadline.analysis.charts import chart_of
from leadline.analysis.language import Say
from leadline.analysis.periods.calendar import DAY, Span, local_now
from leadline.contracts.calendar import CalendarEntry
from leadline.contracts.errors import InvalidQuery
from leadline.contracts.explorations import Campaign
from leadline.contracts.query import DateRange, Filter, Query
from leadline.contracts.results import Cell, ColumnInfo, Finding, QueryResult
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
class _Column:
    info: ColumnInfo
    cells: list[Cell]


@dataclass(frozen=True)
class _Measured:
    columns: list[_Column]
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
    today = local_now(viewer.request.now, ZoneInfo(series.understood.time_zone)).date()
    measured = await asyncio.gather(*(_measure(each, filters, windows, today, viewer) for each in campaign.metrics))
    labels = [window.label(today, say) for window in windows]
    columns = [_Column(ColumnInfo(label=say("window"), role="dimension"), list(labels))]
    columns += [column for each in measured for column in each.columns]
    findings = [
        Finding(text=_sentence(label, at, each, say), query=each.results[at].query)
        for each in measured
        for at, label in enumerate(labels)
    ]
    series.calendar = [
        CalendarEntry(id=UUID(int=at), title=say(window.name), kind="campaign", start=window.start, end=window.end)
        for at, window in enumerate(windows[1:])
    ]
    understood = {
        "metrics": [metric for each in measured for metric in each.results[0].understood.metrics[:1]],
        "period": windows[1].period,
        "compared_with": [windows[0].period, windows[2].period],
        "text": say("campaign_read", metrics=say.join(each.columns[0].info.label for each in measured)),
    }
    changes = {
        "columns": [column.info.label for column in columns],
        "column_info": [column.info for column in columns],
        "rows": [list(row) for row in zip(*(column.cells for column in columns), strict=True)],
        "row_count": len(windows),
        "total_rows": len(windows),
        "query": None,
        "sql": ";\n\n".join(result.sql for each in measured for result in each.results),
        "understood": series.understood.model_copy(update=understood),
        "notes": list(dict.fromkeys((*series.notes, *(note for each in measured for note in each.notes)))),
        "summary": say("space").join(finding.text for finding in findings),
        "findings": findings,
        "chart": chart_of(series),
    }
    return series.model_copy(update=changes)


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
    # A window that is a single day of DAU is labelled as one, and any longer window as a mean.
    longest = max(zip(windows, totals, strict=True), key=lambda pair: pair[0].length)[1]
    first, last = longest.data_from, longest.data_through
    known = [window.days_within(first, last and min(last, today)) for window in windows]
    ended = [window.days_within(first, last and min(last, today - DAY)) for window in windows]
    columns = [_column(longest.column_info[0], totals, known)]
    alike = [
        days == window.length == windows[0].length == ended[0] for days, window in zip(ended, windows, strict=True)
    ]
    name, notes = columns[0].info.label, []
    if not all(is_alike for is_alike, days in zip(alike, known, strict=True) if days):
        try:
            daily = await each_window(f"average({(longest.query or Query(metrics=[metric])).metrics[0]}, day)")
        except InvalidQuery:
            notes.append(say("not_per_day", metric=name))
        else:
            columns.append(
                _column(daily[0].column_info[0].model_copy(update={"label": say("a_day", metric=name)}), daily, ended)
            )
            alike = [True] * len(windows)
            notes.append(say("compared_per_day"))
    return _Measured([*columns, _change(columns[-1], alike, say)], totals, notes)


def _column(info: ColumnInfo, results: list[QueryResult], days: list[int]) -> _Column:
    """Where there is no data, there is no value. Where there is data but no row, a total is zero."""
    cells = [result.rows[0][0] if result.rows else None for result in results]
    cells = [0 if cell is None and info.adds_up and not info.carries_over else cell for cell in cells]
    return _Column(info, [cell if count else None for cell, count in zip(cells, days, strict=True)])


def _change(column: _Column, comparable: list[bool], say: Say) -> _Column:
    in_points = column.info.format == "percent"
    before, *later = (None if cell is None else Decimal(str(cell)) for cell in column.cells)

    def since_before(value: Decimal | None) -> float | None:
        if value is None or before is None or not (value.is_finite() and before.is_finite() and (before or in_points)):
            return None
        return float((value - before) / (1 if in_points else abs(before)))

    label = say("against_before", metric=column.info.label)
    info = ColumnInfo(label=label, role="metric", format="percent", is_change=True, in_points=in_points)
    changes = (since_before(value) if is_fair else None for value, is_fair in zip(later, comparable[1:], strict=True))
    return _Column(info, [None, *changes])


def _sentence(window: str, at: int, measured: _Measured, say: Say) -> str:
    values = [
        say("metric_value", metric=column.info.label, value=show_cell(column.cells[at], column.info, say))
        for column in measured.columns
        if column.cells[at] is not None or column is measured.columns[0]
    ]
    return say("one_row", group=window, values=say("comma").join(values))
