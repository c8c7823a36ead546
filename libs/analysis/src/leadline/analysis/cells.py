"""A result's cells as text."""

from datetime import date

from leadline.analysis.language import Say
from leadline.analysis.numbers import format_number
from leadline.contracts.results import Cell, ColumnInfo


def show_cell(value: Cell, column: ColumnInfo, say: Say) -> str:
    if value is None:
        return "–" if column.role == "metric" else say("no_value")
    if isinstance(value, bool):
        return say("yes" if value else "no")
    if column.in_points:
        return say("points", value=format_number(value, "percent").removesuffix("%"))
    if column.role == "metric" and column.format != "plain":
        return format_number(value, column.format)
    text = str(value)
    match column.grain:
        case "year":
            return text[:4]
        case "quarter":
            return f"{text[:4]} Q{(date.fromisoformat(text).month + 2) // 3}"
        case "month":
            return text[:7]
        case "hour":
            return text[:16].replace("T", " ")
    return text
