"""From a user's words to a fact, and to the sentence that says it back."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from uuid import UUID

from leadline.analysis.language import Say, detect_language
from leadline.contracts.data import StandingReading, StandingText
from leadline.contracts.errors import InvalidInput, NotFound, TooLarge
from leadline.contracts.memory import MAX_CONVERSATION_FACTS, MAX_USER_FACTS, Fact, FactType, NewFact, Remembered
from leadline.supervisor.memory import wording

Read = Callable[[StandingText], Awaitable[StandingReading]]

_KEY = 200


def _say(new: NewFact) -> Say:
    return wording.PHRASES[new.language or detect_language(new.value)]


def holding(facts: Iterable[Fact], project_id: str | None = None) -> list[Fact]:
    """Oldest first, which is their order of precedence."""
    now = datetime.now(UTC)
    live = (fact for fact in facts if not fact.expires_at or fact.expires_at > now)
    own = (fact for fact in live if project_id is None or fact.project_id in (None, project_id))
    return sorted(own, key=lambda fact: fact.created_at)


async def understood(new: NewFact, fact_id: UUID, read: Read) -> Fact:
    if new.expires_at and new.expires_at <= datetime.now(UTC):
        raise InvalidInput("expires_at has passed already.")
    value, reading = wording.tidied(new.value) or new.value, StandingReading()
    is_default = new.fact_type in ("dimension_value", "time_range")
    standing, names_a_value = "", False
    # The project may have no data yet.
    with suppress(NotFound):
        wordings = wording.wordings_for_the_parser(value, is_default)
        for text in wordings or [value]:
            found = await read(StandingText(project_id=new.project_id, text=text, language=_say(new).language))
            names_a_value |= found.names_a_value
            if found.understood and wordings:
                standing, reading = text, found
                break
    fact_type: FactType = new.fact_type or wording.type_of(value)
    if reading.understood:
        fact_type = "time_range" if reading.is_period else "dimension_value"
    elif is_default and new.source == "user":
        fact_type = wording.type_of(value)
    return Fact(
        fact_id=fact_id,
        fact_type=fact_type,
        key=new.key or reading.key or (wording.subject_of(value) or value).casefold()[:_KEY],
        value=value,
        scope=new.scope,
        project_id=None if new.scope == "all_projects" else new.project_id,
        confidence=new.confidence,
        source=new.source,
        created_at=datetime.now(UTC),
        expires_at=new.expires_at,
        standing=standing,
        understood=reading.understood,
        names_a_value=names_a_value,
    )


def drop(facts: list[Fact], fact_id: UUID) -> bool:
    """Whether it was among them."""
    was_there = any(fact.fact_id == fact_id for fact in facts)
    facts[:] = [fact for fact in holding(facts) if fact.fact_id != fact_id]
    return was_there


def keep(facts: list[Fact], fact: Fact, new: NewFact) -> Remembered:
    """Puts it among a conversation's facts or a user's, in place of any with its key."""
    say, live = _say(new), holding(facts)
    replaced = [other for other in live if (other.key, other.project_id) == (fact.key, fact.project_id)]
    limit = MAX_CONVERSATION_FACTS if fact.scope == "conversation" else MAX_USER_FACTS
    if len(live) - len(replaced) >= limit:
        raise TooLarge(say("too_many", limit=limit))
    facts[:] = [*(other for other in live if other not in replaced), fact]
    kind, handle = "kept_standing" if fact.standing else "kept_in_words", fact.standing or fact.value
    said = [say(kind, scope=say(fact.scope), understood=fact.understood, value=fact.value)]
    said += [say("replaces", value=other.value) for other in replaced if other.value != fact.value]
    said += [say("expires", day=fact.expires_at.date())] if fact.expires_at else []
    said += [say("to_drop", value=handle)]
    said += [say("to_keep", value=handle)] if fact.scope == "conversation" and fact.fact_type != "time_range" else []
    return Remembered(fact=fact, replaced=replaced, said=say("space").join(said))
