"""What a sentence may say of a calculated value that no single result bears out. Code then shows the working."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import permutations

from leadline.analysis.prose.assertions import is_asserted, metrics_of
from leadline.analysis.prose.clauses import DIRECTIONS, Sentence, sign_of
from leadline.analysis.prose.evidence import Evidence
from leadline.analysis.prose.figures import changes
from leadline.analysis.prose.marks import Mark
from leadline.analysis.prose.names import stems_of
from leadline.analysis.prose.references import Cited
from leadline.analysis.prose.scopes import scopes_of
from leadline.analysis.prose.tables import Metric
from leadline.analysis.prose.vocabulary import FORMS
from leadline.analysis.tokens import words_of

_WORDINGS = ("label", "date", "share", "average", "total", "change", *DIRECTIONS)
_NOT_AS_WORDED = (
    "is not what the results give for what the sentence says. Cite a cell or query it. If it is only a supposition, "
    "say so with 'if' or 'would'"
)


def misnaming(evidence: Evidence, sentence: Sentence, mark: Mark, value: Cited) -> str:
    """Why it is not what its clause names, if it is not."""
    if not value.operands:
        return "comes from no result" if value.working and is_asserted(evidence, sentence, mark) else ""
    after = sentence.after(mark)
    # "20% of last month's" names the divisor.
    names_the_whole = after.has("of") and sentence.after(after).has("date", "label")
    about = [
        cell for cell in (value.operands if names_the_whole else value.subjects) if _is_named(sentence, mark, cell)
    ]
    if not about:
        return "was not calculated for the row or date that the sentence names"
    own = {metric and metric.name for metric in map(_metric, value.operands)}
    named = {m.name for cell in about if cell.table for m in metrics_of(evidence, sentence, mark, cell.table)}
    if len(own) == 1 and None not in own and not own & named:
        return "was not calculated from the metric that the sentence names"
    is_supposed = any(other.has("suppose") and other.clause <= mark.clause for other in sentence.marks)
    is_supposed |= sentence.says(mark, "aim")
    claims_nothing = not (sentence.metrics(mark) or sentence.says(mark, *_WORDINGS) or evidence.asks_for_a_metric)
    pairs = permutations(value.operands, 2) if len(value.operands) == 2 else ()
    relations = _of_one_metric if len(own) == 1 else _of_two_metrics
    figures = (figure for a, b in pairs for figure in relations(sentence, mark, a, b))
    return "" if is_supposed or claims_nothing or any(_is(value, figure) for figure in figures) else _NOT_AS_WORDED


def slack_of(number: Decimal) -> Decimal:
    """What rounding may have done to a calculated value."""
    return max(Decimal(1).scaleb(min(int(number.as_tuple().exponent), 0)) / 2, abs(number) / 10**6)


def _is(value: Cited, figure: Decimal) -> bool:
    number = abs(value.number or Decimal(0))
    slack = min(slack_of(number), number / 100)
    return any(abs(number - abs(figure) * scale) <= slack for scale in (1, 100)[: 1 + (value.format != "percent")])


def _metric(cell: Cited) -> Metric | None:
    return cell.table.metric_at(cell.column) if cell.table and cell.column is not None else None


def _is_named(sentence: Sentence, mark: Mark, cell: Cited) -> bool:
    metric = _metric(cell)
    period = metric.periods.index(cell.column or 0) if metric and cell.column in metric.periods else None
    scopes = scopes_of(sentence, mark, cell.table) if cell.table else ()
    return any(scope.holds(cell) and (None in (scope.period, period) or scope.period == period) for scope in scopes)


def _of_one_metric(sentence: Sentence, mark: Mark, a: Cited, b: Cited) -> Iterator[Decimal]:
    """A change, a share or a sum across two results. Within one, the value is checked as a typed number is."""
    if not (a.table and b.table and a.number and b.number) or a.table is b.table or a.labels != b.labels:
        return
    role, (own, other) = sentence.role(mark), (cell.periods[0] for cell in (a.table, b.table))
    if role.is_change:
        # A rise is from an earlier period of the same thing. "Higher" may be than anything.
        is_a_course = own and other and own > other and a.table.fixed == b.table.fixed
        is_so = (a.number - b.number) * sign_of(role.direction) >= 0 and _is_named(sentence, mark, a)
        if is_so and (is_a_course or sentence.says(mark, "more", "less")):
            is_a_multiple = FORMS.longest(tuple(words_of(sentence.after(mark).text)), 0)[1] == {"times"}
            yield from (each.value for each in changes((a.number, b.number)) if (each.kind == "ratio") == is_a_multiple)
    elif sentence.says(mark, "share", "of", "than") and (_is_named(sentence, mark, a) or own != other):
        yield a.number / b.number
    elif sentence.says(mark, "total") and a.table.adds_up(a.column or 0):
        are_other_days = own and other and own[1] < other[0]
        if are_other_days or (a.table.fixed and b.table.fixed and set(a.table.fixed).isdisjoint(b.table.fixed)):
            yield a.number + b.number


def _of_two_metrics(sentence: Sentence, mark: Mark, a: Cited, b: Cited) -> Iterator[Decimal]:
    """Their quotient or difference is a third, which may go by any name but theirs."""
    if not (a.number and b.number and a.labels == b.labels and _is_named(sentence, mark, a)):
        return
    theirs = [stems_of(metric.label) | stems_of(metric.name) for metric in (_metric(a), _metric(b)) if metric]
    is_theirs = any(name.stems <= stems for name in sentence.metrics(mark) for stems in theirs)
    if not is_theirs or sentence.says(mark, "average", "share", "of") or sentence.after(mark, "noun").has("each"):
        yield a.number / b.number
    if a.format == b.format == "money" and (not is_theirs or sentence.says(mark, "than")):
        yield a.number - b.number
