import json
import zipfile

import pytest

from support.commands import leadline
from support.stack import eventually, running_stack

SALES = "day,shop,amount\n2025-03-03,North,10.50\n2025-03-04,南,4.00\n"
AT = {"project_id": "sales"}
LISTS = ("list_conversations", "list_reports", "list_alert_rules", "list_loads", "get_semantic_model", "list_channels")


async def all_that_is_kept(stack, session_id, report_id):
    api = stack.admin
    kept = {name: await api.call(name, **AT) for name in LISTS}
    kept["list_alert_rules"] = [(each["id"], each["rule"]) for each in kept["list_alert_rules"]["items"]]
    kept |= {
        "turns": await api.call("get_conversation", **AT, session_id=session_id),
        "report": await api.call("get_report", **AT, id=report_id),
        "rows": await api.rows("sales", "SELECT * FROM sales ORDER BY 1"),
        "documents": await api.call("list_documents", scenario_id="manuals"),
        "found": (await api.call("search_documents", scenario_id="manuals", query="boiler"))["references"],
    }
    return json.loads(json.dumps(kept).replace(stack.url, ""))


@pytest.mark.crashes
async def test_a_backup_restored_into_an_empty_home_has_everything(tmp_path):
    old, new, file = tmp_path / "old", tmp_path / "new 家", tmp_path / "backup.zip"
    async with running_stack(old) as stack:
        api = stack.admin
        await api.load("sales", {"sales.csv": SALES})
        last = await api.load("sales", {"sales.csv": "day,shop,amount\n2025-03-05,North,1\n"})
        session_id = (await api.chat("sales", "total amount by shop"))["session_id"]
        report = await api.call("generate_report", **AT, description="weekly report")
        await api.call("create_alert_rule", **AT, rule={"metric": "sum(sales.amount)"}, enabled=False)
        await api.call("create_channel", **AT, name="Desk", kind="pushplus", token="a" * 32)
        document = {"file": ("boiler.md", "Descale the boiler monthly.")}
        assert (await api.post("/v1/knowledge/documents", files=document, data={"scenario_id": "manuals"})).is_success
        (old / "skills").mkdir(exist_ok=True)
        (old / "skills" / "ours.md").write_text("Our method")
        before = await all_that_is_kept(stack, session_id, report["id"])

        taken = await leadline("backup", str(file), HOME=old)

    assert (taken.status, file.stat().st_mode & 0o077) == (0, 0), taken.err
    stopped = await leadline("backup", str(tmp_path / "stopped.zip"), HOME=old)
    assert stopped.status == 0, stopped.err
    assert "has data already" in (await leadline("restore", str(file), HOME=old)).err
    assert "LEADLINE_SECRET_KEY" in (await leadline("restore", str(file), HOME=new, SECRET_KEY="k" * 32)).err
    restored = await leadline("restore", str(file), HOME=new)
    assert restored.status == 0, restored.err

    async with running_stack(new) as stack:

        async def is_settled():
            return not await stack.sql("leadline", "SELECT FROM query.file_stores WHERE unsettled_by IS NOT NULL")

        await eventually(is_settled)
        assert await all_that_is_kept(stack, session_id, report["id"]) == before
        assert len(before["rows"]) == 3 and before["found"]
        await stack.admin.call("undo_load", **AT, load_id=last["loads"][0]["load_id"])
        assert (await stack.admin.ask("sales", "total amount"))["rows"] == [[14.5]]
    assert (new / "skills" / "ours.md").read_text() == "Our method"


@pytest.mark.parametrize("damage", ["not a zip", "another zip", "a changed byte"])
async def test_a_damaged_backup_is_refused_before_anything_is_made(tmp_path, damage):
    file = tmp_path / "backup.zip"
    with zipfile.ZipFile(file, "w") as zipped:
        zipped.writestr("notes" if damage == "another zip" else "manifest.json", "whole")
    file.write_bytes(b"text" if damage == "not a zip" else file.read_bytes().replace(b"whole", b"holey"))

    finished = await leadline("restore", str(file), HOME=tmp_path / "home")

    assert (finished.status, "or it is damaged" in finished.err) == (1, True)
    assert not (tmp_path / "home" / "secrets.json").exists()
