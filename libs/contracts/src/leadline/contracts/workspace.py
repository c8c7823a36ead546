"""What a team keeps and shares."""

from leadline.contracts.operation import Category
from leadline.contracts.query import Query
from leadline.contracts.records import RecordKind
from leadline.contracts.wire import Input, Title

WORKSPACE = Category("collaboration", service="workspace")


class SavedQuery(Input):
    title: Title
    query: Query


SAVED_QUERIES = RecordKind(WORKSPACE, "saved_query", "saved_queries", SavedQuery)
