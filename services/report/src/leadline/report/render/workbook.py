"""A report as a workbook: its summary, its figures, a sheet for each section's rows, and its queries."""

import re
from decimal import Decimal

from leadline.analysis.spreadsheets.to_xlsx import Book
from leadline.analysis.spreadsheets.values import Value
from leadline.contracts.reports import Report
from leadline.contracts.results import ColumnInfo
from leadline.report.render.pages import period_line
from leadline.report.wording import PHRASES

_NOT_IN_SHEET_NAMES = re.compile(r"[\[\]:*?/\\'\x00-\x1f]")
_LONGEST_SHEET_NAME = 31


def as_xlsx(report: Report) -> bytes:
    say = PHRASES[report.language]
    book = Book(report.language)
    summary: list[tuple[str, Value]] = [(report.title, period_line(report))]
    summary += [(say("note"), note) for note in (*report.scope, *report.notes)]
    summary += [(say("heading_summary"), line) for line in report.summary]
    summary += [(s.title, line) for s in report.sections for line in filter(None, (*s.findings, *s.notes, s.missing))]
    summary += [(say("heading_actions"), action.text) for action in report.actions]
    book.add_facts(say("heading_summary"), summary)
    if report.cards:
        book.add_rows(say("kind_figures"), *_figures(report))
    named = {section.sources[0]: section.title for section in reversed(report.sections) if section.sources}
    for number, title in sorted(named.items()):
        result = report.results[number - 1]
        name = f"{number} {_NOT_IN_SHEET_NAMES.sub(' ', title)}"[:_LONGEST_SHEET_NAME].strip()
        book.add_table(name, result.column_info, result.rows)
    queries: list[tuple[str, Value]] = []
    for number, result in enumerate(report.results, 1):
        queries += [
            (str(number), result.understood.text),
            *((say("note"), n) for n in result.notes),
            ("SQL", result.sql),
        ]
    book.add_facts(say("heading_queries"), [*queries, *((say("note"), note) for note in book.notes)])
    return book.close()


def _figures(report: Report) -> tuple[list[str], list[list[tuple[Value, ColumnInfo | None]]]]:
    """Each row has its own format."""
    say, rows = PHRASES[report.language], []
    rate = ColumnInfo(label="", role="metric", format="percent")
    for card in report.cards:
        own = next(column for column in report.results[card.source - 1].column_info if column.role == "metric")
        value, baseline = (
            cell if cell is None or isinstance(cell, float) else Decimal(cell) for cell in (card.value, card.baseline)
        )
        cells: list[tuple[Value, ColumnInfo | None]] = [
            (card.label, None),
            (card.unit, None),
            (value, own),
            (baseline, own),
        ]
        rows.append([*cells, (card.change_rate, rate), (say("space").join(card.notes) or None, None)])
    return [say(key) for key in ("metric", "unit", "value", "baseline", "change", "note")], rows
