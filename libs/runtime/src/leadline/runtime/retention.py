"""Deleting what the operator wants kept only for so long."""

from leadline.runtime.service import Service

_BATCH = 5000


def keep_for(service: Service, days: int | None, table: str, time: str, done: str = "true") -> None:
    """Hourly and in short transactions. `done` is SQL that spares what is still under way."""
    if days is None:
        return
    old = f"{time} < now() - make_interval(days => $1) AND {done}"
    statement = f"""DELETE FROM {table} WHERE {old}
                    AND ctid = ANY(ARRAY(SELECT ctid FROM {table} WHERE {old} LIMIT {_BATCH} FOR UPDATE SKIP LOCKED))"""

    async def forget() -> None:
        while await service.pool.execute(statement, days) != "DELETE 0":
            pass

    service.every(3600, forget)
