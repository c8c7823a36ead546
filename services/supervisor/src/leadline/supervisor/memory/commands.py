"""Messages about memory, which code carries out, and what is said when code cannot follow a fact."""

from contextlib import suppress

from leadline.analysis.language import Say
from leadline.contracts.errors import NotFound
from leadline.contracts.memory import FORGET, MAX_FACT_LENGTH, REMEMBER, Fact, NewFact, OfFact
from leadline.contracts.results import QueryResult
from leadline.supervisor.desk import Desk
from leadline.supervisor.memory import remembering, wording
from leadline.supervisor.outcomes import Finish


async def carry_out(desk: Desk, message: str) -> Finish | str:
    """The turn's end, or else the question that is left to answer."""
    say, facts = wording.PHRASES[desk.say.language], await desk.recall()
    outcome: Finish | str = message
    if wording.asks("recall", message) is not None:
        outcome = Finish([], "success", _listed(say, "remembered", facts))
    elif wording.asks("forget_all", message) is not None:
        outcome = await _forget(desk, say, facts)
    elif words := wording.asks("forget", message):
        meant = wording.named(facts, words)
        if len({fact.standing or fact.value for fact in meant}) == 1:
            outcome = await _forget(desk, say, meant)
        elif meant or not await desk.language_model():
            choices = [say("forget", value=fact.value) for fact in meant or facts]
            outcome = Finish([], "needs_clarification", say("which_one" if meant else "none_such"), choices[-10:])
    elif statement := wording.statement_in(message):
        outcome = await _remember(desk, say, statement) or message
    desk.turn.state.is_about_memory = isinstance(outcome, Finish)
    return outcome


async def _remember(desk: Desk, say: Say, statement: wording.Statement) -> Finish | str | None:
    turn = desk.turn
    if len(statement.value) > MAX_FACT_LENGTH:
        refusal = Finish([], "needs_clarification", say("too_long", limit=MAX_FACT_LENGTH))
        return refusal if statement.is_sure and not await desk.language_model() else None
    new = NewFact(
        project_id=turn.request.project_id,
        value=statement.value,
        fact_type="dimension_value" if statement.is_default else None,
        scope=statement.scope,
        source="user",
        language=say.language,
    )
    if not (statement.is_sure or (await remembering.understood(new, turn.id, desk.tools.read_standing)).standing):
        return None
    turn.state.announcements.append((await desk.tools.ask(REMEMBER, new, f"{turn.id}:remember")).said)
    await desk.recall()
    return statement.question or Finish([], "success", "")


async def _forget(desk: Desk, say: Say, facts: list[Fact]) -> Finish:
    turn = desk.turn
    turn.thread.notes.facts = [fact for fact in turn.thread.notes.facts if fact not in facts]
    for fact in facts:
        if fact.scope != "conversation":
            with suppress(NotFound):
                await desk.tools.ask(FORGET, OfFact(fact_id=fact.fact_id), f"{turn.id}:{fact.fact_id}")
    return Finish([], "success", _listed(say, "forgotten", facts))


def _listed(say: Say, heading: str, facts: list[Fact]) -> str:
    lines = [
        say("listed", value=fact.value, scope=say(fact.scope), how=fact.understood or say("by_a_model"))
        for fact in facts
    ]
    return "\n".join((say(heading), *lines)) if facts else say("nothing_remembered")


def not_followed(desk: Desk, result: QueryResult | None = None) -> list[str]:
    """A note for each fact that bears on the question, or on its reading, and that only a model can follow."""
    reading = (result.understood.text, *result.columns) if result else ()
    facts = wording.touched(desk.tools.facts, " . ".join((desk.turn.request.message, *reading)).replace("_", " "))
    return [wording.PHRASES[desk.say.language]("not_followed", value=fact.value) for fact in facts]
