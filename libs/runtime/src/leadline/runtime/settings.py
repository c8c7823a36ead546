"""The LEADLINE_* variables that services read."""

from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="LEADLINE_", env_ignore_empty=True, hide_input_in_errors=True)

    database_url: SecretStr
    files_url: SecretStr | None = None
    nats_url: SecretStr
    redis_url: SecretStr
    secret_key: SecretStr = Field(min_length=32)
    admin_key: SecretStr | None = Field(None, min_length=32)
    public_url: str = "http://127.0.0.1:8420"

    model: str | None = None
    model_base_url: str | None = None
    model_api_key: SecretStr | None = None
    model_timeout: float = Field(60, gt=0)

    query_timeout: float = Field(30, gt=0, le=110)
    result_ttl: float = Field(60, ge=0)
    turn_lease: float = Field(10, gt=0)
