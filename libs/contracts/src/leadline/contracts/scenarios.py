"""Scenarios: assistants that one YAML file defines, what they return, and the log of their runs."""

from datetime import datetime
from typing import Annotated, Literal, Self
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, JsonValue, model_validator

from leadline.contracts.access import Permission
from leadline.contracts.operation import Category
from leadline.contracts.outputs import OutputType
from leadline.contracts.wire import Input, Language, Page, Paged, ProjectId, UserId, pattern

SCENARIOS = Category("scenarios", service="supervisor", tools=False)

ANALYTICS = "analytics"
"""The scenario of a message that names none."""

ScenarioId = Annotated[
    str, Field(pattern=pattern(r"^\w[\w.-]{0,99}$", "be up to 100 letters, digits or _ . - with no spaces"))
]
AdapterName = Literal["native", "openai_agents", "langgraph", "dify"]
Line = Annotated[str, Field(max_length=4000)]


class _Section(Input):
    @model_validator(mode="before")
    @classmethod
    def _blank_is_unsaid(cls, fields: object) -> object:
        """But for `rag:`, which by itself asks for a search."""
        if not isinstance(fields, dict):
            return fields
        return {
            key: {} if value is None else value for key, value in fields.items() if value is not None or key == "rag"
        }


class Agent(_Section):
    role: Line = ""
    goal: Line = ""
    system_prompt: Annotated[str, Field(max_length=20_000)] = ""
    instructions: list[Line] = Field([], max_length=100)
    kind: Literal["assistant", "analyst"] = Field(
        "assistant", description="An analyst tries the parser first, has every tool and the memory, and writes prose."
    )
    adapter: AdapterName = "native"


class Rag(_Section):
    enabled: bool = True
    collection: (
        Annotated[str, Field(pattern=pattern(r"^(\{project\}|\w)[\w.-]{0,99}$", "be letters, digits or _ . -"))] | None
    ) = Field(None, description="Searched beside the scenario's own. It may begin with `{project}`.")
    top_k: int = Field(5, ge=1, le=50)
    whole_documents: bool | None = Field(None, description="By default, only for a `document_review_report`.")


class Output(_Section):
    model_config = ConfigDict(serialize_by_alias=True)

    type: OutputType | None = None
    json_schema: dict[str, JsonValue] | None = Field(None, alias="schema")

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if (self.type is None) == (self.json_schema is None):
            raise ValueError("give exactly one of type and schema")
        return self


class Audit(_Section):
    enabled: bool = True
    log_retrieval: bool = True
    log_tool_calls: bool = True


class Wording(_Section):
    name: Line = ""
    description: Line = ""
    examples: list[Line] = Field([], max_length=20)


class Scenario(Wording):
    id: ScenarioId
    translations: dict[Language, Wording] = {}
    examples_project: ProjectId | None = Field(None, description="The project in which the examples work.")
    agent: Agent = Agent()
    rag: Rag = Rag(enabled=False)
    tools: list[Line] = Field([], max_length=50)
    output: Output = Output(type="general_answer")
    audit: Audit = Audit()

    def worded(self, language: Language) -> Wording:
        own = self.translations.get(language, self)
        return Wording(
            name=own.name or self.name or self.id,
            description=own.description or self.description,
            examples=own.examples or self.examples,
        )

    @property
    def is_an_analyst(self) -> bool:
        return self.agent.kind == "analyst"

    @property
    def reads_whole_documents(self) -> bool:
        is_a_review = self.output.type == "document_review_report"
        return self.rag.enabled and (is_a_review if self.rag.whole_documents is None else self.rag.whole_documents)

    @property
    def needs_a_model(self) -> bool:
        """One that only answers from documents can give passages instead."""
        only_retrieves = self.rag.enabled and not (self.reads_whole_documents or self.tools)
        return not (self.is_an_analyst or (only_retrieves and self.output.type == "general_answer"))

    def collections(self, project_id: str) -> list[str]:
        shared = (self.rag.collection or self.id).replace("{project}", project_id)[:100]
        return list(dict.fromkeys((self.id, shared))) if self.rag.enabled else []


