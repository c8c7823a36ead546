"""The test stack's three servers from testcontainers, as the Compose file defines them. This needs a Docker engine."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

from testcontainers.core.container import DockerContainer
from testcontainers.core.wait_strategies import ExecWaitStrategy

from support.deployed.definitions import Checkout, of_compose

_SERVERS = {
    "LEADLINE_DATABASE_URL": ("postgres", 5432),
    "LEADLINE_NATS_URL": ("nats", 4222),
    "LEADLINE_REDIS_URL": ("valkey", 6379),
}


@asynccontextmanager
async def servers_in_containers(folder):
    """Yields the variables that reach them."""
    services = (await Checkout.at(folder)).compose()["services"]
    urls = {name: services["query"]["environment"][name] for name in _SERVERS}
    async with AsyncExitStack() as stack:
        for name, (host, port) in _SERVERS.items():
            defined = of_compose(host, services[host])
            container = DockerContainer(
                defined.image,
                command=defined.arguments,
                env=defined.variables,
                ports=[port],
                volumes=[(str(ours), inside, "ro") for inside, ours in defined.mounts.items() if ours],
                shm_size="512m",
            ).waiting_for(ExecWaitStrategy(defined.check))
            await asyncio.to_thread(container.start)
            stack.push_async_callback(asyncio.to_thread, container.stop)
            address = f"{container.get_container_host_ip()}:{container.get_exposed_port(port)}"
            urls[name] = urls[name].replace(f"@{host}:{port}", f"@{address}")
        urls["LEADLINE_DATABASE_URL"] += "?sslmode=disable"
        yield urls
