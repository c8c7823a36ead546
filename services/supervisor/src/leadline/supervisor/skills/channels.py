"""Comparing acquisition channels. This is code because the advice names the project's own fields."""

import re
from pathlib import Path
from string import Template

from leadline.contracts.core import SkillInfo
from leadline.contracts.data import DataDescription

_ADVICE = Template((Path(__file__).parent / "channels.md").read_text("utf-8").strip())
_CHANNEL = re.compile(r"channel|utm|(?<![a-z])(?:source|medium|campaign|network)(?![a-z])|渠道|来源", re.IGNORECASE)
_KINDS = {
    "volume": re.compile("new|install|sign.?up|新增", re.IGNORECASE),
    "quality": re.compile("retention|repeat|pay.?rate|留存|复购|付费率", re.IGNORECASE),
    "value": re.compile("revenue|ltv|arpu|收入|销售额", re.IGNORECASE),
    "cost": re.compile("cost|spend|roas|cac|成本|花费|消耗", re.IGNORECASE),
}


class ChannelSkill:
    metadata = SkillInfo(
        skill_id="channel_analysis",
        name="Channel analysis",
        description="Which acquisition channels bring volume, quality and value. It applies when a message names them.",
    )
    triggers = re.compile(r"\b(?:channels?|acquisition|traffic sources?)\b|渠道|买量|投放", re.IGNORECASE)

    def advice(self, data: DataDescription) -> str:
        fields = [term.name for table in data.tables for term in table.dimensions]
        if not (channels := [name for name in fields if _CHANNEL.search(name.rpartition(".")[2])]):
            return ""
        numbers = [term.name for table in data.tables for term in (*table.metrics, *table.measures)]
        numbers += [term.name for term in data.metrics]
        found = {
            kind: ", ".join([name for name in numbers if words.search(name.rpartition(".")[2])][:3]) or "none here"
            for kind, words in _KINDS.items()
        }
        return _ADVICE.substitute(found, channels=", ".join(channels[:4]))
