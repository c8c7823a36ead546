"""Whether a sentence gives a calculated value to the rows that it was calculated from."""

from leadline.analysis.prose.clauses import Sentence
from leadline.analysis.prose.marks import Mark
from leadline.analysis.prose.references import Cited
from leadline.analysis.prose.scopes import Scope, scopes_of


def scope_of(sentence: Sentence, mark: Mark, value: Cited) -> Scope | None:
    """The reading by which the sentence is about one of the cells that the value is of."""
    after = sentence.after(mark)
    # "20% of last month's" names the divisor.
    names_the_whole = after.has("of") and sentence.after(after).has("date", "label")
    for cell in value.operands if names_the_whole else value.subjects:
        for scope in scopes_of(sentence, mark, cell.table) if cell.table else ():
            metric = None if cell.column is None else scope.table.metric_at(cell.column)
            periods = metric.periods if metric and cell.column in metric.periods else []
            is_then = scope.period is None or not periods or periods.index(cell.column or 0) == scope.period
            if is_then and scope.holds(cell):
                return scope
    return None
