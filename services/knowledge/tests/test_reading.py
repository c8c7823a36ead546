import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leadline.knowledge.reading.child import Readers
from leadline.knowledge.reading.chunking import chunk
from leadline.knowledge.reading.formats import sections_of
from leadline.knowledge.reading.parts import Section
from support.documents import HANDBOOK, pdf, word


def pieces(name, content):
    return chunk(sections_of(name, content)).pieces


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_markdown_is_cut_at_its_headings_however_it_is_saved(encoding):
    found = pieces("a.md", HANDBOOK.replace("\n", "\r\n").encode(encoding))

    assert [each.heading for each in found] == ["Handbook > Leave", "Handbook > Travel", "Handbook > 报销"]
    assert "\n\n".join(each.content for each in found) == HANDBOOK.strip()


@pytest.mark.parametrize(
    "saved", ["#\xa0Leave\n\n23\xa0days", "# Leave \n \n23 days\t", "# Leave\n\n\x1b[32m23\x1b[0m days"]
)
def test_fixed_spaces_trailing_ones_and_colour_codes_make_no_difference(saved):
    assert pieces("a.md", saved.encode()) == pieces("a.md", b"# Leave\n\n23 days")


def test_a_superscript_does_not_join_the_number_before_it():
    assert pieces("a.html", b"<p>10<sup>6</sup> litres</p>")[0].content == "10^6^ litres"


async def test_the_reader_has_none_of_the_secrets_and_outlives_its_child(monkeypatch):
    monkeypatch.setenv("LEADLINE_SECRET_KEY", "secret")
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    readers, earlier = Readers(), set(psutil.Process().children())
    try:
        assert (await readers.read("说明.txt", b"Hotels")).text == "Hotels"
        [child] = [each for each in set(psutil.Process().children()) - earlier if Readers.__module__ in each.cmdline()]
        assert "secret" not in child.environ().values()
        child.kill()
        assert (await readers.read("a.txt", b"Trains")).text == "Trains"
    finally:
        await readers.close()


def test_word_and_html_keep_headings_and_tables_and_lose_scripts():
    page = b"<script>x()</script><h1>Rates</h1><table><tr><td>Oslo</td><td>180</td></tr></table>"
    for [piece] in (pieces("a.docx", word("Rates", "Oslo", "180")), pieces("a.html", page)):
        assert piece.heading == "Rates" and "| Oslo | 180 |" in piece.content and "x()" not in piece.content


def test_a_pdf_keeps_its_pages_and_names_those_that_are_pictures():
    reading = chunk(sections_of("a.pdf", pdf("First", None, "Third")))

    assert [(each.page, each.content) for each in reading.pieces] == [(1, "First"), (3, "Third")]
    assert reading.picture_pages == [2]


@given(
    st.lists(st.tuples(st.sampled_from(["Word ", "An end. ", "句子。", "\n\n", "x"]), st.integers(1, 400)), max_size=8)
)
def test_chunks_are_short_and_lose_and_repeat_nothing(runs):
    text = "Start " + "".join(part * times for part, times in runs)
    contents = [each.content for each in chunk([Section(text)]).pieces]

    assert "".join("".join(contents).split()) == "".join(text.split())
    assert max(map(len, contents)) <= 1800
