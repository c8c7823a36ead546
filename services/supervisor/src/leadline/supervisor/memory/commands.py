"""Messages about memory, which code carries out, and what is said when code cannot follow a fact."""

from contextlib import suppress
from dataclasses import replace

from leadline.analysis.language import Say
from leadline.contracts.data import StandingReading, StandingText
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
    elif _asks_to_forget(message) or any(_asks_to_forget(cut.first) for cut in wording.cuts(wording.tidied(message))):
        outcome = await _forget_and_go_on(desk, say, facts, message)
    elif statement := wording.statement_in(message):
        outcome = await _remember(desk, say, statement) or message
    desk.turn.state.is_about_memory = isinstance(outcome, Finish)
    return outcome


def _asks_to_forget(text: str) -> bool:
    return wording.asks("forget_all", text) is not None or bool(wording.asks("forget", text))


async def _reading(desk: Desk, text: str) -> StandingReading:
    if len(text) <= MAX_FACT_LENGTH:
        with suppress(NotFound):
            return await desk.tools.read_standing(StandingText(project_id=desk.turn.request.project_id, text=text))
    return StandingReading()


def _meant(facts: list[Fact], command: str) -> list[Fact]:
    is_all = wording.asks("forget_all", command) is not None
    return facts if is_all else wording.named(facts, wording.asks("forget", command) or "")


async def _forget_and_go_on(desk: Desk, say: Say, facts: list[Fact], message: str) -> Finish | str:
    command, question = message, ""
    for cut in () if _meant(facts, message) else wording.cuts(wording.tidied(message)):
        if _asks_to_forget(cut.first) and (
            wording.sounds_like_a_question(cut.rest) or (await _reading(desk, cut.rest)).is_a_question
        ):
            command, question = cut.first, cut.rest
            break
    if not _asks_to_forget(command):
        return message
    meant = _meant(facts, command)
    if wording.asks("forget_all", command) is not None or len({fact.standing or fact.value for fact in meant}) == 1:
        said = await _forget(desk, say, meant)
    elif question and not meant:
        said = say("none_such")
    elif meant or not await desk.language_model():
        choices = [say("forget", value=fact.value) for fact in meant or facts]
        return Finish([], "needs_clarification", say("which_one" if meant else "none_such"), choices[-10:])
    else:
        return message
    if not question:
        return Finish([], "success", said)
    desk.turn.state.announcements.append(said)
    await desk.recall()
    return question


def _new_fact(desk: Desk, statement: wording.Statement) -> NewFact:
    return NewFact(
        project_id=desk.turn.request.project_id,
        value=statement.value,
        fact_type="dimension_value" if statement.is_default else None,
        scope=statement.scope,
        source="user",
        language=desk.say.language,
    )


async def _stands(desk: Desk, statement: wording.Statement) -> bool:
    fact = await remembering.understood(_new_fact(desk, statement), desk.turn.id, desk.tools.read_standing)
    return bool(fact.standing)


async def _without_its_question(desk: Desk, statement: wording.Statement) -> wording.Statement:
    """Only the data can tell that "revenue last week" is a question, and that ", paid orders" goes on with a list."""
    for cut in () if statement.question else wording.cuts(statement.value):
        first, rest = replace(statement, value=cut.first, question=cut.rest), await _reading(desk, cut.rest)
        if cut.ends_a_sentence:
            is_the_end = rest.is_a_question or (not rest.understood and await _stands(desk, first))
        else:
            goes_on = rest.understood and "period" not in rest.key.split(", ") and await _stands(desk, statement)
            is_the_end = rest.is_a_question and not goes_on and await _stands(desk, first)
        if is_the_end:
            return first
    return statement


async def _remember(desk: Desk, say: Say, statement: wording.Statement) -> Finish | str | None:
    turn = desk.turn
    if len(statement.value) > MAX_FACT_LENGTH:
        refusal = Finish([], "needs_clarification", say("too_long", limit=MAX_FACT_LENGTH))
        return refusal if statement.is_sure and not await desk.language_model() else None
    statement = await _without_its_question(desk, statement)
    if not (statement.is_sure or await _stands(desk, statement)):
        return None
    new = _new_fact(desk, statement)
    turn.state.announcements.append((await desk.tools.ask(REMEMBER, new, f"{turn.id}:remember")).said)
    await desk.recall()
    return statement.question or Finish([], "success", "")


async def _forget(desk: Desk, say: Say, facts: list[Fact]) -> str:
    for fact in facts:
        with suppress(NotFound):
            await desk.tools.ask(FORGET, OfFact(fact_id=fact.fact_id), f"{desk.turn.id}:{fact.fact_id}")
    return _listed(say, "forgotten", facts)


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
