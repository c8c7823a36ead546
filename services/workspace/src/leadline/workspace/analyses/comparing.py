"""Several periods side by side. The compiler lines them up, and cuts them alike where one is not over."""

from datetime import date

from leadline.analysis.charts import chart_of
from leadline.analysis.language import Say
from leadline.analysis.periods.calendar import Span
from leadline.contracts.explorations import Comparison
from leadline.contracts.query import DateRange, Filter, Query
from leadline.contracts.results import Finding, QueryResult
from leadline.workspace.analyses.columns import Column, change_in, row_in_words, tabled
from leadline.workspace.analyses.viewer import Viewer


async def compare(request: Comparison, filters: list[Filter], viewer: Viewer) -> QueryResult:
    own, *others = request.periods
    shape = {"metrics": request.metrics, "dimensions": request.dimensions, "grain": request.grain}
    result = await viewer.query(Query.model_validate(shape | {"filters": filters, "period": own, "compare": others}))
    periods = [days for days in (result.understood.period, *result.understood.compared_with) if days]
    lengths = [(days.end - days.start).days + 1 for days in periods if days.start and days.end]
    if len(set(lengths)) > 1:
        result.notes.append(viewer.say("unequal_periods", lengths=viewer.say.join(map(str, lengths))))
    is_one_row = len(result.rows) == 1 and all(column.role == "metric" for column in result.column_info)
    return _by_period(result, periods, viewer.say) if is_one_row and len(periods) > 2 else result


def _by_period(result: QueryResult, periods: list[DateRange], say: Say) -> QueryResult:
    """In the order of time, each with its change since the one before. Two periods come with their change anyway."""
    order = sorted(range(len(periods)), key=lambda at: periods[at].start or date.min)
    labels, columns = [Span.of(periods[at]).label(say.language) for at in order], []
    for metric, first in zip(result.understood.metrics, range(0, len(result.columns), len(periods)), strict=True):
        column = Column(result.column_info[first], [result.rows[0][first + at] for at in order]).called(metric.label)
        columns.append(column)
        if column.info.format != "plain":
            columns.append(change_in(column, [None, *range(len(order) - 1)], say("since_last", metric=metric.label)))
    table = tabled(result, say("period"), labels, columns)
    table.summary = say("space").join(row_in_words(label, at, columns, say) for at, label in enumerate(labels))
    table.findings, table.chart = [Finding(text=table.summary, query=result.query)], chart_of(table)
    return table
