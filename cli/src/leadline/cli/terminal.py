"""What the commands print."""

import json
import re
import sys
from datetime import datetime
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table

# Users' text stays text: no markup, and no control characters that a terminal would obey.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_console = Console(markup=False, highlight=False, emoji=False)

Json = dict[str, Any]


def _safe(text: object) -> str:
    return _CONTROL.sub("\ufffd", str(text))


def say(text: str = "", style: str | None = None) -> None:
    _console.print(_safe(text), style=style, soft_wrap=True)


def progress(text: str) -> None:
    print(_safe(text), file=sys.stderr, flush=True)


def _cell(value: object, column: Json) -> str:
    if value is None:
        return "–"
    if column["role"] != "metric" or column["format"] == "plain":
        return _safe(value)
    from leadline.analysis.numbers import format_number

    shown = format_number(value, column["format"])  # type: ignore[arg-type]
    return shown.replace("%", " pp") if column["in_points"] else shown


def show_result(result: Json, with_sql: bool, numbered: bool = False) -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for column in result["column_info"]:
        justify: Any = "right" if column["role"] == "metric" else "left"
        table.add_column(_safe(column["label"]), justify=justify, overflow="fold")
    for row in result["rows"]:
        table.add_row(*map(_cell, row, result["column_info"]))
    at = result["columns"].index("project") if result["totals"] else 0
    for row in result["totals"]:
        table.add_row(*map(_cell, [*row[:at], "Σ", *row[at:]], result["column_info"]), style="bold")
    _console.print(table)
    for note in result["notes"]:
        say(note, "yellow")
    say((f"#{result['number']}  " if numbered else "") + result["understood"]["text"], "dim")
    for metric in result["understood"]["metrics"]:
        say(f"{metric['label']}: {metric['definition']}", "dim")
    if with_sql:
        say(f"\n{result['sql']}", "cyan")


def show_answer(turn: Json, with_sql: bool, numbered: bool) -> None:
    say(turn["answer"], "bold")
    _show_output({k: v for k, v in turn["structured_output"].items() if v != turn["answer"] and k != "citations"}, "")
    for result in turn["results"]:
        show_result(result, with_sql, numbered)
    for passage in (each for each in turn["references"] if each["cited"]):
        place = (passage["source"], passage["page"] and f"page {passage['page']}", passage["heading"])
        say(f"[{passage['citation']}] {', '.join(filter(None, place))}", "dim")
    for note in turn["notes"]:
        say(note, "dim")
    for suggestion in turn["suggestions"]:
        say(f"  • {suggestion}")


def _show_output(fields: Json, indent: str) -> None:
    for name, value in fields.items():
        if isinstance(value, dict) or (isinstance(value, list) and any(isinstance(each, dict) for each in value)):
            say(f"{indent}{name}:")
            for each in value if isinstance(value, list) else [value]:
                _show_output(each if isinstance(each, dict) else {"-": each}, f"{indent}  ")
                say("")
        elif value not in ("", [], None):
            say(f"{indent}{name}: {'; '.join(map(str, value)) if isinstance(value, list) else value}")


def show_confirmation(confirmation: Json) -> None:
    say(confirmation["summary"], "bold")
    say(f"  {confirmation['tool_name']}")
    for name, value in confirmation["arguments"].items():
        say(f"    {name}: {json.dumps(value, ensure_ascii=False)}")
    for line in confirmation["diff"].splitlines():
        say(f"  {line}", {"+": "green", "-": "red"}.get(line[:1], "dim"))
    say(f"It expires at {datetime.fromisoformat(confirmation['expires_at']).astimezone():%H:%M %Z}.", "dim")


def show_description(data: Json) -> None:
    say(f"Project {data['project_id']} reads {data['source']}.", "bold")
    table = Table("Table", "One row is", "Time", "Joins", box=box.SIMPLE_HEAD, pad_edge=False)
    for column in table.columns:
        column.overflow = "fold"
    for item in data["tables"]:
        table.add_row(
            *map(
                _safe,
                (
                    item["name"],
                    item["row"],
                    (item["time"] or "–").removeprefix(f"{item['name']}."),
                    ", ".join(item["joins"]),
                ),
            )
        )
    _console.print(table)
    for note in data["notes"]:
        say(note, "yellow")
    say(f"Days begin at midnight in {data['time_zone']}. Change that with --time-zone.")
    for example in data["examples"][:3]:
        say(f'  leadline ask "{example}" --project {data["project_id"]}', "dim")
