"""A scenario's round with its model, and the answer that comes of it."""

import json
from typing import Any, get_args

from leadline.contracts.outputs import Level
from leadline.supervisor.context import Context
from leadline.supervisor.desk import Desk
from leadline.supervisor.outcomes import Continue, Finish, Outcome
from leadline.supervisor.scenarios import adapters, retrieving
from leadline.supervisor.scenarios.citing import MARK
from leadline.supervisor.scenarios.judging import Accepted, Refused, judge, rests_on_nothing
from leadline.supervisor.scenarios.shapes import shape_of

_LEVELS = get_args(Level)
_WHOLE_ITEM = 80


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
        of_parts = [issue for part in case.parts for issue in part.issues] if retrieving.keeps_issues(desk) else []
        cited = verdict.cited.union(*(issue.citations for issue in of_parts))
        searched = set(case.given) if case.parts else {each.citation for each in case.passages}
        searched -= {each.citation for each in case.whole}
        kept = (each for each in case.passages if each.citation in cited or each.citation in searched)
        case.passages = [each.model_copy(update={"cited": each.citation in cited}) for each in kept]
        case.passages.sort(key=lambda each: each.citation)
        case.notes += [desk.say("left_out", count=case.left_out)] if case.left_out else []
        if retrieving.keeps_issues(desk):
            _gather_issues(output, [issue.model_dump() for issue in of_parts])
        if kind == "risk_audit_report" and output["decision"] == "approve" and self._is_in_doubt(output):
            output["decision"] = "review"
            case.notes.append(desk.say("not_approved"))
        if kind == "ticket_response":
            output["reply"], output["citations"] = MARK.sub("", output["reply"]), sorted(cited)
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

    def _is_in_doubt(self, audit: dict[str, Any]) -> bool:
        """A short message only names its item, which must then have been looked up."""
        turn = self._desk.turn
        is_brought = len(turn.request.message) >= _WHOLE_ITEM or turn.thread.documents or turn.request.document_ids
        is_seen = is_brought or turn.state.case.whole_count or any(result.rows for result in turn.state.results)
        return bool(audit["issues"] or audit["missing"] or turn.state.case.left_out or not is_seen)


def _gather_issues(report: dict[str, Any], of_parts: list[dict[str, Any]]) -> None:
    """Each once, the gravest first. A report is never rated below its gravest issue."""
    issues = {(each["title"], each["quote"], *each["citations"]): each for each in (*of_parts, *report["issues"])}
    report["issues"] = sorted(issues.values(), key=lambda each: -_LEVELS.index(each["severity"]))
    report["risk_level"] = max(
        [report["risk_level"], *(each["severity"] for each in report["issues"])], key=_LEVELS.index
    )
