from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from leadline.contracts.access import Caller
from leadline.query.parse.parser import parse
from leadline.query.projects import Projects
from leadline.runtime import database
from leadline.runtime.secrets import Vault
from support.stack import comparable, same_rows

CASES = yaml.safe_load((Path(__file__).parent / "cases" / "shop.yaml").read_bytes())


@pytest.mark.parametrize("question", CASES["answered"])
async def test_the_answer_equals_independent_sql(stack, shop, question):
    result = await stack.admin.ask(shop, question)

    expected = await stack.sql(shop, CASES["answered"][question])
    assert same_rows(result["rows"], expected), (result["rows"], comparable(expected), result["sql"])


@pytest.mark.parametrize("question", CASES["declined"])
async def test_what_cannot_be_read_is_declined_with_questions_that_work(admin, shop, question):
    reply = await admin.attempt("query_data", project_id=shop, query_text=question)

    assert reply.status_code == 422, reply.json()["understood"]
    assert CASES["declined"][question] in reply.json()["message"]
    assert reply.json()["details"]["suggestions"]
    for suggestion in reply.json()["details"]["suggestions"]:
        await admin.ask(shop, suggestion)


async def test_the_sql_shown_gives_the_rows_shown(stack, shop):
    result = await stack.admin.ask(shop, "revenue by country in March 2024 excluding cancelled, top 3")

    assert comparable(await stack.sql(shop, result["sql"])) == comparable(result["rows"])


async def test_the_query_returned_gives_the_same_result_again(admin, shop):
    result = await admin.ask(shop, "top 3 products by quantity last year", now="2025-03-01T12:00:00")

    again = await admin.call("query_data", project_id=shop, query=result["query"], now="2025-03-01T12:00:00")
    assert again["rows"] == result["rows"]
    assert again["understood"]["period"] == {"start": "2024-01-01", "end": "2024-12-31"}


async def test_a_typo_is_offered_its_correction_and_not_corrected(admin, shop):
    reply = await admin.attempt("query_data", project_id=shop, query_text="revnue by country")

    assert reply.json()["details"]["unknown_words"] == ["revnue"]
    assert reply.json()["details"]["suggestions"][0] == "revenue by country"


@pytest.fixture(scope="module")
async def project(stack, shop):
    async with database.create_pool(stack.dsn(), "query") as pool:
        return await Projects(Vault(stack.settings.secret_key), None, 5).get(pool, shop, Caller(roles={shop: "admin"}))


WORDS = sorted({word for question in CASES["answered"] for word in question.split()})


@settings(max_examples=300)
@given(
    question=st.sampled_from(list(CASES["answered"])),
    at=st.integers(0, 9),
    noise=st.from_regex(r"zq[a-z]{3}", fullmatch=True),
)
def test_no_word_is_ever_ignored(project, question, at, noise):
    words = question.split()
    words.insert(at, noise)

    assert not parse(" ".join(words), project.model, project.lexicon, project.model.clock(None)).best


@settings(max_examples=600)
@given(words=st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=10))
def test_any_jumble_is_either_read_or_declined(project, words):
    parsed = parse(" ".join(words), project.model, project.lexicon, project.model.clock(None))

    assert not (parsed.best and parsed.problem)
    assert all(checked.metrics or checked.groups or checked.query.rows_of for checked in parsed.best)
