"""Taking out of a model what cannot stand, in such a way that what is left is neither wrong nor too open."""

import re
from collections.abc import Iterator

from pydantic import BaseModel

from leadline.analysis.yaml_tree import Mistake, Place
from leadline.contracts.query import Filter
from leadline.query.semantic.schema import ModelSpec

_NEEDED_BY_A_TABLE = ("counted_by", "shared", "filters", "row_filters", "first_of")


def filters_in(value: object) -> Iterator[Filter]:
    if isinstance(value, Filter):
        yield value
    elif isinstance(value, BaseModel):
        yield from filters_in([item for _, item in value])
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from filters_in(item)


def dependants(spec: ModelSpec, table: str, field: str) -> Iterator[Mistake]:
    """A filter that names the field without its table would fall through to a namesake in a joined table."""
    users: list[tuple[Place, object]] = [(("metrics", key), item) for key, item in spec.metrics.items()]
    users += [(("segments", key), item) for key, item in spec.segments.items()]
    for place, item in users:
        assert isinstance(item, BaseModel)
        if any(test.field == field for test in filters_in(item)):
            words = set(re.findall(r"\w+", item.model_dump_json(exclude={"names", "short_names", "description"})))
            if table in words or words.isdisjoint(spec.tables):
                yield Mistake(place, f"it filters on {table}.{field}, which is out of use")
    for key, other in spec.tables.items():
        if other.first_of and other.first_of.table == table and any(t.field == field for t in other.first_of.filters):
            yield Mistake(("tables", key, "first_of"), f"it filters on {table}.{field}, which is out of use")
    if table in spec.tables and any(test.field == field for test in spec.tables[table].filters):
        yield Mistake(("tables", table, "filters"), f"it filters on {field}, which is out of use")


def guarded_tables(spec: ModelSpec) -> set[str]:
    """Those that have filters, or reach a table that has."""
    guarded = {name for name, table in spec.tables.items() if table.filters or table.row_filters}
    while more := {n for n, t in spec.tables.items() if guarded & {j.table for j in t.joins.values()}} - guarded:
        guarded |= more
    return guarded


def prune(spec: ModelSpec, place: Place, guarded: set[str]) -> list[Mistake]:
    """Removes what is at the place, or as much more as is safe. Returns what must go with it."""
    match place:
        case ("metrics" | "segments" as section, name, *_):
            setattr(spec, section, {key: item for key, item in getattr(spec, section).items() if key != name})
        case ("region",):
            spec.region = None
        case ("tables", str(table_id), *_) if table_id not in spec.tables:
            pass
        case ("tables", str(table_id), "dimensions" | "measures" as section, str(name), *_):
            return _prune_field(spec, table_id, section, name)
        case ("tables", str(table_id), "joins", str(name)):
            join = spec.tables[table_id].joins.pop(name, None)
            if join and join.table in guarded:
                return [Mistake(("tables", table_id), f"the filters of {join.table} can no longer restrict it")]
        case ("tables", str(table_id), str(key), *_) if key not in _NEEDED_BY_A_TABLE:
            table = spec.tables[table_id]
            setattr(table, key, type(table).model_fields[key].get_default())
        case ("tables", str(table_id), *_):
            del spec.tables[table_id]
        case _:
            raise AssertionError(place)
    return []


def _prune_field(spec: ModelSpec, table_id: str, section: str, name: str) -> list[Mistake]:
    table = spec.tables[table_id]
    if (field := getattr(table, section).pop(name, None)) is None:
        return []
    mistakes = list(dependants(spec, table_id, name))
    # A hidden field is what keeps the others that are made from its column hidden.
    column = re.compile(rf"(?<!\w){re.escape(field.column or name)}(?!\w)", re.IGNORECASE)
    for kind in ("dimensions", "measures") if field.hidden_from else ():
        for key, other in getattr(table, kind).items():
            if column.search(other.sql or other.column or key):
                mistakes.append(Mistake(("tables", table_id, kind, key), f"it is made from the hidden {name}"))
    return mistakes
