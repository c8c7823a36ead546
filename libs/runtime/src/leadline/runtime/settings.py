"""The LEADLINE_* variables that services read."""

import re
import shlex
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict


def _hosts(value: str | list[str]) -> list[str]:
    hosts = value.replace(",", " ").split() if isinstance(value, str) else value
    for host in hosts:
        if not re.fullmatch(r"[\w.-]+", host):
            ip_network(host, strict=False)
    return hosts


def _strong(secret: SecretStr) -> SecretStr:
    text = secret.get_secret_value()
    if len(text) < 32 or len(set(text)) < 10 or text[:8] in text[8:]:
        raise ValueError("too weak. Use 32 or more random characters, as from `openssl rand -hex 32`")
    return secret


def _command_line(line: SecretStr) -> SecretStr:
    if not shlex.split(line.get_secret_value()):
        raise ValueError("a command line is empty")
    return line


StrongSecret = Annotated[SecretStr, AfterValidator(_strong)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="LEADLINE_", env_ignore_empty=True, hide_input_in_errors=True)

    database_url: SecretStr
    files_url: SecretStr | None = None
    nats_url: SecretStr
    redis_url: SecretStr
    secret_key: SecretStr = Field(min_length=32)
    admin_key: SecretStr | None = Field(None, min_length=32)
    jwt_secret: StrongSecret | None = None
    public_url: str = "http://127.0.0.1:8420"

    model: str | None = None
    model_base_url: str | None = None
    model_api_key: SecretStr | None = None
    model_timeout: float = Field(60, gt=0)
    model_time_limit: float = Field(300, gt=0)
    model_retries: int = Field(1, ge=0, le=10)
    dify_url: str | None = None
    dify_key: SecretStr | None = None
    dify_keys: dict[str, SecretStr] = {}
    daily_tokens: int | None = Field(None, ge=0, le=10**15)
    private_hosts: Annotated[list[str], NoDecode, BeforeValidator(_hosts)] = []

    query_timeout: float = Field(30, gt=0, le=110)
    result_ttl: float = Field(60, ge=0)
    turn_lease: float = Field(10, gt=0)
    confirmation_ttl: float = Field(900, gt=0)
    max_input_tokens: int = Field(16_000, ge=4_000)
    max_output_tokens: int = Field(4_000, ge=100)
    max_total_tokens: int = Field(24_000, ge=4_000)
    skills: Path | None = None
    scenarios: Path | None = None
    report_rules: Path | None = None
    fonts: Path | None = None
    index: Path | None = None
    local_embeddings: Literal["fetch", "off"] | Path = Field("fetch", union_mode="left_to_right")

    smtp_url: SecretStr | None = None
    smtp_from: str | None = None
    delivery_lease: float = Field(15, gt=0)
    delivery_pause: float = Field(5, gt=0)

    probe_port: int | None = Field(
        None, ge=0, le=65535, description="The port for `/livez`, `/readyz` and `/metrics`. Unset, they are off."
    )
    drain_seconds: float = Field(25, ge=0, description="Seconds that work in hand may go on after SIGTERM.")
    stream_replicas: int = Field(
        1, ge=1, le=5, description="Copies of each JetStream stream: 3 on a cluster. Lowering it removes none."
    )
    max_requests: int = Field(2000, ge=1, description="HTTP requests and streams that one gateway holds at once.")
    max_calls: int = Field(2000, ge=1, description="Calls that one replica of a service holds at once.")
    max_turns: int = Field(10_000, ge=1, description="Turns that may be queued or running, over all replicas.")
    max_user_turns: int = Field(500, ge=1, description="Turns that one user may have queued or running.")
    requests_per_minute: int = Field(
        30_000, ge=0, description="Requests that one user may make in a minute, over all gateways. 0 turns that off."
    )

    mcp_hosts: Annotated[list[str], NoDecode, BeforeValidator(_hosts)] = []
    mcp_token: StrongSecret | None = None
    mcp_token_user: str | None = Field(None, validate_default=True)
    mcp_anonymous_user: str | None = None
    mcp_query_token: bool = False
    mcp_elicitation: bool = True
    mcp_commands: dict[str, Annotated[SecretStr, AfterValidator(_command_line)]] = {}

    @field_validator("mcp_token_user", "mcp_anonymous_user")
    @classmethod
    def _a_limited_user(cls, user_id: str | None, info: ValidationInfo) -> str | None:
        if user_id == "admin" or (
            user_id is None and info.data.get("mcp_token") and info.field_name == "mcp_token_user"
        ):
            raise ValueError("must name a user who is not an administrator")
        return user_id

    @property
    def input_budget(self) -> int:
        return min(self.max_input_tokens, self.max_total_tokens - self.max_output_tokens)
