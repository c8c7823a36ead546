"""The private NATS server's accounts, in a home that is older than they are."""

import json
from functools import partial

import nats
import pytest

from leadline.cli.home import Home
from leadline.cli.stack import programs, servers
from leadline.cli.stack.children import Child, Children, accepts
from support.commands import leadline

pytestmark = pytest.mark.crashes

ONLY_NATS = {"LEADLINE_DATABASE_URL": "unused", "LEADLINE_REDIS_URL": "unused"}


async def connect(url):
    async def ignore(_):
        pass

    return await nats.connect(url, allow_reconnect=False, error_cb=ignore)


async def test_work_that_was_queued_before_there_were_accounts_is_kept(tmp_path):
    home = Home(tmp_path)
    children, folder = Children(home), home.folder("nats")
    port, login = children.port("nats"), {"user": "leadline", "password": home.secrets().nats}
    config = {"listen": f"127.0.0.1:{port}", "jetstream": {"store_dir": "."}, "authorization": login}
    (folder / "nats.conf").write_text(json.dumps(config, indent=2))
    command = [await programs.nats_server(), "-c", "nats.conf"]
    await children.start(Child("nats", command, partial(accepts, port), {"cwd": folder}))
    try:
        async with await connect(f"nats://leadline:{login['password']}@127.0.0.1:{port}") as old:
            await old.jetstream().add_stream(name="leadline_work", subjects=["leadline.work.>"], retention="workqueue")
            await old.jetstream().pull_subscribe("leadline.work.audit", "leadline_work_audit")
            await old.jetstream().publish("leadline.work.audit", b"queued")
    finally:
        children.stop()

    async with servers.running(home, "", ONLY_NATS) as reach, await connect(reach["nats_url"]) as new:
        queue = await new.jetstream().pull_subscribe_bind("leadline_work_audit", "leadline_work")
        assert [message.data for message in await queue.fetch(1)] == [b"queued"]


async def test_a_login_outlasts_a_restart_and_ends_at_its_logout(tmp_path):
    home, run = Home(tmp_path), partial(leadline, "nats", HOME=tmp_path)
    assert "No `leadline up` is running" in (await run("login", "crm")).err
    with home.locked():
        async with servers.running(home, "", ONLY_NATS):
            url = (await run("login", "crm")).out.strip()
            assert "start with a letter" in (await run("login", "a.>")).err
        async with servers.running(home, "", ONLY_NATS):
            assert (await run("login", "crm")).out.strip() == url
            await (await connect(url)).close()
            assert (await run("logout", "crm")).status == 0
            with pytest.raises(nats.errors.Error, match="Authorization Violation"):
                await connect(url)
            assert (await run("login", "crm")).out.strip() != url
