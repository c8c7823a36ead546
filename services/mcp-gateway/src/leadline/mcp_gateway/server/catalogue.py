"""Which operations are MCP tools, which of them a client gets unasked, and how it finds the rest."""

from collections.abc import Set
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import BaseModel

from leadline.analysis.tool_search import ranked
from leadline.contracts import channels, endpoints, reports
from leadline.contracts.access import Caller
from leadline.contracts.alerts import TEST_ALERT_RULE
from leadline.contracts.analysis import ANALYZE, ANALYZE_TABLE
from leadline.contracts.chat import START_TURN, ChatResult
from leadline.contracts.confirmations import GET_CONFIRMATION
from leadline.contracts.core import CALCULATE, GET_CURRENT_TIME
from leadline.contracts.data import DESCRIBE_DATA, GET_SEMANTIC_MODEL, QUERY_DATA
from leadline.contracts.errors import LeadlineError
from leadline.contracts.identity import LIST_PROJECTS
from leadline.contracts.knowledge import LIST_COLLECTIONS, LIST_DOCUMENTS, SEARCH_DOCUMENTS
from leadline.contracts.modelling import LIST_METRICS
from leadline.contracts.operation import Operation
from leadline.contracts.registry import OPERATIONS
from leadline.contracts.scenarios import LIST_SCENARIOS
from leadline.contracts.wire import Input
from leadline.mcp_gateway.server import schemas, shortcuts

ALL = "all"
_MOST_FOUND = 4
_FOR_CODE = frozenset(
    {"previous", "choice_for", "question", "standing", "use_model", "fresh", "max_rows", "reword", "now"}
)
"""Fields that a model has no use for."""
_ALSO: tuple[Operation[Any, Any], ...] = (
    *(channels.CREATE_CHANNEL, channels.GET_CHANNEL, channels.UPDATE_CHANNEL, channels.TEST_CHANNEL),
    *(endpoints.SET_MODEL_ENDPOINT, endpoints.GET_MODEL_ENDPOINT, endpoints.LIST_MODEL_ENDPOINTS),
    *(endpoints.DELETE_MODEL_ENDPOINT, endpoints.TEST_MODEL_ENDPOINT),
    LIST_SCENARIOS,
    *(reports.PREVIEW_REPORT, reports.GET_REPORT, ANALYZE_TABLE, GET_SEMANTIC_MODEL, LIST_DOCUMENTS, GET_CONFIRMATION),
)
"""Besides the chat model's tools. Never one that issues a credential or decides a confirmation."""
_LEAVE_A_TRACE: tuple[Operation[Any, Any], ...] = (channels.TEST_CHANNEL, TEST_ALERT_RULE, reports.GENERATE_REPORT)
"""They hold no transaction, but send a message or keep a report."""


@dataclass(frozen=True, eq=False)
class Tool:
    name: str
    description: str
    input: type[Input]
    output: type[BaseModel] | None
    operation: Operation[Any, Any] | None = None
    hidden: Set[str] = _FOR_CODE
    category: str = "core"
    read_only: bool = True
    destructive: bool = False

    @classmethod
    def of(cls, operation: Operation[Any, Any], **own: Any) -> "Tool":
        usual = {name: getattr(operation, name) for name in ("name", "description", "input", "output", "category")}
        hints = {"read_only": not (operation.writes or operation in _LEAVE_A_TRACE), "destructive": operation.dangerous}
        fields: dict[str, Any] = usual | hints | own
        return cls(**fields, operation=operation)

    def is_open_to(self, caller: Caller) -> bool:
        """In any of the caller's projects. The serving side checks the one that a call names."""
        if self.operation is None or caller.is_admin:
            return True
        for project_id in {role: project for project, role in caller.roles.items()}.values() or [""]:
            try:
                self.operation.admit(caller, project_id)
            except LeadlineError:
                continue
            return True
        return False


ASK = Tool.of(
    START_TURN,
    name="ask",
    description="Ask Leadline's own assistant, in English or Chinese: a number, a why, a report or an alert. "
    "Pass its `session_id` back to follow up.",
    output=ChatResult,
    hidden=START_TURN.input.model_fields.keys() - {"project_id", "message", "session_id", "scenario_id"},
)
FIND_TOOLS = Tool(
    "find_tools",
    "Find more tools, with their schemas: dashboards, segments, alerts, subscriptions, metric definitions.",
    shortcuts.ToolSearch,
    shortcuts.FoundTools,
)
CALL_TOOL = Tool(
    "call_tool", "Call a tool that `find_tools` gave.", shortcuts.AnyCall, None, read_only=False, destructive=True
)
_USUAL = (
    Tool.of(LIST_PROJECTS),
    Tool.of(LIST_METRICS),
    Tool.of(DESCRIBE_DATA),
    Tool.of(
        QUERY_DATA,
        name="list_dimension_values",
        description="List a dimension's exact values, to filter by.",
        input=shortcuts.ValueSearch,
        output=shortcuts.Values,
    ),
    Tool.of(
        QUERY_DATA,
        description="Get exact numbers. Give one of: a typed `query`, a plain `query_text`, or read-only `sql`.",
    ),
    Tool.of(ANALYZE),
    Tool.of(
        reports.PREVIEW_REPORT,
        name="get_summary",
        description="Get a topic's key figures against the period before, with trends and breakdowns.",
        input=shortcuts.Summary,
        output=shortcuts.Figures,
    ),
    Tool.of(reports.GENERATE_REPORT, hidden=_FOR_CODE | {"plan"}),
    Tool.of(LIST_COLLECTIONS),
    Tool.of(SEARCH_DOCUMENTS),
    Tool.of(CALCULATE),
    Tool.of(GET_CURRENT_TIME),
    ASK,
    FIND_TOOLS,
    CALL_TOOL,
)
TOOLS = {tool.name: tool for tool in _USUAL}
TOOLS |= {
    name: Tool.of(operation)
    for name, operation in OPERATIONS.items()
    if (operation.tool or operation in _ALSO) and name not in TOOLS
}
CATEGORIES = sorted({tool.category for tool in TOOLS.values()})


@cache
def listing(tool: Tool, has_a_project: bool) -> dict[str, Any]:
    hints = {"readOnlyHint": tool.read_only} | ({} if tool.read_only else {"destructiveHint": tool.destructive})
    return {
        "name": tool.name,
        "description": tool.description,
        "inputSchema": schemas.input_schema(tool.input, tool.hidden, has_a_project),
        "annotations": hints,
    } | ({"outputSchema": schemas.output_schema(tool.output)} if tool.output else {})


def listed(caller: Caller, categories: Set[str]) -> list[Tool]:
    """Any other tool that the caller may use can be called too, by its name."""
    wanted = (tool for tool in TOOLS.values() if tool in _USUAL or {tool.category, ALL} & categories)
    return [tool for tool in wanted if tool.is_open_to(caller)]


def find(caller: Caller, search: shortcuts.ToolSearch, has_a_project: bool) -> shortcuts.FoundTools:
    """With no words, only names are given."""
    category = search.category if search.category in CATEGORIES else None
    tools = [tool for tool in listed(caller, {ALL}) if tool not in _USUAL and category in (None, tool.category)]
    found = ranked(tools, search.about)[:_MOST_FOUND]
    others: dict[str, list[str]] = {}
    for tool in tools:
        if tool not in found:
            others.setdefault(tool.category, []).append(tool.name)
    listings = [
        {key: value for key, value in listing(tool, has_a_project).items() if key != "outputSchema"} for tool in found
    ]
    return shortcuts.FoundTools(tools=listings, others=others)
