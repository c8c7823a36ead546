"""From names and formulas to aggregates and conditions. Metrics use segments, and segments use metrics."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from typing import get_args

from leadline.analysis.expressions import expression_in
from leadline.contracts.query import Filter, Grain, Related
from leadline.query.compile import aggregates, journeys
from leadline.query.compile.conditions import ORDERED, as_number, field_test
from leadline.query.compile.formulas import (
    Aggregate,
    Behaviour,
    Condition,
    Declared,
    Derived,
    Formula,
    Membership,
    Threshold,
    aggregates_in,
    format_of,
    map_aggregates,
)
from leadline.query.compile.periods import date_period
from leadline.query.compile.references import joined_thing, nearest, only_one, resolve, resolve_time
from leadline.query.problems import Problem
from leadline.query.semantic.model import Metric, Model, Ref, Table
from leadline.query.semantic.names import Names

_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_OF_FIELDS = {name: name for name in (*aggregates.COUNTS, *aggregates.OF_MEASURES)}
_UNITS = ("seconds", "minutes", "hours")
_OF_METRICS = ("share", "running", "cumulative", "rolling", "average", "per", "count_with", *_UNITS)
_MAX_PARTS = 400


def resolve_metric(model: Model, text: str) -> Formula:
    return Resolver(model).metric(text)


def tables_of(model: Model, text: str) -> list[Table]:
    return list(dict.fromkeys(part.table for part in aggregates_in(resolve_metric(model, text))))


class Resolver:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._open: list[str] = []
        self._parts = 0

    def metric(self, text: str) -> Formula:
        """Formulas have Python's syntax, so its parser reads them. Nothing is ever evaluated."""
        try:
            tree = expression_in(text.strip())
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            raise Problem("bad_formula", name=text) from None
        formula = self._node(tree.body)
        if not any(aggregates_in(formula)):
            raise Problem("bad_formula", name=text)
        return formula

    def conditions(
        self, root: Table, filters: Iterable[Filter], related: Iterable[Related] = ()
    ) -> tuple[Condition, ...]:
        tests = [
            self._membership(root, item) if item.op.endswith("segment") else field_test(self.model, root, item)
            for item in filters
        ]
        return (*tests, *(self._behaviour(root, item) for item in related))

    def threshold(self, filter: Filter) -> Threshold:
        formula = self.metric(filter.field)
        if filter.op not in (*ORDERED, "in") or format_of(formula)[0] == "plain":
            raise Problem("wrong_operator", field=filter.field, op=filter.op)
        try:
            return Threshold(formula, filter.op, tuple(map(as_number, filter.values)))
        except ValueError:
            raise Problem("expects_number", field=filter.field, values=list(filter.values)) from None

    def _membership(self, root: Table, filter: Filter) -> Membership:
        if (segment := self.model.segments.get(filter.field)) is None:
            raise Problem("unknown_segment", name=filter.field)
        self._count_part()
        thing = resolve(self.model, root, segment.spec.table)
        with self._within(f"segment {segment.id}", segment.names):
            own = self.conditions(thing.table, segment.spec.filters, segment.spec.related)
        return Membership(segment, tuple(seen_from(item, thing) for item in own), filter.op == "in_segment")

    def _behaviour(self, root: Table, related: Related) -> Behaviour:
        is_own = related.rows == root.id and root.identity and (related.period or related.having)
        rows = Ref(root) if is_own else joined_thing(self.model, related.rows)
        having = tuple(map(self.threshold, related.having))
        for part in (part for test in having for part in aggregates_in(test.formula)):
            if part.table is not rows.root or part.needs_time or not part.is_plain:
                raise Problem("not_of_these_rows", table=rows.root)
            if part.of.field and part.of.field.measure and part.of.field.measure.currency:
                raise Problem("mixed_currencies", field=part.table.fields[part.of.field.measure.currency].names)
        if related.period:
            journeys.time_of(rows.root)
            date_period(related.period, self.model.clock(None))
        thing = resolve(self.model, root, rows.table.id)
        return Behaviour(
            thing, rows, related.exists, self.conditions(rows.root, related.filters), related.period, having
        )

    @contextmanager
    def _within(self, name: str, shown: Names | None = None) -> Iterator[None]:
        if name in self._open:
            raise Problem("circular_metric", name=shown or name)
        self._open.append(name)
        yield
        self._open.pop()

    def _count_part(self) -> None:
        self._parts += 1
        if self._parts > _MAX_PARTS:
            raise Problem("formula_too_long", limit=_MAX_PARTS)

    def _node(self, node: ast.expr) -> Formula:
        self._count_part()
        match node:
            case ast.Constant(value=int() | float() as number) if not isinstance(number, bool) and number < 1e30:
                return Decimal(str(number))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return aggregates.arithmetic("-", Decimal(0), self._node(operand))
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                return aggregates.arithmetic(_OPERATORS[type(op)], self._node(left), self._node(right))
            case ast.Name(id=name) if name in self.model.metrics:
                return self._declared(self.model.metrics[name], None)
            case ast.Name() | ast.Attribute():
                return self._by_default(ast.unparse(node))
            case ast.Call(func=ast.Name(id=name), args=[ast.Constant(value=int(number))], keywords=[]) if (
                name in self.model.metrics and not self.model.metrics[name].spec.formula
            ):
                return self._declared(self.model.metrics[name], number)
            case ast.Call(func=ast.Name(id=name), args=[first, *rest], keywords=[]):
                if formula := self._call(name.lower(), first, rest):
                    return formula
        raise Problem("bad_formula", name=ast.unparse(node))

    def _call(self, name: str, first: ast.expr, rest: list[ast.expr]) -> Formula | None:
        model = self.model
        match name, rest:
            case "percentile", [ast.Constant(value=int() | float() as fraction)] if 0 <= fraction <= 1:
                return aggregates.aggregate("percentile", only_one(model, ast.unparse(first)), Decimal(str(fraction)))
            case _, [] if name in _OF_FIELDS and name != "percentile":
                return aggregates.aggregate(_OF_FIELDS[name], only_one(model, ast.unparse(first)))
            case "running", []:
                return aggregates.windowed(self._node(first), "running")
            case "cumulative", []:
                return aggregates.windowed(self._node(first), "cumulative")
            case "rolling", [ast.Constant(value=int(days))] if 0 < days <= 3660:
                return aggregates.windowed(self._node(first), days)
            case "average", [ast.Name(id=unit)] if unit in get_args(Grain):
                subject = self._node(first)
                return Derived("average", subject, aggregates.for_each(subject, unit), unit)  # type: ignore[arg-type]
            case _, [] if name in _UNITS:
                return aggregates.in_unit(self._node(first), name)
            case "per", [thing]:
                return aggregates.per_thing(self._node(first), only_one(model, ast.unparse(thing)))
            case "count_with", [total, ast.Constant(value=int() | float() as least)] if 0 < least < 1e30:
                return aggregates.count_with(
                    only_one(model, ast.unparse(first)), self._node(total), Decimal(str(least))
                )
            case "share", fields:
                names = [ast.unparse(field) for field in fields]
                return aggregates.share(
                    self._node(first), lambda root: frozenset(resolve(model, root, n) for n in names)
                )
        if name not in (*_OF_FIELDS, *_OF_METRICS):
            raise Problem("unknown_function", name=name, options=[*_OF_FIELDS, *_OF_METRICS])
        return None

    def _declared(self, metric: Metric, number: int | None) -> Formula:
        spec = metric.spec
        with self._within(metric.id):
            if spec.formula is None:
                return journeys.resolve(metric, number, self)
            formula = self.metric(spec.formula)

            def refine(part: Aggregate) -> Aggregate:
                time = resolve_time(self.model, part.table, spec.time) if spec.time else part.time
                return replace(
                    part, conditions=(*part.conditions, *self.conditions(part.table, spec.filters)), time=time
                )

            formula = map_aggregates(formula, refine)
        return Declared(metric, aggregates.for_each(formula, spec.per) if spec.per else formula)

    def _by_default(self, name: str) -> Aggregate:
        try:
            ref = only_one(self.model, name)
        except Problem:
            if near := nearest(name, self.model.metrics):
                raise Problem("unknown_metric_near", name=name, near=near) from None
            raise
        if (function := aggregates.default_function(ref) if ref.field else "count") is None:
            raise Problem("no_default_aggregate", field=ref)
        return aggregates.aggregate(function, ref)


def seen_from(condition: Condition, thing: Ref) -> Condition:
    """A condition on a thing, as one on the rows that point to it."""

    def move(ref: Ref) -> Ref:
        return Ref(thing.root, (*thing.path, *ref.path), ref.field)

    match condition:
        case Membership():
            return replace(condition, conditions=tuple(seen_from(item, thing) for item in condition.conditions))
        case Behaviour():
            return replace(condition, thing=move(condition.thing))
    return replace(condition, ref=move(condition.ref))
