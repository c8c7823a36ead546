"""Documents of the tests' own writing."""

import io

import docx
from fpdf import FPDF
from PIL import Image

HANDBOOK = """# Handbook

## Leave

Staff get 23 days of paid leave a year.

## Travel

Hotels are refunded up to 140 euros a night.

## 报销

出租车发票须在三十天内提交给财务部。
"""
LOCKED_WORD = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".ljust(512, b"\0") + "EncryptedPackage".encode("utf-16-le")
"""What marks a docx with a password: it is no archive, but a compound file with a stream of that name."""


def pdf(*pages, password=None):
    """A page that is None is a picture."""
    file = FPDF()
    file.set_font("helvetica")
    for text in pages:
        file.add_page()
        file.image(Image.new("L", (50, 50))) if text is None else file.multi_cell(0, text=text)
    if password:
        file.set_encryption(owner_password=password, user_password=password)
    return bytes(file.output())


def word(heading, *cells):
    file, content = docx.Document(), io.BytesIO()
    file.add_heading(heading)
    for cell, text in zip(file.add_table(1, len(cells)).rows[0].cells, cells, strict=True):
        cell.text = text
    file.save(content)
    return content.getvalue()


def send(api, collection, name, content, **fields):
    return api.post(
        "/v1/knowledge/documents", files={"file": (name, content)}, data={"scenario_id": collection} | fields
    )


async def add(api, collection, name, content, **fields):
    reply = await send(api, collection, name, content, **fields)
    assert reply.status_code == 200, reply.text
    return reply.json()


def search(api, collection, query, **fields):
    return api.call("search_documents", scenario_id=collection, query=query, **fields)


async def sources(api, collection, query, **fields):
    return [each["source"] for each in (await search(api, collection, query, **fields))["references"]]
