"""A turn's first steps, which need no language model: attachments, commands, and the parser."""

from itertools import product

from leadline.analysis.charts import chart_of
from leadline.analysis.language import Say
from leadline.contracts.analysis import ANALYZE
from leadline.contracts.chat import SHOW_RESULT, Event, Thinking
from leadline.contracts.data import DESCRIBE_DATA, QUERY_DATA, DataDescription
from leadline.contracts.errors import (
    InvalidFile,
    InvalidQuery,
    LeadlineError,
    NeedsChoice,
    NotFound,
    NotUnderstood,
    TooLarge,
)
from leadline.contracts.modelling import DEFINE_METRIC
from leadline.contracts.reports import GENERATE_REPORT
from leadline.contracts.results import ChartKind, QueryResult
from leadline.contracts.segments import SEGMENTS
from leadline.supervisor import attachments
from leadline.supervisor.alerting import begin_alert
from leadline.supervisor.catalogue import Tool
from leadline.supervisor.checkpoint import Arguments, PlannedCall
from leadline.supervisor.desk import Desk, announced
from leadline.supervisor.intents import Command, asks_for_an_alert, command_in, intent_of, take_references
from leadline.supervisor.memory import commands as memory
from leadline.supervisor.outcomes import Continue, Fail, Finish, Outcome
from leadline.supervisor.pinning import pin
from leadline.supervisor.tools import ToolOutcome

_LISTED_METRICS = 40


async def attach(desk: Desk) -> Outcome:
    try:
        notes = await attachments.take_in(desk)
    except (InvalidFile, NeedsChoice, TooLarge) as error:
        return Fail(error)
    desk.turn.state.sources += notes
    desk.turn.state.next_step = "parse"
    return Continue([Thinking(content=note) for note in notes])


async def parse(desk: Desk) -> Outcome:
    turn, state = desk.turn, desk.turn.state
    state.intent = intent_of(turn.request)
    state.messages = [{"role": "user", "content": turn.request.message}]
    text, numbers = take_references(turn.request.message, turn.thread.result_count)
    state.references = list(dict.fromkeys((*turn.request.context_refs, *numbers)))
    if state.references:
        earlier = await desk.earlier_results()
        if missing := [number for number in state.references if number not in earlier]:
            return Finish(
                [],
                "needs_clarification",
                desk.say("no_such_result" if missing[0] else "no_result_yet", number=missing[0]),
            )
        subject = earlier[state.references[-1]]
        turn.thread.query, turn.thread.in_attachments = subject.asked or subject.query, subject.from_attachments
    if isinstance(left := await memory.carry_out(desk, text), Finish):
        return left
    text = left
    if asks_for_an_alert(text) and (begun := await begin_alert(desk, text)):
        return begun if isinstance(begun, Continue) else await _hand_over(desk, begun)
    return await _answer(desk, text)


async def _answer(desk: Desk, text: str) -> Outcome:
    turn, state = desk.turn, desk.turn.state
    command = command_in(text) if text else Command("chart", {})
    match command:
        case Command("segment", parts):
            return _command(desk, SEGMENTS.create, {"body": dict(parts)})
        case Command("define", parts):
            return _command(desk, DEFINE_METRIC, dict(parts))
        case Command("pin", parts):
            pinned = await pin(desk, parts)
            return pinned if isinstance(pinned, Finish | Fail) else await _hand_over(desk, pinned)
        case Command("report") if not turn.request.intent:
            # A project may have reports of its own to ask about.
            return await _ask(desk, text, [QUERY_DATA], or_a_report=True)
        case Command("describe"):
            return await _describe(desk)
        case Command("chart", {"question": question}):
            return await _ask(desk, question, [QUERY_DATA], command.chart)
        case Command("chart", parts):
            return await _redraw(desk, command.chart if parts else None)
    # A follow-up edits one query, so it cannot be about two.
    if len(state.references) > 1:
        return await _hand_over(desk, NotUnderstood(desk.say("one_reference")))
    if turn.request.intent in ("report", "data_report"):
        return _report(desk, text)
    if turn.request.intent == "analysis" or turn.request.filters:
        return await _ask(desk, text, [ANALYZE])
    # "Refunds by reason" only sounds like a why.
    return await _ask(desk, text, [QUERY_DATA, ANALYZE] if state.intent == "analysis" else [QUERY_DATA])


