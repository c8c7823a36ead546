"""The five typed outputs of scenarios. Their descriptions are what a model is told of each field."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

Level = Literal["low", "medium", "high"]
Words = Annotated[str, Field(min_length=1)]
Citations = Annotated[list[int], Field(description="The numbers of the passages that show it.")]
Missing = Annotated[list[Words], Field(description="What you would need to know, and no passage or tool gave.")]


class Issue(BaseModel):
    title: Words
    severity: Level
    quote: str = Field("", description="The words at fault, copied exactly from a passage or the message.")
    problem: Words = Field(description="What is wrong, and which rule says so.")
    suggestion: str = ""
    citations: Citations = []


class Action(BaseModel):
    task: Words
    owner: str = Field("", description="A role or a team.")
    priority: Level = "medium"
    due: str = Field("", description="A date, only as a tool or a passage gives it.")


class Observation(BaseModel):
    text: Words
    citations: Citations = []


class Cause(Observation):
    likelihood: Level


class GeneralAnswer(BaseModel):
    answer: str = Field(description="With a passage's number, as in [2], after each statement that it supports.")
    citations: Citations = []
    missing: Missing = []


class DocumentReviewReport(BaseModel):
    summary: Words
    risk_level: Level
    issues: list[Issue]
    missing_clauses: list[Words] = Field([], description="What such a document should have, and this one lacks.")
    missing: Missing = []


class TicketResponse(BaseModel):
    summary: Words = Field(description="For the support team.")
    category: Words
    priority: Level
    escalate: bool = False
    reply: Words = Field(description="To the customer, ready to send, with no passage numbers.")
    actions: list[Action] = []
    citations: Citations = []
    missing: Missing = []


class QualityReport(BaseModel):
    summary: Words
    risk_level: Level
    observations: list[Observation] = Field(description="What the records show, against the standard.")
    causes: list[Cause] = Field([], description="Possible ones, the likeliest first.")
    actions: list[Action] = []
    missing: Missing = []


class RiskAuditReport(BaseModel):
    summary: Words
    risk_level: Level
    decision: Literal["approve", "review", "reject"] = Field(description="Recommended to whoever decides.")
    issues: list[Issue]
    actions: list[Action] = []
    missing: Missing = []


class PartNotes(BaseModel):
    """Of one part of a document that is too long to be read at once."""

    covers: Words = Field(description="The subjects of this part, in one line.")
    issues: list[Issue]
    facts: list[Observation] = Field(
        [],
        description="In brief, what else the task needs, and the terms and totals that another part could contradict.",
    )


OutputType = Literal[
    "general_answer", "document_review_report", "ticket_response", "quality_report", "risk_audit_report"
]
OUTPUTS: dict[OutputType, type[BaseModel]] = {
    "general_answer": GeneralAnswer,
    "document_review_report": DocumentReviewReport,
    "ticket_response": TicketResponse,
    "quality_report": QualityReport,
    "risk_audit_report": RiskAuditReport,
}
