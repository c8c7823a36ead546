"""YAML that a person wrote, read with the line of every key and within limits."""

from typing import Any

import yaml
from pydantic import ValidationError

Place = tuple[str | int, ...]
_MAX_NODES = 1_000_000
_MAX_DEPTH = 20


class Mistake(Exception):
    """Something wrong at a place in a file."""

    def __init__(self, place: Place, text: str) -> None:
        super().__init__(f"{'.'.join(map(str, place)) or 'the model'}: {text}")
        self.place = place
        self.text = text

    def located(self, lines: dict[Place, int], file_name: str, whole: str) -> str:
        place = self.place
        line = next((lines[place[:n]] for n in range(len(place), 0, -1) if place[:n] in lines), 1)
        return f"{file_name}, line {line} ({'.'.join(map(str, place)) or whole}): {self.text}"


def mistakes_in(error: ValidationError) -> list[Mistake]:
    return [Mistake(item["loc"], item["msg"].removeprefix("Value error, ")) for item in error.errors()]


def syntax_problem(error: Exception, file_name: str) -> str:
    mark = getattr(error, "problem_mark", None)
    return f"{file_name}, line {mark.line + 1 if mark else 1}: {getattr(error, 'problem', error)}"


def read_tree(text: str | bytes, lines: dict[Place, int], root: Place = ()) -> Any:
    """Fills in `lines`. Files that share those share the limit on size."""
    depth = 0
    # The composer recurses in C, where deep nesting would end the process.
    for event in yaml.parse(text, yaml.CBaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > _MAX_DEPTH:
            raise Mistake((), "it is nested too deeply")
    return _plain(yaml.compose(text, yaml.CBaseLoader), root, lines)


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
