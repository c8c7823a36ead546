"""Connections to outside MCP servers, and the tools that they bring."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field, JsonValue

from leadline.contracts.access import Permission, Role
from leadline.contracts.operation import Category
from leadline.contracts.wire import InProject, Input, Nothing, ProjectId, Secret, Title, pattern

CONNECTIONS = Category("connections", service="mcp-gateway", tools=False)

MAX_CONNECTIONS = 100
LONGEST_WAIT = 300
SEPARATOR = "__"
"""Between a connection's name and its tool's. No operation's name has it."""

ConnectionName = Annotated[
    str,
    Field(
        max_length=24,
        pattern=pattern(
            r"^[a-z][a-z0-9]*([_-][a-z0-9]+)*$", "be small letters and digits, with single _ or - between them"
        ),
        description="Its tools are called `NAME__TOOL`.",
    ),
]
HeaderName = Annotated[str, Field(pattern=pattern(r"^[A-Za-z0-9_-]{1,100}$", "be the name of an HTTP header"))]
Headers = Annotated[dict[HeaderName, Secret], Field(max_length=20)]
Projects = Annotated[list[ProjectId], Field(max_length=500)]
Seconds = Annotated[float, Field(gt=0, le=LONGEST_WAIT)]
Transport = Literal["http", "sse", "stdio"]
Use = Literal["confirm", "trusted", "off"]


class OfConnection(Input):
    name: ConnectionName


class NewConnection(OfConnection):
    transport: Transport = Field("http", description="`http` is Streamable HTTP.")
    url: Secret | None = Field(None, description="For `http` and `sse`.")
    headers: Headers = Field({}, description="Sent with each request, such as `Authorization`.")
    command: Title | None = Field(None, description="For `stdio`: a name in the operator's LEADLINE_MCP_COMMANDS.")
    role: Role = Field("admin", description="The least role that may use its tools.")
    projects: Projects = Field([], description="Where they may be used. By default, everywhere.")
    timeout: Seconds = Field(30, description="How many seconds a call may take.")
    enabled: bool = True


class ConnectionChange(OfConnection):
    """What is not given stays."""

    url: Secret | None = None
    headers: Headers | None = None
    command: Title | None = None
    role: Role | None = None
    projects: Projects | None = None
    timeout: Seconds | None = None
    enabled: bool | None = None


class OutsideTool(BaseModel):
    name: str = Field(description="`CONNECTION__TOOL`.")
    own_name: str = Field(description="As its server calls it.")
    description: str
    input_schema: dict[str, JsonValue]
    schema_hash: str = Field(description="Of its name, description, schemas and hints.")
    use: Use = Field("confirm", description="`confirm` asks the user before each call.")


class Connection(BaseModel):
    name: str
    transport: Transport
    host: str | None = Field(description="The rest of the URL may be a secret, and is never shown.")
    header_names: list[str]
    command: str | None
    role: Role
    projects: list[str]
    timeout: float
    enabled: bool
    status: Literal["connecting", "connected", "failed", "off"]
    error: str | None
    tools: list[OutsideTool] = Field(description="As last seen. They are on offer only while it is connected.")
    tools_hash: str | None
    synced_at: datetime | None = Field(description="When its tools last changed.")


class Connections(BaseModel):
    items: list[Connection]
    commands: list[str] = Field(description="The names that the operator allows for `stdio`.")


class ToolUse(OfConnection):
    tool: Title = Field(description="`CONNECTION__TOOL`.")
    use: Use = Field(description="`trusted` lasts until the tool, or where the connection points, changes.")
    schema_hash: Title | None = Field(None, description="The one that you saw. Another is a conflict.")


class OutsideTools(BaseModel):
    tools: list[OutsideTool]


class OutsideCall(InProject):
    tool: Title = Field(description="`CONNECTION__TOOL`.")
    arguments: dict[str, JsonValue] = {}
    confirmed: bool = Field(False, description="Needed unless the tool is trusted.")
    schema_hash: Title | None = Field(None, description="The one that you saw. Another is a conflict.")


class OutsideReply(BaseModel):
    text: str = ""
    data: JsonValue = Field(None, description="Its structured content.")
    truncated: bool = False


_ONE = "/v1/mcp/connections/{name}"

CREATE_CONNECTION = CONNECTIONS.declare(
    "create_mcp_connection",
    "Add an outside MCP server, whose tools the assistant may then use.",
    NewConnection,
    Connection,
    Permission.ADMINISTER,
    "POST /v1/mcp/connections",
    writes=True,
    dangerous=True,
)
LIST_CONNECTIONS = CONNECTIONS.declare(
    "list_mcp_connections",
    "List the outside MCP servers, with their states and tools.",
    Nothing,
    Connections,
    Permission.ADMINISTER,
    "GET /v1/mcp/connections",
    audited=False,
)
UPDATE_CONNECTION = CONNECTIONS.declare(
    "update_mcp_connection",
    "Change an MCP connection, or switch it on or off.",
    ConnectionChange,
    Connection,
    Permission.ADMINISTER,
    f"PATCH {_ONE}",
    writes=True,
    dangerous=True,
)
DELETE_CONNECTION = CONNECTIONS.declare(
    "delete_mcp_connection",
    "Delete an MCP connection, with its tools.",
    OfConnection,
    Nothing,
    Permission.ADMINISTER,
    f"DELETE {_ONE}",
    writes=True,
    dangerous=True,
)
SYNC_CONNECTION = CONNECTIONS.declare(
    "sync_mcp_connection",
    "Reach an MCP connection's server now, read its tools, and wait for the outcome.",
    OfConnection,
    Connection,
    Permission.ADMINISTER,
    f"POST {_ONE}/sync",
    timeout=120,
)
SET_TOOL_USE = CONNECTIONS.declare(
    "set_outside_tool_use",
    "Have an outside tool confirmed each time, trust it, or switch it off.",
    ToolUse,
    Connection,
    Permission.ADMINISTER,
    f"PUT {_ONE}/tools/{{tool}}",
    writes=True,
    dangerous=True,
)
LIST_OUTSIDE_TOOLS = CONNECTIONS.declare(
    "list_outside_tools",
    "List the outside tools that you may use in a project.",
    InProject,
    OutsideTools,
    Permission.VIEW,
    "GET /v1/projects/{project_id}/outside-tools",
    audited=False,
    timeout=2,
)
CALL_OUTSIDE_TOOL = CONNECTIONS.declare(
    "call_outside_tool",
    "Call an outside tool. One idempotency key sends it once at most.",
    OutsideCall,
    OutsideReply,
    Permission.VIEW,
    "POST /v1/projects/{project_id}/outside-tools/{tool}",
    timeout=LONGEST_WAIT + 60,
)
