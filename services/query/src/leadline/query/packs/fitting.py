"""A pack, fitted to a project: the roles, then what to leave out, then the model with its metrics."""

from dataclasses import dataclass, replace

from leadline.analysis.language import Say, detect_language
from leadline.contracts import packs as api
from leadline.contracts.errors import InvalidInput
from leadline.query import store
from leadline.query.modelling.checking import Fitted, fit
from leadline.query.modelling.editor import Editor
from leadline.query.packs import cohorts
from leadline.query.packs.amounts import Products, offer_products
from leadline.query.packs.definitions import PHRASES, Pack, library
from leadline.query.packs.exclusions import Exclusion, fields_to_watch, find_exclusions
from leadline.query.packs.filtering import Filtering, Unavailable
from leadline.query.packs.metrics import Maker
from leadline.query.packs.replacing import make_room, remove_pack
from leadline.query.packs.roles import Cast, cast_roles, holder_of
from leadline.query.semantic.document import Document
from leadline.query.semantic.model import Ref
from leadline.query.semantic.schema import ModelSpec, PackSpec
from leadline.query.sources.postgres import Source


@dataclass(frozen=True)
class FittedPack:
    spec: ModelSpec
    examples: list[str]
    proposal: api.PackProposal


async def fit_pack(
    editor: Editor, choices: api.PackChoices, earlier: dict[str, bool] | None = None, only_earlier: bool = False
) -> FittedPack:
    """`earlier` holds what was decided when the pack was applied, which also goes for other spellings."""
    say, source, spec = PHRASES[choices.language], editor.source, editor.spec
    if (pack := library().get(choices.pack)) is None:
        raise InvalidInput(say("unknown_pack", name=choices.pack, options=say.join(library())))
    if not (source and editor.before):
        raise store.no_source(choices.project_id)
    drafts = {
        k: m for draft in (editor.drafts.database, editor.drafts.files) if draft for k, m in draft.metrics.items()
    }
    remove_pack(spec, pack, drafts)
    drafted = {name for name, item in spec.metrics.items() if drafts.get(name) == item}
    given = filter(None, choices.roles.values())
    products = offer_products(spec, (await _tried(editor, spec)).model, pack, given, say)
    model = (await _tried(editor, spec)).model
    roles = cast_roles(pack, model, products, choices.roles, say)
    refs = {name: item.ref for name, item in roles.items() if item.ref}
    _settle(spec, pack, refs)
    found = await find_exclusions(pack, roles, model, source)
    exclusions = _chosen(_as_earlier(found, earlier or {}, only_earlier), choices.leave_out, say)
    spec.packs[pack.name] = PackSpec(
        roles={name: item.value for name, item in roles.items()},
        leave_out={item.id: item.applies for item in exclusions},
        watched=fields_to_watch(pack, roles),
        filters=choices.filters,
        language=choices.language,
    )
    filtering = Filtering(spec, model, pack, exclusions, choices.filters, say)
    filtering.require_given_to_fit([ref.root for ref in refs.values()])
    labels = {name: _label(ref, products, say, in_full=False) for name, ref in refs.items()}
    maker = Maker(pack, refs, labels, await _people(pack, refs, filtering, source), filtering)
    lacking = await _make(maker, editor)
    notes = [*make_room(maker, drafted), *_doubts(pack, refs, exclusions, say)]
    spec.metrics |= maker.made
    examples = [text for name in maker.made for text in pack.examples.get(name, [])]
    spec.examples += examples
    proposal = api.PackProposal(
        project_id=choices.project_id,
        pack=pack.name,
        label=pack.label[say.language],
        version=editor.before.version,
        roles=[_guess(name, pack, item, products, say) for name, item in roles.items()],
        exclusions=[_offered(item, say) for item in exclusions],
        metrics=[
            api.PackMetric(
                name=name,
                label=metric.label(say.language),
                description=lacking.get(name) or maker.made[name].description,
                available=name not in lacking,
            )
            for name, metric in pack.metrics.items()
        ],
        notes=notes,
    )
    return FittedPack(spec, [text for text in examples if detect_language(text) == say.language], proposal)


async def _tried(editor: Editor, spec: ModelSpec) -> Fitted:
    return await fit(Document(spec, {}, ""), await editor.catalog(), editor.source, editor.known, lambda _: True)


