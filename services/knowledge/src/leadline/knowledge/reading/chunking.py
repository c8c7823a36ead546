"""Sections as chunks, cut between paragraphs where that is enough, and else between lines or sentences."""

from itertools import groupby

from semantic_text_splitter import TextSplitter

from leadline.analysis.terms import is_han, terms_of
from leadline.knowledge.reading.parts import Piece, Reading, Section, Unreadable, with_heading

_LONGEST = 1500
_HAN_WEIGHT = 2.5
"""A Chinese character says about as much as this many letters."""
_MOST_CHARACTERS = 10_000_000


def chunk(sections: list[Section]) -> Reading:
    if sum(len(section.text) for section in sections) > _MOST_CHARACTERS:
        raise Unreadable("too_long")
    if all(section.is_picture or not section.text.strip() for section in sections):
        raise Unreadable("scanned" if any(section.is_picture for section in sections) else "empty")
    pieces = [
        Piece(section.page, section.heading, text, " ".join(terms_of(with_heading(section.heading, text), True)))
        for section in sections
        for text in _cut(section.text)
    ]
    pages = ("\n".join(section.text for section in page) for _, page in groupby(sections, lambda each: each.page))
    pictures = [section.page for section in sections if section.is_picture and section.page]
    return Reading("\f".join(pages), sections[-1].page, pieces, pictures)


def _cut(text: str) -> list[str]:
    han = sum(1 for character in text if is_han(character)) / (len(text) or 1)
    longest = int(_LONGEST / (1 + (_HAN_WEIGHT - 1) * han))
    chunks: list[str] = []
    start = 0
    for offset, part in TextSplitter(longest).chunk_indices(text):
        # A heading before a long paragraph, or a last sentence, would say little alone.
        end = offset + len(part)
        if chunks and min(len(chunks[-1]), len(part)) < longest / 5 and end - start <= longest * 1.2:
            chunks[-1] = text[start:end]
        else:
            start = offset
            chunks.append(part)
    return chunks
