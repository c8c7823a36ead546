"""A query with no metrics as SQL: a table's rows, or the different values of some dimensions."""

from sqlglot import exp

from leadline.query.compile.check import TIME, Checked
from leadline.query.compile.expressions import holds, sort_key
from leadline.query.compile.grouped import positions
from leadline.query.compile.references import resolve
from leadline.query.compile.rows import Rows
from leadline.query.compile.sql import named
from leadline.query.semantic.model import Ref


def render_list(checked: Checked, names: list[str]) -> exp.Select:
    [(root, conditions)] = checked.conditions.items()
    query, time = checked.query, checked.list_time
    rows, refs = Rows(root, checked.model, checked.clock), [group.ref for group in checked.groups]
    where = [*rows.within(time, checked.span), *(holds(rows, item) for item in conditions)]
    if query.rows_of is None:
        keys = [key for ref in refs for key in rows.identity(ref)]
        places = [sort_key(rows.shown(ref), ref) for ref in refs]
        order = [(places[query.dimensions.index(item.by)], item.descending) for item in query.order]
        order += [(place, False) for place in places]
        tree = rows.select(list(map(named, map(rows.shown, refs), names)), where, [*positions(len(refs)), *keys])
    else:
        wanted = [
            (time if item.by == TIME else resolve(checked.model, root, item.by), item.descending)
            for item in query.order
        ]
        # The newest events come first, and named things in the order of their names.
        wanted += [(time, True) if time and not root.spec.display else (refs[0], False)]
        order = [(sort_key(rows.value(ref), ref), descending) for ref, descending in wanted if ref]
        order += [(rows.column((), key), False) for key in root.spec.key]
        tree = rows.select([named(_in_full(rows, ref), name) for ref, name in zip(refs, names, strict=True)], where)
    ordered = [exp.Ordered(this=key.copy(), desc=descending or None, nulls_first=False) for key, descending in order]
    tree.set("order", exp.Order(expressions=ordered))
    return tree


def _in_full(rows: Rows, ref: Ref) -> exp.Expr:
    """A time keeps its time of day."""
    has_hours = ref.shown and ref.shown.storage not in (None, "date", "yyyymmdd", "year")
    return rows.time(ref).local() if has_hours else rows.shown(ref)
