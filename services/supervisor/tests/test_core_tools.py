import operator
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leadline.contracts.errors import InvalidInput
from leadline.supervisor.arithmetic import calculate
from leadline.supervisor.skills.library import library

SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
AMOUNTS = st.decimals(-1000, 1000, places=2).map(lambda number: (f"({number})", Fraction(number)))
EXPRESSIONS = st.recursive(
    AMOUNTS,
    lambda inner: st.builds(
        lambda a, sign, b: (f"({a[0]} {sign} {b[0]})", SIGNS[sign](a[1], b[1])), inner, st.sampled_from("+-*"), inner
    ),
    max_leaves=5,
)


@given(EXPRESSIONS)
def test_arithmetic_is_exact(case):
    assert Fraction(calculate(case[0])) == case[1]


def test_functions_and_signs():
    assert calculate("round(max(1, 2.675) × 2 ÷ 2, 2) + sqrt(abs(-4))^2 + 12345678901234567890") == Decimal(
        "12345678901234567896.68"
    )


@pytest.mark.parametrize(
    "text",
    ["__import__('os')", "1/0", "0**-1", "9**9**9", "(1).real", "'a'*9", "1,000", "(" * 900, "min()", "x", "True"],
)
def test_anything_else_is_refused(text):
    with pytest.raises(InvalidInput):
        calculate(text)


async def test_the_time_is_the_projects(stack):
    project = await stack.project("CREATE TABLE t (id int)", time_zone="Asia/Shanghai")

    now = await stack.admin.call("get_current_time", project_id=project, now="2024-03-01T20:00:00Z")

    assert (now["now"], now["weekday"]) == ("2024-03-02T04:00:00+08:00", "Saturday")


def test_a_users_skill_is_read_and_a_broken_one_disturbs_no_other(tmp_path):
    files = {
        "churn": "\ufeff---\r\nname: Churn\r\ndescription: no\r\n---\r\nLook twice.",
        "a": "text",
        "b": "---\nx: [\n---\ny",
    }
    for name, text in files.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "SKILL.md").write_bytes(text.encode())

    skills = library(tmp_path)

    assert (skills.readable["churn"].description, skills.readable["churn"].text) == ("no", "Look twice.")
    assert [problem.split("/")[0] for problem in skills.problems] == ["a", "b"]
