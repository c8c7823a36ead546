"""Reading arithmetic with Python's own parser. Nothing is ever run."""

import ast
import threading

_PARSING = threading.RLock()


def expression_in(text: str) -> ast.Expression:
    """Python 3.11 keeps one depth count for all threads, and raises SystemError if two of them parse at once."""
    with _PARSING:
        return ast.parse(text, mode="eval")
