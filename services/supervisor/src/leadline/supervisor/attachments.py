"""Files sent with a message. Tables are loaded where only the conversation can ask them; documents are kept as text."""

import asyncio
import hashlib
import io
import math
from pathlib import PurePosixPath
from uuid import UUID, uuid5

from leadline.contracts.chat import Attachment, Passages
from leadline.contracts.errors import InvalidFile, InvalidInput, NotFound
from leadline.contracts.files import LOAD_FILES, LoadRequest
from leadline.contracts.knowledge import EXTRACT_TEXT, FileToRead
from leadline.contracts.limits import TABLE_SUFFIXES
from leadline.runtime.database import Executor
from leadline.runtime.patience import call_patiently
from leadline.runtime.secrets import Vault
from leadline.supervisor.desk import Desk
from leadline.supervisor.memory import keywords

_TABLES = [suffix for suffix in TABLE_SUFFIXES if suffix not in (".txt", ".dat")]
"""Those two are as likely to be documents."""
_PRINTED = (".pdf", ".docx")
_UNREAD = {"unread": True}
"""The options of such a file, until its text has taken its place."""
_PASSAGE = 700
_PER_PAGE = 6
_MOST_QUOTED = 3
_MOST_DOCUMENTS = 3


def project_of(vault: Vault, conversation_id: int) -> str:
    return f"attached.{vault.fingerprint(b'attachments %d' % conversation_id).hex()[:32]}"


async def store(db: Executor, turn_id: UUID, attachments: list[Attachment]) -> None:
    if len({item.name for item in attachments}) < len(attachments):
        raise InvalidInput("Two attachments have the same name. Rename one.")
    for item in attachments:
        is_table = PurePosixPath(item.name).suffix.lower() in _TABLES
        content = item.content_base64 if item.content is None else item.content.encode()
        options = item.options.model_dump(mode="json", exclude_defaults=True)
        if item.content is None and item.name.lower().endswith(_PRINTED):
            options = _UNREAD
        elif not is_table and item.content is None:
            content = await asyncio.to_thread(_text_of, item.name, content or b"")
        await db.execute(
            "INSERT INTO attachments VALUES ($1, $2, $3, $4, $5)", turn_id, item.name, is_table, options, content
        )


def _text_of(name: str, content: bytes) -> bytes:
    import chardet

    try:
        text = content.decode(chardet.detect(content)["encoding"] or "utf-8")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text or text.startswith("%PDF"):
        raise InvalidFile(f"{name} is neither text nor a table ({', '.join(_TABLES)}), a PDF or a docx file.")
    return text.encode()


async def has_tables(db: Executor, conversation_id: int) -> bool:
    sql = "SELECT true FROM attachments JOIN turns ON turns.id = turn_id WHERE conversation_id = $1 AND is_table"
    return bool(await db.fetchval(sql, conversation_id))


async def take_in(desk: Desk) -> list[str]:
    """Returns what to tell the user. Doing it again after a crash loads nothing twice."""
    turn, say, bus, notes = desk.turn, desk.say, desk.service.bus, []
    for row in await desk.service.pool.fetch("SELECT * FROM attachments WHERE turn_id = $1 ORDER BY name", turn.id):
        name = row["name"]
        if not row["is_table"]:
            is_unread = row["options"] == _UNREAD
            gaps = await _extract(desk, name, row["content"]) if is_unread else row["options"].get("notes", [])
            turn.state.case.notes += gaps
            turn.thread.documents = [*(other for other in turn.thread.documents if other != name), name]
            notes += [say("document_attached", name=name), *gaps]
            continue
        upload = await bus.uploads(turn.user_id).put(uuid5(turn.id, name), name, io.BytesIO(row["content"]))
        # A file sent again under its name is a corrected one, and a differently named one is not a part of it.
        table, is_workbook = PurePosixPath(name).stem, name.lower().endswith(("xlsx", "xlsm", "xls"))
        request = LoadRequest(
            project_id=desk.tools.attached_project,
            uploads=[upload],
            table=None if is_workbook else table,
            mode="replace",
            language=say.language,
            **row["options"],
        )
        key = f"{turn.id}:{hashlib.sha256(name.encode()).hexdigest()}"
        loaded = await call_patiently(bus, LOAD_FILES, request, desk.tools.attachments_owner, key)
        for load in loaded.loads:
            notes += [say("table_attached", name=name, table=load.table, rows=f"{load.rows_added:,}"), *load.notes]
        turn.thread.tables = list(dict.fromkeys((*turn.thread.tables, *(load.table for load in loaded.loads))))
        turn.thread.query, turn.thread.in_attachments = None, True
    return notes


async def _extract(desk: Desk, name: str, content: bytes) -> list[str]:
    turn = desk.turn
    upload = await desk.service.bus.uploads(turn.user_id).put(uuid5(turn.id, name), name, io.BytesIO(content))
    read = await desk.tools.ask(EXTRACT_TEXT, FileToRead(upload=upload, language=desk.say.language), None)
    sql = "UPDATE attachments SET content = $3, options = $4 WHERE turn_id = $1 AND name = $2"
    await desk.service.pool.execute(sql, turn.id, name, read.text.encode(), {"notes": read.notes})
    return read.notes


async def passages_of(db: Executor, conversation_id: int, name: str) -> list[str]:
    content = await db.fetchval(
        """SELECT content FROM attachments JOIN turns ON turns.id = turn_id
           WHERE conversation_id = $1 AND name = $2 AND NOT is_table AND options -> 'unread' IS NULL
           ORDER BY position DESC LIMIT 1""",
        conversation_id,
        name,
    )
    if content is None:
        raise NotFound(f"No text document '{name}' is attached to this conversation.")
    return await asyncio.to_thread(_passages, content.decode())


async def read(db: Executor, conversation_id: int, name: str, about: str | None, page: int = 1) -> Passages:
    passages = await passages_of(db, conversation_id, name)
    chosen = await asyncio.to_thread(keywords.best, passages, about) if about else passages[(page - 1) * _PER_PAGE :]
    return Passages(name=name, passages=chosen[:_PER_PAGE], pages=math.ceil(len(passages) / _PER_PAGE))


async def relevant_passages(desk: Desk) -> list[Passages]:
    """Of the latest documents: all of a short one, and of a long one what the message is about, or else its start."""
    found, turn = [], desk.turn
    for name in turn.thread.documents[-_MOST_DOCUMENTS:]:
        start = await read(desk.service.pool, turn.conversation_id, name, None)
        best = (
            await read(desk.service.pool, turn.conversation_id, name, turn.request.message)
            if start.pages > 1
            else start
        )
        found.append(best if best.passages else start)
    return found


async def quote(desk: Desk) -> str:
    """With no language model, a question about a document gets the passages that match it."""
    turn, parts = desk.turn, []
    for name in turn.thread.documents[-_MOST_DOCUMENTS:]:
        if passages := (await read(desk.service.pool, turn.conversation_id, name, turn.request.message)).passages:
            parts += [desk.say("passages_from", name=name), *passages[:_MOST_QUOTED]]
    return "\n\n".join(parts)


def _passages(text: str) -> list[str]:
    from semantic_text_splitter import TextSplitter

    return TextSplitter(_PASSAGE).chunks(text)
