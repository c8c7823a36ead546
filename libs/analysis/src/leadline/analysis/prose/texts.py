"""The numbers, dates and codes of a text that prose may repeat: a question, a passage, a note or a tool's reply."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from leadline.analysis.prose.amounts import Amount
from leadline.analysis.prose.durations import Duration, durations_in
from leadline.analysis.prose.marks import CITATION, Mark, read_marks
from leadline.analysis.prose.names import Names, stems_of
from leadline.analysis.prose.patterns import Days, Moment
from leadline.analysis.tokens import normalise

_PIECE = re.compile(r"(?:[^\n。]{1,600}(?:\s|。|$))|[^\n]{1,600}")
_JSON_COMMA = re.compile(r'"(?:[^"\\]|\\.)*"|(,)')


@dataclass(frozen=True)
class Text:
    content: str
    is_computed: bool = False
    """Whether code wrote it, so that its numbers are facts and may be rounded."""
    is_a_question: bool = False
    is_a_finding: bool = False
    is_cited: bool = False
    """Whether the reader is pointed to it, so that its numbers may be given in other words."""

    @cached_property
    def folded(self) -> str:
        return normalise(self.content).lower()

    @cached_property
    def stems(self) -> set[str]:
        return {stem for word in set(re.findall(r"\w+", self.content)) for stem in stems_of(word)}

    @cached_property
    def _marks(self) -> list[Mark]:
        text, names = self.content.replace(CITATION, " "), Names()
        if self.is_computed and text.lstrip()[:1] in "{[":
            text = _JSON_COMMA.sub(lambda match: ", " if match[1] else match[0], text)
        marks = (mark for piece in _PIECE.findall(text) for mark in read_marks(f". {piece}", names))
        return [mark for mark in marks if mark.amount or mark.when or mark.count]

    @cached_property
    def amounts(self) -> list[Amount]:
        return [mark.amount for mark in self._marks if mark.amount]

    @cached_property
    def settings(self) -> set[int]:
        """The 5 of "top 5" and the 7 of "last 7 days"."""
        return {mark.when.length if mark.when else mark.count for mark in self._marks} - {0}

    @cached_property
    def moments(self) -> set[Moment]:
        whens = [mark.when for mark in self._marks if mark.when and not (mark.when.length or mark.when.phrase)]
        return {moment for when in whens for moment in (when.first, when.last)}

    @cached_property
    def durations(self) -> set[Duration]:
        return {duration for duration, _ in durations_in(self.content, implied=True)}

    def has_moment(self, moment: Moment) -> bool:
        return any(moment.agrees_with(own) or _is_on(moment, own.days()) for own in self.moments)

    def has(self, amount: Amount, sign: int) -> bool:
        is_a_time = self.is_cited and amount.is_bare and any(own.value == amount.value for own in self.durations)
        return is_a_time or any(repeats(amount, sign, own, self.is_computed) for own in self.amounts)

    def has_as_money(self, amount: Amount) -> bool:
        """In the same currency. A bare figure may be one in a table of prices, but not a length of time."""
        if named := [own for own in self.amounts if own.value == amount.value and own.currencies]:
            return any(own.currencies & amount.currencies for own in named)
        return not any(own.value == amount.value for own in self.durations)


def repeats(amount: Amount, sign: int, own: Amount, is_computed: bool) -> bool:
    if own.sign * sign < 0 or (amount.sign < 0 <= own.sign and is_computed):
        return False
    is_alike = own.form == amount.form or (is_computed and own.form == "plain")
    if is_alike and own.value == amount.value:
        return True
    may_round = amount.bound in ("about", "nearly") or (is_computed and not amount.bound)
    is_a_fraction = own.form == "plain" and not own.is_bare and amount.form in ("percent", "points")
    sizes = [own.value] * is_alike + [own.value * Decimal(100)] * is_a_fraction
    return may_round and any(map(amount.fits, sizes))


def _is_on(moment: Moment, days: Days | None) -> bool:
    return days is not None and moment.occurs_in(days)
