"""Which of the doubtful rows are set aside, by their shape, their place and the arithmetic."""

from collections import deque
from collections.abc import Iterable, Sequence

from leadline.query.files.reading.doubts import FOOTNOTE, LABEL, RUNNING, Doubt, Shape
from leadline.query.files.reading.forms import tidy
from leadline.query.files.reading.grid import Row
from leadline.query.files.reading.numbers import read_number
from leadline.query.files.reading.tally import Tally
from leadline.query.files.reading.words import WORDS

_LEVELS = 200
"""How many subtotals back a total may begin."""


def judge(
    doubts: list[Doubt], shape: Shape, tallies: Sequence[Tally], last_line: int, rows: Iterable[Row]
) -> dict[int, str]:
    """Why each line that is not data is set aside. `last_line` is that of the last row that is surely data."""
    reasons = {doubt.row.line: "header" for doubt in doubts if doubt.kind == "header"}
    totals = [doubt for doubt in doubts if doubt.kind == "total"]
    totals += [doubt for doubt in doubts if doubt.kind == "sums" and doubt.row.line > last_line][-1:]
    found = {doubt.row.line for doubt in totals if _is_total_by_shape(doubt, shape)}
    if len(found) < len(totals):
        found |= _Sums(tallies, totals, found).totals(rows, last_line)
    found |= {doubt.row.line for doubt in doubts if doubt.kind == "summary"}
    reasons |= dict.fromkeys(found, "total")
    last_line = max([last_line, *(doubt.row.line for doubt in totals if doubt.row.line not in found)])
    previous, ended = last_line, False
    for doubt in doubts:
        line = doubt.row.line
        if line > last_line:
            ended, previous = ended or line > previous + 1 or line in found, line
        if doubt.kind == "words" and line > last_line > 0 and ended and found:
            reasons[line] = "note"
        if doubt.kind != "note":
            continue
        tally = tallies[doubt.column]
        under_table = line > last_line > 0 and (ended or _is_remark(doubt.label))
        if under_table or LABEL.fullmatch(doubt.label) or (tally.seen and not tally.count("word")):
            reasons[line] = "note"
    return reasons


def unclear_totals(doubts: list[Doubt], reasons: dict[int, str], shape: Shape, rows: int) -> list[int]:
    """Of the lines that were judged totals, those that may be data after all. `rows` is how many surely are data."""
    aside = [doubt for doubt in doubts if reasons.get(doubt.row.line) == "total"]
    # A full row for someone called Total, which adds up, but only once.
    named = [doubt for doubt in aside if doubt.label in WORDS["totals"]["names"] and doubt.column not in shape.typed]
    adding = [doubt.row.line for doubt in named if doubt.described and not doubt.hollow]
    # A table that is mostly of figures to date.
    running = [doubt.row.line for doubt in aside if RUNNING.fullmatch(doubt.label)]
    # A last row like any other, which may well be the sum of a few.
    last = [doubt.row.line for doubt in aside if doubt.kind == "sums" and not (doubt.hollow or doubt.label)]
    return (adding if len(adding) == 1 else []) + (running if len(running) >= rows else []) + (last if rows < 6 else [])


def summed_columns(tallies: Sequence[Tally]) -> dict[int, str]:
    """Those that a total would add up, each with its decimal mark."""
    return {
        column: "comma" if any(form.ways == ("comma",) for form in tally.seen) else "point"
        for column, tally in enumerate(tallies)
        if tally.count("number") > tally.count("word") and not tally.role.label
    }


def digits_in(values: list[float]) -> int:
    return sum(len(f"{value:.15g}".replace(".", "").strip("-0")) for value in values)


def _is_remark(text: str) -> bool:
    """Rather than the likes of #tag and http://host, in a row that has nothing else."""
    is_phrase = " " in text or not text.isascii() or not any(map(str.isalnum, text))
    return is_phrase and bool(FOOTNOTE.match(text) or ":" in text)


