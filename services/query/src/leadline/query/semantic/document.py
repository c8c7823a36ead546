"""A semantic model's YAML text: read with the line of every key, written, and edited in place."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import yaml
from pydantic import ValidationError

from leadline.contracts.errors import InvalidModel
from leadline.query.semantic.schema import ModelSpec

Place = tuple[str | int, ...]
_MAX_NODES = 1_000_000
_MAX_DEPTH = 20
_FILE_NAME = "model.yaml"


class Mistake(Exception):
    """Something wrong at a place in a model."""

    def __init__(self, place: Place, text: str) -> None:
        super().__init__(text)
        self.place = place


@dataclass(frozen=True)
class Document:
    spec: ModelSpec
    lines: dict[Place, int]
    file_name: str

    def error(self, mistakes: Iterable[Mistake]) -> InvalidModel:
        return _error(mistakes, self.lines, self.file_name)


def _error(mistakes: Iterable[Mistake], lines: dict[Place, int], file_name: str) -> InvalidModel:
    def locate(mistake: Mistake) -> str:
        place = mistake.place
        line = next((lines[place[:n]] for n in range(len(place), 0, -1) if place[:n] in lines), 1)
        return f"{file_name}, line {line} ({'.'.join(map(str, place)) or 'the model'}): {mistake}"

    problems = [locate(mistake) for mistake in mistakes][:20]
    return InvalidModel("The semantic model is not valid.\n" + "\n".join(problems), problems=problems)


def read_document(text: str, file_name: str = _FILE_NAME) -> Document:
    lines: dict[Place, int] = {}
    try:
        return Document(ModelSpec.model_validate(_plain(_compose(text, file_name), (), lines)), lines, file_name)
    except Mistake as mistake:
        raise _error([mistake], lines, file_name) from None
    except ValidationError as error:
        mistakes = (Mistake(item["loc"], item["msg"].removeprefix("Value error, ")) for item in error.errors())
        raise _error(mistakes, lines, file_name) from None


def _compose(text: str, file_name: str = _FILE_NAME) -> yaml.Node | None:
    try:
        depth = 0
        # The composer recurses in C, where deep nesting would end the process.
        for event in yaml.parse(text, yaml.CBaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > _MAX_DEPTH:
                raise Mistake((), "it is nested too deeply")
        node: yaml.Node | None = yaml.compose(text, yaml.CBaseLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = f"{file_name}, line {mark.line + 1 if mark else 1}: {getattr(error, 'problem', error)}"
        raise InvalidModel(f"The semantic model is not valid YAML.\n{problem}", problems=[problem]) from None
    return node


def _plain(node: yaml.Node | None, place: Place, lines: dict[Place, int]) -> Any:
    """Scalars stay text until the schema gives them a type, so that the country code NO is not false."""
    if len(lines) > _MAX_NODES or len(place) > _MAX_DEPTH:
        raise Mistake((), "it is too large, or refers to itself")
    if isinstance(node, yaml.MappingNode):
        mapping = {}
        for key, value in node.value:
            name = str(key.value)
            lines[(*place, name)] = key.start_mark.line + 1
            if name in mapping:
                raise Mistake((*place, name), "this key appears twice")
            mapping[name] = _plain(value, (*place, name), lines)
        return mapping
    if isinstance(node, yaml.SequenceNode):
        lines.update({(*place, at): item.start_mark.line + 1 for at, item in enumerate(node.value)})
        return [_plain(item, (*place, at), lines) for at, item in enumerate(node.value)]
    assert node is None or isinstance(node, yaml.ScalarNode)
    return None if node is None or (not node.style and node.value in ("", "~", "null")) else node.value


def write_document(spec: ModelSpec) -> str:
    content = spec.model_dump(mode="json", exclude_defaults=True, by_alias=True, exclude={"time_zone"})
    return yaml.dump(
        {"time_zone": spec.time_zone, **content},
        Dumper=yaml.CSafeDumper,
        default_flow_style=None,
        sort_keys=False,
        allow_unicode=True,
        width=110,
    )


def with_time_zone(text: str, zone: str) -> str:
    """Changes that one value, and keeps the author's comments and layout."""
    root = _compose(text)
    assert isinstance(root, yaml.MappingNode)
    for key, value in root.value:
        if key.value == "time_zone":
            return f"{text[: value.start_mark.index]}{zone}{text[value.end_mark.index :]}"
    first = root.value[0][0].start_mark
    separator = ", " if root.flow_style else "\n" + " " * first.column
    return f"{text[: first.index]}time_zone: {zone}{separator}{text[first.index :]}"
