import json
import re

import pytest

from leadline.supervisor.skills.library import library
from support.model import calls, says

SKILLS = library(None).readable


@pytest.mark.parametrize("skill", SKILLS)
async def test_every_query_in_a_skill_runs_on_the_demo(admin, demo, demo_now, skill):
    queries = [json.loads(text) for text in re.findall(r"`(\{.+?\})`", SKILLS[skill].text)]

    results = [await admin.call("query_data", project_id=demo, query=q, now=demo_now.isoformat()) for q in queries]

    assert len(results) >= 3
    assert all(result["rows"] and result["read_by"] == "caller" for result in results)


async def test_one_track_is_loaded_on_request_and_the_other_by_its_words(admin, demo, model):
    model.will(calls("load_skill", skill_id="retention_analysis"), says("Read."), says("Fine."))

    await admin.chat(demo, "which channels should we keep?")
    await admin.chat(demo, "how is business going?")

    asked, loaded, other = (json.dumps(request["messages"]) for request in model.requests)
    assert ("The channel is players.channel" in asked, "The channel is" in other) == (True, False)
    assert ("- retention_analysis:" in asked, "too young" in asked, "too young" in loaded) == (True, False, True)
    assert len((await admin.call("list_skills"))["skills"]) == 4
