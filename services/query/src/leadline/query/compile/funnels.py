"""An ordered funnel in SQL. A thing enters at its first first step, and takes each next step as early as it can."""

from datetime import timedelta

from sqlglot import exp

from leadline.analysis.periods.calendar import DAY, Span
from leadline.query.compile.expressions import holds
from leadline.query.compile.formulas import FieldTest, Funnel, Step
from leadline.query.compile.grouped import Detail, Grouped, interval, positions
from leadline.query.compile.journeys import time_of
from leadline.query.compile.plan import Scan
from leadline.query.compile.rows import Rows
from leadline.query.compile.sql import all_of, column, named, select, sql, subquery


def _thing(rows: Rows, step: Step) -> exp.Expr:
    return rows.value(step.thing) if step.thing.field else rows.key(step.thing, step.thing.table.identity)[0]


def render_funnel(detail: Detail, scan: Scan, funnel: Funnel) -> Grouped:
    assert scan.time
    rows, first = detail.rows, funnel.steps[0]
    thing = _thing(rows, first)
    where = [*rows.within(scan.time, scan.span), *detail.conditions, *(holds(rows, item) for item in first.conditions)]
    columns = [*detail.carried, named(thing, "thing")]
    entered = named(sql("min(:t)", t=rows.time(scan.time).instant()), "t0")
    chain = rows.select([*columns, entered], [*where, sql(":x IS NOT NULL", x=thing)], positions(len(columns)))
    last_step = max(part.step for part in scan.aggregates)
    for number in range(1, last_step + 1):
        chain = _take_step(chain, number, funnel, scan.span, rows)
    outer = detail.regrouped(chain)
    outer.values = {part: sql("count(:t)", t=column(f"t{part.step}")) for part in scan.aggregates}
    return outer


def _meaning(step: Step) -> tuple[object, set[object]]:
    tests = ((t.ref, t.op, frozenset(t.values)) if isinstance(t, FieldTest) else t for t in step.conditions)
    return step.thing, set(tests)


def _take_step(chain: exp.Select, number: int, funnel: Funnel, span: Span, first: Rows) -> exp.Select:
    step = funnel.steps[number]
    rows, time = Rows(step.thing.root, first.model, first.clock), time_of(step.thing.root)
    start, end = span.start, span.end + timedelta(hours=funnel.within_hours) + 2 * DAY if span.end else None
    nearby = Span(start and first.clock.floor(start, "day"), end and first.clock.floor(end, "day"))
    where = [*rows.within(time, nearby), *(holds(rows, item) for item in step.conditions)]
    events = rows.select([named(_thing(rows, step), "thing"), named(rows.time(time).instant(), "at")], where)
    # Different events may share an instant, but one event cannot be the same step twice.
    alike = [n for n, other in enumerate(funnel.steps[:number]) if _meaning(other) == _meaning(step)]
    follows = [
        sql("step.thing = so_far.thing"),
        sql("step.at >= :before", before=column(f"t{number - 1}")),
        *(sql("step.at > :before", before=column(f"t{n}")) for n in alike[-1:]),
        sql("step.at <= t0 + :window", window=interval(funnel.within_hours, "hour")),
    ]
    kept = [column(item.alias_or_name, "so_far") for item in chain.expressions]
    join = exp.Join(this=subquery(events, "step"), side="LEFT", on=all_of(follows))
    columns = [*kept, named(sql("min(step.at)"), f"t{number}")]
    return select(columns, subquery(chain, "so_far"), [join], group=positions(len(kept)))
