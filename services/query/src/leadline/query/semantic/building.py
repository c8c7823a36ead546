"""From a checked document and its facts to the model in memory."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import starmap

from leadline.query.compile.metrics import resolve_metric
from leadline.query.compile.references import resolve_time
from leadline.query.compile.sql import cast
from leadline.query.problems import PHRASES, Problem
from leadline.query.semantic.binding import expression_of
from leadline.query.semantic.document import Document, Mistake, Place
from leadline.query.semantic.facts import Facts, FieldFacts
from leadline.query.semantic.model import Field, Join, Metric, Model, Table
from leadline.query.semantic.names import Names
from leadline.query.semantic.schema import DimensionSpec, MeasureSpec
from leadline.query.sources.types import kind_of

# A sum of `real` loses digits, and `money` has no average.
_READ_AS = {"float4": "numeric", "money": "numeric"}
_COMPARABLE_TEXT = ("text", "varchar", "citext")


def build_model(document: Document, facts: Facts) -> Model:
    spec = document.spec
    tables = {
        table_id: Table(table_id, Names.of(table_id, table), table, facts.tables[table_id].relation)
        for table_id, table in spec.tables.items()
    }
    metrics = {name: Metric(name, Names.of(name, metric), metric) for name, metric in spec.metrics.items()}
    model = Model(spec, tables, metrics)
    specs = (item for table in spec.tables.values() for item in (table.dimensions | table.measures).items())
    in_use = Counter(name for names in starmap(Names.of, specs) for name in {*names.full, *names.short})
    for table in tables.values():
        fields = table.spec.dimensions | table.spec.measures
        table.fields = {
            name: _field(name, item, facts.tables[table.id].fields[name], in_use) for name, item in fields.items()
        }
        table.joins = {
            name: Join(name, Names.of(name, join), table, tables[join.table], join.columns)
            for name, join in table.spec.joins.items()
        }
    mistakes = [mistake for table in tables.values() for mistake in _check_table(table)]
    for table in tables.values():
        if table.spec.time:
            with _noting(mistakes, ("tables", table.id, "time")):
                own = table.spec.time.partition(".")[0] in table.fields | table.joins
                table.time = resolve_time(model, table, f"{table.id}.{table.spec.time}" if own else table.spec.time)
    for name in () if mistakes else metrics:
        with _noting(mistakes, ("metrics", name)):
            resolve_metric(model, name)
    if mistakes:
        raise document.error(mistakes)
    return model


def _field(name: str, spec: DimensionSpec | MeasureSpec, facts: FieldFacts, in_use: Counter[str]) -> Field:
    expression, kind = expression_of(name, spec), kind_of(facts.type)
    if facts.type in _READ_AS:
        expression = cast(expression, _READ_AS[facts.type])
    elif kind in ("text", "json", "interval", "other") and facts.type not in _COMPARABLE_TEXT:
        expression, kind = cast(expression, "text"), "text"
    names = Names.of(name, spec)
    return Field(name, names, expression, kind, spec, facts, has_namesake=in_use[names.full[0]] > 1)


def _check_table(table: Table) -> Iterator[Mistake]:
    spec, place = table.spec, ("tables", table.id)
    names = [*spec.joins, *spec.dimensions, *spec.measures]
    for name in {name for name in names if names.count(name) > 1}:
        yield Mistake(place, f"'{name}' names more than one join, dimension or measure")
    wanted: list[tuple[Place, str | None]] = [
        (("display",), spec.display),
        (("counted_by",), spec.counted_by),
    ]
    for name, measure in spec.measures.items():
        wanted += [(("measures", name), measure.currency), (("measures", name), measure.repeats_within)]
        if not table.fields[name].is_number:
            yield Mistake((*place, "measures", name), f"a measure is a number, not {table.fields[name].facts.type}")
        if measure.aggregate == "last" and not spec.time:
            yield Mistake((*place, "measures", name), "`aggregate: last` needs the table's `time`")
    for key, dimension in wanted:
        if dimension and dimension not in spec.dimensions:
            yield Mistake((*place, *key), f"'{dimension}' is not a dimension of this table")


@contextmanager
def _noting(mistakes: list[Mistake], place: Place) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        mistakes.append(Mistake(place, problem.message(PHRASES["en"])))
