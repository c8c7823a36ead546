"""A model as Apache Ossie, and the copy of itself that it carries there for Leadline."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Any

from sqlglot import exp
from sqlglot.dialects.redshift import Redshift

from leadline.contracts.interchange import Omission
from leadline.query.compile.expressions import argument, holds
from leadline.query.compile.formulas import (
    Aggregate,
    Arithmetic,
    Behaviour,
    Condition,
    Formula,
    Membership,
    aggregates_in,
    core,
)
from leadline.query.compile.resolver import Resolver, seen_from
from leadline.query.compile.rows import Rows
from leadline.query.compile.sql import all_of, column, constant, sql
from leadline.query.compile.times import Time
from leadline.query.draft.naming import identifier
from leadline.query.interchange.from_ossie import VENDOR
from leadline.query.interchange.reading import Unsupported, listed, present
from leadline.query.semantic.document import as_plain
from leadline.query.semantic.model import Field, Model, Path, Ref, Table
from leadline.query.semantic.names import Names
from leadline.query.semantic.schema import DimensionSpec, ModelSpec

Json = dict[str, Any]
VERSION = "0.2.0.dev0"
_TYPES = {
    "text": "String",
    "integer": "Integer",
    "decimal": "Decimal",
    "boolean": "Boolean",
    "date": "Date",
    "timestamp": "DateTime",
    "timestamptz": "DateTimeTz",
}
_FUNCTIONS = {"count_distinct": "count(DISTINCT :x)"} | {f: f"{f}(:x)" for f in ("count", "sum", "avg", "min", "max")}
_NOT_ENFORCED = "Ossie has no access rules, so other tools will show this to everyone"
_PLAIN = re.compile(r"[a-z][a-z0-9_]*")
_RESERVED = {word.upper() for word in (*Redshift.tokenizer_class.KEYWORDS, *Redshift.generator_class.RESERVED_KEYWORDS)}
"""sqlglot has no list for PostgreSQL, from which Redshift's descends."""
_UNSAID = "Ossie has no way to say it"


def export(name: str, model: Model, whole: ModelSpec) -> tuple[Json, list[Omission]]:
    """`whole` also has what is out of use."""
    writer, metrics = _Writer(model), []
    omitted = [*access_rules(whole, _NOT_ENFORCED), *settings(model.spec, _UNSAID)]
    for metric in model.metrics.values():
        try:
            if not metric.spec.formula:
                raise Unsupported("it follows each thing over time, which one aggregate cannot")
            metrics.append(_item(metric.id, metric.names, writer.metric(Resolver(model).metric(metric.id))))
        except Unsupported as reason:
            omitted.append(Omission(place=f"metrics.{metric.id}", reason=str(reason)))
    tables = [table for table in model.tables.values() if not table.spec.first_of]
    relationships = [
        {"name": f"{table.id}_to_{join.id}", "from": table.id, "to": join.target.id}
        | {"from_columns": list(join.columns), "to_columns": list(join.columns.values())}
        | _filled({"ai_context": _item(join.id, join.names).get("ai_context")})
        for table in tables
        for join in table.joins.values()
        if join.target in tables
    ]
    context = _filled({"instructions": "\n".join(model.spec.rules), "examples": model.spec.examples})
    body = _filled(
        {"name": name, "description": model.spec.description, "ai_context": context}
        | {"datasets": list(map(writer.dataset, tables))}
        | {"relationships": relationships, "metrics": metrics}
    )
    data = json.dumps({"digest": _digest(body), "model": as_plain(whole)}, ensure_ascii=False)
    body["custom_extensions"] = [{"vendor_name": VENDOR, "data": data}]
    return {"version": VERSION, "semantic_model": [body]}, omitted


def embedded(body: Json) -> tuple[ModelSpec, bool] | None:
    """The model that was exported, and whether the rest of the document still says the same."""
    for extension in map(present, listed(body.get("custom_extensions"))):
        if extension.get("vendor_name") == VENDOR:
            data = present(json.loads(str(extension.get("data"))))
            rest = {key: value for key, value in body.items() if key != "custom_extensions"}
            return ModelSpec.model_validate(data.get("model")), data.get("digest") == _digest(rest)
    return None


def _digest(body: Json) -> str:
    """YAML is read as text, so `true` and "true" are alike."""
    return hashlib.sha256(json.dumps(body, sort_keys=True).replace('"', "").encode()).hexdigest()


