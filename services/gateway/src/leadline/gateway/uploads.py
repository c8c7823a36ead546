"""Multipart forms: their files go into the object store, and their other fields become an operation's input."""

from typing import Any
from uuid import uuid4

import pydantic_core
from fastapi import FastAPI, Request, Response
from pydantic import ValidationError
from starlette.datastructures import FormData, UploadFile
from starlette.types import Message

from leadline.contracts import knowledge
from leadline.contracts.errors import InvalidInput, TooLarge
from leadline.contracts.files import LOAD_FILES, LoadOptions, LoadRequest
from leadline.contracts.limits import MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES, UPLOAD_TOO_LARGE
from leadline.contracts.wire import InProject, Upload, encode
from leadline.gateway.replies import json_reply
from leadline.gateway.requests import authenticate, idempotency_key
from leadline.runtime.bus import Bus
from leadline.runtime.patience import call_patiently

PATH = "/v1/projects/{project_id}/files"
DOCUMENTS_PATH = "/v1/knowledge/documents"
_LISTS = ("sheets", "key", "empty")
_FORM = 2**22
"""Room for the form around the files."""


def add_routes(app: FastAPI, bus: Bus) -> None:
    @app.post(PATH)
    async def upload_files(request: Request) -> Response:
        caller, key = await authenticate(bus, request), idempotency_key(request) or uuid4().hex
        try:
            project = InProject.model_validate(request.path_params)
            caller.require(LOAD_FILES.permission, project.project_id)
            async with _limited(request, MAX_UPLOAD_BYTES, UPLOAD_TOO_LARGE).form(max_files=MAX_UPLOAD_FILES) as form:
                options, files = LoadOptions.model_validate(_fields(form)), _files(form)
                # The same ids for a repeated request, which is then known for one.
                named = [(LOAD_FILES.call_id(caller.user_id, f"{key} {at}"), file) for at, file in enumerate(files)]
                for upload_id, file in named:
                    Upload(id=upload_id, name=file.filename or "", digest="")
                store = bus.uploads(caller.user_id)
                uploads = [await store.put(upload_id, file.filename or "", file.file) for upload_id, file in named]
        except ValidationError as error:
            raise InvalidInput.of(error) from None
        load = LoadRequest(**dict(options), project_id=project.project_id, uploads=uploads)
        return json_reply(await bus.call_json(LOAD_FILES, encode(load), caller, key=key))

    @app.post(DOCUMENTS_PATH)
    async def upload_document(request: Request) -> Response:
        caller, key = await authenticate(bus, request), idempotency_key(request) or uuid4().hex
        knowledge.require_uploader(caller)
        try:
            async with _limited(request, knowledge.MAX_DOCUMENT_BYTES, knowledge.DOCUMENT_TOO_LARGE).form() as form:
                options, [file, *others] = knowledge.DocumentForm.model_validate(_fields(form)), _files(form)
                if others:
                    raise InvalidInput("Send one document in each request.")
                if (file.size or 0) > knowledge.MAX_DOCUMENT_BYTES:
                    raise TooLarge(knowledge.DOCUMENT_TOO_LARGE)
                named = Upload(
                    id=knowledge.ADD_DOCUMENT.call_id(caller.user_id, key), name=file.filename or "", digest=""
                )
                upload = await bus.uploads(caller.user_id).put(named.id, named.name, file.file)
        except ValidationError as error:
            raise InvalidInput.of(error) from None
        new = knowledge.NewDocument(**options.model_dump(exclude={"wait"}), upload=upload)
        ingestion = await call_patiently(bus, knowledge.ADD_DOCUMENT, new, caller, key)
        if not options.wait:
            return json_reply(encode(ingestion))
        which = knowledge.OfIngestion(ingestion_id=ingestion.id)
        return json_reply(encode(await call_patiently(bus, knowledge.AWAIT_DOCUMENT, which, caller)))


def _limited(request: Request, most: int, refusal: str) -> Request:
    most += _FORM
    if int(request.headers.get("content-length") or 0) > most:
        raise TooLarge(refusal)
    received = 0

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > most:
            raise TooLarge(refusal)
        return message

    return Request(request.scope, receive)


def _files(form: FormData) -> list[UploadFile]:
    if not (files := [value for _, value in form.multi_items() if isinstance(value, UploadFile)]):
        raise InvalidInput("Send a multipart form with one or more `file` parts, as `curl -F file=@sales.csv` does.")
    return files


def _fields(form: FormData) -> dict[str, Any]:
    """Each option as a field of its own, or several as JSON in `options`."""
    texts = {name: value for name, value in form.items() if isinstance(value, str)}
    try:
        together = pydantic_core.from_json(texts.pop("options", "{}"))
    except ValueError:
        together = None
    if not isinstance(together, dict):
        raise InvalidInput("The `options` field must be a JSON object.")
    return together | texts | {name: form.getlist(name) for name in _LISTS if name in texts}
