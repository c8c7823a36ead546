"""What to say when the parser cannot answer: the cause, and near questions that do work."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from leadline.analysis.language import Say
from leadline.analysis.periods.calendar import Clock
from leadline.contracts.errors import NotUnderstood
from leadline.contracts.query import Query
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
    previous: Query | None = None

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
        details: dict[str, object] = {}
        if activity := chart.undefined_activity():
            # No model can know when an undeclared campaign ran, so none is asked.
            message = say("undefined_activity", name=activity)
            details = {"query_mode": "unsupported_activity_metric", "needs_choice": True}
        elif unknown:
            words = say.join(say("quoted", text=word) for word in unknown)
            message = say("undefined_metric" if chart.lacks_a_metric() else "unknown_words", words=words)
        elif parsed.problem:
            message = parsed.problem.message(say)
        else:
            message = say("cannot_combine") if chart.tokens else say("too_long", limit=MAX_TOKENS)
        respelled = self._working(self._respellings(chart.text, stretches))
        suggestions = respelled or self._working(self._near_questions(parsed, stretches))
        hint = say("did_you_mean" if respelled else "try_these") if suggestions else ""
        whole = f"{message}{say('space')}{hint}".strip()
        return NotUnderstood(whole, reason=message, unknown_words=unknown, suggestions=suggestions, **details)

    def _parse(self, question: str) -> list[Checked]:
        return parse(question, self.project.model, self.project.lexicon, self.clock, self.previous).best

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
            for checked in self._parse(replaced(text, dict.fromkeys(unknown, " ")))[:2]:
                yield self._wording(checked)
        options = problem.values.get("options") if problem and problem.key == "which_time" else None
        for time in options if isinstance(options, list) else []:
            yield self.say("by_this_time", question=text.rstrip("?。. "), time=time.label(self.say.language))
        named = [edge.value for edges in parsed.chart.edges for edge in edges if isinstance(edge.value, Named)]
        refs: list[Ref] = [name.options[0].ref for name in named]
        for ref in dict.fromkeys(sorted(refs, key=lambda ref: not (ref.field and ref.field.measure))):
            yield from questions_about(ref, self.say)
        yield from example_questions(self.project.model, self.say)

    def _respellings(self, text: str, unknown: list[tuple[int, int]]) -> Iterator[str]:
        options = [self.project.lexicon.spelled_like(text[start:end]) for start, end in unknown[:3]]
        for words in itertools.islice(itertools.product(*options), 4 * _MAX_SUGGESTIONS if unknown else 0):
            question = replaced(text, dict(zip(unknown, words, strict=False)))
            best = self._parse(question)
            yield from map(self._wording, best) if len(best) > 1 else [question]


def replaced(text: str, replacements: dict[tuple[int, int], str]) -> str:
    for (start, end), new in sorted(replacements.items(), reverse=True):
        text = f"{text[:start]}{new}{text[end:]}"
    return text
