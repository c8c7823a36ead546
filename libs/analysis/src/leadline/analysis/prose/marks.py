"""A sentence as a row of marks: labels, dates, names of metrics, amounts, citations and the words between."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from decimal import Decimal

from leadline.analysis.prose.amounts import Amount, AmountReader, fraction
from leadline.analysis.prose.names import Names
from leadline.analysis.prose.patterns import Found, When, find_patterns
from leadline.analysis.prose.references import Cited
from leadline.analysis.prose.tables import Table
from leadline.analysis.prose.vocabulary import CUES, FILLER, FOLLOWERS, NOUNS, THINGS, Words, entries, listed
from leadline.analysis.tokens import normalise, tokenise, words_of

CITATION = "\ufffc"
"""Stands in the text for each citation."""

_REWRITES = [(re.compile(pattern), replacement) for pattern, replacement in entries("rewrites")]
_COMMA = re.compile(r"(?<![０-９])，|，(?![０-９]{3})")
_NUMBERING = re.compile(r"^[\s>#*]*(?:[-+•]\s+|\(?\d{1,2}(?:[.)](?!\d)|、)|[一二三四五六七八九十]+、)?")
_EMPHASIS = re.compile(r"[*`]|(?<!\w)_+|_+(?!\w)")
_IDENTIFIER = re.compile(r"[A-Za-z][A-Za-z_]*[-_]?\d\w*(?:[.-]\w+)*|\d+(?:\.\d+){2,}", re.ASCII)
_UNTIL, _COUNT_OF = (frozenset(listed(part)) for part in ("until", "count_of"))
_BOUNDS = ("nearly", "about", "over", "under")
_RANKS = {"top": ("top", "shown"), "bottom": ("top", "bottom", "shown"), "place": ("place", "placed")}
_SIGNS = {",": ("break", "comma"), ":": ("break", "colon"), ";": ("break",), "|": ("break",), "(": ("link", "bracket")}


@dataclass(eq=False)
class Mark:
    text: str
    kinds: set[str] = field(default_factory=set)
    """The cues of `words/`, and label, date, noun, metric, number, top, place, id, filler, sign or word."""
    label: Words = ()
    when: When | None = None
    stems: frozenset[str] = frozenset()
    per: frozenset[str] = frozenset()
    """The stems of what a name is divided by, as in "revenue per payer"."""
    amount: Amount | None = None
    cited: Cited | None = None
    count: int = 0
    shift: int = 0
    """In days, if a phrase such as "a year earlier" begins here."""
    at: int = 0
    clause: int = 0

    def has(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)


def read_marks(sentence: str, names: Names, citations: Iterable[Cited] = ()) -> list[Mark]:
    text = normalise(_COMMA.sub(", ", sentence).replace("—", " , "))
    text = _EMPHASIS.sub("", _NUMBERING.sub("", text))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    marks = _join(list(_Scanner(text, names, iter(citations)).marks()))
    for at, mark in enumerate(marks):
        mark.at = at
        before = next((other for other in reversed(marks[:at]) if other.has("link") or not other.has("filler")), mark)
        # In "revenue from orders" and "5% of orders", the project's count of orders is not meant.
        is_a_source = before.has("link") and any(other.has("metric") for other in marks[:at])
        is_a_source |= before.has("of") and before.at > 0 and marks[before.at - 1].has("number")
        is_counted = mark.stems <= THINGS and any(after.text in _COUNT_OF for after in marks[at + 1 : at + 2])
        is_defined = (is_counted or names.is_defined(mark.stems)) and not is_a_source
        if mark.stems and (names.is_a_metric(mark.stems) or is_defined):
            mark.kinds.add("metric")
        # So it is in "up from 400 a year ago".
        lead = marks[before.at - 1] if mark.when and mark.when.back and before.has("number") and before.at else before
        if mark.when and mark.when.phrase and (lead.has("than", "on") or lead.text == "from"):
            mark.when = replace(mark.when, is_a_base=True)
            if not mark.text.isascii() and any(other.when and not other.when.phrase for other in marks[:at]):
                # In 3月较上月, it is February.
                mark.kinds, mark.when = {"relative"}, None
        mark.shift = 0 if mark.when else mark.shift
    for before, mark, after in zip(marks, marks[1:], [*marks[2:], Mark("", {"sign"})], strict=False):
        # "Came third" is a claim, and "the third week" is not.
        if mark.has("place") and before.has("word") and after.has("sign", "break", "link"):
            mark.kinds.add("placed")
    return marks


class _Scanner:
    def __init__(self, text: str, names: Names, citations: Iterator[Cited]) -> None:
        self._text, self._names, self._citations = text, names, citations
        self._tokens = tokenise(text)
        self._words = tuple(token.word for token in self._tokens)
        self._ends = {token.end: at + 1 for at, token in enumerate(self._tokens)}
        self._amounts = AmountReader(text, self._tokens, self._words)
        self._patterns: dict[int, Found] = {}
        self._shifts: dict[int, int] = {}
        for found in find_patterns(text):
            known = self._patterns.get(found.start)
            if found.kind == "shift":
                self._shifts[found.start] = found.when.back if found.when else 0
            elif found.end in self._ends and (known is None or found.end > known.end):
                self._patterns[found.start] = found

    def marks(self) -> Iterator[Mark]:
        at, last = 0, Mark("")
        while at < len(self._words):
            readings = (r for r in self._readings(at, last) if CITATION not in self._words[at + 1 : r[0]])
            end, last = max(readings, key=lambda reading: reading[0])
            last.text = last.text or self._written(at, end)
            last.shift = self._shifts.get(self._tokens[at].start, 0)
            yield last
            at = end

    def _written(self, start: int, end: int) -> str:
        return self._text[self._tokens[start].start : self._tokens[end - 1].end]

    def _readings(self, at: int, last: Mark) -> Iterator[tuple[int, Mark]]:
        """The longest is taken, and of those the first."""
        word, start = self._words[at], self._tokens[at].start
        if word == CITATION:
            yield at + 1, _cited(next(self._citations))
            return
        found = self._patterns.get(start)
        if found and found.kind == "date":
            yield self._ends[found.end], _patterned(found)
        yield from self._label(at, last)
        if found:
            yield self._ends[found.end], _patterned(found)
        yield from self._amount(at, last)
        if (code := _IDENTIFIER.match(self._text, start)) and code.end() in self._ends:
            yield self._ends[code.end()], Mark("", {"id"})
        if place := self._amounts.ordinal(at):
            yield place[0], Mark("", {"place", *CUES.longest(self._words, at)[1]}, count=place[1])
        yield from self._named(at)
        kind = "id" if word.isdigit() else "filler" if word in FILLER else "word" if word.isalpha() else "sign"
        yield at + 1, Mark("", {*_SIGNS.get(word, (kind,)), *FOLLOWERS.longest(self._words, at)[1]})

    def _label(self, at: int, last: Mark) -> Iterator[tuple[int, Mark]]:
        end, spellings = self._names.labels.longest(self._words, at)
        if not spellings:
            return
        written, label = self._written(at, end), self._words[at:end]
        if written.replace(".", "").replace("-", "").isdigit():
            # "Level 5" names a row, and a 5 elsewhere is a number.
            after = self._names.stems_at(self._words, end) if not self._text.isascii() else frozenset()
            if last.text != "#" and not self._names.is_a_dimension(last.stems | after, label):
                return
        elif written.isascii() and (len(written) <= 3 or CUES.longest(self._words, at)[0] == end):
            # US is a country, and "us" is not.
            is_distinct = len(written) == 3 and not all(map(str.isupper, spellings)) and written.lower() not in FILLER
            if written not in spellings and not is_distinct:
                return
        yield end, Mark("", {"label"}, self._names.meant_by(label))

    def _amount(self, at: int, last: Mark) -> Iterator[tuple[int, Mark]]:
        if not (read := self._amounts.read(at)):
            return
        end, amount = read
        if amount.is_spelled and amount.is_bare and not amount.bound:
            # Small number words are also pronouns and parts of other words.
            follows = FOLLOWERS.longest(self._words, end)[1]
            is_a_character = not self._words[at].isascii() and end == at + 1
            is_counting = "counters" in follows or (
                last.has("is") and not "".join(self._words[end : end + 1]).isalpha()
            )
            if (is_a_character and not is_counting) or CUES.longest(self._words, at)[0] > end:
                return
        yield end, Mark("", {"number"}, amount=amount)

    def _named(self, at: int) -> Iterator[tuple[int, Mark]]:
        cue_end, cues = CUES.longest(self._words, at)
        end = max(NOUNS.longest(self._words, at)[0], self._names.nouns.longest(self._words, at)[0])
        filler = {"filler"} if self._words[at] in FILLER and cue_end == at + 1 else set()
        talk_end, follows = FOLLOWERS.longest(self._words, at)
        if end > at:
            kinds = {"noun", *(cues if cue_end == end else ()), *(follows if talk_end == end else ())}
            yield end, Mark("", kinds, stems=self._names.stems_at(self._words, at))
        if cues:
            yield cue_end, Mark("", cues | filler)
        if talk_end > at + 1:
            yield talk_end, Mark("", {"word", *follows})


def _cited(cited: Cited) -> Mark:
    text = f"{{{cited.reference}}}"
    if cited.table and cited.is_label and cited.row is not None and cited.column is not None:
        return replace(mark_of(cited.table, cited.row, cited.column), text=text, cited=cited)
    return Mark(text, {"number"}, cited=cited)


def mark_of(table: Table, row: int, column: int) -> Mark:
    """The mark that a sentence would have if it named this cell."""
    if column == table.time and (day := table.times[row]):
        return Mark("", {"date"}, when=When.of(day, table.grain))
    label = tuple(words_of(str(table.result.rows[row][column])))
    return Mark("", {"label" if column in table.labels.get(label, ()) else "word"}, label)


def _patterned(found: Found) -> Mark:
    if found.when:
        return Mark("", {"date"}, when=found.when)
    if found.kind == "age":
        return Mark("", {"noun", "age"}, stems=frozenset({str(found.numbers[0])}))
    if found.kind == "fraction" and found.numbers[0]:
        return Mark("", {"number"}, amount=fraction(Decimal(found.numbers[1]) / found.numbers[0]))
    if found.kind in _RANKS:
        return Mark("", set(_RANKS[found.kind]), count=found.numbers[0])
    return Mark("", {"idle"})


def _join(marks: list[Mark]) -> list[Mark]:
    """Makes one mark of a range of dates, of a name in several words, and of a number with its "about"."""
    joined: list[Mark] = []
    for mark in marks:
        before, last = [Mark(""), Mark(""), *joined[-2:]][-2:]
        is_whole = mark.cited or before.cited or any(each.when and each.when.phrase for each in (mark, before))
        if mark.when and before.when and _is_a_range(joined) and not is_whole:
            before.when, before.text = before.when.through(mark.when), f"{before.text} - {mark.text}"
            joined.pop()
        elif mark.stems and (name := _name_before(before, last)):
            name.stems, name.text = name.stems | mark.stems, f"{name.text} {mark.text}"
            name.kinds, name.shift = name.kinds | mark.kinds, name.shift or mark.shift
            name.per = mark.stems if last.text.lower() == "per" else name.per
            joined = joined if name is last else joined[:-1]
        elif mark.amount and last.has(*_BOUNDS):
            bound = next(bound for bound in _BOUNDS if bound in last.kinds)
            mark.amount, mark.text = replace(mark.amount, bound=bound), f"{last.text} {mark.text}"
            joined[-1] = mark
        elif last.amount and not mark.text.isascii() and mark.has("about"):
            last.amount = replace(last.amount, bound="about")
        else:
            joined.append(mark)
    return joined


def _is_a_range(joined: list[Mark]) -> bool:
    """Of the last two marks, a date and what follows it."""
    if joined[-1].has("and"):
        return len(joined) > 2 and joined[-3].has("range")
    return joined[-1].text.lower() in _UNTIL


def _name_before(before: Mark, last: Mark) -> Mark | None:
    if last.stems:
        return last
    return before if before.stems and (last.has("of") or last.text.lower() in ("per", "-", "_")) else None
