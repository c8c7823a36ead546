"""Small questions put to the data itself."""

from sqlglot import exp

from leadline.query.compile.sql import cast, column, constant, select, sql, subquery
from leadline.query.sources.catalog import Relation
from leadline.query.sources.postgres import Source
from leadline.query.sources.types import can_compare

_CHECKED_VALUES = 1000


async def has_duplicates(source: Source, relation: Relation, columns: list[str], timeout: float | None = None) -> bool:
    if [item.kind for item in relation.columns if item.name in columns] == ["integer"]:
        # This sorts, which for whole numbers is several times quicker than grouping them by a hash.
        repeats = sql("count(:c) > count(DISTINCT :c)", c=column(columns[0]))
        return bool((await source.fetch(select([repeats], relation.table()), timeout=timeout))[0][0])
    present = [sql(":c IS NOT NULL", c=column(name)) for name in columns]
    query = select([constant(1)], relation.table(), where=present, group=map(column, columns))
    return bool(await source.fetch(query.having(sql("count(*) > 1"), copy=False).limit(1, copy=False), timeout=timeout))


async def share_matched(
    source: Source, child: Relation, own: str, parent: Relation, other: str, timeout: float
) -> float | None:
    """Of some of the child's values, the share that the parent has. None if the child has no values."""
    left: exp.Expr = column("value", "child")
    right: exp.Expr = column(other, "parent")
    own_type, other_type = (
        next(c.type for c in side.columns if c.name == name) for side, name in ((child, own), (parent, other))
    )
    if not can_compare(own_type, other_type):
        left, right = cast(left, "text"), cast(right, "text")
    sample = subquery(child.sample(20 * _CHECKED_VALUES, column(own).as_("value", quoted=True)), "sample")
    values = select([column("value")], sample, where=[sql("value IS NOT NULL")]).distinct().limit(_CHECKED_VALUES)
    match = select([constant(1)], parent.table().as_("parent", quoted=True), where=[sql(":a = :b", a=left, b=right)])
    found = sql("avg(CASE WHEN :found THEN 1.0 ELSE 0.0 END)", found=exp.Exists(this=match))
    [[share]] = await source.fetch(select([found], subquery(values, "child")), timeout=timeout)
    return None if share is None else float(share)
