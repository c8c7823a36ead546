"""A language model's judgement of the detector's evidence. It sees only what code computed."""

import asyncio
import json
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel, StrictBool, ValidationError

from leadline.analysis.prose.evidence import Evidence
from leadline.analysis.prose.gate import Gate
from leadline.contracts.alerts import Reading
from leadline.contracts.errors import LeadlineError
from leadline.runtime import models
from leadline.runtime.bus import Bus
from leadline.runtime.settings import Settings
from leadline.watcher.computing import computed
from leadline.watcher.judging import DOUBTFUL, Judge, Opinion
from leadline.watcher.telling import Teller
from leadline.watcher.tracking import Tracker, pending

_MOST_OPINIONS = 3
"""For one rule in one check. The detector decides the rest."""
_PROMPT = (Path(__file__).parent / "judge.md").read_text("utf-8")
_MAX_TOKENS = 300
_MOST_SECONDS = 30
"""An alert waits for it."""
_LONGEST_REASON = 400
_LANGUAGES = {"en": "English", "zh": "Chinese"}


class _Reply(BaseModel):
    alert: StrictBool
    reason: str = ""


async def find_model(bus: Bus, settings: Settings, user_id: str) -> models.LanguageModel | None:
    try:
        return await models.find(bus, settings, "watcher", user_id)
    except LeadlineError:
        return None


async def consult(tracker: Tracker, now: datetime, bus: Bus, settings: Settings, user_id: str) -> None:
    """Asks a language model, if there is one, about the readings that the detector leaves in doubt."""
    judge, watch = tracker.judge, tracker.judge.watch
    if watch.rule.condition.kind != "agent_driven":
        return

    def doubtful() -> list[tuple[float, datetime, str]]:
        readings = (
            judge.read(period, of)
            for period in pending(watch, tracker.progress, now)
            for of in tracker.unjudged(period)
        )
        return sorted((each.score or 0, each.start, each.of) for each in readings if _is_doubtful(each, judge))

    if not (found := await computed(doubtful)):
        return
    model = await find_model(bus, settings, user_id)
    for _, start, of in found[-_MOST_OPINIONS:]:
        period = watch.timetable.at(start)
        if not (model and (opinion := await _opinion_of(model, judge.read(period, of), judge, tracker.teller))):
            return
        judge.opinions[period, of] = opinion


def _is_doubtful(reading: Reading, judge: Judge) -> bool:
    if reading.verdict not in ("ok", "breach") or (reading.score or 0) < DOUBTFUL[0]:
        return False
    return judge.is_wanted((reading.value or 0) - (reading.expected or 0))


async def _opinion_of(model: models.LanguageModel, reading: Reading, judge: Judge, teller: Teller) -> Opinion | None:
    """None if it fails, or answers in another form."""
    facts = _facts(reading, judge, teller)
    asked = {
        "evidence": facts,
        "owner_guidance": judge.watch.rule.condition.guidance,
        "language": _LANGUAGES[teller.say.language],
    }
    messages = [
        {"role": "system", "content": _PROMPT},
        {"role": "user", "content": json.dumps(asked, ensure_ascii=False)},
    ]
    try:
        answer = await asyncio.wait_for(model.complete(messages, max_tokens=_MAX_TOKENS), _MOST_SECONDS)
        content = str(answer.message.get("content") or "")
        reply = _Reply.model_validate_json(content[content.find("{") : content.rfind("}") + 1])
    except (LeadlineError, ValidationError, TimeoutError):
        return None
    if answer.cut_off:
        return None
    evidence = Evidence()
    evidence.add_text("\n".join(facts), is_computed=True)
    gate = Gate(evidence, teller.say.language)
    reason = " ".join((gate.feed(reply.reason) + gate.close()).replace("\0", "").split())
    return Opinion(reply.alert, "" if gate.problems or len(reason) > _LONGEST_REASON else reason)


def _facts(reading: Reading, judge: Judge, teller: Teller) -> list[str]:
    table = judge.watch.timetable
    period = table.at(reading.start)
    before = [table.step(period, -n) for n in range(1, 8)]
    earlier = dict(judge.usual(period, reading.of)) | {other: judge.value(other, reading.of) for other in before}
    return [
        teller.reading(reading, judge),
        f"The detector's score is {reading.score:.2f}. The period begins on a {reading.start:%A}.",
        *(
            f"{teller.subject(reading.of)} was {teller.number(value)} for {table.label(other)}, a {other.start:%A}."
            for other, value in sorted(earlier.items(), reverse=True)
            if value is not None
        ),
    ]
