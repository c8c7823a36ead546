"""How a result was understood: its columns, and each metric's definition down to the database's names."""

from decimal import Decimal

from leadline.analysis.language import Say
from leadline.contracts.query import Query
from leadline.contracts.results import ColumnInfo, MetricDefinition, Understanding
from leadline.query.answer.explain import SIGNS, Explainer
from leadline.query.compile.check import check
from leadline.query.compile.formulas import (
    Aggregate,
    Arithmetic,
    Cohort,
    Condition,
    Declared,
    Derived,
    Formula,
    Funnel,
    adds_up,
    aggregates_in,
    format_of,
)
from leadline.query.compile.plan import is_single_unit
from leadline.query.problems import Problem
from leadline.query.semantic.model import Model
from leadline.query.semantic.vocabulary import plural

_CHANGES = ("change", "change_rate")


def column_info(explainer: Explainer) -> list[ColumnInfo]:
    checked, columns = explainer.checked, []
    if checked.grain:
        columns.append(ColumnInfo(label=explainer.say(checked.grain), role="time", grain=checked.grain))
    columns += [ColumnInfo(label=explainer.field(group.ref), role="dimension") for group in checked.groups]
    for formula in checked.metrics.values():
        format, unit = format_of(formula)
        is_change = isinstance(formula, Derived) and formula.kind in _CHANGES
        columns.append(
            ColumnInfo(
                label=explainer.label(formula),
                role="metric",
                format=format,
                unit=unit,
                adds_up=adds_up(formula),
                carries_over=any(part.window or part.function == "last" for part in aggregates_in(formula)),
                is_change=is_change,
                in_points=format == "percent" and isinstance(formula, Derived) and formula.kind == "change",
            )
        )
    return columns


def understanding(explainer: Explainer) -> Understanding:
    checked, say = explainer.checked, explainer.say
    time = say.join(dict.fromkeys(map(explainer.field, checked.times))) or None
    spans = [period.span for period in explainer.periods] if checked.span else []
    period = say("against").join(span.label(say.language) for span in spans)
    details = [say("period_by", period=period, time=time) if period else say("by_time", time=time)] if time else []
    compared = [
        f.formula if isinstance(f, Derived) and (f.kind, f.detail) == ("in_period", 0) else f
        for f in checked.metrics.values()
    ]
    defined = [f for f in compared if not (isinstance(f, Derived) and f.kind in ("in_period", *_CHANGES))]
    return Understanding(
        text=say("comma_clause").join([explainer.question(with_period=not checked.span), *details]),
        metrics=[MetricDefinition(label=explainer.label(f), definition=_definition(explainer, f)) for f in defined],
        dimensions=[explainer.field(group.ref) for group in checked.groups] if checked.metrics else [],
        filters=explainer.filters(),
        period=spans[0].days() if spans else None,
        compared_with=[span.days() for span in spans[1:]],
        time=time,
        time_zone=checked.clock.zone.key,
    )


def definition_of(model: Model, metric: str, say: Say) -> str:
    """Apart from any question. Of a metric with several columns, the last one's."""
    try:
        checked = check(Query(metrics=[metric]), model, model.clock(None))
    except Problem:
        return model.metrics[metric].spec.formula or ""
    *_, formula = checked.metrics.values()
    return _spelled_out(Explainer(checked, say), formula.formula if isinstance(formula, Declared) else formula)


def _definition(explainer: Explainer, formula: Formula) -> str:
    text = _spelled_out(explainer, formula.formula if isinstance(formula, Declared) else formula)
    about = formula.metric.names.description if isinstance(formula, Declared) else ""
    return explainer.say("described", definition=text, description=about) if about else text


def _spelled_out(explainer: Explainer, formula: Formula) -> str:
    say = explainer.say
    match formula:
        case Decimal():
            return f"{formula:f}"
        case Declared(_, Declared() as inner):
            return _spelled_out(explainer, inner)
        case Declared():
            return say(
                "standing_for", label=explainer.label(formula), definition=_spelled_out(explainer, formula.formula)
            )
        case Derived("retention" | "ltv", _, Arithmetic(left=Aggregate(cohort=Cohort() as cohort) as part)):
            return _cohort(explainer, part, cohort)
        case Derived("share", _, Arithmetic(left=part)):
            return say("define_share", definition=_spelled_out(explainer, part))
        case Derived("conversion"):
            return say("define_conversion")
        case Derived():
            return _spelled_out(explainer, formula.formula)
        case Arithmetic(sign, left, right):
            a, b = (_spelled_out(explainer, side) for side in (left, right))
            a, b = (f"({text})" if isinstance(side, Arithmetic) else text for text, side in ((a, left), (b, right)))
            return f"{a} {SIGNS[sign]} {b}"
        case Aggregate(funnel=Funnel() as funnel):
            steps = " → ".join(explainer.label(step.names) for step in funnel.steps[: formula.step + 1])
            things = plural(explainer.label(formula.of.names))
            return say(
                "define_step" if formula.step else "define_entry",
                things=things,
                steps=steps,
                hours=f"{funnel.within_hours:g}",
            )
    return _aggregate(explainer, formula)


def _where(explainer: Explainer, text: str, conditions: tuple[Condition, ...]) -> str:
    filters = explainer.say("and").join(map(explainer.condition, conditions))
    return explainer.say("filtered", question=text, filters=filters) if conditions else text


def _cohort(explainer: Explainer, part: Aggregate, cohort: Cohort) -> str:
    say = explainer.say
    words = {"things": plural(explainer.label(part.of.names)), "unit": say(cohort.unit)}
    if cohort.value:
        value = _where(explainer, _aggregate(explainer, cohort.value), cohort.conditions)
        return say("define_ltv", value=value, number=cohort.age + 1, **words)
    rows = _where(explainer, plural(explainer.label(cohort.rows.root.names)), cohort.conditions)
    return say("define_retention", rows=rows, number=cohort.age, **words)


def _aggregate(explainer: Explainer, part: Aggregate) -> str:
    say, ref = explainer.say, part.of
    table = ref.table.relation.name
    if field := ref.field:
        origin = f"({field.spec.sql})" if field.spec.sql else f"{table}.{field.column or field.id}"
        text = say(f"define_{part.function}", origin=origin, fraction=part.fraction)
        if field.converted_by and field.measure:
            text = say("define_converted", definition=text, currency=field.measure.unit)
    elif ref.path:
        text = say("define_count_through", things=plural(explainer.label(ref.names)), table=ref.root.relation.name)
    elif part.counts_rows:
        text = say("define_count_rows", table=table)
    else:
        text = say("define_count_distinct", origin=f"{table}.{', '.join(ref.table.identity)}")
    text = _where(explainer, text, part.conditions)
    if part.reaching:
        total, least = part.reaching
        text = say("define_reaching", definition=text, total=_aggregate(explainer, total), least=least)
    if part.per:
        text = say(
            "define_per" if is_single_unit(explainer.checked, part) else "define_average_per",
            definition=text,
            unit=say(part.per),
        )
    if part.window:
        text = say(
            "define_rolling" if isinstance(part.window, int) else f"define_{part.window}",
            definition=text,
            days=part.window,
        )
    return text
