"""`leadline ask`: confirmations, sessions, attachments and Ctrl-C."""

import asyncio
import os
import pty
import shlex
import signal
from functools import partial

import pytest

from support.commands import LEADLINE, environment, leadline
from support.model import stalls
from support.stack import eventually, unique

DEFINE = "define takings as quantity times unit price"


@pytest.fixture
def remote(stack, tmp_path):
    return {"URL": stack.url, "TOKEN": stack.settings.admin_key.get_secret_value(), "HOME": tmp_path}


@pytest.fixture
async def lines(stack):
    return await stack.project("CREATE TABLE lines AS SELECT 1 AS id, 2 AS quantity, 10.5 AS unit_price")


async def version(admin, project):
    return (await admin.call("get_semantic_model", project_id=project))["version"]


async def test_without_a_terminal_it_prints_a_command_that_confirms(admin, lines, remote):
    asked = await leadline("ask", DEFINE, "-p", lines, stdin=b"y\n", **remote)
    assert (asked.status, "+  takings:" in asked.out, await version(admin, lines)) == (3, True, 1)

    await leadline(*shlex.split(asked.err.splitlines()[-1])[1:], **remote)

    async def is_saved():
        return await version(admin, lines) == 2

    await eventually(is_saved)


async def test_yes_approves(admin, lines, remote):
    asked = await leadline("ask", DEFINE, "-p", lines, "--yes", **remote)

    assert (asked.status, "Saved." in asked.out, await version(admin, lines)) == (0, True, 2)


@pytest.mark.parametrize(("typed", "saved"), [(b"y\n", 2), (b"\n", 1)])
async def test_a_terminal_is_asked_and_the_default_is_no(admin, lines, remote, typed, saved):
    ours, theirs = pty.openpty()
    os.write(ours, typed)

    process = await asyncio.create_subprocess_exec(
        LEADLINE, "ask", DEFINE, "-p", lines, env=environment(**remote), stdin=theirs, stdout=theirs, stderr=theirs
    )
    await process.wait()

    assert b"[y/N]" in os.read(ours, 2**16)
    assert (process.returncode, await version(admin, lines)) == (0, saved)
    os.close(ours)
    os.close(theirs)


async def test_a_session_keeps_its_attachment_and_numbers_its_results(shop, remote, tmp_path):
    file, session = tmp_path / "budget.csv", ("-p", shop, "--session", unique("s"))
    file.write_text("team,day,planned cost\nweb,01/02/2024,10.5\napps,01/03/2024,20\n")

    first = await leadline(
        "ask", "planned cost by team", "--attach", str(file), "--date-order", "day-first", *session, **remote
    )
    second = await leadline("ask", *session, stdin=b"#1 only web\n", **remote)
    missing = await leadline("ask", "hi", "--attach", str(tmp_path / "none.csv"), *session, **remote)

    assert ("#1  " in first.out, "#2  " in second.out, "10.5" in second.out) == (True, True, True)
    assert (missing.status, missing.err.startswith("Error: Cannot read")) == (1, True)


async def test_ctrl_c_cancels_the_turn(admin, shop, remote, model):
    session = unique("s")
    model.will(stalls())
    arguments = ("ask", "how is business going?", "-p", shop, "--session", session)
    # Tests that a shell runs in the background inherit an ignored SIGINT.
    as_in_a_terminal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    process = await asyncio.create_subprocess_exec(
        LEADLINE, *arguments, env=environment(**remote), preexec_fn=as_in_a_terminal
    )
    await eventually(lambda: asyncio.sleep(0, model.requests))

    process.send_signal(signal.SIGINT)

    assert await process.wait() == 130
    [turn] = (await admin.call("get_conversation", project_id=shop, session_id=session))["turns"]
    assert (await admin.call("read_turn_events", turn_id=turn["turn_id"]))["events"][-1]["event"]["code"] == "cancelled"
