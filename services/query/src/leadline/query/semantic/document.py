"""A semantic model's YAML text: read with the line of every key, written, and edited in place."""

import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import yaml
from pydantic import ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from leadline.contracts.errors import InvalidModel
from leadline.query.semantic.schema import ModelSpec

Place = tuple[str | int, ...]
_MAX_NODES = 1_000_000
_MAX_DEPTH = 20
_FILE_NAME = "model.yaml"


class Mistake(Exception):
    """Something wrong at a place in a model."""

    def __init__(self, place: Place, text: str) -> None:
        super().__init__(f"{'.'.join(map(str, place)) or 'the model'}: {text}")
        self.place = place
        self.text = text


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
        return f"{file_name}, line {line} ({'.'.join(map(str, place)) or 'the model'}): {mistake.text}"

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


def read_plain(text: str, file_name: str, lines: dict[Place, int]) -> Any:
    """Any YAML, within a model's limits. Files that share `lines` share the limit on size."""
    try:
        return _plain(_compose(text, file_name), (file_name,), lines)
    except Mistake as mistake:
        raise _error([mistake], lines, file_name) from None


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


def as_plain(spec: ModelSpec) -> dict[str, Any]:
    return spec.model_dump(mode="json", exclude_defaults=True, by_alias=True)


def write_document(spec: ModelSpec) -> str:
    return yaml.dump(
        {"time_zone": spec.time_zone, **as_plain(spec)},
        Dumper=yaml.CSafeDumper,
        default_flow_style=None,
        sort_keys=False,
        allow_unicode=True,
        width=110,
    )


def edit_document(text: str, before: ModelSpec, after: ModelSpec) -> str:
    """Changes only what differs, and keeps the author's comments and order."""
    if before == after:
        return text
    writer = YAML()
    writer.preserve_quotes, writer.width = True, 4096
    if re.search(r"^( *)[^\s#-].*:.*\n\1 +- ", text, re.MULTILINE):
        writer.indent(mapping=2, sequence=4, offset=2)
    root, output = writer.load(text), io.StringIO()
    _update(root, *({"time_zone": spec.time_zone, **as_plain(spec)} for spec in (before, after)))
    writer.dump(root, output)
    return output.getvalue()


def _update(node: CommentedMap, old: dict[str, Any], new: dict[str, Any]) -> None:
    keys = {str(key): key for key in node}
    for name in (name for name in old | new if old.get(name) != new.get(name)):
        key, value = keys.get(name, name), new.get(name)
        inner = node.get(key)
        if value is None:
            node.pop(key, None)
        # A mapping with an anchor may stand in several places.
        elif isinstance(value, dict) and isinstance(inner, CommentedMap) and inner and not inner.anchor.value:
            _update(inner, old.get(name, {}), value)
        else:
            node[key] = _compact(value)


def _compact(value: Any) -> Any:
    """What holds only scalars goes on one line."""
    if not isinstance(value, dict | list):
        return value
    node: CommentedMap | CommentedSeq
    if isinstance(value, dict):
        node, items = CommentedMap({key: _compact(item) for key, item in value.items()}), list(value.values())
    else:
        node, items = CommentedSeq(map(_compact, value)), value
    if not any(isinstance(item, dict | list) for item in items):
        node.fa.set_flow_style()
    return node
