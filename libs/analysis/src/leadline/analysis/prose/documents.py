"""A document's number may be repeated only in the document's own words for what it is of."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from leadline.analysis.prose.amounts import Amount
from leadline.analysis.prose.clauses import Sentence
from leadline.analysis.prose.marks import CITATION, Mark, read_marks
from leadline.analysis.prose.names import Names, stems_of
from leadline.analysis.prose.sentences import Sentences
from leadline.analysis.prose.texts import repeats

_WRAPPED = re.compile(r"(?<=[a-z,])\n(?=[a-z])")
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ing|ed|e)$")
_LONGEST = 600


@dataclass(frozen=True)
class Written:
    amount: Amount
    words: set[str]
    essential: set[str]
    """Without these it would be another number: Android's revenue is not all of it, nor is a target a fact."""

    def is_told(self, sentence: Sentence, mark: Mark, amount: Amount, sign: int) -> bool:
        subject = _subject(sentence, mark)
        said, unit = _words(subject), _words([sentence.counted(mark)])
        is_the_same = self.essential <= said <= self.words and bool(said - unit or not self.words - unit)
        return is_the_same and repeats(amount, sign, self.amount, is_computed=False)


def written_in(text: str, names: Names) -> Iterator[Written]:
    cutter, heading = Sentences(), set[str]()
    for piece in cutter.feed(_WRAPPED.sub(" ", text.replace(CITATION, " "))) + cutter.close():
        for start in range(0, len(piece), _LONGEST):
            sentence = Sentence(read_marks(piece[start : start + _LONGEST], names), [])
            amounts = {mark: mark.amount for mark in sentence.marks if mark.amount}
            if not amounts and not piece.rstrip().endswith((".", "。")):
                heading = _words(sentence.marks) or heading
            for mark, amount in amounts.items():
                subject = _subject(sentence, mark)
                essential = _words([each for each in subject if each.has("label", "aim")])
                yield Written(amount, _words(subject) | heading, essential)


def _subject(sentence: Sentence, number: Mark) -> list[Mark]:
    """Its clause, and the clauses with no number that lead up to it."""
    marks, clause = sentence.clauses[number.clause], number.clause
    # In "revenue is below the target of 500", it is the target's.
    if compared := [mark.at for mark in marks if mark.has("than") and mark.at < number.at]:
        return [mark for mark in marks if mark.at > compared[-1]]
    while clause and not any(mark.has("number") for mark in sentence.clauses[clause - 1]):
        clause -= 1
        marks = sentence.clauses[clause] + marks
    if _words([mark for mark in marks if mark.at < number.at]):
        return marks
    # The 30 of "refunds take 45 days in Japan and 30 in Peru" is of refunds too.
    first = next(mark for mark in sentence.marks if mark.has("number"))
    return [mark for mark in sentence.marks[: first.at] if not mark.has("label", "date")] + marks


def _words(marks: list[Mark]) -> set[str]:
    words: set[str] = set()
    for mark in marks:
        words |= mark.kinds & {"aim", "up", "down"}
        if mark.has("noun", "label", "date", "id") or mark.kinds == {"word"}:
            words |= {_ENDING.sub("", word) for word in stems_of(" ".join(mark.label) or mark.text)}
    return words
