"""A metric that is defined by way of itself, as in "define revenue as revenue minus refunds"."""

import ast
from collections.abc import Iterator

from leadline.analysis.expressions import expression_in
from leadline.analysis.language import Say
from leadline.contracts.errors import NotUnderstood
from leadline.query.compile import aggregates
from leadline.query.draft.naming import identifier
from leadline.query.semantic.names import Names
from leadline.query.semantic.schema import MetricSpec, ModelSpec


def build_on(before: MetricSpec, key: str, written: list[str], spec: ModelSpec, say: Say) -> None:
    """In the formulas just written, the metric's own name means what it meant until now."""
    label, earlier = Names.of(key, before).label(say.language), ""
    if before.formula and not (before.filters or before.time or before.per):
        earlier = f"({before.formula})"
    for metric in [spec.metrics[name] for name in written]:
        if not (tree := _parsed(metric)):
            continue
        for name in _metrics_in(tree):
            if name.id == key:
                if not earlier:
                    earlier = identifier(f"earlier {key}", spec.metrics)
                    names = {"names": [say("earlier_name", name=label)], "short_names": []}
                    spec.metrics[earlier] = before.model_copy(update=names)
                name.id = earlier
                metric.formula = ast.unparse(expression_in(ast.unparse(tree)))
            elif name.id not in written and key in _needs(name.id, spec, set()):
                other = Names.of(name.id, spec.metrics[name.id]).label(say.language)
                raise NotUnderstood(say("depends_on_it", name=label, other=other))


def _parsed(metric: MetricSpec) -> ast.expr | None:
    try:
        return expression_in(metric.formula or "").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _metrics_in(node: ast.AST | None) -> Iterator[ast.Name]:
    match node:
        case ast.Name():
            yield node
        case ast.BinOp() | ast.UnaryOp():
            for child in ast.iter_child_nodes(node):
                yield from _metrics_in(child)
        case ast.Call(ast.Name(name), [first, *_]) if name not in (*aggregates.COUNTS, *aggregates.OF_MEASURES):
            yield from _metrics_in(first)


def _needs(key: str, spec: ModelSpec, found: set[str]) -> set[str]:
    if key in spec.metrics and key not in found:
        found.add(key)
        for name in _metrics_in(_parsed(spec.metrics[key])):
            _needs(name.id, spec, found)
    return found
