"""Rows amid a long file that stand out as a subtotal would: by a blank where rows have a label, or by their size."""

import contextlib
import re
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import accumulate, compress, count
from operator import itemgetter

from leadline.query.files.reading.asides import digits_in, summed_columns
from leadline.query.files.reading.forms import tidy
from leadline.query.files.reading.numbers import read_number, read_numbers
from leadline.query.files.reading.tally import Tally

_LEVELS = 8
_ENOUGH_DIGITS = 3


class Outliers:
    """Going by the first rows."""

    def __init__(self, rows: list[list[str]], tallies: Sequence[Tally], describing: list[int]) -> None:
        self._ways = summed_columns(tallies)
        self.labelled = [column for column in describing if all(cells[column].strip() for cells in rows)]
        self._digits = {
            column: len(str(int(min(abs(sum(self._numbers(rows, column))), 1e30)))) for column in self._ways
        }
        """A subtotal that the first rows do not show covers them all, and so has about as many digits as their sum."""

    def large(self, column: int, ends: str) -> str | None:
        """A pattern for the first digits of a number that stands out, in a cell that holds none of `ends`."""
        if column not in self._ways:
            return None
        mark = "." if self._ways[column] == "comma" else ","
        digit = "[0-9]" if mark in ends else f"(?:[0-9][{mark}' ]?)"
        return f"{digit}{{{max(self._digits[column], 2)}}}"

    def among(self, rows: list[list[str]]) -> list[int]:
        found: set[int] = set()
        patterns = {column: "[^0-9\0]*+{}".format(self.large(column, "\0")) for column in self._ways}
        for column, pattern in (patterns | dict.fromkeys(self.labelled, "[-–—/ ]*+\0")).items():
            cells = list(map(itemgetter(column), rows))
            if re.search(f"\0{pattern}", "\0".join(["", *cells, ""])):
                found.update(compress(count(), map(re.compile(pattern).match, (f"{cell}\0" for cell in cells))))
        return sorted(found)

    def any_adds_up(self, batches: Iterable[list[list[str]]]) -> bool:
        """Whether one is the sum of the rows between it and another, or an end of the file."""
        running = [0.0] * len(self._ways)
        opened: deque[tuple[list[float], list[float]]] = deque([([], running)], maxlen=_LEVELS)
        for rows in filter(None, batches):
            places = self.among(rows)
            columns = [self._numbers(rows, column) for column in self._ways]
            so_far = [list(accumulate(values, initial=start)) for values, start in zip(columns, running, strict=True)]
            # Where most rows stand out, the data has changed its look.
            for at in places if len(places) * 2 <= len(rows) else ():
                own, before = [values[at] for values in columns], [sums[at] for sums in so_far]
                if any(_is_sum(total, since, before) for head, since in opened for total in (own, head)):
                    return True
                opened.append((own, [sums[at + 1] for sums in so_far]))
            running = [sums[-1] for sums in so_far]
        return any(_is_sum(head, since, running) for head, since in opened)

    def _numbers(self, rows: list[list[str]], column: int) -> list[float]:
        cells, way = [row[column] for row in rows], self._ways[column]
        with contextlib.suppress(ValueError):
            if numbers := read_numbers(cells, way, whole=False):
                return [float(number or 0) for number in numbers]
        return [float(read_number(tidy(cell), way) or 0) for cell in cells]


def _is_sum(total: list[float], since: list[float], until: list[float]) -> bool:
    agreeing = [
        value
        for value, start, end in zip(total, since, until, strict=False)
        if value and abs(end - start - value) <= abs(value) * 1e-9 + abs(end) * 1e-13
    ]
    return bool(agreeing) and digits_in(agreeing) >= _ENOUGH_DIGITS
