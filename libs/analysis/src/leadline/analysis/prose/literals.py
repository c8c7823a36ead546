"""Whether the evidence supports a number that the model typed itself."""

from dataclasses import replace
from decimal import Decimal

from leadline.analysis.prose.amounts import Amount
from leadline.analysis.prose.assertions import is_asserted, is_quoted, is_set_apart, metrics_of
from leadline.analysis.prose.calculations import misnaming
from leadline.analysis.prose.clauses import Sentence, sign_of
from leadline.analysis.prose.counts import columns_named, counts, lists_them
from leadline.analysis.prose.evidence import Evidence
from leadline.analysis.prose.figures import Figure, Figures, Pair, changes
from leadline.analysis.prose.lists import rows_named
from leadline.analysis.prose.marks import Mark
from leadline.analysis.prose.names import Stems, stems_of
from leadline.analysis.prose.scopes import Scope, scopes_of
from leadline.analysis.prose.tables import Metric, Table, to_number
from leadline.analysis.prose.texts import Text
from leadline.analysis.prose.vocabulary import CURRENCIES, MEASURES, THINGS
from leadline.analysis.tokens import words_of
from leadline.contracts.results import ColumnInfo

_PLAIN = ColumnInfo(label="", role="metric")


def value_of(mark: Mark) -> Decimal | None:
    if mark.amount:
        return mark.amount.value * (mark.amount.sign or 1) / (100 if mark.amount.form == "percent" else 1)
    return mark.cited.number if mark.cited else None


def from_and_to(sentence: Sentence, anchor: Mark) -> Pair | None:
    """The two levels of "from 400 to 500", each of which is checked in its own right."""
    numbers = [mark for mark in sentence.marks if mark.has("number") and mark is not anchor]
    for reach in (0, 1):
        near = [mark for mark in numbers if abs(mark.clause - anchor.clause) <= reach]
        sides = {role.side: mark for mark in near if not (role := sentence.role(mark)).is_change}
        earlier, later = sides.get("earlier"), sides.get("later")
        if earlier and later and (base := value_of(earlier)) is not None and (value := value_of(later)) is not None:
            second = max(anchor, earlier, key=lambda mark: mark.at)
            return None if reach and sentence.says(second, "label", "metric") else (value, base)
    return None


