"""Column names that PostgreSQL takes, and which names count as the same."""

import re
import unicodedata
import zlib
from itertools import count

MAX_NAME_BYTES = 63
_RESERVED = frozenset({"tableoid", "xmin", "cmin", "xmax", "cmax", "ctid", "#load"})
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff]")


def column_key(name: str) -> str:
    """Equal for names that differ only in case, padding or Unicode width."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def column_name(heading: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", heading)).split())
    if column_key(name) in _RESERVED:
        return f"{name}_"
    if len(name.encode()) <= MAX_NAME_BYTES:
        return name
    # The ending depends on the heading alone, so the next file gives the same name in any order of columns.
    return _ending_in(name, f"_{zlib.crc32(column_key(name).encode()):08x}")


def column_names(headings: list[str]) -> list[str]:
    wanted = [column_name(heading) or f"column_{place}" for place, heading in enumerate(headings, 1)]
    taken = {column_key(name) for name in wanted}
    names: dict[str, str] = {}
    for name in wanted:
        if column_key(name) in names:
            name = next(other for n in count(2) if column_key(other := _ending_in(name, f"_{n}")) not in taken)
            taken.add(column_key(name))
        names[column_key(name)] = name
    return list(names.values())


def _ending_in(name: str, ending: str) -> str:
    return name.encode()[: MAX_NAME_BYTES - len(ending)].decode(errors="ignore") + ending
