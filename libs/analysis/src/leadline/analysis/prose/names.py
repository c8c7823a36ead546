"""What the results call their rows, dimensions and metrics."""

import functools
from collections.abc import Iterator

from leadline.analysis.prose.patterns import find_patterns
from leadline.analysis.prose.tables import Metric, Table
from leadline.analysis.prose.vocabulary import CUES, FILLER, MEASURES, NOUNS, THINGS, Phrasebook, Words, stem
from leadline.analysis.tokens import normalise, words_of

Stems = frozenset[str]

_SPANS = frozenset({"day", "week", "month"})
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


def _spellings(metric: Metric) -> list[str]:
    return [metric.label] if "(" in metric.name else [metric.label, metric.name]


def _stems(metric: Metric) -> Stems:
    return Stems().union(*map(stems_of, _spellings(metric)))


def _telling(stems: Stems) -> set[str]:
    """Those that set one metric apart from another."""
    return {each for each in stems - _SPANS if each in MEASURES or each in THINGS or each.isdigit()}


class Names:
    def __init__(self) -> None:
        self.labels = Phrasebook[str]()
        """Each with the ways that it is spelled."""
        self.nouns = Phrasebook[Stems]()
        self._tables: list[Table] = []
        self._metrics: set[Stems] = set()

    def add(self, table: Table) -> None:
        self._tables.append(table)
        for words, columns in table.labels.items():
            for at, rows in columns.items():
                self.labels.add(words, normalise(str(table.result.rows[rows[0]][at])))
        for value in table.fixed:
            self.labels.add(words_of(value), value)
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
        stems -= _SPANS | _KINDS_OF_METRIC
        return bool(stems & MEASURES) or any(stems & metric for metric in self._metrics)

    def is_a_dimension(self, stems: Stems, label: Words) -> bool:
        columns = (table.info[at] for table in self._tables for at in table.labels.get(label, ()))
        return any(stems & stems_of(column.label) for column in columns)

    def metrics(self, table: Table, said: Stems, is_percent: bool = False) -> list[Metric]:
        """Those of a table that a name may mean."""
        best = max((len(said & metric) for metric in self._metrics), default=0)
        found = [m for m in table.metrics if len(said & _stems(m)) == best and not _conflict(said, _stems(m))]
        if not best:
            # "Revenue" may be a column called `amount`, but not a count of things.
            return [m for m in found if said & MEASURES or not _telling(_stems(m))]
        exact = [m for m in found if said in map(stems_of, _spellings(m))]
        shares = [m for m in found if is_percent and table.info[m.periods[0]].format == "percent" and m not in exact]
        return exact + shares if exact else found


def _conflict(said: Stems, metric: Stems) -> bool:
    """Paying users are not active users, and day 30 is not day 7."""
    return bool(_telling(said - metric) and _telling(metric - said))
