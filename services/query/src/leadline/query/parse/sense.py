"""Readings that a query could hold, but that are too likely to answer another question than the one asked."""

from leadline.contracts.query import Filter
from leadline.query.compile.formulas import Aggregate
from leadline.query.parse.intent import Intent
from leadline.query.parse.parts import Figure, Grouping, Mention, Quantity, Restriction, Shown
from leadline.query.parse.subjects import Subject
from leadline.query.problems import Problem
from leadline.query.semantic import vocabulary
from leadline.query.semantic.model import Ref


def check(
    intent: Intent, subject: Subject, figures: tuple[Figure, ...], aggregates: list[Aggregate], has_period: bool
) -> None:
    dated_by_default = (has_period or intent.is_timed) and not intent.time
    for quantity, figure in zip(subject.quantities, figures, strict=True):
        if figure.unsummable:
            raise Problem("not_summed", field=figure.unsummable)
        # The revenue of last week's new players is not last week's revenue.
        if intent.says("new") and any(
            option.ref.table is not aggregates[0].table for part in intent.all(Mention) for option in part.of.options
        ):
            raise Problem("cannot_combine")
        if figure.counts and figure.counts.path:
            _check_recount(intent, figure.counts, is_undated=dated_by_default and figure.unasked)
        if quantity.of_own_rows and figure.usual:
            _check_superlative(intent, figure.usual)
    # 多少次 and 多少人 ask for a number of things, and never for minutes or money.
    measures = [part.of.field.measure for part in aggregates if part.of.field and part.of.field.measure]
    if intent.says("counter") and any(measure.unit or measure.format == "money" for measure in measures):
        raise Problem("cannot_combine")
    is_of_things = any(
        not part.counts_rows and part.function.startswith("count") and _has_several_rows(part) for part in aggregates
    )
    for part in intent.all(Restriction):
        # An order whose lines sum to 1,000 may have no line of 1,000.
        if part.of_rows and is_of_things and not subject.listed:
            raise Problem("rows_or_things")
        # "Countries over $100" is about each one's total, if anything, and not about single rows.
        if part.of_rows and part.own_table and subject.listed and any(o.ref.field for o in subject.listed.of.options):
            raise Problem("rows_or_things")
        if dated_by_default and not intent.says("new") and _is_a_passing_state(part, aggregates):
            raise Problem("state_over_time")


def _has_several_rows(part: Aggregate) -> bool:
    ref = part.of
    return bool(ref.field or (not ref.path and ref.table.spec.counted_by))


def _check_recount(intent: Intent, thing: Ref, is_undated: bool) -> None:
    """Things counted through another table's rows: "not" and "and" would then be about rows, not things."""
    for part in intent.all(Restriction):
        is_own = any(test.ref.root in thing.table.routes for test in part.options)
        # A filter that only the other rows can meet names them as well as their table's name would.
        is_undated &= is_own
        if (part.negated or (part.joined_by == "and" and not intent.says("each"))) and not is_own:
            raise Problem("unclear_scope")
    if intent.says("new") or is_undated:
        raise Problem("no_time", table=thing.table)


def _check_superlative(intent: Intent, measure: Ref) -> None:
    """The longest album is not the one with the longest track. What sells best is always a total."""
    group = intent.ranking.group if intent.ranking else None
    is_own = isinstance(group, Grouping) and any(option.ref == Ref(measure.root) for option in group.of.options)
    if not is_own and not (measure.field and "units sold" in measure.field.names.short):
        raise Problem("cannot_combine")


def _is_a_passing_state(part: Restriction, aggregates: list[Aggregate]) -> bool:
    """The users who are active now and signed up last month are not last month's active users."""
    for test in part.options:
        words = [
            *map(str, test.values),
            *(test.ref.field.names.full if test.ref.field and test.ref.field.is_flag else ()),
        ]
        is_counted = any(item.of == Ref(test.ref.root) for item in aggregates)
        if is_counted and any(vocabulary.suggests("state", word) for word in words):
            return True
    return False


def check_shown(intent: Intent, subject: Subject, groups: list[Ref]) -> None:
    """Whatever the question asks to see must be in the result."""
    columns = {ref.shown for ref in groups}
    named = [named for part in intent.all(Shown) for named in part.fields]
    is_missing = any(all(option.ref.shown not in columns - {None} for option in item.options) for item in named)
    if is_missing or (subject.listed and (intent.says("figures") or intent.says("how_many"))):
        raise Problem("cannot_combine")


def share_target(quantity: Quantity, dimensions: list[str], tests: dict[Restriction, Filter]) -> str:
    """What follows the metric in `share(...)`: nothing for a share of each group, or the field whose value it is of."""
    if quantity.share_of is None and dimensions:
        return ""
    outside = (
        [part for part in tests if part is quantity.share_of]
        or [part for part in tests if part not in quantity.within]
        or list(tests)
    )
    if len(outside) != 1 or tests[outside[0]].op.endswith("segment"):
        raise Problem("share_of_what")
    return f", {tests[outside[0]].field}"
