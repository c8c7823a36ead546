"""The allowlist for SQL that people and models write. A read-only transaction still lets functions do harm."""

from pathlib import Path

import sqlglot
from sqlglot import TokenType, exp
from sqlglot.optimizer.normalize_identifiers import normalize_identifiers
from sqlglot.parsers.postgres import PostgresParser

from leadline.analysis.language import read_words

_ALLOWED = {kind: frozenset(text.split()) for kind, text in read_words(Path(__file__).parent / "allowed.yaml").items()}
_DIALECT = sqlglot.Dialect.get_or_raise("postgres")
_MAX_DEPTH = 150


class _Parser(PostgresParser):
    # PostgreSQL has no lambdas: in `f(x -> 'key')` the arrow reads JSON.
    LAMBDAS = {TokenType.FARROW: PostgresParser.LAMBDAS[TokenType.FARROW]}
    # Left as they are written, since sqlglot's own versions of these mean something slightly different.
    FUNCTIONS = {name: build for name, build in PostgresParser.FUNCTIONS.items() if name not in ("TO_CHAR", "LOG10")}


class Refused(ValueError):
    pass


def read_expression(text: str) -> exp.Expr:
    """A value computed from the columns of one row, and from nothing else."""
    tree = _read(text, _ALLOWED["row_nodes"], _ALLOWED["row_functions"])
    for node in tree.find_all(exp.Column):
        if node.table:
            raise Refused(f"write {node.name} without its table; an expression sees only its own table")
    return tree


def read_select(text: str) -> exp.Query:
    tree = _read(
        text, _ALLOWED["row_nodes"] | _ALLOWED["query_nodes"], _ALLOWED["row_functions"] | _ALLOWED["query_functions"]
    )
    if not isinstance(tree, exp.Query):
        raise Refused("only a SELECT can be run")
    return tree


def parse_unchecked(text: str) -> exp.Expr:
    try:
        trees = [tree for tree in _Parser(dialect=_DIALECT).parse(_DIALECT.tokenize(text), text) if tree]
    except sqlglot.ParseError as error:
        place = error.errors[0] if error.errors else {}
        raise Refused(
            f"it cannot be parsed near '{place.get('highlight', '')}' in line {place.get('line', 1)}"
        ) from None
    except (sqlglot.errors.SqlglotError, ValueError, RecursionError):
        raise Refused("it cannot be parsed") from None
    trees = [tree for tree in trees if not isinstance(tree, exp.Semicolon)]
    if len(trees) != 1:
        raise Refused("there must be exactly one statement")
    return trees[0]


def _read(text: str, nodes: frozenset[str], functions: frozenset[str]) -> exp.Expr:
    tree = parse_unchecked(text)
    waiting = [(tree, 0)]
    while waiting:
        node, depth = waiting.pop()
        if depth > _MAX_DEPTH:
            raise Refused("it is nested too deeply")
        _check(node, nodes, functions)
        node.comments = None
        waiting += [(child, depth + 1) for child in node.iter_expressions()]
    return normalize_identifiers(tree, dialect="postgres")


def _check(node: exp.Expr, nodes: frozenset[str], functions: frozenset[str]) -> None:
    if isinstance(node, exp.Anonymous):
        allowed = isinstance(node.this, str) and node.name.lower() in functions
    elif isinstance(node, exp.DataType):
        allowed = getattr(node.this, "name", "") in _ALLOWED["types"]
    elif isinstance(node, exp.Var):
        # A unit is written out unquoted, so it must not be able to carry SQL.
        allowed = node.name.replace("_", "").isalpha() and node.name.isascii()
    else:
        allowed = type(node).__name__ in nodes
    if not allowed:
        what = node.name if isinstance(node, exp.Anonymous | exp.Var) else node.key.upper()
        raise Refused(f"{what if not isinstance(node, exp.DataType) else 'that type'} is not allowed")
