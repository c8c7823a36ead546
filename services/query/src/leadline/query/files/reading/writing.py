"""A part's rows as COPY takes them."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import repeat

from leadline.query.files.reading.columns import KINDS, Typed
from leadline.query.files.reading.dates import read_date
from leadline.query.files.reading.forms import EXACT, as_written, tidy
from leadline.query.files.reading.messages import Misjudged, Refusal, shortened
from leadline.query.files.reading.numbers import read_number, read_numbers
from leadline.query.files.reading.survey import Survey
from leadline.query.files.reading.tally import DAY_FIRST, MARKERS, MONTH_FIRST, Tally
from leadline.query.files.reading.words import WORDS

_BOOLEANS = WORDS["booleans"] | WORDS["flags"]
_FLOATED_ID = re.compile(r"(-?[0-9]+)\.0+")
_LAYOUTS = {"day_first": DAY_FIRST, "month_first": MONTH_FIRST}
_SPECIAL = re.compile('[,"\r\n]')


def written_rows(part: Survey, columns: dict[str, Typed], number: int, date_order: str) -> Iterator[str]:
    """`date_order` is the one by which COPY reads the likes of 03/04/2024."""
    places = [part.columns.get(key) for key in columns]
    writers = {
        place: _Writer(part, part.tallies[place], typed, date_order)
        for place, typed in zip(places, columns.values(), strict=True)
        if place is not None
    }
    width, delimiter = len(part.tallies), part.grid.delimiter
    is_in_order = places[:width] == list(range(width))
    passes = is_in_order and all(writer.keeps_plain or writer.drops_zeros for writer in writers.values())
    ending = "," * (len(places) - width) + f",{number}\n"

    def is_ready(line: int, text: str) -> bool:
        """Whether COPY can take the batch nearly as it is, so that it need not be taken apart."""
        part.confirm(line, text)
        return passes and line in part.plain_batches and (delimiter == "," or ("," not in text and '"' not in text))

    for batch in part.grid.batches(is_ready):
        if batch.rows is None:
            text = batch.text.replace("\r", "").replace(delimiter, ",")
            for place, writer in writers.items():
                text = _without_zeros(text, place) if writer.drops_zeros else text
            yield text.replace("\n", ending)
            continue
        lines, rows = part.data(batch)
        if rows:
            cells, is_plain = list(zip(*rows, strict=True)), batch.lines[0] in part.plain_batches
            written = [repeat("") if at is None else writers[at].written(cells[at], lines, is_plain) for at in places]
            yield "".join(map(",".join, zip(*written, repeat(f"{number}\n", len(rows)), strict=False)))
    if part.trusted:
        raise Misjudged


def _without_zeros(lines: str, place: int) -> str:
    """In one cell of each line. Splitting around it is far quicker than `sub`."""
    before = r"(\n" + r'(?:(?:"[^"]*+")++|[^,]*+),' * place + '"?)'
    return "".join(re.split(before + r"(-?[0-9]++)\.0+", f"\n{lines}"))[1:]


class _Writer:
    """Of one column of one part."""

    def __init__(self, part: Survey, tally: Tally, typed: Typed, date_order: str) -> None:
        self._part, self._tally, self._type = part, tally, typed.type
        self._read = _reading(typed, typed.ways[part])
        self._blanks = tally.empty | (MARKERS if typed.blanks_markers else frozenset())
        native = _LAYOUTS[date_order] if typed.ways[part] == date_order else {}
        changed = {e: read for e in tally.ever_plain if e not in native and (read := self._read(e)) != e}
        self.keeps_plain = not changed and (typed.type == "text" or not tally.is_text)
        self.drops_zeros = bool(changed) and all(
            (floated := _FLOATED_ID.fullmatch(example)) and floated[1] == read for example, read in changed.items()
        )
        self._way = typed.ways[part]
        self._at_once = KINDS.get(typed.type) == "number" and not tally.empty

    def written(self, cells: Sequence[str], lines: Sequence[int], is_plain: bool) -> Sequence[str]:
        if self.keeps_plain and (is_plain or self._tally.all_plain(cells)):
            if self._type != "text" or not _SPECIAL.search("".join(cells)):
                return cells
            return list(map(_quoted, cells))
        if self._at_once and (numbers := read_numbers(cells, self._way, self._type == "integer")):
            return numbers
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
