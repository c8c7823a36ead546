"""The wrapper, the outbox and migrations, through a service that exists only here."""

import asyncio
import json
import time
from dataclasses import dataclass, field
from unittest.mock import AsyncMock

import pytest
from opentelemetry import trace
from pydantic import BaseModel

from leadline.contracts.access import Caller, Permission
from leadline.contracts.errors import Conflict, DeadlineExceeded, LeadlineError, Unavailable
from leadline.contracts.operation import Category
from leadline.contracts.wire import Input
from leadline.runtime import database, telemetry
from leadline.runtime.handlers import Handlers
from leadline.runtime.queues import Queue
from leadline.runtime.service import Service
from support.stack import eventually, unique


class Note(Input):
    text: str
    seconds: float = 0


class Echo(BaseModel):
    text: str
    trace_id: str = ""
    caller: Caller | None = None


NOTES = Category("notes", service="notes")
ECHO = NOTES.declare("echo", "", Note, Echo, Permission.SIGNED_IN, timeout=30)
KEEP = NOTES.declare("keep", "", Note, Echo, Permission.SIGNED_IN, writes=True)
SUBJECT = "leadline.work.note_kept"
USER = Caller(user_id="tester", name="名\r\nX-Forged: 1")
MIGRATION = "-- Notes\n-- depends:\n\n-- migrate: apply\n{}\n-- migrate: rollback\n"

handlers = Handlers()


@dataclass
class Seen:
    work: list = field(default_factory=list)
    cancelled: list = field(default_factory=list)


@handlers.of(ECHO)
async def echo(seen, request, call):
    try:
        await asyncio.sleep(request.seconds)
    except asyncio.CancelledError:
        seen.cancelled.append(request.text)
        raise
    return Echo(text=request.text, trace_id=telemetry.trace_id(), caller=call.caller)


@handlers.of(KEEP)
async def keep(seen, request, call):
    await call.db.execute("INSERT INTO notes VALUES ($1)", request.text)
    call.after_commit(SUBJECT, request.text.encode())
    await asyncio.sleep(request.seconds)
    if request.text.startswith("fail"):
        raise RuntimeError("an internal detail")
    return Echo(text=unique(request.text))


