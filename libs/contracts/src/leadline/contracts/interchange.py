"""Semantic models from and to other tools: Apache Ossie, and dbt's semantic layer."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, model_validator

from leadline.contracts.access import Permission
from leadline.contracts.modelling import Edit, Revision
from leadline.contracts.operation import Category
from leadline.contracts.wire import InProject, Input

INTERCHANGE = Category("config", service="query")

MAX_IMPORT_FILES = 5000
MAX_IMPORT_LENGTH = 8_000_000
ForeignFormat = Literal["ossie", "dbt"]


class ModelFile(Input):
    name: Annotated[str, Field(min_length=1, max_length=1000, description="What messages call it.")]
    text: str


class ModelImport(Edit):
    files: list[ModelFile] = Field(
        min_length=1,
        max_length=MAX_IMPORT_FILES,
        description="Ossie YAML or JSON, a dbt project's YAML, or its semantic_manifest.json. The content tells which.",
    )

    @model_validator(mode="after")
    def _small_enough(self) -> Self:
        if sum(len(file.text) for file in self.files) > MAX_IMPORT_LENGTH:
            raise ValueError(f"the files may have {MAX_IMPORT_LENGTH:,} characters in all")
        return self


class Omission(BaseModel):
    place: str = Field(description="Where it was, such as `orders.yml: metrics.revenue_growth`.")
    reason: str


class Imported(Revision):
    format: ForeignFormat
    tables: int = Field(description="How many were carried over.")
    metrics: int
    omitted: list[Omission] = Field(description="Everything that was not carried over.")


class Exported(BaseModel):
    file_name: str
    yaml: str = Field(description="An Apache Ossie document.")
    omitted: list[Omission] = Field(description="Everything that other tools will not get from it.")


IMPORT_SEMANTIC_MODEL = INTERCHANGE.declare(
    "import_semantic_model",
    "Add an Apache Ossie or dbt semantic model to the project's, and list what could not be carried over.",
    ModelImport,
    Imported,
    Permission.SET_UP,
    "POST /v1/projects/{project_id}/model/import",
    writes=True,
    dangerous=True,
    timeout=900,
)
EXPORT_SEMANTIC_MODEL = INTERCHANGE.declare(
    "export_semantic_model",
    "Write the semantic model as Apache Ossie, and list what that cannot say.",
    InProject,
    Exported,
    Permission.MANAGE,
    "GET /v1/projects/{project_id}/model/export",
    timeout=120,
)
