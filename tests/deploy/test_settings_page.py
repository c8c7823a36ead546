import re

from leadline.runtime.settings import Settings
from support.settings_page import OF_COMMANDS, PAGE, page

ROOT = PAGE.parents[1]


def test_the_page_is_current():
    assert PAGE.read_text("utf-8") == page(), "Run `make docs`."


def test_every_setting_is_described():
    assert [name for name, field in Settings.model_fields.items() if not field.description] == []


def test_the_page_has_every_variable_that_the_code_or_a_deployment_names():
    patterns = ("libs/*/src/**/*.py", "services/*/src/**/*.py", "cli/src/**/*.py", "deploy/**/*.yaml", "Dockerfile")
    paths = [path for pattern in (*patterns, "docker-compose.yml") for path in ROOT.glob(pattern)]
    named = {name for path in paths for name in re.findall(r"\bLEADLINE_([A-Z_]*[A-Z])\b", path.read_text("utf-8"))}

    assert named - {*OF_COMMANDS, *map(str.upper, Settings.model_fields)} == set()
