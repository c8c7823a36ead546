"""dbt's measures and metrics, as parts of a model. Jinja is read as text, and never run."""

import ast
import re
from dataclasses import replace
from decimal import Decimal
from typing import Any

from sqlglot import exp

from leadline.analysis.expressions import expression_in
from leadline.contracts.query import Filter
from leadline.query.compile.sql import cast, constant, sql
from leadline.query.interchange import dbt_shapes as dbt
from leadline.query.interchange import expressions
from leadline.query.interchange.builder import Builder
from leadline.query.interchange.dbt_tables import Table, about, convert_tables
from leadline.query.interchange.formulas import Part, Term, Value, add_metric, aggregate, arithmetic, filters
from leadline.query.interchange.reading import Parsed, Unsupported, placed, present
from leadline.query.semantic.schema import DimensionSpec, MeasureSpec, Named

_SAME_NAME = ("sum", "count", "count_distinct", "min", "max", "median", "percentile")
_FUNCTIONS = {name: name for name in _SAME_NAME} | {"average": "avg", "sum_boolean": "sum"}
_GRAINS = ("second", "minute", "hour", "day", "week", "month", "quarter", "year")
_DAYS = {"day": 1, "week": 7}
_CALL = re.compile(r"{{(.{1,500}?)}}", re.DOTALL)
_MAX_STEPS = 400
_MAX_HOPS = 3
_FIRST_DAY = (
    "dbt gives a week or a month the value of its first day, and Leadline that of its last. "
    "It was added as {}, which is the same by day. With `period_agg: last` it keeps its name"
)


def is_dbt(file: Parsed) -> bool:
    within = any(dbt.within_model(present(model)) for _, model in file.entries("models"))
    return within or any(isinstance(file.content.get(key), list) for key in ("semantic_models", "metrics"))


def convert(builder: Builder, files: list[Parsed]) -> None:
    if manifests := [file for file in files if "project_configuration" in file.content]:
        if any(is_dbt(file) for file in files if file not in manifests):
            builder.notes.append(f"Only {manifests[0].name} was read, since dbt made it from the other files.")
        files = manifests
    _Conversion(builder, convert_tables(builder, files)).run(files)
    for place, _ in (entry for file in files for entry in file.entries("saved_queries")):
        builder.omit(place, "a saved query is no part of a model. Ask it, and save the answer")


