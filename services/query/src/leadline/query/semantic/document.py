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

from leadline.analysis.yaml_tree import Mistake, Place, mistakes_in, read_tree, syntax_problem
from leadline.contracts.errors import InvalidModel
from leadline.query.semantic.schema import ModelSpec

_FILE_NAME = "model.yaml"


@dataclass(frozen=True)
class Document:
    spec: ModelSpec
    lines: dict[Place, int]
    file_name: str

    def error(self, mistakes: Iterable[Mistake]) -> InvalidModel:
        return _error(mistakes, self.lines, self.file_name)


def _error(mistakes: Iterable[Mistake], lines: dict[Place, int], file_name: str) -> InvalidModel:
    problems = [mistake.located(lines, file_name, "the model") for mistake in mistakes][:20]
    return InvalidModel("The semantic model is not valid.\n" + "\n".join(problems), problems=problems)


def read_document(text: str, file_name: str = _FILE_NAME) -> Document:
    lines: dict[Place, int] = {}
    try:
        return Document(ModelSpec.model_validate(_read(text, file_name, lines, ())), lines, file_name)
    except ValidationError as error:
        raise _error(mistakes_in(error), lines, file_name) from None


def read_plain(text: str, file_name: str, lines: dict[Place, int]) -> Any:
    """Any YAML, within a model's limits. Files that share `lines` share the limit on size."""
    return _read(text, file_name, lines, (file_name,))


def _read(text: str, file_name: str, lines: dict[Place, int], root: Place) -> Any:
    try:
        return read_tree(text, lines, root)
    except Mistake as mistake:
        raise _error([mistake], lines, file_name) from None
    except yaml.YAMLError as error:
        problem = syntax_problem(error, file_name)
        raise InvalidModel(f"The semantic model is not valid YAML.\n{problem}", problems=[problem]) from None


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
