"""Hands a mail to the operator's server, or through the URL guard to a channel's own."""

import asyncio
import socket
from contextlib import suppress
from datetime import datetime

import aiosmtplib
import structlog

from leadline.contracts.errors import LeadlineError
from leadline.contracts.messages import Message
from leadline.notifier.desk import Desk
from leadline.notifier.destinations import Destination, MailServer
from leadline.notifier.failure import Undelivered
from leadline.notifier.transports.letters import compose
from leadline.runtime.drawing import Painter
from leadline.runtime.urls import Address, resolve

log = structlog.get_logger(__name__)

_TIME_LIMIT = 300
_SILENCE = 60


async def send(desk: Desk, to: Destination, message: Message, date: datetime, reached: list[str]) -> None:
    server = MailServer.of(to.url, to.sender) if to.url else desk.mail_server
    if not server:
        raise Undelivered("no_mail_server")
    if not (waiting := [recipient for recipient in to.recipients if recipient not in reached]):
        return
    pictures = await _pictures(desk.painter, message)
    letter = await asyncio.to_thread(compose, message, pictures, server.sender, to.recipients, date)
    host, find = server.host, desk.guard.addresses if to.url else resolve
    try:
        async with asyncio.timeout(_TIME_LIMIT):
            refused = await _hand_over(server, await find(host, server.port), waiting, letter)
    except aiosmtplib.SMTPAuthenticationError as error:
        raise Undelivered("login", passing=error.code < 500, host=host, status=error.code) from None
    except aiosmtplib.SMTPResponseException as error:
        reason = f"{error.code} {error.message}"
        raise Undelivered("refused", passing=400 <= error.code < 500, host=host, reason=reason) from None
    except OSError as error:
        raise Undelivered("unreachable", passing=True, host=host, reason=str(error) or "timeout") from None
    except aiosmtplib.SMTPException as error:
        raise Undelivered("unreachable", host=host, reason=error.message) from None
    if refused:
        raise Undelivered(
            "recipients",
            passing=any(code < 500 for code, _ in refused.values()),
            reached=[recipient for recipient in waiting if recipient not in refused],
            host=host,
            count=len(refused),
            total=len(to.recipients),
            reason="; ".join(f"{recipient} ({code} {words})" for recipient, (code, words) in refused.items()),
        )


async def _pictures(painter: Painter, message: Message) -> dict[str, bytes]:
    """The words matter more than a chart, so a mail goes without one that cannot be drawn."""
    pictures = {}
    for name, spec in message.charts.items():
        try:
            pictures[name] = await painter.png(spec)
        except LeadlineError as error:
            log.warning("chart left out of a mail", message=str(message.id), error=error.message)
    return pictures


async def _connect(address: Address, port: int) -> socket.socket:
    connection = socket.socket(socket.AF_INET6 if address.version == 6 else socket.AF_INET)
    try:
        connection.setblocking(False)
        async with asyncio.timeout(8):
            await asyncio.get_running_loop().sock_connect(connection, (str(address), port))
    except BaseException:
        connection.close()
        raise
    return connection


async def _connect_to_any(addresses: list[Address], port: int) -> socket.socket:
    for address in addresses[:-1]:
        with suppress(OSError):
            return await _connect(address, port)
    return await _connect(addresses[-1], port)


async def _hand_over(
    server: MailServer, addresses: list[Address], recipients: list[str], letter: bytes
) -> dict[str, tuple[int, str]]:
    """Gives the refused recipients. The name only serves to verify the certificate, and is not looked up again."""
    client = aiosmtplib.SMTP(
        sock=await _connect_to_any(addresses, server.port),
        hostname=server.host,
        local_hostname=server.sender.partition("@")[2],
        use_tls=server.scheme == "smtps",
        # None means where it is offered, which is not enough for a password.
        start_tls=(True if server.password else None) if server.scheme == "smtp" else False,
        timeout=_SILENCE,
    )
    try:
        await client.connect()
        if server.password:
            await client.login(server.user, server.password)
        refused, _ = await client.sendmail(server.sender, recipients, letter)
        with suppress(aiosmtplib.SMTPException, OSError):
            await client.quit(timeout=1)
        return {recipient: (reply.code, reply.message) for recipient, reply in refused.items()}
    except aiosmtplib.SMTPRecipientsRefused as error:
        return {each.recipient: (each.code, each.message) for each in error.recipients}
    finally:
        client.close()
