"""Vanna's agent, with its own SQL tool, and its conversations in files: it has no store for PostgreSQL."""

from database import PROMPT
from vanna import Agent
from vanna.core.registry import ToolRegistry
from vanna.core.system_prompt import DefaultSystemPromptBuilder
from vanna.core.user import RequestContext, User, UserResolver
from vanna.integrations.local import FileSystemConversationStore, LocalFileSystem
from vanna.integrations.local.agent_memory import DemoAgentMemory
from vanna.integrations.openai import OpenAILlmService
from vanna.integrations.postgres import PostgresRunner
from vanna.tools import RunSqlTool


class OneUser(UserResolver):
    async def resolve_user(self, request_context):
        return User(id="analyst", group_memberships=["user"])


async def chat(model_url, dsn, store_dsn, folder):
    tools = ToolRegistry()
    tools.register_local_tool(RunSqlTool(PostgresRunner(dsn), LocalFileSystem(folder)), access_groups=["user"])
    agent = Agent(
        llm_service=OpenAILlmService("scripted", api_key="none", base_url=model_url),
        tool_registry=tools,
        user_resolver=OneUser(),
        agent_memory=DemoAgentMemory(),
        conversation_store=FileSystemConversationStore(f"{folder}/conversations") if store_dsn else None,
        system_prompt_builder=DefaultSystemPromptBuilder(PROMPT),
    )

    async def turn(message, conversation):
        async for component in agent.send_message(RequestContext(), message, conversation_id=conversation):
            if component.rich_component.type == "text":
                yield component.rich_component.content

    return turn
