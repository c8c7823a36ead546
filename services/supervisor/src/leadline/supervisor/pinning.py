"""`Pin this`: a result, or a question, put on a dashboard with no language model."""

from leadline.contracts.dashboards import PIN_TO_DASHBOARD, Pinned
from leadline.contracts.errors import Forbidden, InvalidInput, InvalidQuery, NotUnderstood
from leadline.supervisor.checkpoint import Arguments
from leadline.supervisor.desk import Desk, announced
from leadline.supervisor.intents import WORDS
from leadline.supervisor.outcomes import Fail, Finish


async def pin(desk: Desk, parts: dict[str, str]) -> Finish | Fail | NotUnderstood | InvalidQuery:
    turn = desk.turn
    arguments: Arguments = {"dashboard": parts.get("dashboard")}
    if question := parts.get("question"):
        arguments["query_text"] = question
    elif not (numbers := turn.state.references or turn.thread.last_results):
        return Finish([], "needs_clarification", desk.say("no_result_yet"))
    elif (result := (await desk.earlier_results())[numbers[-1]]).query and not result.from_attachments:
        arguments["query"] = result.query.model_dump(mode="json", exclude_defaults=True)
    else:
        return Finish([], "needs_clarification", WORDS["cannot_pin"][desk.say.language])
    try:
        call = desk.tools.plan("command", PIN_TO_DASHBOARD.name, arguments, use_model=False)
    except (Forbidden, InvalidInput) as error:
        return Fail(error)
    outcome = await desk.tools.run(call)
    if isinstance(outcome.reply, Pinned):
        turn.state.intent = "dashboard"
        return Finish([announced(call), desk.record(call, outcome)], "success", outcome.reply.answer)
    assert outcome.error
    return outcome.error if isinstance(outcome.error, NotUnderstood | InvalidQuery) else Fail(outcome.error)
