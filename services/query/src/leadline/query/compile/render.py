"""Plan -> SQL tree. Several scans are stacked and grouped again, which lines them up even on null groups."""

import functools

from sqlglot import exp

from leadline.query.compile.check import TIME, Checked
from leadline.query.compile.expressions import compare, formula_sql, sort_key
from leadline.query.compile.formulas import Aggregate, Formula
from leadline.query.compile.grouped import Grouped, carried, interval
from leadline.query.compile.lists import render_list
from leadline.query.compile.plan import Plan, Scan
from leadline.query.compile.scans import render_scan
from leadline.query.compile.sql import bound, cast, column, constant, name, named, select, sql, subquery, table_named


def column_names(checked: Checked) -> list[str]:
    """Time, then dimensions, then metrics."""
    grain = [checked.grain] if checked.grain else []
    short = [group.name.rpartition(".")[2] for group in checked.groups]
    taken = [*grain, *short, *checked.metrics]
    groups = [
        own if taken.count(own) == 1 else group.ref.name for own, group in zip(short, checked.groups, strict=True)
    ]
    return [*grain, *groups, *checked.metrics]


def render(plan: Plan) -> exp.Select:
    """Ordered, and not yet limited, except within groups."""
    checked, names = plan.checked, column_names(plan.checked)
    if not checked.metrics:
        return render_list(checked, names)
    is_simple = len(plan.scans) == 1
    grouped = render_scan(plan.scans[0], plan) if is_simple else _stack(plan)
    totals = [_total(scan, f"total{n}", plan, grouped) for n, scan in enumerate(plan.scans) if plan.is_coarser(scan)]

    def value(formula: Formula) -> exp.Expr:
        return formula_sql(formula, grouped.values.__getitem__, missing_is_zero=not is_simple)

    columns = [*(label.copy() for label in grouped.labels), *map(value, checked.metrics.values())]
    order = _order(checked)
    if checked.query.limit_per:
        inner = grouped.with_columns([named(item, f"c{n}") for n, item in enumerate(columns)])
        query = _top_of_each_group(inner, columns, grouped, checked, names)
    else:
        query = inner = grouped.with_columns(list(map(named, columns, names)))
        keys = [exp.Ordered(this=key.copy(), nulls_first=False) for key in grouped.keys]
        query.set(
            "order",
            exp.Order(expressions=[*_ordered(order, checked, columns, by_position=True), *keys]) if order else None,
        )
    for test in checked.having:
        inner.having(
            compare(formula_sql(test.formula, grouped.values.__getitem__, True), test.op, test.values), copy=False
        )
    if totals:
        query.set("with_", exp.With(expressions=totals))
    return query


def _aligned(scan: Scan, plan: Plan, slots: list[Aggregate]) -> exp.Select:
    """The scan with a column for every slot, and its buckets moved onto the query's own period."""
    grouped = render_scan(scan, plan)
    labels, (unit, count) = list(grouped.labels), plan.offset(scan)
    if count:
        moved = sql(":label + :offset", label=labels[0], offset=interval(count, unit))
        labels[0] = moved if scan.grain == "hour" else cast(moved, "date")
    if count and scan.period.by_date:
        grouped.query.having(_has_twin(grouped.labels[0], interval(count, unit)), copy=False)
    values = [named(grouped.values.get(part) or _absent(part), f"v{n}") for n, part in enumerate(slots)]
    return grouped.with_columns([*carried(labels, grouped.keys), *values], grouped.labels[:1] if count else None)


def _stack(plan: Plan) -> Grouped:
    scans = [scan for scan in plan.scans if not plan.is_coarser(scan)]
    slots = [part for scan in scans for part in scan.aggregates]
    selects: list[exp.Expr] = [_aligned(scan, plan, slots) for scan in scans]
    carried_names = [item.alias_or_name for item in selects[0].expressions]
    stacked = functools.reduce(lambda a, b: exp.Union(this=a, expression=b, distinct=False), selects)
    labels, keys = ([column(item, "scans") for item in carried_names if item[0] == kind] for kind in "gk")
    grouped = Grouped(select([], subquery(stacked, "scans")), list(labels), list(keys))
    for scan in scans:
        for part in scan.aggregates:
            value = sql("max(:v)", v=column(f"v{slots.index(part)}"))
            grouped.values[part] = _only_where_known(value, part, scan, plan, grouped) if plan.has_gaps(scan) else value
    if len(plan.periods) > 1 and plan.checked.grain and not plan.checked.span and plan.last_moment:
        grouped.query.where(sql(":g <= :last", g=_as_local(labels[0]), last=bound(plan.last_moment)), copy=False)
    return grouped


def _has_twin(day: exp.Expr, distance: exp.Expr) -> exp.Expr:
    return sql("EXTRACT(DAY FROM :day + :distance) = EXTRACT(DAY FROM :day)", day=day, distance=distance)


