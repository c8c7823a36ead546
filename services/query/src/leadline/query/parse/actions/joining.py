"""Putting parts together, and changing one among them."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from leadline.analysis.grammar import Action
from leadline.query.parse.parts import Hint, Part, Parts
from leadline.query.semantic.model import Model

ACTIONS: dict[str, Action] = {}
Function = TypeVar("Function", bound=Action)
T = TypeVar("T")


def action(function: Function) -> Function:
    ACTIONS[function.__name__] = function
    return function


def as_parts(value: Part | Parts) -> Parts:
    return value if isinstance(value, tuple) else (value,)


def changed(parts: Part | Parts, kind: type[T], change: Callable[[T], Part | None]) -> Parts | None:
    after = tuple(change(part) if isinstance(part, kind) else part for part in as_parts(parts))
    return None if None in after else cast(Parts, after)


@action
def together(model: Model, **parts: Part | Parts) -> Parts:
    return tuple(part for value in parts.values() for part in as_parts(value))


@action
def hint(model: Model, kind: Any, **parts: Part | Parts) -> Parts:
    return (Hint(kind), *together(model, **parts))
