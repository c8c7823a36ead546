"""What to say when the parser cannot answer: the cause, and near questions that do work."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from leadline.analysis.language import Say, detect_language
from leadline.analysis.periods.calendar import Clock
from leadline.contracts.errors import NotUnderstood
from leadline.query.answer.examples import example_questions, questions_about
from leadline.query.answer.explain import Explainer
from leadline.query.compile.check import Checked
from leadline.query.parse.parser import Parse, meaning, parse
from leadline.query.parse.parts import Named
from leadline.query.parse.readings import MAX_TOKENS
from leadline.query.project import Project
from leadline.query.semantic.model import Ref

_MAX_SUGGESTIONS = 4
_MAX_CHOICES = 8


@dataclass(frozen=True)
class Clarifier:
    project: Project
    clock: Clock
    say: Say

    def error(self, parsed: Parse) -> NotUnderstood:
        say, chart = self.say, parsed.chart
        if parsed.best:
            choices = [self._wording(checked) for checked in parsed.best[:_MAX_CHOICES]]
            queries = [
                checked.query.model_dump(mode="json", exclude_defaults=True) for checked in parsed.best[:_MAX_CHOICES]
            ]
            return NotUnderstood(say("tie"), unknown_words=[], suggestions=choices, queries=queries, needs_choice=True)
        stretches = [] if parsed.problem else chart.unknown()
        unknown = [chart.text[start:end] for start, end in stretches]
        if unknown:
            message = say("unknown_words", words=say.join(say("quoted", text=word) for word in unknown))
        elif parsed.problem:
            message = parsed.problem.message(say)
        else:
            message = say("cannot_combine") if chart.tokens else say("too_long", limit=MAX_TOKENS)
        suggestions = self._working(self._near_questions(parsed, stretches))
        hint = say("try_these") if suggestions else ""
        return NotUnderstood(f"{message}{say('space')}{hint}".strip(), unknown_words=unknown, suggestions=suggestions)

    def _parse(self, question: str) -> list[Checked]:
        return parse(question, self.project.model, self.project.lexicon, self.clock).best

    def _wording(self, checked: Checked) -> str:
        """The shortest that reads back as the same query."""
        wordings = [Explainer(checked, self.say, in_full).question() for in_full in (True, False)]
        return next(
            (text for text in wordings if [meaning(c) for c in self._parse(text)] == [meaning(checked)]),
            wordings[0],
        )

    def _working(self, questions: Iterable[str]) -> list[str]:
        found: dict[object, str] = {}
        for question in questions:
            if len(best := self._parse(question)) == 1:
                found.setdefault(meaning(best[0]), question)
            if len(found) == _MAX_SUGGESTIONS:
                break
        return list(found.values())

    def _near_questions(self, parsed: Parse, unknown: list[tuple[int, int]]) -> Iterator[str]:
        text, problem = parsed.chart.text, parsed.problem
        if unknown:
            yield _replaced(text, {(start, end): self._respelled(text[start:end]) for start, end in unknown})
            for checked in self._parse(_replaced(text, dict.fromkeys(unknown, " ")))[:2]:
                yield self._wording(checked)
        options = problem.values.get("options") if problem and problem.key == "which_time" else None
        for time in options if isinstance(options, list) else []:
            yield self.say("by_this_time", question=text.rstrip("?。. "), time=time.label(self.say.language))
        named = [edge.value for edges in parsed.chart.edges for edge in edges if isinstance(edge.value, Named)]
        refs: list[Ref] = [name.options[0].ref for name in named]
        for ref in dict.fromkeys(sorted(refs, key=lambda ref: not (ref.field and ref.field.measure))):
            yield from questions_about(ref, self.say)
        yield from example_questions(self.project.model, self.say)

    def _respelled(self, words: str) -> str:
        if detect_language(words) == "zh" or len(words) < 4:
            return words
        cutoff = 1 if len(words) < 8 else 2
        match = process.extractOne(
            words, self.project.lexicon.phrases, scorer=OSA.distance, processor=_stem, score_cutoff=cutoff
        )
        return match[0] if match else words


def _stem(text: str) -> str:
    return text.casefold().removesuffix("s")


def _replaced(text: str, replacements: dict[tuple[int, int], str]) -> str:
    for (start, end), new in sorted(replacements.items(), reverse=True):
        text = f"{text[:start]}{new}{text[end:]}"
    return text
