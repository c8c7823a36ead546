import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from uuid import uuid4

import pytest
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from leadline.contracts.messages import Attachment
from support.inboxes import mail_inbox, pictures_of, text_of

CHART = {
    "width": 300,
    "height": 100,
    "autosize": "none",
    "padding": 0,
    "data": {"values": [{"region": "华东", "sales": 3}]},
    "mark": "bar",
    "encoding": {"y": {"field": "region"}, "x": {"field": "sales", "type": "quantitative"}},
}
PASSWORD = "p/ss word"


@pytest.fixture
def tls(tmp_path):
    """A server's context, whose certificate for 127.0.0.1 is in `tls.file`."""
    key, name, now = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=x"), datetime.now(UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.file = tmp_path / "server.pem"
    context.file.write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem) + private)
    context.load_cert_chain(context.file)
    return context


def accounts(logins):
    def check(server, session, envelope, mechanism, login):
        logins.append(login.password.decode())
        return AuthResult(success=login.password.decode() == PASSWORD, handled=False)

    return {"authenticator": check, "auth_require_tls": False}


def with_login(inbox, scheme="smtp", password="p%2Fss%20word"):
    return f"{scheme}://ann%40example.com:{password}@127.0.0.1:{inbox.port}"


async def test_a_mail_has_text_html_inline_charts_and_attachments(ann, mailbox):
    message_id, file = uuid4(), Attachment(name="周报.html", media_type="text/html", text="<p>全文</p>")

    entry = await ann.deliver(
        await ann.channel(mailbox),
        id=message_id,
        title="上周运营周报",
        link="https://example.com/r/1",
        html='<p>收入</p><img src="cid:sales"><img src="cid:broken">',
        charts={"sales": CHART, "broken": {"mark": "no such mark"}},
        attachments=[file],
    )

    [mail] = mailbox.items
    assert entry["status"] == "sent"
    assert (mail["Subject"], mail["Message-ID"]) == ("上周运营周报", f"<{message_id}@example.com>")
    assert text_of(mail).splitlines() == ["上周运营周报", "", "By 20%.", "", "https://example.com/r/1"]
    assert text_of(mail, "html").strip() == '<p>收入</p><img src="cid:sales">'
    [(name, png)] = pictures_of(mail).items()
    assert (name, png[1:4], int.from_bytes(png[16:20])) == ("sales", b"PNG", 600)
    assert [(part.get_filename(), part.get_content()) for part in mail.iter_attachments()] == [(file.name, file.text)]


@pytest.mark.parametrize("title", ["Hi\r\nBcc: eve@example.com", "=?utf-8?q?Hi=0D=0ABcc:_eve@example.com?="])
async def test_text_stays_text_in_headers_and_html(ann, mailbox, title):
    await ann.deliver(await ann.channel(mailbox), title=title, lines=["<b>x</b>"], link="javascript:alert(1)")

    [mail] = mailbox.items
    assert (mail["Bcc"], mail.recipients) == (None, ["team@example.com"])
    assert "eve@example.com" in mail["Subject"]
    assert "&lt;b&gt;x" in text_of(mail, "html")
    assert "javascript" not in text_of(mail, "html")


async def test_refusing_some_recipients_is_a_failure_and_a_retry_spares_the_others(ann, mailbox):
    mailbox.refusals = {"b@example.com": "550 No such user"}
    [delivery] = await ann.send(await ann.channel(mailbox, recipients=["a@example.com", "b@example.com"]))

    entry = await ann.outcome(delivery)
    mailbox.refusals = {"b@example.com": "451 Try later"}
    await ann.call("retry_delivery", id=delivery.id)
    waiting = await ann.outcome(delivery, until=lambda entry: "451" in entry["error"])
    mailbox.refusals = {}

    assert (entry["status"], waiting["status"]) == ("failed", "pending")
    assert "1 of 2 recipients: b@example.com (550 No such user)" in entry["error"]
    assert (await ann.outcome(delivery))["status"] == "sent"
    assert [mail.recipients for mail in mailbox.items] == [["a@example.com"], ["b@example.com"]]


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
async def test_a_password_goes_only_over_verified_tls(ann, tls, scheme, monkeypatch):
    logins, options = [], {"ssl" if scheme == "smtps" else "tls_context": tls}
    async with mail_inbox(**options, **accounts(logins)) as inbox:
        right = await ann.channel(inbox, url=with_login(inbox, scheme), sender=None)
        wrong = await ann.channel(inbox, url=with_login(inbox, scheme, "hunter2"))

        assert "certificate" in (await ann.call("test_channel", id=right))["error"]
        assert logins == []
        monkeypatch.setenv("SSL_CERT_FILE", str(tls.file))
        assert (await ann.deliver(right))["status"] == "sent"
        refused = await ann.deliver(wrong)

    assert inbox.items[0]["From"] == "Leadline <ann@example.com>"
    assert (refused["attempts"], refused["error"]) == (1, "127.0.0.1 refused the user name or password (535).")


async def test_a_password_goes_in_the_clear_only_when_asked_to(ann):
    logins = []
    async with mail_inbox(**accounts(logins)) as inbox:
        assert "STARTTLS" in (await ann.deliver(await ann.channel(inbox, url=with_login(inbox))))["error"]
        assert logins == []
        assert (await ann.deliver(await ann.channel(inbox, url=with_login(inbox, "smtp+plain"))))["status"] == "sent"