@pytest.fixture(scope="module")
async def notes(stack, tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrations")
    (folder / "0001_notes.sql").write_text(MIGRATION.format("CREATE TABLE notes (text text);"))
    service = Service("notes", stack.settings, folder)
    service.seen = Seen()

    async def work(payload):
        service.seen.work.append(payload.decode())

    service.serve(handlers, service.seen)
    service.work_on(SUBJECT, work, workers=2)
    async with service.running():
        yield service


async def kept(notes, text):
    return await notes.pool.fetchval("SELECT count(*) FROM notes WHERE text = $1", text)


async def delivered(notes, text):
    async def has_arrived():
        return text in notes.seen.work

    await eventually(has_arrived)


async def test_a_queue_passes_on_a_message_that_is_another_queues(bus, notes):
    handle, stray = AsyncMock(), AsyncMock(subject=SUBJECT, data=b"astray")
    own = AsyncMock(subject="leadline.work.other")

    await Queue(bus, own.subject, handle)._work([stray, own])

    await delivered(notes, "astray")
    stray.ack.assert_awaited_once()
    handle.assert_awaited_once_with([own])


async def test_the_caller_and_the_trace_cross_the_bus(bus, notes):
    with trace.get_tracer("test").start_as_current_span("outer"):
        reply = await bus.call(ECHO, Note(text="x"), USER)

        assert (reply.caller, reply.trace_id) == (USER, telemetry.trace_id())
    assert int(reply.trace_id, 16)


async def test_a_request_and_a_reply_may_exceed_the_message_limit(bus, notes):
    text = "数" * 1_500_000

    assert (await bus.call(ECHO, Note(text=text), USER)).text == text


async def test_the_deadline_cancels_the_handler(bus, notes):
    with pytest.raises(DeadlineExceeded):
        await bus.call(ECHO, Note(text="late", seconds=20), USER, deadline=time.time() + 0.2)

    assert notes.seen.cancelled == ["late"]


async def test_a_slow_handler_is_waited_for_and_a_silent_one_is_not(bus, notes, monkeypatch):
    monkeypatch.setattr("leadline.runtime.bus._SILENCE", 0.5)
    monkeypatch.setattr("leadline.runtime.wrapper.HEARTBEAT", 0.05)
    assert (await bus.call(ECHO, Note(text="slow", seconds=1), USER)).text == "slow"

    monkeypatch.setattr("leadline.runtime.wrapper.HEARTBEAT", 60)
    with pytest.raises(Unavailable, match="notes service stopped answering"):
        await bus.call(ECHO, Note(text="silent", seconds=1), USER)


async def test_a_service_that_dies_late_in_a_call_can_be_tried_again(bus):
    dead = Category("dead", service="dead").declare("echo", "", Note, Echo, Permission.SIGNED_IN)
    async with bus.listening(dead.subject, len):
        with pytest.raises(Unavailable, match="stopped answering"):
            await bus.call(dead, Note(text="x"), USER, deadline=time.time() + 3.5)


async def test_a_write_whose_connection_dies_can_be_tried_again(bus, notes):
    request = Note(text="cut off", seconds=1)
    writing = asyncio.create_task(bus.call(KEEP, request, USER, key="cut"))
    end = """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
             WHERE application_name = 'leadline-notes' AND query LIKE 'INSERT INTO notes%' AND xact_start IS NOT NULL"""
    await eventually(lambda: notes.pool.fetchval(end))

    with pytest.raises(Unavailable, match="PostgreSQL"):
        await writing
    await bus.call(KEEP, request, USER, key="cut")

    assert await kept(notes, "cut off") == 1


async def test_a_repeated_write_happens_once_and_gets_the_first_reply(bus, notes):
    request = Note(text="once", seconds=0.1)

    replies = await asyncio.gather(*(bus.call(KEEP, request, USER, key="k") for _ in range(4)))

    assert len({reply.text for reply in replies}) == 1
    assert await kept(notes, "once") == 1
    with pytest.raises(Conflict):
        await bus.call(KEEP, Note(text="other"), USER, key="k")
    assert (await bus.call(KEEP, request, Caller(user_id="someone else"), key="k")).text != replies[0].text


async def test_a_failed_write_leaves_nothing_and_tells_only_the_log(bus, notes, log_file):
    with pytest.raises(LeadlineError) as raised:
        await bus.call(KEEP, Note(text="fail"), USER)
    await bus.call(KEEP, Note(text="after"), USER)
    await delivered(notes, "after")

    assert (await kept(notes, "fail"), "fail" in notes.seen.work) == (0, False)
    assert "an internal detail" not in raised.value.message
    [line] = [json.loads(line) for line in log_file.read_text().splitlines() if "an internal detail" in line]
    assert line["trace_id"] in raised.value.message


async def test_what_a_dead_replica_left_in_the_outbox_is_sent(notes):
    await notes.outbox.add(notes.pool, [(SUBJECT, b"left behind")])

    await delivered(notes, "left behind")


async def test_migrations_apply_once_even_from_two_replicas_and_never_by_half(stack, tmp_path):
    schema = unique("schema")
    (tmp_path / "0001_twice.sql").write_text(MIGRATION.format("CREATE TABLE a AS SELECT 1 AS n;"))
    async with database.create_pool(stack.dsn(), schema) as pool:
        await asyncio.gather(*(database.apply_migrations(pool, schema, tmp_path) for _ in range(2)))
        (tmp_path / "0002_twice.sql").write_text(MIGRATION.format("INSERT INTO a VALUES (2); SELECT 1 / 0;"))
        with pytest.raises(Exception, match="0002_twice"):
            await database.apply_migrations(pool, schema, tmp_path)

        assert await pool.fetchval("SELECT count(*) FROM a") == 1
