"""Anything that a member of a project has made and can share: finding it, tagging it and sharing it."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from pydantic import BaseModel, Field, StringConstraints

from leadline.contracts.access import Permission, Right
from leadline.contracts.grants import Grants
from leadline.contracts.operation import Category
from leadline.contracts.records import OfRecord
from leadline.contracts.wire import InProject, Title

RESOURCES = Category("collaboration", service="workspace")

Kind = Literal[
    "dashboard",
    "analysis",
    "filter_template",
    "saved_query",
    "segment",
    "report",
    "report_template",
    "subscription",
    "alert_rule",
]
SERVICE_OF: dict[Kind, str] = {
    "dashboard": "workspace",
    "analysis": "workspace",
    "filter_template": "workspace",
    "saved_query": "workspace",
    "segment": "query",
    "report": "report",
    "report_template": "report",
    "subscription": "report",
    "alert_rule": "watcher",
}
Tag = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, min_length=1, max_length=50)]


class Resource(BaseModel):
    kind: Kind
    id: UUID
    title: str
    owner_id: str
    right: Right = Field(description="Yours.")
    grants: Grants
    tags: list[str]
    created_at: datetime


class Resources(BaseModel):
    items: list[Resource]
    next_before: datetime | None = Field(None, description="As `before`, it gives the next page.")
    unavailable: list[Kind] = Field([], description="The kinds that could not be searched just now.")


class ResourceSearch(InProject):
    text: Title | None = Field(None, description="Words that its title or its tags must all contain.")
    kind: Kind | None = None
    tag: Tag | None = None
    space: UUID | None = None
    id: UUID | None = None
    before: datetime | None = None
    limit: int = Field(50, ge=1, le=200)


class OfResource(OfRecord):
    kind: Kind


class Tagging(OfResource):
    add: list[Tag] = Field([], max_length=20)
    remove: list[Tag] = Field([], max_length=20)


class Regranting(OfResource):
    grants: Grants = Field(description="All of them: any that is left out is taken away.")
    before: Grants = Field(description="Those that you read. If they have changed since, it is a conflict.")


class TagCounts(BaseModel):
    tags: dict[str, int]


class Holder:
    """What each service that holds resources answers, for the workspace."""

    def __init__(self, service: str) -> None:
        self.category = Category("collaboration", service)
        declare, view, edit = self.category.declare, Permission.VIEW, Permission.EDIT
        self.search = declare(f"search_{service}_resources", "Search.", ResourceSearch, Resources, view, audited=False)
        self.count_tags = declare(f"count_{service}_tags", "Count tags.", InProject, TagCounts, view, audited=False)
        self.tag = declare(f"tag_{service}_resource", "Tag one.", Tagging, Resource, edit, writes=True)
        self.share = declare(f"share_{service}_resource", "Share one.", Regranting, Resource, edit, writes=True)


HOLDERS = {service: Holder(service) for service in dict.fromkeys(SERVICE_OF.values())}
_MANY = "/v1/projects/{project_id}/resources"

SEARCH_RESOURCES = RESOURCES.declare(
    "search_resources",
    "Find dashboards, reports, alert rules, segments, saved analyses and the like, by title or tag.",
    ResourceSearch,
    Resources,
    Permission.VIEW,
    f"GET {_MANY}",
    audited=False,
)
LIST_TAGS = RESOURCES.declare(
    "list_tags",
    "List the tags of the resources that you can see, each with its count.",
    InProject,
    TagCounts,
    Permission.VIEW,
    "GET /v1/projects/{project_id}/tags",
    audited=False,
)
TAG_RESOURCE = RESOURCES.declare(
    "tag_resource",
    "Add tags to a dashboard, a report or any other resource, or take them off.",
    Tagging,
    Resource,
    Permission.EDIT,
    f"POST {_MANY}/{{kind}}/{{id}}/tags",
    writes=True,
)
SHARE_RESOURCE = RESOURCES.declare(
    "share_resource",
    "Set the users, groups and space with which a dashboard, a report or any other resource is shared.",
    Regranting,
    Resource,
    Permission.EDIT,
    f"PUT {_MANY}/{{kind}}/{{id}}/grants",
    writes=True,
    dangerous=True,
)
