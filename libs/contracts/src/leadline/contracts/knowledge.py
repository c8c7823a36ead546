"""Documents in named collections, and the search for passages in them."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from pydantic import BaseModel, Field

from leadline.contracts.access import Caller, Permission
from leadline.contracts.errors import ErrorBody, Forbidden
from leadline.contracts.operation import Category
from leadline.contracts.wire import Input, Language, Nothing, Page, Paged, ProjectId, Upload, pattern

KNOWLEDGE = Category("knowledge", service="knowledge", tools=False)

MAX_DOCUMENT_BYTES = 50 * 2**20
DOCUMENT_TOO_LARGE = "The file is too large: a document can have 50 MiB. Split it, or save it without its pictures."
DOCUMENT_KINDS = {
    ".pdf": "pdf",
    ".docx": "docx",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".txt": "text",
}

CollectionName = Annotated[
    str,
    Field(
        pattern=pattern(r"^\w[\w.-]{0,99}$", "be up to 100 letters, digits or _ . - with no spaces"),
        description="The name of a collection of documents.",
    ),
]


def require_uploader(caller: Caller) -> None:
    caller.require(Permission.SIGNED_IN)
    if not (caller.is_admin or any(caller.may(Permission.EDIT, project) for project in caller.roles)):
        raise Forbidden("Adding documents needs the analyst role in some project. Ask a project's admin.")


class Sharing(Input):
    """With neither, only its owner finds a document."""

    project_id: ProjectId | None = Field(None, description="This project's members find it too.")
    everyone: bool = Field(False, description="Every user finds it. Only an administrator can choose this.")


class DocumentOptions(Sharing):
    scenario_id: CollectionName
    replaces: UUID | None = Field(None, description="The document that this is a new version of. Its sharing stays.")
    language: Language = Field("en", description="Of notes, and of errors about the file.")


class DocumentForm(DocumentOptions):
    wait: bool = Field(True, description="If false, the reply comes at once, and is an ingestion to follow.")


class NewDocument(DocumentOptions):
    upload: Upload


class Document(BaseModel):
    id: UUID
    scenario_id: str
    name: str
    size: int
    pages: int | None
    chunks: int
    owner_id: str
    project_id: str | None
    everyone: bool
    may_edit: bool
    embedding_model: str | None = Field(description="With none, only keywords find it, until a model can be had.")
    notes: list[str]
    created_at: datetime
    updated_at: datetime


class Ingestion(BaseModel):
    """A file on its way to being a document."""

    id: UUID
    document_id: UUID
    name: str
    stage: Literal["queued", "reading", "embedding", "done", "failed"]
    progress: float = Field(description="The share of its chunks that are embedded.")
    error: ErrorBody | None


class FileToRead(Input):
    upload: Upload
    language: Language = "en"


class FileText(BaseModel):
    text: str
    notes: list[str]


class OfIngestion(Input):
    ingestion_id: UUID


class OfDocument(Input):
    document_id: UUID


class SharingChange(OfDocument, Sharing):
    pass


class OfCollection(Paged):
    scenario_id: CollectionName


class ChunksWanted(OfDocument, Paged):
    limit: int = Field(5, ge=1, le=500)


class Collection(BaseModel):
    scenario_id: str
    documents: int


class Collections(BaseModel):
    items: list[Collection]


class Chunk(BaseModel):
    chunk_id: int = Field(description="Never used again, even by a new version of the document.")
    document_id: UUID
    number: int = Field(description="Its place in the document, from 1.")
    source: str = Field(description="The document's name.")
    page: int | None = Field(description="In a PDF, from 1.")
    heading: str = Field(description="The headings that it stands under.")
    content: str


class Reference(Chunk):
    score: float = Field(description="From 0 to 1. It orders the passages of one search, and says no more.")
    relevant: bool = Field(description="Whether it matches the question well, and not merely best.")


class Search(Input):
    private = {"query"}

    scenario_id: CollectionName
    query: str = Field(min_length=1, max_length=10_000)
    top_k: int = Field(5, ge=1, le=100)
    document_ids: list[UUID] | None = Field(None, max_length=1000, description="Search only these.")
    project_id: ProjectId | None = Field(None, description="Leave out those that are shared with another project.")
    language: Language | None = Field(None, description="Of the notes. By default, the query's.")


class Findings(BaseModel):
    found: bool = Field(description="False if no passage is relevant. The references are then only the nearest.")
    mode: Literal["hybrid", "keyword"]
    notes: list[str]
    references: list[Reference]


_ONE = "/v1/knowledge/documents/{document_id}"

ADD_DOCUMENT = KNOWLEDGE.declare(
    "add_document",
    "Queue an uploaded file to become a document.",
    NewDocument,
    Ingestion,
    Permission.SIGNED_IN,
    writes=True,
    timeout=60,
)
EXTRACT_TEXT = KNOWLEDGE.declare(
    "extract_text",
    "Give the text of an uploaded file, and store nothing.",
    FileToRead,
    FileText,
    Permission.SIGNED_IN,
    audited=False,
    timeout=330,
)
AWAIT_DOCUMENT = KNOWLEDGE.declare(
    "await_document",
    "Wait for an ingestion of yours, and give its document or its error.",
    OfIngestion,
    Document,
    Permission.SIGNED_IN,
    audited=False,
    timeout=3600,
)
LIST_INGESTIONS = KNOWLEDGE.declare(
    "list_ingestions",
    "List your uploads of the last day to a collection, newest first, with their progress.",
    OfCollection,
    Page[Ingestion],
    Permission.SIGNED_IN,
    "GET /v1/knowledge/ingestions",
    audited=False,
)
LIST_COLLECTIONS = KNOWLEDGE.declare(
    "list_collections",
    "Name the collections of documents in the knowledge base.",
    Nothing,
    Collections,
    Permission.SIGNED_IN,
    "GET /v1/knowledge/collections",
    tool=True,
)
LIST_DOCUMENTS = KNOWLEDGE.declare(
    "list_documents",
    "List the documents of a collection, newest first.",
    OfCollection,
    Page[Document],
    Permission.SIGNED_IN,
    "GET /v1/knowledge/documents",
)
GET_DOCUMENT = KNOWLEDGE.declare(
    "get_document", "Describe a document.", OfDocument, Document, Permission.SIGNED_IN, f"GET {_ONE}"
)
READ_DOCUMENT = KNOWLEDGE.declare(
    "read_document",
    "Read a document's chunks in order.",
    ChunksWanted,
    Page[Chunk],
    Permission.SIGNED_IN,
    f"GET {_ONE}/chunks",
    tool=True,
)
SHARE_DOCUMENT = KNOWLEDGE.declare(
    "share_document",
    "Set who else finds a document.",
    SharingChange,
    Document,
    Permission.SIGNED_IN,
    f"PUT {_ONE}/sharing",
    writes=True,
    dangerous=True,
)
DELETE_DOCUMENT = KNOWLEDGE.declare(
    "delete_document",
    "Delete a document, with its text.",
    OfDocument,
    Nothing,
    Permission.SIGNED_IN,
    f"DELETE {_ONE}",
    writes=True,
    dangerous=True,
    timeout=60,
)
SEARCH_DOCUMENTS = KNOWLEDGE.declare(
    "search_documents",
    "Search the knowledge base for passages of documents: a policy, handbook, manual, procedure or contract. "
    "An unknown collection gets the names of those that exist.",
    Search,
    Findings,
    Permission.SIGNED_IN,
    "POST /v1/knowledge/search",
    tool=True,
    timeout=60,
)