class _Conversion:
    def __init__(self, builder: Builder, tables: dict[str, Table]) -> None:
        self.builder, self.tables = builder, tables
        self.measures: dict[str, tuple[Table, dbt.Measure]] = {}
        self.metrics: dict[str, tuple[str, dbt.Metric]] = {}
        self.terms: dict[str, Term | None] = {}
        self.steps = 0

    def run(self, files: list[Parsed]) -> None:
        entries = [entry for file in files for entry in file.entries("metrics")]
        for place, model in ((place, present(raw)) for file in files for place, raw in file.entries("models")):
            owner = {"semantic_model": (dbt.within_model(model) or {}).get("name")}
            entries += [(at, present(raw) | owner) for at, raw in placed(f"{place}.metrics", model.get("metrics"))]
        for place, raw in entries:
            with self.builder.attempt(place):
                metric = dbt.Metric.model_validate(raw)
                if self.metrics.setdefault(metric.name.lower(), (place, metric))[1] is not metric:
                    raise Unsupported("an earlier metric has the same name")
        declared = {str(present(raw).get("name")).lower() for _, raw in entries}
        for table in self.tables.values():
            for place, raw in placed(f"{table.place}.measures", table.model.measures):
                with self.builder.attempt(place):
                    self._declare(place, table, raw, declared)
        for name in self.metrics:
            self._carried(name)

    def _declare(self, place: str, table: Table, raw: Any, metrics: set[str]) -> None:
        """A sum or an average is a measure here too. Any other becomes a metric, so that it is not lost."""
        measure = dbt.Measure.model_validate(raw)
        measure.require_known()
        name, function = measure.name.lower(), _FUNCTIONS.get((measure.agg or "").lower())
        if self.measures.setdefault(name, (table, measure))[1] is not measure:
            raise Unsupported("an earlier measure has the same name")
        if name in metrics:
            return
        tree = table.value(measure).tree
        is_plain = (measure.agg or "").lower() in ("sum", "average") and tree.find(exp.Column)
        if is_plain and not (measure.create_metric or measure.non_additive_dimension or self._time(table, measure)):
            field = MeasureSpec(aggregate="sum" if function == "sum" else "average")
            self.builder.field(table.id, measure.name, tree, field, about(self.builder, place, measure))
        else:
            own = measure.model_dump(include={"name", "label", "description", "meta"})
            self.metrics[name] = place, dbt.Metric.model_validate(own | {"measure": name})

    def _carried(self, name: str) -> Term | None:
        if name in self.metrics and name not in self.terms:
            self.terms[name], (place, metric) = None, self.metrics[name]
            steps, self.steps = self.steps, 0
            with self.builder.attempt(place):
                term = self._metric(metric, [], metric.name)
                names = about(self.builder, place, metric)
                if metric.type == "cumulative" and metric.period_agg.lower() == "first":
                    other = f"{metric.name}_at_period_end"
                    add_metric(self.builder, other, term, Named(description=names.description), metric.tags)
                    self.builder.omit(place, _FIRST_DAY.format(other))
                else:
                    self.terms[name] = add_metric(self.builder, metric.name, term, names, metric.tags)
                if metric.hidden or metric.is_private:
                    self.builder.omit(f"{place}.hidden", "anyone who can see its fields can ask for it")
            self.steps = steps
        return self.terms.get(name)

    def _metric(self, metric: dbt.Metric, where: list[str], name: str) -> Term:
        """`where` holds the filters of the metrics that are built on it, and `name` is the outermost."""
        self.steps += 1
        if self.steps > _MAX_STEPS or not metric.enabled:
            raise Unsupported("its formula is too long" if metric.enabled else "it is disabled")
        if metric.type == "conversion":
            raise Unsupported("dbt counts converted events, and a funnel counts things. Define a funnel instead")
        metric.require_known()
        where = [*where, *metric.filter]
        match metric.type, metric.numerator, metric.denominator:
            case "simple", _, _:
                return self._simple(metric, where, name)
            case "cumulative", _, _:
                return self._cumulative(metric, where, name)
            case "ratio", dbt.Input() as top, dbt.Input() as bottom:
                tree, inputs = expressions.parse("a / b"), {"a": top, "b": bottom}
            case "derived", _, _ if metric.expr:
                tree = expressions.parse(metric.expr)
                inputs = {(item.alias or item.name).lower(): item for item in metric.metrics or metric.input_metrics}
            case _:
                raise Unsupported(f"it is not a complete metric of a known type ({metric.type})")

        def operand(node: exp.Expr) -> Term:
            if not (isinstance(node, exp.Column) and node.name.lower() in inputs):
                raise Unsupported(f"a formula has nothing like `{node.sql('postgres')[:200]}`")
            return self._input(inputs[node.name.lower()], where, name)

        return arithmetic(tree, operand)

    def _input(self, item: dbt.Input, where: list[str], name: str) -> Term:
        item.require_known()
        if item.offset_window or item.offset_to_grain:
            raise Unsupported(f"it shifts {item.name} in time. Ask for a comparison with an earlier period instead")
        if (term := self._carried(item.name.lower())) is None:
            raise Unsupported(f"it is built on {item.name}, which is missing or was left out")
        where = [*where, *item.filter]
        return self._metric(self.metrics[item.name.lower()][1], where, name) if where else term

    def _simple(self, metric: dbt.Metric, where: list[str], name: str) -> Term:
        fill = metric.fill_nulls_with
        if item := metric.measure:
            item.require_known()
            if item.name.lower() not in self.measures:
                raise Unsupported(f"its measure {item.name} is missing, or was left out")
            fill = item.fill_nulls_with if fill is None else fill
            term = self._measure(*self.measures[item.name.lower()], [*where, *item.filter], name)
        elif metric.semantic_model in self.tables:
            term = self._measure(self.tables[metric.semantic_model or ""], metric, where, name)
        else:
            raise Unsupported("it has no measure, or its semantic model was left out")
        if fill is not None and not (fill == 0 and term.is_total):
            raise Unsupported("with fill_nulls_with, only a sum or a count can be carried, and only with 0")
        return term

    def _cumulative(self, metric: dbt.Metric, where: list[str], name: str) -> Term:
        if metric.grain_to_date:
            raise Unsupported(f"it starts again each {metric.grain_to_date}. Ask for a running total instead")
        if metric.period_agg.lower() not in ("first", "last"):
            raise Unsupported("a window's value is that of the last day of a period, and not the average")
        item = None if metric.measure else metric.input_metric or metric.metric
        term = self._input(item, where, name) if item else self._simple(metric, where, name)
        if any(isinstance(piece, Part) and piece.formula.startswith("last(") for piece in term.pieces):
            raise Unsupported("a non-additive measure cannot be accumulated")
        if not metric.window:
            return term.within("cumulative(", ")")
        window = re.fullmatch(r"([1-9]\d{0,3}) +(day|week)s?", metric.window.strip().lower())
        if not window:
            raise Unsupported(f"a window is a number of days, which {metric.window} is not")
        return term.within("rolling(", f", {int(window[1]) * _DAYS[window[2]]})")

    def _time(self, table: Table, measure: dbt.Measure) -> str | None:
        """Its time, where that is not the table's."""
        if not (name := measure.agg_time_dimension or table.model.agg_time_dimension):
            return None
        field_id, _ = _dimension(table, name)
        return None if field_id == self.builder.spec.tables[table.id].time else f"{table.id}.{field_id}"

    def _measure(self, table: Table, measure: dbt.Measure, where: list[str], name: str) -> Term:
        agg = (measure.agg or "").lower()
        if (function := _FUNCTIONS.get(agg)) is None or (agg == "percentile" and measure.percentile is None):
            raise Unsupported(f"the aggregation '{measure.agg}' is unknown or incomplete")
        if agg == "percentile" and (measure.use_discrete_percentile or measure.percentile_type.lower() == "discrete"):
            raise Unsupported("it is a discrete percentile, and Leadline's are interpolated")
        value, time = table.value(measure), self._time(table, measure)
        value = replace(value, is_time=any(v.is_time and v.tree == value.tree for _, v in table.dimensions.values()))
        if agg == "sum_boolean":
            value = replace(value, tree=sql("CASE WHEN :x THEN 1 ELSE 0 END", x=value.tree))
        if measure.non_additive_dimension:
            function, time = "last", self._snapshot_time(table, measure, measure.non_additive_dimension, bool(where))
        fraction = Decimal(str(measure.percentile)) if agg == "percentile" else None
        formula = aggregate(self.builder, function, value, measure.name, fraction)
        tests = tuple(test for text in where for test in self._filters(table, measure, text, name))
        return Term((Part(formula, tests, time),), frozenset({table.id}), function.startswith(("sum", "count")))

    def _snapshot_time(self, table: Table, measure: dbt.Measure, rule: dbt.NonAdditive, is_filtered: bool) -> str:
        """The day by which the latest rows are chosen."""
        own = (measure.agg_time_dimension or table.model.agg_time_dimension or "").lower()
        if rule.window_groupings or rule.group_by:
            raise Unsupported("it takes each thing's last row within a period, where `series` would carry it forward")
        is_latest = (rule.window_agg or rule.window_choice).lower() == "max" and rule.name.lower() == own
        if is_filtered or not is_latest or (measure.agg or "").lower() != "sum":
            raise Unsupported("a non-additive measure can only be an unfiltered sum on the last day of its own time")
        field_id, value = _dimension(table, own)
        spec = self.builder.spec.tables[table.id]
        spec.time = spec.time or field_id
        day = self.builder.field(table.id, f"{field_id}_snapshot", cast(value.tree.copy(), "date"), DimensionSpec())
        return f"{table.id}.{day}"

    def _filters(self, table: Table, measure: dbt.Measure, template: str, name: str) -> list[Filter]:
        values: dict[str, Value] = {}

        def stand_in(call: re.Match[str]) -> str:
            values[key := f"jinja_{len(values)}"] = _referred(table, measure, call[1].strip())
            return key

        def link(node: exp.Column) -> Value:
            if node.name not in values:
                raise Unsupported(f"its filter names {node.name} without Dimension()")
            return values[node.name]

        return filters(self.builder, expressions.parse(_CALL.sub(stand_in, template)), link, name)


