"""LangChain's agent on LangGraph, with its PostgreSQL checkpointer."""

from database import PROMPT, sql_tool
from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from psycopg.rows import dict_row
from psycopg_pool import AsyncConnectionPool


async def chat(model_url, dsn, store_dsn, folder):
    saver = None
    if store_dsn:
        options = {"autocommit": True, "row_factory": dict_row}
        await (pool := AsyncConnectionPool(store_dsn, min_size=1, max_size=10, kwargs=options, open=False)).open()
        await (saver := AsyncPostgresSaver(pool)).setup()
    model = ChatOpenAI(model="scripted", base_url=model_url, api_key="none")
    agent = create_agent(model, [await sql_tool(dsn)], system_prompt=PROMPT, checkpointer=saver)

    async def turn(message, conversation):
        asked, config = {"messages": [("user", message)]}, {"configurable": {"thread_id": conversation}}
        async for token, about in agent.astream(asked, config, stream_mode="messages"):
            if about["langgraph_node"] == "model" and token.content:
                yield token.content

    return turn
