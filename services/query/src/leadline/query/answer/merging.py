"""Several projects' results as one: a row for each project, and totals of only what adds up."""

from decimal import Decimal, localcontext
from zoneinfo import ZoneInfo

from leadline.analysis.charts import chart_of
from leadline.analysis.language import Say
from leadline.analysis.summary import summarise
from leadline.contracts.errors import LeadlineError
from leadline.contracts.results import Cell, ColumnInfo, QueryResult
from leadline.query.answer.shape import Row, to_cell


def _shape(result: QueryResult) -> list[object]:
    """Projects may name a metric differently. The columns of a list are known only by their names."""
    if not (result.query and result.query.metrics):
        return [column.label for column in result.column_info]
    return [(column.role, column.grain) for column in result.column_info]


def merge(outcomes: dict[str, QueryResult | LeadlineError], say: Say) -> QueryResult:
    results = {name: outcome for name, outcome in outcomes.items() if isinstance(outcome, QueryResult)}
    failed = {name: outcome.message for name, outcome in outcomes.items() if isinstance(outcome, LeadlineError)}
    if not results:
        raise next(outcome for outcome in outcomes.values() if isinstance(outcome, LeadlineError))
    first = next(iter(results.values()))
    failed |= {name: say("other_columns") for name, result in results.items() if _shape(result) != _shape(first)}
    results = {name: result for name, result in results.items() if name not in failed}
    every = list(results.values())
    # The project comes after the time, and before the other dimensions.
    at = sum(column.role == "time" for column in first.column_info)
    rows = [[*row[:at], name, *row[at:]] for name, result in results.items() for row in result.rows]
    columns = [_shared(list(same)) for same in zip(*(result.column_info for result in every), strict=True)]
    notes = [say("project_failed", project=name, reason=reason) for name, reason in failed.items()]
    notes += [say("of_project", project=name, note=note) for name, result in results.items() for note in result.notes]
    notes += [
        say("of_project", project=name, note=r.understood.text)
        for name, r in results.items()
        if r.understood.text != first.understood.text
    ]
    totals = _totals(every, columns) if not failed else []
    if (
        first.query
        and len(every) > 1
        and not all(c.adds_up or c.is_change for c in first.column_info if c.role == "metric")
    ):
        notes.append(say("not_totalled"))
    units = _differing_units(results, say)
    notes += [say("not_comparable", units=say.join(units))] if units else []
    merged = first.model_copy(
        update={
            "columns": [*first.columns[:at], "project", *first.columns[at:]],
            "column_info": [*columns[:at], ColumnInfo(label=say("project"), role="dimension"), *columns[at:]],
            "rows": sorted(rows, key=lambda row: str(row[0]))
            if at and not (first.query and first.query.order)
            else rows,
            "row_count": len(rows),
            "total_rows": sum(result.total_rows for result in every),
            "truncated": any(result.truncated for result in every),
            "sql": "\n\n".join(f"-- {name}\n{result.sql};" for name, result in results.items()),
            "as_of": min(result.as_of for result in every),
            "data_from": max((result.data_from for result in every if result.data_from), default=None),
            "data_through": min((result.data_through for result in every if result.data_through), default=None),
            "notes": notes,
            "totals": totals,
            "failed_projects": failed,
        }
    )
    # The projects' rankings are side by side, and not one ranking.
    unranked = merged.model_copy(update={"query": first.query and first.query.model_copy(update={"order": []})})
    merged.summary = summarise(unranked.model_copy(update={"query": None}) if units else unranked)
    merged.chart = None if units else chart_of(unranked)
    if len(totals) == 1 and all(column.role == "metric" and column.adds_up for column in columns):
        whole = summarise(first.model_copy(update={"rows": totals, "column_info": columns}))
        merged.summary = " ".join((say("across_projects", count=len(every)), whole))
    return merged


def _differing_units(results: dict[str, QueryResult], say: Say) -> list[str]:
    """Each project's, unless all have the same."""
    units = {name: [column.unit for column in r.column_info if column.unit] for name, r in results.items()}
    if len(set(map(tuple, units.values()))) == 1:
        return []
    return [say("of_project", project=name, note="/".join(dict.fromkeys(own)) or "?") for name, own in units.items()]


def _shared(same: list[ColumnInfo]) -> ColumnInfo:
    """Amounts in different units, or of different things, do not add up."""
    is_alike = len({(column.label, column.unit) for column in same}) == 1
    unit = same[0].unit if len({column.unit for column in same}) == 1 else None
    # In written SQL a column's role is told from its values, and one project may have had none.
    shown = next((column for column in same if column.role != "metric"), same[0])
    return shown.model_copy(update={"unit": unit, "adds_up": is_alike and all(column.adds_up for column in same)})


def _totals(results: list[QueryResult], columns: list[ColumnInfo]) -> list[Row]:
    """None where any project's list was cut or filtered by value, since its missing rows would be left out."""
    is_partial = any(r.truncated or r.query is None or r.query.limit or r.query.having for r in results)
    if is_partial or len(results) < 2 or not any(column.adds_up for column in columns):
        return []
    width = sum(column.role != "metric" for column in columns)
    # Two things that share a name cannot be matched with those of another project.
    if any(len({tuple(row[:width]) for row in result.rows}) < len(result.rows) for result in results):
        return []
    groups: dict[tuple[Cell, ...], list[Row]] = {}
    for row in (row for result in results for row in result.rows):
        groups.setdefault(tuple(row[:width]), []).append(row)

    def total(rows: list[Row], at: int) -> Cell:
        values = [Decimal(str(row[at])) for row in rows if row[at] is not None] if columns[at].adds_up else []
        with localcontext(prec=400):
            return to_cell(sum(values), True, ZoneInfo("UTC")) if values else None

    return [[*key, *(total(rows, at) for at in range(width, len(columns)))] for key, rows in groups.items()]
