"""The semantic model as a resource, and the skills as prompts."""

import asyncio
import re
from contextlib import suppress
from urllib.parse import quote, unquote

import mcp_types as types

from leadline.contracts.access import Permission
from leadline.contracts.core import LIST_SKILLS, LOAD_SKILL, Skill
from leadline.contracts.data import DESCRIBE_DATA, GET_SEMANTIC_MODEL
from leadline.contracts.errors import NotFound
from leadline.mcp_gateway.server.exchange import Exchange

_URI = "leadline://projects/{project_id}/{file}"
_FILES = {
    "model": ("application/json", Permission.VIEW, "The tables, metrics and dimensions that you may ask about."),
    "model.yaml": ("application/yaml", Permission.EDIT, "The semantic model as it is edited."),
}
_ARGUMENTS = [
    types.PromptArgument(name="question", description="What you want to know."),
    types.PromptArgument(name="project_id", description="The project to ask."),
]


async def list_resources(exchange: Exchange, _: object) -> types.ListResourcesResult:
    caller = exchange.visit.caller
    resources = [
        types.Resource(
            uri=_URI.format(project_id=quote(project), file=file),
            name=f"{project}/{file}",
            description=about,
            mime_type=media_type,
        )
        for project in sorted(caller.roles)
        for file, (media_type, permission, about) in _FILES.items()
        if caller.may(permission, project)
    ]
    return types.ListResourcesResult(resources=resources)


async def list_resource_templates(exchange: Exchange, _: object) -> types.ListResourceTemplatesResult:
    templates = [
        types.ResourceTemplate(uri_template=_URI.replace("{file}", file), name=file, description=about, mime_type=kind)
        for file, (kind, _, about) in _FILES.items()
    ]
    return types.ListResourceTemplatesResult(resource_templates=templates)


async def read_resource(exchange: Exchange, params: types.ReadResourceRequestParams) -> types.ReadResourceResult:
    parts = re.fullmatch(_URI.format(project_id="([^/]+)", file="(.+)"), params.uri)
    if not parts or parts[2] not in _FILES:
        raise NotFound("There is no such resource. A project's is leadline://projects/PROJECT/model.")
    project = {"project_id": unquote(parts[1])}
    if parts[2] == "model":
        text = (await exchange.call(DESCRIBE_DATA, project)).model_dump_json(exclude_defaults=True)
    else:
        text = (await exchange.call(GET_SEMANTIC_MODEL, project)).yaml
    content = types.TextResourceContents(uri=params.uri, mime_type=_FILES[parts[2]][0], text=text)
    return types.ReadResourceResult(contents=[content])


async def list_prompts(exchange: Exchange, _: object) -> types.ListPromptsResult:
    async def readable(skill_id: str) -> Skill | None:
        """One that is written in Python has no text."""
        with suppress(NotFound):
            return await exchange.call(LOAD_SKILL, {"skill_id": skill_id})
        return None

    listed = (await exchange.call(LIST_SKILLS, {})).skills
    skills = filter(None, await asyncio.gather(*(readable(skill.skill_id) for skill in listed)))
    prompts = [
        types.Prompt(name=skill.skill_id, title=skill.name, description=skill.description, arguments=_ARGUMENTS)
        for skill in skills
    ]
    return types.ListPromptsResult(prompts=prompts)


async def get_prompt(exchange: Exchange, params: types.GetPromptRequestParams) -> types.GetPromptResult:
    skill, given = await exchange.call(LOAD_SKILL, {"skill_id": params.name}), params.arguments or {}
    parts = ["Follow this method. Each JSON object in it is a `query` for Leadline's query_data.", skill.text]
    parts += [f"{argument.name}: {given[argument.name]}" for argument in _ARGUMENTS if given.get(argument.name)]
    message = types.PromptMessage(role="user", content=types.TextContent(text="\n\n".join(parts)))
    return types.GetPromptResult(description=skill.description, messages=[message])
