"""Questions that a model invites. Callers keep only those that the parser does read."""

import itertools
from collections.abc import Iterator

from leadline.analysis.language import Say, detect_language
from leadline.query.semantic.model import Model, Ref, Table
from leadline.query.semantic.vocabulary import plural, suggests

_FEW_VALUES = range(2, 40)


def _breakdown(table: Table) -> Ref | None:
    """A dimension with few values, or else a table that it points to."""
    fields = [field for field in table.fields.values() if len(field.facts.values) in _FEW_VALUES and not field.part_of]
    if few := [field for field in fields if field.facts.repeats]:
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
        metric = say("count", things=plural(table.label(language)))
    by = ref if ref.field and not (ref.field.measure or ref.field.storage) else _breakdown(table)
    if by:
        yield say("grouped", metrics=metric, groups=by.label(language))
    if table.time:
        yield say("grouped", metrics=metric, groups=say("month"))
    yield metric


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
    subjects = [
        ref
        for table in tables[:6]
        for ref in (
            *(
                Ref(table, (), field)
                for field in table.fields.values()
                if field.measure and field.measure.format == "money"
            ),
            Ref(table),
        )
    ]
    # The first about each subject, then the second about each, so that they differ.
    for round_ in itertools.zip_longest(*(questions_about(ref, say) for ref in subjects)):
        yield from filter(None, round_)
