"""The SDK's task groups wrap every failure, often more than once."""


def cause_of(error: BaseException) -> BaseException:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error
