"""Which table each file or sheet belongs in: `sales_2024-03.csv` goes where `sales_2024-02.csv` went."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path, PurePosixPath

from leadline.analysis.language import read_words
from leadline.analysis.tokens import normalise
from leadline.contracts.files import FileColumn
from leadline.query.draft.naming import identifier
from leadline.query.files.reading.names import column_key
from leadline.query.files.reading.reader import Part

_WORDS = read_words(Path(__file__).parent / "words.yaml")
_EDITION = re.compile("|".join(_WORDS["editions"]))
_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)[-_. 年]?(\d\d|\d(?=\D|$))(?:[-_. 月]?(\d\d?))?(?!\d)")
_ADDED = {"file_date", "file_name"}
_NAME_BYTES = 56
"""PostgreSQL's 63, less room for a number."""


@dataclass(frozen=True)
class Group:
    table: str
    parts: list[Part]


def table_name(text: str) -> str:
    """A leading # is kept for Leadline's own use."""
    return " ".join(text.split()).lstrip("#").encode()[:_NAME_BYTES].decode(errors="ignore") or "data"


def find_table(name: str, tables: Iterable[str]) -> str | None:
    return next((table for table in tables if identifier(table, []) == identifier(name, [])), None)


def group(parts: list[Part], table: str | None, stored: dict[str, list[FileColumn]], by_sheet: bool) -> list[Group]:
    if table:
        return [Group(find_table(table_name(table), stored) or table_name(table), parts)]
    columns = {name: {column_key(column.name) for column in own} - _ADDED for name, own in stored.items()}
    groups: dict[str, list[Part]] = {}
    sheets = Counter(part.file_index for part in parts)
    for part in parts:
        own, path = set(map(column_key, part.columns)) - _ADDED, _path(part)
        titles = [part.sheet] if part.sheet and (by_sheet or sheets[part.file_index] > 1) else []
        titles.append(path.stem)
        same = (name for name, known in columns.items() if known == own)
        usual = next(filter(None, (*map(_without_edition, titles), *same, _without_edition(path.parent.name))), "data")
        # Another kind of file that happens to share the name gets a table of its own.
        for wanted in (usual, _spelled(" ".join(reversed(titles))), *(f"{usual}_{n}" for n in range(2, 1000))):
            name = find_table(wanted, columns) or wanted
            if 2 * len(own & columns.setdefault(name, own)) >= len(own | columns[name]):
                break
        groups.setdefault(name, []).append(part)
    return [Group(name, members) for name, members in groups.items()]


def origin_column(parts: list[Part], has_time: bool, known: str | None) -> tuple[FileColumn, list[str | None]] | None:
    """Where only their names tell the files or sheets apart, a column that keeps them. `known` is the table's."""
    files = {part.file_index for part in parts}
    labels = [_path(part).stem for part in parts]
    if len(files) < len(parts):
        labels = [
            f"{label if len(files) > 1 else ''} {p.sheet or ''}".strip() for label, p in zip(labels, parts, strict=True)
        ]
    dates = [_date_in(label) for label in labels]
    if known == "file_date" or (known is None and not has_time and all(dates)):
        return FileColumn(name="file_date", type="date"), dates
    is_telling = len(parts) > 1 and (not has_time or len(set(map(_without_edition, labels))) > 1)
    if known == "file_name" or (known is None and is_telling):
        return FileColumn(name="file_name", type="text"), list(labels)
    return None


def _path(part: Part) -> PurePosixPath:
    """Only ever taken apart, and never opened."""
    return PurePosixPath(part.file.replace("\\", "/"))


def _spelled(text: str) -> str:
    return table_name(identifier(text, []).strip("_"))


def _without_edition(title: str) -> str:
    rest = _EDITION.sub(" ", normalise(title).lower().replace("_", " "))
    return _spelled(rest) if re.search(r"[^\W\d]", rest) else ""


def _date_in(label: str) -> str | None:
    """A month stands for its first day."""
    with suppress(ValueError):
        if match := _DATE.search(label):
            return date(int(match[1]), int(match[2]), int(match[3] or 1)).isoformat()
    return None
