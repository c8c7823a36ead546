"""A scenario's round with its model, and the answer that comes of it."""

import json
from typing import Any, get_args

from leadline.contracts.outputs import Level
from leadline.supervisor.context import Context
from leadline.supervisor.desk import Desk
from leadline.supervisor.outcomes import Continue, Finish, Outcome
from leadline.supervisor.scenarios import adapters, retrieving
from leadline.supervisor.scenarios.judging import Accepted, Refused, judge, rests_on_nothing
from leadline.supervisor.scenarios.shapes import shape_of

_LEVELS = get_args(Level)


class Answerer:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._context = Context(desk)

    async def think(self) -> Outcome:
        desk, state, tools = self._desk, self._desk.turn.state, self._desk.tools.schemas()
        reply = await adapters.run(desk, await self._context.messages(tools), tools)
        if not isinstance(reply, adapters.Reply):
            return reply
        verdict = await judge(desk, shape_of(desk.turn.scenario), reply, state.case.passages, state.is_repairing)
        if not isinstance(verdict, Refused):
            return self._finish(verdict, reply.text)
        if state.is_repairing:
            return verdict.failure(desk)
        state.is_repairing = True
        state.messages += verdict.feedback
        return Continue([])

    def _finish(self, verdict: Accepted, raw: str) -> Finish:
        desk, case, kind = self._desk, self._desk.turn.state.case, self._desk.turn.scenario.output.type
        output: dict[str, Any] = verdict.output
        whole = {each.citation for each in case.whole}
        for each in case.passages:
            each.cited |= each.citation in verdict.cited
        case.passages = sorted(
            (each for each in case.passages if each.cited or each.citation not in whole), key=lambda each: each.citation
        )
        case.notes += [desk.say("left_out", count=case.left_out)] if case.left_out else []
        if retrieving.keeps_issues(desk):
            _gather_issues(output, [issue.model_dump() for part in case.parts for issue in part.issues])
        if kind == "general_answer":
            output["citations"] = sorted(verdict.cited)
            if rests_on_nothing(desk, verdict.cited):
                output["answer"] = desk.say(
                    "not_in_the_documents", missing=desk.say("semicolon").join(output["missing"])
                )
                return Finish([], "needs_clarification", output["answer"], raw=raw, output=output)
        texts = (output.get(key) for key in ("answer", "reply", "summary"))
        answer = next((text for text in texts if text and isinstance(text, str)), None)
        return Finish([], "success", answer or json.dumps(output, ensure_ascii=False), raw=raw, output=output)


def _gather_issues(report: dict[str, Any], of_parts: list[dict[str, Any]]) -> None:
    """Each once, the gravest first. A report is never rated below its gravest issue."""
    issues = {(each["title"], each["quote"], *each["citations"]): each for each in (*of_parts, *report["issues"])}
    report["issues"] = sorted(issues.values(), key=lambda each: -_LEVELS.index(each["severity"]))
    report["risk_level"] = max(
        [report["risk_level"], *(each["severity"] for each in report["issues"])], key=_LEVELS.index
    )
