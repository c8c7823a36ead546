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
from leadline.contracts.errors import NotFound, SourceFailed
from leadline.contracts.exports import EXPORT_RESULT, Exported, ExportRequest
from leadline.contracts.query import MAX_ROWS, Query
from leadline.contracts.results import QueryResult
from leadline.runtime.handlers import Call, Handlers
from leadline.supervisor import attachments, conversations
from leadline.supervisor.handlers import Supervisor

PHRASES = Phrases(Path(__file__).parent / "text")

_ASKED = """SELECT request FROM results JOIN turns ON turns.id = turn_id
            WHERE results.conversation_id = $1 AND number = $2"""
_WRITERS = {"csv": to_csv, "xlsx": to_xlsx}
_LONGEST_NAME = 50

handlers = Handlers[Supervisor]()


@handlers.of(EXPORT_RESULT)
async def export_result(supervisor: Supervisor, request: ExportRequest, call: Call) -> Exported:
    conversation_id = (await conversations.find(call.db, call.caller.user_id, request))["id"]
    result = (await conversations.read_results(call.db, conversation_id, [request.number])).get(request.number)
    if result is None:
        raise NotFound(f"This conversation has no result {request.number}.")
    # Written SQL has no `limit` to raise, and one within groups is a part of the question.
    if result.truncated and result.query and not result.query.limit:
        asked = ChatMessage.model_validate(await call.db.fetchval(_ASKED, conversation_id, request.number))
        attached = attachments.project_of(supervisor.service.vault, conversation_id)
        result = await _in_full(result, result.query, asked, attached, call)
    return Exported(
        name=f"{_name_of(result)}.{request.format}",
        format=request.format,
        row_count=result.row_count,
        total_rows=result.total_rows,
        content_base64=base64.b64encode(await asyncio.to_thread(_WRITERS[request.format], result)),
    )


async def _in_full(cut: QueryResult, query: Query, asked: ChatMessage, attached: str, call: Call) -> QueryResult:
    """With the clock of the first time, so that `last week` is still the same week."""
    say, caller, project_id, targets = PHRASES[cut.language], call.caller, asked.project_id, asked.target_project_ids
    if cut.from_attachments:
        caller, project_id, targets = caller.model_copy(update={"roles": {attached: "admin"}}), attached, []

    async def run(limit: int | None) -> QueryResult:
        request = QueryRequest(
            project_id=project_id,
            target_project_ids=[name for name in targets if name not in cut.failed_projects],
            query=query.model_copy(update={"limit": limit}),
            now=asked.now or cut.as_of,
            language=cut.language,
            fresh=True,
        )
        result = await call.bus.call(QUERY_DATA, request, caller, deadline=call.deadline)
        for project, reason in result.failed_projects.items():
            raise SourceFailed(say("left_out", project=project, reason=reason))
        return result

    # Each project read the question in its own terms, and only the first one's reading is kept.
    if targets and (await run(None)).sql != cut.sql:
        return cut
    whole = await run(MAX_ROWS)
    whole.understood = cut.understood
    whole.notes += [say("left_out", project=name, reason=reason) for name, reason in cut.failed_projects.items()]
    # Only a query with no limit counts the rows that it leaves out.
    if whole.row_count >= MAX_ROWS and (total := (await run(None)).total_rows) > whole.row_count:
        whole.truncated, whole.total_rows = True, total
        whole.notes.insert(0, say("still_cut", shown=f"{whole.row_count:,}", total=f"{total:,}"))
    return whole


def _name_of(result: QueryResult) -> str:
    name = re.sub(r"\W+", "-", re.split("[;；]", result.understood.text)[0])[:_LONGEST_NAME].strip("-") or "result"
    say = PHRASES[result.language]
    return say("cut_name", name=name, shown=result.row_count, total=result.total_rows) if result.truncated else name
