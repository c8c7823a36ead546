"""Lets a model's prose through a sentence at a time, with its citations rendered and its numbers checked."""

import re
from decimal import Decimal

from leadline.analysis.numbers import format_number
from leadline.analysis.prose.evidence import Evidence, Unsupported
from leadline.analysis.prose.sentences import Sentences
from leadline.contracts.wire import Language

_CITATION = re.compile(r"\{([rc]\d[^{}]*)\}")


class Gate:
    def __init__(self, evidence: Evidence, language: Language) -> None:
        self._evidence = evidence
        self._sentences = Sentences()
        self.text = ""
        self.problems: list[str] = []

    def feed(self, delta: str) -> str:
        return "".join(map(self._pass, self._sentences.feed(delta)))

    def close(self) -> str:
        return "".join(map(self._pass, self._sentences.close()))

    def _pass(self, sentence: str) -> str:
        try:
            for number in re.findall(r"\d[\d,]*(?:\.\d+)?", _CITATION.sub("", sentence)):
                if not self._evidence.supports(Decimal(number.replace(",", ""))):
                    raise Unsupported(f"No result has {number}. Cite a cell.")
            sentence = _CITATION.sub(self._render, sentence)
        except Unsupported as problem:
            self.problems.append(problem.reason)
        passed = "" if self.problems else sentence
        self.text += passed
        return passed

    def _render(self, match: re.Match[str]) -> str:
        cited = self._evidence.cited(match[1])
        return (
            str(cited.cell) if cited.is_label or cited.number is None else format_number(str(cited.cell), cited.format)
        )
