"""The rows of a list that a sentence is about. Its every cell is a label, so only an id is taken to name a row."""

from leadline.analysis.prose.clauses import Sentence
from leadline.analysis.prose.marks import Mark
from leadline.analysis.prose.tables import Table


def rows_named(table: Table, sentence: Sentence, anchor: Mark) -> set[int]:
    """By the anchor's clause, or else by what comes before it. None, if no id of the list is there."""
    clause = sentence.beside(anchor, "label", "id")
    for marks in (clause, [mark for mark in sentence.marks[: anchor.at] if mark.has("label", "id")]):
        ids = {mark.text.casefold() for mark in marks if not mark.cited and any(map(str.isdigit, mark.text))}
        rows = {at for at in table.rows if any(str(cell).casefold() in ids for cell in table.result.rows[at])}
        if rows:
            return rows
    return set()
