"""From a checked document and its facts to the model in memory."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import starmap

from leadline.analysis.yaml_tree import Mistake, Place
from leadline.contracts.query import Filter
from leadline.query.compile.firsts import first_rows
from leadline.query.compile.lines import filled_rows
from leadline.query.compile.references import only_one, resolve, resolve_time
from leadline.query.compile.resolver import Resolver
from leadline.query.problems import PHRASES, Problem
from leadline.query.semantic.document import Document
from leadline.query.semantic.facts import Facts
from leadline.query.semantic.fields import calendar_fields, converted, declared_field
from leadline.query.semantic.model import Join, Metric, Model, Segment, Table
from leadline.query.semantic.names import Names
from leadline.query.semantic.schema import ModelSpec, TableSpec
from leadline.query.sources.catalog import Relation


def build_model(document: Document, facts: Facts) -> Model:
    model, mistakes = assemble_model(document.spec, facts)
    if mistakes:
        raise document.error(mistakes)
    return model


def assemble_model(spec: ModelSpec, facts: Facts) -> tuple[Model, list[Mistake]]:
    tables = {
        name: Table(name, Names.of(name, table), table, _relation(name, table, facts.tables[name].relation))
        for name, table in spec.tables.items()
    }
    metrics = {name: Metric(name, names, spec.metrics[name]) for name, names in _metric_names(spec)}
    segments = {name: Segment(name, Names.of(name, item), item) for name, item in spec.segments.items()}
    model = Model(spec, tables, metrics, segments)
    specs = (item for table in spec.tables.values() for item in (table.dimensions | table.measures).items())
    in_use = Counter(name for names in starmap(Names.of, specs) for name in {*names.full, *names.short})
    for table in tables.values():
        known, fields = facts.tables[table.id].fields, table.spec.dimensions | table.spec.measures
        table.fields = {name: declared_field(name, item, known[name], in_use) for name, item in fields.items()}
        table.joins = {
            name: Join(name, Names.of(name, join), table, tables[join.table], join.columns)
            for name, join in table.spec.joins.items()
        }
    if mistakes := [mistake for table in tables.values() for mistake in _check_table(table)]:
        return model, mistakes
    for table in tables.values():
        _add_derived_fields(table, model)
        table.restriction = filled_rows(table) if table.spec.shared and table.identity else None
    return model, list(_failures(_links(model))) or list(_failures(_definitions(model)))


def _metric_names(spec: ModelSpec) -> Iterator[tuple[str, Names]]:
    """Those that would have the same label get their table's name in front, so that people can choose."""
    every = {key: Names.of(key, item) for key, item in spec.metrics.items()}
    words = {key: re.findall(r"\w+", item.formula or "") for key, item in spec.metrics.items()}
    owners = {key: next((word for word in own if word in spec.tables), key) for key, own in words.items()}
    uses = Counter(names.full[0] for names in every.values())
    in_table = Counter((names.full[0], owners[key]) for key, names in every.items())
    for key, names in every.items():
        if uses[names.full[0]] > 1:
            owner = (owners[key] if in_table[names.full[0], owners[key]] == 1 else key).replace("_", " ")
            labels = dict.fromkeys(f"{owner} {label}" for label in (names.label("en"), names.label("zh")))
            names = replace(names, full=(*labels, *names.full))
        yield key, names


def _relation(name: str, table: TableSpec, stored: Relation) -> Relation:
    own = {"schema_name": "", "name": name, "unique": [table.key], "is_view": False}
    return stored.model_copy(update=own) if table.first_of else stored


def _add_derived_fields(table: Table, model: Model) -> None:
    for name, measure in table.spec.measures.items():
        if measure.currency and model.spec.currency:
            table.fields[name] = converted(table.fields[name], table.fields[measure.currency], model.spec.currency)
    taken = {phrase for field in table.fields.values() for phrase in field.names.full}
    for field in list(calendar_fields(table, model)):
        if field.id not in table.fields | table.joins and not taken & set(field.names.full):
            table.fields[field.id] = field


def _check_table(table: Table) -> Iterator[Mistake]:
    spec, place = table.spec, ("tables", table.id)
    names = [*spec.joins, *spec.dimensions, *spec.measures]
    for name in {name for name in names if names.count(name) > 1}:
        yield Mistake(place, f"'{name}' names more than one join, dimension or measure")
    wanted: list[tuple[Place, str | None]] = [(("display",), spec.display), (("counted_by",), spec.counted_by)]
    wanted += [(("row_filters", name), name) for name in spec.row_filters]
    for name, dimension in spec.dimensions.items():
        if dimension.buckets and not table.fields[name].order:
            yield Mistake((*place, "dimensions", name), "only a number can have buckets")
    for name, measure in spec.measures.items():
        wanted += [(("measures", name), item) for item in (measure.currency, measure.repeats_within, measure.direction)]
        if not table.fields[name].is_number:
            yield Mistake((*place, "measures", name), f"a measure is a number, not {table.fields[name].facts.type}")
        if measure.aggregate == "last" and not spec.time:
            yield Mistake((*place, "measures", name), "`aggregate: last` needs the table's `time`")
    for key, name_wanted in wanted:
        if name_wanted and name_wanted not in spec.dimensions:
            yield Mistake((*place, *key), f"'{name_wanted}' is not a dimension of this table")


Attempts = Iterator[tuple[Place, Callable[[], object]]]


def _links(model: Model) -> Attempts:
    def set_time(table: Table, name: str) -> None:
        own = name.partition(".")[0] in table.fields | table.joins
        table.time = resolve_time(model, table, f"{table.id}.{name}" if own else name)

    for table in model.tables.values():
        if table.spec.time:
            yield ("tables", table.id, "time"), partial(set_time, table, table.spec.time)


def _definitions(model: Model) -> Attempts:
    def check_segment(segment: Segment) -> None:
        member = Filter(field=segment.id, op="in_segment")
        Resolver(model).conditions(only_one(model, segment.spec.table).table, [member])

    def set_rows(table: Table) -> None:
        table.restriction = first_rows(table, model)

    for table in model.tables.values():
        if table.spec.first_of:
            yield ("tables", table.id, "first_of"), partial(set_rows, table)
        yield ("tables", table.id, "filters"), partial(Resolver(model).conditions, table, table.spec.filters)
        for name in table.spec.details.columns:
            yield ("tables", table.id, "details"), partial(resolve, model, table, name)
    for segment in model.segments.values():
        yield ("segments", segment.id), partial(check_segment, segment)
    for name in model.metrics:
        yield ("metrics", name), partial(Resolver(model).metric, name)
    if model.spec.region:
        yield ("region",), partial(only_one, model, model.spec.region)


def _failures(attempts: Attempts) -> Iterator[Mistake]:
    for place, attempt in attempts:
        try:
            attempt()
        except Problem as problem:
            yield Mistake(place, problem.message(PHRASES["en"]))
