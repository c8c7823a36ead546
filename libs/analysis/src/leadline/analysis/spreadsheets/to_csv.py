"""A result as CSV: its headings and rows, and nothing else, so that any program can read it."""

import csv
import io

from leadline.analysis.spreadsheets.values import Value, as_text, heading, values_of
from leadline.contracts.results import QueryResult

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def to_csv(result: QueryResult) -> bytes:
    """With a byte order mark, without which Excel does not take it for UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_field(heading(column)) for column in result.column_info)
    writer.writerows(map(_field, row) for row in values_of(result.rows))
    return text.getvalue().encode("utf-8-sig")


def _field(value: Value) -> str:
    is_like_a_formula = isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS)
    return f"'{value}" if is_like_a_formula else as_text(value)
