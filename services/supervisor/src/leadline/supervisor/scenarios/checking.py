"""A structured answer held against what its model was given: its citations, its quotations and its numbers."""

import asyncio
import math
import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from decimal import Decimal
from functools import reduce
from operator import getitem
from typing import Any

from leadline.analysis.language import HAN
from leadline.analysis.prose.evidence import Evidence
from leadline.analysis.prose.gate import Gate
from leadline.analysis.tokens import normalise
from leadline.analysis.yaml_tree import Mistake, Place
from leadline.contracts.scenarios import Excerpt
from leadline.contracts.wire import Language
from leadline.supervisor.checkpoint import Arguments
from leadline.supervisor.desk import Desk
from leadline.supervisor.scenarios.citing import MARK, numbers_in
from leadline.supervisor.scenarios.shapes import Schema, Shape, Unparsable

_STAND_IN = "\u2063"
"""For a mark, while the numbers around it are checked."""
_WIDEST_RATING = 100
_ELLIPSIS = re.compile(r"\.{3}|…+")
_TOKEN = re.compile(rf"[0-9]+(?:[.,][0-9]+)*|[{HAN}%$€£¥]|[^\W\d_{HAN}]+")


@dataclass(frozen=True)
class _Leaf:
    holder: Any
    place: Place
    schema: Schema

    @property
    def value(self) -> Any:
        return self.holder[self.place[-1]]

    @property
    def name(self) -> str:
        return next(key for key in reversed(self.place) if isinstance(key, str))

    @property
    def cites(self) -> list[int]:
        if "citations" in self.place:
            # No passage has the number 0.
            return [int(self.value) if self.name == "citations" and re.fullmatch("[0-9]{1,6}", str(self.value)) else 0]
        is_prose = isinstance(self.value, str) and self.name != "quote"
        return [number for mark in MARK.finditer(self.value) for number in numbers_in(mark)] if is_prose else []


@dataclass(frozen=True)
class Checked:
    output: Arguments
    """With the cells that it cites written out."""
    mistakes: list[Mistake]
    citations: dict[Place, list[int]]

    @property
    def cited(self) -> set[int]:
        return {number for numbers in self.citations.values() for number in numbers}

    def without_mistakes(self, shape: Shape, withheld: str) -> tuple["Checked", int] | None:
        """Leaves out each item of a list that has one, and counts those. None if there is one elsewhere.

        An issue loses only its faulty field, since a report without it would pass for a cleaner one.
        """
        faulty = {mistake.place for mistake in self.mistakes}
        items = set(map(_item_at, faulty))
        if () in items:
            return None
        output: Any = deepcopy(self.output)
        cuts = {place if shape.model and place[0] == "issues" else _item_at(place) for place in faulty}
        for *path, key in sorted(cuts, key=lambda place: place[-1] if isinstance(place[-1], int) else 0, reverse=True):
            holder = reduce(getitem, path, output)
            if isinstance(key, int):
                del holder[key]
            else:
                holder[key] = withheld if key in ("title", "problem") else ""
        kept = {
            place: numbers for place, numbers in self.citations.items() if cuts.isdisjoint((place, _item_at(place)))
        }
        try:
            return Checked(shape.fitted(output), [], kept), len(items)
        except Unparsable:
            return None


def _item_at(place: Place) -> Place:
    """A citation is no item: without it, its statement would stand with nothing behind it."""
    at = next((at for at, key in enumerate(place) if isinstance(key, int)), 0)
    return place[: at + 1] if at and place[at - 1] != "citations" else ()


async def check(desk: Desk, shape: Shape, output: Arguments, passages: list[Excerpt]) -> Checked:
    """Those of `passages` that are marked as cited already count, beside those that the output cites."""
    by_number, leaves = {each.citation: each for each in passages}, list(_leaves(shape, output, (), shape.schema))
    citations = {leaf.place: cites for leaf in leaves if (cites := leaf.cites)}
    mistakes = [
        Mistake(place, f"{f'[{number}]' if number else 'This'} is not the number of a passage that you were given.")
        for place, numbers in citations.items()
        for number in numbers
        if number not in by_number
    ]
    checked = Checked(output, mistakes, citations)
    numbers = checked.cited
    cited = [each for each in passages if each.cited or each.citation in numbers]
    evidence, message = await desk.evidence(cited), desk.turn.request.message
    cells = [str(cell) for result in desk.turn.state.results for row in result.rows for cell in row]

    def go_through() -> None:
        for leaf in leaves:
            if leaf.name == "quote" and isinstance(leaf.value, str):
                beside = checked.citations.items()
                own = {n for place, ns in beside if place[: len(leaf.place) - 1] == leaf.place[:-1] for n in ns}
                # Run together, since a quotation may cross from one passage into the next.
                texts = [" ".join(each.content for each in cited if each.citation in own), message, *cells]
                problem = _misquoted(leaf.value, texts)
            else:
                problem = _unsupported(leaf, evidence, desk.say.language)
            mistakes.extend([Mistake(leaf.place, problem)] if problem else [])

    await asyncio.to_thread(go_through)
    return checked


def _leaves(shape: Shape, value: Any, place: Place, schema: Schema) -> Iterator[_Leaf]:
    for key in value if isinstance(value, dict) else range(len(value)):
        own = shape.part(schema.get("items") if isinstance(key, int) else schema.get("properties", {}).get(key))
        if isinstance(value[key], dict | list):
            yield from _leaves(shape, value[key], (*place, key), own)
        else:
            yield _Leaf(value, (*place, key), own)


def _misquoted(quote: str, texts: list[str]) -> str:
    """Case, spacing, quotation marks and Markdown may differ, and an ellipsis may stand for words left out."""

    def words(text: str) -> str:
        return f" {' '.join(_TOKEN.findall(normalise(text).lower()))} "

    pieces = [piece for each in _ELLIPSIS.split(quote) if (piece := words(each)).strip()]
    if any(all(piece in text for piece in pieces) for text in map(words, texts)):
        return ""
    return "These words are in no passage cited beside them, and not in the message. Copy them exactly, or give none."


def _unsupported(leaf: _Leaf, evidence: Evidence, language: Language) -> str:
    """Text that passes is written back, with the values of the cells that it cites."""
    value, schema = leaf.value, leaf.schema
    is_a_rating = schema.get("maximum", math.inf) - schema.get("minimum", -math.inf) <= _WIDEST_RATING
    if "citations" in leaf.place or "enum" in schema or "const" in schema or is_a_rating:
        return ""
    if type(value) in (int, float):
        return "" if evidence.has_number(Decimal(str(value))) else f"{value} is in no cited passage and no result."
    if not isinstance(value, str):
        return ""
    gate, marks = Gate(evidence, language), (mark[0] for mark in MARK.finditer(value))
    gate.feed(MARK.sub(_STAND_IN, value.replace(_STAND_IN, "").replace("\0", "")))
    gate.close()
    if not gate.problems:
        leaf.holder[leaf.place[-1]] = re.sub(_STAND_IN, lambda _: next(marks, ""), gate.text)
    # What is proposed is no claim, and its figures may be new.
    is_a_proposal = leaf.name == "suggestion" and "{" not in value
    return "" if is_a_proposal else " ".join(gate.problems).replace(_STAND_IN, "")
