import re
from pathlib import Path
from string import Formatter

import pytest

from leadline import analysis, gateway, query, supervisor
from leadline.analysis.language import read_words


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def sentences_in(folder):
    return read_words(folder / "en.yaml").keys()


FOLDERS = [
    f for package in (analysis, gateway, query, supervisor) for f in Path(package.__file__).parent.glob("**/text")
]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.parent.name)
def test_both_languages_have_every_sentence(folder):
    english, chinese = read_words(folder / "en.yaml"), read_words(folder / "zh.yaml")

    assert {key: placeholders(text) for key, text in english.items()} == {
        key: placeholders(text) for key, text in chinese.items()
    }


def test_every_problem_has_a_sentence():
    folder = Path(query.__file__).parent
    source = "".join(path.read_text("utf-8") for path in folder.rglob("*.py"))

    assert set(re.findall(r'(?:Problem|say)\(\s*"(\w+)"', source)) <= {
        key for each in FOLDERS for key in sentences_in(each)
    }
