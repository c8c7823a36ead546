"""From a question to a checked query, or to a clarification."""

import asyncio
from dataclasses import dataclass
from difflib import SequenceMatcher

from leadline.analysis.tokens import normalise, words_of
from leadline.contracts.query import Query
from leadline.query.answer.clarify import Clarifier, replaced
from leadline.query.answer.desk import Desk
from leadline.query.answer.lookups import stored_values
from leadline.query.compile.check import Checked
from leadline.query.lessons import Choices
from leadline.query.parse.lexicon import Lexicon
from leadline.query.parse.parser import Parse, meaning, parse
from leadline.query.semantic.model import Ref

_LONG_QUESTION = 120
_MAX_GUESSES = 40


@dataclass(frozen=True)
class Reader:
    desk: Desk
    choices: Choices
    previous: Query | None

    async def read(self, question: str) -> tuple[Checked, list[str]]:
        """With notes on any remembered choice that was used."""
        parsed = await self.parse_with_lookups(question)
        if len(parsed.best) == 1:
            return parsed.best[0], []
        if remembered := await (self._settle_tie(parsed) if parsed.best else self._respell(parsed)):
            return remembered
        desk = self.desk
        raise await asyncio.to_thread(Clarifier(desk.project, desk.clock, desk.say, self.previous).error, parsed)

    async def learn(self, unclear: str, chosen_text: str, chosen: Checked) -> None:
        """Keeps what the choice says beyond this one question: which of these readings, or which word."""
        parsed = await self._parse(unclear, self.desk.project.lexicon)
        if len(parsed.best) > 1:
            options = _differences(parsed.best)
            for checked, option in zip(parsed.best, options, strict=True):
                if meaning(checked) == meaning(chosen) and len(set(options)) == len(options):
                    await self.choices.remember(_doubt(options), option)
        elif len(unknown := parsed.chart.unknown()) == 1 and not parsed.best:
            text, (start, end), new = parsed.chart.text, unknown[0], normalise(chosen_text)
            before, after = text[:start], text[end:]
            word = new.removeprefix(before).removesuffix(after)
            is_respelling = new == f"{before}{word}{after}" and _is_like(text[start:end], word)
            if is_respelling:
                await self.choices.remember(f"word {words_of(text[start:end])}", word)

    async def _parse(self, question: str, lexicon: Lexicon) -> Parse:
        arguments = (question, self.desk.project.model, lexicon, self.desk.clock, self.previous)
        return await asyncio.to_thread(parse, *arguments) if len(question) > _LONG_QUESTION else parse(*arguments)

    async def parse_with_lookups(self, question: str) -> Parse:
        """An unknown word may be a value that is rare, or newer than the model."""
        project = self.desk.project
        parsed = await self._parse(question, project.lexicon)
        guesses = [] if parsed.best or parsed.problem else _possible_values(parsed)
        if guesses and (found := await stored_values(project, self._text_fields(parsed), guesses)):
            return await self._parse(question, project.lexicon.with_values(found))
        return parsed

    def _text_fields(self, parsed: Parse) -> list[Ref]:
        """Of the tables that the question names and of those that they lead to, the nearest first."""
        tables = list(parsed.chart.tables(self.desk.project.model))
        reached = dict.fromkeys((*tables, *(other for table in tables for other in table.routes)))
        fields = (Ref(table, (), field) for table in reached for field in table.fields.values())
        return [
            ref
            for ref in fields
            if ref.field and ref.field.kind == "text" and not (ref.field.storage or ref.field.order)
        ]

    async def _settle_tie(self, parsed: Parse) -> tuple[Checked, list[str]] | None:
        options = _differences(parsed.best)
        choice = await self.choices.recall(_doubt(options))
        return (parsed.best[options.index(choice)], [self.desk.say("as_chosen_before")]) if choice in options else None

    async def _respell(self, parsed: Parse) -> tuple[Checked, list[str]] | None:
        text, words = parsed.chart.text, {}
        for start, end in parsed.chart.unknown():
            if word := await self.choices.recall(f"word {words_of(text[start:end])}"):
                words[start, end] = word
        best = (await self._parse(replaced(text, words), self.desk.project.lexicon)).best if words else []
        notes = [
            self.desk.say("word_as_chosen", wrong=text[start:end], right=word) for (start, end), word in words.items()
        ]
        return (best[0], notes) if len(best) == 1 else None


def _is_like(unknown: str, word: str) -> bool:
    """A typo or a part of a name, and not a word that was simply dropped or swapped."""
    return (
        unknown.casefold() in word.casefold()
        or SequenceMatcher(None, unknown.casefold(), word.casefold()).ratio() > 0.6
    )


def _differences(readings: list[Checked]) -> list[str]:
    """For each reading, the fields in which it differs from the others."""
    used = [
        {Ref(ref.table, (), ref.field).name + "".join(f"<{j.id}" for j in ref.path if j.is_role) for ref in c.refs()}
        for c in readings
    ]
    shared = set.intersection(*used)
    return [" ".join(sorted(names - shared)) for names in used]


def _doubt(options: list[str]) -> str:
    return f"tie {sorted(options)}"


def _possible_values(parsed: Parse) -> list[str]:
    """Each unknown stretch, also with its neighbours, which may be known words within a longer name."""
    chart, guesses = parsed.chart, []
    for start, end in chart.unknown():
        before = [token.start for token in chart.tokens if token.start <= start][-3:]
        after = [token.end for token in chart.tokens if token.end >= end][:5]
        guesses += [chart.text[a:b] for a in reversed(before) for b in after]
    return guesses[:_MAX_GUESSES]
