"""The audit log, fed by every service's wrapper."""

import structlog
from pydantic import ValidationError

from leadline.contracts.identity import AuditEntry
from leadline.contracts.wire import Page, Paged
from leadline.runtime.database import Executor, page_of

log = structlog.get_logger(__name__)

_COLUMNS = list(AuditEntry.model_fields)
_INSERT = f"""
    INSERT INTO audit ({", ".join(_COLUMNS)})
    VALUES ({", ".join(f"${n + 1}" for n in range(len(_COLUMNS)))}) ON CONFLICT (id) DO NOTHING
"""


async def store(db: Executor, payloads: list[bytes]) -> None:
    rows = []
    for payload in payloads:
        try:
            rows.append(list(AuditEntry.model_validate_json(payload).model_dump().values()))
        except ValidationError:
            log.error("unreadable audit entry", payload=payload[:4000].decode(errors="replace"))
    await db.executemany(_INSERT, rows)


async def read(db: Executor, page: Paged) -> Page[AuditEntry]:
    rows = await db.fetch(
        "SELECT * FROM audit WHERE $1::bigint IS NULL OR position < $1 ORDER BY position DESC LIMIT $2 + 1",
        page.cursor,
        page.limit,
    )
    return page_of(rows, page.limit, lambda row: AuditEntry.model_validate(dict(row)))
