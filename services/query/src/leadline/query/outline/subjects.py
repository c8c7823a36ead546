"""Which of a project's metrics are worth a report, and what each is best split by."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from leadline.analysis.language import Say, read_words
from leadline.analysis.periods.calendar import Clock
from leadline.contracts.outlines import Subject
from leadline.contracts.query import Query
from leadline.query.answer.explain import Explainer
from leadline.query.breakdown import choosing
from leadline.query.compile.check import Checked, check
from leadline.query.compile.formulas import Arithmetic, core, format_of
from leadline.query.compile.resolver import tables_of
from leadline.query.problems import Problem
from leadline.query.semantic.model import Metric, Model, Table
from leadline.query.semantic.vocabulary import suggests

_WORDS = read_words(Path(__file__).parent / "words.yaml")
_MOST_FIGURES = 8
_ENOUGH = 5
"""With fewer well-known metrics than this, plain counts and sums fill up the report."""
_MOST_TRIED = 60
_FEW_VALUES = 50
_SOME_DAYS = "last week"


def _names(metric: Metric) -> set[str]:
    return {name.casefold() for name in (metric.id.replace("_", " "), *metric.names.full)}


def _well_known(model: Model, roles: list[str]) -> list[str]:
    """Within a part, its earlier names are the likelier."""
    tagged = [m.id for m in model.metrics.values() if {tag.casefold() for tag in m.spec.tags} & set(_WORDS["tags"])]
    found = [] if roles else tagged
    for role in roles or _WORDS["roles"]:
        entry = _WORDS["roles"][role]
        players = (m.id for name in entry["names"] for m in model.metrics.values() if name in _names(m))
        found += [name for name in dict.fromkeys(players) if name not in found][: int(entry["most"])]
    return found


def tables_by_weight(model: Model) -> list[Table]:
    """The table of the leading metric, then those with times and amounts, then the larger."""
    leading = next((tables_of(model, name) for name in _well_known(model, [])), [])
    return sorted(
        model.tables.values(),
        key=lambda table: (table not in leading, not table.time, not table.spec.measures, -table.relation.rows),
    )


def _is_a_person(table: Table) -> bool:
    return suggests("person", table.names.full[0])


def _sides(checked: Checked) -> dict[str, int]:
    """Each dimension with its number of values. Not people's names, nor `first order country` after `country`."""
    sides, labels = {}, list[str]()
    for group in sorted(choosing.dimensions(checked, []), key=lambda group: group.ref.table.spec.first_of is not None):
        label, field = group.ref.names.full[0], group.ref.field
        is_a_name = _is_a_person(group.ref.table) and label.endswith(("name", "姓名"))
        if field and not is_a_name and not (group.ref.table.spec.first_of and label.endswith(tuple(labels))):
            sides[group.name] = len(field.facts.values)
            labels.append(label)
    return sides


def _plain(table: Table) -> Iterator[str]:
    measures = [(f"{table.id}.{field.id}", field.measure) for field in table.fields.values() if field.measure]
    totals = [(name, measure) for name, measure in measures if measure.aggregate in ("sum", "last")]
    yield from (f"sum({name})" for name, measure in totals if measure.format == "money")
    own_ids = [field for field in table.fields.values() if field.identifies and not field.spec.sql]
    if table.identity or not own_ids:
        yield f"count({table.id})"
    yield from (f"count_distinct({table.id}.{field.id})" for field in own_ids if field.column not in table.identity)
    yield from (f"count({table.id}.{join.id})" for join in table.joins.values() if _is_a_person(join.target))
    yield from (f"sum({name})" for name, measure in totals if measure.format != "money")
    yield from (f"avg({name})" for name, measure in measures if measure.aggregate == "average")


def _others(model: Model) -> Iterator[str]:
    yield from (metric.id for metric in model.metrics.values() if metric.spec.formula and not metric.spec.per)
    for table in tables_by_weight(model):
        yield from _plain(table)


def subject_of(checked: Checked, say: Say) -> Subject:
    [name], model = checked.query.metrics, checked.model
    spec = model.metrics[name].spec if name in model.metrics else None
    cohort = spec and (spec.retention or spec.ltv)
    units = (part.cohort.unit if part.cohort else part.per for part in checked.aggregates)
    sizes = _sides(checked)
    things = [group.name for group in choosing.things(checked) if group.ref.path and group.ref.table.spec.display]
    formula = next(iter(checked.metrics.values()))
    return Subject(
        name=name,
        label=model.metrics[name].names.label(say.language) if spec else Explainer(checked, say).label(formula),
        kind="cohort" if cohort else "funnel" if spec and spec.funnel else "figure",
        is_ratio=isinstance(core(formula), Arithmetic) or any(part.function == "avg" for part in checked.aggregates),
        unit=next(filter(None, units), None),
        dimensions=[name for name, size in sizes.items() if size <= _FEW_VALUES and size != 1],
        long_lists=[name for name, size in sizes.items() if size > _FEW_VALUES] + things,
    )


def headline_subjects(model: Model, clock: Clock, scope: Query | None, roles: list[str], say: Say) -> list[Subject]:
    """Only those that the scope's filters reach. Where any table has a time, only those with a time."""
    is_timed = any(table.time for table in model.tables.values())
    shared = scope.model_dump(include={"filters", "related", "time"}) if scope else {}
    chosen: dict[object, Subject] = {}

    def consider(name: str) -> None:
        with suppress(Problem):
            checked = check(Query(metrics=[name], period=_SOME_DAYS if is_timed else None, **shared), model, clock)
            if all(format_of(formula)[0] != "plain" for formula in checked.metrics.values()):
                # Revenue and the sum that it is defined as are one figure.
                alike = tuple(checked.aggregates)
                chosen[alike] = chosen.get(alike) or subject_of(checked, say)

    for name in _well_known(model, roles):
        consider(name)
    for name in islice(_others(model), 0 if roles or len(chosen) >= _ENOUGH else _MOST_TRIED):
        if len(chosen) <= _ENOUGH:
            consider(name)
    too_many = [subject for subject in chosen.values() if subject.kind == "figure"][_MOST_FIGURES:]
    return [subject for subject in chosen.values() if subject not in too_many]
