"""What a message asks to have reviewed. Where that is not plain, nothing is, and the user is asked."""

import re
from dataclasses import dataclass, field

from leadline.contracts.knowledge import DOCUMENT_KINDS, Document
from leadline.supervisor.checkpoint import Turn
from leadline.supervisor.intents import WORDS

_A_FILE = re.compile(rf"\w(?:{'|'.join(map(re.escape, DOCUMENT_KINDS))})(?![a-z])")
_AS_A_STANDARD = re.compile(rf"(?:{WORDS['before_a_standard']})\W*$")
_SET_OFF = re.compile(r"[:：\n]\s*\S.{20}", re.DOTALL)
_LONG = 300


@dataclass(frozen=True)
class Subject:
    """With neither, it is the message itself."""

    documents: list[Document] = field(default_factory=list)
    attachments: list[str] = field(default_factory=list)


def subject_of(turn: Turn, known: list[Document]) -> Subject | None:
    message, thread = turn.request.message.lower(), turn.thread
    if attached := [name for name in thread.documents if name in turn.attachment_names]:
        return Subject(attachments=attached)
    named, rest = _named(message, [*(each.name for each in known), *thread.documents])
    has_text = bool(_SET_OFF.search(rest)) or (len(rest) >= _LONG and not (known or thread.documents))
    if _A_FILE.search(rest) and not has_text:
        return None
    if named:
        documents = [each for each in known if each.name in named]
        return Subject(documents, [name for name in thread.documents if name in named and not documents])
    if has_text:
        return Subject()
    if last := [each for each in known if each.id in thread.reviewed]:
        return Subject(last)
    if thread.documents:
        return Subject(attachments=thread.documents[-1:])
    return Subject(known) if len(known) == 1 and rest == message else None


def _named(message: str, names: list[str]) -> tuple[set[str], str]:
    """Those that are not named as what to judge by, and the rest of the message. A longer name goes first."""
    named = set()
    for name in sorted(names, key=len, reverse=True):
        if found := re.search(rf"(?<![a-z0-9_-]){re.escape(name.lower())}(?![a-z0-9_-])", message):
            named |= set() if _AS_A_STANDARD.search(message[: found.start()]) else {name}
            message = message.replace(found[0], " ")
    return named, message
