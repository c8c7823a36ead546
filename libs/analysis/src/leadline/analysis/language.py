"""Which language a text is in, and sentences kept in a file for each."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

import yaml

from leadline.contracts.wire import Language

HAN = "\u3400-\u9fff\uf900-\ufaff"
_HAN = re.compile(f"[{HAN}]")


def detect_language(text: str) -> Language:
    return "zh" if _HAN.search(text) else "en"


def read_words(path: Path) -> Any:
    """Every scalar stays text: YAML would otherwise read the words `no` and `on` as booleans."""
    return yaml.load(path.read_bytes(), yaml.CBaseLoader)


@dataclass(frozen=True)
class Say:
    language: Language
    _templates: dict[str, str]

    def __call__(self, key: str, /, **values: object) -> str:
        return self._templates[key].format(**values)

    def join(self, items: Iterable[str], last: str = "and") -> str:
        *most, final = list(items) or [""]
        return f"{self('comma').join(most)}{self(last)}{final}" if most else final


class Phrases:
    def __init__(self, folder: Path) -> None:
        shared = Path(__file__).parent / "text"
        self._by_language = {
            language: Say(language, read_words(shared / f"{language}.yaml") | read_words(folder / f"{language}.yaml"))
            for language in get_args(Language)
        }

    def __getitem__(self, language: Language) -> Say:
        return self._by_language[language]


PHRASES = Phrases(Path(__file__).parent / "text")
