"""An operation is declared once. Its subject, route, OpenAPI entry and tool schema all come from here."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar
from uuid import NAMESPACE_OID, UUID, uuid5

from pydantic import BaseModel

from leadline.contracts.access import Caller, Permission
from leadline.contracts.errors import Forbidden
from leadline.contracts.wire import Input, Untitled

In = TypeVar("In", bound=Input)
Out = TypeVar("Out", bound=BaseModel)


@dataclass(frozen=True)
class Route:
    method: str
    path: str

    @cached_property
    def parameters(self) -> list[str]:
        return re.findall(r"{(\w+)}", self.path)

    @property
    def has_body(self) -> bool:
        return self.method not in ("GET", "DELETE")


@dataclass(frozen=True, eq=False)
class Operation(Generic[In, Out]):
    name: str
    description: str
    input: type[In]
    output: type[Out]
    service: str
    category: str
    permission: Permission
    route: Route | None = None
    writes: bool = False
    dangerous: bool = False
    tool: bool = False
    """Whether the chat model may call it."""
    audited: bool = True
    timeout: float = 10.0
    unscoped: bool = False
    """Whether a scoped key is refused, since this runs with an owner's whole rights or spans the user's projects."""

    def admit(self, caller: Caller, project_id: str | None) -> None:
        caller.require(self.permission, project_id)
        if self.unscoped and caller.is_confined:
            raise Forbidden(f"{self.name} would reach past this key's scope. Use a key with no scope, or the web app.")

    @property
    def subject(self) -> str:
        return f"leadline.call.{self.service}.{self.name}"

    def call_id(self, user_id: str, idempotency_key: str) -> UUID:
        """The same for every delivery of one request, and never the same for two users."""
        return uuid5(NAMESPACE_OID, f"{self.name}\n{user_id}\n{idempotency_key}")

    def tool_schema(self, supplied: frozenset[str] = frozenset()) -> dict[str, Any]:
        """As a function for a model. Fields in `supplied` are filled in by code and hidden from it."""
        schema = self.input.model_json_schema(schema_generator=Untitled)
        schema["properties"] = {k: v for k, v in schema["properties"].items() if k not in supplied}
        schema["required"] = [name for name in schema.get("required", []) if name not in supplied]
        function = {"name": self.name, "description": self.description, "parameters": schema}
        return {"type": "function", "function": function}


@dataclass(frozen=True)
class Category:
    """Declares the operations of one family, and remembers them for the registry."""

    name: str
    service: str
    tools: bool = True
    """Whether a model may call those that have a route, unless one says otherwise."""
    operations: list[Operation[Any, Any]] = field(default_factory=list)

    def declare(
        self,
        name: str,
        description: str,
        input: type[In],
        output: type[Out],
        permission: Permission,
        route: str | None = None,
        *,
        writes: bool = False,
        dangerous: bool = False,
        tool: bool | None = None,
        audited: bool = True,
        timeout: float = 10.0,
        unscoped: bool = False,
    ) -> Operation[In, Out]:
        operation = Operation(
            name,
            description,
            input,
            output,
            self.service,
            self.name,
            permission,
            Route(*route.split()) if route else None,
            writes,
            dangerous,
            bool(self.tools and route) if tool is None else tool,
            audited and permission is not Permission.SERVICE,
            timeout,
            unscoped,
        )
        self.operations.append(operation)
        return operation
