"""Lets a model's prose through a sentence at a time, with its citations written out and its claims checked."""

import re
from collections.abc import Iterator

from leadline.analysis.prose.assertions import is_set_apart
from leadline.analysis.prose.citations import TEXT, Citation
from leadline.analysis.prose.claims import is_contradicted
from leadline.analysis.prose.clauses import DIRECTIONS, Sentence
from leadline.analysis.prose.durations import durations_in
from leadline.analysis.prose.evidence import Evidence
from leadline.analysis.prose.filters import unsaid_filters
from leadline.analysis.prose.literals import Literal
from leadline.analysis.prose.marks import CITATION, Mark, read_marks
from leadline.analysis.prose.references import REFERENCE, Unsupported
from leadline.analysis.prose.scopes import TIME, locate
from leadline.analysis.prose.sentences import Sentences
from leadline.analysis.prose.strangers import mark_strangers
from leadline.analysis.prose.vocabulary import listed
from leadline.contracts.wire import Language

MAX_SENTENCE = 2000
MAX_CLAIMS = 40
MAX_PROBLEMS = 5

_CITATION = re.compile(r"\{\{? *([rRcC][0-9]+(?:\.[^{}\n]*?)?) *\}\}?")
_BROKEN = re.compile(r"\{ *[rc][0-9]")
_SYMBOL = re.compile(rf"(?:(?<![\w{CITATION}])[+\-−])?[$€£¥￥]?(?={CITATION})")
_HAS_A_NUMBER = re.compile(rf"\d|{CITATION}")
_CODE = re.compile(r"`[^`]+`|^[^`]+$")
_ITEM = re.compile(r"\s*([-*+•] |\||\d+[.)、])")
_END = re.compile(r"[\s.!?:。！？：|*]*$")
_CLAIMS = (*DIRECTIONS, "flat", "highest", "lowest", "top", "placed", "next", "ordered")
_RANK_COLUMNS = listed("rank_column")


