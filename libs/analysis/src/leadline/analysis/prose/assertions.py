"""Which metric a number is given for, and whether it is given as a fact."""

from leadline.analysis.prose.clauses import Sentence
from leadline.analysis.prose.counts import columns_named
from leadline.analysis.prose.evidence import Evidence
from leadline.analysis.prose.marks import Mark
from leadline.analysis.prose.names import SPANS
from leadline.analysis.prose.tables import Metric, Table


def metrics_of(
    evidence: Evidence, sentence: Sentence, anchor: Mark, table: Table, is_percent: bool = False
) -> list[Metric]:
    said = sentence.metrics(anchor) or [mark for mark in sentence.carried if mark.has("metric")]
    named = ((mark, metric) for mark in said for metric in evidence.names.metrics(table, mark.stems, is_percent))
    return [metric for mark, metric in named if not _is_undivided(table, metric, mark)] if said else table.metrics


def _is_undivided(table: Table, metric: Metric, name: Mark) -> bool:
    """A sum is not "per payer", unless its rows are payers."""
    divisor = name.per - SPANS
    return bool(divisor) and table.adds_up(metric.periods[0]) and not columns_named(table, divisor)


def is_quoted(sentence: Sentence, number: Mark) -> bool:
    """Whether a number is given as somebody's word, a target or a supposition."""

    def quotes(mark: Mark) -> bool:
        cues = sentence.beside(mark, "quote")
        return any(not (cue.has("your") and sentence.after(cue, "of", "date", "label").has("metric")) for cue in cues)

    opening = sentence.marks[0]
    is_opened = quotes(opening) and not sentence.says(opening, "number", "metric")
    return quotes(number) or is_opened or sentence.says(number, "not") or sentence.before(number).has("than")


def is_asserted(evidence: Evidence, sentence: Sentence, number: Mark) -> bool:
    """Whether a number is given as what a metric is, as in "Yes, it was 50,000"."""
    is_a_premise = number.clause == sentence.marks[0].clause and sentence.marks[0].has("opens")
    is_supposed = sentence.says(number, "hedge") or (is_a_premise and any(m.has("hedge") for m in sentence.marks))
    if is_quoted(sentence, number) or is_supposed or sentence.marks[-1].text == "?":
        return False
    counted = sentence.counted(number)
    is_of_another_thing = counted.has("noun") and not counted.has("metric")
    return not is_of_another_thing and bool(sentence.metrics(number) or evidence.asks_for_a_metric)


def is_set_apart(evidence: Evidence, sentence: Sentence) -> bool:
    """Whether a number of the question is denied, supposed, called the asker's, or set beside a passage's own.

    Otherwise "Is the limit 500?" would be ground enough for "Yes, the limit is 500".
    """
    passages = [text for text in evidence.texts if text.is_cited]
    return any(
        mark.has("not", "suppose")
        or mark.text.lower() == "your"
        or (mark.amount and any(text.has(mark.amount, 0) for text in passages))
        for mark in sentence.marks
    )
