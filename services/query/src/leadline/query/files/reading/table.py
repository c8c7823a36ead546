"""Parts typed together, and their rows as COPY takes them."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import repeat

from leadline.query.files.reading import limits
from leadline.query.files.reading.columns import KINDS, Column, Typed
from leadline.query.files.reading.conventions import Conventions
from leadline.query.files.reading.dates import read_date
from leadline.query.files.reading.forms import EXACT, as_written, tidy
from leadline.query.files.reading.messages import Message, Options, OverLimit, Refusal, message, shortened
from leadline.query.files.reading.names import column_key, column_name
from leadline.query.files.reading.numbers import read_number
from leadline.query.files.reading.survey import Survey
from leadline.query.files.reading.tally import MARKERS, Tally
from leadline.query.files.reading.words import WORDS

_BOOLEANS = WORDS["booleans"] | WORDS["flags"]
_FLOATED_ID = re.compile(r"([0-9]+)\.0+")
_SPECIAL = re.compile('[,"\r\n]')


class Table:
    def __init__(
        self, parts: list[Survey], stored: dict[str, str], remembered: dict[str, str], options: Options
    ) -> None:
        self.parts = parts
        conventions = Conventions(parts, remembered, options)
        asked = {column_key(column_name(name)): kind for name, kind in options.types.items()}
        spellings = {column_key(name): name for name in stored}
        self.names: dict[str, str] = {}
        for part in parts:
            for key, column in part.columns.items():
                self.names.setdefault(key, spellings.get(key, part.tallies[column].name))
        if len(self.names.keys() | spellings) > limits.COLUMNS:
            raise OverLimit("many_columns", parts[-1].place)
        self.columns: dict[str, Typed] = {}
        for key, name in self.names.items():
            having = {part: part.columns[key] for part in parts if key in part.columns}
            declared = {part.grid.types[column] if part.grid.types else None for part, column in having.items()}
            self.columns[key] = Column(
                name, {part: part.tallies[column] for part, column in having.items()}, conventions
            ).typed(
                asked.get(key),
                stored.get(name),
                declared.pop() if len(declared) == 1 else None,
                remembered.get(f"unit:{key}", ""),
            )
        units = {f"unit:{key}": column.unit for key, column in self.columns.items() if column.unit}
        self.conventions = units | conventions.to_remember()
        self.notes = [
            *_once_each([note for part in parts for note in part.notes]),
            *conventions.notes.values(),
            *(note for column in self.columns.values() for note in column.notes),
        ]
        if count := sum(part.set_aside_count for part in parts):
            self.notes.append(message("set_aside", count=count))

    def rows(self, first_number: int) -> Iterator[bytes]:
        for number, part in enumerate(self.parts, first_number):
            for text in self._rows(part, number):
                yield text.encode()

    def _rows(self, part: Survey, number: int) -> Iterator[str]:
        places = [part.columns.get(key) for key in self.columns]
        writers = {
            place: _Writer(part, part.tallies[place], typed)
            for place, typed in zip(places, self.columns.values(), strict=True)
            if place is not None
        }
        width = len(part.tallies)
        passes = part.grid.delimiter == "," and places[:width] == list(range(width))
        passes = passes and all(writer.keeps_plain for writer in writers.values())
        ending = "," * (len(places) - width) + f",{number}\n"
        for batch in part.grid.batches(lambda line, _: passes and line in part.plain_batches):
            if batch.rows is None:
                yield batch.text.replace("\r", "").replace("\n", ending)
                continue
            lines, rows = part.data(batch)
            if rows:
                cells = list(zip(*rows, strict=True))
                is_plain = batch.lines[0] in part.plain_batches
                columns = [
                    repeat("") if place is None else writers[place].written(cells[place], lines, is_plain)
                    for place in places
                ]
                yield "".join(map(",".join, zip(*columns, repeat(f"{number}\n", len(rows)), strict=False)))


def _once_each(notes: list[Message]) -> Iterator[Message]:
    """A folder of like files would repeat each note for every one of them."""
    alike: dict[tuple[object, ...], list[Message]] = {}
    for note in notes:
        alike.setdefault((note.key, note.values.get("column"), note.values.get("encoding")), []).append(note)
    for first, *others in alike.values():
        yield Message(first.key, first.values | {"others": len(others)})


class _Writer:
    """Of one column of one part."""

    def __init__(self, part: Survey, tally: Tally, typed: Typed) -> None:
        self._part, self._tally, self._type = part, tally, typed.type
        self._read = _reading(typed, typed.ways[part])
        self._blanks = tally.empty | (MARKERS if typed.blanks_markers else frozenset())
        self.keeps_plain = (typed.type == "text" or not tally.is_text) and all(
            self._read(example) == example for example in tally.plain
        )

    def written(self, cells: Sequence[str], lines: Sequence[int], is_plain: bool) -> Sequence[str]:
        if self.keeps_plain and (is_plain or self._tally.all_plain(cells)):
            if self._type != "text" or not _SPECIAL.search("".join(cells)):
                return cells
            return [_quoted(cell) for cell in cells]
        written = {}
        for cell in dict.fromkeys(cells):
            text = tidy(cell)
            value = self._read(text) if text and text.removeprefix(EXACT).lower() not in self._blanks else ""
            if value is None:
                found = {"line": lines[cells.index(cell)], "value": shortened(as_written(cell)), "type": self._type}
                raise Refusal("not_as_asked", self._part.place, (), column=self._tally.name, **found)
            written[cell] = _quoted(value) if self._type == "text" else value
        return list(map(written.__getitem__, cells))


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if _SPECIAL.search(text) else text


def _reading(typed: Typed, way: str) -> Callable[[str], str | None]:
    def text(value: str) -> str:
        value = value.removeprefix(EXACT)
        return floated[1] if typed.trims_ids and (floated := _FLOATED_ID.fullmatch(value)) else value

    def integer(value: str) -> str | None:
        whole, _, fraction = (read_number(value, way) or "").partition(".")
        fits = whole and not fraction.strip("0") and (len(whole) < 19 or -(2**63) <= int(whole) < 2**63)
        return whole if fits else None

    if typed.type == "date":
        return lambda value: (day := read_date(value, way)) and day[:10]
    if KINDS.get(typed.type) == "date":
        return lambda value: read_date(value, way)
    readings: dict[str, Callable[[str], str | None]] = {
        "text": text,
        "integer": integer,
        "number": lambda value: read_number(value, way),
        "boolean": lambda value: _BOOLEANS.get(value.lower()),
    }
    return readings[typed.type]
