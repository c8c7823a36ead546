from contextlib import asynccontextmanager
from types import SimpleNamespace

import httpx
import pytest
from aiohttp import web
from pydantic import ValidationError

from leadline.contracts.errors import InvalidInput
from leadline.runtime.settings import Settings
from leadline.runtime.urls import Guard
from support.network import loopback_only


@pytest.fixture(autouse=True)
def dns():
    with loopback_only() as names:
        yield names


@asynccontextmanager
async def server(host, port=0):
    """Redirects to `?to=`, and otherwise sets a cookie."""
    seen = []

    async def answer(request):
        seen.append(request.headers)
        if "to" in request.query:
            return web.Response(status=307, headers={"Location": request.query["to"]})
        return web.Response(text=host, headers={"Set-Cookie": "visitor=1"})

    runner = web.ServerRunner(web.Server(answer), shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, host, port).start()
    port = runner.addresses[0][1]
    try:
        yield SimpleNamespace(port=port, url=f"http://{host}:{port}/", seen=seen)
    finally:
        await runner.cleanup()


NOT_PUBLIC = """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.169.254 100.100.100.200 168.63.129.16
    192.0.0.192 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fd00:ec2::254 fec0::1 ff02::1 ::ffff:127.0.0.1 ::10.0.0.1
    ::ffff:169.254.169.254 64:ff9b::10.0.0.1 2002:7f00:1:: 2001:0:1::1"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
async def test_a_name_with_any_address_that_is_not_public_is_refused(dns, address):
    dns["mixed.test"] = [["93.184.216.34", address]]

    with pytest.raises(InvalidInput, match="LEADLINE_PRIVATE_HOSTS") as refusal:
        await Guard([]).check("https://mixed.test/v1")
    assert address not in refusal.value.message


@pytest.mark.parametrize(
    ("address", "listed"),
    [
        ("93.184.216.34", []),
        ("2606:2800:220:1::1", []),
        ("64:ff9b::5db8:d822", []),
        ("10.1.2.3", ["10.0.0.0/8"]),
        ("10.1.2.3", ["Wanted.test"]),
    ],
)
async def test_public_and_listed_addresses_pass(dns, address, listed):
    dns["wanted.test"] = [[address]]

    assert [str(found) for found in await Guard(listed).addresses("wanted.test", 443)] == [address]


@pytest.mark.parametrize(
    "url", ["file:///etc/hosts", "ftp://a.test/", "http://", "http://a.test:99999/", "http://a.test:x/"]
)
async def test_what_is_not_an_http_url_is_refused(url):
    with pytest.raises(InvalidInput, match="must start with http"):
        await Guard([]).check(url)


@pytest.mark.parametrize("host", ["127.0.0.1", "127.1", "2130706433", "0x7f000001", "[::ffff:127.0.0.1]"])
async def test_no_spelling_of_loopback_connects(host):
    async with server("127.0.0.1") as local, Guard([]).client() as client:
        with pytest.raises(InvalidInput):
            await client.get(f"http://{host}:{local.port}/")

    assert local.seen == []


async def test_a_listed_host_is_reached_under_its_name_and_leaves_no_cookie(dns):
    dns["inside.test"] = [["127.0.0.1"]]
    async with server("127.0.0.1") as inside, Guard(["inside.test"]).client() as client:
        for _ in range(2):
            await client.get(f"http://inside.test:{inside.port}/")

    assert [(seen["Host"], seen.get("Cookie")) for seen in inside.seen] == [(f"inside.test:{inside.port}", None)] * 2


async def test_a_redirect_is_checked_too():
    async with server("127.0.0.1") as listed, server("127.0.0.2") as other, Guard(["127.0.0.1"]).client() as client:
        with pytest.raises(InvalidInput):
            await client.get(listed.url, params={"to": other.url}, follow_redirects=True)

    assert (len(listed.seen), other.seen) == (1, [])


async def test_the_address_that_was_checked_is_the_one_connected_to(dns):
    dns["shifty.test"] = [["127.0.0.1"], ["127.0.0.2"]]
    async with server("127.0.0.1") as listed, server("127.0.0.2", listed.port) as other:
        url, guard = f"http://shifty.test:{listed.port}/", Guard(["127.0.0.1"])
        async with guard.client() as client:
            assert (await client.get(url)).text == "127.0.0.1"
        async with guard.client() as client:
            with pytest.raises(InvalidInput):
                await client.get(url)

    assert other.seen == []


async def test_proxy_variables_are_ignored(monkeypatch):
    async with server("127.0.0.1") as proxy, server("127.0.0.2") as other:
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, proxy.url)
        async with Guard(["127.0.0.1"]).client() as client:
            with pytest.raises(InvalidInput):
                await client.get(other.url)

    assert proxy.seen == other.seen == []


async def test_a_name_that_does_not_resolve_fails_only_when_it_is_used(dns):
    dns["gone.test"] = [[]]
    await Guard([]).check("http://gone.test/")

    async with Guard([]).client() as client:
        with pytest.raises(httpx.ConnectError, match="cannot be resolved"):
            await client.get("http://gone.test/")


def test_the_setting_is_a_list_of_names_and_networks(monkeypatch):
    required = {"database_url": "d", "nats_url": "n", "redis_url": "r", "secret_key": "s" * 32}
    monkeypatch.setenv("LEADLINE_PRIVATE_HOSTS", "llm.corp, 10.0.0.0/8,::1")
    assert Settings(**required).private_hosts == ["llm.corp", "10.0.0.0/8", "::1"]

    monkeypatch.setenv("LEADLINE_PRIVATE_HOSTS", "http://llm.corp:8000")
    with pytest.raises(ValidationError, match="private_hosts"):
        Settings(**required)
