"""From a metric's name or formula to arithmetic over aggregates, each of one table."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from leadline.contracts.query import Grain
from leadline.contracts.results import Format
from leadline.query.compile.conditions import Condition, resolve_filter
from leadline.query.compile.references import candidates, resolve_time
from leadline.query.problems import Problem
from leadline.query.semantic.binding import nearest
from leadline.query.semantic.model import Metric, Model, Ref, Table

Function = Literal["count", "count_rows", "count_distinct", "sum", "avg", "min", "max", "median", "last"]

_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_OF_MEASURES: tuple[Function, ...] = ("sum", "avg", "min", "max", "median", "last")
_DEFAULTS: dict[str, Function] = {"sum": "sum", "average": "avg", "last": "last"}
_MAX_PARTS = 200


@dataclass(frozen=True)
class Aggregate:
    function: Function
    of: Ref
    """Its root is the table whose rows are aggregated."""
    conditions: tuple[Condition, ...] = ()
    time: Ref | None = None
    per: Grain | None = None
    """Computed for each such unit of time, and averaged over longer ones."""

    @property
    def table(self) -> Table:
        return self.of.root

    @property
    def counts_rows(self) -> bool:
        """Things are counted by their key, unless the database guarantees one row for each."""
        table = self.table
        is_one_each = not table.identity or table.keeps_unique(table.identity)
        return self.function == "count_rows" or (self.of == Ref(table) and is_one_each)

    @property
    def is_zero_without_rows(self) -> bool:
        return self.function in ("count", "count_rows", "count_distinct", "sum")


@dataclass(frozen=True)
class Arithmetic:
    operator: str
    left: "Formula"
    right: "Formula"


@dataclass(frozen=True)
class Declared:
    """A metric of the model, kept as such so that it can be named and explained."""

    metric: Metric
    formula: "Formula"


Formula = Aggregate | Arithmetic | Declared | Decimal


def aggregates_in(formula: Formula) -> Iterator[Aggregate]:
    match formula:
        case Aggregate():
            yield formula
        case Arithmetic():
            yield from aggregates_in(formula.left)
            yield from aggregates_in(formula.right)
        case Declared():
            yield from aggregates_in(formula.formula)


def map_aggregates(formula: Formula, change: Callable[[Aggregate], Aggregate]) -> Formula:
    match formula:
        case Aggregate():
            return change(formula)
        case Arithmetic(operator, left, right):
            return Arithmetic(operator, map_aggregates(left, change), map_aggregates(right, change))
        case Declared(metric, inner):
            return Declared(metric, map_aggregates(inner, change))
    return formula


def format_of(formula: Formula) -> tuple[Format, str | None]:
    """How to show its values, and their unit."""
    match formula:
        case Declared(metric, inner):
            format, unit = format_of(inner)
            return metric.spec.format or format, metric.spec.unit or (None if metric.spec.format == "percent" else unit)
        case Aggregate(function, Ref(field=field)) if field and function in _OF_MEASURES:
            if field.storage:
                return "plain", None
            return (field.measure.format, field.measure.unit) if field.measure else ("number", None)
        case Arithmetic(operator, left, right) if operator != "/" or format_of(right) == ("number", None):
            return format_of(right if format_of(left) == ("number", None) and operator != "/" else left)
    return "number", None


def resolve_metric(model: Model, text: str) -> Formula:
    formula = _Reader(model).read(text)
    if not any(aggregates_in(formula)):
        raise Problem("bad_formula", name=text)
    return formula


class _Reader:
    """Formulas have Python's syntax, so its parser reads them. Nothing is ever evaluated."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._open: list[str] = []
        self._parts = 0

    def read(self, text: str) -> Formula:
        try:
            tree = ast.parse(text.strip(), mode="eval")
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            raise Problem("bad_formula", name=text) from None
        return self._node(tree.body)

    def _node(self, node: ast.expr) -> Formula:
        self._parts += 1
        if self._parts > _MAX_PARTS:
            raise Problem("formula_too_long", limit=_MAX_PARTS)
        match node:
            case ast.Constant(value=int() | float() as number) if not isinstance(number, bool) and number < 1e30:
                return Decimal(str(number))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return self._arithmetic("-", Decimal(0), self._node(operand))
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                return self._arithmetic(_OPERATORS[type(op)], self._node(left), self._node(right))
            case ast.Name(id=name) if name in self._model.metrics:
                return self._declared(self._model.metrics[name])
            case ast.Name() | ast.Attribute():
                return self._by_default(ast.unparse(node))
            case ast.Call(func=ast.Name(id=function), args=[ast.Name() | ast.Attribute() as argument], keywords=[]):
                return aggregate(function.lower(), self._one_field(ast.unparse(argument)))
        raise Problem("bad_formula", name=ast.unparse(node))

    def _arithmetic(self, operator: str, left: Formula, right: Formula) -> Arithmetic:
        if "plain" in (format_of(left)[0], format_of(right)[0]):
            raise Problem("arithmetic_on_time")
        return Arithmetic(operator, left, right)

    def _declared(self, metric: Metric) -> Declared:
        if metric.id in self._open:
            raise Problem("circular_metric", name=metric.id)
        self._open.append(metric.id)
        formula, spec = self.read(metric.spec.formula), metric.spec
        self._open.pop()

        def refine(part: Aggregate) -> Aggregate:
            if spec.per and not part.is_zero_without_rows:
                raise Problem("cannot_average", metric=metric.names)
            conditions = (resolve_filter(self._model, part.table, item) for item in spec.filters)
            time = resolve_time(self._model, part.table, spec.time) if spec.time else part.time
            return replace(part, conditions=(*part.conditions, *conditions), time=time, per=spec.per or part.per)

        return Declared(metric, map_aggregates(formula, refine))

    def _by_default(self, name: str) -> Aggregate:
        try:
            ref = self._one_field(name)
        except Problem as problem:
            if near := nearest(name, self._model.metrics):
                raise Problem("unknown_metric_near", name=name, near=near) from None
            raise problem from None
        if ref.field is None:
            return aggregate("count", ref)
        if (function := default_function(ref)) is None:
            raise Problem("no_default_aggregate", field=ref)
        return aggregate(function, ref)

    def _one_field(self, name: str) -> Ref:
        options = candidates(self._model, name)
        if len(options) > 1:
            raise Problem("ambiguous_field", name=name, options=[ref.name for ref in options])
        return options[0]


