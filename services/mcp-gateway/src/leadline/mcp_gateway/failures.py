"""What can go wrong between Leadline and another MCP party."""

from leadline.contracts.errors import SourceFailed


def cause_of(error: BaseException) -> BaseException:
    """The SDK's task groups wrap every failure, often more than once."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error


def not_sent(problem: str) -> SourceFailed:
    return SourceFailed(f"{problem}, so nothing was sent.", problem=problem, sent=False)


def outcome_unknown(problem: str) -> SourceFailed:
    message = f"{problem}. The call may or may not have been carried out, and was not sent again."
    return SourceFailed(message, problem=problem, sent=True)
