import asyncio
from pathlib import Path

from leadline.analyst import calendar
from leadline.analyst.analysing import analyse
from leadline.analyst.rewording import reworded
from leadline.analyst.tables import analyse_table
from leadline.contracts.analysis import ANALYZE, ANALYZE_TABLE, Analysis, AnalysisRequest, Table, TableAnalysis
from leadline.runtime.handlers import Call, Handlers
from leadline.runtime.service import Service
from leadline.runtime.settings import Settings
from leadline.runtime.telemetry import agent_span

handlers = Handlers(calendar.handlers)


@handlers.of(ANALYZE)
async def analyze_anomaly(settings: Settings, request: AnalysisRequest, call: Call) -> Analysis:
    with agent_span("agent.analyst", call.caller.user_id, request.project_id):
        analysis = await analyse(request, call)
        if request.reword:
            analysis.explanation = await reworded(analysis.result, call, settings)
        return analysis


@handlers.of(ANALYZE_TABLE)
async def analyze_table(_: Settings, request: Table, __: Call) -> TableAnalysis:
    return await asyncio.to_thread(analyse_table, request.rows)


def build(settings: Settings) -> Service:
    service = Service("analyst", settings, Path(__file__).parent / "migrations")
    service.serve(handlers, settings)
    return service
