"""JSON schemas, as short as a model can use. Limits are left out: a call that breaks one is told so."""

from collections.abc import Set
from typing import Any

from pydantic import BaseModel

from leadline.mcp_gateway.replies import fields_left_out

Schema = dict[str, Any]

_NOISE = {"title", "pattern", "minLength", "maxLength", "minItems", "maxItems", "minimum", "maximum"}
_NOISE |= {"exclusiveMinimum", "exclusiveMaximum", "maxProperties", "writeOnly", "discriminator"}
_EMPTY: tuple[object, ...] = (None, [], {})


def _short(schema: Schema, definitions: Schema, used: Schema) -> Schema:
    """Collects in `used` the definitions that it refers to. To leave a field out says the same as null."""

    def shorten(part: Any) -> Any:
        return _short(part, definitions, used) if isinstance(part, dict) else part

    short: Schema = {}
    for key, value in schema.items():
        if key in ("properties", "patternProperties"):
            short[key] = {name: shorten(part) for name, part in value.items()}
        elif key == "anyOf":
            options = [shorten(option) for option in value if option != {"type": "null"}]
            short |= options[0] if len(options) == 1 else {key: options}
        elif key in ("oneOf", "prefixItems"):
            short[key] = list(map(shorten, value))
        elif key in ("items", "propertyNames") or (key == "additionalProperties" and value is not False):
            short[key] = shorten(value)
        elif key not in (*_NOISE, "additionalProperties") and not (key == "default" and value in _EMPTY):
            short[key] = value
    if (name := short.get("$ref", "").rpartition("/")[2]) and name not in used:
        used[name] = {}
        used[name] = shorten(definitions[name])
    return short


def _may_be_null(schema: Schema) -> bool:
    return {"type": "null"} in schema.get("anyOf", ())


def input_schema(kind: type[BaseModel], hidden: Set[str], has_a_project: bool) -> Schema:
    """Hidden fields are still accepted."""
    whole, used = kind.model_json_schema(), Schema()
    fields = {name: part for name, part in whole.get("properties", {}).items() if name not in hidden}
    schema = _short({"type": "object", "properties": fields}, whole.get("$defs", {}), used)
    required = [name for name in whole.get("required", ()) if not (has_a_project and name == "project_id")]
    for name, part in fields.items():
        if name == "project_id":
            schema["properties"][name] = {"type": "string"}
        elif reference := schema["properties"][name].get("$ref"):
            # With no type of its own, some clients send an object as text.
            target = used[reference.rpartition("/")[2]]
            schema["properties"][name] |= {"type": target["type"]} if "type" in target else {}
        elif name in required and _may_be_null(part):
            schema["properties"][name] = {"anyOf": [schema["properties"][name], {"type": "null"}]}
    return schema | ({"required": required} if required else {}) | ({"$defs": used} if used else {})


def _types(schema: Schema, definitions: Schema) -> list[str]:
    """Empty where it may be anything."""
    if reference := schema.get("$ref"):
        return _types(definitions[reference.rpartition("/")[2]], definitions)
    if "type" in schema:
        return [schema["type"]]
    options = [_types(option, definitions) for option in schema.get("anyOf", ())]
    return list(dict.fromkeys(name for option in options for name in option)) if all(options) else []


def output_schema(kind: type[BaseModel]) -> Schema:
    """Its own fields and their types. /openapi.json has what lies below them."""
    whole, fields = kind.model_json_schema(mode="serialization"), {}
    for name, part in whole.get("properties", {}).items():
        if name not in fields_left_out(kind):
            types = _types(part, whole.get("$defs", {}))
            fields[name] = {"type": types if types[1:] else types[0]} if types else {}
    return {"type": "object", "properties": fields}
