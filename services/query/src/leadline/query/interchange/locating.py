"""Pointing imported tables and columns at the data, where other tools spell them less exactly."""

from collections.abc import Collection, Iterable

from sqlglot import exp

from leadline.query.compile.guard import Refused
from leadline.query.compile.sql import column
from leadline.query.interchange.expressions import substituted
from leadline.query.semantic.binding import expression_of
from leadline.query.semantic.schema import FieldSpec, ModelSpec, TableSpec
from leadline.query.sources.catalog import Catalog

Location = tuple[str, str]
ANY_SCHEMA = "*"
_MAX_SQL = 1000
_MAX_NESTING = 8


def matches(wanted: Location, known: Collection[Location]) -> list[Location]:
    """Exactly, or else in any case, or else in any schema."""
    if wanted in known:
        return [wanted]
    alike = sorted(place for place in known if place[1].casefold() == wanted[1].casefold())
    return [place for place in alike if place[0].casefold() == wanted[0].casefold()] or alike


def locate(spec: ModelSpec, catalog: Catalog, waiting: Iterable[str]) -> tuple[list[str], list[str]]:
    """Changes these tables of `spec`. Returns those that were found, and notes."""
    waiting = [name for name in waiting if name in spec.tables]
    # A second way into a table would get round the rules of the first.
    guarded = {table.location(name) for name, table in spec.tables.items() if name not in waiting}
    columns: dict[str, list[str]] = {}
    moved: dict[str, list[str]] = {}
    notes = []
    for name in waiting:
        table = spec.tables[name]
        wanted = table.location(name)
        found = [place for place in matches(wanted, catalog) if place == wanted or place not in guarded]
        if len(found) > 1:
            notes.append(f"{name} could be {' or '.join(map('.'.join, found))}. Give it its `schema` and `table`.")
        elif found:
            [(table.schema_name, own)] = found
            table.table = None if own == name else own
            columns[name] = [item.name for item in catalog[found[0]].columns]
            if table.schema_name != wanted[0]:
                moved.setdefault(table.schema_name, []).append(name)
    for name, table in spec.tables.items():
        for join in table.joins.values():
            own_side, far_side = (table, columns.get(name)), (spec.tables.get(join.table), columns.get(join.table))
            join.columns = {_column(a, *own_side): _column(b, *far_side) for a, b in join.columns.items()}
    for name, known in columns.items():
        table = spec.tables[name]
        table.key = [_column(key, table, known) for key in table.key]
        for field_id, field in (table.dimensions | table.measures).items():
            _respell(field_id, field, table, known)
    return list(columns), notes + [f"Found in schema {schema}: {', '.join(names)}." for schema, names in moved.items()]


def _column(name: str, table: TableSpec | None, known: list[str] | None) -> str:
    found = _meaning(name, table, known) if table and known else None
    return found.name if isinstance(found, exp.Column) else name


def _meaning(name: str, table: TableSpec, known: list[str], within: tuple[str, ...] = ()) -> exp.Expr:
    """The column of that name, or else the field."""
    alike = [name] if name in known else [other for other in known if other.casefold() == name.casefold()]
    key = name.casefold()
    field = (table.dimensions | table.measures).get(key)
    if alike or field is None or key in within or len(within) > _MAX_NESTING:
        return column(alike[0] if len(alike) == 1 else name)
    tree = substituted(expression_of(key, field), lambda node: _meaning(node.name, table, known, (*within, key)))
    if len(tree.sql()) > _MAX_SQL:
        raise Refused("it is too long")
    return tree


def _respell(field_id: str, field: FieldSpec, table: TableSpec, known: list[str]) -> None:
    """What cannot be mended stays as it is, for the check to name."""
    try:
        old = expression_of(field_id, field)
        if all(node.name in known for node in old.find_all(exp.Column)):
            return
        new = substituted(old, lambda node: _meaning(node.name, table, known, (field_id,)))
    except Refused:
        return
    if isinstance(new, exp.Column):
        field.column, field.sql = None if new.name == field_id else new.name, None
    elif len(text := new.sql("postgres", identify=True)) <= _MAX_SQL:
        field.column, field.sql = None, text
