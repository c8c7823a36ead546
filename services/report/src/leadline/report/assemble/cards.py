"""The key figures, each against its baseline."""

from leadline.contracts.reports import Card
from leadline.contracts.results import Cell
from leadline.report.assemble.telling import Teller
from leadline.report.execute.outcomes import Measured
from leadline.report.insights.moves import Move, late_for, moves_in


def figures_in(measured: Measured, teller: Teller) -> tuple[list[Card], list[Move]]:
    """A card for each currency. Across projects, a card only for a total, and a move for each project too."""
    result = measured.result
    own = moves_in(result, teller.frame)
    if "project" not in result.columns:
        return [_card(move, row, measured, teller) for move, row in zip(own, result.rows, strict=True)], own
    totals = moves_in(result, teller.frame, of_totals=True)
    return [_card(move, row, measured, teller) for move, row in zip(totals, result.totals, strict=True)], totals + own


def _card(move: Move, row: list[Cell], measured: Measured, teller: Teller) -> Card:
    result, at = measured.result, len(move.labels)
    notes = list(result.notes)
    if move.lengths and move.rate:
        notes.append(teller.say("unlike_lengths", own=teller.length(move.lengths), before=move.lengths.before))
    return Card(
        metric=measured.metric,
        label=" · ".join(filter(None, (teller.subject(move), teller.subtitle(result)))),
        unit=move.column.unit,
        value=None if move.value is None else row[at],
        baseline=None if move.baseline is None else row[at + 1],
        change_rate=None if move.rate is None else float(move.rate),
        shown=teller.number(move.value, move.column),
        baseline_shown=teller.number(move.baseline, move.column),
        change=teller.change(measured.metric, move),
        spark=measured.history,
        notes=[teller.say("incomplete")] if late_for(result, teller.frame) else notes,
        source=teller.cite(result),
    )
