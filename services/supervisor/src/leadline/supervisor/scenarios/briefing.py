"""A scenario's first step, which calls no model: gathering what it is to read."""

from leadline.contracts.chat import Event, Thinking
from leadline.contracts.errors import ModelFailed
from leadline.contracts.knowledge import GET_DOCUMENT, OfDocument
from leadline.contracts.scenarios import Excerpt
from leadline.supervisor import attachments
from leadline.supervisor.checkpoint import Arguments
from leadline.supervisor.desk import Desk
from leadline.supervisor.outcomes import Continue, Fail, Finish, Outcome
from leadline.supervisor.scenarios import adapters, retrieving, reviewing

_MOST_QUOTED = 3
_MOST_NAMED = 20
_TOPIC = 200


async def brief(desk: Desk) -> Outcome:
    turn, say, scenario, case = desk.turn, desk.say, desk.turn.scenario, desk.turn.state.case
    turn.state.messages = [{"role": "user", "content": turn.request.message}]
    has_a_model = await adapters.is_ready(desk)
    if scenario.needs_a_model and not has_a_model:
        return Fail(ModelFailed(say("needs_a_model", name=scenario.worded(say.language).name)))
    await desk.tools.look_outside()
    if closed := [name for name in scenario.tools if name not in desk.tools.permitted]:
        case.notes.append(say("tools_closed", tools=say.join(closed)))
    if scenario.reads_whole_documents:
        return await reviewing.begin(desk)
    found = await attachments.relevant_passages(desk)
    attached = [case.number(each.name, passage) for each in found for passage in each.passages]
    relevant, nearest = await _search(desk) if scenario.rag.enabled else ([], [])
    if not has_a_model:
        return _best_passages(desk, [*attached, *relevant])
    for passages in (attached, [*relevant, *nearest]):
        retrieving.give(case, retrieving.within_budget(desk, passages))
    if not (case.passages or scenario.needs_a_model):
        return _best_passages(desk, [])
    if scenario.rag.enabled and not case.passages:
        case.notes.append(say("no_passages", name=scenario.id))
    turn.state.next_step = "think"
    events: list[Event] = [Thinking(content=say("passages_found", count=len(case.passages)))]
    return Continue(events if scenario.rag.enabled else [])


async def _search(desk: Desk) -> tuple[list[Excerpt], list[Excerpt]]:
    """The relevant passages, and the others. A follow-up such as "and abroad?" names too little by itself."""
    turn, thread, message = desk.turn, desk.turn.thread, desk.turn.request.message
    found = await retrieving.search(desk, message, turn.request.document_ids)
    # An id that is not there is an error, and no lack of passages.
    for document_id in () if found else turn.request.document_ids[:_MOST_NAMED]:
        await desk.tools.ask(GET_DOCUMENT, OfDocument(document_id=document_id), None)
    if thread.topic and turn.scenario.output.type == "general_answer" and await adapters.is_ready(desk):
        more = await retrieving.search(desk, f"{thread.topic}\n{message}", turn.request.document_ids)
        found += [each for each in more if each.chunk_id not in {own.chunk_id for own in found}]
    thread.topic = f"{thread.topic}\n{message}"[-_TOPIC:]
    relevant, nearest = ([each for each in found if each.relevant is wanted] for wanted in (True, False))
    return retrieving.numbered(turn.state.case, relevant), retrieving.numbered(turn.state.case, nearest)


def _best_passages(desk: Desk, relevant: list[Excerpt]) -> Finish:
    turn, say, case = desk.turn, desk.say, desk.turn.state.case
    if not relevant:
        answer = say("nothing_found", about=turn.request.message[:200], name=turn.scenario.id)
        missing: Arguments = {"answer": answer, "citations": [], "missing": [turn.request.message]}
        return Finish([], "needs_clarification", answer, output=missing)
    case.keep(relevant)
    for each in (best := relevant[:_MOST_QUOTED]):
        each.cited = True
    answer = "\n\n".join((say("best_passages"), *(f"[{each.citation}] {each.source}\n{each.content}" for each in best)))
    output: Arguments = {"answer": answer, "citations": [each.citation for each in best], "missing": []}
    return Finish([], "success", answer, output=output)
