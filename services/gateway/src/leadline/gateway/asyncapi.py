"""The AsyncAPI document, derived from the events and the operations."""

import asyncio
import functools
import json
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request, Response
from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, models_json_schema

from leadline.contracts.errors import ErrorBody
from leadline.contracts.events import INCOMING, MEDIA_TYPE, OUTGOING, CloudEvent, EventType, OutgoingEvent
from leadline.contracts.operation import Operation
from leadline.contracts.registry import OPERATIONS
from leadline.gateway.replies import json_reply
from leadline.gateway.requests import authenticate
from leadline.runtime.bus import Bus

Json = dict[str, Any]
References = dict[object, Json]

_ABOUT = (
    "Channels tagged `public` carry CloudEvents between Leadline and its event clients. "
    "Those tagged `internal` carry calls between Leadline's services: no client can reach them, and they may change."
)
_ENVELOPE = {"type": "string", "description": "The caller, the deadline and the idempotency key, as a JSON array."}


class _Draft7(GenerateJsonSchema):
    """AsyncAPI's own dialect, in which a `discriminator` is something else."""

    def tagged_union_schema(self, schema: Any) -> Json:
        return {key: value for key, value in super().tagged_union_schema(schema).items() if key != "discriminator"}

    def tuple_schema(self, schema: Any) -> Json:
        return {"items" if key == "prefixItems" else key: value for key, value in super().tuple_schema(schema).items()}


def _link(*path: str) -> Json:
    return {"$ref": "/".join(("#", *path))}


def _event(event: EventType, references: References) -> tuple[Json, Json]:
    own = {"properties": {"type": {"const": event.type}, "data": references[event.data]}}
    payload = {"allOf": [references[CloudEvent if event.operation else OutgoingEvent], own]}
    channel = {
        "address": event.subject("{client}"),
        "parameters": {"client": {"description": "The name of the client's NATS login."}},
        "messages": {event.type: {"name": event.type, "contentType": MEDIA_TYPE, "payload": payload}},
        "tags": [{"name": "public"}],
    }
    operation = {
        "action": "receive" if event.operation else "send",
        "summary": event.description,
        "channel": _link("channels", event.type),
    }
    return {event.type: channel}, {event.type: operation}


def _call(operation: Operation[Any, Any], references: References) -> tuple[Json, Json]:
    name, tags = operation.name, [{"name": "internal"}, {"name": operation.category}]
    headers = {"type": "object", "properties": {"envelope": _ENVELOPE}, "required": ["envelope"]}
    request = {"headers": headers, "payload": references[operation.input]}
    replies = {"result": {"payload": references[operation.output]}, "error": {"payload": references[ErrorBody]}}
    channels = {
        name: {"address": operation.subject, "messages": {"request": request}, "tags": tags},
        f"{name}.reply": {"address": None, "messages": replies, "tags": tags},
    }
    entry = {
        "action": "receive",
        "summary": operation.description,
        "channel": _link("channels", name),
        "reply": {"channel": _link("channels", f"{name}.reply")},
        "bindings": {"nats": {"queue": operation.service}},
        "x-permission": operation.permission.value,
    }
    return channels, {name: entry}


@functools.cache
def document() -> Json:
    events, operations = (*INCOMING, *OUTGOING.values()), OPERATIONS.values()
    models: list[type[BaseModel]] = [CloudEvent, OutgoingEvent, ErrorBody, *(event.data for event in events)]
    models += [model for operation in operations for model in (operation.input, operation.output)]
    wanted: list[tuple[type[BaseModel], JsonSchemaMode]] = [(model, "validation") for model in models]
    found, schemas = models_json_schema(wanted, ref_template="#/components/schemas/{model}", schema_generator=_Draft7)
    references: References = {model: reference for (model, _), reference in found.items()}
    entries = [*(_event(each, references) for each in events), *(_call(each, references) for each in operations)]
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "Leadline", "version": version("leadline"), "description": _ABOUT},
        "defaultContentType": "application/json",
        "channels": {name: channel for channels, _ in entries for name, channel in channels.items()},
        "operations": {name: entry for _, own in entries for name, entry in own.items()},
        "components": {"schemas": schemas["$defs"]},
    }


def add_routes(app: FastAPI, bus: Bus) -> None:
    @app.get("/asyncapi.json")
    async def asyncapi(request: Request) -> Response:
        await authenticate(bus, request)
        return json_reply(json.dumps(await asyncio.to_thread(document)).encode())
