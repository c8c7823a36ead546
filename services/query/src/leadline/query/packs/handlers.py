from leadline.contracts import packs as api
from leadline.contracts.errors import InvalidInput
from leadline.contracts.modelling import Edit
from leadline.query.answering import QueryService
from leadline.query.modelling.editor import editing
from leadline.query.packs.definitions import PHRASES, library
from leadline.query.packs.fitting import fit_pack
from leadline.runtime.handlers import Call, Handlers

handlers = Handlers[QueryService]()


@handlers.of(api.LIST_METRIC_PACKS)
async def list_metric_packs(_: QueryService, request: api.PacksRequest, call: Call) -> api.Packs:
    language = request.language
    return api.Packs(
        packs=[
            api.PackInfo(
                name=pack.name,
                label=pack.label[language],
                description=pack.description[language],
                metrics=[metric.label(language) for metric in pack.metrics.values()],
            )
            for pack in library().values()
        ]
    )


@handlers.of(api.PROPOSE_METRIC_PACK)
async def propose_metric_pack(service: QueryService, request: api.PackChoices, call: Call) -> api.PackProposal:
    async with editing(service.projects, call, Edit(project_id=request.project_id, preview=True)) as editor:
        return (await fit_pack(editor, request)).proposal


@handlers.of(api.APPLY_METRIC_PACK)
async def apply_metric_pack(service: QueryService, request: api.PackApplication, call: Call) -> api.AppliedPack:
    async with editing(service.projects, call, request) as editor:
        fitted = await fit_pack(editor, request)
        proposal = fitted.proposal
        if not any(metric.available for metric in proposal.metrics):
            raise InvalidInput(PHRASES[request.language]("no_metrics", reason=proposal.metrics[0].description))
        revision = await editor.save(fitted.spec, f"apply_metric_pack {request.pack}", notes=proposal.notes)
    return api.AppliedPack(**dict(revision), proposal=proposal, examples=fitted.examples)