async def _ask(
    desk: Desk, question: str, tools: list[Tool], chart: ChartKind | None = None, or_a_report: bool = False
) -> Outcome:
    """A question that the parser reads in full costs no model call."""
    turn, thread = desk.turn, desk.turn.thread
    is_routed = turn.request.intent == "query"
    chosen = {
        "use_model": is_routed and turn.own_model is None,
        "choice_for": thread.unclear_question if question in thread.offered else None,
    }
    errors: list[LeadlineError] = []
    places = (thread.in_attachments, not thread.in_attachments) if thread.tables else (False,)
    for tool, in_attachments in product(tools, places):
        arguments: Arguments = {"query_text": question, "in_attachments": in_attachments}
        if within := turn.request.filters:
            arguments |= {"query_text": "why", "filters": [item.model_dump(mode="json") for item in within]}
        if tool is ANALYZE and in_attachments == places[0]:
            errors.clear()
        call = desk.tools.plan("parser", tool.name, arguments, **chosen)
        outcome = await desk.tools.run(call)
        if result := outcome.result:
            if (unfollowed := memory.not_followed(desk, result)) and await desk.language_model():
                return _think(desk)
            result.notes[:0] = unfollowed
            return _shown(desk, call, outcome, [Thinking(content=result.understood.text)], chart)
        assert outcome.error
        errors.append(outcome.error)
        if not isinstance(outcome.error, NotUnderstood | InvalidQuery) or outcome.error.details.get("needs_choice"):
            errors.reverse()
            break
    error = errors[0]
    # A project may have no data of its own, and still be a place to talk about attachments.
    if isinstance(error, NotFound) and (thread.tables or thread.documents):
        error = errors[-1] if len(errors) > 1 else NotUnderstood(error.message)
    if not isinstance(error, NotUnderstood | InvalidQuery):
        return Fail(error)
    if or_a_report and not is_routed:
        return _report(desk, question)
    if (error.details.get("needs_choice") or chosen["use_model"]) and not memory.not_followed(desk):
        return Finish([], "needs_clarification", error.message, error.details.get("suggestions", []))
    return await _hand_over(desk, error)


def _report(desk: Desk, description: str) -> Continue:
    """What code cannot plan goes to the chat's model, since `delete the weekly report` only sounds like one."""
    turn = desk.turn
    use_model = turn.request.intent in ("report", "data_report") and turn.own_model is None
    return _command(desk, GENERATE_REPORT, {"description": description}, use_model=use_model)


def _command(desk: Desk, tool: Tool, arguments: Arguments, **chosen: object) -> Continue:
    call = desk.tools.plan("command", tool.name, arguments, **chosen)
    desk.turn.state.calls, desk.turn.state.next_step = [call], "use_tools"
    return Continue([announced(call)])


def _think(desk: Desk) -> Continue:
    desk.turn.state.next_step = "think"
    return Continue([Thinking(content=desk.say("asking_the_model"))])


async def _hand_over(desk: Desk, error: NotUnderstood | InvalidQuery) -> Outcome:
    turn = desk.turn
    if await desk.language_model():
        return _think(desk)
    if quoted := await attachments.quote(desk):
        return Finish([], "success", quoted)
    suggestions = error.details.get("suggestions", [])
    said = (*(turn.state.sources if turn.attachment_names else ()), error.message, *memory.not_followed(desk))
    return Finish([], "needs_clarification", " ".join(said), suggestions)


def _shown(desk: Desk, call: PlannedCall, outcome: ToolOutcome, events: list[Event], chart: ChartKind | None) -> Finish:
    result = outcome.result
    assert result
    answer = desk.in_words(result)
    if chart and (drawn := chart_of(result, chart)) is None and chart != "table":
        answer = f"{desk.say('no_such_chart' if chart != 'pie' else 'no_pie_chart')} {answer}"
    elif chart:
        result.chart = drawn
    return Finish([*events, announced(call), desk.record(call, outcome)], "success", answer)


async def _redraw(desk: Desk, chart: ChartKind | None) -> Outcome:
    turn = desk.turn
    if not (numbers := turn.state.references or turn.thread.last_results):
        return Finish([], "needs_clarification", desk.say("no_result_yet"))
    call = desk.tools.plan("command", SHOW_RESULT.name, {"number": numbers[-1]})
    result: QueryResult = (await desk.earlier_results())[numbers[-1]]
    return _shown(desk, call, ToolOutcome(result), [], chart)


async def _describe(desk: Desk) -> Outcome:
    parts, examples = [], []
    for in_attachments in (False, True) if desk.turn.thread.tables else (False,):
        outcome = await desk.tools.run(
            desk.tools.plan("command", DESCRIBE_DATA.name, {"in_attachments": in_attachments})
        )
        if outcome.error and not (isinstance(outcome.error, NotFound) and desk.turn.thread.tables):
            return Fail(outcome.error)
        if isinstance(data := outcome.reply, DataDescription):
            parts.append(_in_words(data, "attached_tables" if in_attachments else "project_tables", desk.say))
            examples += data.examples
    return Finish([], "success", "\n\n".join(parts), examples[:6])


def _in_words(data: DataDescription, heading: str, say: Say) -> str:
    """Every table, however many there are."""
    tables = say.join(table.label for table in data.tables)
    metrics = [term.label for term in (*(m for table in data.tables for m in table.metrics), *data.metrics)]
    lines = [data.description, say(heading, count=len(data.tables), tables=tables)]
    if metrics:
        shown = say("comma").join(metrics[:_LISTED_METRICS]) + ("…" if metrics[_LISTED_METRICS:] else "")
        lines.append(say("project_metrics", count=len(metrics), metrics=shown))
    return "\n".join(filter(None, lines))
