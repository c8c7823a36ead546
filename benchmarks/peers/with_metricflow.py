"""Reads typed queries, a line each, and prints how long MetricFlow takes to compile each, with its SQL."""

import json
import sys
import time
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

from metricflow.engine.metricflow_engine import MetricFlowEngine, MetricFlowQueryRequest
from metricflow.protocols.sql_client import SqlEngine
from metricflow.sql.render.postgres import PostgresSQLSqlPlanRenderer
from metricflow_semantic_interfaces.parsing.dir_to_model import parse_yaml_file_paths_to_semantic_manifest
from metricflow_semantics.model.semantic_manifest_lookup import SemanticManifestLookup

manifest = parse_yaml_file_paths_to_semantic_manifest([str(Path(__file__).with_name("metricflow.yaml"))])
client = SimpleNamespace(sql_engine_type=SqlEngine.POSTGRES, sql_plan_renderer=PostgresSQLSqlPlanRenderer())
engine = MetricFlowEngine(SemanticManifestLookup(manifest.semantic_manifest), client)

for query in map(json.loads, sys.stdin):
    request = MetricFlowQueryRequest.create(
        metric_names=query["metrics"],
        group_by_names=[name.replace("players.", "player__") for name in query["dimensions"]],
        time_constraint_start=datetime.fromisoformat(query["period"]["start"]),
        time_constraint_end=datetime.fromisoformat(query["period"]["end"]),
    )
    started = time.perf_counter()
    sql = engine.explain(request).sql_statement.sql
    print(json.dumps([time.perf_counter() - started, sql]), flush=True)
