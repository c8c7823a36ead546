"""What an AI client can do with no language model in Leadline."""

import json
from datetime import timedelta

import jsonschema
import pytest
from mcp import MCPError

from leadline.mcp_gateway.server.catalogue import TOOLS, listing
from support.mcp_clients import key_of, mcp_client, refusal, use

REVENUE = {"metrics": ["revenue"], "dimensions": ["players.platform"], "period": "last week"}


@pytest.fixture
def connect(stack, admin):
    return lambda *more, user=admin, **options: mcp_client(stack.url, key_of(user), *more, **options)


@pytest.fixture
def at(demo, demo_now):
    return {"project_id": demo, "now": demo_now.isoformat()}


@pytest.mark.parametrize("transport", ["http", "handshake", "sse", "stdio"])
async def test_a_client_finds_queries_and_explains_with_the_numbers_of_rest(connect, admin, at, demo_now, transport):
    why = {"metric": "dau", "target_date": (demo_now - timedelta(days=23)).date().isoformat(), **at}

    async with connect(transport) as client:
        metrics = await use(client, "list_metrics", project_id="demo")
        result = await use(client, "query_data", query=REVENUE, **at)
        analysis = await use(client, "analyze_anomaly", **why)

    assert metrics == await admin.call("list_metrics", project_id="demo")
    assert result["rows"] == (await admin.call("query_data", query=REVENUE, **at))["rows"] != []
    over_rest = await admin.call("analyze_anomaly", **why)
    assert [cause["where"] for cause in analysis["causes"]] == [{"players.server": "Asia-2"}]
    assert all(analysis[key] == over_rest[key] for key in ("total_current", "total_baseline", "causes", "explanation"))


async def test_the_usual_list_is_short_and_has_schemas_and_hints(connect, demo, shop):
    async with connect() as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}

    listed = [tool.model_dump(by_alias=True, exclude_none=True) for tool in tools.values()]
    assert (len(tools), tools["list_metrics"].input_schema["required"]) == (15, ["project_id"])
    assert len(json.dumps(listed, separators=(",", ":"))) < 4 * 5000
    assert [name for name, tool in tools.items() if not tool.output_schema] == ["call_tool"]
    changing = [name for name, tool in tools.items() if not tool.annotations.read_only_hint]
    assert changing == ["generate_report", "ask", "call_tool"]


async def test_an_argument_that_is_not_listed_is_refused(connect, shop):
    async with connect(query="?project=shop") as client:
        refused = await refusal(client, "ask", message="revenue", ai_model="openai/x", ai_base_url="http://model.test")

    assert "does not take ai_base_url, ai_model" in refused


def test_every_tools_schemas_are_valid_and_none_hands_out_a_credential():
    for tool in TOOLS.values():
        schema = listing(tool, False)["inputSchema"]
        assert set(schema.get("required", ())) <= schema["properties"].keys(), tool.name
        assert json.dumps(schema).count("#/$defs/") >= len(schema.get("$defs", ()))
    jsonschema.Draft202012Validator.check_schema(listing(TOOLS["query_data"], True)["inputSchema"])
    jsonschema.validate({"query": REVENUE}, listing(TOOLS["query_data"], True)["inputSchema"])
    assert (
        not {"create_api_key", "create_sign_in_link", "decide_confirmation", "decide_mcp_confirmation"} & TOOLS.keys()
    )


@pytest.mark.parametrize("transport", ["http", "sse"])
async def test_a_client_asks_for_categories_and_gets_what_its_user_may_call(connect, stack, shop, transport):
    viewer = await stack.user(shop="viewer")

    async with connect(transport, "?tools=alerts,config", user=viewer) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        denied = await refusal(client, "delete_metric", metric="revenue")

    assert {"query_data", "list_alert_rules"} <= tools.keys()
    assert not {"create_alert_rule", "set_model_endpoint", "list_reports"} & tools.keys()
    assert "required" not in tools["list_metrics"].input_schema
    assert tools["delete_alert_rule"].annotations.destructive_hint
    assert "needs the admin role" in denied


async def test_a_model_finds_another_tool_and_calls_it(connect, shop):
    async with connect(query="?project=shop") as client:
        found = await use(client, "find_tools", about="list the silences of alerts")
        silences = await use(client, "call_tool", name=found["tools"][0]["name"], arguments={})

    assert (found["tools"][0]["name"], silences["silences"]) == ("list_alert_silences", [])
    legacy = {"set_model_endpoint", "preview_report", "create_subscription", "create_channel", "create_alert_rule"}
    assert legacy <= {
        *(name for names in found["others"].values() for name in names),
        *(t["name"] for t in found["tools"]),
    }


