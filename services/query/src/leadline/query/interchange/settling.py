"""When an imported table first meets its data, the data settles what the import left unsaid, as in a draft."""

import re
from collections import defaultdict
from contextlib import suppress

from leadline.contracts.errors import DeadlineExceeded, SourceFailed
from leadline.query.compile.sql import cast, column
from leadline.query.draft import measures
from leadline.query.draft.naming import Speller, has, identifier, in_singular, phrase
from leadline.query.draft.sketch import Profile, Sketch, profile_columns
from leadline.query.draft.times import Reading, as_time, default_time
from leadline.query.interchange.locating import locate
from leadline.query.interchange.naming import spoken
from leadline.query.modelling.editor import Editor
from leadline.query.semantic.pruning import filters_in
from leadline.query.semantic.schema import DimensionSpec, FieldSpec, MetricSpec, ModelSpec, TableSpec
from leadline.query.sources.catalog import Catalog

_CALENDARS = {"date", "dates", "calendar", "day", "days", "time", "日期", "日历"}
_OF_NUMBERS = {"sum", "avg", "median", "percentile", "last"}
_TABLE_WORDS = {"dim", "dimension", "d", "table"}


async def settle(editor: Editor, spec: ModelSpec, catalog: Catalog) -> list[str]:
    """Changes `spec`, and returns notes. Each table is settled once."""
    if not (editor.source and editor.drafts.imported):
        return []
    found, notes = locate(spec, catalog, editor.drafts.imported)
    speller = Speller(table for _, table in catalog)
    formulas = " ".join(metric.formula or "" for metric in spec.metrics.values())
    uses: dict[str, set[str]] = defaultdict(set)
    for function, field in re.findall(r"(\w+)\((\w+\.[\w.]+)", formulas):
        uses[field].add(function)
    counted = {field.rpartition(".")[2] for field in uses if "count_distinct" in uses[field]}
    tested = counted | {test.field.rpartition(".")[2] for test in filters_in(spec)}
    broken = [place for place, _ in editor.before.broken] if editor.before else []
    new_metrics = [
        metric
        for key, metric in spec.metrics.items()
        if metric != editor.saved_spec.metrics.get(key) or ["metrics", key] in broken or ["tables"] in broken
    ]
    for name in found:
        table, fields = spec.tables[name], editor.drafts.imported.pop(name)
        relation = catalog[table.location(name)]
        with suppress(DeadlineExceeded, SourceFailed):
            profiles = await profile_columns(relation, speller, editor.source)
            sketch = Sketch(name, in_singular(speller.words(name)), relation, profiles, False, table.key)
            sketch.joins = table.joins
            for key in (key for key in fields if key in table.measures):
                _settle_measure(table, key, sketch, uses[f"{name}.{key}"])
            for key in counted & table.dimensions.keys():
                _count_as_stored(table, key, sketch, new_metrics)
            _settle_dimensions(table, [key for key in fields if key in table.dimensions], sketch, tested)
    for name, table in spec.tables.items():
        if name in found or any(join.table in found for join in table.joins.values()):
            table.time = table.time or _borrowed_time(spec, table, speller.words(name), speller)
    for key, name in list(editor.drafts.timed_by.items()):
        if name in found:
            del editor.drafts.timed_by[key]
            if key in spec.metrics and (time := spec.tables[name].time):
                spec.metrics[key].time = f"{name}.{time}"
    return notes


def _profile(sketch: Sketch, key: str, field: FieldSpec) -> Profile | None:
    """The field also answers to its column's name in plain words."""
    profile = None if field.sql else sketch.column(field.column or key)
    if profile and key == profile.name.casefold() and not field.short_names:
        known = [name.casefold() for name in field.names or [spoken(key)]]
        field.short_names = [name for name in [phrase(profile.words)] if name not in known]
    return profile


def _settle_measure(table: TableSpec, key: str, sketch: Sketch, functions: set[str]) -> None:
    measure, is_added = table.measures[key], bool(functions & _OF_NUMBERS)
    if measure.aggregate == "none" and "sum" in functions:
        measure.aggregate = "sum"
    if (profile := _profile(sketch, key, measure)) is None:
        return
    if not is_added and measure.aggregate == "none" and (as_time(profile) or not measures.is_measure(sketch, profile)):
        table.dimensions[key] = DimensionSpec(**table.measures.pop(key).model_dump(include=set(FieldSpec.model_fields)))
        return
    if measure.aggregate == "none" and (usual := measures.aggregation(sketch, profile, True)) != "last":
        measure.aggregate = usual
    if measures.is_money(profile):
        measure.format = "money"


def _count_as_stored(table: TableSpec, key: str, sketch: Sketch, metrics: list[MetricSpec]) -> None:
    """A model counts a time by its days, and the import did not know that this was one."""
    name, own = sketch.id, table.dimensions[key]
    if not own.sql and (profile := sketch.column(own.column or key)) and profile.kind in ("timestamp", "timestamptz"):
        twin = identifier(f"distinct_{key}", [*table.dimensions, *table.measures, *table.joins])
        table.dimensions[twin] = DimensionSpec(sql=cast(column(profile.name), "text").sql("postgres"))
        for metric in (metric for metric in metrics if metric.formula):
            metric.formula = (metric.formula or "").replace(
                f"count_distinct({name}.{key})", f"count_distinct({name}.{twin})"
            )


def _settle_dimensions(table: TableSpec, keys: list[str], sketch: Sketch, tested: set[str]) -> None:
    times: dict[Profile, Reading] = {}
    ids: dict[Profile, str] = {}
    for key in keys:
        dimension = table.dimensions[key]
        if (profile := _profile(sketch, key, dimension)) is None:
            continue
        ids.setdefault(profile, key)
        # Filters and distinct counts mean the values as they are stored.
        if (reading := as_time(profile)) and (key not in tested or reading == Reading()):
            times[profile], dimension.stored_as = reading, reading.stored_as
            if reading.sql and not dimension.hidden_from:
                dimension.column, dimension.sql = None, reading.sql
        elif profile.kind == "text" and in_singular(profile.words) in (("name",), (*sketch.words, "name")):
            table.display = table.display or key
    if not table.time and (usual := default_time(sketch, times)):
        table.time = ids[usual]


def _borrowed_time(spec: ModelSpec, table: TableSpec, words: tuple[str, ...], speller: Speller) -> str | None:
    """That of its one calendar table, or for an order's line, of the order."""
    options = [
        f"{join_id}.{target.time}"
        for join_id, join in table.joins.items()
        if (target := spec.tables.get(join.table)) and target.time
        for its in [speller.words(join.table)]
        if set(its) - _TABLE_WORDS <= _CALENDARS or (has("line", words[-1:]) and has("sale", its[-1:]))
    ]
    return options[0] if len(options) == 1 else None
