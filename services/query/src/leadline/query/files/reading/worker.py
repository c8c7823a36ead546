"""The child process: answers the reader's requests, one line of JSON each."""

import contextlib
import fcntl
import gc
import json
import resource
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from leadline.query.files.reading import limits
from leadline.query.files.reading.delimited import open_text
from leadline.query.files.reading.forms import as_written
from leadline.query.files.reading.grid import Grid
from leadline.query.files.reading.header import find_header
from leadline.query.files.reading.messages import (
    FRAME,
    Frame,
    Message,
    Misjudged,
    Options,
    OverLimit,
    Place,
    Refusal,
    message,
    shortened,
)
from leadline.query.files.reading.names import column_key, column_name
from leadline.query.files.reading.survey import SHOWN, Survey, quick_survey, survey
from leadline.query.files.reading.table import Table

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PARQUET = b"PAR1\x15"


class Worker:
    def __init__(self, folder: str, options: dict[str, Any]) -> None:
        self._folder, self._options = Path(folder), Options(**options)
        self._parts: list[Survey] = []
        self._tables: list[Table] = []
        self.in_hand = Place("")

    def open(self, file: str, path: str) -> object:
        self.in_hand = place = Place(file)
        notes: list[Message] = []
        found: list[Survey] = []
        for grid in self._grids(place, Path(path), notes):
            header = find_header(grid, self._options.header_row)
            if header and (part := quick_survey(grid, header, self._options)).columns:
                found.append(part)
            else:
                notes.append(message("no_table_in_sheet", grid.place))
        if not self._options.sheets and any(map(_is_a_full_table, found)):
            notes += [message("no_table_in_sheet", part.place) for part in found if not _is_a_full_table(part)]
            found = list(filter(_is_a_full_table, found))
        if not found:
            raise Refusal("no_such_sheet" if self._options.sheets else "no_table", place)
        parts = [
            {
                "id": number,
                "sheet": part.place.sheet,
                "columns": [part.tallies[at].name for at in part.columns.values()],
            }
            for number, part in enumerate(found, len(self._parts))
        ]
        self._parts += found
        return {"parts": parts, "notes": notes}

    def answer(self, action: str, arguments: dict[str, Any]) -> tuple[Frame, object]:
        try:
            return Frame.RESULT, getattr(self, action)(**arguments)
        except (Misjudged, Refusal):
            # Even a refusal may be owed to what was not looked at, such as the one date that tells the order.
            if action not in ("type", "rows") or not any(part.trusted for part in self._parts):
                raise
        self._parts = [survey(p.grid, p.header, self._options) if p.trusted else p for p in self._parts]
        return Frame.MISJUDGED, None

    def check_options(self) -> None:
        columns = {key for part in self._parts for key in part.columns}
        for name in self._options.types:
            if column_key(column_name(name)) not in columns:
                raise Refusal("unknown_column", column=name)
        sheets = {column_key(part.place.sheet or "") for part in self._parts}
        for name in self._options.sheets:
            if column_key(name) not in sheets:
                raise Refusal("unknown_sheet", name=name)

    def type(self, parts: list[int], stored: dict[str, str], conventions: dict[str, str]) -> object:
        table = Table([self._parts[number] for number in parts], stored, conventions, self._options)
        self._tables.append(table)
        set_aside = [(part, row, reason) for part in table.parts for row, reason in part.set_aside][:SHOWN]
        return {
            "id": len(self._tables) - 1,
            "columns": {table.names[key]: column.type for key, column in table.columns.items()},
            "rows": [part.rows for part in table.parts],
            "set_aside": [
                {**part.place._asdict(), "line": row.line, "reason": reason, "cells": _shown(row.cells)}
                for part, row, reason in set_aside
            ],
            "notes": table.notes,
            "conventions": table.conventions,
            "date_order": table.date_order,
        }

    def rows(self, table: int, first_number: int) -> None:
        for chunk in self._tables[table].rows(first_number):
            _reply(Frame.ROWS, chunk)

    def _grids(self, place: Place, path: Path, notes: list[Message]) -> Iterable[Grid]:
        with path.open("rb") as file:
            start = file.read(8)
        # Imported here, so that a text file does not wait for them.
        if start.startswith(_WORKBOOKS):
            from leadline.query.files.reading.workbooks import open_workbook

            return open_workbook(place, path, self._options, self._folder, notes)
        if start.startswith(_PARQUET):
            from leadline.query.files.reading.parquet import open_parquet

            return [open_parquet(place, path, self._folder)]
        return [open_text(place, path, self._options, self._folder)]


def _is_a_full_table(part: Survey) -> bool:
    """Beside a real table, a sheet with a few lines in one column is a cover or a page of notes."""
    return len(part.columns) > 1 or part.rows > 10


def _shown(cells: list[str]) -> list[str]:
    return [shortened(as_written(cell), 200) for cell in cells[:50]]


def _reply(frame: Frame, content: bytes) -> None:
    sys.stdout.buffer.writelines((FRAME.pack(frame, len(content)), content))
    sys.stdout.buffer.flush()


def main() -> None:
    with contextlib.suppress(ValueError):  # A lower limit is in force already.
        resource.setrlimit(resource.RLIMIT_DATA, (limits.MEMORY_MB * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            fcntl.fcntl(sys.stdout, fcntl.F_SETPIPE_SZ, 2**20)
    # Rows are many short-lived lists without cycles, which the collector would walk again and again.
    gc.set_threshold(200_000)
    for action, arguments in map(json.loads, sys.stdin.buffer):
        if action == "start":
            worker = Worker(**arguments)
            continue
        try:
            try:
                frame, result = worker.answer(action, arguments)
                _reply(frame, json.dumps(result).encode())
            except MemoryError:
                raise OverLimit("memory", worker.in_hand) from None
        except Refusal as refusal:
            about = {**refusal.message._asdict(), "too_large": refusal.too_large, "choices": refusal.choices}
            _reply(Frame.REFUSAL, json.dumps(about).encode())


if __name__ == "__main__":
    main()
