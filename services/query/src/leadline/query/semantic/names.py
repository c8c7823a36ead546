"""What people call a thing, in each language."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from leadline.analysis.language import detect_language
from leadline.contracts.wire import Language
from leadline.query.semantic import vocabulary
from leadline.query.semantic.schema import Named

SHORT = 0.3
"""What a short name or a synonym costs against a full name: less than one join."""


@dataclass(frozen=True)
class Names:
    full: tuple[str, ...]
    short: tuple[str, ...] = ()
    description: str = ""

    @classmethod
    def of(cls, identifier: str, spec: Named) -> Self:
        own = identifier.replace("_", " ").strip() or identifier
        return cls(tuple(spec.names) or (own,), tuple(spec.short_names), spec.description)

    @cached_property
    def _labels(self) -> dict[Language, str]:
        labels = {detect_language(name): name for name in reversed(self.full)}
        chinese = next(iter(vocabulary.to_chinese(self.full[0])), self.full[0])
        return {"en": self.full[0], "zh": chinese, **labels}

    def label(self, language: Language) -> str:
        return self._labels[language]

    def spoken(self) -> Iterator[tuple[str, float]]:
        """Every way to say it, with its cost: the model's own names, their synonyms, and both in Chinese."""
        for names, cost in ((self.full, 0.0), (self.short, SHORT)):
            for name in names:
                for phrase, extra in ((name, 0.0), *((other, SHORT) for other in vocabulary.synonyms(name))):
                    yield phrase, cost + extra
                    for chinese in vocabulary.to_chinese(phrase):
                        yield chinese, cost + extra + SHORT / 3