class Retrieved(BaseModel):
    citation: int = Field(description="The number by which the answer cites it.")
    source: str
    page: int | None = None
    heading: str = ""
    score: float | None = Field(None, description="Only of what a search found.")
    document_id: UUID | None = None
    chunk_id: int | None = None
    cited: bool = False


class Excerpt(Retrieved):
    content: str


class ToolCallRecord(BaseModel):
    tool_name: str
    success: bool
    arguments: dict[str, JsonValue]
    result: dict[str, JsonValue] = Field({}, description="In brief. Whole query results are in `results`.")
    error: str = ""


class AgentResult(BaseModel):
    status: Literal["success", "needs_clarification", "needs_confirmation", "error"] = "success"
    answer: str = ""
    structured_output: dict[str, JsonValue] = {}
    output_type: OutputType | None = Field(None, description="Of `structured_output`, unless it has its own schema.")
    references: list[Excerpt] = []
    tool_calls: list[ToolCallRecord] = []
    raw_output: str = Field("", description="The model's answer as it wrote it, before any check.")
    model_name: str = ""
    latency_ms: int = 0
    error: str = ""
    notes: list[str] = Field([], description="What a scenario's run covered, could not use, or left out.")


class ScenariosWanted(Input):
    project_id: ProjectId | None = Field(None, description="Fills in `{project}` in the names of collections.")
    language: Language = "en"


class ScenarioInfo(BaseModel):
    id: str
    name: str
    description: str
    examples: list[str]
    examples_project: str | None
    kind: str
    adapter: AdapterName
    collections: list[str]
    reads_whole_documents: bool
    needs_a_model: bool
    tools: list[str]
    output_type: OutputType | None = Field(description="None for a schema of its own.")
    audited: bool


class Scenarios(BaseModel):
    items: list[ScenarioInfo]
    problems: list[str] = Field(description="Of files that are out of use, each with its line.")


class RunsWanted(Paged):
    scenario_id: ScenarioId | None = None
    user_id: UserId | None = None
    status: Literal["success", "needs_clarification", "needs_confirmation", "error"] | None = None


class OfRun(Input):
    turn_id: UUID


class RunInfo(BaseModel):
    turn_id: UUID
    at: datetime
    scenario_id: str
    user_id: str
    project_id: str
    message: str
    status: str
    error: str
    adapter: str
    model_name: str
    latency_ms: int


class RunRecord(RunInfo):
    answer: str
    structured_output: dict[str, JsonValue]
    raw_output: str
    refusals: list[str] = Field(description="Why a reply of the model's, or a part of one, was not accepted.")
    retrieval: list[Retrieved] | None = Field(description="None where the scenario does not log it.")
    tool_calls: list[ToolCallRecord] | None = Field(description="None where the scenario does not log them.")
    trace_id: str
    document_ids: list[UUID] = Field(description="Of the documents that its model was shown, or that it quoted.")
    withheld: bool = Field(False, description="Whether its content is left out, since you cannot read one of those.")


LIST_SCENARIOS = SCENARIOS.declare(
    "list_scenarios",
    "List the scenarios, and what is wrong with any file that could not be read.",
    ScenariosWanted,
    Scenarios,
    Permission.SIGNED_IN,
    "GET /v1/scenarios",
    audited=False,
)
LIST_RUNS = SCENARIOS.declare(
    "list_scenario_runs",
    "List the logged runs of scenarios, newest first: your own, or for an administrator everyone's.",
    RunsWanted,
    Page[RunInfo],
    Permission.SIGNED_IN,
    "GET /v1/scenario-runs",
    unscoped=True,
)
GET_RUN = SCENARIOS.declare(
    "get_scenario_run",
    "Read one run in the log of scenarios.",
    OfRun,
    RunRecord,
    Permission.SIGNED_IN,
    "GET /v1/scenario-runs/{turn_id}",
    unscoped=True,
)
