import re

import pytest
from pydantic import ValidationError

from leadline.contracts.access import Permission
from leadline.contracts.data import QUERY_DATA, NewSource
from leadline.contracts.errors import NotUnderstood
from leadline.contracts.registry import OPERATIONS
from leadline.contracts.wire import encode


@pytest.mark.parametrize("operation", OPERATIONS.values(), ids=OPERATIONS)
def test_an_operation_is_declared_consistently(operation):
    fields = operation.input.model_fields
    assert re.fullmatch(r"[a-z_]{1,64}", operation.tool_schema()["function"]["name"])
    assert operation.writes or not operation.dangerous
    if operation.permission in (Permission.VIEW, Permission.EDIT, Permission.MANAGE):
        assert fields.get("project_id", fields.get("game_id")).is_required()
    if operation.route:
        assert operation.permission not in (Permission.SERVICE, Permission.PUBLIC)
        assert set(operation.route.parameters) <= fields.keys()
        assert not (operation.writes and operation.route.method == "GET")


def test_a_tool_schema_hides_what_code_supplies():
    parameters = QUERY_DATA.tool_schema(frozenset({"project_id"}))["function"]["parameters"]

    assert "query" in parameters["properties"]
    assert "project_id" not in [*parameters["properties"], *parameters["required"]]


def test_a_secret_shows_only_on_the_wire():
    source = NewSource(project_id="p", dsn="postgresql://u:hunter2@h/d")

    assert "hunter2" not in f"{source!r} {source.model_dump_json()} {source.model_dump()}"
    assert b"hunter2" in encode(source)


def test_text_that_postgresql_cannot_store_is_refused():
    with pytest.raises(ValidationError, match="NUL"):
        NewSource(project_id="p", dsn="x", schemas=["a\0b"])


def test_an_error_keeps_its_kind_and_details_across_the_wire():
    error = NotUnderstood("What?", suggestions=["this"]).body().to_error()

    assert (type(error), error.message, error.details) == (NotUnderstood, "What?", {"suggestions": ["this"]})
