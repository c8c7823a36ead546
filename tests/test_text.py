import re
from pathlib import Path
from string import Formatter

import pytest

from leadline import analysis, gateway, query, supervisor
from leadline.analysis.language import read_words


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("package", [analysis, gateway, query, supervisor])
def test_both_languages_have_every_sentence(package):
    [folder] = Path(package.__file__).parent.glob("**/text")
    english, chinese = read_words(folder / "en.yaml"), read_words(folder / "zh.yaml")

    assert {key: placeholders(text) for key, text in english.items()} == {
        key: placeholders(text) for key, text in chinese.items()
    }


def test_every_problem_has_a_sentence():
    folder = Path(query.__file__).parent
    source = "".join(path.read_text("utf-8") for path in folder.rglob("*.py"))

    assert set(re.findall(r'(?:Problem|say)\(\s*"(\w+)"', source)) <= query.problems.PHRASES["en"]._templates.keys()
