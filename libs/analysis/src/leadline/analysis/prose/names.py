"""What the results call their rows, dimensions and metrics."""

import functools
import re
from collections.abc import Iterable, Iterator

from leadline.analysis.prose.patterns import find_patterns
from leadline.analysis.prose.tables import SEGMENT, Metric, Table
from leadline.analysis.prose.vocabulary import (
    CUES,
    FILLER,
    FOLLOWERS,
    MEASURES,
    NOUNS,
    THINGS,
    Phrasebook,
    Words,
    entries,
    stem,
)
from leadline.analysis.tokens import normalise, words_of

Stems = frozenset[str]

_TITLE = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+)+")
_FEW_ROWS = 30
"""Among more, initials tell no row apart."""
SPANS = frozenset({"day", "week", "month"})
_KINDS_OF_METRIC = frozenset({"average", "share"})


def _parts(words: Words) -> Iterator[tuple[Words, str]]:
    at = 0
    while at < len(words):
        end, meanings = NOUNS.longest(words, at)
        if not meanings:
            end, meanings = CUES.longest(words, at)
            meanings = meanings & _KINDS_OF_METRIC
        if meanings:
            yield words[at:end], min(meanings)
        elif words[at].isalnum() and words[at] not in FILLER:
            yield words[at : at + 1], stem(words[at])
        at = end if meanings else at + 1


@functools.lru_cache(4096)
def stems_of(name: str) -> Stems:
    """A name's words, with one word for all the ways to say a thing, so that 收入 is revenue."""
    text = normalise(name[:200]).replace("_", " ")
    for age in [found for found in find_patterns(text) if found.kind == "age"][:1]:
        text = f"{text[: age.start]} {age.numbers[0]} {text[age.end :]}"
    return frozenset(meaning for _, meaning in _parts(tuple(words_of(text))))


def spelled_out(stems: Stems) -> Stems:
    return stems.union(*(stems_of(words) for short, words in entries("stands_for") if short in stems))


def _spellings(metric: Metric) -> list[str]:
    return [metric.label] if "(" in metric.name else [metric.label, metric.name]


def _stems(metric: Metric) -> Stems:
    return Stems().union(*map(stems_of, _spellings(metric)))


def _telling(stems: Stems) -> set[str]:
    """Those that set one metric apart from another."""
    return {each for each in stems - SPANS if each in MEASURES or each in THINGS or each.isdigit()}


def _is_plain(words: Words) -> bool:
    return any(book.longest(words, 0)[0] == len(words) for book in (CUES, NOUNS, FOLLOWERS))


