"""What a metric is best split by: dimensions, things such as customers, and the metrics that it is made of."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from leadline.contracts.breakdown import Factors
from leadline.query.compile.check import Checked, Group, check
from leadline.query.compile.formulas import (
    Aggregate,
    Arithmetic,
    Declared,
    FieldTest,
    Formula,
    adds_up,
    aggregates_in,
    core,
)
from leadline.query.compile.references import shortest_name
from leadline.query.compile.resolver import Resolver
from leadline.query.problems import Problem
from leadline.query.semantic.model import Ref
from leadline.query.semantic.vocabulary import suggests

MAX_DIMENSIONS = 8
_MAX_THINGS = 3
_MAX_TRIED = 40
_MAX_FACTORS = 4
_FEW_VALUES = 50
_ROLES: dict[str, tuple[Literal["times", "plus"], Literal["times", "over", "plus", "minus"]]] = {
    "*": ("times", "times"),
    "/": ("times", "over"),
    "+": ("plus", "plus"),
    "-": ("plus", "minus"),
}


def group_named(checked: Checked, name: str) -> Group:
    return check(checked.query.model_copy(update={"dimensions": [name]}), checked.model, checked.clock).groups[0]


def _reached(checked: Checked) -> list[Ref]:
    """Every thing and dimension that the first measured table leads to, the nearest first."""
    root = next(iter(checked.conditions))
    return [
        Ref(root, path, field)
        for table, paths in root.routes.items()
        for path in paths[:2]
        for field in (None, *table.fields.values())
        if not (field and (field.measure or field.storage or field.part_of))
    ]


def _usable(checked: Checked, refs: list[Ref]) -> Iterator[Group]:
    """Those that every measured table can be grouped by."""
    for ref in refs[:_MAX_TRIED]:
        for name in (shortest_name(checked.model, [ref]) or ref.name, *([ref.field.id] if ref.field else [])):
            with suppress(Problem):
                if (group := group_named(checked, name)).ref == ref:
                    yield group
                    break


def dimensions(checked: Checked, named: list[Group]) -> list[Group]:
    """Those with few values first, and of those the usual ones."""
    everywhere = set.intersection(*({*part.conditions, *checked.conditions[part.table]} for part in checked.aggregates))
    fixed = {test.ref for test in everywhere if isinstance(test, FieldTest) and test.op == "in" and not test.values[1:]}
    ranks = {
        ref: (len(ref.field.facts.values) > _FEW_VALUES, not suggests("usual_breakdown", ref.field.names.full[0]))
        for ref in _reached(checked)
        if ref.field and not ref.field.identifies and ref not in {*fixed, *(group.ref for group in named)}
        if ref.field.facts.repeats or ref.field.order or ref.field.kind == "boolean" or _is_a_short_list(ref)
    }
    others = _usable(checked, sorted(ranks, key=ranks.__getitem__))
    return named + [group for group, _ in zip(others, range(MAX_DIMENSIONS - len(named)), strict=False)]


def _is_a_short_list(ref: Ref) -> bool:
    """Such as the names in a table of categories, each of which many measured rows point to."""
    field = ref.field
    return bool(ref.path and field and field is ref.table.display and 0 < len(field.facts.values) <= _FEW_VALUES)


def amount_of(name: str, formula: Formula) -> str | None:
    """The sum that the metric is, or is a ratio of. Only an amount can be due to a few: each adds one to a count."""
    match formula.formula if isinstance(formula, Declared) else formula:
        case _ if adds_up(formula):
            return name if any(part.function == "sum" for part in aggregates_in(formula)) else None
        case Arithmetic("/", Declared() as top, _):
            return amount_of(top.metric.id, top)
        case Arithmetic("/", Aggregate("sum", ref, ()), _) | Aggregate("avg", ref, ()):
            return f"sum({ref.name})"
    return None


def things(checked: Checked) -> list[Group]:
    refs = [
        ref
        for ref in _reached(checked)
        if (ref.field.identifies and not ref.path and ref.field is not ref.table.display if ref.field else ref.identity)
    ]
    return list(_usable(checked, sorted(refs, key=lambda ref: ref == Ref(ref.root))))[:_MAX_THINGS]


def factors(checked: Checked, name: str, formula: Formula) -> Factors | None:
    """Those that its formula names, or else the longest chain of the model's ratios that ends in it."""
    inner = formula.formula if isinstance(formula, Declared) else formula
    if isinstance(inner, Arithmetic) and isinstance(inner.left, Declared) and isinstance(inner.right, Declared):
        return Factors(metrics=[inner.left.metric.id, inner.right.metric.id], roles=list(_ROLES[inner.operator]))
    chain = _chain(name, _ratios(checked))
    if (
        not chain[1:]
        and isinstance(part := core(formula), Aggregate)
        and part.function == "sum"
        and not part.conditions
    ):
        chain = [f"count({part.table.id})", f"({name}) / count({part.table.id})"]
    return Factors(metrics=chain, roles=["times"] * len(chain)) if chain[1:] else None


def _ratios(checked: Checked) -> list[tuple[str, str, str]]:
    """Each with its numerator and its denominator."""
    ratios = []
    for metric in checked.model.metrics.values():
        if "/" in (metric.spec.formula or ""):
            with suppress(Problem):
                match Resolver(checked.model).metric(metric.id):
                    case Declared(_, Arithmetic("/", Declared(top), Declared(bottom))):
                        ratios.append((metric.id, top.id, bottom.id))
    return ratios


def _chain(name: str, ratios: list[tuple[str, str, str]], most: int = _MAX_FACTORS) -> list[str]:
    longer = [[*_chain(bottom, ratios, most - 1), ratio] for ratio, top, bottom in ratios if top == name and most > 1]
    return max(longer, key=len, default=[name])
