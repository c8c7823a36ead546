"""An alert that is asked for in plain words. The watcher reads them, with no language model."""

from leadline.contracts.alerts import CREATE_ALERT_FROM_TEXT, READ_ALERT_TEXT, Wording
from leadline.contracts.errors import InvalidQuery, NotFound, NotUnderstood
from leadline.supervisor.desk import Desk, announced
from leadline.supervisor.outcomes import Continue


async def begin_alert(desk: Desk, text: str) -> Continue | NotUnderstood | InvalidQuery | None:
    """None where the words only sound like one, as `tell me when the last order was` does."""
    turn = desk.turn
    try:
        await desk.tools.ask(READ_ALERT_TEXT, Wording(project_id=turn.request.project_id, text=text), None)
    except (NotUnderstood, InvalidQuery) as error:
        return None if error.details.get("is_a_question") else error
    except NotFound:
        return None
    call = desk.tools.plan("command", CREATE_ALERT_FROM_TEXT.name, {"text": text})
    turn.state.calls, turn.state.next_step, turn.state.intent = [call], "use_tools", "alert"
    return Continue([announced(call)])
