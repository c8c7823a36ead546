"""Checks a model against its database, and gathers the facts that it leaves unsaid."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import starmap

from sqlglot import exp

from leadline.analysis.yaml_tree import Mistake, Place
from leadline.contracts.errors import DeadlineExceeded, SourceFailed
from leadline.query.compile.guard import Refused, read_expression
from leadline.query.compile.references import nearest
from leadline.query.compile.sql import cast, column, constant, name, named, select, sql, subquery
from leadline.query.semantic.facts import Facts, FieldFacts, TableFacts
from leadline.query.semantic.schema import DimensionSpec, FieldSpec, ModelSpec, TableSpec
from leadline.query.sources.catalog import Catalog, Relation
from leadline.query.sources.federated import FILES_SCHEMA
from leadline.query.sources.postgres import Source
from leadline.query.sources.types import kind_of

MAX_VALUES = 10_000
MAX_VALUE_LENGTH = 120
_VALUE_SAMPLE = 100_000
_VALUE_SECONDS = 10
_ACROSS_SOURCES = "a file cannot be joined to the database; their metrics combine on dimensions of the same name"


def expression_of(field_id: str, spec: FieldSpec) -> exp.Expr:
    return read_expression(spec.sql) if spec.sql else column(spec.column or field_id)


KnownFacts = dict[tuple[str, str], dict[tuple[bool, str], FieldFacts]]
"""By table, and by whether a field is a dimension and what it is made of."""


def _making(field_id: str, spec: FieldSpec) -> tuple[bool, str]:
    return isinstance(spec, DimensionSpec), spec.sql or f'"{spec.column or field_id}"'


def known_facts(spec: ModelSpec, facts: Facts) -> KnownFacts:
    known: KnownFacts = {}
    for table_id, table in spec.tables.items():
        fields = facts.tables[table_id].fields
        own = known.setdefault(spec.stored_in(table_id), {})
        own |= {_making(field_id, field): fields[field_id] for _, field_id, field in _fields(table_id, table)}
    return known


def check_names(spec: ModelSpec, catalog: Catalog) -> Iterator[Mistake]:
    for table_id in spec.tables:
        yield from _check_names(spec, table_id, catalog)


async def bind(spec: ModelSpec, catalog: Catalog, source: Source, known: KnownFacts) -> tuple[Facts, list[Mistake]]:
    """Of a model whose names are right. What is known is not read again, and what is read becomes known."""
    mistakes: list[Mistake] = []

    async def facts_of(table_id: str, table: TableSpec) -> TableFacts:
        relation, own = catalog[spec.stored_in(table_id)], known.setdefault(spec.stored_in(table_id), {})
        wanted = {field_id: _making(field_id, field) for _, field_id, field in _fields(table_id, table)}
        unknown = {
            section: {key: item for key, item in getattr(table, section).items() if wanted[key] not in own}
            for section in ("dimensions", "measures")
        }
        try:
            read = await _read_facts(table_id, table.model_copy(update=unknown), relation, source)
            own |= {wanted[field_id]: facts for field_id, facts in read.fields.items()}
        except Mistake as mistake:
            mistakes.append(mistake)
        return TableFacts(relation=relation, fields={key: own[made] for key, made in wanted.items() if made in own})

    facts = await asyncio.gather(*starmap(facts_of, spec.tables.items()))
    return Facts(tables=dict(zip(spec.tables, facts, strict=True))), mistakes


def _fields(table_id: str, table: TableSpec) -> Iterator[tuple[Place, str, FieldSpec]]:
    for section, fields in (("dimensions", table.dimensions), ("measures", table.measures)):
        for field_id, field in fields.items():
            yield ("tables", table_id, section, field_id), field_id, field


def _missing(place: Place, kind: str, wanted: Iterable[str], known: list[str]) -> Iterator[Mistake]:
    for wrong in wanted:
        if wrong not in known:
            hint = f"; did you mean '{near[0]}'?" if (near := nearest(wrong, known)) else ""
            yield Mistake(place, f"there is no {kind} '{wrong}'{hint}")


def _check_origin(spec: ModelSpec, table_id: str, catalog: Catalog) -> Iterator[Mistake]:
    table, place = spec.tables[table_id], ("tables", table_id, "first_of")
    assert table.first_of
    stored = [name for name, other in spec.tables.items() if other.location(name) in catalog]
    yield from _missing(place, "stored table", [table.first_of.table], stored)
    if relation := catalog.get(spec.stored_in(table_id)):
        yield from _missing(place, "column", table.key, [item.name for item in relation.columns])


def _check_names(spec: ModelSpec, table_id: str, catalog: Catalog) -> Iterator[Mistake]:
    table, place = spec.tables[table_id], ("tables", table_id)
    relation = catalog.get(spec.stored_in(table_id))
    if table.first_of and (mistakes := list(_check_origin(spec, table_id, catalog))):
        yield from mistakes
        return
    if relation is None:
        readable = [".".join(key) for key in catalog]
        yield from _missing(place, "readable table", [".".join(table.location(table_id))], readable)
        return
    columns = [item.name for item in relation.columns]
    yield from _missing((*place, "key"), "column", table.key, columns)
    yield from _missing((*place, "shared"), "column", table.shared, columns)
    for field_place, field_id, field in _fields(table_id, table):
        try:
            used = [node.name for node in expression_of(field_id, field).find_all(exp.Column)]
            yield from _missing(field_place, "column", used, columns)
        except Refused as refusal:
            yield Mistake((*field_place, "sql"), str(refusal))
    for measure_id, measure in table.measures.items():
        yield from _missing((*place, "measures", measure_id, "series"), "column", measure.series, columns)
        moves = filter(None, (measure.rises_by, measure.falls_by))
        yield from _missing((*place, "measures", measure_id), "measure", moves, list(table.measures))
    for dimension_id, dimension in table.dimensions.items():
        named_id = [dimension.name_of] if dimension.name_of else []
        yield from _missing((*place, "dimensions", dimension_id, "name_of"), "column", named_id, columns)
    for join_id, join in table.joins.items():
        join_place = (*place, "joins", join_id)
        yield from _missing(join_place, "table", [join.table], list(spec.tables))
        yield from _missing(join_place, "column", join.columns, columns)
        if (other := spec.tables.get(join.table)) and (target := catalog.get(spec.stored_in(join.table))):
            if other.first_of and set(join.columns.values()) != set(other.key):
                yield Mistake(join_place, f"a join to {join.table} must be to its key")
            if (relation.schema_name == FILES_SCHEMA) != (target.schema_name == FILES_SCHEMA):
                yield Mistake(join_place, _ACROSS_SOURCES)
            yield from _missing(join_place, "column", join.columns.values(), [c.name for c in target.columns])


async def _read_facts(table_id: str, table: TableSpec, relation: Relation, source: Source) -> TableFacts:
    fields = [(place, field_id, expression_of(field_id, spec)) for place, field_id, spec in _fields(table_id, table)]

    async def types_of(expressions: list[exp.Expr]) -> list[str]:
        return await source.types_of(select([item.copy() for item in expressions], relation.table()))

    try:
        types = await types_of([expression for *_, expression in fields]) if fields else []
    except SourceFailed:
        for place, _, expression in fields:
            try:
                await types_of([expression])
            except SourceFailed as error:
                raise Mistake(place, error.details["reason"]) if error.details else error from None
        raise
    facts = {field_id: FieldFacts(type=type_name) for (_, field_id, _), type_name in zip(fields, types, strict=True)}
    known = TableFacts(relation=relation, fields=facts)
    await _read_values(table, known, partial(relation.sample, _VALUE_SAMPLE), source)
    return known


async def values_within(table: TableSpec, known: TableFacts, rows: exp.Select, source: Source) -> TableFacts:
    """The same facts, with only the values that occur in these rows."""
    own = TableFacts(relation=known.relation, fields={n: FieldFacts(type=f.type) for n, f in known.fields.items()})

    def sample(*columns: exp.Expr) -> exp.Select:
        return select(columns, subquery(rows.copy(), "own")).limit(2 * _VALUE_SAMPLE, copy=False)

    await _read_values(table, own, sample, source)
    return own


async def _read_values(table: TableSpec, known: TableFacts, sample: Callable[..., exp.Select], source: Source) -> None:
    """Values that this misses are looked up when a question names them."""
    texts = {
        field_id: expression_of(field_id, spec)
        for field_id, spec in table.dimensions.items()
        if (type_name := known.fields[field_id].type) != "uuid" and kind_of(type_name) in ("text", "other")
    }
    if not texts:
        return
    columns = [named(cast(expression, "text"), f"v{n}") for n, expression in enumerate(texts.values())]
    lists = [
        sql(
            "ARRAY(SELECT :v FROM sample WHERE :v IS NOT NULL GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT :limit)",
            v=sql("left(:v, :length)", v=column(f"v{n}"), length=constant(MAX_VALUE_LENGTH + 1)),
            limit=constant(MAX_VALUES + 1),
        )
        for n in range(len(texts))
    ]
    query = exp.Select(expressions=[sql("(SELECT count(*) FROM sample)"), *lists])
    query.with_(name("sample"), sample(*columns), copy=False)
    try:
        [[rows, *found]] = await source.fetch(query, timeout=_VALUE_SECONDS)
    except (DeadlineExceeded, SourceFailed):
        return
    whole_table = rows < 2 * _VALUE_SAMPLE and known.relation.rows <= 2 * _VALUE_SAMPLE
    for field_id, values in zip(texts, found, strict=True):
        facts = known.fields[field_id]
        facts.values = [value for value in values[:MAX_VALUES] if len(value) <= MAX_VALUE_LENGTH]
        facts.repeats = 2 * len(values) <= rows
        facts.complete = whole_table and len(facts.values) == len(values)
