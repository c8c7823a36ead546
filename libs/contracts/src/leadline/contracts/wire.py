"""The base of every message, and the field types that several of them share."""

from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar
from uuid import UUID

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    SecretStr,
    SerializationInfo,
    field_validator,
)
from pydantic.json_schema import GenerateJsonSchema

T = TypeVar("T")
Language = Literal["en", "zh"]


def _storable(value: object) -> bool:
    if isinstance(value, dict):
        return all(map(_storable, value.items()))
    if isinstance(value, list | tuple):
        return all(map(_storable, value))
    return not isinstance(value, str) or "\0" not in value


class Input(BaseModel):
    """Unknown fields are refused: ignoring one would silently drop part of a request."""

    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True, allow_inf_nan=False, defer_build=True)

    private: ClassVar[set[str]] = set()
    """Fields that are their user's alone, and so stay out of the audit log."""

    @field_validator("*")
    @classmethod
    def _refuse_nul(cls, value: Any) -> Any:
        if not _storable(value):
            raise ValueError("text cannot contain the NUL character")
        return value


class Nothing(Input):
    pass


def _serialize_secret(secret: SecretStr, info: SerializationInfo) -> str:
    return secret.get_secret_value() if info.context == "reveal" else str(secret)


Secret = Annotated[SecretStr, PlainSerializer(_serialize_secret), Field(max_length=4000)]
"""Masked in every dump, and so in logs and the audit trail, except in `encode`."""

PATTERNS: dict[str, str] = {}


def pattern(expression: str, in_words: str) -> str:
    """Errors show the words, which follow "must", and not the expression."""
    PATTERNS[expression] = in_words
    return expression


ProjectId = Annotated[
    str,
    Field(
        pattern=pattern(r"^\w[\w.-]{0,62}$", "be up to 63 letters, digits or _ . - with no spaces"),
        description="The project's id, such as `demo`.",
    ),
]
UserId = Annotated[
    str,
    Field(
        pattern=pattern(r"^\w[\w.@+-]{0,127}$", "be up to 128 letters, digits or _ . @ + -"),
        description="A user name or mail address.",
    ),
]
Title = Annotated[str, Field(min_length=1, max_length=200)]


class Untitled(GenerateJsonSchema):
    """For a schema that a model is sent, where a field's title only repeats its name."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def encode(message: BaseModel) -> bytes:
    return message.model_dump_json(context="reveal").encode()


class InProject(Input):
    project_id: ProjectId


class Upload(Input):
    """A file that has been sent, and waits to be used for an hour at most."""

    id: UUID
    name: str = Field(min_length=1, max_length=1000, description="With its folder, if any. Never used as a path.")
    digest: Annotated[str, Field(max_length=100)]


class Paged(Input):
    limit: int = Field(50, ge=1, le=500)
    cursor: int | None = Field(None, ge=0, lt=2**63, description="`next_cursor` of the page before.")


class Page(BaseModel, Generic[T]):
    items: list[T]
    next_cursor: int | None = None