def access_rules(spec: ModelSpec, reason: str) -> Iterator[Omission]:
    for name, table in spec.tables.items():
        places = [f"row_filters.{key}" for key in table.row_filters]
        for section in ("dimensions", "measures"):
            places += [f"{section}.{key}.hidden_from" for key, f in getattr(table, section).items() if f.hidden_from]
        yield from (Omission(place=f"tables.{name}.{place}", reason=reason) for place in places)


def settings(spec: ModelSpec, reason: str) -> Iterator[Omission]:
    """All but the access rules and the metrics themselves that only the embedded model has."""
    plain, texts = as_plain(spec), {"names", "short_names", "description"}
    said = texts | {"column", "sql", "stored_as", "stored_in", "buckets", "hidden_from"}
    places = [key for key in plain if key not in ("description", "rules", "examples", "tables", "metrics", "segments")]
    places += [f"segments.{name}" for name in spec.segments]
    grouped: dict[str, list[str]] = {}
    for name, table in plain.get("tables", {}).items():
        if "first_of" in table:
            places.append(f"tables.{name}")
            continue
        own = table.keys() - texts - {"schema", "table", "key", "joins", "dimensions", "measures", "row_filters"}
        if "filters" in own:
            places.append(f"tables.{name}.filters")
        for key in sorted(own - {"filters"}):
            grouped.setdefault(f"tables.*.{key}", []).append(name)
        for section in ("dimensions", "measures"):
            for field_id, field in table.get(section, {}).items():
                for key in sorted(field.keys() - said):
                    grouped.setdefault(f"tables.*.{section}.*.{key}", []).append(f"{name}.{field_id}")
    for name, metric in plain.get("metrics", {}).items():
        for key in sorted(metric.keys() & {"time", "format", "unit", "tags"}):
            grouped.setdefault(f"metrics.*.{key}", []).append(name)
    for place in places:
        kept = "; the metrics keep it, and a list of rows will not" if place.endswith(".filters") else ""
        yield Omission(place=place, reason=reason + kept)
    yield from (Omission(place=place, reason=f"{reason}: {', '.join(names)}") for place, names in grouped.items())


def _filled(mapping: Json) -> Json:
    return {key: value for key, value in mapping.items() if value}


def _text(tree: exp.Expr) -> str:
    """A name in quotes would not match a warehouse's upper-case one, so only those that need quotes have them."""
    tree = tree.copy()
    for name in tree.find_all(exp.Identifier):
        name.set("quoted", not _PLAIN.fullmatch(name.name) or name.name.upper() in _RESERVED)
    return tree.sql("postgres")


def _item(name: str, names: Names, value: exp.Expr | None = None) -> Json:
    synonyms = [other for other in dict.fromkeys((*names.full, *names.short)) if other != name.replace("_", " ")]
    expression = value and {"dialects": [{"dialect": "ANSI_SQL", "expression": _text(value)}]}
    rest = {"expression": expression, "description": names.description, "ai_context": _filled({"synonyms": synonyms})}
    return {"name": name} | _filled(rest)


