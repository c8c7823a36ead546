"""A caller's view of a model, as the catalogue that a DataCenter serves."""

from leadline.contracts.datacenter import MetricsCatalog
from leadline.query.compile.guarded import exposed_columns
from leadline.query.project import Project
from leadline.query.semantic.document import write_document
from leadline.query.semantic.facts import Facts, TableFacts
from leadline.query.semantic.policy import Policy


def catalog_of(project: Project) -> MetricsCatalog:
    """The policy stays here: the client gets only what the key's user may see, with nothing left to enforce."""
    spec = project.model.spec.model_copy(deep=True, update={"region": None})
    if project.policy != Policy():
        # They were written for everyone, and may name other people's values.
        spec.examples = []
    tables = {}
    for name, table in project.model.tables.items():
        own = spec.tables[name]
        own.filters, own.row_filters = [], {}
        if own.first_of:
            own.first_of.filters = []
        for field in (own.dimensions | own.measures).values():
            field.hidden_from = []
        exposed = exposed_columns(table)
        kept = {"columns": [item for item in table.relation.columns if item.name in exposed], "rows": 0}
        kept |= {"unique": [key for key in table.relation.unique if exposed.keys() >= set(key)], "foreign_keys": []}
        fields = {field: project.facts.tables[name].fields[field] for field in own.dimensions | own.measures}
        tables[name] = TableFacts(relation=table.relation.model_copy(update=kept), fields=fields)
    return MetricsCatalog(model=write_document(spec), facts=Facts(tables=tables).model_dump(mode="json")["tables"])
