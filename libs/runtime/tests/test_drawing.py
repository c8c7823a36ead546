import asyncio

import psutil
import pytest

from leadline.cli.stack import programs
from leadline.contracts.errors import LeadlineError
from leadline.runtime.drawing import Painter
from leadline.runtime.settings import Settings
from support.cluster import is_alive, until
from support.inboxes import web_inbox


def label(text):
    return {"data": {"values": [{"url": text}]}, "mark": "text", "encoding": {"text": {"field": "url"}}}


def child_of(painter):
    return psutil.Process(painter._child.pid)


@pytest.fixture
async def painter():
    painter = Painter(Settings.model_construct(fonts=await programs.fonts()), idle=0.5)
    yield painter
    await painter.close()


async def test_each_caller_gets_their_own_chart_despite_errors_and_cancellations(painter):
    tasks = [asyncio.create_task(painter.svg(spec)) for spec in (label("a"), label("b"), {"mark": "?"}, label("<c>"))]
    await until(lambda: painter._child)
    tasks[0].cancel()

    _, second, broken, last = await asyncio.gather(*tasks, return_exceptions=True)

    assert (">b</text>" in second, type(broken), ">&lt;c&gt;</text>" in last) == (True, LeadlineError, True)


async def test_a_dead_child_is_replaced_and_an_idle_one_ends(painter):
    await painter.svg(label("a"))
    child_of(painter).kill()

    assert ">b</text>" in await painter.svg(label("b"))
    child = child_of(painter)
    await until(lambda: not is_alive(child))
    assert ">c</text>" in await painter.svg(label("c"))


async def test_a_spec_fetches_nothing(painter):
    async with web_inbox() as server:
        image = label("a") | {"mark": "image", "encoding": {"url": {"value": server.url}}}
        for spec in (label("a") | {"data": {"url": server.url}}, {"layer": [image]}):
            with pytest.raises(LeadlineError, match="URL"):
                await painter.png(spec)

    assert server.items == []


async def test_chinese_shows_with_the_fetched_font_alone(painter, tmp_path, monkeypatch):
    (tmp_path / "fonts.conf").write_text(f"<fontconfig><dir>{tmp_path}</dir></fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))

    # Without a font, both would be the same two boxes.
    assert await painter.png(label("华东")) != await painter.png(label("西南"))
