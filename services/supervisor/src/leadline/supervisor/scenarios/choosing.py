"""The scenario that a message is for."""

from leadline.contracts.access import Caller, Permission
from leadline.contracts.chat import ChatRequest
from leadline.contracts.errors import Forbidden, InvalidInput, NotFound
from leadline.contracts.scenarios import ANALYTICS, Scenario
from leadline.runtime.settings import Settings
from leadline.supervisor.scenarios.library import library, mistakes_of

_FOR_ANALYSTS = ("target_project_ids", "intent", "context_refs", "filters")


def scenario_for(request: ChatRequest, caller: Caller, settings: Settings) -> Scenario:
    scenario = request.scenario or _named(request.scenario_id or ANALYTICS, caller, settings)
    if request.scenario:
        if not caller.is_admin:
            raise Forbidden("Only an administrator can run a scenario that is in no file of the server's.")
        if request.scenario_id not in (None, scenario.id):
            raise InvalidInput("Give scenario_id or scenario, not both.")
    if request.adapter:
        scenario = scenario.model_copy(update={"agent": scenario.agent.model_copy(update={"adapter": request.adapter})})
    if (request.scenario or request.adapter) and (mistakes := mistakes_of(scenario)):
        raise InvalidInput(f"The scenario is not valid. {'; '.join(map(str, mistakes))}")
    if request.document_ids and not scenario.rag.enabled:
        raise InvalidInput(f"The scenario '{scenario.id}' searches no documents, so leave out document_ids.")
    if not scenario.is_an_analyst and (unused := [name for name in _FOR_ANALYSTS if getattr(request, name)]):
        raise InvalidInput(f"The scenario '{scenario.id}' is no analyst, so leave out {' and '.join(unused)}.")
    if scenario.agent.adapter == "dify" and (request.ai_model or request.ai_base_url or request.ai_api_key):
        raise InvalidInput("A Dify app has its own model, so leave out the ai_ fields.")
    return scenario


def _named(scenario_id: str, caller: Caller, settings: Settings) -> Scenario:
    found = library(settings.scenarios)
    if scenario_id in found.scenarios:
        return found.scenarios[scenario_id]
    broken = "".join(f"\n{problem}" for problem in problems_for(caller, found.problems)[:10])
    raise NotFound(
        f"There is no scenario '{scenario_id}'. These exist: {', '.join(list(found.scenarios)[:50])}."
        + (broken and f" Some files are out of use:{broken}")
    )


def problems_for(caller: Caller, problems: list[str]) -> list[str]:
    """They quote the server's files, so they are for those who might edit them."""
    return problems if caller.is_admin or any(caller.may(Permission.EDIT, each) for each in caller.roles) else []
