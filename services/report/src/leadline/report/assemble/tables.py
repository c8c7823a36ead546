"""The sections that are tables: a metric by a dimension against the baseline, and any other query."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from leadline.analysis.cells import show_cell
from leadline.contracts.plans import Step
from leadline.contracts.reports import Section, ShownTable, TableRow
from leadline.contracts.results import ColumnInfo, QueryResult
from leadline.report.assemble.charts import sized
from leadline.report.assemble.telling import Teller
from leadline.report.insights.moves import Move, moves_in, number_in
from leadline.report.wording import capitalised, percent

_SHOWN_VALUES = 8
_MOST_ROWS = 50
_MOST_LINES = 3


def _bars(values: list[Decimal | None]) -> list[float | None]:
    """None at all where some are negative."""
    known = [value for value in values if value is not None]
    top = max(known) if known[1:] and min(known) >= 0 else None
    return [float(value / top) if top and value is not None else None for value in values]


def _title(result: QueryResult, teller: Teller) -> str:
    say, groups = teller.say, [column.label for column in result.column_info if column.role != "metric"]
    metrics = say.join(dict.fromkeys(metric.label for metric in result.understood.metrics))
    if not metrics:
        return capitalised(result.understood.text)
    return capitalised(say("by", metric=metrics, groups=say.join(groups)) if groups else metrics)


def breakdown_section(step: Step, result: QueryResult, overall: QueryResult | None, teller: Teller) -> Section:
    say, query, moves = teller.say, result.query, moves_in(result, teller.frame)
    assert query
    groups = [column for column in result.column_info if column.role != "metric"]
    column = result.column_info[len(groups)]
    moves = [
        replace(m, labels=[show_cell(v, c, say) for v, c in zip(m.labels, groups, strict=True)])
        for m in moves
        if m.value is not None or m.baseline is not None
    ]
    wholes = moves_in(overall, teller.frame) if overall and column.adds_up and not query.having else []
    whole = wholes[0] if len(wholes) == 1 and not wholes[0].labels else None
    most = min(query.limit or _SHOWN_VALUES + (len(moves) == _SHOWN_VALUES + 1), _MOST_ROWS) if overall else _MOST_ROWS
    shown, is_cut = moves[:most], result.truncated or result.row_count == query.limit
    is_mixed = column.format == "money" and not (column.unit or (overall and overall.column_info[0].role == "metric"))
    bars = _bars([None if is_mixed else move.value for move in shown])
    has_shares = bool(whole and whole.value and all((move.value or 0) >= 0 for move in shown) and whole.value > 0)
    has_baseline = any(move.baseline is not None for move in shown)

    def row(move: Move, bar: float | None) -> TableRow:
        share = [percent((move.value or 0) / whole.value)] if has_shares and whole and whole.value else []
        share = [f"−{share[0]}"] if share and (move.value or 0) < 0 else share
        baseline = [teller.cell(move.baseline, column)] if has_baseline else []
        cells = [*map(str, move.labels), teller.cell(move.value, column), *share, *baseline]
        return TableRow(cells=cells, bar=bar, change=teller.change(query.metrics[0], move))

    rows, notes = list(map(row, shown, bars)), list(result.notes)
    if whole and shown and (is_cut or moves[most:]):
        rows.append(row(_rest(whole, shown, [say("all_others"), *[""] * len(groups[1:])]), None))
    elif moves[most:]:
        notes.append(say("first_rows", shown=most, total=f"{result.total_rows:,}"))
    headings = [*(each.label for each in groups), moves[0].column.label if moves else ""]
    headings += [say("share")] * has_shares + [say("baseline"), say("change")] * has_baseline
    is_ranked = all(order.descending and order.by == query.metrics[0] for order in query.order)
    # Across projects or currencies, the largest number need not be the largest amount.
    findings = [] if shown else [say("no_rows")]
    if shown and is_ranked and overall and overall.column_info[0].role == "metric":
        findings = list(_findings(moves, whole if has_shares else None, is_cut or bool(query.having), teller))
    return Section(
        step_id=step.id,
        kind="breakdown",
        title=step.title if step.title and overall else _title(result, teller),
        subtitle=teller.subtitle(result, column.unit),
        findings=findings,
        table=ShownTable(headings=list(map(capitalised, headings)), labels=len(groups), rows=rows) if rows else None,
        notes=notes,
        sources=[teller.cite(each) for each in (result, overall if whole else None) if each],
    )


def _rest(whole: Move, shown: list[Move], labels: list[str]) -> Move:
    value = None if whole.value is None else whole.value - sum(move.value or 0 for move in shown)
    baseline = None if whole.baseline is None else whole.baseline - sum(move.baseline or 0 for move in shown)
    return Move(list(labels), whole.column, value, baseline)


def _findings(moves: list[Move], whole: Move | None, is_cut: bool, teller: Teller) -> Iterator[str]:
    """Of rows in falling order. The largest change can be told only from all of them."""
    say, top = teller.say, moves[0]

    def name(move: Move) -> str:
        return " / ".join(map(str, move.labels))

    if moves[1:] and top.value and top.value != moves[1].value:
        share = percent(top.value / whole.value) if whole and whole.value else None
        yield say(
            "leads" if share else "is_highest", name=name(top), value=teller.amount(top.value, top.column), share=share
        )
    most, *others = sorted(moves, key=lambda move: abs(move.change or Decimal(0)), reverse=True)
    if most.change and others and abs(most.change) != abs(others[0].change or Decimal(0)) and not is_cut:
        is_in_points = most.column.format == "percent"
        amount = teller.size(most) if is_in_points else teller.amount(abs(most.change or Decimal(0)), most.column)
        yield say("rose_most" if (most.change or 0) > 0 else "fell_most", name=name(most), amount=amount)


def table_section(step: Step, result: QueryResult, teller: Teller) -> Section:
    say, columns = teller.say, result.column_info
    period = result.understood.period
    is_elsewhere = period and period.start and period.end and period != teller.frame.period
    metrics = [column for column in columns if column.role == "metric"]
    has_lines = result.chart and columns[0].role == "time" and len(metrics) <= _MOST_LINES
    table = (
        _standing(result, teller)
        if result.row_count == 1 and columns[1:] and metrics == columns
        else _plain(result, teller)
    )
    cut = [say("first_rows", shown=_MOST_ROWS, total=f"{result.total_rows:,}")] if result.rows[_MOST_ROWS:] else []
    return Section(
        step_id=step.id,
        kind="table",
        title=step.title or _title(result, teller),
        subtitle=teller.subtitle(result, teller.days(period) if period and is_elsewhere else None),
        findings=[result.summary] if len(metrics) <= 1 or not result.rows else [],
        chart=sized(result.chart) if has_lines and result.chart else None,
        table=table if result.rows else None,
        notes=[*result.notes, *cut * (not has_lines)],
        sources=[teller.cite(result)],
    )


def _heading(column: ColumnInfo) -> str:
    return capitalised(f"{column.label} ({column.unit})" if column.unit else column.label)


def _standing(result: QueryResult, teller: Teller) -> ShownTable:
    """One row of figures, such as a funnel's, as a column."""
    cells = list(zip(result.column_info, result.rows[0], strict=True))
    first = result.column_info[0]
    is_alike = [
        (column.format, column.unit, column.is_change) == (first.format, first.unit, False) for column, _ in cells
    ]
    values = [
        number_in(cell) if alike and first.format != "plain" else None
        for (_, cell), alike in zip(cells, is_alike, strict=True)
    ]
    rows = [
        TableRow(cells=[_heading(c), show_cell(cell, c, teller.say)], bar=bar)
        for (c, cell), bar in zip(cells, _bars(values), strict=True)
    ]
    return ShownTable(headings=[], labels=1, rows=rows)


def _plain(result: QueryResult, teller: Teller) -> ShownTable:
    """Without the metrics that have no value at all, as a cohort's later ages."""
    columns, cells = result.column_info, result.rows[:_MOST_ROWS]
    kept = [at for at, c in enumerate(columns) if c.role != "metric" or any(row[at] is not None for row in cells)]
    labels = sum(column.role != "metric" for column in columns)
    is_ranking = len(kept) == labels + 1 and columns[0].role == "dimension" and columns[kept[-1]].format != "plain"
    bars = _bars([number_in(row[kept[-1]]) if is_ranking else None for row in cells])
    rows = [
        TableRow(cells=[teller.cell(row[at], columns[at]) for at in kept], bar=bar)
        for row, bar in zip(cells, bars, strict=True)
    ]
    return ShownTable(headings=[_heading(columns[at]) for at in kept], labels=labels, rows=rows)
