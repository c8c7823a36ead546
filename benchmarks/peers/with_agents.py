"""The OpenAI Agents SDK, with its SQLAlchemy sessions on PostgreSQL."""

from agents import Agent, OpenAIChatCompletionsModel, Runner, function_tool, set_tracing_disabled
from agents.extensions.memory import SQLAlchemySession
from database import PROMPT, sql_tool
from openai import AsyncOpenAI
from sqlalchemy.ext.asyncio import create_async_engine


async def chat(model_url, dsn, store_dsn, folder):
    set_tracing_disabled(True)
    model = OpenAIChatCompletionsModel("scripted", AsyncOpenAI(base_url=model_url, api_key="none"))
    agent = Agent(name="Analyst", instructions=PROMPT, model=model, tools=[function_tool(await sql_tool(dsn))])
    if store_dsn:
        engine = create_async_engine(store_dsn.replace("://", "+asyncpg://").replace("sslmode=", "ssl="))
        await SQLAlchemySession("first", engine=engine, create_tables=True).get_items()

    async def turn(message, conversation):
        session = SQLAlchemySession(conversation, engine=engine) if store_dsn else None
        async for event in Runner.run_streamed(agent, message, session=session).stream_events():
            if event.type == "raw_response_event" and event.data.type == "response.output_text.delta":
                yield event.data.delta

    return turn
