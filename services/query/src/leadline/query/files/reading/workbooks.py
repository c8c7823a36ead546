"""A workbook's sheets, each written out as text."""

import mmap
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from leadline.query.files.reading import limits
from leadline.query.files.reading.forms import EXACT, tidy
from leadline.query.files.reading.grid import Grid, scratch_file, write_rows
from leadline.query.files.reading.messages import Message, Options, OverLimit, Place, Refusal, message
from leadline.query.files.reading.names import column_key
from leadline.query.files.reading.numbers import SURE_DIGITS
from leadline.query.files.reading.tally import form_of
from leadline.query.files.reading.words import role_of

_MB = 2**20
_SMALL = 20 * _MB
_HEADER_ROWS = 20
_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_TEXT_FORMULA = b't="str"'


def open_workbook(place: Place, path: Path, options: Options, folder: Path, notes: list[Message]) -> Iterator[Grid]:
    wanted = {column_key(name) for name in options.sheets}
    try:
        book = _book(place, path, folder, notes)
        for about in book.sheets_metadata:
            at = Place(place.file, about.name)
            if about.typ != SheetTypeEnum.WorkSheet or (wanted and column_key(about.name) not in wanted):
                continue
            if about.visible != SheetVisibleEnum.Visible and not wanted:
                notes.append(message("hidden_sheet", at))
                continue
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
            if sheet.height * sheet.width > limits.SHEET_CELLS:
                raise OverLimit("large_sheet", at)
            yield Grid(at, write_rows(folder, _rows(sheet)), format="sheet")
    except PasswordError:
        raise Refusal("encrypted", place) from None
    except CalamineError as error:
        raise (OverLimit("large_sheet", place) if "Cell limit" in str(error) else Refusal("damaged", place)) from None
    except BaseException as error:
        # What a panic in Rust becomes. It cannot be imported.
        if type(error).__name__ == "PanicException":
            raise Refusal("damaged", place) from None
        raise


def _book(place: Place, path: Path, folder: Path, notes: list[Message]) -> CalamineWorkbook:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        if content[:2] == b"PK":
            _inspect(place, path, notes)
            return CalamineWorkbook.from_filelike(file)
        if content.find(_ENCRYPTED) >= 0:
            raise Refusal("encrypted", place)
    # Only when an extension tells it the format does calamine say that a password is what stops it.
    link = scratch_file(folder).with_suffix(".xls")
    link.symlink_to(path)
    return CalamineWorkbook.from_path(link)


def _inspect(place: Place, path: Path, notes: list[Message]) -> None:
    """Unpacks everything once, keeping nothing, since the sizes that an archive states may be lies."""
    uncalculated = False
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
            if size > limits.WORKBOOK_MB * _MB or size > max(_SMALL, limits.PACKING * path.stat().st_size):
                raise OverLimit("large_workbook", place)
            if not any(name.lower().startswith(("xl/", "content.xml")) for name in archive.namelist()):
                raise Refusal("no_table", place)
            for member in archive.infolist():
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise Refusal("damaged", place)
                left = member.file_size
                member.file_size += 2 * _MB  # zipfile would stop at the stated size, and calamine would not.
                with archive.open(member) as content:
                    while block := content.read(_MB):
                        if (left := left - len(block)) < 0:
                            raise OverLimit("large_workbook", place)
                        uncalculated = uncalculated or _has_uncalculated(block)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise Refusal("damaged", place) from None
    if uncalculated:
        notes.append(message("uncalculated", place))


def _has_uncalculated(xml: bytes) -> bool:
    cells = (xml[xml.rfind(b"<c ", 0, found.start()) : found.start()] for found in _UNCALCULATED.finditer(xml))
    return any(_TEXT_FORMULA not in cell for cell in cells)


def _rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    """From the sheet's first row, and from its first column that is used."""
    if not sheet.start:
        return
    left = sheet.start[1]
    try:
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        merged = []
    spans: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (bottom, _) in merged:
        if bottom > top and 0 <= column - left < sheet.width:
            spans.setdefault(top, []).append((column - left, bottom))
    head = [list(map(_text, row)) for row in islice(sheet.iter_rows(), sheet.start[0] + _HEADER_ROWS)]
    held: dict[int, tuple[str, int]] = {}
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for number, row in enumerate(rows):
        cells = list(map(_text, row))
        for column, (label, bottom) in held.items():
            if number <= bottom:
                cells[column] = label
        for column, bottom in spans.get(number, []):
            if _is_label(cells[column], [above[column] for above in head[:number]]):
                held[column] = (cells[column], bottom)
        yield cells


def _is_label(cell: str, above: list[str]) -> bool:
    """An amount that was repeated in each row it covers would be summed as many times."""
    return form_of(tidy(cell)).kind != "number" or any(role_of(heading).label for heading in above if heading)


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        shown = f"{cell:.{SURE_DIGITS}g}"
        return EXACT + shown if "." in shown else shown
    if isinstance(cell, bool):
        return str(cell).lower()
    return cell.value if isinstance(cell, CellError) else str(cell)
