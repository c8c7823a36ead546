"""A segment's definition in words, cut into conditions, and refused where one's words may reach into another."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from leadline.analysis.periods.calendar import Clock
from leadline.analysis.tokens import normalise
from leadline.query.compile.references import only_one
from leadline.query.problems import Problem
from leadline.query.project import Project
from leadline.query.segments.conditions import WORDS, Condition, read_condition
from leadline.query.semantic import vocabulary
from leadline.query.semantic.model import Table
from leadline.query.semantic.schema import SegmentSpec

_BETWEEN = re.compile(rf"(?!(?<=\d),\d{{3}}){WORDS['between_conditions']}", re.IGNORECASE)
_MOST_CONDITIONS = 10
_MOST_TABLES = 6


def read_definition(text: str, table: str | None, project: Project, clock: Clock) -> SegmentSpec:
    text = " ".join(normalise(text).split()).strip(".。 ")
    readers: list[_Reader] = []
    for tables in [[only_one(project.model, table).table]] if table else _likely_tables(text, project):
        readers += (own := [_Reader(text, each, project, clock) for each in tables])
        found = {reader.table: conditions for reader in own if (conditions := reader.conditions())}
        if len(found) > 1:
            raise Problem("segment_of_what", options=list(found))
        for chosen, conditions in found.items():
            _check_reach(conditions)
            filters = [item for each in conditions for item in each.filters]
            related = [item for each in conditions for item in each.related]
            if filters or related:
                return SegmentSpec(table=chosen.id, filters=filters, related=related)
    raise max(readers, key=lambda reader: reader.reached).problem() if readers else Problem("no_things")


def _likely_tables(text: str, project: Project) -> list[list[Table]]:
    """The one that the words begin with, and then the people. Only a project with none has others tried."""
    tables = project.model.tables.values()
    joined = Counter(join.target for table in tables for join in table.joins.values())
    things = sorted((table for table in tables if table.identity), key=lambda table: -joined[table])
    subjects = [match[1] for pattern in WORDS["subject"] if (match := re.search(pattern, text))]
    named = {ref.table for subject in subjects for ref in project.lexicon.fields_called(subject) if not ref.field}
    people = [table for table in things if any(vocabulary.suggests("person", name) for name in table.names.full)]
    return [[table for table in things if table in named], (people or things)[:_MOST_TABLES]]


def _check_reach(conditions: list[Condition]) -> None:
    """As in "has no orders and logins", and "logged in and ordered last week". A period in front reaches forward."""
    deeds = [each for each in conditions if any("." in item.rows for item in each.related)]
    for earlier, later in pairwise(deeds):
        if _says("begins_afresh", later):
            continue
        a, b = earlier.related[-1], later.related[0]
        if not a.exists and b.exists and not (b.period or b.having or _says("all_time", later)):
            raise Problem("denial_of_which", text=later.text)
        for bare, own, other in ((earlier, a, b), (later, b, a)):
            reaches = earlier.leads_with_a_period if bare is later else not later.leads_with_a_period
            if reaches and a.exists == b.exists and other.period and not (own.period or _says("all_time", bare)):
                raise Problem("period_of_which", text=bare.text)


def _says(words: str, condition: Condition) -> bool:
    return bool(re.search(WORDS[words], condition.text, re.IGNORECASE))


@dataclass
class _Reader:
    text: str
    table: Table
    project: Project
    clock: Clock
    reached: int = 0
    """The first condition that could not be read."""
    _from: dict[int, list[Condition] | None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        joints = list(_BETWEEN.finditer(self.text))
        if len(joints) >= _MOST_CONDITIONS:
            raise Problem("too_many_conditions", limit=_MOST_CONDITIONS)
        self._starts = [0, *(joint.end() for joint in joints)]
        self._ends = [*(joint.start() for joint in joints), len(self.text)]
        self._from[len(self._starts)] = []

    def conditions(self, first: int = 0) -> list[Condition] | None:
        if first not in self._from:
            self.reached = max(self.reached, first)
            self._from[first] = self._shortest(first)
        return self._from[first]

    def problem(self) -> Problem:
        return Problem("unclear_condition", text=self.text[self._starts[self.reached] : self._ends[self.reached]])

    def _shortest(self, first: int) -> list[Condition] | None:
        """An "and" may also be that of "between 5 and 20", or of "Brazil and Japan"."""
        start = self._starts[first]
        for last in range(first, len(self._starts)):
            said, before = self.text[start : self._ends[last]], self.text[:start]
            own = read_condition(said, before, self.table, self.project, self.clock)
            rest = self.conditions(last + 1) if own else None
            if own and rest is not None and not _listed([own]) & _listed(rest[:1]):
                return [own, *rest]
        return None


def _listed(conditions: list[Condition]) -> set[str]:
    return {item.field for each in conditions for item in each.filters if item.op in ("in", "not_in")}
