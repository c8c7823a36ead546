"""The assistant's own small tools."""

from datetime import datetime
from typing import Annotated

from pydantic import BaseModel, Field

from leadline.contracts.access import Permission
from leadline.contracts.data import Now
from leadline.contracts.operation import Category
from leadline.contracts.results import Format
from leadline.contracts.wire import InProject, Input, Nothing, Title

CORE = Category("core", service="supervisor")


class Calculation(Input):
    expression: Annotated[str, Field(min_length=1, max_length=2000)] = Field(
        description="+ - * / ** and brackets, abs, min, max, round, sqrt. In chat, name cells, as in r1.2.revenue."
    )
    format: Format = "number"


class Calculated(BaseModel):
    value: str = Field(description="As decimal digits, exact to 34 of them.")
    shown: str


class TimeRequest(InProject):
    now: Now | None = None


class CurrentTime(BaseModel):
    now: datetime
    weekday: str
    time_zone: str


class OfSkill(Input):
    skill_id: Title


class SkillInfo(BaseModel):
    skill_id: str
    name: str
    description: str
    suggested_tools: list[str] = []


class Skill(SkillInfo):
    text: str


class Skills(BaseModel):
    skills: list[SkillInfo]
    problems: list[str] = Field(description="Files in the skills folder that could not be read.")


class ToolSearch(InProject):
    about: Annotated[str, Field(min_length=1, max_length=500)] = Field(description="What you want to do, in English.")


class ToolInfo(BaseModel):
    name: str
    description: str


class Tools(BaseModel):
    tools: list[ToolInfo]


CALCULATE = CORE.declare(
    "calculate",
    "Do exact arithmetic.",
    Calculation,
    Calculated,
    Permission.SIGNED_IN,
    "POST /v1/calculate",
    audited=False,
)
GET_CURRENT_TIME = CORE.declare(
    "get_current_time",
    "Get the date and time in the project's time zone.",
    TimeRequest,
    CurrentTime,
    Permission.VIEW,
    "GET /v1/projects/{project_id}/time",
    audited=False,
)
LIST_SKILLS = CORE.declare(
    "list_skills",
    "List the skills: an analyst's methods for kinds of question.",
    Nothing,
    Skills,
    Permission.SIGNED_IN,
    "GET /v1/skills",
    tool=False,
    audited=False,
)
LOAD_SKILL = CORE.declare(
    "load_skill",
    "Read a skill before answering its kind of question.",
    OfSkill,
    Skill,
    Permission.SIGNED_IN,
    "GET /v1/skills/{skill_id}",
    audited=False,
)
FIND_TOOLS = CORE.declare(
    "find_tools",
    "Find more tools. Those found can be called from then on.",
    ToolSearch,
    Tools,
    Permission.VIEW,
    "GET /v1/projects/{project_id}/tools",
    audited=False,
)