def _dimension(table: Table, name: str) -> tuple[str, Value]:
    if name.lower() not in table.dimensions:
        raise Unsupported(f"its time dimension {name} is missing, or was left out")
    return table.dimensions[name.lower()]


def _call(text: str) -> tuple[str, list[str], str | None]:
    """The kind, the entities and the name, and the grain of a call such as `Dimension('order__at').grain('day')`."""
    grain: str | None = None
    try:
        node = expression_in(text).body
        match node:
            case ast.Call(ast.Attribute(inner, "grain"), [ast.Constant(str(grain))], []):
                node = inner
        match node:
            case ast.Call(ast.Name("Dimension" | "TimeDimension" | "Entity" as kind), arguments, keywords):
                keys = ("name", "time_granularity_name", "entity_path")
                given = dict(zip(keys if kind == "TimeDimension" else keys[::2], arguments, strict=False))
                given |= {re.sub(r".*(dimension|entity)_name", "name", item.arg or ""): item.value for item in keywords}
                if given.keys() <= set(keys) and len(given) == len(arguments) + len(keywords):
                    values = {key: ast.literal_eval(item) for key, item in given.items()}
                    names = "__".join([*values.get("entity_path", ()), values["name"]]).lower().split("__")
                    grain = names.pop() if names[1:] and names[-1] in _GRAINS else values.get(keys[1], grain)
                    if grain is None or grain.lower() in _GRAINS:
                        return kind, names, grain
    except (SyntaxError, ValueError, TypeError, KeyError, AttributeError):
        pass
    raise Unsupported(f"a filter has nothing like {{{{ {text} }}}}")


def _referred(table: Table, measure: dbt.Measure, text: str) -> Value:
    kind, (*entities, name), grain = _call(text)
    if name == "metric_time":
        found = [_dimension(table, measure.agg_time_dimension or table.model.agg_time_dimension or name)[1]]
    else:
        reached = list(table.reach(entities, table.id)) if len(entities) <= _MAX_HOPS else []
        if kind == "Entity":
            found = [Value(path, t.id, t.entities[name][1]) for path, t in reached if name in t.entities]
        else:
            found = [replace(t.dimensions[name][1], path=path) for path, t in reached if name in t.dimensions]
    nearest = [value for value in found if value.path.count(".") == min(other.path.count(".") for other in found)]
    if len(nearest) != 1:
        raise Unsupported(f"its filter's {text} {'is ambiguous' if found else 'cannot be reached, or was left out'}")
    [value] = nearest
    if not value.is_time:
        return value
    day = sql("CAST(:x AS timestamp)", x=value.tree)
    return replace(value, tree=exp.Anonymous(this="DATE_TRUNC", expressions=[constant(grain or value.grain), day]))
