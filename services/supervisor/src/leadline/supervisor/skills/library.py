"""A skill in Markdown is read when the model asks for it. One in Python gives its advice when words call for it."""

import functools
import importlib
import pkgutil
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

import yaml
from pydantic import ValidationError

from leadline.contracts.core import Skill, SkillInfo
from leadline.contracts.data import DataDescription

_BUILT_IN = Path(__file__).parent
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n---[ \t]*\n(.+)", re.DOTALL)
_REREAD_SECONDS = 2
_MAX_CHARACTERS = 9_000


class CodedSkill(Protocol):
    """Any class in this package whose name ends in `Skill`."""

    metadata: SkillInfo
    triggers: re.Pattern[str]

    def advice(self, data: DataDescription) -> str: ...


@dataclass
class Library:
    coded: list[CodedSkill]
    readable: dict[str, Skill] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    def listed(self) -> list[SkillInfo]:
        return [*(skill.metadata for skill in self.coded), *(SkillInfo(**dict(s)) for s in self.readable.values())]

    def triggered_by(self, message: str, data: DataDescription | None) -> Iterator[str]:
        for skill in self.coded:
            if data and skill.triggers.search(message) and (advice := skill.advice(data)):
                yield advice


def library(own_folder: Path | None) -> Library:
    """A user's skill takes the place of a built-in one of the same id. Changes show within seconds."""
    return _read(own_folder, int(time.monotonic() / _REREAD_SECONDS) if own_folder else 0)


@functools.lru_cache(maxsize=2)
def _read(own_folder: Path | None, _period: int) -> Library:
    found = Library([])
    for folder in filter(None, (_BUILT_IN, own_folder)):
        for path in sorted(folder.glob("*/SKILL.md")):
            try:
                found.readable[path.parent.name] = _skill_in(path)
            except ValidationError as error:
                fields = ", ".join(str(item["loc"][0]) for item in error.errors())
                found.problems.append(f"{path.parent.name}/SKILL.md: mend {fields} in its front matter")
            except (OSError, ValueError, yaml.YAMLError) as error:
                found.problems.append(f"{path.parent.name}/SKILL.md: {error}")
    found.coded = [skill for skill in _coded() if skill.metadata.skill_id not in found.readable]
    return found


def _skill_in(path: Path) -> Skill:
    if not (parts := _FRONT_MATTER.fullmatch(path.read_text("utf-8-sig"))):
        raise ValueError("it must begin with its name and description, as YAML between two lines of ---")
    if len(parts[2]) > _MAX_CHARACTERS:
        raise ValueError(f"it is longer than {_MAX_CHARACTERS:,} characters")
    if not isinstance(about := yaml.load(parts[1], yaml.CBaseLoader), dict):
        raise ValueError("its front matter must have a name and a description")
    return Skill.model_validate(about | {"skill_id": path.parent.name, "text": parts[2].strip()})


@functools.cache
def _coded() -> list[CodedSkill]:
    modules = (importlib.import_module(f"{__package__}.{item.name}") for item in pkgutil.iter_modules([str(_BUILT_IN)]))
    classes = (item for module in modules for name, item in vars(module).items() if name.endswith("Skill"))
    return [item() for item in classes if isinstance(getattr(item, "metadata", None), SkillInfo)]
