"""Readings that a query could hold, but that are too likely to answer another question than the one asked."""

from leadline.contracts.query import Filter
from leadline.query.compile.formulas import Aggregate
from leadline.query.parse.counting import people_behind
from leadline.query.parse.intent import Intent
from leadline.query.parse.parts import Figure, Grouping, Mention, Qualifier, Quantity, Restriction, Shown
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
        if figure.counts and figure.counts.path:
            _check_recount(intent, figure.counts, is_undated=dated_by_default and figure.unasked)
            # Its total would be of those with such rows, and not of all.
            if quantity.share:
                raise Problem("share_of_what")
        if quantity.of_own_rows and figure.usual:
            _check_superlative(intent, figure.usual)
    if (
        _misuses_new(intent, aggregates)
        or _misuses_a_counter(intent, aggregates)
        or _misuses_single(intent, aggregates)
    ):
        raise Problem("cannot_combine")
    if _has_a_loose_bound(intent):
        raise Problem("threshold_of_what")
    if _tests_rows_for_things(intent, subject, aggregates) or _tests_things_for_values(intent, subject, aggregates):
        raise Problem("rows_or_things")
    is_dated_state = dated_by_default and not intent.says("new")
    if is_dated_state and any(_is_a_passing_state(part, aggregates) for part in intent.all(Restriction)):
        raise Problem("state_over_time")


def _has_a_loose_bound(intent: Intent) -> bool:
    """In "who spent over 100 and under 200", the second bound is not of each order."""
    qualifiers = intent.all(Qualifier)
    are_totals = bool(qualifiers) and all(part.op and not part.quantity.bare for part in qualifiers)
    return are_totals and any(part.own_table and part.of_rows for part in intent.all(Restriction))


def _misuses_new(intent: Intent, aggregates: list[Aggregate]) -> bool:
    """Last week's new players' revenue is not last week's revenue, nor are its new payers all its payers."""
    mentioned = [option.ref.table for part in intent.all(Mention) for option in part.of.options]
    is_of_others = any(table is not aggregates[0].table for table in mentioned)
    return intent.says("new") and (is_of_others or any(part.of.path and not part.cohort for part in aggregates))


def _misuses_a_counter(intent: Intent, aggregates: list[Aggregate]) -> bool:
    """多少次 never asks for minutes or money, nor 多少人 for people's rows."""
    measures = [part.of.field.measure for part in aggregates if part.of.field and part.of.field.measure]
    is_an_amount = any(measure.unit or measure.format == "money" for measure in measures)
    if intent.says("people"):
        return is_an_amount or any(not part.of.field and people_behind(part.of.table) for part in aggregates)
    return intent.says("counter") and is_an_amount


def _misuses_single(intent: Intent, aggregates: list[Aggregate]) -> bool:
    """单笔 speaks of one row at a time, which a plain total does not."""
    is_of_rows = intent.ranking or any(part.of_rows for part in intent.all(Restriction))
    is_a_total = any(part.function not in ("avg", "median", "percentile", "min", "max") for part in aggregates)
    return intent.says("single") and is_a_total and not is_of_rows


def _tests_rows_for_things(intent: Intent, subject: Subject, aggregates: list[Aggregate]) -> bool:
    """An order whose lines sum to 1,000 may have no line of 1,000, and "countries over $100" have no such invoice."""
    tests = [part for part in intent.all(Restriction) if part.of_rows]
    if subject.listed:
        return _lists_values(subject) and any(part.own_table for part in tests)
    counts = [part for part in aggregates if part.function.startswith("count") and not part.counts_rows]
    return bool(tests) and any(map(_has_several_rows, counts))


def _tests_things_for_values(intent: Intent, subject: Subject, aggregates: list[Aggregate]) -> bool:
    """The "countries with no orders" are not the countries of the players who have none."""
    counts_values = any(part.function == "count_distinct" and part.of.field for part in aggregates)
    is_tested = any(part.negated or (part.op and subject.listed) for part in intent.all(Qualifier))
    is_counted = counts_values and not intent.all(Grouping) and any(part.op for part in intent.all(Qualifier))
    return (is_counted or (is_tested and (counts_values or _lists_values(subject)))) and not intent.all(Mention)


def _lists_values(subject: Subject) -> bool:
    return subject.listed is not None and any(option.ref.field for option in subject.listed.of.options)


def _has_several_rows(part: Aggregate) -> bool:
    ref = part.of
    return bool(ref.field or (not ref.path and ref.table.spec.counted_by))


def _check_recount(intent: Intent, thing: Ref, is_undated: bool) -> None:
    """Things counted through another table's rows: "not" and "and" would then be about rows, not things."""
    for part in intent.all(Restriction):
        is_own = any(test.ref.root in thing.table.routes for test in part.options)
        # "Players over 50" names no orders, so it may be their age, one order, or all that they spent.
        if part.own_table and part.of_rows and not intent.all(Qualifier) and not intent.all(Mention):
            raise Problem("threshold_of_what")
        # A filter that only the other rows can meet names them as well as their table's name would.
        is_undated &= is_own
        if (part.negated or (part.joined_by == "and" and not intent.says("each"))) and not is_own:
            raise Problem("unclear_scope")
    if len(intent.periods) > 1 and not (intent.says("vs") or intent.says("each")):
        raise Problem("two_periods")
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