class Literal:
    def __init__(self, evidence: Evidence, sentence: Sentence, mark: Mark, amount: Amount) -> None:
        self._evidence, self._sentence, self._mark = evidence, sentence, mark
        if amount.bound in ("over", "under") and any(m.at < mark.at for m in sentence.beside(mark, "not")):
            amount = replace(amount, bound="over" if amount.bound == "under" else "under")
        self._amount = amount
        role = sentence.role(mark)
        self._role = replace(role, is_change=True) if amount.form in ("times", "grown", "points") else role
        self._sign = amount.sign or sign_of(role.direction)
        self._counted = sentence.counted(mark)
        # A bound that the user gave may be far from the value: "No, it is under 5,000".
        is_said = bool(amount.bound) and any(text.has(replace(amount, bound=""), 0) for text in evidence.texts)
        self._may_be_far = is_said or sentence.says(mark, "each", "all")
        self.instead: list[str] = []
        """References to what the clause names, for the model to cite."""
        self.scope: Scope | None = None
        """The rows that support it, if any do."""
        self.working = ""
        """The calculation that supports it, if only one does."""
        self.is_in_a_document = False
        self._has_a_rival = False
        """Whether a result has its own value for what the clause names."""

    def is_supported(self) -> bool:
        if self._is_no_claim() or self.is_in_a_result() or self._is_calculated() or self._is_in_a_record():
            return True
        pair = from_and_to(self._sentence, self._mark) if self._role.is_change else None
        if pair and any(self._fits(figure, _PLAIN, is_change=True) for figure in changes(pair)):
            return True
        return self._is_repeated()

    def is_in_a_result(self) -> bool:
        return any(map(self._is_in, reversed(self._evidence.tables.values())))

    def _is_in_a_record(self) -> bool:
        """Beside passages, a list's figure is told in a rule's words rather than its column's."""
        lists = [t for t in self._evidence.tables.values() if not t.metrics and t.rows and self._evidence.has_passages]
        for table in lists if self._amount.form == "plain" and not self._amount.bound else ():
            rows = rows_named(table, self._sentence, self._mark) or table.rows
            for at in range(len(table.info)):
                if all(to_number(table.result.rows[row][at]) == self._amount.value for row in rows):
                    return True
        return False

    def _is_no_claim(self) -> bool:
        """As in "two things stand out" and "the biggest one"."""
        amount, sentence, mark = self._amount, self._sentence, self._mark
        # A review may say that something is "claimed twice", or is "on two claims". "Twice the limit" is a figure.
        if self._evidence.has_passages and amount.is_spelled and amount.value == 2 and not amount.currencies:
            ends = all(after.has("sign", "break", "and") for after in sentence.marks[mark.at + 1 : mark.at + 2])
            is_a_count = amount.form == "plain" or (amount.form == "times" and ends and mark.text.isascii())
            if is_a_count and not sentence.metrics(mark):
                return True
        if not amount.is_bare or amount.value > 10:
            return False
        if self._counted.has("talk") and not self._counted.has("metric"):
            return True
        if amount.is_spelled and amount.value == 1:
            return not (sentence.says(mark, "only") and self._counted.has("noun"))
        is_a_pronoun = sentence.touching(mark).has("definite") and not self._counted.has("noun")
        return amount.is_spelled and amount.value == 2 and is_a_pronoun

    def _is_calculated(self) -> bool:
        for cited in self._evidence.values.values():
            value = cited.number
            if value is None or (value < 0 and self._sign >= 0) or (value > 0 and self._amount.sign < 0):
                continue
            is_percent = self._amount.form in ("percent", "points")
            fits = self._amount.fits(abs(value) * (100 if is_percent and cited.format == "percent" else 1))
            if fits and not misnaming(self._evidence, self._sentence, self._mark, cited):
                self.working = cited.working
                return True
        return False

    def _is_repeated(self) -> bool:
        """What a person said gives way to a result: "Is revenue 5,000?" does not make it so."""
        sentence, mark, evidence = self._sentence, self._mark, self._evidence
        if any(stated.is_told(sentence, mark, self._amount, self._sign) for stated in evidence.findings):
            return True
        texts = [text for text in evidence.texts if not text.is_a_finding and text.has(self._amount, self._sign)]
        self.is_in_a_document = any(not (text.is_computed or text.is_a_question) for text in texts)
        texts = [text for text in texts if self._keeps_its_subject(text)]
        may_stand = any(not (self._names_a_result() if text.is_cited else self._has_a_rival) for text in texts)
        if may_stand or any(text.is_computed for text in texts) or (texts and is_quoted(sentence, mark)):
            return True
        is_a_filter = is_quoted(sentence, mark) or self._amount.bound in ("over", "under") or not self._has_a_rival
        return is_a_filter and any(note.has(self._amount, 0) for note in evidence.notes)

    def _names_a_result(self) -> bool:
        """Whether its clause has a metric or a row of one, whose own value must then be given."""
        sentence, mark = self._sentence, self._mark
        tables = self._evidence.tables.values()
        has_a_metric = sentence.metrics(mark) and any(metrics_of(self._evidence, sentence, mark, t) for t in tables)
        is_a_rule = self._amount.bound in ("over", "under") and not sentence.before(mark).has("is")
        names = sentence.beside(mark, "label", "id")
        # A list's every cell is a label, so only its ids are taken to name its rows.
        has_an_id = any(character.isdigit() for name in names for character in name.text)
        has_a_row = any(any(n.label in t.labels for n in names) if t.metrics else has_an_id for t in tables)
        return (bool(has_a_metric) and not is_a_rule) or has_a_row

    def _keeps_its_subject(self, text: Text) -> bool:
        sentence, mark, evidence = self._sentence, self._mark, self._evidence
        if text.is_cited:
            return text.has_as_money(self._amount) if self._amount.currencies else True
        if text.is_a_question and evidence.has_passages and not is_set_apart(evidence, sentence):
            return False
        if text.is_a_question:
            return not is_asserted(evidence, sentence, mark)
        if text.is_computed:
            return all(name.stems & text.stems for name in sentence.metrics(mark))
        return any(each.is_told(sentence, mark, self._amount, self._sign) for each in evidence.written(text))

    def _is_in(self, table: Table) -> bool:
        sentence, mark, role, amount = self._sentence, self._mark, self._role, self._amount
        metrics = metrics_of(self._evidence, sentence, mark, table, amount.form == "percent")
        is_a_ratio = amount.form in ("times", "grown")
        for scope in scopes_of(sentence, mark, table, is_level=True) if role.is_level and not is_a_ratio else ():
            if self._is_a_count(scope) or self._is_a_detail(scope):
                return True
            if any(self._is_a_level(scope, metric) for metric in metrics):
                self.scope = scope
                return True
        for scope in scopes_of(sentence, mark, table) if role.is_change else ():
            if role.direction and self._is_a_count(scope):
                return True
            if any(self._is_a_change(scope, metric) for metric in metrics):
                self.scope = scope
                return True
        return False

    def _is_a_count(self, scope: Scope) -> bool:
        amount, counted = self._amount, self._counted
        if amount.form != "plain" or amount.currencies or amount.sign:
            return False
        self._has_a_rival |= bool(columns_named(scope.table, counted.stems)) or lists_them(scope.table, counted.stems)
        metrics = metrics_of(self._evidence, self._sentence, self._mark, scope.table)
        return any(amount.fits(Decimal(count)) for count in counts(self._sentence, self._mark, scope, metrics))

    def _is_a_detail(self, scope: Scope) -> bool:
        """A number in a column that is no metric: an age in a list of people, or a year."""
        table, amount, sentence = scope.table, self._amount, self._sentence
        if amount.form != "plain" or amount.bound:
            return False
        is_open = not sentence.metrics(self._mark)
        if is_open and self._mark.text.isdigit() and any(time and time.year == amount.value for time in table.times):
            return True
        said = Stems().union(*(mark.stems for mark in sentence.beside(self._mark, "noun")))
        columns = columns_named(table, said) or (table.groups if is_open else [])
        rows = scope.rows if len(scope.rows) == 1 or not (scope.is_labelled or self._counted.has("noun")) else []
        return any(amount.fits(abs(value)) for at in columns for value in table.values(at, rows))

    def _holds(self, scope: Scope, metric: Metric, is_change: bool) -> bool:
        """After "each", a number must be true of every row."""
        sentence, mark, role, table = self._sentence, self._mark, self._role, scope.table
        column, is_sql = table.info[metric.periods[0]], table.result.query is None

        def is_true_of(part: Scope) -> bool:
            figures = Figures(sentence, mark, part, metric)
            found = figures.changes(role.direction) if is_change else figures.levels(role)
            return any(self._fits(figure, column, is_sql, is_change) for figure in found)

        is_a_list = any(len(marks) > 1 for marks in scope.named.values()) and not sentence.says(mark, "total")
        if (is_a_list or sentence.says(mark, "each", "all")) and all(
            is_true_of(scope.with_rows([row])) for row in scope.rows
        ):
            return True
        return (sentence.says(mark, "total") or not sentence.says(mark, "each")) and is_true_of(scope)

    def _is_a_level(self, scope: Scope, metric: Metric) -> bool:
        counted, amount = self._counted, self._amount
        is_of_things = counted.has("noun") and counted.stems <= THINGS and amount.form == "plain"
        if is_of_things and not amount.currencies and not self._is_a_number_of(counted, metric, scope.table):
            return False
        self._has_a_rival |= bool(self._sentence.metrics(self._mark) or scope.named or not counted.has("word", "noun"))
        self._suggest(scope, metric.periods[min(scope.period or 0, len(metric.periods) - 1)])
        return self._holds(scope, metric, is_change=False)

    def _is_a_number_of(self, things: Mark, metric: Metric, table: Table) -> bool:
        column = table.info[metric.periods[0]]
        own = stems_of(metric.label) | stems_of(column.unit or "")
        return column.format != "money" and (bool(things.stems & own) or not own & (THINGS | MEASURES))

    def _is_a_change(self, scope: Scope, metric: Metric) -> bool:
        self._has_a_rival |= metric.change is not None
        self._suggest(scope, metric.rate if self._amount.form == "percent" else metric.change)
        return self._holds(scope, metric, is_change=True)

    def _suggest(self, scope: Scope, column: int | None) -> None:
        table = scope.table
        if column is not None and len(scope.rows) == 1:
            self.instead.append(f"{table.name}.{scope.rows[0] + 1}.{table.keys[column]}")
        elif column is not None and len(scope.rows) == len(table.rows) and table.total(column) is not None:
            self.instead.append(f"{table.name}.total.{table.keys[column]}")

    def _fits(self, figure: Figure, column: ColumnInfo, is_sql: bool = False, is_change: bool = False) -> bool:
        amount, value = self._amount, figure.value
        is_of_another = self._sentence.is_a_part_of_another(self._mark)
        if figure.kind == "ratio":
            is_a_part = is_of_another or (amount.form == "percent" and amount.is_spelled and not self._sign)
            # 增长了两倍 is a rise of twice the base.
            is_added = amount.form == "times" and self._sign > 0 and not self._mark.text.isascii()
            size = value * 100 if is_a_part else value - is_added
            return (amount.form in ("times", "grown") or is_a_part) and amount.fits(size)
        if is_of_another or value * (self._sign if is_change else amount.sign or 1) < 0:
            return False
        scales = self._scales(figure.kind, column, is_sql)
        return any(amount.fits(abs(value) * scale, self._may_be_far) for scale in scales)

    def _scales(self, kind: str, column: ColumnInfo, is_sql: bool) -> list[int]:
        """What a figure is multiplied by to be said in this form. None of them, if it cannot be."""
        amount, is_percent = self._amount, column.format == "percent"
        if kind in ("share", "rate"):
            return [100] if amount.form == "percent" else []
        if amount.form == "points":
            return [100] if kind == "change" and (is_percent or column is _PLAIN) else [1, 100] * is_sql
        if amount.form == "percent":
            return [] if kind == "change" else [100] if is_percent else [1, 100] * is_sql or [1] * (column.unit == "%")
        if amount.form != "plain" or (is_percent and (amount.is_bare or amount.currencies)):
            return []
        units = CURRENCIES.longest(tuple(words_of(column.unit or "")), 0)[1]
        is_a_count = column.format == "number" and not is_sql and stems_of(column.label) & THINGS and not column.unit
        return [] if amount.currencies and (is_a_count or (units and not units & amount.currencies)) else [1]
