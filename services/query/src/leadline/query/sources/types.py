"""PostgreSQL's types, in the few kinds that matter to a question."""

from typing import Literal

Kind = Literal["text", "integer", "decimal", "boolean", "date", "timestamp", "timestamptz", "json", "interval", "other"]

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("text", "varchar", "bpchar", "citext", "name", "uuid", "enum", "inet", "time"), "text"),
    **dict.fromkeys(("int2", "int4", "int8"), "integer"),
    **dict.fromkeys(("numeric", "float4", "float8", "money"), "decimal"),
    **dict.fromkeys(("json", "jsonb"), "json"),
    "bool": "boolean",
    "date": "date",
    "timestamp": "timestamp",
    "timestamptz": "timestamptz",
    "interval": "interval",
}

_FAMILIES = (
    {"int2", "int4", "int8", "numeric", "float4", "float8"},
    {"text", "varchar", "bpchar", "citext", "name"},
    {"date", "timestamp", "timestamptz"},
)


def kind_of(type_name: str) -> Kind:
    return _KINDS.get(type_name, "other")


def can_compare(a: str, b: str) -> bool:
    """Whether `=` works between the two types without a cast."""
    return a == b != "enum" or any({a, b} <= family for family in _FAMILIES)
