"""Services run as processes of their own, and export to loopback stand-ins."""

import asyncio
import json
import subprocess
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from types import SimpleNamespace
from uuid import uuid4

import pytest

from leadline.cli import serving
from support.collector import collecting
from support.commands import settings_of, started
from support.model import KEY, Reply, calls, says, scripted_model, stalls
from support.stack import Api, eventually, unique

pytestmark = pytest.mark.crashes

PATIENTS = """
    CREATE TABLE patients (id int PRIMARY KEY, ward text, fee int);
    INSERT INTO patients VALUES (1, 'PlantedWard', 918273645), (2, 'OtherWard', 5)
"""
PLANTED = ["planted", "918273645", "918,273,645", "how many", "postgresql://", "you are", KEY]


@asynccontextmanager
async def serving_apart(stack, name, variables, *options):
    async with AsyncExitStack() as running:
        with pytest.MonkeyPatch.context() as patch:
            for key, value in variables.items():
                patch.setenv(key, value)
            until = "" if name == "gateway" else "service started"
            process = await running.enter_async_context(
                started("serve", name, *options, until=until, **settings_of(stack))
            )
        yield process


async def is_up(api):
    try:
        return (await api.get("/agent/health")).is_success
    except Exception:
        return False


async def take_over(stack, admin, model, project, variables):
    """A turn that one replica begins and dies in. Returns its stream, for another replica to finish."""
    model.will(calls("query_data", query={"metrics": ["count(patients)"]}, final=False), stalls(), says("Done."))
    async with serving_apart(stack, "supervisor", variables | {"OTEL_SERVICE_NAME": "doomed"}) as doomed:
        turn = await admin.call("start_turn", project_id=project, message="how is business going?")

        async def has_stalled():
            return len(model.script) == 1

        await eventually(has_stalled, 90)
        doomed.kill()
    return admin.events({"Last-Event-ID": f"{turn['turn_id']}:0"})


@pytest.fixture(scope="module")
async def seen(stack):
    """One day's work, and all that the collector and Langfuse had got when the services stopped."""
    project = await stack.project(PATIENTS)
    with serving.listen("127.0.0.1", 0) as free:
        port = free.getsockname()[1]
    admin = Api(f"http://127.0.0.1:{port}", stack.admin.headers["authorization"].split()[1])
    viewer = await stack.user(**{project: "viewer"})
    async with collecting() as otlp, collecting() as langfuse, scripted_model() as model, AsyncExitStack() as running:
        seen = SimpleNamespace(otlp=otlp, langfuse=langfuse, given=uuid4().hex, session=unique("s"), admin=admin)
        variables = langfuse.as_langfuse | {
            "OTEL_EXPORTER_OTLP_ENDPOINT": otlp.url,
            "OTEL_EXPORTER_OTLP_HEADERS": "x-api-key=collector-only",
            "OTEL_BSP_SCHEDULE_DELAY": "600000",
        }
        await stack.admin.call("set_model_endpoint", model="openai/scripted", base_url=model.url, api_key=KEY)
        running.push_async_callback(stack.admin.call, "delete_model_endpoint")
        for name in ("query", "supervisor"):
            await running.enter_async_context(stack.without(name))
        await running.enter_async_context(serving_apart(stack, "gateway", variables, "--port", str(port)))
        await running.enter_async_context(serving_apart(stack, "query", variables))
        stream = await take_over(stack, stack.admin, model, project, variables)
        await running.enter_async_context(serving_apart(stack, "supervisor", variables))
        seen.taken_over = [data async for _, _, data in stream][-1]
        await eventually(lambda: is_up(admin), 60)

        failing = "SELECT ward::int FROM patients"
        working = (
            "WITH planted AS (SELECT * FROM patients WHERE ward = 'PlantedWard') SELECT fee AS planted FROM planted"
        )
        model.will(
            Reply(calls=[("planted_tool", {})]),
            *(calls("query_data", sql=sql, final=False) for sql in (failing, working, "DELETE FROM planted")),
            says("Planted words.", usage=(120, 7)),
        )
        seen.reply = await admin.post(
            "/agent/chat?message=is+the+planted+question+so+hard",
            json={"project_id": project, "session_id": seen.session},
            headers={"traceparent": f"00-{seen.given}-00f067aa0ba902b7-01", "baggage": "user.id=planted"},
        )
        turn_id = seen.reply.json()["turn_id"]
        await admin.call("set_feedback", turn_id=turn_id, useful=False, comment="Planted comment", share=True)
        await admin.call("remove_feedback", turn_id=turn_id)

        seen.asked = await admin.chat(project, "define takings as total fee")
        confirm = f"/agent/chat/{seen.asked['session_id']}/confirm"
        seen.confirmed = (await admin.post(confirm, json={"action": "approve"})).json()
        seen.refused = await viewer.chat(project, "define planted as total fee")
        seen.query = await admin.attempt(
            "query_data", {"baggage": "agent.name=planted"}, project_id=project, query_text="fee in PlantedWard"
        )
        await admin.attempt("connect_source", project_id=project, dsn=stack.dsn("planted"))
        await running.aclose()
        return seen


