"""The form that a scenario's answer must have, and reading a model's reply in it."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from pydantic import BaseModel, ValidationError

from leadline.analysis.yaml_tree import Mistake, Place, mistakes_in
from leadline.contracts.outputs import OUTPUTS
from leadline.contracts.scenarios import Scenario
from leadline.contracts.wire import Untitled
from leadline.supervisor.checkpoint import Arguments, json_object

Schema = dict[str, Any]

_THOUGHTS = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_FENCED = re.compile(r"^```(?:json)?\s*(\{.*\})\s*^```", re.DOTALL | re.MULTILINE)
_MOST_PROBLEMS = 5
_DEEPEST = 30


class Unparsable(Exception):
    pass


@dataclass(frozen=True)
class Shape:
    schema: Schema
    model: type[BaseModel] | None = None

    def read(self, reply: str) -> Arguments:
        if (fields := object_in(reply)) is None:
            raise Unparsable("It is not one whole JSON object.")
        if _depth(fields) > _DEEPEST:
            raise Unparsable("It is nested too deeply.")
        return self.fitted(fields)

    def fitted(self, fields: Arguments) -> Arguments:
        if self.model:
            try:
                return self.model.model_validate(_without_nulls(fields)).model_dump(mode="json")
            except ValidationError as error:
                mistakes = mistakes_in(error)
        elif not (mistakes := list(islice(self._misfits(fields), _MOST_PROBLEMS))):
            return fields
        places = (f"{'.'.join(map(str, each.place)) or 'the object'}: {each.text[:200]}" for each in mistakes)
        raise Unparsable(f"It does not fit the schema: {'; '.join(islice(places, _MOST_PROBLEMS))}.")

    def _misfits(self, fields: Arguments) -> Iterator[Mistake]:
        from jsonschema import Draft202012Validator, validators
        from referencing import Registry

        # With an empty registry, a $ref is never fetched.
        draft = validators.validator_for(self.schema, Draft202012Validator)
        validator = draft(self.schema, registry=Registry(), format_checker=draft.FORMAT_CHECKER)
        return (Mistake(tuple(error.absolute_path), error.message) for error in validator.iter_errors(fields))

    def part(self, schema: object) -> Schema:
        """With its reference followed, and as its one form if it may also be null."""
        for _ in range(_DEEPEST):
            if not isinstance(schema, dict):
                break
            forms = (form for key in ("anyOf", "oneOf", "allOf") for form in schema.get(key, ()))
            real = [form for form in forms if form != {"type": "null"}]
            if "$ref" not in schema and len(real) != 1:
                return schema
            schema = _pointed_at(self.schema, schema["$ref"]) if "$ref" in schema else real[0]
        return {}


def object_in(reply: str) -> Arguments | None:
    """Models put thoughts, a code fence or a greeting around what they were asked for."""
    text = _THOUGHTS.sub("", reply)
    start, end = text.find("{"), text.rfind("}")
    if fenced := _FENCED.search(text):
        return json_object(fenced[1])
    return json_object(text[start : end + 1]) if 0 <= start < end and not text.lstrip().startswith("[") else None


def _depth(value: object) -> int:
    level, depth = [value], 0
    while level := [
        item
        for each in level
        if isinstance(each, dict | list)
        for item in (each.values() if isinstance(each, dict) else each)
    ]:
        depth += 1
    return depth


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return list(map(_without_nulls, value)) if isinstance(value, list) else value


@functools.cache
def typed(model: type[BaseModel]) -> Shape:
    return Shape(model.model_json_schema(schema_generator=Untitled), model)


def shape_of(scenario: Scenario) -> Shape:
    return typed(OUTPUTS[scenario.output.type]) if scenario.output.type else Shape(scenario.output.json_schema or {})


def mistakes_in_schema(schema: Schema) -> list[Mistake]:
    from jsonschema import Draft202012Validator, SchemaError, validators

    root = ("output", "schema")
    try:
        validators.validator_for(schema, Draft202012Validator).check_schema(schema)
    except SchemaError as error:
        return [Mistake((*root, *error.absolute_path), error.message[:200])]
    except (TypeError, AttributeError):
        return [Mistake((*root, "$schema"), "it must be the address of a draft")]
    if schema.get("type") != "object":
        return [Mistake((*root, "type"), "the answer is one object, so write `type: object`")]
    lost = (place for place, reference in _references(schema, root) if not _arrives(schema, reference))
    return [Mistake(place, "it must lead to a schema within this one, as #/$defs/NAME does") for place in lost]


def _arrives(schema: Schema, reference: object) -> bool:
    for _ in range(_DEEPEST):
        if not isinstance(target := _pointed_at(schema, reference), dict) or "$ref" not in target:
            return isinstance(target, dict | bool)
        reference = target["$ref"]
    return False


def _references(value: object, place: Place) -> Iterator[tuple[Place, str]]:
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in items:
        if key in ("$ref", "$dynamicRef") and isinstance(item, str):
            yield (*place, key), item
        yield from _references(item, (*place, key))


def _pointed_at(schema: Schema, reference: object) -> object:
    from referencing import Registry
    from referencing.exceptions import Unresolvable
    from referencing.jsonschema import DRAFT202012

    try:
        return Registry().resolver_with_root(DRAFT202012.create_resource(schema)).lookup(str(reference)).contents
    except (Unresolvable, TypeError, ValueError):
        return None
