"""What the name of a file, its sheet and its folder say of its rows: their period, and whose they are."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path, PurePosixPath

from leadline.analysis.language import read_words
from leadline.analysis.tokens import normalise
from leadline.contracts.files import FileColumn, LoadedPart
from leadline.query.files.reading.names import column_key
from leadline.query.files.reading.reader import Part
from leadline.query.files.tables import TIMES

DATE, YEAR, NAME = ADDED = "file_date", "file_year", "file_name"
_FOLDER, _TITLE = "folder", "title"
_WORDS = read_words(Path(__file__).parent / "words.yaml")
_PERIOD = re.compile("|".join(_WORDS["periods"]), re.IGNORECASE)
_EDITION = re.compile("|".join((*_WORDS["periods"], *_WORDS["editions"])), re.IGNORECASE)
_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)[-_. 年/]?(\d\d|\d(?=\D|$))(?:[-_. 月/]?(\d\d?))?(?!\d)")
_YEAR = re.compile(r"((?:19|20)\d\d)年?")

Source = Part | LoadedPart


@dataclass(frozen=True)
class Origin:
    """A column that is filled from names, with its value for each part."""

    column: FileColumn
    values: Sequence[str | None]


def path_of(part: Source) -> PurePosixPath:
    """Only ever taken apart, and never opened."""
    return PurePosixPath(part.file.replace("\\", "/"))


def label_of(part: Source) -> str:
    return f"{part.file} ({part.sheet})" if part.sheet else part.file


def without_edition(title: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", _EDITION.sub(" ", _spaced(title))))


def are_periods(parts: Sequence[Source]) -> bool:
    """As the sheets Jan, Feb and Mar are."""
    periods = {tuple(_PERIOD.findall(_spaced(_title(part)))) for part in parts}
    return len(periods) == len(parts) and all(periods)


def series_of(parts: Mapping[int, Source], together: Iterable[Iterable[int]]) -> dict[int, str]:
    """`north_01.csv` may be another edition of `north.csv`, and `south.csv` is not.

    Folders count where nothing else tells apart some parts that are known to belong `together`.
    """
    by_folder = any(_need_folders([parts[number] for number in numbers]) for numbers in together)
    return {n: f"{_folder(p) if by_folder else ''}/{without_edition(_title(p))}".casefold() for n, p in parts.items()}


def origins(parts: list[Part], own: list[FileColumn], known: list[str] | None) -> tuple[list[Origin], list[str]]:
    """The columns that keep what only names tell, and what to give as `known` when the table is appended to."""
    titles, folders = _titles(parts), list(map(_folder, parts))
    places = [(path_of(part).parent.name, title) for part, title in zip(parts, titles, strict=True)]
    texts = [_dated_text(part, parts, bool(known)) for part in parts]
    dates, years = list(map(_date_in, texts)), list(map(_year_in, texts))
    names, has_time = {column_key(column.name) for column in own}, any(column.type in TIMES for column in own)
    if known is None:
        has_year = any(re.search(r"year|年", name) for name in names)
        known = [] if has_time else [DATE] if all(dates) else [YEAR] if all(years) and not has_year else []
        is_dated = has_time or bool(known)
        known += [_FOLDER] if _need_folders(parts) or (not is_dated and len({*titles}) < len({*places})) else []
        known += [_TITLE] if len({without_edition(t).casefold() if is_dated else t for t in titles}) > 1 else []
        known += [NAME] if {_FOLDER, _TITLE} & {*known} else []
        known = [item for item in known if item not in names or item not in ADDED]
    if has_time or {DATE, YEAR} & {*known}:
        titles = [without_edition(title) if _EDITION.search(_spaced(title)) else title for title in titles]
    else:
        folders = [place for place, _ in places]
    labels = [
        " ".join([folder] * (_FOLDER in known) + [title] * (_TITLE in known)).strip() or None
        for folder, title in zip(folders, titles, strict=True)
    ]
    possible = [
        Origin(FileColumn(name=DATE, type="date"), dates),
        Origin(FileColumn(name=YEAR, type="integer"), years),
        Origin(FileColumn(name=NAME, type="text"), labels),
    ]
    return [item for item in possible if item.column.name in known and item.column.name not in names], known


def _spaced(title: str) -> str:
    return normalise(title).replace("_", " ")


def _title(part: Source) -> str:
    return f"{path_of(part).stem} {part.sheet or ''}".strip()


def _titles(parts: list[Part]) -> list[str]:
    """No longer than it takes to tell them apart."""
    files = Counter(part.file_index for part in parts)
    if len(files) == len(parts):
        return [path_of(part).stem for part in parts]
    return [_title(part) if len(files) > 1 else part.sheet or "" for part in parts]


def _folder(part: Source) -> str:
    """The nearest one that is more than a date."""
    return next(filter(None, map(without_edition, reversed(path_of(part).parent.parts))), "")


def _need_folders(parts: Sequence[Source]) -> bool:
    titles = [without_edition(_title(part)).casefold() for part in parts]
    return len({*zip(titles, map(_folder, parts), strict=True)}) > len({*titles})


def _dated_text(part: Part, parts: list[Part], is_expected: bool) -> str:
    """The nearest name with a period. `backup 2024-03` holds any period's rows, unless there are more such folders."""
    path = path_of(part)
    is_telling = is_expected or any(path_of(other).parent != path.parent for other in (parts[0], parts[-1]))
    folders = "/".join(name for name in path.parent.parts if is_telling or not without_edition(name))
    return next((text for text in (part.sheet or "", path.stem) if _PERIOD.search(_spaced(text))), folders)


def _date_in(text: str) -> str | None:
    """A month stands for its first day."""
    with suppress(ValueError):
        if matches := list(_DATE.finditer(text)):
            year, month, day = matches[-1 if "/" in text else 0].groups()
            return date(int(year), int(month), int(day or 1)).isoformat()
    return None


def _year_in(text: str) -> str | None:
    year = _YEAR.fullmatch(" ".join(_PERIOD.findall(_spaced(text))))
    return year[1] if year else None
