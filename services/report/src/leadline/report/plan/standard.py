"""The plan that code makes: key figures, trends, causes, breakdowns, and cohorts."""

from collections.abc import Iterator
from typing import Any

from leadline.contracts.outlines import Outline, Subject
from leadline.contracts.plans import MAX_STEPS, Plan, Step
from leadline.contracts.query import Query
from leadline.report.wording import capitalised

_TRENDS = 4
_BREAKDOWNS = (4, 1, 1)
"""For the first, the second and the third subject."""
_TOP = 10
_COHORTS = 6
_LAST_STEPS = 4


def standard_plan(outline: Outline, title: str | None) -> Plan:
    asked = outline.asked
    scope: dict[str, Any] = {"related": asked.related, "time": asked.time} if asked else {}
    figures = [subject for subject in outline.subjects if subject.kind == "figure"]
    steps: list[Step] = []

    def add(kind: str, query: Query | None, **more: object) -> None:
        steps.append(
            Step.model_validate(
                {"id": f"{kind}-{sum(step.kind == kind for step in steps) + 1}", "kind": kind, "query": query, **more}
            )
        )

    if figures:
        add("figures", Query(metrics=[subject.name for subject in figures if not subject.stands_apart], **scope))
    if figures and outline.period:
        for subject in figures[: max(_TRENDS, outline.named)]:
            grain = subject.unit if subject.unit not in (None, "day") else (asked and asked.grain) or outline.grain
            add("trend", Query(metrics=[subject.name], grain=grain, **scope))
    if asked and _is_shaped(asked):
        metrics = asked.metrics if outline.named else [subject.name for subject in figures[:1]]
        own = {"metrics": metrics, "filters": [], **({} if asked.compare[1:] else {"period": None, "compare": []})}
        is_plain = metrics == [subject.name for subject in figures[:1]] and not (asked.grain or asked.compare[1:])
        add("breakdown" if is_plain and asked.dimensions else "table", asked.model_copy(update=own))
    for query in _breakdowns(figures, outline):
        add("breakdown", query.model_copy(update=scope))
    if figures and outline.period:
        steps = steps[: MAX_STEPS - _LAST_STEPS]
        steps.insert(1, Step(id="causes", kind="cause", depends_on=[step.id for step in steps]))
    for subject in outline.subjects:
        label = capitalised(subject.label)
        if subject.kind == "cohort" and outline.period:
            grain = "week" if subject.unit == "day" else subject.unit
            add("table", Query(metrics=[subject.name], grain=grain, **scope), title=label, history=_COHORTS)
        elif subject.kind != "figure" or subject.stands_apart:
            add("table", Query(metrics=[subject.name], **scope), title=label)
    return Plan(
        title=title,
        period=outline.period,
        baseline=asked.compare[0] if asked and len(asked.compare) == 1 else None,
        filters=asked.filters if asked else [],
        steps=steps[: MAX_STEPS - 1],
    )


def _is_shaped(asked: Query) -> bool:
    """Whether it asks for more than the figures and the trends will show."""
    return bool(asked.dimensions or asked.having or asked.limit or asked.order or asked.compare[1:])


def _breakdowns(figures: list[Subject], outline: Outline) -> Iterator[Query]:
    """The first subject from several sides, and the next ones each from a side of their own."""
    asked = {_short(name) for name in outline.asked.dimensions} if outline.asked else set()
    totals = [subject for subject in figures if not subject.is_ratio] or figures
    subjects, used = figures[: outline.named] or totals, set(asked)
    for subject, count in zip(subjects, _BREAKDOWNS, strict=False):
        is_first = subject is subjects[0]
        names = [name for name in subject.dimensions if _short(name) not in (asked if is_first else used)][:count]
        used.update([] if is_first else map(_short, names))
        yield from (Query(metrics=[subject.name], dimensions=[name]) for name in names)
    # A ranking of ratios would be led by the smallest groups.
    for subject in (each for each in subjects[:1] if not each.is_ratio and len(each.dimensions) < _BREAKDOWNS[0]):
        for name in [name for name in subject.long_lists if _short(name) not in asked][:1]:
            yield Query(metrics=[subject.name], dimensions=[name], limit=_TOP)


def _short(name: str) -> str:
    return name.rpartition(".")[2]