class Names:
    def __init__(self) -> None:
        self.labels = Phrasebook[str]()
        """Each with the ways that it is spelled."""
        self._stand_for: dict[Words, list[Words]] = {}
        """The labels that a translation, a synonym or initials may mean."""
        self.nouns = Phrasebook[Stems]()
        self._tables: list[Table] = []
        self._metrics: set[Stems] = set()
        self._defined: dict[Stems, set[str]] = {}
        """The names of the project's metrics, queried or not, by each way to say them."""
        self._measures: set[Stems] = set()
        """The project's columns of numbers."""

    def add_measure(self, label: str) -> None:
        """Unless it is also a plain word of prose, as "amount" is."""
        words, stems = tuple(words_of(label[:200])), stems_of(label)
        if stems and not _is_plain(words):
            self.nouns.add(words, stems)
            self._measures.add(stems)

    def define(self, name: str, label: str) -> None:
        for spelling in (name, label):
            if stems := stems_of(spelling):
                self.nouns.add(words_of(spelling[:200].replace("_", " ")), stems)
                self._defined.setdefault(stems, set()).add(name)

    def add_values(self, values: Iterable[str]) -> None:
        """Labels that no row need have. Those that are also plain words of prose, such as Other, are left out."""
        for value in values:
            words = tuple(words_of(value[:200]))
            if len(value) > 1 and any(map(str.isalpha, value)) and not (_is_plain(words) or value.lower() in FILLER):
                self.labels.add(words, normalise(value))

    def add_other_names(self, value: str, names: Iterable[str]) -> None:
        for name in names:
            self.add_values([name])
            self._stand_for.setdefault(tuple(words_of(name)), []).append(tuple(words_of(value)))

    def meant_by(self, words: Words) -> Words:
        """A label that a result has comes first."""
        options = [words, *self._stand_for.get(words, ())]
        held = [
            {*t.labels, *(tuple(words_of(v)) for v in (*t.fixed, *t.excluded))} for t in self._tables if options[1:]
        ]
        return next((label for label in options if any(label in labels for labels in held)), options[-1])

    def add(self, table: Table) -> None:
        self._tables.append(table)
        for words, columns in table.labels.items():
            for at, rows in columns.items():
                cell = normalise(str(table.result.rows[rows[0]][at]))
                for spelling in (cell, *SEGMENT.findall(cell)):
                    self.labels.add(words, spelling)
                if len(table.rows) <= _FEW_ROWS and _TITLE.fullmatch(cell):
                    self.add_other_names(cell, ["".join(word[0] for word in cell.split())])
        for value in (*table.fixed, *table.excluded):
            self.labels.add(words_of(value), value)
        if findings := table.result.findings:
            filters = (each for finding in findings if finding.query for each in finding.query.filters)
            self.add_values(str(value) for each in filters for value in each.values)
            self.add_values(value for finding in findings for value in SEGMENT.findall(finding.text))
        self._metrics |= {_stems(metric) for metric in table.metrics}
        for name in [
            *(table.info[at].label for at in table.groups),
            *(n for m in table.metrics for n in _spellings(m)),
        ]:
            self._add_noun(name)

    def _add_noun(self, name: str) -> None:
        words = tuple(words_of(name[:200].replace("_", " ")))
        if stems := stems_of(name):
            self.nouns.add(words, stems)
        previous = ""
        for part, meaning in _parts(words):
            is_character = len(part) == 1 and len(part[0]) == 1 and not part[0].isascii()
            if is_character and previous:
                self.nouns.add((previous, meaning), frozenset((previous, meaning)))
            elif meaning in _KINDS_OF_METRIC:
                self.nouns.add(part, frozenset({meaning}))
            elif len(part[0]) > 1 and part[0].isalpha() and not CUES.longest(part, 0)[1]:
                for form in (part[0], meaning, f"{meaning}s"):
                    self.nouns.add((form,), frozenset({meaning}))
            previous = meaning if is_character else ""

    def stems_at(self, words: Words, at: int) -> Stems:
        (end, own), (known_end, known) = self.nouns.longest(words, at), NOUNS.longest(words, at)
        return Stems().union(*own) if end > known_end else Stems(known)

    def is_a_metric(self, stems: Stems) -> bool:
        stems -= SPANS | _KINDS_OF_METRIC
        return bool(stems & MEASURES) or any(stems & metric for metric in self._metrics)

    def is_defined(self, stems: Stems) -> bool:
        return bool(self._defined_as(stems)) or stems in self._measures

    def _defined_as(self, stems: Stems) -> set[str]:
        return self._defined.get(stems) or self._defined.get(stems - SPANS - _KINDS_OF_METRIC, set())

    def is_a_dimension(self, stems: Stems, label: Words) -> bool:
        columns = (table.info[at] for table in self._tables for at in table.labels.get(label, ()))
        return any(stems & stems_of(column.label) for column in columns)

    def metrics(self, table: Table, said: Stems, is_percent: bool = False) -> list[Metric]:
        """Those of a table that a name may mean."""
        best = max((len(said & metric) for metric in self._metrics), default=0)
        found = [m for m in table.metrics if len(said & _stems(m)) == best and not _conflict(said, _stems(m))]
        if (defined := self._defined_as(said)) and table.result.query and not said <= MEASURES:
            # The project's "revenue per user" is not its revenue.
            core = said - SPANS - _KINDS_OF_METRIC
            return [
                m
                for m in table.metrics
                if defined & set(re.findall(r"\w+", m.name)) or (m in found and core <= spelled_out(_stems(m)))
            ]
        if not best and said in self._measures and table.result.query:
            # A metric by another name, such as "length of stay", may be made of that column.
            made_of = Stems().union(*(stems_of(metric.definition) for metric in table.result.understood.metrics))
            return found if said <= made_of else []
        if not best:
            # "Revenue" may be a column called `amount`, but not a count of things.
            return [m for m in found if said & MEASURES or not _telling(_stems(m))]
        exact = [m for m in found if said in map(stems_of, _spellings(m))]
        shares = [m for m in found if is_percent and table.info[m.periods[0]].format == "percent" and m not in exact]
        return exact + shares if exact else found


def _conflict(said: Stems, metric: Stems) -> bool:
    """Paying users are not active users, and day 30 is not day 7."""
    return bool(_telling(said - metric) and _telling(metric - said))
