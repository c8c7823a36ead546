"""A text file's encoding and dialect."""

import codecs
import re
from dataclasses import replace
from pathlib import Path

import chardet
from clevercsv import Detector

from leadline.query.files.reading import aligned
from leadline.query.files.reading.grid import Grid
from leadline.query.files.reading.messages import Options, Place, Refusal, message

# With Windows-1250 among these, the £ of a short British file is taken for Ł.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5hkscs", "cp932", "cp949", "cp1252", "cp1251"),
)
_BLOCK = 2**15
_SAMPLE_LINES = 40
_GAP = "\x1f"
"""Stands for a run of spaces, which is then one more delimiter to choose from."""
_GAPS = re.compile(r"(?<=[^\s,;|]) {2,}(?=[^\s,;|])")
_NO_DELIMITER = "\x1e"
_DECLARED = re.compile(r'"?sep=(.)"?\s*$', re.IGNORECASE | re.MULTILINE)
_CONTROLS = re.compile("[\x01-\x08\x0e-\x19]")
_MARKUP = re.compile(r'\s*(?:<[!?a-zA-Z][^,;\t]*?[> ]\s*[<\w]|\{\s*["}]|\[\s*[\[{"\]\d]|\{\\rtf|%PDF-)')


def open_text(place: Place, path: Path, options: Options, folder: Path) -> Grid:
    grid = Grid(place, path, encoding=_encoding(place, path, options.encoding))
    if not options.encoding and not grid.encoding.startswith("utf"):
        grid.notes.append(message("encoding", place, encoding=grid.encoding))
    with path.open("rb") as file:
        head = file.read(4 * _BLOCK).decode(grid.encoding, "replace").removeprefix("\ufeff").replace("\0", "")
    if len(_CONTROLS.findall(head)) * 50 > len(head) or _MARKUP.match(head):
        raise Refusal("no_table", place)
    if not head.strip():
        raise Refusal("empty", place)
    skipped = max((options.header_row or 1) - 1, 0)
    sample = "\n".join(re.split("\r\n?|\n", head, maxsplit=skipped + _SAMPLE_LINES)[skipped:][:_SAMPLE_LINES])
    declared = _DECLARED.match(head)
    given = _given_delimiter(options.delimiter) or (declared and declared[1])
    dialect = Detector().detect(_GAPS.sub(_GAP, sample), delimiters=[given] if given else [",", ";", "\t", "|", _GAP])
    delimiter = given or (dialect.delimiter if dialect else None)
    if not delimiter or delimiter == _GAP:
        return aligned.open_aligned(grid, folder, skipped) or replace(grid, delimiter=_NO_DELIMITER)
    # A sample without quotes says nothing about the rest. One with stray quotes between tabs does.
    stray_quotes = delimiter == "\t" and dialect and dialect.quotechar != '"' and '"' in sample
    return replace(
        grid,
        delimiter=delimiter,
        quoting=not stray_quotes,
        escape="\\" if dialect and dialect.escapechar == "\\" and '\\"' in sample else None,
        decimal="point" if delimiter == "," else None,
    )


def _encoding(place: Place, path: Path, given: str | None) -> str:
    if given:
        try:
            b"a".decode(given, "replace")
        except (LookupError, ValueError):
            raise Refusal("unknown_encoding", encoding=given) from None
        return codecs.lookup(given).name
    if not (sample := _telling_bytes(path)):
        return "utf-8"
    found = chardet.detect(sample, include_encodings=_ENCODINGS, compat_names=False)
    if found["encoding"] is None and not (sample.isascii() and found["mime_type"] == "application/octet-stream"):
        raise Refusal("no_table", place)
    return "utf-8" if found["encoding"] in (None, "ascii") else str(found["encoding"])


def _telling_bytes(path: Path) -> bytes:
    """Only lines that are not ASCII tell encodings apart. They may come late, and the others drown them."""
    with path.open("rb") as file:
        head, telling = file.read(_BLOCK), b""
        if b"\0" in head:
            return head
        file.seek(0)
        while len(telling) < _BLOCK and (block := file.read(_BLOCK) + file.readline(_BLOCK)):
            if not block.isascii():
                telling += b"".join(line for line in block.splitlines(keepends=True) if not line.isascii())
    return telling


def _given_delimiter(option: str | None) -> str | None:
    delimiter = {"tab": "\t", "\\t": "\t", "spaces": _GAP, "space": _GAP, " ": _GAP}.get(option or "", option)
    if delimiter is not None and (len(delimiter) != 1 or delimiter.isalnum() or delimiter in '"\r\n\0.-+'):
        raise Refusal("unknown_delimiter", delimiter=option)
    return delimiter
