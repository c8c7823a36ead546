"""Why a question or a query cannot be answered. The pure stages raise it; the edge puts it into words."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, runtime_checkable

from leadline.analysis.language import Phrases, Say
from leadline.contracts.errors import InvalidQuery
from leadline.contracts.wire import Language
from leadline.query.semantic.model import Ref

PHRASES = Phrases(Path(__file__).parent / "text")


@runtime_checkable
class Labelled(Protocol):
    def label(self, language: Language) -> str: ...


class Problem(Exception):
    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values

    def message(self, say: Say) -> str:
        def show(value: object) -> str:
            if isinstance(value, list):
                return say.join(map(show, value), "or")
            return value.label(say.language) if isinstance(value, Labelled) else str(value)

        return say(self.key, **{name: show(value) for name, value in self.values.items()})


@contextmanager
def in_words(say: Say) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise InvalidQuery(problem.message(say)) from None


@dataclass(frozen=True)
class InFull:
    """A field, to be named with its table."""

    ref: Ref

    def label(self, language: Language) -> str:
        return self.ref.label(language, in_full=True)
