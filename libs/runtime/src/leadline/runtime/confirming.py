"""What a user is told of a dangerous call before they approve it, in chat and from an AI client."""

from contextlib import suppress
from typing import Any

from leadline.contracts.access import Caller
from leadline.contracts.errors import LeadlineError
from leadline.contracts.operation import Operation
from leadline.contracts.records import OfRecord
from leadline.contracts.resources import SEARCH_RESOURCES, ResourceSearch
from leadline.contracts.wire import Input
from leadline.runtime.bus import Bus


async def call_in_words(bus: Bus, caller: Caller, operation: Operation[Any, Any], request: Input) -> str:
    """With the title of what it changes, since nobody can judge by an id."""
    if isinstance(request, OfRecord):
        with suppress(LeadlineError):
            search = ResourceSearch(project_id=request.project_id, id=request.id)
            for found in (await bus.call(SEARCH_RESOURCES, search, caller)).items:
                return f"“{found.title}”: {operation.description}"
    return operation.description