async def test_dimension_values_are_looked_up_and_a_cut_list_says_so(connect, demo):
    async with connect(query="?project=demo") as client:
        some = await use(client, "list_dimension_values", dimension="country", contains="united")
        cut = await use(client, "list_dimension_values", dimension="players.platform", limit=1)

    assert ("United States" in some["values"], "Japan" in some["values"], some["has_more"]) == (True, False, False)
    assert (cut["values"], cut["has_more"]) == (["Android"], True)


async def test_a_summary_has_its_topics_figures_as_a_query_gives_them(connect, admin, at):
    async with connect() as client:
        summary = await use(client, "get_summary", topic="active", period="yesterday", **at)

    [[dau]] = (await admin.call("query_data", query={"metrics": ["dau"], "period": "yesterday"}, **at))["rows"]
    assert (summary["cards"][0]["metric"], summary["cards"][0]["value"]) == ("dau", dau)
    assert any("etention" in section["title"] and section["table"] for section in summary["sections"])


async def test_a_report_tells_its_progress_and_comes_without_its_page(connect, at):
    heard = []

    async def listen(progress, total, message):
        heard.append((progress, message))

    async with connect() as client:
        result = await client.call_tool(
            "generate_report", {"description": "daily report on new players", **at}, None, listen
        )

    assert result.structured_content["cards"][0]["metric"] == "new_players"
    assert json.loads(result.content[0].text) == result.structured_content
    assert "html_content" not in result.structured_content
    assert [step for step, _ in heard] == list(range(1, len(heard) + 1))
    assert any(message.endswith(" steps") for _, message in heard)


async def test_ask_runs_a_turn_and_takes_a_follow_up(connect, admin, at):
    async with connect() as client:
        first = await use(client, "ask", message="revenue last week", **at)
        second = await use(client, "ask", message="by platform", session_id=first["session_id"], **at)

    assert second["results"][0]["rows"] == (await admin.call("query_data", query=REVENUE, **at))["rows"]


async def test_rows_that_do_not_fit_are_cut_and_counted(connect, shop):
    async with connect() as client:
        result = await use(client, "query_data", project_id=shop, sql="SELECT * FROM orders ORDER BY order_id")

    assert (result["truncated"], result["total_rows"]) == (True, 2500)
    assert 100 < len(result["rows"]) == result["row_count"] < 1000
    assert f"first {result['row_count']} of 2500 rows" in result["notes"][-1]


async def test_each_error_says_how_to_mend_the_call(connect, at, shop):
    async with connect() as client:
        errors = [
            (await refusal(client, "query_data", query={"metrics": ["revenu_total"]}, **at), "revenue"),
            (
                await refusal(client, "query_data", metrics=["revenue"], **at),
                "query_data takes: project_id, query_text",
            ),
            (await refusal(client, "query_data", query_text="wombats per fortnight", **at), "typed `query`"),
            (await refusal(client, "query_data", sql="DELETE FROM orders", **at), "DELETE is not allowed"),
            (await refusal(client, "query_data", query=REVENUE), "Give a `project_id`. Your projects: "),
            (await refusal(client, "list_metric"), "nearest are list_metrics"),
            (await refusal(client, "call_tool", name="create_api_key"), "no tool 'create_api_key'"),
            (await refusal(client, "call_tool", name="call_tool"), "another tool"),
        ]

    assert [text for text, advice in errors if advice not in text] == []


async def test_the_model_is_a_resource_and_the_skills_are_prompts(connect, stack, demo):
    async with connect(user=await stack.user(demo="viewer")) as client:
        [resource] = (await client.list_resources()).resources
        [model] = (await client.read_resource(resource.uri)).contents
        prompts = [prompt.name for prompt in (await client.list_prompts()).prompts]
        [message] = (await client.get_prompt("payment_analysis", {"question": "Why is ARPPU down?"})).messages
        with pytest.raises(MCPError, match="needs the analyst role"):
            await client.read_resource(f"{resource.uri}.yaml")

    assert (resource.uri, "orders" in json.loads(model.text)["table_names"]) == ("leadline://projects/demo/model", True)
    assert "retention_analysis" in prompts
    assert ("pay rate" in message.content.text, message.content.text.endswith("Why is ARPPU down?")) == (True, True)
