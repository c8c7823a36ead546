"""Rows that passed for data, and yet are the sums of others: All above the countries, or Q1 under three months."""

import functools
import re
from array import array
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice
from typing import NamedTuple

from leadline.query.files.reading.asides import digits_in, summed_columns
from leadline.query.files.reading.doubts import LABELLED, folded
from leadline.query.files.reading.forms import tidy
from leadline.query.files.reading.grid import Row
from leadline.query.files.reading.numbers import read_number
from leadline.query.files.reading.tally import Tally
from leadline.query.files.reading.words import WORDS

SAMPLE = 200
_SPANS = re.compile("|".join(f"({'|'.join(patterns)})" for patterns in WORDS["totals"]["spans"]))
_UNNAMED = _SPANS.groups + 1
_LEVELS = 50
_ROUNDING = 1e-3
_NOTABLE, _STRONG, _SURE = 3, 4, 7
"""Of evidence: the digits that agree, and one for each row after the second. 600 may follow 100, 200, 300 by chance."""


class Found(NamedTuple):
    lines: list[int]
    is_sure: bool = False


def unmarked_totals(
    rows: Callable[[], Iterator[Row]], tallies: Sequence[Tally], describing: list[int], has_cause: Callable[[], bool]
) -> Found:
    """`has_cause` says whether rows after the first ones call for reading a long file again."""
    ways = summed_columns(tallies)
    if not ways or not describing:
        return Found([])
    dates = [column for column in describing if tallies[column].count("date") * 2 > tallies[column].count()]
    sample = _Rows(islice(rows(), SAMPLE), ways, describing, dates)
    found = sample.totals(is_whole=len(sample.lines) < SAMPLE)
    if len(sample.lines) == SAMPLE and (found.lines or sample.may_open_with_a_total() or has_cause()):
        return _Rows(rows(), ways, describing, dates).totals(is_whole=True)
    return found


@functools.lru_cache(maxsize=2**12)
def _rank(cell: str) -> int:
    """Higher for a label that covers more, and highest for a blank or the likes of "East total"."""
    [cell] = folded([cell], 1)
    if span := _SPANS.fullmatch(cell):
        return span.lastindex or 0
    return _UNNAMED if not cell.strip("-–—/") or LABELLED.fullmatch(cell) else 0


class _Rows:
    def __init__(self, rows: Iterable[Row], ways: dict[int, str], describing: list[int], dates: list[int]) -> None:
        self.lines, self._days = array("q"), array("q")
        self._columns = [array("d") for _ in ways]
        ranks = [bytearray() for _ in describing]
        for line, cells in rows:
            self.lines.append(line)
            self._days.append(hash(tuple(cells[column] for column in dates)))
            for values, (column, way) in zip(self._columns, ways.items(), strict=True):
                values.append(float(read_number(tidy(cells[column]), way) or 0))
            for own, column in zip(ranks, describing, strict=True):
                own.append(_rank(cells[column]))
        # Q1 stands out among months, and not among quarters.
        lowest = [min(own, default=0) for own in ranks]
        self._marks = bytes(
            max(rank if rank > low else 0 for rank, low in zip(row, lowest, strict=True))
            for row in zip(*ranks, strict=True)
        )

    def totals(self, is_whole: bool) -> Found:
        down = range(len(self.lines))
        marked = [at for at in down if self._marks[at]]
        named = [at for at in marked if self._marks[at] < _UNNAMED]
        for among, order in ((among, order) for among in (marked, named, None) for order in (down, down[::-1])):
            if among == [] or not (sums := self._sums(order, set(among) if among else None)):
                continue
            evidence, is_regular = sum(sums.values()), len(sums) > 1 or (is_whole and order[-1] in sums)
            if among is None:
                covered = order.index(next(reversed(sums))) + 1
                if is_regular and evidence >= max(_NOTABLE, 2 * len(sums)) and covered * 2 > len(order):
                    return self._found(sums)
            elif len(sums) * 2 > len(among) and (is_regular or among == named or evidence >= _NOTABLE):
                is_sure = evidence >= _STRONG if among == named else is_regular and evidence >= _SURE
                first = self._before_the_first(order, next(iter(sums)), among)
                return self._found({*first, *sums, *named}, is_sure and sums.keys() >= set(named))
        return self._found(named if named and self._exceed_the_rest(named) else [])

    def may_open_with_a_total(self) -> bool:
        for first, *others in self._columns:
            if abs(first) >= max(*map(abs, others), abs(sum(others))) and any(others):
                return True
        spans = islice(zip(*(accumulate(values[1:]) for values in self._columns), strict=True), 1, None)
        return any(self._evidence(0, 1, sums, count, False) >= _STRONG for count, sums in enumerate(spans, 2))

    def _found(self, places: Iterable[int], is_sure: bool = False) -> Found:
        return Found(sorted(self.lines[at] for at in places), is_sure)

    def _before_the_first(self, order: range, first: int, among: list[int]) -> list[int]:
        """Where subtotals start amid the rows, nothing marks the beginning of their first group."""
        for at in [at for at in among[:: -order.step] if (first - at) * order.step > 0][:1]:
            back = order[: order.index(at)][::-1]
            spans = zip(*(accumulate(map(values.__getitem__, back)) for values in self._columns), strict=True)
            if any(self._evidence(at, at, sums, count, True) >= _NOTABLE for count, sums in enumerate(spans, 1)):
                return [at]
        return []

    def _exceed_the_rest(self, places: list[int]) -> bool:
        """As the users of all countries do, who are fewer than the sum."""
        rest = [at for at, mark in enumerate(self._marks) if not mark]
        return len(rest) > len(places) and any(
            min(values[at] for at in places) > max(values[at] for at in rest) for values in self._columns
        )

    def _sums(self, order: range, among: set[int] | None) -> dict[int, int]:
        """The evidence for each row that adds up those before it, from the start or from an earlier total."""
        found: dict[int, int] = {}
        count, running = 0, [0.0] * len(self._columns)
        start = (count, running)
        marks: deque[tuple[int, list[float]]] = deque(maxlen=_LEVELS if among else 8)
        for at in order:
            if count and (among is None or at in among):
                for since, before in chain(reversed(marks), [start]):
                    sums = [now - then for now, then in zip(running, before, strict=True)]
                    is_enough = count - since >= (1 if among and found else 2)
                    if is_enough and (
                        evidence := self._evidence(at, at - order.step, sums, count - since, bool(among))
                    ):
                        found[at] = evidence
                        break
            if at not in found:
                count += 1
                running = [total + values[at] for total, values in zip(running, self._columns, strict=True)]
            if at in found or (among and at in among):
                marks.append((count, running))
        return found

    def _evidence(self, at: int, beside: int, sums: Sequence[float], count: int, is_marked: bool) -> int:
        numbers = [(values[at], total) for values, total in zip(self._columns, sums, strict=True) if values[at]]
        is_named = is_marked and self._marks[at] < _UNNAMED
        slack = _ROUNDING if is_named else 1e-9
        agreeing = [value for value, total in numbers if abs(value - total) <= abs(value) * slack]
        # Flags and small counts add up by chance all the time.
        telling = [value for value in agreeing if is_named or abs(value) >= 10 or not value.is_integer()]
        digits, mostly = digits_in(telling), len(agreeing) * 2 >= len(numbers)
        if is_marked:
            is_plausible = is_named or mostly or digits >= _NOTABLE
        else:
            # A row with a name and a day of its own is a record.
            is_plausible = mostly and self._days[at] == self._days[beside]
        return digits + min(max(count - 2, 0), 2) if digits and is_plausible else 0
