"""One scan as SQL: its groups, and a value for each of its aggregates."""

from sqlglot import exp

from leadline.analysis.periods.calendar import DAY, Span
from leadline.query.compile.cohorts import cohort_values
from leadline.query.compile.expressions import aggregate_sql, apply, argument
from leadline.query.compile.funnels import render_funnel
from leadline.query.compile.grouped import SPINE_START, Detail, Grouped, carried, interval, positions, spine
from leadline.query.compile.plan import Plan, Scan
from leadline.query.compile.rows import Rows
from leadline.query.compile.sql import all_of, bound, cast, column, constant, named, select, sql, subquery
from leadline.query.semantic.model import Ref


def render_scan(scan: Scan, plan: Plan) -> Grouped:
    part, detail = scan.aggregates[0], Detail.of(scan, plan.checked)
    if part.funnel:
        return render_funnel(detail, scan, part.funnel)
    if part.function == "last":
        return _latest(detail, scan, plan)
    if part.window:
        return _windowed(detail, scan, plan)
    if part.reaching:
        return _reaching(detail, scan)
    rows = detail.rows
    values = {part: aggregate_sql(rows, part, scan.conditions) for part in scan.aggregates if not part.cohort}
    where = [*rows.within(scan.time, scan.span), *detail.conditions]
    if scan.per:
        return _averaged(detail, scan, plan, list(values.values()), where)
    of_cohorts, joins = cohort_values(rows, scan, plan)
    query = rows.select([], where)
    query.set("joins", [*query.args["joins"], *joins])
    return Grouped(query, detail.labels, detail.keys, values | of_cohorts)


def _reaching(detail: Detail, scan: Scan) -> Grouped:
    [part], rows = scan.aggregates, detail.rows
    assert part.reaching
    (total, least), (_, thing) = part.reaching, argument(rows, part)
    enough = sql(":total >= :least", total=aggregate_sql(rows, total), least=constant(least))
    columns = [*detail.carried, named(thing, "thing"), named(enough, "enough")]
    where = [*rows.within(scan.time, scan.span), *detail.conditions]
    outer = detail.regrouped(rows.select(columns, where, positions(len(columns) - 1)))
    outer.values[part] = apply("count", column("thing"), part, column("enough"))
    return outer


def _averaged(detail: Detail, scan: Scan, plan: Plan, values: list[exp.Expr], where: list[exp.Expr]) -> Grouped:
    """The mean over units of time. A unit with no rows counts as zero, as long as the table has data then."""
    assert scan.time and scan.per
    rows, per = detail.rows, scan.per
    columns = [*detail.carried, named(rows.time(scan.time).bucket(per), "unit")]
    group = positions(len(columns))
    columns += [named(value, f"v{n}") for n, value in enumerate(values)]
    outer = detail.regrouped(rows.select(columns, [*where, *_within_days(rows, scan, scan.days)], group))

    def in_bucket(start: exp.Expr) -> list[exp.Expr]:
        """A week that straddles two months is a unit of neither."""
        if not scan.grain:
            return []
        template = ":start >= CAST(:g AS timestamp) AND :start + :unit <= CAST(:g AS timestamp) + :grain"
        return [sql(template, start=start, g=outer.labels[0], grain=interval(1, scan.grain), unit=interval(1, per))]

    if per == "week":
        outer.query.where(*in_bucket(column("unit")), copy=False)
    units = select([sql("count(*)")], spine(scan.days, per, plan.checked), where=in_bucket(SPINE_START))
    for n, part in enumerate(scan.aggregates):
        outer.values[part] = sql("sum(:v) / nullif(:units, 0)", v=column(f"v{n}"), units=exp.Subquery(this=units))
    return outer


def _within_days(rows: Rows, scan: Scan, days: Span | None) -> list[exp.Expr]:
    return rows.within(scan.time, days) if days else [exp.false()]


