import json
import socket

import pytest

from support.commands import leadline
from support.model import KEY, Reply, calls, says


@pytest.fixture
def remote(stack, tmp_path):
    return {"URL": stack.url, "TOKEN": stack.settings.admin_key.get_secret_value(), "HOME": tmp_path}


async def examined(**settings):
    run = await leadline("doctor", "--json", **settings)
    report = json.loads(run.out)
    assert run.status == (0 if report["ok"] else 1)
    return report["ok"], {check["name"]: (check["status"], check["detail"]) for check in report["checks"]}


async def test_a_set_up_with_no_model_is_healthy(remote):
    ok, checks = await examined(**remote)

    assert ok
    assert {checks[name][0] for name in ("server", "NATS", "PostgreSQL", "Redis", "query service")} == {"ok"}
    assert checks["models"][0] == "skipped"


async def test_a_model_is_tested_with_a_tool(remote, model):
    model.will(calls("get_stock", item="pencil"), says("42"))

    run = await leadline("doctor", **remote)

    assert run.status == 0
    assert "openai/scripted answered and called a tool" in run.out


async def test_a_wrong_key_fails_with_advice(remote, model):
    model.will(Reply(status=401))

    ok, checks = await examined(**remote)

    assert not ok
    assert "Check the key" in checks["default model"][1]
    assert KEY not in str(checks)


async def test_a_stopped_service_and_a_wrong_token_are_named(stack, remote):
    async with stack.without("workspace"):
        ok, checks = await examined(**remote | {"TOKEN": "ll_wrong"})

    assert not ok
    assert "leadline serve workspace" in checks["workspace service"][1]
    assert checks["API key"][0] == "failed"


async def test_a_server_that_is_not_there_is_the_only_finding(remote):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        ok, checks = await examined(**remote | {"URL": f"http://127.0.0.1:{closed.getsockname()[1]}"})

    assert (ok, list(checks)) == (False, ["server"])
    assert "Cannot reach Leadline" in checks["server"][1]
