"""A reply as an AI client's model gets it: the same numbers, without what only a page can use."""

from typing import Any

from pydantic import BaseModel
from pydantic_core import to_json

from leadline.contracts.analysis import Analysis
from leadline.contracts.chat import ChatResult
from leadline.contracts.modelling import Revision
from leadline.contracts.reports import Report
from leadline.contracts.results import QueryResult
from leadline.contracts.segments import SegmentPreview

LONGEST_REPLY = 80_000
"""In bytes of JSON."""

_ALL = "__all__"
_OF_A_RESULT = dict.fromkeys(
    ("chart", "asked", "calendar", "findings", "from_attachments", "read_by", "language", "query_mode", "data_source"),
    True,
)
_NO_QUERIES = {_ALL: {"query"}}
_LEFT_OUT: dict[type[BaseModel], dict[str, Any]] = {
    QueryResult: _OF_A_RESULT,
    Analysis: {"result": True, "dimensions": True, "contributions": _NO_QUERIES, "combinations": _NO_QUERIES},
    Report: dict.fromkeys(("html_content", "results", "plan", "steps", "source", "source_id", "owner_id"), True)
    | dict.fromkeys(("status", "error", "created_at", "finished_at", "planned_by", "language", "points"), True)
    | {"cards": {_ALL: {"spark", "source"}}, "sections": {_ALL: {"chart", "sources", "step_id", "is_reworded"}}},
    ChatResult: dict.fromkeys(("type", "raw_output", "tool_calls", "intent", "latency_ms", "model_name"), True)
    | {"results": {_ALL: _OF_A_RESULT}},
    SegmentPreview: {"members": _OF_A_RESULT},
    Revision: {"yaml": True, "sample": _OF_A_RESULT},
}


def _left_out(kind: type[BaseModel]) -> dict[str, Any]:
    return next((_LEFT_OUT[each] for each in kind.__mro__ if each in _LEFT_OUT), {})


def fields_left_out(kind: type[BaseModel]) -> set[str]:
    return {name for name, part in _left_out(kind).items() if part is True}


def _fit(result: QueryResult, room: int) -> None:
    """A cut list says so, and keeps its true total."""
    for count, row in enumerate(result.rows):
        if (room := room - len(to_json(row)) - 1) < 0:
            result.rows, result.row_count, result.truncated = result.rows[:count], count, True
            result.notes.append(
                f"Only the first {count} of {result.total_rows} rows fit into this reply. "
                "Do not count or add them: aggregate, filter or limit the query instead."
            )
            return


def for_a_model(reply: BaseModel) -> dict[str, Any]:
    results = reply.results if isinstance(reply, ChatResult) else [reply] if isinstance(reply, QueryResult) else []
    for result in results:
        _fit(result, LONGEST_REPLY * 3 // 4 // len(results))
    fields = reply.model_dump(mode="json", exclude=_left_out(type(reply)))
    if isinstance(reply, Analysis):
        fields["notes"] = reply.result.notes
    return fields
