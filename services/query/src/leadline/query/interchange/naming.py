"""What imported things are called in questions."""

from collections.abc import Iterable

from leadline.query.semantic.schema import ModelSpec, Named
from leadline.query.semantic.vocabulary import singular


def spoken(name: str) -> str:
    return " ".join(name.replace("_", " ").split()) or name


def named(names: Iterable[str | None], description: str = "") -> Named:
    unique: dict[str, str] = {}
    for name in map(spoken, filter(None, names)):
        unique.setdefault(name.casefold(), name)
    return Named(names=list(unique.values()), description=description.strip())


def describe(item: Named, own_id: str, about: Named, is_new: bool) -> None:
    names = named([*([] if is_new else item.names or [own_id]), *about.names]).names
    item.names = [] if names == [spoken(own_id)] else names
    item.description = about.description or item.description


def _said(own_id: str, item: Named) -> list[str]:
    return item.names or [spoken(own_id)]


def untangle(spec: ModelSpec, tables: Iterable[str], metrics: list[str]) -> None:
    """Takes away the names that would make a question mean less than it says."""
    groups = {name.casefold() for key, table in spec.tables.items() for name in _said(key, table)}
    for table in map(spec.tables.__getitem__, tables):
        fields = table.dimensions | {key: item for key, item in table.measures.items() if item.aggregate == "none"}
        groups |= {name.casefold() for key, field in fields.items() for name in _said(key, field)}
        # "Store" is the store, with its name, and not the column that points to it.
        for join in table.joins.values():
            things = {singular(name.casefold()) for name in _said(join.table, spec.tables[join.table])}
            for field in (f for key, f in table.dimensions.items() if (f.column or key) in join.columns):
                field.names[1:] = [name for name in field.names[1:] if singular(name.casefold()) not in things]
    taken = {name.casefold() for key in metrics for name in _said(key, spec.metrics[key])}
    for key in metrics:
        # A metric named "sales by brand" would answer that question with one number.
        parts = {name: name.rpartition(" by ") for name in _said(key, spec.metrics[key])}
        if heads := {name: head for name, (head, _, tail) in parts.items() if head and tail.casefold() in groups}:
            names = [heads.get(name, name) for name in parts if heads.get(name, "").casefold() not in taken]
            spec.metrics[key].names = names or list(heads.values())
    for key in spec.metrics.keys() - metrics:
        spec.metrics[key].names = [name for name in spec.metrics[key].names if name.casefold() not in taken]
