"""A project's model as people and language models browse it."""

import itertools

from sqlglot import exp

from leadline.analysis.language import Say
from leadline.contracts.data import DataDescription, TableDescription, Term
from leadline.query.answer.examples import example_questions
from leadline.query.compile.aggregates import default_function
from leadline.query.compile.guarded import exposed_columns
from leadline.query.compile.resolver import tables_of
from leadline.query.parse.parser import parse
from leadline.query.parse.readings import read
from leadline.query.parse.values import spoken_values
from leadline.query.project import Project
from leadline.query.semantic.model import Field, Metric, Model, Ref, Segment, Table

_SAMPLE_VALUES = 12
_FEW_TABLES = 15
_FEW_SEGMENTS = 20
_EXAMPLES = 6


def describe(project: Project, say: Say, about: str | None = None) -> DataDescription:
    model = project.model
    tables = related(project, about) if about and len(model.tables) > _FEW_TABLES else list(model.tables.values())
    homes = {metric: tables_of(model, metric.id) for metric in model.metrics.values()}
    return DataDescription(
        project_id=project.id,
        description=model.spec.description,
        source=project.label,
        version=project.version,
        time_zone=model.spec.time_zone,
        table_names=list(model.tables),
        tables=[_table(table, [metric for metric, home in homes.items() if home == [table]], say) for table in tables],
        metrics=[_metric(metric, say) for metric, home in homes.items() if len(home) > 1],
        segments=[
            Term(name=item.id, label=item.names.label(say.language), about=item.names.description or item.spec.table)
            for item in _segments(model, about)
        ],
        rules=model.spec.rules,
        notes=_zone_notes(model, say),
        examples=[] if about else working_examples(project, say),
        other_names=_other_names(tables) if about else {},
    )


def _segments(model: Model, about: str | None) -> list[Segment]:
    """Members can make more than fit into a prompt. The model's own stay, and then those that the words name."""
    every, words = list(model.segments.values()), (about or "").casefold()
    every.sort(key=lambda item: (item.id not in model.spec.segments, item.names.full[0].casefold() not in words))
    return every[: len(model.spec.segments) + _FEW_SEGMENTS] if about else every


def working_examples(project: Project, say: Say, stored_names: set[str] | None = None) -> list[str]:
    """With `stored_names`, about those tables only."""
    model, clock = project.model, project.model.clock(None)
    tables = [table for table in model.tables.values() if table.relation.name in stored_names] if stored_names else None
    candidates = itertools.islice(dict.fromkeys(example_questions(model, say, tables)), 4 * _EXAMPLES)
    examples = (q for q in candidates if len(parse(q, model, project.lexicon, clock).best) == 1)
    return list(itertools.islice(examples, _EXAMPLES))


def related(project: Project, about: str) -> list[Table]:
    """Those whose names, fields or values the words mention, and the tables that they point to."""
    model = project.model
    scores = read(about[:400], model, project.lexicon, model.clock(None)).tables(model)
    scores.update({table: 1000 for name in about.split() if (table := model.tables.get(name.strip(",")))})
    best = [table for table, _ in scores.most_common(_FEW_TABLES // 2)]
    return list(dict.fromkeys((*best, *(other for table in best for other in table.routes))))[:_FEW_TABLES]


def _in_sql(table: Table) -> str:
    columns = ", ".join(
        exp.to_identifier(name, quoted=not name.islower() or None).sql("postgres") for name in exposed_columns(table)
    )
    return f"{table.relation.table().sql('postgres')} ({columns})"


def _table(table: Table, metrics: list[Metric], say: Say) -> TableDescription:
    return TableDescription(
        name=table.id,
        label=table.label(say.language),
        sql=_in_sql(table),
        row=table.spec.row or table.spec.description,
        time=Ref(table.time.table, (), table.time.field).name if table.time else None,
        joins=[f"{join.id} ({join.target.id})" if join.is_role else join.target.id for join in table.joins.values()],
        metrics=[_metric(metric, say) for metric in metrics],
        measures=[_field(table, field, say) for field in table.fields.values() if field.measure],
        dimensions=[
            _field(table, field, say)
            for field in table.fields.values()
            if not field.measure and _is_worth_listing(field)
        ],
    )


def _metric(metric: Metric, say: Say) -> Term:
    spec = metric.spec
    about = spec.formula or say("takes_a_step" if spec.funnel else "takes_an_age", name=metric.id)
    return Term(name=metric.id, label=metric.names.label(say.language), about=metric.names.description or about)


def _field(table: Table, field: Field, say: Say) -> Term:
    ref = Ref(table, (), field)
    usual = default_function(ref)
    kind = say("usually", function=usual) if usual else say("time") if field.storage else ""
    return Term(
        name=ref.name,
        label=field.names.label(say.language),
        about=field.names.description or kind,
        values=_samples(field),
    )


def _samples(field: Field) -> list[str]:
    """Only the values of a category are shown: those of a column such as `email` are somebody's data."""
    values = field.facts.values
    return values[:_SAMPLE_VALUES] if len(values) <= 4 * _SAMPLE_VALUES and field.facts.repeats else []


def _other_names(tables: list[Table]) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for table in tables:
        for field in filter(_samples, table.fields.values()):
            for name, spoken in spoken_values(Ref(table, (), field), field):
                if isinstance(spoken.value, str) and spoken.value in _samples(field) and name != spoken.value:
                    names.setdefault(spoken.value, []).append(name)
    return names


def _is_worth_listing(field: Field) -> bool:
    """Every time has a weekday and an hour. Those of the table's own time stand for the rest."""
    return not field.part_of or field.part_of.id not in field.id


def _zone_notes(model: Model, say: Say) -> list[str]:
    fields = (Ref(table, (), field) for table in model.tables.values() for field in table.fields.values())
    unshifted = [
        ref.name
        for ref in fields
        if ref.field and ref.field.storage == "timestamp" and not getattr(ref.field.spec, "stored_in", None)
    ]
    named = ", ".join(unshifted[:5]) + (", …" if unshifted[5:] else "")
    return (
        [say("wall_clock", fields=named, zone=model.spec.time_zone)]
        if unshifted and model.spec.time_zone != "UTC"
        else []
    )
