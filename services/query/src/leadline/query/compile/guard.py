"""The allowlist for SQL that people write. A read-only transaction alone still lets functions do harm."""

from pathlib import Path

import sqlglot
from sqlglot import exp
from sqlglot.optimizer.normalize_identifiers import normalize_identifiers
from sqlglot.parsers.postgres import PostgresParser

from leadline.analysis.language import read_words

_ALLOWED = {kind: frozenset(text.split()) for kind, text in read_words(Path(__file__).parent / "allowed.yaml").items()}


_DIALECT = sqlglot.Dialect.get_or_raise("postgres")


class _Parser(PostgresParser):
    # PostgreSQL has no lambdas: in `f(x -> 'key')` the arrow reads JSON.
    LAMBDAS = {}


class Refused(ValueError):
    pass


def read_expression(text: str) -> exp.Expr:
    """A value computed from the columns of one row, and from nothing else."""
    try:
        [tree] = _Parser(dialect=_DIALECT).parse(_DIALECT.tokenize(text), text)
    except (sqlglot.errors.SqlglotError, ValueError, RecursionError):
        raise Refused("this is not one SQL expression") from None
    if tree is None:
        raise Refused("the SQL expression is empty")
    for node in tree.walk():
        _check(node, _ALLOWED["row_nodes"], _ALLOWED["row_functions"])
        node.comments = None
        if isinstance(node, exp.Column) and node.table:
            raise Refused(f"write {node.name} without its table; an expression sees only its own table")
    return normalize_identifiers(tree, dialect="postgres")


def _check(node: exp.Expr, nodes: frozenset[str], functions: frozenset[str]) -> None:
    if isinstance(node, exp.Anonymous):
        allowed = isinstance(node.this, str) and node.name.lower() in functions
    elif isinstance(node, exp.DataType):
        allowed = getattr(node.this, "name", "") in _ALLOWED["types"]
    else:
        allowed = type(node).__name__ in nodes
    if not allowed:
        raise Refused(f"{node.sql('postgres')[:60]} is not allowed here")
