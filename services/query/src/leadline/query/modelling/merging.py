"""A new draft, merged into a model that people have edited since the last one. Where both changed, people win."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from leadline.contracts.modelling import Change
from leadline.query.semantic.document import as_plain
from leadline.query.semantic.pruning import filters_in, guarded_tables
from leadline.query.semantic.schema import FieldSpec, ModelSpec, TableSpec

_SECTIONS = ("joins", "dimensions", "measures")
Plain = dict[str, Any]


class Drafts(BaseModel):
    """The last draft of each source. There is none where the model was written or imported instead."""

    database: ModelSpec | None = None
    files: ModelSpec | None = None
    schemas: list[str] = []
    """Those of the database that were asked for."""
    imported: dict[str, list[str]] = {}
    """Imported tables that have not met their data yet, each with the fields whose use the data is to settle."""
    timed_by: dict[str, str] = {}
    """Imported metrics, each with the table whose time it is to take."""


def merge(base: ModelSpec, ours: ModelSpec, draft: ModelSpec) -> tuple[ModelSpec, ModelSpec]:
    """Returns the model, and the base for the next merge."""
    old, own, new = as_plain(base), as_plain(ours), as_plain(draft)
    old_tables, own_tables, new_tables = (side.get("tables", {}) for side in (old, own, new))
    filtered = {test.field.rpartition(".")[2] for test in filters_in(ours)}
    tables = _entries(old_tables, own_tables, new_tables)
    for name in tables.keys() & old_tables.keys() & own_tables.keys() & new_tables.keys():
        tables[name] = _table(old_tables[name], own_tables[name], new_tables[name], filtered)
    # A table that the draft never had, or that people removed, has none of the fields that its metrics name.
    foreign = {name for name in new_tables if name not in tables or (name in own_tables and name not in old_tables)}
    foreign |= {name for metric in new.get("metrics", {}).values() for name in _tables_in(metric)} - new_tables.keys()
    offered = {
        name: metric
        for name, metric in new.get("metrics", {}).items()
        if foreign.isdisjoint(_tables_in(metric)) or name in old.get("metrics", {})
    }
    metrics = _entries(old.get("metrics", {}), own.get("metrics", {}), offered)
    for name, table in tables.items():
        kept = own_tables.get(name, {}).get("joins", {})
        table["joins"] = {k: j for k, j in table.get("joins", {}).items() if k in kept or j["table"] in tables}
    # An edited table outlives its data, and is merged as before if that comes back.
    waiting = {name: base.tables[name] for name in base.tables if name in tables and name not in new_tables}
    merged = ModelSpec.model_validate(own | {"tables": tables, "metrics": metrics})
    return merged, draft.model_copy(update={"tables": draft.tables | waiting})


def _tables_in(drafted_metric: Plain) -> list[str]:
    return re.findall(r"\((\w+)", drafted_metric["formula"])


def withhold(base: ModelSpec, ours: ModelSpec, draft: ModelSpec) -> list[str]:
    """Takes out of the draft, and names, whatever could be a restricted table or a hidden column by a new name."""
    guarded, withheld = guarded_tables(ours), []
    gone = [ours.tables[name] for name in base.tables.keys() & ours.tables.keys() - draft.tables.keys()]
    is_renamed = any(table.filters or table.row_filters or _hidden(table) for table in gone)
    restricted = _restricted(base, ours)
    for name in [name for name in draft.tables if name not in base.tables | ours.tables]:
        columns = _columns(draft.tables[name])
        if is_renamed or any(name.startswith(f"{other}_") or _alike(columns, own) for other, own in restricted.items()):
            withheld.append(name)
            del draft.tables[name]
    for name in draft.tables.keys() & base.tables.keys() & ours.tables.keys():
        old, own, new = base.tables[name], ours.tables[name], draft.tables[name]
        # A join by which a row filter reaches the table must break in the open, and never just go.
        new.joins |= {key: join for key, join in old.joins.items() if join.table in guarded}
        known, offered = old.dimensions | old.measures, new.dimensions | new.measures
        if any(key in known and key not in offered for key in _hidden(own)):
            for key in offered.keys() - known.keys():
                withheld.append(f"{name}.{key}")
                (new.dimensions if key in new.dimensions else new.measures).pop(key)
    return withheld


def _restricted(base: ModelSpec, ours: ModelSpec) -> dict[str, set[str]]:
    """The columns of each table of which somebody may not see everything."""
    filtered = {name for name, table in ours.tables.items() if table.row_filters}
    while more := {n for n, t in ours.tables.items() if filtered & {j.table for j in t.joins.values()}} - filtered:
        filtered |= more
    return {
        name: _columns(table) | _columns(base.tables.get(name, table))
        for name, table in ours.tables.items()
        if name in filtered or _hidden(table)
    }


def _alike(a: set[str], b: set[str]) -> bool:
    """Half of all their columns are shared, or nearly all of the narrower one's."""
    return bool(a & b) and (2 * len(a & b) >= len(a | b) or 3 * len(a & b) > 2 * min(len(a), len(b)))