class Gate:
    def __init__(self, evidence: Evidence, language: Language) -> None:
        self._evidence = evidence
        self._say = TEXT[language]
        self._sentences = Sentences()
        self._carried: list[Mark] = []
        self._header: list[str] = []
        self.text = ""
        self.problems: list[str] = []

    def feed(self, delta: str) -> str:
        """What may be sent now. After a problem nothing is, though the rest is still checked for the repair."""
        return "".join(map(self._pass, self._sentences.feed(delta)))

    def close(self) -> str:
        return "".join(map(self._pass, self._sentences.close()))

    def _pass(self, text: str) -> str:
        if len(self.problems) >= MAX_PROBLEMS:
            return ""
        try:
            written = self._write(text.replace(CITATION, ""))
        except Unsupported as problem:
            self.problems.append(f'In "{" ".join(text.split())[:160]}": {problem.reason}')
        if self.problems:
            return ""
        self.text += written
        return written

    def _write(self, text: str) -> str:
        if len(text) > MAX_SENTENCE:
            raise Unsupported(f"A sentence may have {MAX_SENTENCE} characters at most. Write shorter ones.")
        cited = [self._evidence.cited(reference[0].lower() + reference[1:]) for reference in _CITATION.findall(text)]
        text = _CITATION.sub(CITATION, text)
        is_unbraced = any(bare.partition(".")[0] in self._evidence.tables for bare in REFERENCE.findall(text))
        if is_unbraced or _BROKEN.search(text):
            raise Unsupported("Write a citation whole and in braces, as in {r1.2.revenue}.")
        marks = read_marks(self._with_header(_CODE.sub(self._without_sql, text)), self._evidence.names, cited)
        if sum(mark.has("number", *_CLAIMS) for mark in marks) > MAX_CLAIMS:
            raise Unsupported(f"A sentence may have {MAX_CLAIMS} numbers and comparisons at most. Write shorter ones.")
        mark_strangers(marks, self._evidence.has_name)
        is_an_item = bool(_ITEM.match(text))
        sentence = Sentence(marks, [mark for mark in self._carried if is_an_item or not mark.has("metric")])
        self._carry(marks, text, is_an_item)
        citations = [Citation(self._evidence, sentence, mark, mark.cited, self._say) for mark in marks if mark.cited]
        for citation in citations:
            citation.write()
        literals = {mark: Literal(self._evidence, sentence, mark, mark.amount) for mark in marks if mark.amount}
        if reasons := list(self._objections(sentence, literals)) or list(self._wrong_durations(text, sentence)):
            raise Unsupported(" ".join(reasons[:3]))
        scopes = [literal.scope for literal in literals.values() if literal.scope]
        filters = [each for scope in scopes for each in unsaid_filters(scope.table, sentence, scope.rows)]
        filters += [self._say("working", expression=each.working) for each in literals.values() if each.working]
        written = {label for citation in citations for label in citation.labels}
        return self._ending_with(self._fill(text, citations), [each for each in filters if each not in written])

    def _ending_with(self, text: str, filters: list[str]) -> str:
        if not filters:
            return text
        body = _END.sub("", text, count=1)
        return (
            self._say("labelled", value=body, labels=self._say("comma").join(dict.fromkeys(filters)))
            + text[len(body) :]
        )

    def _without_sql(self, code: re.Match[str]) -> str:
        """SQL that is quoted as it ran claims nothing."""
        sql = code[0].strip("` \n")
        is_quoted = len(sql) > 6 and " " in sql and CITATION not in sql
        return "" if is_quoted and any(sql in table.result.sql for table in self._evidence.tables.values()) else code[0]

    def _with_header(self, text: str) -> str:
        """A number in a Markdown table is read with the heading of its column."""
        if not text.lstrip().startswith("|"):
            self._header = []
            return text
        cells = text.strip().split("|")
        if not self._header:
            self._header = [cell.replace(CITATION, "").strip() for cell in cells]
            return text
        pairs = zip(self._header + [""] * len(cells), cells, strict=False)
        pairs_meant = [(h, cell) for h, cell in pairs if not (h.lower() in _RANK_COLUMNS and cell.strip().isdigit())]
        return "|".join(f"{heading} {cell}" if _HAS_A_NUMBER.search(cell) else cell for heading, cell in pairs_meant)

    def _carry(self, marks: list[Mark], text: str, is_an_item: bool) -> None:
        """A pronoun is what was last named, and the items of a list have the metric of the line that opens it."""
        names = [mark for mark in marks if mark.has("label", "date")]
        names = names or [mark for mark in self._carried if not mark.has("metric")]
        metrics = [mark for mark in self._carried if mark.has("metric")]
        if text.strip() and not is_an_item:
            opens_a_list = text.strip(" *\n").endswith((":", "："))
            metrics = [mark for mark in marks if opens_a_list and mark.has("metric")]
        self._carried = names + metrics

    def _objections(self, sentence: Sentence, literals: dict[Mark, Literal]) -> Iterator[str]:
        evidence = self._evidence
        for mark in sentence.marks:
            if literal := literals.get(mark):
                if not literal.is_supported():
                    yield _unsupported(mark, literal, evidence.has_passages)
            elif mark.has("label") or (mark.when and mark.when.phrase):
                if self._is_beyond_the_results(sentence, mark):
                    yield f"No result covers '{mark.text}'. Query it, or leave it out."
            elif mark.when and mark.when.length:
                if not (mark.cited or evidence.has_length(mark.when.length)):
                    yield f"No result covers '{mark.text}'. Give periods only as the results do."
            elif mark.when and not mark.cited and mark.text != "may":
                is_claimed = mark.when.first.day or mark.when.first.year or sentence.says(mark, "number")
                if is_claimed and not all(map(evidence.has_moment, (mark.when.first, mark.when.last))):
                    yield f"No result covers '{mark.text}'. Give dates only as the results do."
            elif mark.has("id"):
                if not (_is_harmless(mark.text) or evidence.has_code(mark.text)):
                    yield f"'{mark.text}' is in no result and not in the question."
            elif mark.has(*_CLAIMS) and is_contradicted(evidence, sentence, mark):
                yield f"The results do not show '{mark.text}' for what is named there. Say what the rows show."

    def _wrong_durations(self, text: str, sentence: Sentence) -> Iterator[str]:
        for duration, words in durations_in(text) if self._evidence.has_passages else ():
            if not self._evidence.has_duration(duration, as_asked=is_set_apart(self._evidence, sentence)):
                yield f"No cited passage says '{words}'. Give a length of time as the passage does."

    def _is_beyond_the_results(self, sentence: Sentence, name: Mark) -> bool:
        """A rise, a fall or a peak of something that was not queried. A number is checked in its own right."""
        evidence = self._evidence
        is_claimed = sentence.says(name, "up", "down", "highest", "lowest") if name.when else False
        is_claimed |= sentence.says(name, "up", "down") and sentence.says(name, "metric")
        if not is_claimed or sentence.says(name, "hedge", "quote", "number") or sentence.marks[-1].text == "?":
            return False
        if name.when:
            is_covered = any(locate(table, {TIME: [name]}) for table in evidence.tables.values())
        else:
            is_covered = bool(name.cited) or any(name.label in table.labels for table in evidence.tables.values())
            is_covered |= any(name.text.lower() == v.lower() for table in evidence.tables.values() for v in table.fixed)
        is_in_a_text = any(name.text.lower() in text.folded for text in evidence.texts if not text.is_a_question)
        return bool(evidence.tables) and not (is_covered or is_in_a_text or evidence.has_name(name.text))

    def _fill(self, text: str, citations: list[Citation]) -> str:
        """Code writes signs and units, so those that the model put around a citation are left out."""
        first, *rest = _SYMBOL.sub("", text).split(CITATION)
        parts, told = [first], set[tuple[str, ...]]()
        for citation, after in zip(citations, rest, strict=True):
            value, after = citation.with_unit(after)
            labels = tuple(citation.labels)
            if labels and labels not in told:
                value = self._say("labelled", value=value, labels=self._say("comma").join(labels))
            told = {labels}
            parts += [value, after]
        return "".join(parts)


def _is_harmless(code: str) -> bool:
    """A word with one digit in it, such as B2B or r3, is a name and not a number."""
    return code[0].isalpha() and (sum(map(str.isdigit, code)) == 1 or bool(re.fullmatch(r"[rc]\d+", code)))


def _unsupported(mark: Mark, literal: Literal, has_passages: bool) -> str:
    cells = [f"{{{reference}}}" for reference in dict.fromkeys(literal.instead)][:3]
    if has_passages and not cells:
        return f"No cited passage or result gives '{mark.text}' for that. Cite one that does, or leave it out."
    if literal.is_in_a_document and not cells:
        return f"A document has '{mark.text}', but not for what is named there. Give it in the document's own words."
    if cells:
        return f"'{mark.text}' is not the value of what is named there. Cite it, as in {' or '.join(cells)}."
    return (
        f"No result gives '{mark.text}' for what is named there. Name the row and the metric as the result does and "
        "cite the cell, get the number with a query or `calculate`, or leave it out."
    )
