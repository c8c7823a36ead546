"""Keeps a test on this machine, whatever the code under test tries."""

import socket
from contextlib import contextmanager
from ipaddress import ip_address

import pytest

_OLLAMA_PORT = 11434


@contextmanager
def loopback_only():
    """Gives the stubbed resolver's table: each name to its answers, of which the last is repeated.

    No other name is looked up and no other address is connected to. Trying either fails the test.
    """
    names, strays = {}, []
    getaddrinfo, connect = socket.getaddrinfo, socket.socket.connect

    def resolve(host, port, family=0, type=0, proto=0, flags=0):
        host = host.decode() if isinstance(host, bytes) else host
        answers = names.get(host, [[host]])
        found = answers.pop(0) if len(answers) > 1 else answers[0]
        if not found:
            raise socket.gaierror("no such name")
        try:
            return [row for text in found for row in getaddrinfo(text, port, 0, type, proto, socket.AI_NUMERICHOST)]
        except socket.gaierror:
            strays.append(host)
            raise

    def connect_locally(self, address):
        if isinstance(address, tuple) and (not ip_address(address[0]).is_loopback or address[1] == _OLLAMA_PORT):
            strays.append(address)
            raise ConnectionRefusedError
        return connect(self, address)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket, "getaddrinfo", resolve)
        patch.setattr(socket.socket, "connect", connect_locally)
        yield names
    assert strays == []
