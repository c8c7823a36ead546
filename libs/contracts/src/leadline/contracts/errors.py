"""Every failure that a caller can see: a stable code, and a message that names the cause and the way out."""

import math
from typing import Any, ClassVar

from pydantic import BaseModel, JsonValue, ValidationError
from pydantic_core import ErrorDetails

from leadline.contracts.wire import PATTERNS


class ErrorBody(BaseModel):
    code: str
    message: str
    details: dict[str, JsonValue] = {}

    def to_error(self) -> "LeadlineError":
        return _BY_CODE.get(self.code, LeadlineError)(self.message, **self.details)


_BY_CODE: dict[str, type["LeadlineError"]] = {}


class LeadlineError(Exception):
    code: ClassVar[str] = "internal"
    status: ClassVar[int] = 500
    retryable: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        _BY_CODE[cls.code] = cls

    def __init__(self, message: str, **details: Any) -> None:
        super().__init__(message)
        self.message = message
        self.details = details

    @property
    def retry_after(self) -> int:
        """Seconds, for an error that passes with time."""
        return max(1, math.ceil(self.details.get("seconds", 2)))

    def body(self) -> ErrorBody:
        return ErrorBody(code=self.code, message=self.message, details=self.details)


def _place(location: tuple[int | str, ...]) -> str:
    """Without pydantic's names for a union's members, such as `function-after[...]`."""
    return ".".join(str(part) for part in location if not str(part).endswith("]")) or "body"


def _in_words(item: ErrorDetails) -> str:
    if item["type"] == "string_pattern_mismatch":
        return f"must {PATTERNS.get(item.get('ctx', {})['pattern'], 'have another form')}"
    return item["msg"].removeprefix("Value error, ")


class InvalidInput(LeadlineError):
    code = "invalid_input"
    status = 422

    @classmethod
    def of(cls, error: ValidationError) -> "InvalidInput":
        """Names each bad field but never repeats its value, which may be a secret."""
        problems = [f"{_place(item['loc'])}: {_in_words(item)}" for item in error.errors()[:10]]
        return cls(f"The request is not valid. {'; '.join(problems)}", problems=problems)


class NotUnderstood(LeadlineError):
    """A question without exactly one reading. Details: its `reason`, `unknown_words`, and `suggestions` that work."""

    code = "not_understood"
    status = 422


class InvalidQuery(LeadlineError):
    code = "invalid_query"
    status = 422


class InvalidModel(LeadlineError):
    code = "invalid_model"
    status = 422


class InvalidSource(LeadlineError):
    code = "invalid_source"
    status = 422


class InvalidFile(LeadlineError):
    code = "invalid_file"
    status = 422


class NeedsChoice(LeadlineError):
    """Details: `choices`, each with a `label` and the `options` to add to the request."""

    code = "needs_choice"
    status = 409


class NeedsConfirmation(LeadlineError):
    code = "needs_confirmation"
    status = 409


class Unauthenticated(LeadlineError):
    code = "unauthenticated"
    status = 401


class Forbidden(LeadlineError):
    code = "forbidden"
    status = 403


class NotFound(LeadlineError):
    code = "not_found"
    status = 404


class Conflict(LeadlineError):
    code = "conflict"
    status = 409


class Cancelled(LeadlineError):
    code = "cancelled"
    status = 409


class TooLarge(LeadlineError):
    code = "too_large"
    status = 413


class QuotaExceeded(LeadlineError):
    code = "quota_exceeded"
    status = 429


class TooManyAttempts(LeadlineError):
    """Details: `seconds` until the next password is looked at."""

    code = "too_many_attempts"
    status = 429


class RateLimited(LeadlineError):
    """One user asks for too much at once. Details: `seconds` to wait."""

    code = "rate_limited"
    status = 429
    retryable = True


class SourceFailed(LeadlineError):
    code = "source_failed"
    status = 502


class ModelFailed(LeadlineError):
    code = "model_failed"
    status = 502


class Unavailable(LeadlineError):
    code = "unavailable"
    status = 503
    retryable = True


class DeadlineExceeded(LeadlineError):
    code = "deadline_exceeded"
    status = 504