def test_a_turn_is_one_trace_from_the_callers_span_to_the_model_and_the_sql(seen):
    spans = {span.id: span for span in seen.otlp.spans if span.trace_id == seen.given}

    def lineage(span):
        return [*lineage(spans[span.parent_id]), span.name] if span.parent_id != "00f067aa0ba902b7" else [span.name]

    paths, turn = [lineage(span) for span in spans.values()], ["POST /agent/chat", "start_turn", "agent.chat"]
    assert [*turn, "supervisor.llm_round", "model"] in paths
    assert [*turn, "tool.call", "query_data", "agent.query", "sql"] in paths
    assert {span.service for span in spans.values()} == {"leadline-gateway", "leadline-supervisor", "leadline-query"}
    assert seen.reply.headers["x-trace-id"] == seen.reply.json()["trace_id"] == seen.given


def test_the_trace_goes_on_after_a_takeover_and_after_a_confirmation(seen):
    trace_id = seen.taken_over["trace_id"]
    [resumed] = seen.otlp.named("agent.chat", trace_id)
    assert (seen.taken_over["answer"], resumed.attributes["turn.epoch"]) == ("Done.", 2)
    assert seen.otlp.named("sql", trace_id), "the query ran for the replica that died"

    assert (seen.asked["status"], seen.confirmed["status"]) == ("needs_confirmation", "success")
    assert seen.asked["trace_id"] == seen.confirmed["trace_id"]
    assert len(seen.otlp.named("agent.chat", seen.asked["trace_id"])) == 2


def test_langfuse_gets_a_turns_spans_with_its_user_session_and_usage(seen):
    spans = [span for span in seen.langfuse.spans if span.trace_id == seen.given]
    labels = {
        tuple(span.attributes.get(key) for key in ("langfuse.trace.name", "user.id", "session.id")) for span in spans
    }
    generation = seen.langfuse.named("model", seen.given)[-1].attributes

    assert labels == {("agent.chat", "admin", seen.session)}
    assert {"agent.chat", "supervisor.llm_round", "tool.call", "sql"} <= {span.name for span in spans}
    assert [span.name for span in spans if span.attributes.get("langfuse.internal.is_app_root")] == ["agent.chat"]
    assert generation["langfuse.observation.type"] == "generation"
    assert json.loads(generation["langfuse.observation.usage_details"]) == {"input": 120, "output": 7}
    assert "SELECT public.patients" in [span.attributes.get("db.query.summary") for span in spans]


