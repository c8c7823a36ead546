"""A project's model as people and language models browse it."""

import itertools

from leadline.analysis.language import Say
from leadline.contracts.data import DataDescription, TableDescription, Term
from leadline.query.answer.examples import example_questions
from leadline.query.compile.metrics import aggregates_in, default_function, resolve_metric
from leadline.query.parse.parser import parse
from leadline.query.parse.parts import Named, Quantity, Restriction
from leadline.query.parse.readings import read
from leadline.query.project import Project
from leadline.query.semantic.model import Field, Metric, Model, Ref, Table

_SAMPLE_VALUES = 12
_FEW_TABLES = 15
_EXAMPLES = 6


def describe(project: Project, say: Say, about: str | None = None) -> DataDescription:
    model, clock = project.model, project.model.clock(None)
    tables = _related(project, about) if about and len(model.tables) > _FEW_TABLES else list(model.tables.values())
    homes = {metric: _tables_of(model, metric.id) for metric in model.metrics.values()}
    candidates = itertools.islice(dict.fromkeys(example_questions(model, say)), 0 if about else 4 * _EXAMPLES)
    examples = (q for q in candidates if len(parse(q, model, project.lexicon, clock).best) == 1)
    return DataDescription(
        project_id=project.id,
        description=model.spec.description,
        source=project.source.dsn.label,
        version=project.version,
        time_zone=model.spec.time_zone,
        table_names=list(model.tables),
        tables=[_table(table, [metric for metric, home in homes.items() if home == [table]], say) for table in tables],
        metrics=[_metric(metric, say) for metric, home in homes.items() if len(home) > 1],
        examples=list(itertools.islice(examples, _EXAMPLES)),
    )


def _tables_of(model: Model, formula: str) -> list[Table]:
    return list(dict.fromkeys(part.table for part in aggregates_in(resolve_metric(model, formula))))


def _related(project: Project, about: str) -> list[Table]:
    """Those whose names, fields or values the words mention, and the tables that they point to."""
    model = project.model
    scores: dict[Table, float] = {table: 2 for name in about.split() if (table := model.tables.get(name.strip(",")))}
    for edges in read(about[:400], model, project.lexicon, model.clock(None)).edges:
        for edge in edges:
            tables: list[Table] = []
            if edge.symbol == "metric" and isinstance(edge.value, Quantity):
                tables = [table for figure in edge.value.options for table in _tables_of(model, figure.formula)]
            elif edge.symbol in ("table", "dimension", "measure", "value") and isinstance(
                edge.value, Named | Restriction
            ):
                tables = [option.ref.table for option in edge.value.options]
            for table in tables:
                scores[table] = scores.get(table, 0) + 1 / len(tables)
    best = sorted(scores, key=lambda table: -scores[table])[: _FEW_TABLES // 2]
    return list(dict.fromkeys((*best, *(other for table in best for other in table.routes))))[:_FEW_TABLES]


def _table(table: Table, metrics: list[Metric], say: Say) -> TableDescription:
    return TableDescription(
        name=table.id,
        label=table.label(say.language),
        row=table.spec.row or table.spec.description,
        time=Ref(table.time.table, (), table.time.field).name if table.time else None,
        joins=[f"{join.id} ({join.target.id})" if join.is_role else join.target.id for join in table.joins.values()],
        metrics=[_metric(metric, say) for metric in metrics],
        measures=[_field(table, field, say) for field in table.fields.values() if field.measure],
        dimensions=[_field(table, field, say) for field in table.fields.values() if not field.measure],
    )


def _metric(metric: Metric, say: Say) -> Term:
    return Term(
        name=metric.id,
        label=metric.names.label(say.language),
        about=metric.names.description or metric.spec.formula,
    )


def _field(table: Table, field: Field, say: Say) -> Term:
    ref = Ref(table, (), field)
    usual = default_function(ref)
    kind = say("usually", function=usual) if usual else say("time") if field.storage else ""
    # Only the values of a category are shown: those of a column such as `email` are somebody's data.
    values = field.facts.values if len(field.facts.values) <= 4 * _SAMPLE_VALUES and field.facts.repeats else []
    return Term(
        name=ref.name,
        label=field.names.label(say.language),
        about=field.names.description or kind,
        values=values[:_SAMPLE_VALUES],
    )