class _Writer:
    def __init__(self, model: Model) -> None:
        self.model, self.clock = model, model.clock(None)
        self._extra: dict[Table, dict[str, exp.Expr]] = {table: {} for table in model.tables.values()}
        """Fields that only the metrics need."""

    def portable(self, field: Field) -> Field:
        """A time that is stored in some other way becomes a date or an instant."""
        time = Time(field, field.expression, self.clock)
        if field.storage in (None, "year") or (field.storage == field.kind and not time.naive_zone):
            return field
        if field.storage == "yyyymmdd":
            return replace(field, expression=time.bucket("day"), kind="date", spec=DimensionSpec())
        return replace(field, expression=time.instant(), kind="timestamptz", spec=DimensionSpec())

    def field_of(self, table: Table, name: str, value: exp.Expr) -> exp.Expr:
        """Ossie's metrics can only name fields."""
        if table.spec.first_of:
            raise Unsupported(f"it is built on {table.id}, which was left out")
        declared = {f.id: self.portable(f).expression for f in table.fields.values() if not f.part_of}
        known = declared | self._extra[table]
        if (key := next((key for key in (name, *known) if known.get(key) == value), None)) is None:
            self._extra[table][key := identifier(name, [*known, *table.fields])] = value
        return column(key, table.id)

    def dataset(self, table: Table) -> Json:
        fields = []
        for field in (self.portable(field) for field in table.fields.values() if not field.part_of):
            role = {} if field.measure else {"dimension": {"is_time": bool(field.storage)}}
            fields.append(_item(field.id, field.names, field.expression) | {"datatype": _TYPES[field.kind]} | role)
        fields += [_item(name, Names(()), value) for name, value in self._extra[table].items()]
        is_unique = not table.spec.counted_by or table.spec.key != table.identity
        rest = {"source": _text(table.relation.table()), "primary_key": is_unique and table.spec.key, "fields": fields}
        return _item(table.id, table.names) | _filled(rest)

    def metric(self, formula: Formula) -> exp.Expr:
        for part in aggregates_in(formula):
            if not part.is_plain or part.per:
                raise Unsupported("its value depends on the period or on other groups, which one aggregate cannot say")
            measure = part.of.field.measure if part.of.field else None
            if measure and measure.currency and not part.function.startswith("count"):
                raise Unsupported("other tools would add amounts in different currencies")
            is_shared = part.of.field and part.of.field.column in part.table.spec.shared
            if measure and is_shared and part.function not in ("min", "max"):
                raise Unsupported("other tools would count it once for each row that repeats it")
        return self._formula(formula, is_alone=True)

    def _formula(self, formula: Formula, is_alone: bool = False) -> exp.Expr:
        match node := core(formula):
            case Decimal():
                return constant(node)
            case Arithmetic(sign, left, right):
                template = "1.0 * :a / nullif(:b, 0)" if sign == "/" else f":a {sign} :b"
                return sql(template, a=self._formula(left), b=self._formula(right))
        value = self._aggregate(node)
        return sql("coalesce(:x, 0)", x=value) if node.function == "sum" and not is_alone else value

    def _aggregate(self, part: Aggregate) -> exp.Expr:
        table, rows = part.table, _Fields(part.table, self)
        function, value = argument(rows, part)
        if isinstance(value, exp.Star):
            certain = next((item.name for item in table.relation.columns if item.not_null), None)
            value = rows.column((), certain) if certain else self.field_of(table, "one_per_row", constant(1))
        tests = [rows.holds(condition) for condition in part.conditions]
        for other, paths in table.routes.items():
            for path in paths if other.spec.filters else ():
                for rule in Resolver(self.model).conditions(other, other.spec.filters):
                    test = rows.holds(seen_from(rule, Ref(table, path)))
                    key = path and rows.column(path, next(iter(path[-1].columns.values())))
                    tests.append(sql(":key IS NULL OR :rule", key=key, rule=test) if key else test)
        # Without this, it would be over all the rows of the joined table.
        if part.of.path and all(node.table != table.id for node in value.find_all(exp.Column)):
            tests.append(sql(":x IS NOT NULL", x=rows.column((), next(iter(part.of.path[0].columns)))))
        if only := all_of(tests):
            value = sql("CASE WHEN :test THEN :x END", test=only, x=value)
        template = _FUNCTIONS.get(function, "percentile_cont(:fraction) WITHIN GROUP (ORDER BY :x)")
        return sql(template, x=value, fraction=constant(Decimal("0.5") if part.fraction is None else part.fraction))


class _Fields(Rows):
    """Rows whose values are Ossie's `dataset.field`."""

    def __init__(self, root: Table, writer: _Writer) -> None:
        super().__init__(root, writer.model, writer.clock)
        self._start, self._writer = root, writer

    def holds(self, condition: Condition) -> exp.Expr:
        waiting = [condition]
        for item in waiting:  # It grows as it is read.
            if isinstance(item, Behaviour):
                raise Unsupported("it filters on what things did in another table, which one aggregate cannot")
            waiting += item.conditions if isinstance(item, Membership) else ()
        return holds(self, condition)

    def _field(self, path: Path, name: str, value: exp.Expr) -> exp.Expr:
        table = path[-1].target if path else self._start
        if self._start.routes[table] != [path]:
            raise Unsupported(f"it reaches {table.id} by one of several joins, and Ossie cannot say which")
        return self._writer.field_of(table, name, value)

    def column(self, path: Path, column_name: str) -> exp.Expr:
        return self._field(path, column_name, column(column_name))

    def value(self, ref: Ref) -> exp.Expr:
        assert ref.shown
        return self._field(ref.path, ref.shown.id, self._writer.portable(ref.shown).expression)

    def time(self, ref: Ref) -> Time:
        assert ref.shown
        return Time(self._writer.portable(ref.shown), self.value(ref), self.clock)