def test_a_query_outside_chat_is_a_trace_of_its_own_name(seen):
    [span] = seen.langfuse.named("query.generate_sql", seen.query.headers["x-trace-id"])

    assert (span.attributes["langfuse.trace.name"], span.attributes["user.id"]) == ("agent.query", "admin")
    assert not [span for span in seen.langfuse.spans if span.name in ("ping", "connect_source")]


def test_langfuse_gets_the_scores(seen):
    scores = seen.langfuse.scores_of

    assert scores("tool_success", seen.given).count(0) == 3 and 1 in scores("tool_success", seen.given)
    assert sorted(scores("sql_safety_pass", seen.given)) == [0, 1, 1]
    assert scores("permission_safety_pass", seen.given) == [1]
    assert scores("permission_safety_pass", seen.refused["trace_id"]) == [0]
    assert scores("user_feedback", seen.given) == ["not_useful", "withdrawn"]
    assert len({(s["id"], s["timestamp"]) for s in seen.langfuse.scores if s["name"] == "user_feedback"}) == 1


def test_no_data_prompt_or_secret_leaves(seen, stack):
    assert all(text in seen.reply.text for text in ('integer: \\"PlantedWard', "918273645", "Planted words"))
    secrets = [seen.admin.headers["authorization"].split()[1], stack.dsn().split(":")[2].split("@")[0]]
    for destination in (seen.otlp, seen.langfuse):
        sent = destination.everything.lower()
        assert b"agent.chat" in sent
        assert [text for text in (*PLANTED, *secrets) if text.lower().encode() in sent] == []
    assert (b"collector-only" in seen.otlp.everything, b"collector-only" in seen.langfuse.everything) == (True, False)


async def test_destinations_that_never_answer_hold_up_neither_turns_nor_the_stop(stack, shop):
    async with collecting() as stuck, stack.without("supervisor"):
        stuck.stalls = True
        patient = {"OTEL_EXPORTER_OTLP_TIMEOUT": "900", "LANGFUSE_TIMEOUT": "900", "OTEL_BSP_SCHEDULE_DELAY": "10"}
        variables = stuck.as_langfuse | patient | {"OTEL_EXPORTER_OTLP_ENDPOINT": f"{stuck.url}/otlp"}
        async with serving_apart(stack, "supervisor", variables) as process:

            async def answers_while_all_are_stuck():
                are_stuck = all(path in stuck.everything for path in (b"/scores", b"/otel/v1/traces", b"/otlp/"))
                assert (await stack.admin.chat(shop, "how many orders"))["status"] == "success"
                return are_stuck

            await eventually(answers_while_all_are_stuck)
            process.terminate()
            assert await asyncio.wait_for(process.wait(), 25) == 0


@pytest.mark.parametrize("variables", [{}, {"LANGFUSE_BASE_URL": "http://127.0.0.1:1", "OTEL_TRACES_EXPORTER": "none"}])
def test_with_nothing_configured_nothing_is_recorded_or_imported(variables):
    script = """
import sys, threading
from leadline.runtime import telemetry
telemetry.configure("test")
with telemetry.agent_span("agent.chat", "u", "p") as span:
    assert int(telemetry.trace_id(), 16) and not span.is_recording()
telemetry.close()
assert not [name for name in sys.modules if name.startswith(("langfuse", "opentelemetry.exporter"))]
assert threading.active_count() == 1
"""
    finished = subprocess.run([sys.executable, "-c", script], env=variables, capture_output=True, text=True)

    assert (finished.returncode, finished.stdout, finished.stderr) == (0, "", "")


def test_keys_without_a_host_make_no_langfuse_client(monkeypatch):
    from leadline.runtime.telemetry import export, to_langfuse

    monkeypatch.setattr(to_langfuse, "Langfuse", lambda **_: pytest.fail("it would choose its cloud"))
    monkeypatch.setenv("LANGFUSE_PUBLIC_KEY", "pk")
    monkeypatch.setenv("LANGFUSE_SECRET_KEY", "sk")

    assert export.destinations() == []
