"""The marks by which an answer points to its passages: [2], [2, 3] and 【2】."""

import json
import re
from typing import Any

from leadline.contracts.scenarios import AgentResult

MARK = re.compile(r" ?[\[【]([0-9]{1,6}(?: *[,，、] *[0-9]{1,6})*)[\]】]")


def numbers_in(mark: re.Match[str]) -> list[int]:
    return list(map(int, re.findall("[0-9]+", mark[1])))


def in_history(result: AgentResult) -> str:
    """An answer as later turns' models are shown it."""

    def bare(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: bare(item) for key, item in value.items() if key != "citations"}
        if isinstance(value, list):
            return list(map(bare, value))
        return MARK.sub("", value) if isinstance(value, str) else value

    if not result.structured_output:
        return MARK.sub("", result.answer)
    return json.dumps(bare(result.structured_output), ensure_ascii=False)
