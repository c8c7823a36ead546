"""The system prompt, from one file for each layer. What changes least comes first, so that providers' caches hit."""

import functools
import json
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from string import Template
from zoneinfo import ZoneInfo

from opentelemetry import trace

from leadline.analysis.periods.calendar import local_now
from leadline.contracts.data import DataDescription
from leadline.contracts.scenarios import Scenario
from leadline.runtime.models import Message, count_tokens
from leadline.runtime.settings import Settings
from leadline.supervisor.scenarios.shapes import shape_of
from leadline.supervisor.skills.library import library

_FOLDER = Path(__file__).parent / "prompts"
_DATA_SHARE = 0.4
"""Of the input budget."""
_UNSHOWN = {"project_id", "source", "version", "examples", "other_names"}


@dataclass(frozen=True)
class Setting:
    scenario: Scenario
    message: str
    now: datetime | None
    data: DataDescription | None
    attached: DataDescription | None
    categories: list[str]
    memory: str

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.data.time_zone if self.data else "UTC")

    @property
    def today(self) -> str:
        return f"{local_now(self.now, self.zone):%A %Y-%m-%d}"


@functools.cache
def _layer(name: str) -> str:
    return (_FOLDER / f"{name}.md").read_text("utf-8").strip()


def instruction(name: str, **values: str) -> str:
    return Template(_layer(name)).substitute(values) if values else _layer(name)


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def question_with(material: object, message: str) -> Message:
    quoted = json.dumps(material, ensure_ascii=False)
    return {
        "role": "user",
        "content": instruction("material", material=quoted, message=message) if material else message,
    }


def charter(scenario: Scenario) -> str:
    """What the scenario's file says."""
    agent = scenario.agent
    about = [f"{label}: {text}" for label, text in (("Your role", agent.role), ("Your goal", agent.goal)) if text]
    parts = (agent.system_prompt.strip(), "\n".join(about), "\n".join(f"- {each}" for each in agent.instructions))
    return "\n\n".join(filter(None, parts))


def system_prompt(setting: Setting, settings: Settings) -> str:
    room = int(settings.max_input_tokens * _DATA_SHARE) // (2 if setting.attached and setting.data else 1)
    data = {
        "data": instruction("data", data=_within(setting.data, room)) if setting.data else "",
        "attached": instruction("attached", data=_within(setting.attached, room)) if setting.attached else "",
        "time": instruction("time", today=setting.today, zone=setting.zone.key),
    }
    if setting.scenario.is_an_analyst:
        skills = library(settings.skills)
        listed = "\n".join(f"- {skill.skill_id}: {skill.description}" for skill in skills.readable.values())
        layers = {
            "base": charter(setting.scenario),
            "rules": _layer("rules"),
            "citing": _layer("citing"),
            "tools": instruction("tools", categories=", ".join(setting.categories), skills=listed),
            **data,
            "data": data["data"] or _layer("no_data"),
            "memory": setting.memory,
            "skills": "\n\n".join(skills.triggered_by(setting.message, setting.data)),
        }
    else:
        layers = {
            "base": charter(setting.scenario),
            "rules": _layer("scenario_rules"),
            "citing": _layer("citing") if setting.scenario.tools else "",
            "output": instruction("scenario_output", schema=compact(shape_of(setting.scenario).schema)),
            **data,
        }
    used = {name: text for name, text in layers.items() if text}
    prompt = "\n\n".join(used.values())
    trace.get_current_span().set_attributes({"prompt.layers": list(used), "prompt.characters": len(prompt)})
    return prompt


def _within(data: DataDescription, tokens: int) -> str:
    """The least relevant tables lose their details first, and then their names. `describe_data` has them all."""
    shown = data.model_dump(mode="json", exclude_defaults=True, exclude=_UNSHOWN) | {
        "tables_in_all": len(data.table_names)
    }
    while True:
        text = compact(shown)
        if count_tokens([{"role": "system", "content": text}]) <= tokens:
            return text
        lists = [value for value in shown.values() if isinstance(value, list) and value]
        if not lists:
            return text[: 2 * tokens]
        longest = max(lists, key=lambda value: len(str(value)))
        del longest[len(longest) * 3 // 4 :]
