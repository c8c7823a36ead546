"""What the names in written SQL stand for, as far as the guard must know."""

from collections.abc import Iterable, Iterator

from sqlglot import exp

from leadline.query.compile.guard import Refused
from leadline.query.compile.sql import name


def sources_of(query: exp.Expr) -> Iterator[exp.Expr]:
    """What stands in a FROM clause, also within bracketed joins."""
    clauses = [query.args.get("from_"), *(query.args.get("joins") or [])]
    for source in (clause.this for clause in clauses if clause):
        yield from _unbracketed(source)


def _unbracketed(source: exp.Expr) -> Iterator[exp.Expr]:
    inner = source.this
    if isinstance(source, exp.Subquery) and not source.alias and not isinstance(inner, exp.Select | exp.SetOperation):
        yield from _unbracketed(inner)
    elif isinstance(source, exp.Subquery) and _is_join(inner):
        raise Refused("a bracketed join cannot have a name; select from it instead")
    else:
        yield source
    yield from sources_of(source)


def _is_join(node: exp.Expr) -> bool:
    while isinstance(node, exp.Subquery) and not node.args.get("joins"):
        node = node.this
    return not isinstance(node, exp.Select | exp.SetOperation | exp.Values)


def label_of(source: exp.Expr) -> str:
    if source.alias or isinstance(source.this, exp.Identifier):
        return source.alias or source.name
    call = source if isinstance(source, exp.Unnest) else source.this
    return call.sql("postgres").partition("(")[0].lower() if call else ""


class Columns:
    """`x.name` calls the function `name` on x if x has no such column, so each such column must be known."""

    def __init__(self, origins: dict[int, exp.CTE | list[str]]) -> None:
        """For each table's node, by its id, the CTE that it names or the columns that it has."""
        self._origins = origins
        self._known: dict[int, set[str]] = {}

    def require_known(self, tree: exp.Query) -> None:
        if any(node.db and id(node) not in self._origins for node in tree.find_all(exp.Table)):
            raise Refused("a function cannot be given with its schema")
        for node in list(tree.find_all(exp.Column)):
            node.set("catalog", None)
            node.set("db", None)
            if node.table and not node.is_star:
                sources = list(_meant_by(node))
                if not sources or any(node.name not in self._of(source) for source in sources):
                    raise Refused(f"there is no column {node.table}.{node.name}")

    def _of(self, source: exp.Expr) -> set[str]:
        if id(source) not in self._known:
            self._known[id(source)] = set(self._find(source))
        return self._known[id(source)]

    def _find(self, source: exp.Expr) -> Iterable[str]:
        """It may leave a column out, and never names one that is not there."""
        call = source.this if isinstance(source, exp.Table | exp.Lateral) else source
        if listed := source.alias_column_names:
            ordinal = call.args.get("offset") if isinstance(call, exp.Unnest) else None
            return [*listed, *([ordinal.name] if isinstance(ordinal, exp.Identifier) else [])]
        if (origin := self._origins.get(id(source))) is not None:
            return origin if isinstance(origin, list) else self._of(origin)
        if isinstance(source, exp.Select):
            return [label for item in source.expressions for label in self._outputs(item, source)]
        if isinstance(call, exp.Func):
            # A function's column has no certain name until the statement gives it one.
            label = "value" if call.name.lower().startswith("jsonb_array_elements") else label_of(source)
            source.set("alias", exp.TableAlias(this=name(label_of(source)), columns=[name(label)]))
            return [label]
        return self._of(source.this) if isinstance(source.this, exp.Query) else []

    def _outputs(self, item: exp.Expr, query: exp.Select) -> Iterable[str]:
        if isinstance(item, exp.Star | exp.Column) and item.is_star:
            sources = (source for source in sources_of(query) if item.text("table") in ("", label_of(source)))
            return [label for source in sources for label in self._of(source)]
        return [item.alias_or_name] if isinstance(item, exp.Alias | exp.Column) else []


def _meant_by(node: exp.Column) -> Iterator[exp.Expr]:
    """Within FROM a table may not be in sight yet, and its name then means one further out."""
    path: list[exp.Expr] = [node]
    while parent := path[-1].parent:
        if isinstance(parent, exp.Select) and path[-1].arg_key != "with_":
            sources = list(sources_of(parent))
            # A subquery in FROM sees nothing beside it, unless it is LATERAL.
            is_apart = any(isinstance(s, exp.Subquery) and s.this is step for s in sources for step in path)
            found = [source for source in sources if label_of(source) == node.table and not is_apart]
            yield from found
            if found and path[-1].arg_key not in ("from_", "joins"):
                return
        path.append(parent)
