"""A conversation's result as a file. One that was cut for the screen is asked for again, in full."""

import asyncio
import base64
import re
from pathlib import Path

from leadline.analysis.language import Phrases
from leadline.analysis.spreadsheets.to_csv import to_csv
from leadline.analysis.spreadsheets.to_xlsx import to_xlsx
from leadline.contracts.chat import ChatMessage
from leadline.contracts.data import QUERY_DATA, QueryRequest
from leadline.contracts.errors import InvalidQuery, NotFound, SourceFailed
from leadline.contracts.exports import EXPORT_RESULT, Exported, ExportRequest
from leadline.contracts.query import MAX_ROWS
from leadline.contracts.results import QueryResult
from leadline.runtime.handlers import Call, Handlers
from leadline.supervisor import attachments, conversations
from leadline.supervisor.handlers import Supervisor

PHRASES = Phrases(Path(__file__).parent / "text")

_ASKED = """SELECT request FROM results JOIN turns ON turns.id = turn_id
            WHERE results.conversation_id = $1 AND number = $2"""
_WRITERS = {"csv": to_csv, "xlsx": to_xlsx}
_LONGEST_NAME = 50
_FIRST_STATEMENT = re.compile(r"-- \S+\n(.*?);(?:\n\n-- \S+\n|\Z)", re.S)
"""A result of several projects has each one's SQL under its name."""

handlers = Handlers[Supervisor]()


@handlers.of(EXPORT_RESULT)
async def export_result(supervisor: Supervisor, request: ExportRequest, call: Call) -> Exported:
    conversation_id = (await conversations.find(call.db, call.caller, request))["id"]
    result = (await conversations.read_results(call.db, conversation_id, [request.number])).get(request.number)
    if result is None:
        raise NotFound(f"This conversation has no result {request.number}.")
    if result.truncated:
        asked = ChatMessage.model_validate(await call.db.fetchval(_ASKED, conversation_id, request.number))
        attached = attachments.project_of(supervisor.service.vault, conversation_id)
        result = await _in_full(result, asked, attached, call)
    return Exported(
        name=f"{_name_of(result)}.{request.format}",
        format=request.format,
        row_count=result.row_count,
        total_rows=result.total_rows,
        content_base64=base64.b64encode(await asyncio.to_thread(_WRITERS[request.format], result)),
    )


async def _in_full(cut: QueryResult, asked: ChatMessage, attached: str, call: Call) -> QueryResult:
    """With the clock of the first time, so that `last week` is still the same week."""
    say, caller, project_id, targets = PHRASES[cut.language], call.caller, asked.project_id, asked.target_project_ids
    if cut.from_attachments:
        caller, project_id, targets = caller.model_copy(update={"roles": {attached: "admin"}}), attached, []
    first = _FIRST_STATEMENT.match(cut.sql) if targets else None
    request = QueryRequest(
        project_id=project_id,
        target_project_ids=[name for name in targets if name not in cut.failed_projects],
        query=cut.query,
        sql=None if cut.query else first[1] if first else cut.sql,
        now=asked.now or cut.as_of,
        language=cut.language,
        fresh=True,
        max_rows=MAX_ROWS,
    )
    try:
        whole = await call.bus.call(QUERY_DATA, request, caller, deadline=call.deadline)
    except InvalidQuery:
        # Its rows are too wide for so many, or its names have left the model. The file says that it is cut.
        return cut
    for project, reason in whole.failed_projects.items():
        raise SourceFailed(say("left_out", project=project, reason=reason))
    # Each project read the question in its own terms, and only the first one's reading is kept.
    if targets and whole.sql != cut.sql:
        return cut
    whole.understood = cut.understood
    whole.notes += [say("left_out", project=name, reason=reason) for name, reason in cut.failed_projects.items()]
    return whole


def _name_of(result: QueryResult) -> str:
    name = re.sub(r"\W+", "-", re.split("[;；]", result.understood.text)[0])[:_LONGEST_NAME].strip("-") or "result"
    say = PHRASES[result.language]
    return say("cut_name", name=name, shown=result.row_count, total=result.total_rows) if result.truncated else name