def _settle(spec: ModelSpec, pack: Pack, refs: dict[str, Ref]) -> None:
    """Drops the products that were not chosen, and dates each table by its role. The first role wins."""
    chosen = {ref.name for ref in refs.values()}
    for key, table in spec.tables.items():
        unused = [name for name in table.measures if name.startswith(pack.prefix) and f"{key}.{name}" not in chosen]
        table.measures = {name: item for name, item in table.measures.items() if name not in unused}
    times = [ref for name, ref in refs.items() if pack.roles[name].kind in ("time", "beginning")]
    undated = [ref.root for ref in refs.values() if not ref.root.time]
    for time in (*(seen for table in undated for ref in times for seen in ref.seen_from(table)[:1]), *reversed(times)):
        spec.tables[time.root.id].time = time.name.partition(".")[2]


def _as_earlier(found: list[Exclusion], earlier: dict[str, bool], only_those: bool) -> list[Exclusion]:
    alike = {name.casefold(): applies for name, applies in earlier.items()}
    return [
        replace(item, applies=earlier.get(item.id, alike.get(item.id.casefold(), item.applies)))
        for item in found
        if item.id in earlier or not only_those
    ]


def _chosen(found: list[Exclusion], leave_out: dict[str, bool], say: Say) -> list[Exclusion]:
    for name in leave_out.keys() - {item.id for item in found}:
        raise InvalidInput(say("unknown_exclusion", name=name))
    return [replace(item, applies=leave_out.get(item.id, item.applies)) for item in found]


async def _people(
    pack: Pack, refs: dict[str, Ref], filtering: Filtering, source: Source
) -> cohorts.People | Unavailable:
    cohort, say = pack.cohort, filtering.say
    for name in (name for name in (cohort.person, cohort.time) if name not in refs):
        return Unavailable(say("needs_role", role=pack.roles[name].label[say.language]))
    if cohort.began in refs:
        return cohorts.own_table(refs[cohort.person], refs[cohort.began], say)
    try:
        return await cohorts.first_rows(cohort, refs[cohort.person], refs[cohort.time], filtering, source)
    except Unavailable as reason:
        return reason


async def _make(maker: Maker, editor: Editor) -> dict[str, str]:
    """Returns why each of the others cannot be made."""
    lacking, spec = {}, maker.filtering.spec
    for name, metric in maker.pack.metrics.items():
        try:
            maker.make(name, metric, metric)
        except Unavailable as reason:
            lacking[name] = str(reason)
    trial = await _tried(editor, spec.model_copy(update={"metrics": maker.made}))
    for mistake in trial.broken:
        if mistake.place[0] == "metrics":
            lacking[str(mistake.place[1])] = mistake.text
            del maker.made[str(mistake.place[1])]
    return lacking


def _doubts(pack: Pack, refs: dict[str, Ref], exclusions: list[Exclusion], say: Say) -> list[str]:
    statuses = [ref for name, ref in refs.items() if pack.roles[name].kind == "status"]
    unread = [ref for ref in statuses if not any(item.applies and item.ref.field is ref.field for item in exclusions)]
    return [say("unread_status", field=ref.label(say.language)) for ref in unread]


def _label(ref: Ref, products: Products, say: Say, in_full: bool = True) -> str:
    if ref.name in products:
        factors = (ref.table.fields[part.rpartition(".")[2]] for part in products[ref.name].split(" * "))
        quantity, price = (field.names.label(say.language) for field in factors)
        return say("product", quantity=quantity, price=price)
    if not (ref.field or ref.path or ref.table.identity):
        return say("each_row" if in_full else "row", table=ref.table.label(say.language))
    return ref.label(say.language)


def _guess(name: str, pack: Pack, cast: Cast, products: Products, say: Say) -> api.RoleGuess:
    role = pack.roles[name]
    return api.RoleGuess(
        name=name,
        label=role.label[say.language],
        description=role.description[say.language],
        value=cast.value,
        candidates=[
            api.Candidate(value=value, label=say("in_table", name=_label(ref, products, say), table=holder_of(ref).id))
            for value, ref in cast.candidates.items()
        ],
    )


def _offered(item: Exclusion, say: Say) -> api.Exclusion:
    return api.Exclusion(
        id=item.id,
        label=item.label(say),
        table=item.ref.root.id,
        filter=item.filter,
        rows=item.rows,
        of_rows=item.of_rows,
        is_refund=item.meaning == "refunded",
        applies=item.applies,
    )
