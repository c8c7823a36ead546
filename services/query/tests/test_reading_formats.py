import asyncio
import io
import json
import random
import re
import struct
import sys
import zipfile
from datetime import date, datetime, time
from pathlib import Path

import duckdb
import psutil
import pytest

from leadline.analysis.language import read_words
from leadline.contracts.errors import InvalidFile, TooLarge
from leadline.contracts.files import ReadOptions
from leadline.query.files.reading import reader
from support.reading import end_idle_readers, read, workbook

SALES = [["shop", "amount"], ["Oslo", 1], ["Lima", 2]]
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
SHEET = "xl/worksheets/sheet1.xml"


@pytest.mark.parametrize(
    ("encoding", "city"),
    [
        *[(encoding, "北京") for encoding in ("gbk", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")],
        ("big5", "臺北市信義區"),
        ("cp932", "さいたま"),
        ("cp1252", "São Paulo"),
        ("cp1252", "£3 shop"),
        ("cp1251", "Москва"),
    ],
)
@pytest.mark.parametrize("before", [0, 30_000])
async def test_an_encoding_is_told_from_one_word_wherever_it_stands(encoding, city, before):
    result = await read(("id,city\n" + "1,Oslo\n" * before + f"2,{city}\n").encode(encoding))

    assert (list(result.types), result["city"][-1]) == (["id", "city"], city)


async def test_bytes_that_do_not_decode_are_named_by_line():
    with pytest.raises(InvalidFile, match=r"line 3: this is not valid utf-8.*--encoding"):
        await read(b"a,b\n1,2\n3,\xff\n", encoding="utf8")


async def test_a_workbook_gives_what_excel_shows():
    rows = [
        [],
        [None, "Report"],
        [None, "code", "amount", "fuel", "day", "at", "clock", "ok", "order_id"],
        [None, "007", 0.1 + 0.2, 2.572, date(2024, 3, 4), datetime(2024, 3, 4, 10, 5), time(9, 30), True, 17850.0],
        [None, "two\nlines", "#DIV/0!", "1.234,5", "5/3/2024", None, None, False, 3],
        [None, "Total", 0.3],
    ]

    result = await read(workbook(Data=rows), date_order="day_first")

    assert result.rows == [
        ["007", "0.3", "2.572", "2024-03-04", "2024-03-04 10:05:00", "09:30:00", "true", "17850"],
        ["two\nlines", "", "1234.5", "2024-03-05", "", "", "false", "3"],
    ]
    assert result.aside == [(2, "above the header"), (6, "a total")]
    assert "“#DIV/0!” (f1.csv, sheet Data, line 5)" in result.notes


async def test_merged_labels_fill_their_rows_and_merged_amounts_do_not():
    rows = [
        ["Order no", "Shop", "Amount", None, "Freight"],
        [None, None, "Net", "Tax"],
        [7, "Oslo", 10, 1, 5],
        [None, None, 20, 2],
        [8, "Lima", 30, 3, 6],
    ]

    def merge(book):
        for cells in ("A1:A2", "B1:B2", "C1:D1", "E1:E2", "A3:A4", "B3:B4", "E3:E4"):
            book["Data"].merge_cells(cells)

    result = await read(workbook(merge, Data=rows))

    assert list(result.types) == ["Order no", "Shop", "Amount Net", "Amount Tax", "Freight"]
    assert result.rows[:2] == [["7", "Oslo", "10", "1", "5"], ["7", "Oslo", "20", "2", ""]]


async def test_sheets_without_a_visible_table_are_skipped_with_a_note():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    book = workbook(hide, Notes=[["About"], ["Ask Ann"]], Jan=SALES, Blank=[], Old=SALES, Feb=SALES)

    result, chosen = await read(book), await read(book, sheets=["old"])

    assert [part.sheet for part in result.parts + chosen.parts] == ["Jan", "Feb", "Old"]
    assert all(f"sheet {name}" in result.notes for name in ("Notes", "Blank", "Old"))
    with pytest.raises(InvalidFile, match="--sheet names Mar"):
        await read(book, sheets=["Jan", "Mar"])


async def test_formulas_without_results_are_noted():
    assert "without their results" in (await read(workbook(Data=[*SALES, ["Rome", "=B2+B3"]]))).notes


async def test_parquet_keeps_its_types(tmp_path):
    duckdb.sql("""SELECT '007' AS code, '2024-01-02' AS label, 18446744073709551615::ubigint AS big,
        9223372036854775807 AS long, 12345678901234567890.123::decimal(38, 3) AS exact, 2.572::double AS fuel,
        'nan'::double AS gap, 17850::double AS user_id, timestamp '2024-01-02' AS at,
        timestamptz '2024-01-02 10:00+08' AS zoned, {'k': [1, 2]} AS nested""").write_parquet(str(tmp_path / "p"))

    result = await read((tmp_path / "p").read_bytes(), conventions={"decimal": "comma"})

    assert list(zip(result.types.values(), result.rows[0], strict=True)) == [
        ("text", "007"),
        ("text", "2024-01-02"),
        ("number", "18446744073709551615"),
        ("integer", "9223372036854775807"),
        ("number", "12345678901234567890.123"),
        ("number", "2.572"),
        ("number", ""),
        ("integer", "17850"),
        ("timestamp", "2024-01-02 00:00:00"),
        ("timestamptz", "2024-01-02 02:00:00+00"),
        ("text", '{"k":[1,2]}'),
    ]


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def bomb(stated=None):
    with zipfile.ZipFile(io.BytesIO(workbook(Data=SALES))) as book:
        members = {name: book.read(name) for name in book.namelist()}
    members[SHEET] += b" " * 30_000_000
    true = struct.pack("<I", len(members[SHEET]))
    return zipped(members).replace(true, struct.pack("<I", stated) if stated else true)


PROSE = """It was late when the train came in, and nobody had waited.
The porter, who had seen it all before, said nothing at all about it.

We walked to the town in the rain and found the inn shut.
"""
REFUSED = {
    "empty": (lambda: b" \n", InvalidFile, "is empty"),
    "png": (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + random.Random(1).randbytes(300), InvalidFile, "no table"),
    "pdf": (lambda: b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\n", InvalidFile, "no table"),
    "noise": (lambda: random.Random(1).randbytes(5000), InvalidFile, "no table"),
    "docx": (lambda: zipped({"word/document.xml": "<w/>"}), InvalidFile, "no table"),
    "json": (lambda: json.dumps([{"a": 1, "b": 2}] * 3, indent=1), InvalidFile, "no table"),
    "json lines": (lambda: '{"a": 1, "b": 2}\n' * 3, InvalidFile, "no table"),
    "html": (lambda: "<!DOCTYPE html>\n<html><p>a, b</p></html>", InvalidFile, "no table"),
    "prose": (lambda: PROSE, InvalidFile, "no table"),
    "cut workbook": (lambda: workbook(Data=SALES)[:2000], InvalidFile, "damaged"),
    "cut parquet": (lambda: b"PAR1\x15" + bytes(100), InvalidFile, "damaged"),
    "encrypted": (lambda: OLE + "EncryptedPackage".encode("utf-16-le"), InvalidFile, "password"),
    "cut xls": (lambda: OLE, InvalidFile, "damaged"),
    "bomb": (bomb, TooLarge, "unpacks to more"),
    "lying bomb": (lambda: bomb(stated=900), TooLarge, "unpacks to more"),
    "far cell": (lambda: workbook(lambda book: book["S"].cell(10**6, 16_000, 1), S=SALES), TooLarge, "stray cell"),
    "columns": (lambda: ",".join(f"c{n}" for n in range(1001)), TooLarge, "1,000 columns"),
    "cell": (lambda: "a,b\n1,2\n3," + "x" * 1_000_001, TooLarge, "line 3: a cell is longer"),
}


@pytest.mark.parametrize("name", REFUSED)
async def test_what_is_no_table_or_past_a_limit_is_refused(name):
    make, error, cause = REFUSED[name]

    with pytest.raises(error, match=f"f1.csv.*{cause}"):
        await read(make())


@pytest.mark.parametrize("options", [{"encoding": "rot13"}, {"delimiter": "ab"}, {"types": {"nope": "text"}}])
async def test_a_wrong_option_is_named(options):
    with pytest.raises(InvalidFile, match=f"--{next(iter(options)).removesuffix('s')}"):
        await read("a,b\n1,2\n", **options)


async def test_cancelling_amid_the_rows_ends_the_child(tmp_path):
    (tmp_path / "f").write_text("a,b\n" + "some text,2\n" * 800_000)
    streaming = asyncio.Event()
    await end_idle_readers()

    async def load():
        async with reader.reading(tmp_path, ReadOptions(), "en") as files:
            parts, _ = await files.open([("f", tmp_path / "f")])
            async for _ in files.rows(await files.type(parts, [], {}), 1):
                streaming.set()
                await asyncio.Future()

    task = asyncio.create_task(load())
    await streaming.wait()
    (child,) = (child for child in psutil.Process().children() if "reading.worker" in " ".join(child.cmdline()))
    task.cancel()
    await asyncio.wait([task])

    assert not child.is_running()


async def test_the_service_imports_no_file_library():
    check = f"import sys, {reader.__name__}; sys.exit(bool({{'duckdb', 'python_calamine'}} & set(sys.modules)))"

    assert await (await asyncio.create_subprocess_exec(sys.executable, "-c", check)).wait() == 0


def test_both_languages_have_the_same_sentences_and_blanks():
    folder = Path(reader.__file__).parent / "text"
    en, zh = (
        {key: set(re.findall("{.*?}", text)) for key, text in read_words(folder / f"{language}.yaml").items()}
        for language in ("en", "zh")
    )

    assert en == zh
