"""From SQL aggregates, conditions and arithmetic to a metric's formula and filters."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal

from sqlglot import exp

from leadline.contracts.query import Filter, Operator
from leadline.query.compile.sql import cast
from leadline.query.draft.naming import has
from leadline.query.interchange.builder import Builder
from leadline.query.interchange.expressions import bare, conjuncts, number, only_when, substituted
from leadline.query.interchange.reading import Unsupported
from leadline.query.semantic.schema import Aggregation, DimensionSpec, MeasureSpec, MetricSpec, Named

_SIGNS: dict[type[exp.Expr], str] = {exp.Add: "+", exp.Sub: "-", exp.Mul: "*", exp.Div: "/"}
_ORDERED: dict[type[exp.Expr], Operator] = {exp.GT: "gt", exp.GTE: "gte", exp.LT: "lt", exp.LTE: "lte"}
_USUAL: dict[str, Aggregation] = {"sum": "sum", "last": "last"}
_MAX_PIECES = 400


@dataclass(frozen=True)
class Value:
    """An expression over the columns of one table, as reached from the rows that are measured."""

    path: str
    """Such as `orders.customer`."""
    table: str
    tree: exp.Expr
    is_time: bool = False
    grain: str = "day"


Link = Callable[[exp.Column], Value]


@dataclass(frozen=True)
class Part:
    formula: str
    filters: tuple[Filter, ...] = ()
    time: str | None = None


@dataclass(frozen=True)
class Term:
    """A formula, in which each aggregate still has its own filters and time."""

    pieces: tuple[str | Part, ...]
    tables: frozenset[str] = frozenset()
    is_total: bool = False
    """Whether it is 0 where there are no rows."""

    def within(self, start: str, end: str) -> "Term":
        return replace(self, pieces=(start, *self.pieces, end))


def arithmetic(tree: exp.Expr, operand: Callable[[exp.Expr], Term]) -> Term:
    """Division is exact and gives null for a zero divisor, so the casts and guards that SQL needs fall away."""
    tree = _without_guard(bare(tree))
    if (value := number(tree)) is not None:
        return Term((f"{value:f}" if abs(value.adjusted()) < 30 else str(value),))
    if isinstance(tree, exp.Neg):
        return replace(arithmetic(tree.this, operand).within("-(", ")"), is_total=False)
    if isinstance(tree, exp.Cast) and tree.to.is_type("decimal", "double", "float") and not tree.to.expressions:
        return arithmetic(tree.this, operand)
    if isinstance(tree, exp.Coalesce) and [number(other) for other in tree.expressions] == [0]:
        if not (term := arithmetic(tree.this, operand)).is_total:
            raise Unsupported("only a sum or a count can be 0 where it has no value")
        return term
    if type(tree) not in _SIGNS:
        return operand(tree)
    sign, right = _SIGNS[type(tree)], _uncast(tree.expression)
    is_guarded = sign == "/" and isinstance(right, exp.Nullif) and number(right.expression) == 0
    sides = [arithmetic(side, operand) for side in (tree.this, right.this if is_guarded else tree.expression)]
    a, b = (side.within("(", ")") if len(side.pieces) > 1 else side for side in sides)
    if len(a.pieces) + len(b.pieces) > _MAX_PIECES:
        raise Unsupported("its formula is too long")
    return Term((*a.pieces, f" {sign} ", *b.pieces), a.tables | b.tables)


def _uncast(tree: exp.Expr) -> exp.Expr:
    tree = bare(tree)
    is_widened = isinstance(tree, exp.Cast) and tree.to.is_type("decimal", "double") and not tree.to.expressions
    return _uncast(tree.this) if is_widened else tree


def _without_guard(tree: exp.Expr) -> exp.Expr:
    """CASE WHEN b <> 0 THEN a / b END is a / b."""
    match only_when(tree):
        case (exp.NEQ() as test, exp.Div() as ratio) if number(test.expression) == 0:
            return ratio if _uncast(test.this) == _uncast(ratio.expression) else tree
    return tree


def value_of(tree: exp.Expr, link: Link) -> Value | None:
    """None for a constant."""
    values = [link(node) for node in tree.find_all(exp.Column)]
    if len(paths := sorted({value.path for value in values})) > 1:
        raise Unsupported(f"one expression uses the columns of both {paths[0]} and {paths[1]}")
    if not values or isinstance(bare(tree), exp.Column):
        return values[0] if values else None
    return Value(paths[0], values[0].table, substituted(tree, lambda node: link(node).tree))


def aggregate(builder: Builder, function: str, value: Value, name: str, fraction: Decimal | None = None) -> str:
    """Adds the field that it needs, named after its column or else after `name`."""
    tree = bare(value.tree)
    name = tree.name if isinstance(tree, exp.Column) else f"{name}_value"
    if "." in value.path and function not in ("count", "count_distinct", "min", "max"):
        raise Unsupported(f"it would take a value of {value.table} once for each row that joins to it")
    is_constant = isinstance(tree, exp.Literal | exp.Star)
    if (function == "count" and is_constant) or (function == "sum" and number(tree) == 1):
        return f"count_rows({value.path})"
    may_be_time = value.is_time or has("time", re.split(r"[\W_]+", name)[-1:])
    # A model counts a time by its days.
    if function == "count_distinct" and (may_be_time or isinstance(tree, exp.Tuple)):
        tree, name = cast(tree.copy(), "text"), f"distinct_{name}"
    if function.startswith("count") or (value.is_time and function in ("min", "max")):
        field = _any_field(builder, replace(value, tree=tree), name)
    else:
        field = builder.field(value.table, name, tree, MeasureSpec(aggregate=_USUAL.get(function, "none")))
    return f"{function}({value.path}.{field}{f', {fraction}' if fraction is not None else ''})"


def _any_field(builder: Builder, value: Value, name: str) -> str:
    measure = builder.same_field(value.table, value.tree, MeasureSpec())
    return measure or builder.field(value.table, name, value.tree, DimensionSpec())


def filters(builder: Builder, condition: exp.Expr, link: Link, name: str) -> list[Filter]:
    """What a filter cannot say as exactly as SQL does becomes a yes-or-no dimension."""
    found = []
    for test in conjuncts(condition):
        if (value := value_of(test, link)) is None:
            raise Unsupported(f"the condition `{test.sql('postgres')[:200]}` tests no field")
        subject, tests = _simple(test)
        if tests and isinstance(subject, exp.Column) and not (tested := link(subject)).is_time:
            field = _any_field(builder, tested, tested.tree.name or f"{name}_condition")
        else:
            about = DimensionSpec(description=f"Whether {bare(value.tree).sql('postgres')}")
            field, tests = builder.field(value.table, f"{name}_condition", value.tree, about), [("in", ["true"])]
        found += [Filter(field=f"{value.path}.{field}", op=op, values=list(values)) for op, values in tests]
    return found


def _simple(test: exp.Expr) -> tuple[exp.Expr | None, list[tuple[Operator, list[str]]]]:
    is_negated = isinstance(test, exp.Not)
    test = bare(test.this) if is_negated else test
    is_negated ^= isinstance(test, exp.NEQ) or bool(test.args.get("negate"))
    if isinstance(test, exp.Column):
        return test, [("in", [str(not is_negated).lower()])]
    if isinstance(test, exp.Is) and isinstance(test.expression, exp.Null):
        return test.this, [("not_null" if is_negated else "is_null", [])]
    if type(test) in _ORDERED and not is_negated and (bound := number(test.expression)) is not None:
        return test.this, [(_ORDERED[type(test)], [str(bound)])]
    if isinstance(test, exp.EQ | exp.NEQ | exp.In):
        values = [_constant(item) for item in (test.expressions if isinstance(test, exp.In) else [test.expression])]
        if (known := [value for value in values if value is not None]) and known == values:
            # SQL's negations drop the rows with no value, and a model's keep them.
            return test.this, [("not_in", known), ("not_null", [])] if is_negated else [("in", known)]
    return None, []


def _constant(tree: exp.Expr) -> str | None:
    """None for text that may be a time, which a filter would compare by its day."""
    if isinstance(tree, exp.Boolean):
        return str(tree.this).lower()
    if tree.is_string:
        return None if re.match(r"\d{4}-\d", tree.name) else tree.name
    return None if (value := number(tree)) is None else str(value)


def add_metric(builder: Builder, name: str, term: Term, about: Named, tags: list[str] | None = None) -> Term:
    """A metric has one set of filters and one time, so parts that differ in these become metrics of their own."""
    parts = [piece for piece in term.pieces if isinstance(piece, Part)]
    if not parts:
        raise Unsupported("it aggregates nothing")
    shared = parts[0] if all((p.filters, p.time) == (parts[0].filters, parts[0].time) for p in parts) else Part("")
    own = [
        p for n, p in enumerate(parts) if p not in parts[:n] and (p.filters, p.time) != (shared.filters, shared.time)
    ]
    ids = [
        builder.metric(f"{name}_part_{n}", _metric(p.formula, p), Named(description=f"A part of {name}."))
        for n, p in enumerate(own, 1)
    ]
    texts = (p if isinstance(p, str) else ids[own.index(p)] if p in own else p.formula for p in term.pieces)
    metric_id = builder.metric(name, _metric("".join(texts), shared, tags), about)
    return replace(term, pieces=(Part(metric_id),))


def _metric(formula: str, part: Part, tags: list[str] | None = None) -> MetricSpec:
    return MetricSpec(formula=formula, filters=list(part.filters), time=part.time, tags=tags or [])
