"""Files as typed rows for COPY. The work is done in a child process, which a hostile file can only kill."""

import asyncio
import contextlib
import json
from collections.abc import AsyncIterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from leadline.analysis.language import Phrases, Say
from leadline.contracts.errors import InvalidFile, LeadlineError, NeedsChoice, TooLarge
from leadline.contracts.files import Choice, FileColumn, ReadOptions, SetAside
from leadline.contracts.wire import Language
from leadline.query.files.reading import limits
from leadline.query.files.reading.messages import FRAME, Frame, Misjudged, Options
from leadline.runtime import children

PHRASES = Phrases(Path(__file__).parent / "text")


@dataclass(frozen=True)
class Part:
    """One table found: a text file, a Parquet file, or a sheet."""

    id: int
    file_index: int
    file: str
    sheet: str | None
    columns: list[str]


@dataclass(frozen=True)
class Table:
    """Some parts, typed together."""

    id: int
    columns: list[FileColumn]
    rows: list[int]
    set_aside: list[SetAside]
    notes: list[str]
    conventions: dict[str, str]
    """Those that were given, with what these parts add. To be handed back when more is appended."""
    is_day_first: bool
    """How to read those of the rows' dates that end in their year."""


class Reader:
    """`type` and `rows` may raise `Misjudged`, once in all. Start that table again from `type`."""

    def __init__(self, child: asyncio.subprocess.Process, say: Say) -> None:
        assert child.stdin and child.stdout
        self._child, self._requests, self._replies, self._say = child, child.stdin, child.stdout, say
        self._in_hand = ""

    def start(self, folder: Path, options: ReadOptions) -> None:
        """Whatever was read before is forgotten."""
        self._send("start", folder=str(folder), options=options.model_dump(include={f.name for f in fields(Options)}))

    async def open(self, files: list[tuple[str, Path]]) -> tuple[list[Part], list[str]]:
        """A file is given as the user's name for it, and where its bytes are."""
        parts: list[Part] = []
        notes = []
        for index, (name, path) in enumerate(files):
            self._in_hand = name
            found = await self._ask("open", file=name, path=str(path.absolute()))
            parts += [Part(file_index=index, file=name, **part) for part in found["parts"]]
            notes += found["notes"]
        await self._ask("check_options")
        return parts, self._sentences(notes)

    async def type(self, parts: list[Part], stored: list[FileColumn], conventions: dict[str, str]) -> Table:
        types = {column.name: column.type for column in stored}
        table = await self._ask("type", parts=[part.id for part in parts], stored=types, conventions=conventions)
        return Table(
            id=table["id"],
            columns=[FileColumn(name=name, type=kind) for name, kind in table["columns"].items()],
            rows=table["rows"],
            set_aside=[SetAside(**row | {"reason": self._say(f"is_{row['reason']}")}) for row in table["set_aside"]],
            notes=self._sentences(table["notes"]),
            conventions=table["conventions"],
            is_day_first=table["date_order"] == "day_first",
        )

    async def rows(self, table: Table, first_number: int) -> AsyncIterator[bytes]:
        """CSV of the table's columns and then the part's number. Read it to its end before asking anything else."""
        self._send("rows", table=table.id, first_number=first_number)
        while (reply := await self._receive())[0] == Frame.ROWS:
            yield reply[1]

    async def _ask(self, action: str, **arguments: object) -> Any:
        self._send(action, **arguments)
        return json.loads((await self._receive())[1])

    def _send(self, action: str, **arguments: object) -> None:
        self._requests.write(json.dumps([action, arguments]).encode() + b"\n")

    async def _receive(self) -> tuple[int, bytes]:
        try:
            frame, size = FRAME.unpack(await self._replies.readexactly(FRAME.size))
            content = await self._replies.readexactly(size)
        except asyncio.IncompleteReadError:
            # Native code that is refused memory aborts, and so ends by a signal.
            if (status := await self._child.wait()) > 0:
                raise RuntimeError(f"The file reader ended with status {status}.") from None
            raise TooLarge(self._sentence("memory", {"file": self._in_hand})) from None
        if frame == Frame.MISJUDGED:
            raise Misjudged
        if frame == Frame.REFUSAL:
            raise self._error(**json.loads(content))
        return frame, content

    def _error(self, key: str, values: dict[str, Any], too_large: bool, choices: list[list[Any]]) -> LeadlineError:
        text = self._sentence(key, values)
        if not choices:
            return TooLarge(text) if too_large else InvalidFile(text)
        offered = [Choice(label=self._sentence(*label), options=options) for label, options in choices]
        return NeedsChoice(text, choices=[choice.model_dump() for choice in offered])

    def _sentences(self, messages: list[list[Any]]) -> list[str]:
        return [self._sentence(*message) for message in messages]

    def _sentence(self, key: str, values: dict[str, Any]) -> str:
        where = self._say("sheet", **values) if values.get("sheet") else values.get("file")
        where = self._say("and_others", where=where, count=values["others"]) if values.get("others") else where
        types = {name: self._say(f"a_{values[name]}") for name in ("type", "stored") if name in values}
        return self._say(key, **(values | types), where=where, limits=limits)


async def spawn() -> asyncio.subprocess.Process:
    return await children.spawn(f"{__package__}.worker")


@contextlib.asynccontextmanager
async def reading(folder: Path, options: ReadOptions, language: Language) -> AsyncIterator[Reader]:
    """`folder` is scratch space, which the caller deletes."""
    child = await spawn()
    try:
        reader = Reader(child, PHRASES[language])
        reader.start(folder, options)
        yield reader
    finally:
        with contextlib.suppress(ProcessLookupError):
            child.kill()
        # Only a child whose output has been drained counts as ended.
        await child.communicate()
