"""A plan written by a language model, checked, and mended once."""

import json
import re
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from string import Template
from zoneinfo import ZoneInfo

import json_repair
from pydantic import ValidationError

from leadline.analysis.periods.calendar import local_now
from leadline.contracts.data import DataDescription
from leadline.contracts.errors import InvalidInput, InvalidQuery
from leadline.contracts.outlines import Frame
from leadline.contracts.plans import Plan, Step
from leadline.runtime.models import Completion, LanguageModel, Message

_PROMPT = Template((Path(__file__).parent / "prompt.md").read_text("utf-8"))
_MAX_TOKENS = 3000
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")


async def plan_by_model(
    model: LanguageModel,
    description: str,
    data: DataDescription,
    now: datetime | None,
    framed: Callable[[Plan], Awaitable[Frame]],
) -> Plan | None:
    """None if no step of it can run. A step that is still wrong after the mending stays, to be shown as missing."""
    prompt = _PROMPT.substitute(
        schema=json.dumps(Plan.model_json_schema(), separators=(",", ":")),
        data=data.model_dump_json(exclude_defaults=True, exclude={"source", "version", "examples"}),
        today=f"{local_now(now or datetime.now(UTC), ZoneInfo(data.time_zone)):%A %Y-%m-%d}",
    )
    messages: list[Message] = [{"role": "system", "content": prompt}, {"role": "user", "content": description}]
    usable = None
    for _ in range(2):
        reply = await model.complete(messages, max_tokens=_MAX_TOKENS)
        try:
            frame = await framed(_without_claims(_read(reply), description))
        except (InvalidInput, InvalidQuery) as error:
            wrong = error.message
        else:
            if not frame.problems:
                return frame.plan
            if any(step.query and step.id not in frame.problems for step in frame.plan.steps):
                usable = frame.plan
            wrong = " ".join(f"Step {step}: {problem}" for step, problem in frame.problems.items())
        said = {"role": "assistant", "content": reply.message.get("content") or "(nothing)"}
        messages += [said, {"role": "user", "content": f"{wrong} Write the whole plan again."}]
    return usable


def _read(reply: Completion) -> Plan:
    """The repair also finds the object within a code block or prose. It would make a cut-off plan look whole."""
    if reply.cut_off:
        raise InvalidInput("The plan was cut off. Make it shorter.")
    found = json_repair.loads(reply.message.get("content") or "")
    objects = [each for each in (found if isinstance(found, list) else [found]) if isinstance(each, dict)]
    try:
        return Plan.model_validate(
            {**next((each for each in objects if "steps" in each), {}), "target_project_ids": []}
        )
    except ValidationError as error:
        raise InvalidInput.of(error) from None


def _without_claims(plan: Plan, description: str) -> Plan:
    """A number in a title rests on nothing, unless it is the user's own."""
    allowed = set(_DIGITS.findall(description))
    titled: list[Plan | Step] = [plan, *plan.steps]
    for each in titled:
        if not allowed.issuperset(_DIGITS.findall(each.title or "")):
            each.title = None
    return plan