def default_function(ref: Ref) -> Function | None:
    return _DEFAULTS.get(ref.field.measure.aggregate) if ref.field and ref.field.measure else None


def aggregate(function: str, ref: Ref) -> Aggregate:
    """Refuses every aggregate whose result would look right and be wrong."""
    field, time = ref.field, ref.root.time
    if function == "count_rows" and ref == Ref(ref.root):
        return Aggregate("count_rows", ref, time=time)
    if function in ("count", "count_distinct"):
        if field is None and ref.path and not ref.table.identity:
            raise Problem("no_identity", table=ref.table)
        # Through a join, a count is of the things joined to, each once.
        distinct = bool(ref.path) if field is None else function == "count_distinct"
        return Aggregate("count_distinct" if distinct else "count", ref, time=time)
    known = next((name for name in _OF_MEASURES if name == {"average": "avg"}.get(function, function)), None)
    if known is None:
        raise Problem("unknown_function", name=function, options=["count", "count_distinct", *_OF_MEASURES])
    if field and known in ("min", "max") and (field.is_number or field.storage):
        return Aggregate(known, ref, time=time)
    if not (field and field.measure):
        raise Problem("not_a_measure", field=ref)
    if ref.path:
        raise Problem("would_repeat", field=ref, table=ref.root)
    if repeats := field.measure.repeats_within:
        raise Problem("repeated_measure", field=ref, within=ref.table.fields[repeats].names)
    if known == "sum" and field.measure.aggregate == "last":
        known = "last"
    return Aggregate(known, ref, time=time)
