"""Questions that a model invites. Callers keep only those that the parser does read."""

import itertools
from collections.abc import Iterator

from leadline.analysis.language import Say, detect_language
from leadline.query.compile.resolver import tables_of
from leadline.query.semantic.model import Field, Model, Ref, Table
from leadline.query.semantic.names import Names
from leadline.query.semantic.vocabulary import plural, suggests

_FEW_VALUES = range(2, 40)
_MOST_METRICS = 50


def _breakdown(table: Table) -> Ref | None:
    """A dimension with few values, or else a table that it points to."""
    fields = [field for field in table.fields.values() if len(field.facts.values) in _FEW_VALUES and not field.part_of]
    if few := [field for field in fields if field.facts.repeats and not field.names.full[0].endswith(" name")]:
        return Ref(
            table,
            (),
            min(few, key=lambda field: (not suggests("usual_breakdown", field.names.full[0]), len(field.facts.values))),
        )
    return next((Ref(table, (join,)) for join in reversed(table.joins.values()) if join.target.spec.display), None)


def questions_about(ref: Ref, say: Say) -> Iterator[str]:
    table, language = ref.table, say.language
    if ref.field and ref.field.measure:
        function = "sum" if ref.field.measure.aggregate in ("sum", "last") else "avg"
        name = ref.label(language, in_full=ref.field.has_namesake or ref.label(language) == say("total_word"))
        metric = name if function == "sum" and say("total_word") in name else say(function, field=name)
    else:
        metric = say("count", things=plural(_things(table).label(language)))
    yield from _ways_to_ask(metric, ref, say)


def _things(table: Table) -> Names:
    """The rows of an export are often named for the file, and its invoices for what they are."""
    counted = (field.names.short for field in table.fields.values() if field.identifies and field.names.short)
    return table.names if table.identity else next(map(Names, counted), table.names)


def _ways_to_ask(metric: str, ref: Ref, say: Say) -> Iterator[str]:
    by = ref if ref.field and not (ref.field.measure or ref.field.storage) else _breakdown(ref.table)
    if by:
        yield say("grouped", metrics=metric, groups=by.label(say.language))
    if ref.table.time:
        yield say("grouped", metrics=metric, groups=say("month"))
    yield metric


def _is_a_sum_of_money(field: Field) -> bool:
    """One that is worked out, as quantity times price is, goes by its metric's name."""
    measure = field.measure
    return bool(measure and measure.format == "money" and measure.aggregate != "average" and field.column)


def example_questions(model: Model, say: Say, about: list[Table] | None = None) -> Iterator[str]:
    yield from (question for question in model.spec.examples if not about and detect_language(question) == say.language)
    tables = sorted(
        about or model.tables.values(),
        key=lambda t: (
            not t.spec.measures,
            not t.time,
            not t.spec.dimensions,
            len(t.names.full[0].split()),
            -t.relation.rows,
        ),
    )
    named = [
        _ways_to_ask(metric.names.label(say.language), Ref(homes[0]), say)
        for metric in itertools.islice(model.metrics.values(), _MOST_METRICS)
        if len(homes := tables_of(model, metric.id)) == 1 and homes[0] in tables
    ]
    subjects = [
        ref
        for table in tables[:6]
        for ref in (
            *(Ref(table, (), field) for field in table.fields.values() if _is_a_sum_of_money(field)),
            Ref(table),
        )
    ]
    # The first about each subject, then the second about each, so that they differ.
    for round_ in itertools.zip_longest(*named[:2], *(questions_about(ref, say) for ref in subjects)):
        yield from filter(None, round_)
