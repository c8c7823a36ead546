"""Finding the passages for a message, and putting them before the model."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from pydantic import JsonValue

from leadline.contracts.knowledge import SEARCH_DOCUMENTS, Chunk, Reference, Search
from leadline.contracts.outputs import PartNotes
from leadline.contracts.scenarios import Excerpt
from leadline.runtime.models.tokens import count_text
from leadline.supervisor.checkpoint import Arguments, Case
from leadline.supervisor.desk import Desk
from leadline.supervisor.prompt import compact, instruction

SHARE = 0.3
"""Of the input budget: for what a search found, and again for what is read of a whole document."""
_LONGEST_QUERY = 10_000
_NOTES_SHARE = 0.45
_HEADLINES = {"__all__": {"title", "severity", "citations"}}
_LESS_AND_LESS: tuple[Any, ...] = (
    None,
    {"covers": True, "facts": True, "issues": _HEADLINES},
    {"covers": True, "issues": _HEADLINES},
    {"covers": True},
)


async def search(desk: Desk, query: str, among: list[UUID]) -> list[Reference]:
    """In each of the scenario's collections. What is relevant comes first."""
    turn, rag = desk.turn, desk.turn.scenario.rag
    wanted = {"query": query[:_LONGEST_QUERY], "top_k": rag.top_k, "document_ids": among, "language": desk.say.language}
    wanted["project_id"] = turn.request.project_id
    requests = (Search(scenario_id=name, **wanted) for name in turn.scenario.collections(turn.request.project_id))
    found = await asyncio.gather(*(desk.tools.ask(SEARCH_DOCUMENTS, request, None) for request in requests))
    # Where nothing was found, the last note only says so.
    turn.state.case.notes += [note for each in found for note in (each.notes if each.found else each.notes[:-1])]
    references = [reference for each in found for reference in each.references]
    return sorted(references, key=lambda each: (not each.relevant, -each.score))[: rag.top_k]


def numbered(case: Case, chunks: Iterable[Chunk]) -> list[Excerpt]:
    return [case.number(**chunk.model_dump(exclude={"number", "relevant"})) for chunk in chunks]


def within_budget(desk: Desk, passages: Sequence[Excerpt]) -> list[Excerpt]:
    """The first ones, and one at least."""
    room = desk.settings.input_budget * SHARE
    for at, passage in enumerate(passages):
        if (room := room - count_text(compact(shown([passage])))) < 0:
            return list(passages[: max(at, 1)])
    return list(passages)


def shown(passages: Iterable[Excerpt]) -> list[JsonValue]:
    return [
        {"number": each.citation}
        | each.model_dump(include={"source", "page", "heading", "content"}, exclude_defaults=True)
        for each in passages
    ]


def give(case: Case, passages: list[Excerpt]) -> None:
    case.keep(passages)
    case.given = list(dict.fromkeys((*case.given, *(each.citation for each in passages))))


def found_by_a_tool(case: Case, chunks: Sequence[Chunk]) -> list[JsonValue]:
    case.keep(passages := numbered(case, chunks))
    return shown(passages)


def material_of(desk: Desk) -> Arguments:
    case, scenario = desk.turn.state.case, desk.turn.scenario
    given, whole = set(case.given), {each.citation for each in case.whole}
    material: Arguments = {
        "passages": shown(each for each in case.passages if each.citation in given - whole),
        "document": shown(case.whole),
    }
    if case.parts:
        kept = instruction("scenario_issues_kept") if keeps_issues(desk) else ""
        material["document"] = {"note": f"{instruction('scenario_parts')} {kept}", "parts": _digest(desk, case.parts)}
    return {key: value for key, value in material.items() if value or (key == "passages" and scenario.rag.enabled)}


def keeps_issues(desk: Desk) -> bool:
    """Whether the output has a place for those of a long document's parts."""
    return desk.turn.scenario.output.type in ("document_review_report", "risk_audit_report")


def _digest(desk: Desk, parts: list[PartNotes]) -> list[JsonValue]:
    """The issues are shortened first, since code may keep those itself."""
    for fields in _LESS_AND_LESS:
        digest: list[JsonValue] = [part.model_dump(include=fields, exclude_defaults=True) for part in parts]
        if count_text(compact(digest)) <= desk.settings.input_budget * _NOTES_SHARE:
            break
    if fields is not None and not (keeps_issues(desk) and "facts" in fields):
        desk.turn.state.case.notes.append(desk.say("notes_shortened"))
    return digest
