"""The explanation in a language model's words, or else in code's."""

from leadline.analysis.prose.rewording import MAX_TOKENS, asking_to_reword, if_supported
from leadline.contracts.errors import LeadlineError
from leadline.contracts.results import QueryResult
from leadline.runtime import models
from leadline.runtime.handlers import Call
from leadline.runtime.settings import Settings


async def reworded(result: QueryResult, call: Call, settings: Settings) -> str:
    try:
        model = await models.find(call.bus, settings, "analyst", call.caller.user_id)
        reply = model and await model.complete(asking_to_reword(result), max_tokens=MAX_TOKENS)
    except LeadlineError:
        reply = None
    return (reply and not reply.cut_off and if_supported(reply.message.get("content") or "", result)) or result.summary
