"""Ties each number of an analysis to the names that stand before it in its own finding."""

from collections.abc import Iterator
from dataclasses import dataclass

from leadline.analysis.prose.amounts import Amount
from leadline.analysis.prose.clauses import Role, Sentence, sign_of
from leadline.analysis.prose.marks import CITATION, Mark, read_marks
from leadline.analysis.prose.names import Names, Stems, spelled_out, stems_of
from leadline.analysis.prose.relative import place_of
from leadline.analysis.prose.tables import Table
from leadline.analysis.prose.texts import repeats
from leadline.analysis.prose.vocabulary import THINGS, Words, is_within
from leadline.analysis.tokens import words_of


@dataclass(frozen=True)
class Stated:
    amount: Amount
    role: Role
    labels: list[Words]
    setting: set[Words]
    """What the whole analysis is filtered to."""
    is_the_rest: bool
    metric: Stems
    table: Table

    def is_told(self, sentence: Sentence, mark: Mark, amount: Amount, sign: int) -> bool:
        role, own_sign = sentence.role(mark), self.amount.sign or sign_of(self.role.direction)
        if not repeats(amount, sign, self.amount, is_computed=True):
            return False
        if role.side and self.role.side and role.side != self.role.side:
            return False
        if not (role.is_level or self.role.side or sentence.says(mark, "share")) and sign * own_sign < 0:
            return False
        metrics = [other.stems for other in sentence.metrics(mark)]
        if self.metric and metrics and not any(stems & self.metric or stems <= THINGS for stems in metrics):
            return False
        dates = sentence.subject(mark, [other for other in sentence.marks if other.when and other.when.phrase])
        if not all(any(place_of(self.table, date.when)) for date in dates if date.when):
            return False
        labels = [other for other in sentence.marks if other.has("label") and other.label not in self.setting]
        if self.is_the_rest:
            return any(other.has("rest") for other in sentence.marks)
        said = [other.label for other in sentence.subject(mark, labels)]
        if not self.labels:
            return not said
        said = said or [other.label for other in sentence.carried if other.has("label")]
        return bool(said) and all(
            any(is_within(label, own) or is_within(own, label) for own in self.labels) for label in said
        )


def stated_in(table: Table, names: Names) -> Iterator[Stated]:
    setting = {tuple(words_of(value)) for value in (*table.fixed, *table.excluded)}
    for finding in table.result.findings:
        sentence = Sentence(read_marks(f". {finding.text}".replace(CITATION, " "), names), [])
        labels, is_the_rest, is_spent = list[Words](), False, False
        metric = Stems().union(*(stems_of(each.label) for each in table.result.understood.metrics))
        for mark in sentence.marks:
            metric = mark.stems if mark.has("metric") else metric
            is_a_label = mark.has("label") and mark.label not in setting
            if is_a_label or mark.has("rest"):
                if is_spent:
                    labels, is_the_rest, is_spent = [], False, False
                labels, is_the_rest = labels + [mark.label] * is_a_label, is_the_rest or not is_a_label
            elif mark.amount:
                is_spent = True
                yield Stated(mark.amount, sentence.role(mark), labels, setting, is_the_rest, spelled_out(metric), table)
