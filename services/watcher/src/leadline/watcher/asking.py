"""A rule from a sentence, with no language model. The question parser reads its metric and filters."""

from contextlib import suppress
from uuid import UUID

from pydantic import ValidationError

from leadline.analysis.language import Say
from leadline.contracts.alerts import Rule
from leadline.contracts.channels import LIST_CHANNELS, MAX_CHANNELS, Channel, ChannelsOfProject
from leadline.contracts.errors import InvalidInput, InvalidQuery, NotUnderstood
from leadline.contracts.profiles import PROFILE_QUERY, Profile, ProfileRequest
from leadline.runtime.handlers import Call
from leadline.watcher.wording import Request, channel_names, read_request


async def rule_in(text: str, project_id: str, say: Say, call: Call) -> Rule:
    """Where the sentence may well be a question instead, the error's details say `is_a_question`."""

    async def profile_of(words: str) -> Profile:
        return await call.ask(
            PROFILE_QUERY, ProfileRequest(project_id=project_id, query_text=words, language=say.language)
        )

    request = read_request(text)
    if request is None or (request.frame == "frames_with_a_condition" and not request.condition):
        raise NotUnderstood(say("not_a_rule"), is_a_question=True)
    if request.frame == "frames_of_watching" and not request.condition:
        whole = None
        with suppress(NotUnderstood, InvalidQuery):
            whole = await profile_of(text)
        if whole:
            raise NotUnderstood(say("not_a_rule"), is_a_question=True)
    if request.has_leftovers or not request.subject:
        raise NotUnderstood(say("one_condition" if request.condition and request.subject else "not_a_rule"))
    try:
        profile = await profile_of(request.subject)
    except NotUnderstood as error:
        offers = [
            text.replace(request.subject, each)
            for each in error.details.get("suggestions", [])
            if request.subject in text
        ]
        raise NotUnderstood(error.message, **error.details | {"suggestions": offers}) from None
    channels = await channels_of(project_id, call) if request.channels else []
    return _rule(request, profile, [id for names in request.channels for id in _named(names, channels, say)], say)


async def channels_of(project_id: str, call: Call) -> list[Channel]:
    return (await call.ask(LIST_CHANNELS, ChannelsOfProject(project_id=project_id, limit=MAX_CHANNELS))).items


def _named(text: str, channels: list[Channel], say: Say) -> list[UUID]:
    def called(name: str) -> list[UUID]:
        return [each.id for each in channels if each.name.casefold().lstrip("#") == name.casefold().lstrip("#")]

    ids = []
    for name in [text] if called(text) else channel_names(text):
        if len(found := called(name)) != 1:
            yours = say.join(channel.name for channel in channels) or say("no_channels")
            raise NotUnderstood(say("no_such_channel", name=name, channels=yours))
        ids += found
    return ids


def _rule(request: Request, profile: Profile, channel_ids: list[UUID], say: Say) -> Rule:
    query, metric = profile.query, profile.metric
    if query.having:
        raise NotUnderstood(say("one_condition"))
    if query.period or query.compare or query.limit or query.order:
        raise NotUnderstood(say("no_period"))
    if metric is None or len(query.metrics) != 1 or query.dimensions[1:]:
        raise NotUnderstood(say("one_number"))
    if threshold := request.condition.get("threshold"):
        if request.is_a_percentage != (metric.format == "percent") and (request.is_a_percentage or abs(threshold) >= 1):
            raise NotUnderstood(say("not_a_rate" if request.is_a_percentage else "needs_percent", metric=metric.label))
        if request.currency and metric.unit and request.currency != metric.unit.upper():
            raise NotUnderstood(say("other_currency", metric=metric.label, currency=request.currency))
    if request.grain and query.grain and request.grain != query.grain:
        raise NotUnderstood(say("not_a_rule"))
    fields = {
        "metric": query.metrics[0],
        "filters": query.filters,
        "related": query.related,
        "time": query.time,
        "dimension": next(iter(query.dimensions), None),
        "grain": request.grain or query.grain or ("day" if profile.finest == "hour" else profile.finest),
        "until_hour": request.until_hour,
        "condition": request.condition,
        "channel_ids": channel_ids,
    }
    try:
        return Rule.model_validate(fields)
    except ValidationError as error:
        raise NotUnderstood(say("bad_rule", why="; ".join(InvalidInput.of(error).details["problems"]))) from None
