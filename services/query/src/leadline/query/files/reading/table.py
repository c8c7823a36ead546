"""Parts typed together."""

from collections.abc import Iterator

from leadline.query.files.reading import limits
from leadline.query.files.reading.columns import KINDS, Column, Typed
from leadline.query.files.reading.conventions import Conventions
from leadline.query.files.reading.messages import Message, Options, OverLimit, Refusal, message
from leadline.query.files.reading.names import column_key, column_name
from leadline.query.files.reading.stated import Stated, read_stated, stated_unit
from leadline.query.files.reading.survey import Survey
from leadline.query.files.reading.words import role_of
from leadline.query.files.reading.writing import written_rows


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
        stated: dict[str, Stated] = {}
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
            if KINDS.get(self.columns[key].type) == "number" and not role_of(name).label:
                before = read_stated(remembered.get(f"stated:{key}", "")) if name in stored else None
                stated[f"stated:{key}"] = _one_unit(name, having, before, is_forced=key in asked)
        ways = {way for column in self.columns.values() for way in column.ways.values()}
        self.date_order = "day_first" if "day_first" in ways else "month_first"
        units = {f"unit:{key}": column.unit for key, column in self.columns.items() if column.unit}
        self.conventions = units | conventions.to_remember()
        self.conventions |= {key: unit.text for key, unit in stated.items() if unit.text or key in remembered}
        self.notes = [
            *_once_each([note for part in parts for note in part.notes]),
            *conventions.notes.values(),
            *(note for column in self.columns.values() for note in column.notes),
        ]
        if scaled := next((unit for unit in stated.values() if unit.power), None):
            self.notes.append(message("scaled", unit=scaled.text))
        if count := sum(part.set_aside_count for part in parts):
            self.notes.append(message("set_aside", count=count))

    def rows(self, first_number: int) -> Iterator[bytes]:
        for number, part in enumerate(self.parts, first_number):
            for text in written_rows(part, self.columns, number, self.date_order):
                yield text.encode()


def _one_unit(name: str, having: dict[Survey, int], usual: Stated | None, is_forced: bool) -> Stated:
    """The unit that the table and all its new parts state for a column."""
    for part, column in having.items():
        own = stated_unit(part.set_aside, column)
        if usual and own.differs_from(usual):
            if not is_forced:
                key = "other_scale" if own.text and usual.text else "unstated_scale"
                raise Refusal(key, part.place, column=name, own=own.text, unit=usual.text or own.text)
        elif not (usual and usual.unit):
            usual = own
    return usual or Stated()


def _once_each(notes: list[Message]) -> Iterator[Message]:
    """A folder of like files would repeat each note for every one of them."""
    alike: dict[tuple[object, ...], list[Message]] = {}
    for note in notes:
        alike.setdefault((note.key, note.values.get("column"), note.values.get("encoding")), []).append(note)
    for first, *others in alike.values():
        yield Message(first.key, first.values | {"others": len(others)})
