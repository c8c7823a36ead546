"""The log of runs. An entry commits with the end of its turn, and holds what the scenario's switches say."""

from datetime import UTC, datetime

from leadline.contracts.chat import Done, Event, Failed
from leadline.contracts.scenarios import Retrieved, RunRecord, ToolCallRecord
from leadline.supervisor.checkpoint import Turn


def record_of(turn: Turn, events: list[Event]) -> RunRecord | None:
    """It has no passage's text, though an answer may quote one."""
    last, switches = events[-1] if events else None, turn.scenario.audit
    result = last if isinstance(last, Done) else last.result if isinstance(last, Failed) else None
    if result is None or not switches.enabled:
        return None
    # With no model, the answer is the passages themselves.
    is_quoted = bool(result.references) and result.status == "success" and not result.model_name
    return RunRecord(
        **result.model_dump(
            include={"turn_id", "status", "error", "raw_output", "model_name", "latency_ms", "trace_id"}
        ),
        at=datetime.fromtimestamp(turn.accepted_at, UTC),
        scenario_id=turn.scenario.id,
        adapter=turn.scenario.agent.adapter,
        user_id=turn.user_id,
        project_id=turn.request.project_id,
        message=turn.request.message,
        answer=result.answer.partition("\n")[0] if is_quoted else result.answer,
        structured_output={} if is_quoted else result.structured_output,
        document_ids=list(
            {each.document_id for each in result.references if each.document_id} | {*turn.thread.reviewed}
        ),
        refusals=turn.state.case.refusals,
        retrieval=[Retrieved(**dict(each)) for each in result.references] if switches.log_retrieval else None,
        tool_calls=list(map(_without_passages, result.tool_calls)) if switches.log_tool_calls else None,
    )


def _without_passages(call: ToolCallRecord) -> ToolCallRecord:
    return call.model_copy(update={"result": {key: value for key, value in call.result.items() if key != "passages"}})
