"""What a result's filters leave out, beside what a sentence says of it."""

from leadline.analysis.prose.clauses import Sentence
from leadline.analysis.prose.marks import Mark
from leadline.analysis.prose.names import stems_of
from leadline.analysis.prose.tables import Table
from leadline.analysis.tokens import words_of


def is_left_out(table: Table, sentence: Sentence, mark: Mark) -> bool:
    """As in "excluding Android", of a result that does exclude it."""
    is_excluded = any(mark.label == tuple(words_of(value)) for value in table.excluded)
    return is_excluded and any(other.has("rest", "not") for other in sentence.marks[: mark.at])


def is_overstated(table: Table, sentence: Sentence, number: Mark) -> bool:
    """As in "across all platforms", of a result that has only some."""
    query = table.result.query
    if query is None or any(mark.has("rest") for mark in sentence.marks):
        return False
    fields = [stems_of(each.field.rpartition(".")[2]) for each in query.filters if each.op in ("in", "not_in")]
    for mark in sentence.marks:
        is_near = mark.clause == number.clause or not sentence.says(mark, "number")
        is_filtered = any(field and field <= sentence.after(mark).stems for field in fields)
        if is_near and is_filtered and mark.has("all", "across"):
            return True
    return False


def unsaid_filters(table: Table, sentence: Sentence, rows: list[int]) -> list[str]:
    """Those, in the result's words, that neither the sentence nor the label of the one row makes plain."""
    query, named = table.result.query, {mark.label for mark in sentence.marks}
    own = {tuple(words_of(str(table.result.rows[rows[0]][at]))) for at in table.groups} if len(rows) == 1 else set()
    unsaid = list(table.result.understood.filters)
    for each in query.filters if query else ():
        values = {tuple(words_of(str(value))) for value in each.values}
        if each.op in ("in", "not_in") and (values <= named or (each.op == "in" and values & own)):
            said = [text for text in unsaid if all(str(value).lower() in text.lower() for value in each.values)]
            unsaid = [text for text in unsaid if text != min(said, key=len, default=None)]
    return unsaid
