"""The handlers of the assistant's own small tools."""

from zoneinfo import ZoneInfo

from leadline.analysis.numbers import format_number
from leadline.analysis.periods.calendar import local_now
from leadline.contracts import core as api
from leadline.contracts.data import DESCRIBE_DATA, DescribeRequest
from leadline.contracts.errors import NotFound
from leadline.contracts.wire import Nothing
from leadline.runtime.handlers import Call, Handlers
from leadline.supervisor import arithmetic, catalogue, outside
from leadline.supervisor.handlers import Supervisor
from leadline.supervisor.skills.library import library

handlers = Handlers[Supervisor]()


@handlers.of(api.CALCULATE)
async def calculate(_: Supervisor, request: api.Calculation, call: Call) -> api.Calculated:
    value = f"{arithmetic.calculate(request.expression):f}"
    return api.Calculated(value=value, shown=format_number(value, request.format))


@handlers.of(api.GET_CURRENT_TIME)
async def get_current_time(_: Supervisor, request: api.TimeRequest, call: Call) -> api.CurrentTime:
    zone = ZoneInfo(
        (await call.ask(DESCRIBE_DATA, DescribeRequest(project_id=request.project_id, about="now"))).time_zone
    )
    now = local_now(request.now, zone).replace(tzinfo=zone, microsecond=0)
    return api.CurrentTime(now=now, weekday=f"{now:%A}", time_zone=zone.key)


@handlers.of(api.LIST_SKILLS)
async def list_skills(supervisor: Supervisor, request: Nothing, call: Call) -> api.Skills:
    skills = library(supervisor.settings.skills)
    return api.Skills(skills=skills.listed(), problems=skills.problems)


@handlers.of(api.LOAD_SKILL)
async def load_skill(supervisor: Supervisor, request: api.OfSkill, call: Call) -> api.Skill:
    skills = library(supervisor.settings.skills).readable
    if request.skill_id not in skills:
        raise NotFound(f"There is no skill '{request.skill_id}' to read. These are: {', '.join(skills)}.")
    return skills[request.skill_id]


@handlers.of(api.FIND_TOOLS)
async def find_tools(_: Supervisor, request: api.ToolSearch, call: Call) -> api.Tools:
    tools = catalogue.permitted(call.caller, request.project_id)
    tools |= await outside.offers(call.bus, call.caller, request.project_id)
    found = catalogue.search(tools, request.about, request.about.lower().split())
    return api.Tools(tools=[api.ToolInfo(name=tool.name, description=tool.description) for tool in found])
