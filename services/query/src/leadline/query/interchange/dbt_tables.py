"""dbt's semantic models as tables, and its entities as joins."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from sqlglot import exp

from leadline.query.compile.sql import column
from leadline.query.interchange import dbt_shapes as dbt
from leadline.query.interchange import expressions
from leadline.query.interchange.builder import Builder
from leadline.query.interchange.formulas import Value
from leadline.query.interchange.locating import ANY_SCHEMA, Location
from leadline.query.interchange.naming import named
from leadline.query.interchange.reading import Parsed, Unsupported, placed, present
from leadline.query.semantic.schema import DimensionSpec, Named

_REF = re.compile(
    r"""\s*ref\(\s*(?:['"][^'"]+['"]\s*,\s*)?['"]([^'"]+)['"]\s*(?:,\s*v(?:ersion)?\s*=\s*['"]?(\w+)['"]?\s*)?\)\s*"""
)
_ONE_ROW_EACH = ("primary", "unique")


@dataclass
class Table:
    id: str
    place: str
    model: dbt.SemanticModel
    entities: dict[str, tuple[str, exp.Expr]]
    """Each with its type."""
    dimensions: dict[str, tuple[str, Value]] = field(default_factory=dict)
    """Each with its id."""
    joins: dict[str, list[tuple[str, "Table"]]] = field(default_factory=dict)
    """By entity."""
    has_versions: bool = False

    def value(self, element: dbt.Element) -> Value:
        return Value(self.id, self.id, _tree(element), element.type == "time")

    def is_known_by(self, entity: str) -> bool:
        kind = self.entities.get(entity, ("",))[0]
        return kind in (*_ONE_ROW_EACH, "natural") or entity == self.model.primary_entity

    def reach(self, entities: list[str], path: str) -> Iterator[tuple[str, "Table"]]:
        """Where a name such as `order__customer__` leads, with the joins that it takes."""
        if not entities:
            yield path, self
            return
        first, *rest = entities
        if self.is_known_by(first):
            yield from self.reach(rest, path)
        for join_id, target in self.joins.get(first, []):
            yield from target.reach(rest, f"{path}.{join_id}")


def _tree(element: dbt.Element) -> exp.Expr:
    tree = column(element.name) if element.expr is None else expressions.parse(element.expr)
    return expressions.bare(expressions.unqualified(tree))


def about(builder: Builder, place: str, element: dbt.Element) -> Named:
    """Lists what else the element says."""
    builder.omit_unread(place, element)
    for key in ("meta", "group"):
        if getattr(element, key):
            builder.omit(f"{place}.{key}", "Leadline has nothing like it")
    if is_template := "{{" in element.description:
        builder.omit(f"{place}.description", "it is a Jinja template; semantic_manifest.json has its text")
    return named([element.label, element.name], "" if is_template else element.description)


def convert_tables(builder: Builder, files: list[Parsed]) -> dict[str, Table]:
    models = [(place, present(raw)) for file in files for place, raw in file.entries("models")]
    aliases = {str(m.get("name")): present(m.get("config")).get("alias") for _, m in models}
    entries = [entry for file in files for entry in file.entries("semantic_models")]
    entries += [(place, raw) for place, model in models if (raw := dbt.within_model(model))]
    tables: dict[str, Table] = {}
    for place, raw in entries:
        with builder.attempt(place):
            model = dbt.SemanticModel.model_validate(raw)
            if model.name in tables or not model.enabled:
                raise Unsupported("an earlier semantic model has the same name" if model.enabled else "it is disabled")
            tables[model.name] = _table(builder, place, model, _location(model, aliases))
    holders: dict[str, list[Table]] = {}
    for table in tables.values():
        for entity in table.entities:
            holders.setdefault(entity, []).append(table)
    for table in tables.values():
        _add_dimensions(builder, table, [e for e in table.entities if len(holders[e]) > 1])
    for table in tables.values():
        pairs = [(e, other) for e in table.entities for other in holders[e] if other is not table]
        pairs = [(entity, other) for entity, other in pairs if other.entities[entity][0] != "foreign"]
        for entity, other in pairs:
            with builder.attempt(f"{table.place}.entities.{entity}"):
                _join(builder, table, entity, other, is_role=sum(target is other for _, target in pairs) > 1)
    return tables


def _location(model: dbt.SemanticModel, aliases: dict[str, Any]) -> Location:
    if relation := present(model.node_relation):
        return str(relation.get("schema_name") or ANY_SCHEMA), str(relation.get("alias") or model.name)
    if not (ref := _REF.fullmatch(model.model)):
        raise Unsupported("its model is not a ref()")
    return ANY_SCHEMA, str(aliases.get(ref[1]) or (f"{ref[1]}_v{ref[2]}" if ref[2] else ref[1]))


def _table(builder: Builder, place: str, model: dbt.SemanticModel, location: Location) -> Table:
    entities = {}
    for at, raw in placed(f"{place}.entities", model.entities):
        with builder.attempt(at):
            entity = dbt.Element.model_validate(raw)
            entities[entity.name.lower()] = entity.type, _tree(entity)
    key = [tree.name for kind, tree in entities.values() if kind == "primary" and isinstance(tree, exp.Column)]
    return Table(builder.table(model.name, location, about(builder, place, model), key[:1]), place, model, entities)


def _add_dimensions(builder: Builder, table: Table, shared: list[str]) -> None:
    keys = [tree for kind, tree in map(table.entities.__getitem__, shared) if kind in _ONE_ROW_EACH]
    joined_by = next((tree.name for tree in keys if isinstance(tree, exp.Column)), None)
    spec = builder.spec.tables[table.id]
    key = joined_by and (spec.key or [joined_by])[0]
    for place, raw in placed(f"{table.place}.dimensions", table.model.dimensions):
        with builder.attempt(place):
            dimension = dbt.Dimension.model_validate(raw)
            table.has_versions |= bool(dimension.validity_params)
            value = table.value(dimension)
            tree = expressions.null_without_row(value.tree, key)
            value = replace(value, tree=tree, grain=dimension.time_granularity)
            names = about(builder, place, dimension)
            field_id = builder.field(table.id, dimension.name, value.tree, DimensionSpec(), names)
            table.dimensions[dimension.name.lower()] = field_id, value
    for place, raw in placed(f"{table.place}.entities", table.model.entities):
        if (name := str(present(raw).get("name")).lower()) in table.entities:
            with builder.attempt(place):
                tree = table.entities[name][1]
                field = DimensionSpec(description=about(builder, place, dbt.Element.model_validate(raw)).description)
                builder.field(table.id, tree.name if isinstance(tree, exp.Column) else f"{name}_id", tree, field)
    if usual := table.dimensions.get((table.model.agg_time_dimension or "").lower()):
        spec.time = spec.time or usual[0]


def _join(builder: Builder, table: Table, entity: str, other: Table, is_role: bool) -> None:
    (_, own), (kind, far) = table.entities[entity], other.entities[entity]
    if kind not in _ONE_ROW_EACH or other.has_versions:
        raise Unsupported(f"its join to {other.model.name} would have to choose among rows by their validity")
    if not (isinstance(own, exp.Column) and isinstance(far, exp.Column)):
        raise Unsupported(f"its join to {other.model.name} is on an expression, and a join needs columns")
    join_id = builder.join(table.id, other.id, {own.name: far.name}, entity if is_role else None, Named())
    table.joins.setdefault(entity, []).append((join_id, other))
