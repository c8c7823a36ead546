import asyncio
import re
from pathlib import Path

import pytest

from leadline.agents import CommandFailed, run_agent
from leadline.supervisor.scenarios.library import built_in, library
from support.documents import add
from support.model import answers, calls, says
from support.stack import unique

DOCS = (Path(__file__).parents[3] / "docs" / "scenarios.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("id: a\nname: [\n", "line 3"),
        ("id: a\n\tname: b\n", "line 2"),
        ("", "line 1 (the file): it must have keys"),
        ("name: b\n", "(id): Field required"),
        ("id: a\nrag:\n  top_k: many\n", "line 3 (rag.top_k)"),
        ("id: a\nagent:\n  rolle: b\n", "line 3 (agent.rolle)"),
        ("id: a\nid: b\n", "line 2 (id): this key appears twice"),
        (
            "id: a\ntools:\n  - calculate\n  - calculate_rates\n",
            "line 4 (tools.1): there is no tool 'calculate_rates'; did",
        ),
        ("id: a\noutput:\n  type: poem\n", "line 3 (output.type)"),
        ("id: a\noutput:\n  schema:\n    type: object\n    required: 3\n", "line 5 (output.schema.required)"),
        ("id: a\noutput:\n  schema:\n    type: object\n    $ref: other.json\n", "line 5 (output.schema.$ref)"),
        ("id: a\noutput:\n  schema: {type: object, $ref: '#'}\n", "line 3 (output.schema.$ref)"),
        ("id: a\noutput:\n  schema: {type: object, minProperties: 1, $ref: '#/minProperties/x'}\n", "line 3"),
        ("id: a\noutput:\n  schema: {type: object, pattern: 'a{99999999999}'}\n", "cannot be read"),
        ("id: a\nagent:\n  instructions:\n    - Note: be brief\n", "Put quotes around"),
        ("id: analytics\n", "must be an analyst"),
        ("id: good\n", "line 1 (id): good.yaml has this id already"),
        ("id: a\nname: 质量\n".encode("gbk"), "line 2: this is not text in UTF-8"),
        ("id: a\nname: &x [*x]\n", "refers to itself"),
    ],
)
def test_a_bad_file_is_reported_with_its_line_and_disturbs_no_other(tmp_path, text, problem):
    (tmp_path / "bad.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
    (tmp_path / "good.yaml").write_text("id: good\nname: Good\n")

    found = library(tmp_path)

    assert [each.startswith("bad.yaml") and problem in each for each in found.problems] == [True]
    assert (found.scenarios.pop("good").name, found.scenarios) == ("Good", built_in())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    text = "id: 2024\nname: 质量\ntools:\noutput:\n  schema: {type: object, properties: {a: {enum: [yes, no, 3]}}}\n"
    (tmp_path / "a.YML").write_text(text, encoding, newline="\r\n")

    read = library(tmp_path).scenarios["2024"]

    assert (read.name, read.tools, read.output.json_schema["properties"]) == (
        "质量",
        [],
        {"a": {"enum": ["yes", "no", 3]}},
    )


async def test_files_take_effect_as_they_are_written_changed_and_removed(admin, shop, scenario):
    async def names():
        return {each["id"]: each["name"] for each in (await admin.call("list_scenarios", language="zh"))["items"]}

    shipped = await names()
    assert (len(shipped), shipped["risk_audit"]) == (6, "风险审核助手")
    for name in ("One", "Two"):
        scenario(id="risk_audit", name=name)
        assert await names() == shipped | {"risk_audit": name}
    (scenario.folder / "risk_audit.yaml").unlink()
    (scenario.folder / "mine.yaml").write_text("id: mine\ntools: [nothing]\n")
    assert await names() == shipped
    refusal = await admin.post("/agent/chat", json={"project_id": shop, "message": "Hi", "scenario_id": "mine"})
    assert (refusal.status_code, "mine.yaml, line 2" in refusal.json()["message"]) == (404, True)


async def test_the_chats_own_scenario_can_be_replaced(admin, shop, model, scenario):
    scenario(id="analytics", agent={"kind": "analyst", "instructions": ["Be formal."]})
    model.will(says("Good day."))

    plain, other = [await admin.chat(shop, message) for message in ("how many orders", "greet me")]

    assert (plain["model_name"], "- Be formal." in model.requests[0]["messages"][0]["content"]) == ("", True)
    assert (await admin.call("get_scenario_run", turn_id=other["turn_id"]))["answer"] == "Good day."


async def test_the_docs_walk_through(stack, admin, shop, scenario, request, monkeypatch):
    def block(language, at=0):
        return re.findall(rf"```{language}\n(.*?)```", DOCS, re.DOTALL)[at]

    (scenario.folder / "it_help.yaml").write_text(block("yaml"))
    await add(admin, "it_help", "vpn.md", block("markdown"))
    monkeypatch.setenv("LEADLINE_URL", stack.url)
    monkeypatch.setenv("LEADLINE_TOKEN", stack.settings.admin_key.get_secret_value())

    names = {}
    await asyncio.to_thread(exec, block("python").replace('"demo"', repr(shop)), names)

    assert (names["result"].status, names["result"].references[0].source) == ("success", "vpn.md")
    assert "90 days" in names["result"].answer


async def test_run_agent_takes_a_file_for_an_administrator_and_asks_before_harm(stack, shop, model, tmp_path):
    (file := tmp_path / "own.yaml").write_text(f"id: {unique('own')}\ntools: [forget_choices]\n")
    asked, analyst = [], await stack.user(**{shop: "analyst"})
    options = {"url": stack.url, "token": stack.settings.admin_key.get_secret_value(), "project_id": shop}
    model.will(calls("forget_choices"), answers(answer="As you wish."))

    result = await asyncio.to_thread(run_agent, file, "Forget", options | {"confirm": asked.append})

    assert ([each.tool_name for each in asked], result.tool_calls[0].success) == (["forget_choices"], False)
    own = {"url": stack.url, "token": analyst.headers["Authorization"].split()[1]}
    with pytest.raises(CommandFailed, match="Only an administrator"):
        await asyncio.to_thread(run_agent, file, "Forget", own)
