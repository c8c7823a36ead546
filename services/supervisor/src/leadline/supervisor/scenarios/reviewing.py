"""Reading documents whole. One that is too long for a prompt is read in parts, and the notes on those are kept."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Any

from leadline.contracts.chat import Thinking
from leadline.contracts.errors import ModelFailed, TooLarge
from leadline.contracts.knowledge import (
    GET_DOCUMENT,
    LIST_DOCUMENTS,
    READ_DOCUMENT,
    ChunksWanted,
    Document,
    OfCollection,
    OfDocument,
)
from leadline.contracts.operation import Operation
from leadline.contracts.outputs import PartNotes
from leadline.contracts.scenarios import Excerpt
from leadline.contracts.wire import Page, Paged
from leadline.runtime.models import Message
from leadline.supervisor import attachments
from leadline.supervisor.checkpoint import Turn
from leadline.supervisor.desk import Desk
from leadline.supervisor.outcomes import Continue, Finish, Outcome
from leadline.supervisor.prompt import charter, compact, instruction, question_with
from leadline.supervisor.scenarios import adapters, retrieving
from leadline.supervisor.scenarios.judging import Accepted, Refused, judge
from leadline.supervisor.scenarios.shapes import typed
from leadline.supervisor.scenarios.subjects import Subject, subject_of

MOST_PASSAGES = 1000
_AT_ONCE = 4
_MOST_OFFERED = 6
_MOST_STANDARDS = 1000


async def begin(desk: Desk) -> Outcome:
    turn, say, case = desk.turn, desk.say, desk.turn.state.case
    collections = turn.scenario.collections(turn.request.project_id)
    pages = (_all(desk, LIST_DOCUMENTS, OfCollection(scenario_id=name, limit=500)) for name in collections)
    # An administrator's list has others' private ones too.
    known: list[Document] = [each for page in pages async for each in page if _is_for(turn, each)]
    if ids := dict.fromkeys(turn.request.document_ids):
        subject: Subject | None = Subject(
            [await desk.tools.ask(GET_DOCUMENT, OfDocument(document_id=each), None) for each in ids]
        )
    else:
        subject = subject_of(turn, known)
    if subject is None:
        offers = [say("review_this", name=each.name) for each in known[:_MOST_OFFERED]]
        return Finish([], "needs_clarification", say("which_document" if known else "nothing_to_review"), offers)
    chosen, attached = subject.documents, subject.attachments
    await _take_in(desk, chosen, attached)
    turn.thread.reviewed = [each.id for each in chosen]
    case.standards = [each.id for each in known if each.id not in turn.thread.reviewed][:_MOST_STANDARDS]
    case.notes += [note for each in chosen for note in each.notes]
    names = say.join([*(each.name for each in chosen), *attached])
    case.notes.append(say("read_whole", names=names, count=len(case.whole)) if case.whole else say("read_message"))
    if retrieving.within_budget(desk, case.whole) == case.whole:
        retrieving.give(case, [*await _standards(desk, case.whole), *case.whole])
        turn.state.next_step = "think"
    else:
        turn.state.next_step = "read"
    return Continue([Thinking(content=say("reading", names=names))] if names else [])


async def _all(desk: Desk, operation: Operation[Any, Page[Any]], request: Paged) -> AsyncIterator[Any]:
    while True:
        page = await desk.tools.ask(operation, request, None)
        for item in page.items:
            yield item
        if page.next_cursor is None:
            return
        request = request.model_copy(update={"cursor": page.next_cursor})


def _is_for(turn: Turn, document: Document) -> bool:
    is_private = document.project_id is None and document.owner_id == turn.user_id
    return document.everyone or is_private or document.project_id == turn.request.project_id


async def _take_in(desk: Desk, documents: list[Document], attached: list[str]) -> None:
    case, pool = desk.turn.state.case, desk.service.pool
    texts = {name: await attachments.passages_of(pool, desk.turn.conversation_id, name) for name in attached}
    if (count := sum(each.chunks for each in documents) + sum(map(len, texts.values()))) > MOST_PASSAGES:
        raise TooLarge(desk.say("too_long_to_review", count=f"{count:,}", most=f"{MOST_PASSAGES:,}"))
    for document in documents:
        chunks = _all(desk, READ_DOCUMENT, ChunksWanted(document_id=document.id, limit=500))
        case.whole += retrieving.numbered(case, [each async for each in chunks])
    case.whole += [case.number(name, passage) for name, passages in texts.items() for passage in passages]
    case.whole_count = len(case.whole)


async def _standards(desk: Desk, part: list[Excerpt]) -> list[Excerpt]:
    case = desk.turn.state.case
    query = "\n".join((desk.turn.request.message, *(each.content for each in part)))
    found = await retrieving.search(desk, query, case.standards) if case.standards else []
    case.keep(passages := retrieving.within_budget(desk, retrieving.numbered(case, found)))
    return passages


async def read_on(desk: Desk) -> Outcome:
    """A few parts, side by side."""
    state, case, say = desk.turn.state, desk.turn.state.case, desk.say
    # One that has been deleted meanwhile is sent no further.
    for document_id in desk.turn.thread.reviewed:
        await desk.tools.ask(GET_DOCUMENT, OfDocument(document_id=document_id), None)
    left, parts = list(case.whole), list[tuple[list[Excerpt], list[Excerpt]]]()
    while left and len(parts) < _AT_ONCE:
        part = retrieving.within_budget(desk, left)
        parts.append((part, await _standards(desk, part)))
        left = left[len(part) :]
    readings = [asyncio.create_task(_read(desk, *each)) for each in parts]
    try:
        verdicts = await asyncio.gather(*readings)
    finally:
        for task in readings:
            task.cancel()
    for (part, standards), verdict in zip(parts, verdicts, strict=True):
        # A report on the rest would pass for one on the whole.
        if isinstance(verdict, Refused):
            failure = verdict.failure(desk)
            return replace(
                failure, error=ModelFailed(f"{say('part_unread')} {failure.error.message}", **failure.error.details)
            )
        case.parts.append(PartNotes.model_validate(verdict.output))
        case.keep(
            each.model_copy(update={"cited": True}) for each in (*standards, *part) if each.citation in verdict.cited
        )
    case.whole = left
    if not left:
        standards = await _standards(desk, [])
        case.passages = [each for each in case.passages if each.cited or each in standards]
        retrieving.give(case, standards)
        state.next_step = "think"
    return Continue([Thinking(content=say("read_so_far", done=case.whole_count - len(left), count=case.whole_count))])


async def _read(desk: Desk, part: list[Excerpt], standards: list[Excerpt]) -> Accepted | Refused:
    shape, turn = typed(PartNotes), desk.turn
    layers = (charter(turn.scenario), instruction("scenario_rules"), instruction("scenario_part"))
    system = "\n\n".join((*layers, instruction("scenario_output", schema=compact(shape.schema))))
    material = {"passages": retrieving.shown(standards), "document": retrieving.shown(part)}
    messages: list[Message] = [{"role": "system", "content": system}, question_with(material, turn.request.message)]
    for is_last in (False, True):
        reply = await adapters.run(desk, messages, [])
        assert isinstance(reply, adapters.Reply), "with no tools, there is nothing to wait for"
        if isinstance(verdict := await judge(desk, shape, reply, [*standards, *part], is_last), Accepted):
            break
        messages += verdict.feedback
    return verdict
