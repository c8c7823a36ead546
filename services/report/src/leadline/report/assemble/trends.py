"""A trend's section: its range, its direction, rhythm and turning point, and what was unusual."""

from collections.abc import Iterator

from leadline.contracts.plans import Step
from leadline.contracts.reports import Section, ShownTable, TableRow
from leadline.contracts.results import QueryResult
from leadline.report.assemble.charts import trend_chart
from leadline.report.assemble.telling import Teller
from leadline.report.insights.patterns import growth_of, rhythm_of, turn_in
from leadline.report.insights.series import Series
from leadline.report.wording import capitalised, percent

_MOST_EPISODES = 3


def trend_section(step: Step, result: QueryResult, series: Series, teller: Teller) -> Section:
    say, period, time, column = teller.say, teller.frame.period, result.column_info[0], series.column
    own = [point for point in series.points if point.is_within(period)]
    rows = [
        TableRow(
            cells=[teller.bucket(p.start, series.grain), teller.number(None if p.value is None else p.cell, column)]
        )
        for p in own
    ]
    findings = list(_findings(series, teller))
    is_drawn = sum(point.value is not None for point in series.shown) > 1
    return Section(
        step_id=step.id,
        kind="trend",
        title=step.title or capitalised(column.label),
        subtitle=teller.subtitle(result, say(f"by_{series.grain}"), column.unit),
        findings=findings or ([] if is_drawn else [say("too_short")]),
        chart=trend_chart(series, period, column, say.language) if is_drawn else None,
        table=ShownTable(headings=[capitalised(time.label), capitalised(column.label)], labels=1, rows=rows)
        if rows
        else None,
        sources=[teller.cite(result)],
    )


def _findings(series: Series, teller: Teller) -> Iterator[str]:
    say, grain, column, rhythm = teller.say, series.grain, series.column, rhythm_of(series)
    episodes = sorted(series.episodes(teller.frame.period), key=lambda episode: episode.missed, reverse=True)
    yield from map(teller.unusual, episodes[:_MOST_EPISODES])
    closed = [day for day, factor in rhythm.factors.items() if not factor] if rhythm else []
    own = [point for point in series.points if point.is_within(teller.frame.period) and point.value is not None]
    known = [point for point in own if point.value or point.start.weekday() not in closed]
    if len({point.value for point in known}) > 1:
        low, high = (pick(known, key=lambda point: point.value or 0) for pick in (min, max))
        ends = {"low": teller.amount(low.cell, column), "high": teller.amount(high.cell, column)}
        yield say(
            "ranged" if known == own else "ranged_open",
            low_at=teller.bucket(low.start, grain),
            high_at=teller.bucket(high.start, grain),
            **ends,
        )
    if turn := turn_in(series, rhythm):
        yield say(turn.kind, at=teller.bucket(turn.at.start, grain), size=percent(round(turn.size, 2), places=0))
    elif growth := growth_of(series):
        unit = say("each_week" if grain == "day" else f"each_{grain}")
        yield say("growing" if growth > 0 else "shrinking", size=percent(growth), unit=unit)
    elif growth is not None:
        yield say("level")
    if rhythm:
        days = {"high": teller.weekday(rhythm.highest.start), "low": teller.weekday(rhythm.lowest.start)}
        yield say("rhythm_closed" if closed else "rhythm", **days)