def _windowed(detail: Detail, scan: Scan, plan: Plan) -> Grouped:
    """Each bucket's value covers days before it too."""
    [part], clock = scan.aggregates, plan.checked.clock
    length = part.window if isinstance(part.window, int) else None
    shown = scan.days or Span(None, None)
    start, end = shown.start or clock.today, shown.end or clock.today
    # A window is whole days, of which a comparison may have cut the last short.
    last_midnight = end if end == clock.floor(end, "day") else clock.floor(end, "day") + DAY
    earliest = start if part.window == "running" else None
    if length:
        earliest = (start if scan.grain else last_midnight) - DAY * length
    function, outer = _by_day(detail, scan, Span(earliest, end) if scan.days else None)
    until = bound(last_midnight)
    if scan.grain:
        outer.labels[0] = cast(SPINE_START.copy(), "date")
        until = sql("least(:start + :grain, :last)", start=SPINE_START, grain=interval(1, scan.grain), last=until)
        inside = [sql("detail.day < :until", until=until)]
        inside += [sql("detail.day >= :until - :days", until=until, days=interval(length, "day"))] if length else []
        if length and function == "count_distinct":
            function, outer = "sum", _by_next_day(detail, outer, length)
            outer.labels[0] = cast(SPINE_START.copy(), "date")
            inside.append(sql("detail.next_day >= :until", until=until))
        outer.query.append("joins", exp.Join(this=spine(scan.days, scan.grain, plan.checked), on=all_of(inside)))
    outer.values[part] = total = apply(function, column("v"), part)
    if part.per and length and scan.time in plan.reaches:
        # Near the start of the data, the window has fewer days.
        template = ":total / CAST(least(:days, CAST(max(:until) AS date) - :first) AS numeric)"
        first = bound(plan.reaches[scan.time].first.date())
        outer.values[part] = sql(template, total=total, days=constant(length), until=until, first=first)
    return outer


def _by_day(detail: Detail, scan: Scan, days: Span | None) -> tuple[str, Grouped]:
    """The rows as `day` and `v`, reduced as far as the aggregate allows, and the function that finishes it."""
    [part], rows = scan.aggregates, detail.rows
    assert scan.time
    if scan.grain:
        detail.labels[0] = cast(exp.Null(), "date")
    function, value = argument(rows, part)
    day, group = rows.time(scan.time).bucket("day"), None
    if function in ("sum", "count") or part.per:
        function, value, group = "sum", apply(function, value, part), [*detail.by_group, day.copy()]
    elif function == "count_distinct" and isinstance(part.window, int):
        group = [*detail.by_group, value.copy(), day.copy()]
    elif function == "count_distinct":
        # With no limit on the past, only a value's first day matters.
        group, day = [*detail.by_group, value.copy()], sql("min(:day)", day=day)
    where = [*_within_days(rows, scan, days), *detail.conditions]
    inner = rows.select([*detail.carried, named(day, "day"), named(value, "v")], where, group)
    return function, detail.regrouped(inner)


def _by_next_day(detail: Detail, by_day: Grouped, length: int) -> Grouped:
    """A window counts a value on its last day within it, so values that share a day and a next day count together."""
    groups = [*by_day.labels, *by_day.keys]
    groups[0] = cast(exp.Null(), "date")
    following = exp.Window(
        this=sql("lead(detail.day)"),
        partition_by=[*(group.copy() for group in groups[1:]), column("v")],
        order=exp.Order(expressions=[column("day")]),
    )
    next_day = sql("least(:next, detail.day + :days)", next=following, days=constant(length))
    labels, keys = groups[: len(by_day.labels)], by_day.keys
    by_day.query.set("expressions", [*carried(labels, keys), column("day"), named(next_day, "next_day"), column("v")])
    dated = detail.regrouped(by_day.query)
    columns = [*carried(dated.labels, dated.keys), column("day"), column("next_day")]
    counts = dated.query.select(*columns, named(sql("count(v)"), "v"), copy=False)
    return detail.regrouped(counts.group_by(*positions(len(columns)), copy=False))


