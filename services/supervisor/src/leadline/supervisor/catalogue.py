"""Which of the product's operations a model is offered: a few that it always needs, and a few that fit the message."""

from collections.abc import Collection
from typing import Any

from leadline.analysis.tool_search import ranked
from leadline.contracts.access import Caller
from leadline.contracts.casework import CASEWORK
from leadline.contracts.chat import READ_ATTACHMENT, SHOW_RESULT
from leadline.contracts.core import CALCULATE, FIND_TOOLS, GET_CURRENT_TIME, LOAD_SKILL
from leadline.contracts.data import DESCRIBE_DATA, QUERY_DATA
from leadline.contracts.errors import LeadlineError
from leadline.contracts.knowledge import SEARCH_DOCUMENTS
from leadline.contracts.memory import REMEMBER
from leadline.contracts.operation import Operation
from leadline.contracts.registry import OPERATIONS
from leadline.supervisor.checkpoint import Turn
from leadline.supervisor.intents import categories_of, mentions_documents
from leadline.supervisor.memory.wording import may_last

Tool = Operation[Any, Any]

ALWAYS: tuple[Tool, ...] = (QUERY_DATA, DESCRIBE_DATA, CALCULATE, GET_CURRENT_TIME, LOAD_SKILL, FIND_TOOLS)
_FITTING = 5
_MOST_FOUND = 10


def permitted(caller: Caller, project_id: str, named: Collection[str] | None = None) -> dict[str, Tool]:
    """Of the tools that a scenario names, or else of the analyst's."""

    def may_call(tool: Tool) -> bool:
        try:
            tool.admit(caller, project_id)
        except LeadlineError:
            return False
        return True

    def is_wanted(tool: Tool) -> bool:
        return tool.category != CASEWORK.name if named is None else tool.name in named

    return {name: tool for name, tool in OPERATIONS.items() if tool.tool and is_wanted(tool) and may_call(tool)}


def offered(tools: dict[str, Tool], turn: Turn) -> list[Tool]:
    """The constant ones come first, so that they are part of the prefix that a provider caches."""
    if not turn.scenario.is_an_analyst:
        return list(tools.values())
    state = turn.state
    chosen = [*ALWAYS, *([SHOW_RESULT] if turn.thread.result_count else [])]
    chosen += [READ_ATTACHMENT] if turn.thread.documents else []
    chosen += [REMEMBER] if may_last(turn.request.message) else []
    chosen += [SEARCH_DOCUMENTS] if mentions_documents(turn.request.message) else []
    others = {name: tool for name, tool in tools.items() if tool not in chosen and tool.category != "chat"}
    chosen += search(others, turn.request.message, categories_of(state.intent), by_name=state.intent == "query")
    chosen += [tools[name] for name in state.found_tools[-_MOST_FOUND:] if name in tools]
    return list(dict.fromkeys(chosen))


def search(tools: dict[str, Tool], text: str, categories: list[str], by_name: bool = False) -> list[Tool]:
    return ranked(tools.values(), text, categories, by_name)[:_FITTING]
