"""Deleting conversations, with the tables that were attached to them."""

from leadline.contracts.access import SERVICE
from leadline.contracts.files import FORGET_PROJECT_DATA
from leadline.contracts.wire import InProject
from leadline.runtime.database import Executor
from leadline.runtime.service import Service
from leadline.supervisor import attachments

_OLD = """
    SELECT id FROM conversations WHERE updated_at < now() - make_interval(days => $1)
      AND NOT EXISTS (SELECT FROM turns WHERE conversation_id = conversations.id AND finished_at IS NULL)
    LIMIT 100 FOR UPDATE SKIP LOCKED
"""


async def forget(service: Service, db: Executor, conversation_id: int) -> None:
    """The tables go first, since nothing could name them afterwards."""
    if await attachments.has_tables(db, conversation_id):
        attached = InProject(project_id=attachments.project_of(service.vault, conversation_id))
        await service.bus.call(FORGET_PROJECT_DATA, attached, SERVICE)
    await db.execute("DELETE FROM conversations WHERE id = $1", conversation_id)


async def forget_old(service: Service, days: int) -> None:
    while True:
        async with service.pool.acquire() as db, db.transaction():
            if not (old := await db.fetch(_OLD, days)):
                return
            for row in old:
                await forget(service, db, row["id"])
