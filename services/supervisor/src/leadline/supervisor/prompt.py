"""The system prompt: stable layers first, so that providers' prefix caches hit."""

import json
from datetime import datetime
from pathlib import Path
from string import Template
from zoneinfo import ZoneInfo

from pydantic import JsonValue

from leadline.analysis.periods.calendar import local_now

_FOLDER = Path(__file__).parent / "prompts"
_TEMPLATE = Template("\n".join((_FOLDER / f"{layer}.md").read_text("utf-8") for layer in ("base", "data", "time")))


def system_prompt(data: dict[str, JsonValue], now: datetime | None) -> str:
    zone = ZoneInfo(str(data["time_zone"]))
    return _TEMPLATE.substitute(
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")),
        today=f"{local_now(now, zone):%A %Y-%m-%d}",
        zone=zone.key,
    )
