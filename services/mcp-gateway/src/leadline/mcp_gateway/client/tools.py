"""An outside server's tools, under names that every model accepts, and with hashes that show a change."""

import hashlib
import json
import re
from collections.abc import Iterable
from typing import Any

import asyncpg
from pydantic import TypeAdapter

from leadline.contracts.connections import SEPARATOR, OutsideTool

MAX_TOOLS = 200
_LONGEST_NAME = 64
_LONGEST_DESCRIPTION = 2000
_LONGEST_SCHEMA = 20_000
_HASHED = ("name", "description", "inputSchema", "outputSchema", "annotations")

STORED = TypeAdapter(list[OutsideTool])


def hash_of(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def storable(content: Any) -> Any:
    """PostgreSQL keeps no NUL."""
    if isinstance(content, dict):
        return {storable(key): storable(value) for key, value in content.items()}
    if isinstance(content, list):
        return list(map(storable, content))
    return content.replace("\0", "") if isinstance(content, str) else content


def _name(connection: str, own_name: str) -> str:
    """A name that had to be changed ends in a hash, so that it cannot become another tool's."""
    name = f"{connection}{SEPARATOR}{own_name}"
    plain = re.sub(r"[^\w-]", "_", name, flags=re.ASCII)
    if plain == name and len(name) <= _LONGEST_NAME:
        return name
    return f"{plain[: _LONGEST_NAME - 9]}_{hash_of(own_name)[:8]}"


def adopt(connection: str, listed: Iterable[dict[str, Any]]) -> list[OutsideTool]:
    """A tool whose schema would crowd a model's context is left out."""
    tools = {
        tool["name"]: OutsideTool(
            name=_name(connection, tool["name"]),
            own_name=tool["name"],
            description=(tool.get("description") or tool.get("title") or tool["name"])[:_LONGEST_DESCRIPTION],
            input_schema=tool["inputSchema"],
            schema_hash=hash_of([tool.get(key) for key in _HASHED]),
        )
        for tool in map(storable, listed)
        if len(json.dumps(tool["inputSchema"])) <= _LONGEST_SCHEMA
    }
    return sorted(tools.values(), key=lambda tool: tool.name)


def tools_in(row: asyncpg.Record) -> list[OutsideTool]:
    """Trust is for a tool as its admin saw it, and ends when the server changes it."""
    tools = STORED.validate_json(row["tools"])
    for tool in tools:
        choice = row["uses"].get(tool.name)
        tool.use = "off" if choice == "off" else "trusted" if choice == tool.schema_hash else "confirm"
    return tools
