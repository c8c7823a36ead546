"""A segment's definition in words, as typed conditions. The parser reads each condition as a question."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from leadline.analysis.language import detect_language, read_words
from leadline.analysis.periods.calendar import Clock
from leadline.analysis.tokens import normalise
from leadline.contracts.query import Filter, Related
from leadline.query.compile.check import Checked
from leadline.query.compile.formulas import Aggregate, core
from leadline.query.compile.references import only_one
from leadline.query.parse.parser import parse
from leadline.query.problems import Problem
from leadline.query.project import Project
from leadline.query.semantic import vocabulary
from leadline.query.semantic.model import Model, Table
from leadline.query.semantic.schema import SegmentSpec

_WORDS = read_words(Path(__file__).parent / "words.yaml")
_BETWEEN = re.compile(rf"(?!(?<=\d),\d{{3}}){_WORDS['between_conditions']}", re.IGNORECASE)
_MOST_CONDITIONS = 10
_MOST_TABLES = 6


@dataclass(frozen=True)
class _Condition:
    text: str
    filters: list[Filter]
    related: list[Related]


def read_definition(text: str, table: str | None, project: Project, clock: Clock) -> SegmentSpec:
    """With no table named, it is about the one of which every condition can be said, or else about the people."""
    text = " ".join(normalise(text).split()).strip(".。 ")
    tables = [only_one(project.model, table).table] if table else _likely_tables(project.model)
    readers = [_Reader(text, each, project, clock) for each in tables]
    found = {reader.table: conditions for reader in readers if (conditions := reader.conditions())}
    if not found:
        raise max(readers, key=lambda reader: reader.reached).problem() if readers else Problem("no_things")
    chosen = list(filter(_is_of_people, found)) or list(found)
    if len(chosen) > 1:
        raise Problem("segment_of_what", options=chosen)
    conditions = found[chosen[0]]
    _check_periods(conditions)
    return SegmentSpec(
        table=chosen[0].id,
        filters=[item for each in conditions for item in each.filters],
        related=[item for each in conditions for item in each.related],
    )


def _is_of_people(table: Table) -> bool:
    return any(vocabulary.suggests("person", name) for name in table.names.full)


def _likely_tables(model: Model) -> list[Table]:
    joined = Counter(join.target for table in model.tables.values() for join in table.joins.values())
    things = [table for table in model.tables.values() if table.identity]
    return sorted(things, key=lambda table: (not _is_of_people(table), -joined[table]))[:_MOST_TABLES]


def _check_periods(conditions: list[_Condition]) -> None:
    """In "logged in and ordered last week", the week may be meant for both. Chinese puts it first."""
    deeds = [(each.text, item) for each in conditions for item in each.related if item.exists and "." in item.rows]
    for at, (text, deed) in enumerate(deeds):
        others = deeds[:at] if detect_language(text) == "zh" else deeds[at + 1 :]
        is_unsaid = not (deed.period or re.search(_WORDS["all_time"], text, re.IGNORECASE))
        if is_unsaid and any(other.period for _, other in others):
            raise Problem("period_of_which", text=text)


@dataclass
class _Reader:
    text: str
    table: Table
    project: Project
    clock: Clock
    reached: int = 0
    """Where the first condition begins that could not be read."""
    _read: dict[tuple[int, int], _Condition | None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        joints = list(_BETWEEN.finditer(self.text))
        if len(joints) >= _MOST_CONDITIONS:
            raise Problem("too_many_conditions", limit=_MOST_CONDITIONS)
        self._starts = [0, *(joint.end() for joint in joints)]
        self._ends = [*(joint.start() for joint in joints), len(self.text)]

    def conditions(self, first: int = 0) -> list[_Condition] | None:
        """The shortest that work, since an "and" may also be that of "between 5 and 20" or "Brazil and Japan"."""
        if first == len(self._starts):
            return []
        self.reached = max(self.reached, first)
        for last in range(first, len(self._starts)):
            if (first, last) not in self._read:
                self._read[first, last] = self._condition(self._starts[first], self._ends[last])
            own = self._read[first, last]
            if own and (rest := self.conditions(last + 1)) is not None and not _share_a_field(own, rest):
                return [own, *rest]
        return None

    def problem(self) -> Problem:
        return Problem("unclear_condition", text=self.text[self._starts[self.reached] : self._ends[self.reached]])

    def _condition(self, start: int, end: int) -> _Condition | None:
        said = text = self.text[start:end]
        units = re.findall(_WORDS["unit"], self.text[:start], re.IGNORECASE)
        if units and re.search(_WORDS["lacks_a_unit"], text, re.IGNORECASE):
            text = f"{text} {units[-1]}s"
        for pattern, wording in _WORDS["rewordings"]:
            text = re.sub(pattern, wording, text, flags=re.IGNORECASE)
        language, project = detect_language(text), self.project
        things = vocabulary.plural(self.table.label(language))
        for question in _WORDS["questions"][language] if text else ():
            best = parse(question.format(things=things, condition=text), project.model, project.lexicon, self.clock).best
            if len(best) == 1 and (condition := _as_condition(said, best[0], self.table)):
                return condition
        return None


def _share_a_field(one: _Condition, others: list[_Condition]) -> bool:
    def listed(conditions: list[_Condition]) -> set[str]:
        return {item.field for each in conditions for item in each.filters if item.op in ("in", "not_in")}

    return bool(listed([one]) & listed(others[:1]))


def _as_condition(text: str, checked: Checked, table: Table) -> _Condition | None:
    """What a count of the table's things asks of each of them. None if the query is anything else."""
    query = checked.query
    if len(checked.metrics) != 1 or checked.groups or checked.grain or query.having or query.time or query.limit:
        return None
    count = core(checked.metrics[query.metrics[0]]) if query.metrics[0] in checked.metrics else None
    if not (isinstance(count, Aggregate) and count.function in ("count", "count_distinct") and count.is_plain):
        return None
    if count.of.field or count.of.table is not table or count.per or count.time != count.table.time:
        return None
    # A metric such as "payers" has filters of its own.
    having = [Filter(field=query.metrics[0], op="gt", values=[0])] if count.conditions else []
    if not count.of.path:
        is_dated = bool(query.period or having)
        began = [Related(rows=table.id, period=query.period, having=having)] if is_dated else []
        return _Condition(text, query.filters, [*began, *query.related]) if is_dated or checked.conditions[table] else None
    did = Related(rows=count.of.name, filters=query.filters, period=query.period, having=having)
    return _Condition(text, [], [did, *query.related])
