"""A file's bytes as sections of text."""

import io
import re
import zipfile
from collections.abc import Callable
from pathlib import PurePosixPath

import chardet
import mammoth
import pypdfium2
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from markdownify import MarkdownConverter

from leadline.contracts.knowledge import DOCUMENT_KINDS
from leadline.knowledge.reading.parts import Section, Unreadable

_OLE = b"\xd0\xcf\x11\xe0"
"""The container of old Office files, and of encrypted new ones."""
_MOST_UNPACKED = 500 * 2**20
_STAMP = 40
"""A scanner may add this many characters to a page, such as its number or the scanner's name."""
_LONGEST_HEADING = 200
_COLOUR = "\x1b\\[[0-9;]*[A-Za-z]"
"""A terminal's code, as in a saved log."""
_CONTROLS = re.compile(f"{_COLOUR}|[\0-\x08\x0e-\x1f\ufeff\ufffe\xad]")


def sections_of(name: str, content: bytes) -> list[Section]:
    if not content:
        raise Unreadable("empty")
    if content.startswith(_OLE):
        raise Unreadable("encrypted" if "EncryptedPackage".encode("utf-16-le") in content else "unsupported")
    kind = "pdf" if content.startswith(b"%PDF-") else DOCUMENT_KINDS.get(PurePosixPath(name).suffix.lower() or ".txt")
    if kind is None:
        raise Unreadable("unsupported")
    return _READERS[kind](content)


def _clean(text: str) -> str:
    return "\n".join(map(str.rstrip, _CONTROLS.sub("", text).replace("\xa0", " ").splitlines()))


def _decode(content: bytes) -> str:
    encoding = chardet.detect(re.sub(_COLOUR.encode(), b"", content), max_bytes=len(content))["encoding"]
    if not encoding or "\0" in (text := content.decode(encoding)):
        raise Unreadable("damaged")
    return _clean(text)


def _path(titles: dict[int, str], level: int, title: str) -> dict[int, str]:
    """The headings in force after one more."""
    return {above: text for above, text in titles.items() if above < level} | {level: _clean(title)[:_LONGEST_HEADING]}


def _markdown(text: str) -> list[Section]:
    lines, tokens = text.split("\n"), MarkdownIt().disable("inline").parse(text)
    sections: list[Section] = []
    titles: dict[int, str] = {}
    start = body = 0
    for at, token in enumerate(tokens):
        if token.type == "heading_open" and token.level == 0 and token.map:
            # A heading with nothing under it stays with the next one.
            if any(map(str.strip, lines[body : token.map[0]])):
                sections.append(Section("\n".join(lines[start : token.map[0]]), " > ".join(titles.values())))
                start = token.map[0]
            titles, body = _path(titles, int(token.tag[1]), tokens[at + 1].content), token.map[1]
    return [*sections, Section("\n".join(lines[start:]), " > ".join(titles.values()))]


def _html(markup: str) -> list[Section]:
    page = BeautifulSoup(markup, "html.parser")
    for unseen in page.select("title, script, style, template, nav, svg"):
        unseen.extract()
    converter = MarkdownConverter(
        heading_style="atx",
        strip=["a", "img"],
        escape_asterisks=False,
        escape_underscores=False,
        table_infer_header=True,
        sup_symbol="^",  # Or else ten to the sixth would read as 106.
    )
    text = _clean(converter.convert_soup(page))
    return _markdown(text) if text.strip() else [Section("", is_picture=bool(page.img))]


def _docx(content: bytes) -> list[Section]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
            raise Unreadable("too_heavy")
    unread = mammoth.images.img_element(lambda image: {})
    return _html(mammoth.convert_to_html(io.BytesIO(content), convert_image=unread).value)


def _pdf(content: bytes) -> list[Section]:
    try:
        document = pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        locks = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        raise Unreadable("encrypted" if error.err_code in locks else "damaged") from None
    with document:
        marks: dict[int, list[tuple[int, str]]] = {}
        for mark in document.get_toc():
            if target := mark.get_dest():
                marks.setdefault(target.get_index(), []).append((mark.level, mark.get_title()))
        sections: list[Section] = []
        titles: dict[int, str] = {}
        for at, page in enumerate(document):
            text = _clean(page.get_textpage().get_text_range())
            is_picture = len(text.strip()) < _STAMP and any(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
            page.close()
            for level, title in marks.get(at, ()):
                line = re.search(rf"^[\d. ]*{re.escape(title.strip())} *$", text, re.MULTILINE)
                if line and line.start():
                    sections.append(Section(text[: line.start()], " > ".join(titles.values()), at + 1))
                    text = text[line.start() :]
                titles = _path(titles, level, title)
            sections.append(Section(text, " > ".join(titles.values()), at + 1, is_picture=is_picture))
        return sections


_READERS: dict[str, Callable[[bytes], list[Section]]] = {
    "pdf": _pdf,
    "docx": _docx,
    "markdown": lambda content: _markdown(_decode(content)),
    "html": lambda content: _html(_decode(content)),
    "text": lambda content: [Section(_decode(content))],
}
