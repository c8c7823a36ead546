"""What stands between users and replicas: it goes by `/readyz` alone, and keeps its connections open."""

import asyncio
import random
from contextlib import asynccontextmanager, suppress

import httpx

from support.stack import Api

_BETWEEN_PROBES = 1


class Balancer:
    def __init__(self, cluster):
        self._cluster, self._ready, self._clients, self._probes = cluster, [], {}, Api("")

    async def probe(self, replica, path="/readyz"):
        with suppress(httpx.TransportError):
            return await self._probes.get(f"http://127.0.0.1:{replica.probe_port}{path}")
        return None

    async def is_ready(self, *replicas):
        return all(reply and reply.is_success for reply in await asyncio.gather(*map(self.probe, replicas)))

    async def look(self):
        fronts = self._cluster.of("gateway") + self._cluster.of("mcp-gateway")
        states = await asyncio.gather(*map(self.is_ready, fronts))
        self._ready = [replica for replica, is_ready in zip(fronts, states, strict=True) if is_ready and replica.url]

    def client(self, service):
        if not (ready := [replica for replica in self._ready if replica.service == service]):
            raise httpx.ConnectError(f"No {service} is ready.")
        if (replica := random.choice(ready)) not in self._clients:
            self._clients[replica] = Api(replica.url, self._cluster.key)
            self._clients[replica].timeout = 240
        return self._clients[replica]

    @asynccontextmanager
    async def running(self):
        async def watch():
            while True:
                await asyncio.sleep(_BETWEEN_PROBES)
                await self.look()

        await self.look()
        watching = asyncio.create_task(watch())
        try:
            yield self
        finally:
            watching.cancel()
            for client in (self._probes, *self._clients.values()):
                await client.aclose()
