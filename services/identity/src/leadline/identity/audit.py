"""The audit log, fed by every service's wrapper."""

import structlog
from pydantic import ValidationError

from leadline.contracts.identity import AuditEntry, AuditWanted
from leadline.contracts.wire import Page
from leadline.runtime.database import Executor, page_of

log = structlog.get_logger(__name__)

_COLUMNS = list(AuditEntry.model_fields)
_INSERT = f"""
    INSERT INTO audit ({", ".join(_COLUMNS)})
    VALUES ({", ".join(f"${n + 1}" for n in range(len(_COLUMNS)))}) ON CONFLICT (id) DO NOTHING
"""
_FILTERS = {
    "cursor": "position < {}",
    "user_id": "user_id = {}",
    "operation": "operation = {}",
    "project": "project_id = {}",
    "outcome": "(outcome = {0} OR {0} = 'failed' AND outcome <> 'ok')",
    "since": "at >= {}",
    "until": "at < {}",
    "search": "strpos(lower(input), lower({})) > 0",
}


async def store(db: Executor, payloads: list[bytes]) -> None:
    rows = []
    for payload in payloads:
        try:
            rows.append(list(AuditEntry.model_validate_json(payload).model_dump().values()))
        except ValidationError:
            log.error("unreadable audit entry", payload=payload[:4000].decode(errors="replace"))
    await db.executemany(_INSERT, rows)


async def read(db: Executor, wanted: AuditWanted) -> Page[AuditEntry]:
    """The statement has only the filters that are given, so that its plan uses their indexes."""
    given = wanted.model_dump(include=set(_FILTERS), exclude_none=True)
    where = " AND ".join(_FILTERS[name].format(f"${n}") for n, name in enumerate(given, 2)) or "true"
    sql = f"SELECT * FROM audit WHERE {where} ORDER BY position DESC LIMIT $1 + 1"
    rows = await db.fetch(sql, wanted.limit, *given.values())
    return page_of(rows, wanted.limit, lambda row: AuditEntry.model_validate(dict(row)))
