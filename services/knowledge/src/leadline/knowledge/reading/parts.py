"""What reading a file gives."""

from dataclasses import dataclass, field


class Unreadable(Exception):
    """Its one argument is the key of the sentence that names the cause."""


@dataclass(frozen=True)
class Section:
    """Text that no chunk reaches out of: one page, or what stands under one heading."""

    text: str
    heading: str = ""
    page: int | None = None
    is_picture: bool = False


@dataclass(frozen=True)
class Piece:
    page: int | None
    heading: str
    content: str
    terms: str


@dataclass(frozen=True)
class Reading:
    text: str
    pages: int | None
    pieces: list[Piece]
    picture_pages: list[int] = field(default_factory=list)


def with_heading(heading: str, content: str) -> str:
    """What is indexed of a chunk."""
    return f"{heading}\n{content}" if heading else content
