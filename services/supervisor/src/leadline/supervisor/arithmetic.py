"""Arithmetic on decimals. An expression is walked as a tree, and never evaluated as code."""

import ast
import decimal
import operator
from collections.abc import Callable
from decimal import Decimal

from leadline.analysis.expressions import expression_in
from leadline.analysis.tokens import normalise
from leadline.contracts.errors import InvalidInput

_CONTEXT = decimal.Context(
    prec=34,
    rounding=decimal.ROUND_HALF_UP,
    Emax=300,
    Emin=-300,
    traps=[decimal.InvalidOperation, decimal.DivisionByZero, decimal.Overflow],
)
_OPERATORS: dict[type, Callable[..., Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[..., Decimal]] = {
    "abs": abs,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "sqrt": Decimal.sqrt,
    "round": lambda value, places=0: value.quantize(Decimal(1).scaleb(-int(places))),
}
_ALLOWED = f"Use numbers without separators, + - * / **, brackets, and {', '.join(_FUNCTIONS)}."


def calculate(expression: str) -> Decimal:
    text = " ".join(normalise(expression).replace("×", "*").replace("÷", "/").replace("^", "**").split())

    def value(node: ast.expr) -> Decimal:
        match node:
            case ast.Constant(value=int() | float() as number) if not isinstance(number, bool):
                # From its digits, which a float would not keep.
                return +Decimal(ast.get_source_segment(text, node) or "")
            case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
                return _OPERATORS[type(op)](value(operand))
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                return _OPERATORS[type(op)](value(left), value(right))
            case ast.Call(ast.Name(name), arguments, []) if name in _FUNCTIONS:
                return _FUNCTIONS[name](*map(value, arguments))
        raise InvalidInput(f"'{ast.unparse(node)[:80]}' is not arithmetic. {_ALLOWED}")

    try:
        with decimal.localcontext(_CONTEXT):
            if not (result := value(expression_in(text).body)).is_finite():
                raise ZeroDivisionError
            return result.normalize() + 0
    except ZeroDivisionError:
        raise InvalidInput("The expression divides by zero.") from None
    except ArithmeticError:
        raise InvalidInput("The expression has no value, or one that is too large.") from None
    except (SyntaxError, TypeError, ValueError, RecursionError, MemoryError):
        raise InvalidInput(f"The expression cannot be read. {_ALLOWED}") from None