def hide_new_columns(before: ModelSpec, after: ModelSpec) -> list[str]:
    """A file's headers change freely, so any new column beside a hidden one may be it, and so may a namesake."""
    secrets = [(name, key, f) for name, t in before.tables.items() for key, f in _fields(t).items() if f.hidden_from]
    hidden = []
    for name, table in after.tables.items():
        known = _fields(before.tables[name]) if name in before.tables else {}
        for key, field in _fields(table).items():
            if key in known:
                continue
            column = _column(key, field)
            sources = (f for owner, other, f in secrets if owner == name or _column(other, f) == column)
            if roles := {role for source in sources for role in source.hidden_from}:
                field.hidden_from = sorted(roles)
                hidden.append(f"{name}.{key}")
    return hidden


def _fields(table: TableSpec) -> dict[str, FieldSpec]:
    return {**table.dimensions, **table.measures}


def _column(key: str, field: FieldSpec) -> str:
    return re.sub(r"[\W_]", "", field.column or key).casefold()


def _columns(table: TableSpec) -> set[str]:
    return {_column(key, field) for key, field in _fields(table).items() if not field.sql}


def _hidden(table: TableSpec) -> list[str]:
    return [key for key, field in _fields(table).items() if field.hidden_from]


def _entries(old: Plain, own: Plain, new: Plain) -> Plain:
    chosen = {key: (new if own.get(key) == old.get(key) else own).get(key) for key in own | new}
    return {key: value for key, value in chosen.items() if value is not None}


def _table(old: Plain, own: Plain, new: Plain, filtered: set[str]) -> Plain:
    table = _entries(old, own, new)
    for section in _SECTIONS:
        table[section] = _entries(*(side.get(section, {}) for side in (old, own, new)))
    fresh = {key for section in _SECTIONS for key in table[section]}
    for section in _SECTIONS:
        mine = own.get(section, {})
        # Kept so that it is seen to break: without it, a filter on it could pass to a namesake in another table.
        table[section] |= {key: item for key, item in mine.items() if key in filtered and key not in fresh}
        elsewhere = {
            key for other in _SECTIONS if other != section for key in own.get(other, {}) if key in table[other]
        }
        table[section] = {key: item for key, item in table[section].items() if key in mine or key not in elsewhere}
    return table


def assumed_base(draft: ModelSpec, ours: ModelSpec, seen: dict[tuple[str, str], set[str]]) -> ModelSpec:
    """For a model that no draft preceded: what it leaves out was left out on purpose, unless the column is new."""
    if draft.tables.keys().isdisjoint(ours.tables):
        return ModelSpec()
    base = draft.model_copy(deep=True)
    for name, table in base.tables.items():
        if columns := seen.get(table.location(name)):
            table.dimensions = {k: f for k, f in table.dimensions.items() if f.sql or (f.column or k) in columns}
            table.measures = {k: f for k, f in table.measures.items() if f.sql or (f.column or k) in columns}
    return base


def changes(before: ModelSpec, after: ModelSpec) -> list[Change]:
    return list(_changes(as_plain(before), as_plain(after), ()))


def _changes(old: Plain, new: Plain, place: tuple[str, ...]) -> Iterator[Change]:
    for key in old | new:
        here = (*place, key)
        is_section = key in (("tables", "metrics", "segments") if not place else _SECTIONS if len(place) == 2 else ())
        if old.get(key) == new.get(key):
            continue
        if is_section or (place == ("tables",) and key in old and key in new):
            yield from _changes(old.get(key, {}), new.get(key, {}), here)
        else:
            action = "added" if key not in old else "removed" if key not in new else "changed"
            yield Change(action=action, place=".".join(here))
