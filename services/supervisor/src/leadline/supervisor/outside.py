"""The tools of outside MCP servers, beside the product's own. The MCP gateway keeps them, and relays each call."""

import functools
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import ValidationError

from leadline.analysis.language import Say
from leadline.contracts.access import Caller
from leadline.contracts.connections import (
    CALL_OUTSIDE_TOOL,
    LIST_OUTSIDE_TOOLS,
    SEPARATOR,
    OutsideCall,
    OutsideReply,
    OutsideTool,
)
from leadline.contracts.errors import DeadlineExceeded, InvalidInput, LeadlineError, SourceFailed
from leadline.contracts.operation import Operation
from leadline.contracts.wire import InProject, encode
from leadline.runtime.bus import Bus
from leadline.supervisor.checkpoint import Arguments, PlannedCall

# Nobody knows what one changes, so each takes its turn as a write does.
_TRUSTED = replace(CALL_OUTSIDE_TOOL, writes=True)
_DANGEROUS = replace(_TRUSTED, dangerous=True)


@dataclass(frozen=True, eq=False)
class Offer(Operation[OutsideCall, OutsideReply]):
    """One as a model is offered it. Its family is its connection."""

    listed: OutsideTool = field(kw_only=True)

    def tool_schema(self, supplied: frozenset[str] = frozenset()) -> dict[str, Any]:
        parameters = {"type": "object", "properties": {}} | self.listed.input_schema
        function = {"name": self.name, "description": self.description, "parameters": parameters}
        return {"type": "function", "function": function}

    def plan(self, call_id: str, project_id: str, arguments: Arguments) -> PlannedCall:
        """Its server checks the arguments. The hash ties the call, and any approval, to the tool as it is now."""
        try:
            request = OutsideCall(
                project_id=project_id,
                tool=self.name,
                arguments=arguments,
                confirmed=self.dangerous,
                schema_hash=self.listed.schema_hash,
            )
        except ValidationError as error:
            raise InvalidInput.of(error) from None
        return PlannedCall(id=call_id, name=self.name, arguments=arguments, request=encode(request).decode())


def is_named(name: str) -> bool:
    return SEPARATOR in name


@functools.lru_cache(maxsize=2048)
def _offer(listed_as_json: str) -> Offer:
    """The same object each time, since a tool's schema and index are cached by it."""
    listed, relay = OutsideTool.model_validate_json(listed_as_json), CALL_OUTSIDE_TOOL
    return Offer(
        *(listed.name, listed.description, relay.input, relay.output, relay.service),
        category=listed.name.partition(SEPARATOR)[0],
        permission=relay.permission,
        dangerous=listed.use != "trusted",
        listed=listed,
    )


async def offers(bus: Bus, caller: Caller, project_id: str) -> dict[str, Offer]:
    """A turn does not fail with the MCP gateway."""
    with suppress(LeadlineError):
        found = await bus.call(LIST_OUTSIDE_TOOLS, InProject(project_id=project_id), caller)
        return {tool.name: _offer(tool.model_dump_json()) for tool in found.tools}
    return {}


def relay_of(call: PlannedCall) -> Operation[Any, Any]:
    return _DANGEROUS if OutsideCall.model_validate_json(call.request).confirmed else _TRUSTED


def in_words(call: PlannedCall, say: Say) -> str:
    """Not the server's own description, which may say anything."""
    connection, _, tool = call.name.partition(SEPARATOR)
    return say("outside_call", connection=connection, tool=tool)


def fatal(call: PlannedCall, error: LeadlineError | None, say: Say) -> SourceFailed | None:
    """When a server hangs or dies, the turn ends. A model that was told might send the call again."""
    if not (error and is_named(call.name) and (error.retryable or isinstance(error, SourceFailed | DeadlineExceeded))):
        return None
    key = "outside_not_sent" if error.details.get("sent") is False else "outside_unknown"
    return SourceFailed(say(key, tool=call.name, problem=error.details.get("problem") or error.message.rstrip(".")))
