"""The one guard for URLs that users give. They reach public addresses, and the private ones that the operator lists."""

import asyncio
import functools
import socket
import ssl
from collections.abc import Iterable
from contextlib import suppress
from http.cookiejar import CookieJar, DefaultCookiePolicy
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

import httpcore
import httpx

from leadline.contracts.errors import InvalidInput

Address = IPv4Address | IPv6Address

_NAT64 = ip_network("64:ff9b::/96")
_IPV6_UNICAST = ip_network("2000::/3")
# Public to some versions of Python, but they lead to clouds' own services or through a tunnel to any IPv4 address.
_NOT_PUBLIC = [ip_network(text) for text in ("168.63.129.16/32", "192.0.0.0/24", "2001::/32", "2002::/16")]


async def resolve(host: str, port: int) -> list[Address]:
    found = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(ip_address(entry[4][0]) for entry in found))


def _unwrapped(address: Address) -> Address:
    if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in _NAT64):
        return IPv4Address(address.packed[-4:])
    return address


def _is_public(address: Address) -> bool:
    unicast = address in _IPV6_UNICAST if address.version == 6 else not address.is_multicast
    return unicast and address.is_global and not any(address in network for network in _NOT_PUBLIC)


@functools.cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()


class Guard:
    """A refusal is an InvalidInput, from `check` and from the client's requests alike."""

    def __init__(self, private_hosts: Iterable[str]) -> None:
        """`private_hosts` are host names, addresses and networks, as in LEADLINE_PRIVATE_HOSTS."""
        self._names = {host.lower() for host in private_hosts}
        self._networks = []
        for host in self._names:
            with suppress(ValueError):
                self._networks.append(ip_network(host, strict=False))

    def client(self, **options: Any) -> httpx.AsyncClient:
        """Checks each connection as it is made, so a redirect or a changed DNS answer is checked too.

        It uses no proxy, which would resolve the name itself, and keeps no cookies, since users may share it.
        """
        transport = httpx.AsyncHTTPTransport(verify=_certificates())
        # httpx has no argument for httpcore's network backend.
        transport._pool = httpcore.AsyncConnectionPool(
            _certificates(), max_connections=100, keepalive_expiry=5, network_backend=_Connector(self)
        )
        no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
        return httpx.AsyncClient(transport=transport, trust_env=False, cookies=no_cookies, **options)

    async def check(self, url: str) -> None:
        """For an early, clear error. Only the client is a protection."""
        try:
            parsed = httpx.URL(url)
        except (httpx.InvalidURL, UnicodeError):
            parsed = httpx.URL()
        if parsed.scheme not in ("http", "https") or not parsed.raw_host or not 0 <= (parsed.port or 0) < 2**16:
            raise InvalidInput("The URL must start with http:// or https://, and have a valid host and port.")
        # A name that does not resolve now may do so later.
        with suppress(OSError, UnicodeError):
            async with asyncio.timeout(5):
                await self.addresses(parsed.raw_host.decode(), parsed.port or 0)

    async def addresses(self, host: str, port: int) -> list[Address]:
        """The host's addresses, if all of them may be reached. Connect to these, and never to the name."""
        found = await resolve(host, port)
        if host.lower() not in self._names and not all(map(self._allows, map(_unwrapped, found))):
            raise InvalidInput(
                f"The host {host} has a private or local address. "
                "The operator can allow it by adding it to LEADLINE_PRIVATE_HOSTS."
            )
        return found

    def _allows(self, address: Address) -> bool:
        return _is_public(address) or any(address in network for network in self._networks)


class _Connector(httpcore.AsyncNetworkBackend):
    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self._network: Any = httpcore.AnyIOBackend()

    async def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[Any] | None = None,
    ) -> Any:
        try:
            async with asyncio.timeout(timeout):
                *others, last = await self._guard.addresses(host, port)
        except (OSError, UnicodeError):
            raise httpcore.ConnectError(f"The name {host} cannot be resolved.") from None
        for address in others:
            with suppress(httpcore.ConnectError, httpcore.ConnectTimeout):
                return await self._network.connect_tcp(str(address), port, min(timeout or 3, 3))
        return await self._network.connect_tcp(str(last), port, timeout)