def _latest(detail: Detail, scan: Scan, plan: Plan) -> Grouped:
    """A stock at the end of each bucket: the rows of the latest time, or each series' latest row so far."""
    [part], rows, checked = scan.aggregates, detail.rows, plan.checked
    assert scan.time and part.of.field and part.of.field.measure
    measure = part.of.field.measure
    time, series = rows.time(scan.time), [rows.column((), key) for key in measure.series]
    is_ledger = bool(measure.rises_by or measure.falls_by)
    by_key, is_carried = bool(series) and not is_ledger, bool(series) or is_ledger
    newest = [time.stored, *(rows.column((), key) for key in scan.table.spec.key if by_key)]
    joins = []
    if is_carried and checked.grain:
        hourly = sql(":start AT TIME ZONE :zone", start=SPINE_START, zone=constant(checked.clock.zone.key))
        detail.labels[0] = hourly if checked.grain == "hour" else cast(SPINE_START.copy(), "date")
        so_far = sql(":t < :start + :grain", t=time.local(), start=SPINE_START, grain=interval(1, checked.grain))
        joins.append(exp.Join(this=spine(scan.days, checked.grain, checked), on=so_far))
    each = [*detail.labels[: bool(checked.grain)], *series]
    place = exp.Window(
        this=sql("row_number()" if by_key else "rank()"),
        partition_by=[item.copy() for item in each],
        order=exp.Order(expressions=[exp.Ordered(this=key.copy(), desc=True, nulls_first=False) for key in newest]),
    )
    # Filters apply after the latest rows are chosen, or an old row would stand in for one that changed.
    wanted = all_of(detail.conditions) or exp.true()
    columns = [*detail.carried, named(rows.value(part.of), "v"), named(place, "place"), named(wanted, "wanted")]
    if is_ledger:
        account = exp.Anonymous(this="ROW", expressions=[item.copy() for item in each])
        columns += [named(account, "account"), named(_closes(rows, part.of, each, time.stored), "closes")]
    dated = rows.within(scan.time, Span(None, scan.span.end) if is_carried else scan.span)
    inner = rows.select(columns, dated or [sql(":t IS NOT NULL", t=time.local())])
    inner.set("joins", [*inner.args["joins"], *joins])
    if is_ledger:
        inner = select([exp.Star()], subquery(inner, "latest"), where=[sql("place = 1")])
        inner = inner.distinct("account", copy=False).order_by("account", "closes DESC", copy=False)
    outer = detail.regrouped(inner, [sql("place = 1"), column("wanted")])
    outer.values[part] = sql("CASE WHEN bool_and(closes) THEN sum(v) END" if is_ledger else "sum(v)")
    return outer


def _closes(rows: Rows, balance: Ref, account: list[exp.Expr], time: exp.Expr) -> exp.Expr:
    """Whether a row holds the closing balance of its time, whatever order the rows are in.

    From an opening o to a closing c, the moves sum to c - o and the changes of the balance's square to c² - o².
    That gives c, unless the moves cancel out. Then the same is tried over all rows so far.
    """
    assert balance.field and balance.field.measure
    measure = balance.field.measure
    up, down = (
        rows.value(Ref(balance.root, (), balance.root.fields[name])) if name else constant(0)
        for name in (measure.rises_by, measure.falls_by)
    )
    value = cast(rows.value(balance), "numeric")
    move = sql("CAST(coalesce(:up, 0) - coalesce(:down, 0) AS numeric)", up=up, down=down)
    square = sql(":move * (2 * :value - :move)", move=move, value=value)

    def over(total: exp.Expr, so_far: bool) -> exp.Expr:
        keys = [item.copy() for item in (account if so_far else (*account, time))]
        return exp.Window(this=total, partition_by=keys, order=exp.Order(expressions=[time.copy()]))

    def is_closing(so_far: bool) -> exp.Expr:
        moves, squares = (over(sql("sum(:x)", x=item), so_far) for item in (move, square))
        return sql("2 * :value * nullif(:s, 0) = :q + :s * :s", value=value, s=moves, q=squares)

    is_steady = sql(":a = :b", a=over(sql("min(:v)", v=value), False), b=over(sql("max(:v)", v=value), False))
    template = ":value IS NOT NULL AND (:steady OR coalesce(:now, :ever, false))"
    return sql(template, value=value, steady=is_steady, now=is_closing(False), ever=is_closing(True))