def _is_total_by_shape(doubt: Doubt, shape: Shape) -> bool:
    if doubt.kind != "total":
        return False
    exact = LABEL.fullmatch(doubt.label)
    if RUNNING.fullmatch(doubt.label) or (doubt.column in shape.typed and (exact or not doubt.described)):
        return True
    could_be_a_name = doubt.label in WORDS["totals"]["names"]
    others = any(column != doubt.column for column in shape.describing)
    return bool(exact) and ((others and not doubt.described) or (not could_be_a_name and (doubt.hollow or not others)))


class _Sums:
    """Finds the rows whose numbers are the sums of other rows."""

    def __init__(self, tallies: Sequence[Tally], doubts: list[Doubt], known: set[int]) -> None:
        self._doubts, self._known = {doubt.row.line: doubt for doubt in doubts}, known
        self._ways = summed_columns(tallies)

    def totals(self, rows: Iterable[Row], last_line: int) -> set[int]:
        found: set[int] = set()
        count = 0
        running, largest = dict.fromkeys(self._ways, 0.0), dict.fromkeys(self._ways, 0.0)
        start, first = (0, dict(running)), None
        marks = deque([start], maxlen=_LEVELS)
        for row in rows:
            numbers = self._numbers(row)
            if doubt := self._doubts.get(row.line):
                first = first if count else doubt
                spans = (
                    {column: running[column] - before[column] for column in running}
                    for since, before in (start, *(marks if doubt.kind == "total" else ()))
                    if count - since >= (3 if doubt.kind == "sums" else 1 if found or doubt.hollow else 2)
                )
                # A last row that is called a total and exceeds all others is one, even if it is out of date.
                is_last = row.line > last_line and count > 1 and not doubt.described and LABEL.fullmatch(doubt.label)
                stale = is_last and numbers and all(value > largest[column] for column, value in numbers.items())
                if row.line in self._known or stale or any(self._adds_up(doubt, sums) for sums in spans):
                    found.add(row.line)
                    marks.append((count, dict(running)))
                    continue
            count += 1
            for column, value in numbers.items():
                running[column] += value
                largest[column] = max(largest[column], value)
            if doubt:
                marks.append((count, dict(running)))
        if first and count > 2:
            own = self._numbers(first.row)
            rest = {column: value - own.get(column, 0) for column, value in running.items()}
            found |= {first.row.line} if self._adds_up(first, rest) else set()
        return self._by_majority(found)

    def _numbers(self, row: Row) -> dict[int, float]:
        cells = ((column, tidy(row.cells[column])) for column in self._ways if column < len(row.cells))
        return {column: float(number) for column, cell in cells if (number := read_number(cell, self._ways[column]))}

    def _adds_up(self, doubt: Doubt, sums: dict[int, float]) -> bool:
        """A row that is otherwise like any other must agree in every column, as one may agree by chance."""
        numbers = {column: value for column, value in self._numbers(doubt.row).items() if value}
        agreeing = [
            value
            for column, value in numbers.items()
            if abs(value - sums[column]) <= abs(value) * 1e-9 + (0 if value.is_integer() else 0.011)
        ]
        if doubt.kind == "sums":
            # Without a label, only enough digits rule out chance: 100, 200 and 300 may well be followed by 600.
            return digits_in(agreeing) >= (2 if doubt.hollow else 4) and len(agreeing) * 2 >= len(numbers)
        return bool(agreeing) and (len(agreeing) == len(numbers) or doubt.hollow or not doubt.described)

    def _by_majority(self, found: set[int]) -> set[int]:
        """Rows with the same label are all totals or all data, whatever rounding and chance do to a few."""
        alike: dict[tuple[int, str, bool], set[int]] = {}
        for line, doubt in self._doubts.items():
            alike.setdefault((doubt.column, doubt.label, doubt.hollow), set()).add(line)
        for lines in alike.values():
            if len(lines) > 3:
                found = found | lines if len(lines & found) * 2 > len(lines) else found - lines
        return found
