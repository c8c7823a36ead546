"""A rule from a sentence, with no language model. The question parser reads its metric and filters."""

from uuid import UUID

from pydantic import ValidationError

from leadline.analysis.language import Say
from leadline.contracts.alerts import Rule
from leadline.contracts.channels import LIST_CHANNELS, MAX_CHANNELS, Channel, ChannelsOfProject
from leadline.contracts.errors import InvalidInput, InvalidQuery, NotUnderstood
from leadline.contracts.profiles import PROFILE_QUERY, Profile, ProfileRequest
from leadline.runtime.handlers import Call
from leadline.watcher.reading import Reader
from leadline.watcher.wording import Request, channel_names, read_request, says


async def rule_in(text: str, reader: Reader, say: Say, call: Call) -> Rule:
    """Where the sentence may well be a question instead, the error's details say `is_a_question`."""

    async def profile_of(words: str) -> Profile:
        return await call.ask(
            PROFILE_QUERY, ProfileRequest(project_id=reader.project_id, query_text=words, language=say.language)
        )

    async def is_read(words: str, *, as_a_subject: bool = False) -> bool:
        try:
            profile = await profile_of(words)
        except (NotUnderstood, InvalidQuery):
            return False
        return not (as_a_subject and _misfit(profile))

    request, not_a_rule = read_request(text), say("not_a_rule", examples=say("examples"))
    if request is None:
        raise NotUnderstood(not_a_rule, is_a_question=not says("never_a_question", text))
    if request.frame == "frames_with_a_condition" and (not request.condition or says("about_the_past", text)):
        raise NotUnderstood(not_a_rule, is_a_question=True)
    if request.frame == "frames_of_watching" and not request.condition and await is_read(text):
        raise NotUnderstood(not_a_rule, is_a_question=True)
    if request.has_leftovers or not request.subject:
        raise NotUnderstood(say("one_condition") if request.condition and request.subject else not_a_rule)
    if request.is_of_one_row:
        raise NotUnderstood(say("one_row"))
    # In `watch revenue from orders over 100`, the limit is part of what is watched.
    is_a_limit = request.frame == "frames_of_watching" and "threshold" in request.condition
    if is_a_limit and says("ends_in_a_filter", request.body) and await is_read(request.body, as_a_subject=True):
        request = Request(request.frame, request.body, request.body, channels=request.channels)
    try:
        profile = await profile_of(request.subject)
    except NotUnderstood as error:
        near = error.details.get("suggestions", []) if request.condition and request.subject in text else []
        offers = [text.replace(request.subject, each) for each in near if await is_read(each, as_a_subject=True)]
        reason = error.details.get("reason", error.message)
        message = error.message if offers else say("space").join((reason, say("examples")))
        raise NotUnderstood(message, **error.details | {"suggestions": offers}) from None
    if misfit := _misfit(profile):
        raise NotUnderstood(say(misfit))
    if request.grain and profile.query.grain not in (None, request.grain):
        raise NotUnderstood(not_a_rule)
    request.grain = request.grain or profile.query.grain or await reader.usual_grain(profile)
    channels = await channels_of(reader.project_id, call) if request.channels else []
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


def _misfit(profile: Profile) -> str | None:
    """Why a question cannot be a rule's subject."""
    query = profile.query
    if query.having:
        return "one_condition"
    if query.period or query.compare or query.limit or query.order:
        return "no_period"
    return "one_number" if profile.metric is None or query.metrics[1:] or query.dimensions[1:] else None


def _rule(request: Request, profile: Profile, channel_ids: list[UUID], say: Say) -> Rule:
    query, metric, condition = profile.query, profile.metric, request.condition
    assert metric
    if condition.get("threshold"):
        if request.is_a_percentage != (metric.format == "percent"):
            raise NotUnderstood(say("not_a_rate" if request.is_a_percentage else "needs_percent", metric=metric.label))
        if request.currency and metric.unit and request.currency != metric.unit.upper():
            raise NotUnderstood(say("other_currency", metric=metric.label, currency=request.currency))
        if request.currency and query.metrics[0].startswith("count"):
            raise NotUnderstood(say("one_row"))
    if request.grain == "month" and condition.get("kind") == "change":
        condition.setdefault("against", "previous")
    fields = {
        "metric": query.metrics[0],
        "filters": query.filters,
        "related": query.related,
        "time": query.time,
        "dimension": next(iter(query.dimensions), None),
        "grain": request.grain,
        "until_hour": request.until_hour,
        "condition": condition,
        "channel_ids": channel_ids,
    }
    try:
        return Rule.model_validate(fields)
    except ValidationError as error:
        problems = (each.removeprefix("body: ") for each in InvalidInput.of(error).details["problems"])
        raise NotUnderstood(say("bad_rule", why="; ".join(problems))) from None
