import json

import pytest
import yaml

from support.commands import leadline
from support.model import says
from support.stack import unique

PETS = "CREATE TABLE pets AS SELECT n AS id, 'cat' AS kind, n * 2 AS kilos FROM generate_series(1, 3) n"
MODEL = "# 宠物\r\ntables:\r\n  pets:\r\n    dimensions: {kind: {}}\r\n    measures: {kilos: {}}"
DBT = """
semantic_models:
  - {name: pets, model: ref('Pets'), measures: [{name: heft, agg: sum, expr: kilos, create_metric: true}]}
saved_queries: [{name: weekly}]
"""


@pytest.fixture
def run(stack, tmp_path):
    remote = {"URL": stack.url, "TOKEN": stack.settings.admin_key.get_secret_value(), "HOME": tmp_path}
    return lambda project, *words, **more: leadline("model", *map(str, words), "-p", project, **remote, **more)


async def test_a_file_is_checked_applied_shown_and_undone(stack, run, tmp_path):
    project, file = await stack.project(PETS), tmp_path / "model.yaml"
    drafted = await run(project, "show")
    file.write_bytes(MODEL.encode("utf-16"))

    checked, applied = await run(project, "check", file), await run(project, "apply", file, "--version", 1)
    stale, shown = await run(project, "apply", file, "--version", 1), await run(project, "show")
    await run(project, "undo")

    assert (checked.status, "removed tables.pets.dimensions.id" in checked.out) == (0, True)
    assert "version 2" in applied.out
    assert (stale.status, shown.out) == (1, MODEL)
    assert (await run(project, "show")).out == drafted.out
    assert [line.split()[0] for line in (await run(project, "history")).out.splitlines()] == ["3", "2", "1"]


async def test_check_fails_when_the_data_has_changed(stack, run):
    project = await stack.project(PETS, model=MODEL)
    await stack.sql(project, "ALTER TABLE pets DROP kilos")

    before, redrafted, after = await run(project, "check"), await run(project, "redraft"), await run(project, "check")

    assert (before.status, redrafted.status, after.status) == (1, 0, 1)
    assert "line 5" in before.err
    assert "no column 'kilos'" in after.out


async def test_a_dbt_folder_is_imported_bound_to_a_file_and_exported(stack, admin, run, tmp_path):
    project, folder = unique("dbt"), tmp_path / "dbt"
    (folder / "target").mkdir(parents=True)
    (folder / "pets.yml").write_text(DBT, "utf-8-sig")
    (folder / "target" / "old.yml").write_text("semantic_models: [")
    (tmp_path / "pets.csv").write_text("Name,Kilos\nTom,4\nRex,30\n")
    remote = {"URL": stack.url, "TOKEN": stack.settings.admin_key.get_secret_value(), "HOME": tmp_path}

    imported = await run(project, "import", folder)
    await leadline("load", str(tmp_path / "pets.csv"), "-p", project, **remote)
    exported = await run(project, "export")

    assert "saved_queries.weekly" in imported.out
    assert (await admin.ask(project, "heft"))["rows"] == [[34]]
    [model] = yaml.safe_load(exported.out)["semantic_model"]
    assert [dataset["name"] for dataset in model["datasets"]] == ["pets"]
    assert model["metrics"][0]["expression"]["dialects"][0]["expression"] == "SUM(pets.kilos)"


async def test_a_file_that_cannot_be_read_is_named(run, tmp_path):
    (tmp_path / "old.yaml").write_bytes("description: 宠物".encode("gbk"))

    missing, legacy = await run("p", "import", tmp_path / "none.yaml"), await run("p", "check", tmp_path / "old.yaml")

    assert "Cannot read" in missing.err
    assert "save it as UTF-8" in legacy.err


async def test_only_the_chosen_suggestions_are_saved(stack, run, model):
    project = await stack.project(PETS, model=MODEL)
    offered = [{"target": "pets", "description": "Animals at home."}, {"target": "pets.kind", "synonyms": ["species"]}]
    model.will(says(json.dumps({"suggestions": offered})))

    listed = await run(project, "suggest", stdin=b"2\n")

    saved = (await run(project, "show")).out
    assert "1. pets: Animals at home." in listed.out
    assert ("species" in saved, "Animals" in saved) == (True, False)