def _as_local(label: exp.Expr) -> exp.Expr:
    return cast(label.copy(), "timestamp")


def _only_where_known(value: exp.Expr, part: Aggregate, scan: Scan, plan: Plan, grouped: Grouped) -> exp.Expr:
    value = sql("coalesce(:v, 0)", v=value) if part.is_zero_without_rows else value
    known = plan.known_buckets(scan)
    if known and not plan.checked.grain:
        return value
    test: exp.Expr = exp.false()
    if known:
        test = sql(":g BETWEEN :a AND :b", g=_as_local(grouped.labels[0]), a=bound(known[0]), b=bound(known[1]))
    if known and scan.period.by_date:
        test = exp.and_(test, _has_twin(grouped.labels[0], interval(scan.period.count, scan.period.unit)), copy=False)
    return sql("CASE WHEN :known THEN :v END", known=test, v=value)


def _absent(part: Aggregate) -> exp.Expr:
    storage = part.of.field.storage if part.of.field and part.function in ("min", "max") else None
    return cast(exp.Null(), "date" if storage and storage != "year" else "numeric")


def _total(scan: Scan, alias: str, plan: Plan, grouped: Grouped) -> exp.CTE:
    """A share's total, which each row finds by the groups that the total still has."""
    checked = plan.checked
    labels = plan.label_positions(scan)
    owners = [group for group in checked.groups for _ in group.ref.identity]
    keys = [at for at, group in enumerate(owners) if group in scan.groups]
    pairs = [(f"g{n}", grouped.labels[at]) for n, at in enumerate(labels)]
    pairs += [(f"k{n}", grouped.keys[at]) for n, at in enumerate(keys)]
    for n, part in enumerate(scan.aggregates):
        same = [sql(":a IS NOT DISTINCT FROM :b", a=column(own, alias), b=outer) for own, outer in pairs]
        grouped.values[part] = exp.Subquery(this=select([column(f"v{n}", alias)], table_named(None, alias), where=same))
    body = _aligned(scan, plan, list(scan.aggregates))
    return exp.CTE(this=body, alias=exp.TableAlias(this=name(alias)), materialized=True)


def _group_names(checked: Checked) -> list[str]:
    return [*([TIME] if checked.grain else []), *(group.name for group in checked.groups)]


def _order(checked: Checked) -> dict[int, bool]:
    """As asked; then by time, or else by the first metric; then by label, so that the order never varies."""
    groups = _group_names(checked)
    if not groups:
        return {}
    columns = [*groups, *checked.metrics]
    wanted = {columns.index(order.by): order.descending for order in checked.query.order}
    by_time = [(0, False)] if checked.grain else []
    for position, descending in (*by_time, (len(groups), True), *((n, False) for n in range(len(groups)))):
        wanted.setdefault(position, descending)
    return wanted


def _ordered(
    order: dict[int, bool], checked: Checked, columns: list[exp.Expr], by_position: bool = False
) -> list[exp.Expr]:
    refs = {bool(checked.grain) + at: group.ref for at, group in enumerate(checked.groups)}

    def key(at: int) -> exp.Expr:
        value = sort_key(columns[at], refs[at]) if at in refs else columns[at].copy()
        return constant(at + 1) if by_position and value == columns[at] else value

    return [exp.Ordered(this=key(at), desc=descending or None, nulls_first=False) for at, descending in order.items()]


def _top_of_each_group(
    inner: exp.Select, columns: list[exp.Expr], grouped: Grouped, checked: Checked, names: list[str]
) -> exp.Select:
    """Rows that tie at the cut are all kept."""
    query, groups = checked.query, _group_names(checked)
    within = [at for at, group in enumerate(groups) if group in query.limit_per]
    within += [len(groups) - 1] if checked.groups and checked.groups[-1].is_currency else []
    owners = [group.name for group in checked.groups for _ in group.ref.identity]
    keys = [key.copy() for key, owner in zip(grouped.keys, owners, strict=True) if owner in query.limit_per]
    ranking = dict(list(_order(checked).items())[: len(query.order)]) or {len(groups): True}
    place = exp.Window(
        this=sql("rank()"),
        partition_by=[*(columns[at].copy() for at in within), *keys],
        order=exp.Order(expressions=_ordered(ranking, checked, columns)),
    )
    inner.append("expressions", named(place, "place"))
    shown = [named(column(f"c{n}"), label) for n, label in enumerate(names)]
    outer = select(shown, subquery(inner, "ranked"), where=[sql("place <= :n", n=constant(query.limit or 1))])
    order = dict.fromkeys(within, False)
    order |= {at: descending for at, descending in _order(checked).items() if at not in order}
    ranked: list[exp.Expr] = [column(f"c{n}", "ranked") for n in range(len(names))]
    outer.set("order", exp.Order(expressions=_ordered(order, checked, ranked)))
    return outer
