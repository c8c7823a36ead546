"""The operations on single metrics, and on a language model's suggestions."""

import asyncio
from contextlib import suppress
from pathlib import Path

from leadline.analysis.language import Phrases, Say
from leadline.contracts import modelling as api
from leadline.contracts.errors import DeadlineExceeded, InvalidInput, ModelFailed, NotFound
from leadline.contracts.query import Query
from leadline.query.answer.definitions import definition_of
from leadline.query.answer.describe import describe
from leadline.query.answer.lookups import Lookups
from leadline.query.answer.running import run
from leadline.query.answering import QueryService
from leadline.query.compile.check import check
from leadline.query.modelling import suggesting
from leadline.query.modelling.defining import define, spoken
from leadline.query.modelling.editor import Editor, editing
from leadline.query.problems import PHRASES, Problem
from leadline.query.project import Project
from leadline.query.semantic.names import Names
from leadline.query.semantic.policy import Policy, restricted_model, restrictions
from leadline.query.semantic.schema import ModelSpec
from leadline.runtime import models
from leadline.runtime.handlers import Call, Handlers

handlers = Handlers[QueryService]()

_TEXT = Phrases(Path(__file__).parent / "text")
_SAMPLE_SECONDS = 5
_DESCRIBED_TABLES = 15


def _find(spec: ModelSpec, name: str, say: Say) -> str:
    called = [key for key, metric in spec.metrics.items() if spoken(name) in map(spoken, Names.of(key, metric).full)]
    if name not in spec.metrics and len(called) != 1:
        raise NotFound(say("no_such_metric", name=name, metrics=say.join(list(spec.metrics)[:30])))
    return name if name in spec.metrics else called[0]


@handlers.of(api.DEFINE_METRIC)
async def define_metric(service: QueryService, request: api.MetricDefinition, call: Call) -> api.Revision:
    say = _TEXT[request.language]
    async with editing(service.projects, call, request) as editor:
        project, spec = await service.projects.view(call.db, request.project_id, call.caller), editor.spec
        key = await asyncio.to_thread(define, spec, project, request, say)
        revision = await editor.save(spec, f"define_metric {key}")
        await _show(revision, key, editor, service, say)
    if key in project.model.metrics:
        before = definition_of(project.model, key, PHRASES[say.language])
        revision.summary += f" {say('was_defined', definition=before)}"
    return revision


async def _show(revision: api.Revision, key: str, editor: Editor, service: QueryService, say: Say) -> None:
    assert editor.fitted and editor.source
    model, words = editor.fitted.model, PHRASES[say.language]
    label = model.metrics[key].names.label(say.language)
    revision.summary = say("means", name=label, definition=definition_of(model, key, words))
    model = restricted_model(model, editor.fitted.facts, Policy(), restrictions(model, Policy()))
    with suppress(Problem, TimeoutError, DeadlineExceeded):
        async with asyncio.timeout(_SAMPLE_SECONDS):
            lookups = Lookups(editor.source, service.cache, f"preview:{editor.project_id}", fresh=True)
            revision.sample = await run(check(Query(metrics=[key]), model, model.clock(None)), lookups, words)


@handlers.of(api.DELETE_METRIC)
async def delete_metric(service: QueryService, request: api.OfMetric, call: Call) -> api.Revision:
    async with editing(service.projects, call, request) as editor:
        spec = editor.spec
        del spec.metrics[key := _find(spec, request.metric, _TEXT[request.language])]
        return await editor.save(spec, f"delete_metric {key}")


async def _update(service: QueryService, request: api.OfMetric, call: Call, reason: str) -> api.Revision:
    changes = request.model_dump(exclude=set(api.OfMetric.model_fields), exclude_none=True)
    async with editing(service.projects, call, request) as editor:
        spec = editor.spec
        key = _find(spec, request.metric, _TEXT[request.language])
        spec.metrics[key] = spec.metrics[key].model_copy(update=changes)
        return await editor.save(spec, f"{reason} {key}")


@handlers.of(api.SET_METRIC_SEMANTICS)
async def set_metric_semantics(service: QueryService, request: api.MetricSemantics, call: Call) -> api.Revision:
    return await _update(service, request, call, "set_metric_semantics")


@handlers.of(api.SET_METRIC_TAGS)
async def set_metric_tags(service: QueryService, request: api.MetricTags, call: Call) -> api.Revision:
    request.tags = list(dict.fromkeys(request.tags))
    return await _update(service, request, call, "set_metric_tags")


@handlers.of(api.LIST_METRICS)
async def list_metrics(service: QueryService, request: api.MetricSearch, call: Call) -> api.Metrics:
    return await asyncio.to_thread(
        _listed, await service.projects.get(call.db, request.project_id, call.caller), request
    )


def _listed(project: Project, request: api.MetricSearch) -> api.Metrics:
    every, about = project.model.metrics.values(), (request.about or "").casefold()
    found = [
        api.MetricInfo(
            name=metric.id,
            label=metric.names.label(request.language),
            names=list(metric.names.full),
            definition=definition_of(project.model, metric.id, PHRASES[request.language]),
            **metric.spec.model_dump(include={"description", "tags", "format", "unit"}),
        )
        for metric in every
        if request.tag in (None, *metric.spec.tags)
        and any(about in text.casefold() for text in (metric.id, metric.spec.description, *metric.names.full))
    ]
    return api.Metrics(metrics=found, tags=sorted({tag for metric in every for tag in metric.spec.tags}))


@handlers.of(api.SUGGEST_MODEL_CHANGES)
async def suggest_model_changes(service: QueryService, request: api.SuggestionRequest, call: Call) -> api.Suggestions:
    say = _TEXT[request.language]
    llm = await models.find(call.bus, service.settings, "query", call.caller.user_id)
    if llm is None:
        raise InvalidInput(say("no_language_model"))
    project = await service.projects.get(call.db, request.project_id, call.caller)
    if unknown := set(request.tables) - project.model.tables.keys():
        raise NotFound(say("no_such_model_table", table=min(unknown)))
    data = await asyncio.to_thread(describe, project, PHRASES["en"])
    data.tables = [table for table in data.tables if table.name in (request.tables or data.table_names)]
    del data.tables[_DESCRIBED_TABLES:]
    messages = [{"role": "user", "content": suggesting.prompt(data, request.language)}]
    completion = await llm.complete(messages)
    if completion.cut_off:
        raise ModelFailed(say("suggestions_cut_off"))
    return await asyncio.to_thread(suggesting.vet, completion.message.get("content") or "", project)


@handlers.of(api.ACCEPT_MODEL_SUGGESTIONS)
async def accept_model_suggestions(service: QueryService, request: api.Acceptance, call: Call) -> api.Revision:
    async with editing(service.projects, call, request) as editor:
        spec = editor.spec
        for suggestion in request.suggestions:
            suggesting.accept(spec, suggestion)
        return await editor.save(spec, "accept_model_suggestions")
