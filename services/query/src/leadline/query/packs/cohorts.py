"""The table of people that cohorts need: the users' own if it says when they began, or else one of first rows."""

from dataclasses import dataclass

from leadline.analysis.language import Say
from leadline.query.compile.grouped import positions
from leadline.query.compile.rows import Rows
from leadline.query.compile.sql import column, named, select, sql, subquery
from leadline.query.draft.naming import identifier
from leadline.query.packs.definitions import Cohort
from leadline.query.packs.exclusions import PROBE_SECONDS
from leadline.query.packs.filtering import Filtering, Unavailable
from leadline.query.packs.roles import holder_of
from leadline.query.semantic.model import Field, Model, Ref, Table
from leadline.query.semantic.schema import DimensionSpec, FirstOfSpec, JoinSpec, ModelSpec, TableSpec
from leadline.query.sources.federated import FILES_SCHEMA
from leadline.query.sources.postgres import Source

_SAMPLE = 25_000
_FEW_VALUES = 300
_NEARLY_ALWAYS = 0.98


@dataclass(frozen=True)
class People:
    table: str
    key: str
    stored: Table
    """The table itself, or the one whose first rows it holds."""
    sentence: str

    def link(self, spec: ModelSpec, person: Ref, say: Say) -> str:
        """The name of the join from a person's rows to this table, which is added if need be."""
        holder, own = holder_of(person), column_of(person)
        if (holder.relation.schema_name == FILES_SCHEMA) != (self.stored.relation.schema_name == FILES_SCHEMA):
            raise Unavailable(say("needs_one_source"))
        if own is None:
            raise Unavailable(say("needs_column", role=person.label(say.language)))
        table, wanted = spec.tables[holder.id], {own: self.key}
        name = next((key for key, j in table.joins.items() if (j.table, j.columns) == (self.table, wanted)), None)
        if name is None:
            name, target = identifier(self.table, [*table.joins, *holder.fields]), spec.tables[self.table]
            table.joins[name] = JoinSpec(names=target.names[:1], table=self.table, columns=wanted)
        return f"{Ref(person.root, person.path if person.field else person.path[:-1]).name}.{name}"


def column_of(person: Ref) -> str | None:
    return person.field.column if person.field else next(iter(person.path[-1].columns))


def own_table(person: Ref, began: Ref, say: Say) -> People:
    [key] = person.path[-1].columns.values()
    return People(began.root.id, key, began.root, say("begins_at", field=began.label(say.language)))


async def first_rows(cohort: Cohort, person: Ref, time: Ref, filtering: Filtering, source: Source) -> People:
    """Adds the table to the spec."""
    spec, say, origin, key = filtering.spec, filtering.say, holder_of(person), column_of(person)
    if not (key and time.field and time.table is origin):
        raise Unavailable(say("needs_column", role=person.label(say.language)))
    fields = await _shared_by_a_visit(origin, key, time.field, filtering.model, source)
    dimensions = {field.id: _as_first(field, cohort) for field in fields}
    began = identifier(cohort.time_names[0], origin.fields)
    dimensions[began] = _copied(time.field, names=cohort.time_names, short_names=[])
    name = identifier(cohort.table, spec.tables)
    spec.tables[name] = TableSpec(
        names=cohort.names,
        short_names=cohort.short_names if person.field else [],
        row=say("first_row", table=origin.label(say.language), person=person.label(say.language)),
        first_of=FirstOfSpec(table=origin.id, filters=filtering.of(origin, cohort.rows)[0]),
        key=[key],
        time=began,
        joins={join.id: origin.spec.joins[join.id] for join in origin.joins.values() if [*join.columns] == [key]},
        dimensions=dimensions,
    )
    if own := origin.field_of(key):
        spec.tables[name].dimensions[own.id] = _copied(own, short_names=[], identifies=False)
    people = People(name, key, origin, say("begins_first"))
    people.link(spec, person, say)
    return people


def _copied(field: Field, **changes: object) -> DimensionSpec:
    assert isinstance(field.spec, DimensionSpec)
    stored = {"names": list(field.names.full), "column": field.column}
    return field.spec.model_copy(deep=True, update=stored | changes)


def _as_first(field: Field, cohort: Cohort) -> DimensionSpec:
    """It answers to its old name too, but less readily than the field that it is copied from."""
    names = [text.format(name=field.names.label(language)) for language, text in cohort.prefix.items()]
    return _copied(field, names=names, short_names=[*field.names.full, *field.names.short])


async def _shared_by_a_visit(table: Table, key: str, time: Field, model: Model, source: Source) -> list[Field]:
    """The categories that one person's rows of one moment agree on. An order has a country, but no one product."""
    fields = [
        field
        for field in table.fields.values()
        if 0 < len(field.facts.values) <= _FEW_VALUES and not (field.part_of or field.storage or field.identifies)
        if field.column != key and [field.column] != table.identity
    ]
    if not fields:
        return []
    rows = Rows(table, model, model.clock(None))
    values = [rows.column((), key), *(rows.value(Ref(table, (), field)) for field in (time, *fields))]
    sample = rows.select(
        [named(value, f"c{n}") for n, value in enumerate(values)], [sql(":x IS NOT NULL", x=values[0])]
    )
    agree = [named(sql("count(DISTINCT :x) <= 1", x=column(f"c{n + 2}")), f"v{n}") for n in range(len(fields))]
    visits = select([column("c0"), column("c1"), *agree], subquery(sample.limit(_SAMPLE), "sample"), group=positions(2))
    shares = [sql("avg(CAST(:x AS int))", x=column(f"v{n}")) for n in range(len(fields))]
    [found] = await source.fetch(select(shares, subquery(visits, "visits")), timeout=PROBE_SECONDS)
    return [field for field, share in zip(fields, found, strict=True) if (share or 0) >= _NEARLY_ALWAYS]
