"""Which table each file or sheet belongs in: `sales_2024-03.csv` goes where `sales_2024-02.csv` went."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from leadline.contracts.files import FileColumn, LoadOptions
from leadline.query.draft.naming import identifier
from leadline.query.files.origins import ADDED, path_of, without_edition
from leadline.query.files.reading.names import column_key
from leadline.query.files.reading.reader import Part

_NAME_BYTES = 56
"""PostgreSQL's 63, less room for a number."""


@dataclass(frozen=True)
class Group:
    table: str
    parts: list[Part]
    alike: list[str]
    """If the table is new and was only named by its files, the stored ones that they could be meant for."""


def table_name(text: str) -> str:
    """A leading # is kept for Leadline's own use."""
    return " ".join(text.split()).lstrip("#").encode()[:_NAME_BYTES].decode(errors="ignore") or "data"


def find_table(name: str, tables: Iterable[str]) -> str | None:
    return next((table for table in tables if identifier(table, []) == identifier(name, [])), None)


def group(parts: list[Part], options: LoadOptions, stored: dict[str, list[FileColumn]]) -> list[Group]:
    if options.table and parts:
        return [Group(find_table(table_name(options.table), stored) or table_name(options.table), parts, [])]
    columns = {name: _keys(column.name for column in own) for name, own in stored.items()}
    groups: dict[str, Group] = {}
    sheets = Counter(part.file_index for part in parts)
    for part in parts:
        own, path = _keys(part.columns), path_of(part)
        titles = [part.sheet] if part.sheet and (options.sheets or sheets[part.file_index] > 1) else []
        titles.append(path.stem)
        same = (name for name, known in columns.items() if known == own)
        folders = map(_without_edition, reversed(path.parent.parts))
        usual = next(filter(None, (*map(_without_edition, titles), *same, *folders)), "data")
        # Another kind of file that happens to share the name gets a table of its own.
        for wanted in (usual, _spelled(" ".join(reversed(titles))), *(f"{usual}_{n}" for n in range(2, 1000))):
            name = find_table(wanted, columns) or wanted
            if _share_half(own, columns.setdefault(name, own)):
                break
        alike = [
            other
            for other in (() if name in stored or name in options.tables else stored)
            if own == columns[other] or (other.lower() in name and _share_half(own, columns[other]))
        ]
        if chosen := options.tables.get(name):
            name = find_table(table_name(chosen), columns) or table_name(chosen)
        groups.setdefault(name, Group(name, [], alike)).parts.append(part)
    return list(groups.values())


def _keys(columns: Iterable[str]) -> set[str]:
    return set(map(column_key, columns)).difference(ADDED)


def _share_half(a: set[str], b: set[str]) -> bool:
    return 2 * len(a & b) >= len(a | b)


def _spelled(text: str) -> str:
    return table_name(identifier(text, []).strip("_"))


def _without_edition(title: str) -> str:
    rest = without_edition(title).lower()
    return _spelled(rest) if re.search(r"[^\W\d]", rest) else ""
