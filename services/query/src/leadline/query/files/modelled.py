"""What the semantic model says of a loaded table, and what its rows must therefore keep to."""

from collections.abc import Iterator
from zoneinfo import ZoneInfo

from leadline.contracts.appending import Batch
from leadline.contracts.files import FileColumn
from leadline.query.files.reading.forms import plain_text
from leadline.query.semantic.facts import Facts
from leadline.query.semantic.schema import DimensionSpec, ModelSpec
from leadline.query.sources.federated import FILES_SCHEMA


def keys_of(model: ModelSpec, table: str) -> set[tuple[str, ...]]:
    """The columns that the model takes to be unique. A repeat there would multiply rows in every join."""
    own = {
        name for name, each in model.tables.items() if each.location(name) == (FILES_SCHEMA, table) and not each.filters
    }
    joined = (
        join.columns.values() for each in model.tables.values() for join in each.joins.values() if join.table in own
    )
    return {tuple(sorted(key)) for key in (*(model.tables[name].key for name in own), *joined) if key}


def _dimensions(model: ModelSpec, table: str) -> Iterator[tuple[str, str, str, DimensionSpec]]:
    """Those that are plain columns, each after its table's id, its own and its column."""
    for table_id, each in model.tables.items():
        if model.stored_in(table_id) == (FILES_SCHEMA, table):
            for field_id, spec in each.dimensions.items():
                if not spec.sql:
                    yield table_id, field_id, spec.column or field_id, spec


def zones_of(model: ModelSpec, table: str, columns: list[FileColumn]) -> dict[str, ZoneInfo]:
    declared = {column: spec.stored_in for *_, column, spec in _dimensions(model, table)}
    return {column.name: ZoneInfo(declared.get(column.name) or model.time_zone) for column in columns}


def with_new_spellings(model: ModelSpec, facts: Facts, table: str, batches: list[Batch]) -> Facts | None:
    """A question's word stands for each spelling that is known, and only an unknown word is looked up in the rows."""
    changed = None
    for table_id, field_id, column, _ in _dimensions(model, table):
        if not (known := set(facts.tables[table_id].fields[field_id].values)):
            continue
        sent = {row.get(column) for batch in batches for row in batch.rows} - known
        new = {plain_text(value) for value in sent if isinstance(value, str)} - known
        folded = set(map(str.casefold, known)) if new else ()
        if spellings := sorted(value for value in new if value.casefold() in folded):
            changed = changed or facts.model_copy(deep=True)
            changed.tables[table_id].fields[field_id].values += spellings
    return changed
