import io
from html.parser import HTMLParser

import openpyxl
import pytest
from markdown_it import MarkdownIt

from support.bakery import bakery, card, generate, plan, step
from support.inboxes import mail_inbox, pictures_of, text_of, web_inbox

NASTY = "<script>alert(1)</script><img src=//x.example/a>"
FORMULA = "=HYPERLINK(1)|[a](http://x.example)"


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.sources, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name.endswith(("src", "href")) or name.startswith("on")]

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
async def nasty(stack, admin):
    """With markup in its title, in a table, in a chart's labels and in its findings."""
    project = await bakery(
        stack,
        f"""DELETE FROM orders WHERE region = 'South' AND ordered_at::date = '2025-06-11' AND id % 10 > 1;
            UPDATE orders SET region = CASE region WHEN 'South' THEN '{NASTY}' ELSE '{FORMULA}' END""",
    )
    steps = [step("f", "figures"), step("t", "trend", title=NASTY), step("b", "breakdown", by="region")]
    steps.append({"id": "c", "kind": "cause", "depends_on": ["f", "t", "b"]})
    return await generate(admin, project, plan=plan(*steps, title=f"={NASTY}/\r\nX: y"))


async def download(api, report, format):
    return await api.get(
        f"/v1/projects/{report['project_id']}/reports/{report['id']}/download", params={"format": format}
    )


async def test_the_html_file_has_no_script_no_network_and_keeps_markup_as_text(stack, admin, nasty):
    reply = await download(admin, nasty, "html")

    page = Markup(reply.text)
    assert reply.text == nasty["html_content"] and reply.headers["content-disposition"].startswith("attachment")
    assert "svg" in page.tags and not page.tags & {"script", "img", "link", "iframe", "foreignobject"}
    assert all(source.startswith(("#", stack.url)) for source in page.sources)
    assert NASTY in page.text and "url(http" not in reply.text and "@import" not in reply.text


async def test_markdown_keeps_markup_as_text_and_its_tables_whole(stack, admin, nasty):
    text = (await download(admin, nasty, "md")).text

    html = MarkdownIt().enable("table").render(text)
    page = Markup(html)
    assert not page.tags & {"script", "img"} and all(source.startswith(stack.url) for source in page.sources)
    assert f"<td>{FORMULA}</td>" in html and NASTY in page.text and card(nasty, "revenue")["shown"] in page.text
    assert nasty["results"][0]["sql"] in page.text


async def test_the_workbook_has_numbers_as_numbers_and_no_formula(admin, nasty):
    book = openpyxl.load_workbook(io.BytesIO((await download(admin, nasty, "xlsx")).content))

    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert "f" not in {cell.data_type for cell in cells} and FORMULA in [cell.value for cell in cells]
    assert book["Key figures"]["C2"].value == card(nasty, "revenue")["value"]


async def test_mail_has_each_chart_as_a_picture_and_the_report_attached(admin, nasty):
    async with mail_inbox() as inbox:
        channel = await inbox.channel(admin, nasty["project_id"])
        await admin.call("send_report", project_id=nasty["project_id"], id=nasty["id"], channel_ids=[channel])
        [mail] = await inbox.received(1)

    page, pictures = Markup(text_of(mail, "html")), pictures_of(mail)
    assert {f"cid:{name}" for name in pictures} == set(page.sources) - {nasty["url"]} and len(pictures) == 2
    assert all(picture.startswith(b"\x89PNG") for picture in pictures.values())
    assert "script" not in page.tags and NASTY in page.text and mail["X"] is None
    assert [part.get_content().split() for part in mail.iter_attachments()] == [nasty["html_content"].split()]


async def test_a_report_holds_only_its_owners_rows_and_is_private(stack, admin, plain):
    user = await stack.user({"region": "North"}, **{plain: "viewer"})

    report = await generate(user, plain, "weekly report")

    assert "South" not in str(report)
    assert (await admin.attempt("get_report", project_id=plain, id=report["id"])).status_code == 404
    assert (await download(admin, report, "html")).status_code == 404


async def test_a_sent_report_opens_only_for_those_whose_policy_covers_its_owners(stack, plain):
    owner, wider, other = [
        await stack.user({"region": r}, **{plain: "analyst"}) for r in ("North", ["North", "South"], "South")
    ]
    report = await generate(owner, plain, plan=plan())
    async with web_inbox() as inbox:
        await owner.call(
            "send_report", project_id=plain, id=report["id"], channel_ids=[await inbox.channel(owner, plain)]
        )
        await inbox.received(1)
    await stack.admin.call("update_user", user_id=owner.user_id, attributes={"region": "South"})

    for user, status in ((wider, 200), (other, 403), (owner, 403)):
        for operation in ("get_report", "get_report_status", "export_report"):
            assert (await user.attempt(operation, project_id=plain, id=report["id"])).status_code == status
        listed = (await user.call("list_reports", project_id=plain))["items"]
        # It is not shared with the others, who need its link, and its owner's policy no longer covers it.
        assert listed == []
    assert report["id"] in [each["id"] for each in (await stack.admin.call("list_reports", project_id=plain))["items"]]
    assert (await wider.attempt("delete_report", project_id=plain, id=report["id"])).status_code == 404
