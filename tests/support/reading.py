"""Reads files made in a test, and gives back what COPY would store."""

import contextlib
import csv
import io
import itertools
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

import openpyxl

from leadline.contracts.files import FileColumn, ReadOptions
from leadline.query.files.reading.messages import Misjudged
from leadline.query.files.reading.reader import PHRASES, Part, Reader, Table, spawn

_YEAR_LAST = re.compile(r"^(\d\d?)[-/.](\d\d?)[-/.](\d{4})")


@dataclass
class Read:
    parts: list[Part]
    table: Table
    notes: str
    copy: bytes

    @property
    def types(self):
        return {column.name: column.type for column in self.table.columns}

    @property
    def rows(self):
        rows = [row[:-1] for row in csv.reader(io.StringIO(self.copy.decode(), newline=""))]
        times = [at for at, kind in enumerate(self.types.values()) if kind in ("date", "timestamp")]
        for row, at in itertools.product(rows, times):
            row[at] = _YEAR_LAST.sub(r"\3-\2-\1" if self.table.is_day_first else r"\3-\1-\2", row[at])
        return rows

    @property
    def aside(self):
        return [(row.line, row.reason) for row in self.table.set_aside]

    def __getitem__(self, name):
        return [row[list(self.types).index(name)] for row in self.rows]


_idle = []


@contextlib.asynccontextmanager
async def reading(folder, options, language):
    """The child is used again, since starting one takes far longer than reading a small file."""
    child = _idle.pop() if _idle else await spawn()
    reader = Reader(child, PHRASES[language])
    reader.start(folder, options)
    try:
        yield reader
    finally:
        _idle.extend([child] if child.returncode is None else [])


async def end_idle_readers():
    while _idle:
        (child := _idle.pop()).kill()
        await child.communicate()


async def read(*contents, stored=None, conventions=None, language="en", **options):
    with tempfile.TemporaryDirectory() as folder:
        files = [(f"f{number}.csv", Path(folder, str(number))) for number in range(1, len(contents) + 1)]
        for (_, path), content in zip(files, contents, strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        async with reading(Path(folder), ReadOptions(**options), language) as reader:
            parts, notes = await reader.open(files)
            columns = [FileColumn(name=name, type=kind) for name, kind in (stored or {}).items()]
            for _ in range(2):
                with contextlib.suppress(Misjudged):
                    table = await reader.type(parts, columns, conventions or {})
                    copy = b"".join([chunk async for chunk in reader.rows(table, 1)])
                    break
    result = Read(parts, table, "\n".join(notes + table.notes), copy)
    assert len(result.rows) == sum(table.rows)
    return result


def columns(delimiter=",", **values):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([values, *zip(*values.values(), strict=True)])
    return text.getvalue()


def workbook(change=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
