"""Apache Ossie's datasets, relationships and metrics, as parts of a model."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

import sqlglot
from pydantic import Field
from sqlglot import exp
from sqlglot.optimizer.normalize_identifiers import normalize_identifiers

from leadline.query.compile.sql import column
from leadline.query.draft.naming import identifier
from leadline.query.interchange import expressions
from leadline.query.interchange.builder import Builder, routes
from leadline.query.interchange.expressions import bare, number, only_when
from leadline.query.interchange.formulas import Part, Term, Value, add_metric, aggregate, arithmetic, filters, value_of
from leadline.query.interchange.locating import ANY_SCHEMA, Location
from leadline.query.interchange.naming import named
from leadline.query.interchange.reading import Parsed, Shape, Unsupported, listed, placed, present
from leadline.query.semantic.schema import DimensionSpec, MeasureSpec, ModelSpec, Named

VENDOR = "LEADLINE"
_DIALECTS = {
    "ANSI_SQL": expressions.ANY_DIALECT,
    "SNOWFLAKE": ("snowflake",),
    "BIGQUERY": ("bigquery",),
    "DATABRICKS": ("databricks",),
}
_FUNCTIONS = ("sum", "avg", "min", "max", "count")
_NUMBERS = ("Integer", "Decimal", "Float")
_TIMES = ("Date", "DateTime", "DateTimeTz")
_ID_ENDING = re.compile(r"_?(id|sk|key|fk|code)$", re.IGNORECASE)


class _Context(Shape):
    instructions: str = ""
    synonyms: list[str] = []
    examples: list[str] = []

    @classmethod
    def normalised(cls, value: Any) -> Any:
        return {"instructions": value} if isinstance(value, str) else value


class _Item(Shape):
    name: str = Field(min_length=1)
    description: str = ""
    ai_context: _Context = _Context()
    custom_extensions: list[dict[str, Any]] = []

    def about(self) -> Named:
        return named([self.name, *self.ai_context.synonyms], f"{self.description}\n{self.ai_context.instructions}")


class _Computed(_Item):
    expression: dict[str, Any] | str
    datatype: str | None = None

    def tree(self) -> exp.Expr:
        if isinstance(self.expression, str):
            return expressions.parse(self.expression)
        given = {
            str(d.get("dialect")): d.get("expression") for d in map(present, listed(self.expression.get("dialects")))
        }
        failure = Unsupported(f"it has no SQL, only {', '.join(given) or 'an empty expression'}")
        for dialect in (dialect for dialect in _DIALECTS if given.get(dialect) is not None):
            try:
                return expressions.parse(str(given[dialect]), _DIALECTS[dialect])
            except Unsupported as reason:
                failure = reason
        raise failure


class _Field(_Computed):
    dimension: dict[str, bool | None] | None = None


class _Dataset(_Item):
    IMMATERIAL = frozenset({"unique_keys"})
    source: str
    primary_key: list[str] = []
    fields: list[Any] = []


class _Relationship(_Item):
    source: str = Field(alias="from")
    to: str
    from_columns: list[str] = Field(min_length=1)
    to_columns: list[str]


class _Model(_Item):
    IMMATERIAL = frozenset({"version"})
    datasets: list[Any]
    relationships: list[Any] = []
    metrics: list[Any] = []


def models_in(file: Parsed) -> list[tuple[str, Any]]:
    return [(file.name, file.content)] if "datasets" in file.content else file.entries("semantic_model")


def convert(builder: Builder, files: Iterable[Parsed]) -> None:
    for place, raw in (entry for file in files for entry in models_in(file)):
        model = None
        with builder.attempt(place):
            model = _Model.model_validate(raw)
        if model:
            _Conversion(builder, place, model).run()


def _location(source: str) -> Location:
    try:
        table = sqlglot.parse_one(source.replace("`", '"'), into=exp.Table, dialect="postgres")
    except sqlglot.errors.SqlglotError:
        table = None
    if not (isinstance(table, exp.Table) and isinstance(table.this, exp.Identifier)) or table.alias:
        raise Unsupported("its source is not a table. Make the query a view, and name that")
    table = normalize_identifiers(table, dialect="postgres")
    *_, schema, name = ANY_SCHEMA, *(part.name for part in table.parts)
    if "`" in source and "." in name:
        *_, schema, name = name.split(".")
    return schema, name


@dataclass
class _Table:
    id: str
    fields: dict[str, Value | None] = field(default_factory=dict)
    """None for those that were left out."""
    times: list[tuple[str, exp.Expr]] = field(default_factory=list)


class _Conversion:
    def __init__(self, builder: Builder, place: str, model: _Model) -> None:
        self.builder, self.place, self.model = builder, place, model
        self.tables: dict[str, _Table] = {}
        self.waiting: dict[str, tuple[str, Any]] = {}
        self.terms: dict[str, Term] = {}

    def _all(self, section: str) -> list[tuple[str, Any]]:
        return placed(f"{self.place}.{section}", getattr(self.model, section))

    def run(self) -> None:
        builder, context = self.builder, self.model.ai_context
        with builder.attempt(f"{self.place}.ai_context"):
            rules = re.findall(r"(?s)\S.{0,999}(?!\S)|\S{1000}", context.instructions)
            added, spec = ModelSpec(rules=rules, examples=context.examples), builder.spec
            spec.rules = list(dict.fromkeys([*spec.rules, *added.rules]))
            spec.examples = list(dict.fromkeys([*spec.examples, *added.examples]))
        builder.spec.description = builder.spec.description or self.model.description
        self._report(self.place, self.model, "synonyms")
        links = [present(raw) for raw in self.model.relationships]
        targets = {str(link.get("to")).casefold(): str((listed(link.get("to_columns")) or [""])[0]) for link in links}
        for place, raw in self._all("datasets"):
            self._dataset(place, raw, targets)
        pairs = Counter((str(link.get("from")).casefold(), str(link.get("to")).casefold()) for link in links)
        for place, raw in self._all("relationships"):
            with builder.attempt(place):
                self._join(place, _Relationship.model_validate(raw), pairs)
        for place, raw in self._all("metrics"):
            name = str(present(raw).get("name", place)).casefold()
            if self.waiting.setdefault(name, (place, raw))[1] is not raw:
                builder.omit(place, "an earlier metric has the same name")
        while self.waiting:
            self._metric(next(iter(self.waiting)))

    def _report(self, place: str, item: _Item, unused: str = "examples") -> None:
        self.builder.omit_unread(place, item)
        self.builder.omit_unread(f"{place}.ai_context", item.ai_context)
        if getattr(item.ai_context, unused):
            self.builder.omit(f"{place}.ai_context.{unused}", "Leadline has no place for them here")
        for vendor in (extension.get("vendor_name") for extension in item.custom_extensions):
            if vendor != VENDOR:
                self.builder.omit(f"{place}.custom_extensions.{vendor}", "it is for another tool")

    def _table(self, name: str) -> _Table:
        if name.casefold() not in self.tables:
            raise Unsupported(f"the dataset {name} is missing, or was left out")
        return self.tables[name.casefold()]

    def _dataset(self, place: str, raw: Any, targets: dict[str, str]) -> None:
        table = None
        with self.builder.attempt(place):
            dataset = _Dataset.model_validate(raw)
            dataset.require_known()
            if dataset.name.casefold() in self.tables:
                raise Unsupported("an earlier dataset has the same name")
            key = [name.strip('"') for name in dataset.primary_key]
            table = _Table(self.builder.table(dataset.name, _location(dataset.source), dataset.about(), key))
        if table is None:
            return
        self.tables[dataset.name.casefold()] = table
        self._report(place, dataset)
        joined_by = targets.get(dataset.name.casefold())
        for at, item in placed(f"{place}.fields", dataset.fields):
            table.fields[str(present(item).get("name")).casefold()] = None
            with self.builder.attempt(at):
                self._field(at, table, _Field.model_validate(item), joined_by and (key or [joined_by.strip('"')])[0])
        # Among columns, the usual time is chosen once they have data.
        if len(table.times) == 1 and not isinstance(table.times[0][1], exp.Column):
            spec = self.builder.spec.tables[table.id]
            spec.time = spec.time or table.times[0][0]
        for name in key if len(key) == 1 else ():
            if not self.builder.same_field(table.id, column(name), MeasureSpec()):
                self.builder.field(table.id, name, column(name), DimensionSpec())

    def _field(self, place: str, table: _Table, item: _Field, key: str | None) -> None:
        def own(node: exp.Column) -> exp.Expr:
            if node.table and self._table(node.table) is not table:
                raise Unsupported(f"it uses a field of another dataset, {node.table}")
            earlier = table.fields.get(node.name.casefold()) if node.table else None
            return earlier.tree if earlier else column(node.name)

        tree = bare(expressions.substituted(item.tree(), own))
        is_time = (item.dimension or {}).get("is_time")
        # With no type, a column is a measure until its data has told otherwise.
        is_settled = identifier(item.name, []) in self.builder.spec.tables[table.id].dimensions
        may_be_a_number = isinstance(tree, exp.Column | exp.Add | exp.Sub | exp.Mul | exp.Div | exp.Literal)
        is_number = (
            item.datatype in _NUMBERS if item.datatype else may_be_a_number and not (tree.is_string or is_settled)
        )
        if item.dimension is None and is_number:
            self.builder.field(table.id, item.name, tree, MeasureSpec(aggregate="none"), item.about())
        else:
            tree = expressions.null_without_row(tree, key)
            field_id = self.builder.field(table.id, item.name, tree, DimensionSpec(), item.about())
            if is_time is False and item.datatype in _TIMES and field_id in self.builder.tables[table.id]:
                self.builder.tables[table.id].remove(field_id)
            elif is_time is not False and item.datatype in _TIMES:
                table.times.append((field_id, tree))
        table.fields[item.name.casefold()] = Value(table.id, table.id, tree, bool(is_time) or item.datatype in _TIMES)
        self._report(place, item)

    def _join(self, place: str, link: _Relationship, pairs: Counter[tuple[str, str]]) -> None:
        link.require_known()
        source, target = self._table(link.source), self._table(link.to)
        if not len(set(link.from_columns)) == len(link.from_columns) == len(link.to_columns):
            raise Unsupported("its columns do not pair up")
        columns = {a.strip('"'): b.strip('"') for a, b in zip(link.from_columns, link.to_columns, strict=True)}
        is_role = source is target or pairs[link.source.casefold(), link.to.casefold()] > 1
        role = _ID_ENDING.sub("", next(iter(columns))) if len(columns) == 1 else ""
        about = named(link.ai_context.synonyms, link.ai_context.instructions)
        self.builder.join(source.id, target.id, columns, (role or link.name) if is_role else None, about)
        self._report(place, link)

    def _metric(self, name: str) -> None:
        """After the metrics that it names."""
        place, raw = self.waiting.pop(name)
        with self.builder.attempt(place):
            metric = _Computed.model_validate(raw)
            metric.require_known()
            tree = metric.tree()
            for node in tree.find_all(exp.Column):
                if not node.table and not node.find_ancestor(exp.AggFunc) and node.name.casefold() in self.waiting:
                    self._metric(node.name.casefold())
            term = arithmetic(tree, lambda node: self._operand(node, tree, metric.name))
            self.terms[name] = add_metric(self.builder, metric.name, term, metric.about())
            self._report(place, metric)
            if len(term.tables) > 1:
                self._relate(self.builder.metrics[-1], sorted(term.tables))

    def _relate(self, metric: str, tables: list[str]) -> None:
        """A month's sales over that month's new customers would mean nothing, so both take the customers' time."""
        for table in tables:
            if all(table in routes(self.builder.joins, other) for other in tables):
                self.builder.timed_by[metric] = table
        self.builder.notes.append(
            f"{metric} aggregates all the rows of {' and of '.join(tables)} apart, "
            "so it can only be split by what they have in common."
        )

    def _operand(self, node: exp.Expr, whole: exp.Expr, name: str) -> Term:
        if isinstance(node, exp.Column):
            if node.table or node.name.casefold() not in self.terms:
                raise Unsupported(f"{node.sql()} is not aggregated, nor a metric that was carried over")
            return self.terms[node.name.casefold()]
        function, value, conditions, fraction = _aggregation(node)
        used = [self._value(item).table for part in (value, *conditions) for item in part.find_all(exp.Column)]
        root, paths = self._root(used or self._only_table(whole))

        def link(item: exp.Column) -> Value:
            found = self._value(item)
            return replace(found, path=".".join((root, *paths[found.table][0])))

        formula = aggregate(self.builder, function, value_of(value, link) or Value(root, root, value), name, fraction)
        tests = tuple(test for condition in conditions for test in filters(self.builder, condition, link, name))
        return Term((Part(formula, tests),), frozenset({root}), function in ("sum", "count", "count_distinct"))

    def _value(self, node: exp.Column) -> Value:
        name = node.name.casefold()
        owners = [self._table(node.table)] if node.table else [t for t in self.tables.values() if name in t.fields]
        is_unsure = not node.table and len(self.tables) < len(self.model.datasets)
        if len(owners := owners or list(self.tables.values())) != 1 or is_unsure:
            raise Unsupported(f"it does not say which dataset {node.name} is of")
        [table] = owners
        physical = exp.Star() if node.is_star else column(node.name)
        if (value := table.fields.get(name, Value(table.id, table.id, physical))) is None:
            raise Unsupported(f"it uses the field {node.sql()}, which was left out")
        return value

    def _only_table(self, whole: exp.Expr) -> list[str]:
        """The rows that COUNT(*) counts."""
        inner = (node for node in whole.find_all(exp.Column) if node.table or node.find_ancestor(exp.AggFunc))
        tables = {self._value(node).table for node in inner}
        if len(self.model.datasets) == 1:
            tables = {table.id for table in self.tables.values()}
        if len(tables) != 1:
            raise Unsupported("it does not say which dataset's rows it counts")
        return list(tables)

    def _root(self, tables: list[str]) -> tuple[str, dict[str, list[tuple[str, ...]]]]:
        """The table from which joins lead to all the others."""
        for table in dict.fromkeys(tables):
            paths = routes(self.builder.joins, table)
            if all(len(paths.get(other, ())) == 1 for other in tables):
                return table, paths
        raise Unsupported(f"no single many-to-one path joins {' and '.join(dict.fromkeys(tables))}")


def _aggregation(node: exp.Expr) -> tuple[str, exp.Expr, list[exp.Expr], Decimal | None]:
    """Its function, its value, the conditions on its rows, and a percentile's fraction."""
    whole, conditions, fraction = node, [], None
    if isinstance(node, exp.Filter):
        node, conditions = node.this, [node.expression.this]
    function, value = node.key if node.key in _FUNCTIONS else None, node.this
    if isinstance(node, exp.WithinGroup) and isinstance(node.this, exp.PercentileCont):
        order, fraction = node.expression.expressions[0], number(node.this.this)
        if fraction is not None and 0 <= fraction <= 1:
            function, value = "percentile", order.this
            fraction = 1 - fraction if order.args.get("desc") else fraction
    if isinstance(value, exp.Distinct):
        function, value = "count_distinct" if function == "count" else None, value.expressions[0]
    if function is None or value is None or node.expressions or value.find(exp.AggFunc):
        raise Unsupported(f"a formula has nothing like `{whole.sql('postgres')[:200]}`")
    value = bare(value)
    while case := only_when(value, or_zero=function == "sum"):
        conditions, value = [*conditions, case[0]], case[1]
    return function, value, conditions, fraction
