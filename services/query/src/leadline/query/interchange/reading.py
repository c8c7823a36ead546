"""Other tools' files as plain data, and what in them cannot be carried over."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict, model_validator
from pydantic_core import from_json

from leadline.analysis.yaml_tree import Place
from leadline.contracts.errors import InvalidModel, TooLarge
from leadline.contracts.interchange import MAX_IMPORT_LENGTH, ModelFile
from leadline.query.semantic.document import read_plain

_IS_JSON = re.compile(r'\s*{\s*"')
_MAY_MATTER = re.compile(r"semantic_model|metrics|datasets|saved_queries|alias")


class Unsupported(Exception):
    """Why something cannot be carried over with its exact meaning."""


class Shape(BaseModel):
    """A part of another tool's model. Keys that are neither fields nor `IMMATERIAL` are reported."""

    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True, hide_input_in_errors=True)
    IMMATERIAL: ClassVar[frozenset[str]] = frozenset()

    @model_validator(mode="before")
    @classmethod
    def _read(cls, value: Any) -> Any:
        value = cls.normalised(present(value) if isinstance(value, dict) else value)
        return present(value) if isinstance(value, dict) else value

    @classmethod
    def normalised(cls, value: Any) -> Any:
        return value

    @property
    def unread(self) -> list[str]:
        return [key for key, value in (self.model_extra or {}).items() if value and key not in self.IMMATERIAL]

    def require_known(self) -> None:
        if self.unread:
            raise Unsupported(f"`{self.unread[0]}` is not understood, and may change its value")


def present(mapping: Any) -> dict[str, Any]:
    """Without its nulls, and with YAML's `<<` merged in. What is no mapping is an empty one."""
    if not isinstance(mapping, dict):
        return {}
    inherited = {key: value for base in reversed(listed(mapping.get("<<"))) for key, value in present(base).items()}
    return {key: value for key, value in (inherited | mapping).items() if value is not None and key != "<<"}


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


@dataclass(frozen=True)
class Parsed:
    name: str
    content: dict[str, Any]

    def entries(self, key: str) -> list[tuple[str, Any]]:
        return placed(f"{self.name}: {key}", self.content.get(key))


def placed(place: str, items: Any) -> list[tuple[str, Any]]:
    return [(f"{place}.{present(item).get('name', n)}", item) for n, item in enumerate(listed(items), 1)]


def read_files(files: Iterable[ModelFile]) -> list[Parsed]:
    lines: dict[Place, int] = {}
    parsed = []
    for file in files:
        text = file.text.removeprefix("\ufeff")
        if not _MAY_MATTER.search(text):
            continue
        try:
            content = from_json(text) if _IS_JSON.match(text) else read_plain(text, file.name, lines)
        except ValueError as error:
            raise InvalidModel(f"{file.name} is not valid JSON: {error}.") from None
        parsed.append(Parsed(file.name, present(content)))
    if _length([item.content for item in parsed]) > MAX_IMPORT_LENGTH:
        raise TooLarge(f"With their aliases written out, the files have over {MAX_IMPORT_LENGTH:,} characters.")
    return parsed


def _length(value: Any) -> int:
    if isinstance(value, dict | list):
        return sum(map(_length, value.values() if isinstance(value, dict) else value))
    return len(value) if isinstance(value, str) else 0
