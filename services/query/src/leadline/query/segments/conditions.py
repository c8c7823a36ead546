"""One condition of a definition. The parser reads it as a count of things, which says what is asked of each."""

import re
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from leadline.analysis.language import detect_language, read_words
from leadline.analysis.periods.calendar import Clock
from leadline.analysis.periods.phrases import read_period
from leadline.contracts.query import Filter, Related
from leadline.query.compile.check import Checked
from leadline.query.compile.formulas import Aggregate, FieldTest, aggregates_in, core
from leadline.query.compile.references import only_one
from leadline.query.compile.resolver import Resolver, resolve_metric
from leadline.query.parse.parser import parse
from leadline.query.project import Project
from leadline.query.semantic.model import Ref, Table
from leadline.query.semantic.vocabulary import plural

WORDS = read_words(Path(__file__).parent / "words.yaml")


@dataclass(frozen=True)
class Condition:
    text: str
    filters: list[Filter]
    related: list[Related]
    is_a_deed: bool = False
    """Whether it says only that some rows exist, so that its opposite is that none do."""
    leads_with_a_period: bool = False


def read_condition(said: str, before: str, table: Table, project: Project, clock: Clock) -> Condition | None:
    def read(text: str) -> Condition | None:
        language = detect_language(text)
        wordings = dict.fromkeys((text, _replaced(text, "without_verbs")))
        for wording, question in product(filter(None, wordings), WORDS["questions"][language]):
            asked = question.format(things=plural(table.label(language)), condition=wording)
            best = parse(asked, project.model, project.lexicon, clock).best
            if len(best) == 1 and (condition := _asked_of_each(said, best[0], table)):
                return condition
        return None

    text = _reworded(said, before)
    affirmed, denials = re.subn(WORDS["denial"], "", text, flags=re.IGNORECASE)
    if denials == 1 and (deed := read(affirmed)) and deed.is_a_deed:
        found = replace(deed, related=[deed.related[0].model_copy(update={"exists": False})])
    elif whole := read(text):
        found = whole
    else:
        return None
    pays = re.search(WORDS["paying"], said, re.IGNORECASE)
    related = [_only_paid(item, project) if pays else item for item in found.related]
    words = re.sub(WORDS["before_a_period"], "", said, flags=re.IGNORECASE).split()
    leads = detect_language(said) == "zh" or any(read_period(" ".join(words[:n]), clock) for n in range(1, len(words)))
    return replace(found, related=related, leads_with_a_period=leads)


def _only_paid(did: Related, project: Project) -> Related:
    """A drafted revenue has failed orders too. A metric that tests their status is taken at its word."""
    model, table = project.model, only_one(project.model, did.rows).root
    parts = [part for test in did.having for part in aggregates_in(resolve_metric(model, test.field))]
    tests = [*Resolver(model).conditions(table, did.filters), *(test for part in parts for test in part.conditions)]
    tested = {test.ref for test in tests if isinstance(test, FieldTest)}
    paid = [
        Filter(field=ref.name, values=list(values))
        for ref in (Ref(table, (), field) for field in table.fields.values())
        if ref not in tested
        if (values := [value for word in WORDS["paid"] for value in project.lexicon.values_called(word, ref)])
    ]
    return did.model_copy(update={"filters": [*did.filters, *paid]})


def _reworded(text: str, before: str) -> str:
    units = re.findall(WORDS["unit"], before, re.IGNORECASE)
    if units and re.search(WORDS["lacks_a_unit"], text, re.IGNORECASE):
        text = f"{text} {units[-1]}s"
    return _replaced(text, "rewordings")


def _replaced(text: str, patterns: str) -> str:
    for pattern, wording in WORDS[patterns]:
        text = re.sub(pattern, wording, text, flags=re.IGNORECASE)
    return text


def _count_in(checked: Checked, table: Table) -> Aggregate | None:
    """None unless the query is one plain count of the table's things."""
    query = checked.query
    if list(checked.metrics) != query.metrics[:1] or not query.metrics:
        return None
    if checked.groups or checked.grain or query.having or query.time or query.limit:
        return None
    count = core(checked.metrics[query.metrics[0]])
    if not (isinstance(count, Aggregate) and count.function in ("count", "count_distinct") and count.is_plain):
        return None
    is_of_them = count.of.table is table and not (count.of.field or count.per) and count.time == count.table.time
    return count if is_of_them else None


def _asked_of_each(text: str, checked: Checked, table: Table) -> Condition | None:
    if (count := _count_in(checked, table)) is None:
        return None
    query, path = checked.query, count.of.path
    # A metric such as "payers" has filters of its own.
    having = [Filter(field=query.metrics[0], op="gt", values=[0])] if count.conditions else []
    if path:
        did = Related(rows=count.of.name, filters=query.filters, period=query.period, having=having)
        tests = checked.conditions[count.table]
        is_a_deed = all(isinstance(test, FieldTest) and test.ref.path[: len(path)] != path for test in tests)
        return Condition(text, [], [did, *query.related], is_a_deed)
    if query.period and not (query.metrics[0] in checked.model.metrics or _names_its_time(text, table)):
        return None
    began = [Related(rows=table.id, period=query.period, having=having)] if query.period or having else []
    is_a_deed = not (began or query.filters) and [item.exists for item in query.related] == [True]
    return Condition(text, query.filters, [*began, *query.related], is_a_deed)


def _names_its_time(text: str, table: Table) -> bool:
    """The week of "whales last week" is not when they signed up."""
    names = [name for name, _ in table.time.names.spoken()] if table.time else []
    return any(name.casefold() in text.casefold() for name in (*names, *table.spec.verbs, *WORDS["newness"]))
