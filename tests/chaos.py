"""Mixed requests to two replicas of each service on three NATS servers, through kills and a rolling restart."""

import argparse
import asyncio
import json
import os
import random
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import nats

from leadline.cli.serving import SERVICES
from leadline.contracts.subjects import API_PREFIX, READER, Lanes
from leadline.runtime.bus import WORK_STREAM
from support.balancer import Balancer
from support.cluster import PATIENCE, running_cluster, until
from support.crashing import steady_model
from support.documents import HANDBOOK, add
from support.inboxes import web_inbox
from support.nats_nodes import CLIENT
from support.stack import eventually
from support.stocktaking import Stocktaking
from support.traffic import DATA, MIX, Ledger, Refused, User

ALWAYS = ("identity", "query", "gateway")
SERVERS = ("nats", "nats leader", "valkey", "postgres")
DEFAULT_LEASES = {"TURN_LEASE": "", "DELIVERY_LEASE": ""}
_AT_ONCE = 3
"""Services that roll at the same time."""


def tell(text):
    print(f"{time.strftime('%X')} {text}", flush=True)


async def ignore(error):
    """nats-py would log each failure to reconnect."""


async def read_events(outsider, told):
    reader = await outsider.jetstream(prefix=API_PREFIX).pull_subscribe_bind(READER, Lanes(CLIENT).stream("out"))
    while True:
        with suppress(nats.errors.Error, TimeoutError):
            for message in await reader.fetch(200, timeout=1):
                told.append(json.loads(message.data))
                await message.ack()
        await asyncio.sleep(0.2)


class Phase:
    """Users send requests for as long as `allowed` is ahead of them."""

    def __init__(self, name, mix, allowed=0):
        self.name, self.mix, self.allowed, self.is_over = name, mix, allowed, False
        self.is_rushing = False
        self.kinds, self.endings, self.times, self.faults, self.in_flight = Counter(), Counter(), [], [], 0

    async def send(self, user, pause=0):
        while True:
            await asyncio.sleep(0 if self.is_rushing else user.random.uniform(0, 2 * pause))
            while self.kinds.total() >= self.allowed and not self.is_over:
                await asyncio.sleep(0.05)
            if self.kinds.total() >= self.allowed:
                return
            [kind] = user.random.choices(list(self.mix), self.mix.values())
            await self.one(kind, user)

    async def one(self, kind, user):
        self.kinds[kind.__name__] += 1
        self.in_flight, started = self.in_flight + 1, time.monotonic()
        try:
            await kind(user)
            self.endings["result"] += 1
        except Exception as error:
            if isinstance(error, Refused) and not user.ledger.is_strict:
                self.endings[error.code] += 1
            else:
                self.endings["failed"] += 1
                self.faults.append(f"{self.name}: {kind.__name__}")
                tell(f"{kind.__name__}: {traceback.format_exc(limit=-2)[-2000:]}")
        self.in_flight -= 1
        self.times.append(time.monotonic() - started)

    def report(self):
        times = sorted(self.times)
        print(f"{self.name}: {len(times)} requests, which ended in {dict(self.endings)}\n  {dict(self.kinds)}")
        print(f"  Seconds: median {times[len(times) // 2]:.2f}, 99% {times[len(times) * 99 // 100]:.1f}, ", end="")
        print(f"longest {times[-1]:.1f}")


class Chaos:
    def __init__(self, cluster, balancer, services, dice):
        self.cluster, self.balancer, self.services, self.dice = cluster, balancer, services, dice
        self.kills, self.struck, self.drains, self.faults = Counter(), 0, [], []

    async def wreck(self, phase, requests, decks):
        """Each deck has every service and server once. A round takes two, while its share of the requests runs."""
        rounds = [victims for _ in range(decks) for victims in self._deal()]
        for number, victims in enumerate(rounds, 1):
            before, phase.allowed = phase.allowed, requests * number // len(rounds)
            moment = before + self.dice.uniform(0.3, 0.5) * (phase.allowed - before)
            # Nobody pauses before a kill, so that it strikes as much as it can.
            phase.is_rushing = True
            await until(lambda: phase.kinds.total() >= moment)  # noqa: B023
            tell(f"kill -9 {' and '.join(victims)}, with {phase.in_flight} requests in flight")
            self.struck, phase.is_rushing = self.struck + phase.in_flight, False
            await asyncio.gather(*map(self._kill, victims))
            self.cluster.replenish()
            await self._ready(*self.cluster.replicas)
            await self.cluster.nats.heal()
        phase.is_over = True

    async def roll(self, phase):
        """As a Deployment does it: a new replica is ready before an old one gets SIGTERM."""

        async def restart(service):
            async with room:
                for old in self.cluster.of(service):
                    await self._ready(self.cluster.add(service))
                    await self.balancer.look()
                    started = time.monotonic()
                    if status := await self.cluster.drain(old):
                        self.faults.append(f"{service} exited with {status}")
                    self.drains.append(time.monotonic() - started)
                    tell(f"{service} drained in {self.drains[-1]:.1f} s")

        room = asyncio.Semaphore(_AT_ONCE)
        await asyncio.gather(*map(restart, self.services))
        phase.allowed, phase.is_over = 0, True

    def _deal(self):
        cards = self.dice.sample([*self.services, *SERVERS], len(self.services) + len(SERVERS))
        rounds = [cards[at : at + 2] for at in range(0, len(cards), 2)]
        # Three NATS servers bear the loss of one.
        return self._deal() if {"nats", "nats leader"} in map(set, rounds) else rounds

    async def _kill(self, target):
        self.kills[target] += 1
        if target.startswith("nats"):
            leader = await self.cluster.nats.leader_of(WORK_STREAM)
            self.cluster.nats.kill(leader if target == "nats leader" else (leader + self.dice.choice((1, 2))) % 3)
            # Long enough that the others must manage without it.
            await asyncio.sleep(10)
        elif target in SERVERS:
            await self.cluster.kill_servers(target)
        else:
            self.cluster.kill(self.dice.choice(self.cluster.of(target)))

    async def _ready(self, *replicas):
        await until(lambda: all(replica.is_ready() for replica in replicas))
        await eventually(lambda: self.balancer.is_ready(*replicas), PATIENCE)


async def users_of(cluster, balancer, model, inbox, outsider, services, options):
    admin, ledger, dsn, users = cluster.admin, Ledger(), cluster.dsn(await cluster.database(DATA)), []
    for number in range(options.users):
        user = User(balancer, model, ledger, f"p{number}", random.Random(f"{options.seed} {number}"))
        await admin.call("connect_source", project_id=user.project, dsn=dsn, time_zone="UTC")
        await admin.load(f"{user.project}_files", {"marks.csv": "mark,line\nfirst,0\nfirst,0\nsecond,0\n"})
        if "notifier" in services:
            user.channel = await inbox.channel(admin, user.project)
        if "knowledge" in services:
            await add(admin, user.project, "handbook.md", HANDBOOK)
        user.jetstream = outsider.jetstream()
        users.append(user)
    if "events" in services:
        key = await admin.call("create_api_key", name="events")
        await admin.call("set_event_client", name=CLIENT, key_id=key["key_id"])
    return users, ledger


async def run(options, folder):
    services = [name for name in SERVICES if name in (*ALWAYS, *options.services)]
    mix = {kind: weight for kind, (weight, needs) in MIX.items() if set(needs.split()) <= set(services)}
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        cluster = await enter(
            running_cluster(folder, services, clustered=True, twice=services, probes=True, **DEFAULT_LEASES)
        )
        balancer, inbox = await enter(Balancer(cluster).running()), await enter(web_inbox())
        model = await enter(steady_model(cluster.admin))
        model.pause = 0.05
        outsider = await enter(await nats.connect(cluster.nats.client_urls, error_cb=ignore, max_reconnect_attempts=-1))
        users, ledger = await users_of(cluster, balancer, model, inbox, outsider, services, options)
        stack.callback(asyncio.create_task(read_events(outsider, told := [])).cancel)
        chaos = Chaos(cluster, balancer, services, random.Random(options.seed))
        calm, killing, rolling = Phase("Calm", mix), Phase("Kills", mix), Phase("Rolling restart", mix, sys.maxsize)

        tell(f"{len(cluster.replicas)} replicas are running")
        await balancer.look()
        ledger.is_strict = True
        for kind in mix:
            await calm.one(kind, users[0])
        if calm.faults:
            return calm.faults
        ledger.is_strict = False
        sending = (killing.send(user, options.pause) for user in users)
        await asyncio.gather(chaos.wreck(killing, options.requests, options.decks), *sending)
        await balancer.look()
        ledger.is_strict = True
        await asyncio.gather(chaos.roll(rolling), *(rolling.send(user, options.pause) for user in users))

        killing.report()
        print(f"  {chaos.kills.total()} kills, with {chaos.struck} requests in flight: {dict(chaos.kills)}")
        print(f"  {dict(ledger.incidents)}")
        rolling.report()
        print(f"  {len(chaos.drains)} replicas replaced. The longest drain took {max(chaos.drains):.1f} s")
        print(f"Load: {os.getloadavg()[1]:.1f}, on {os.cpu_count()} cores", flush=True)
        stock = Stocktaking(cluster, services, ledger, inbox, told)
        await stock.take()
        print(f"Writes: {dict(stock.counts)}")
        logged = [f"logged: {error['event']}" for error in cluster.errors()]
        return killing.faults + rolling.faults + chaos.faults + stock.faults + logged


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="Fixes each user's requests and the order of kills.")
    parser.add_argument("--requests", type=int, default=2000)
    parser.add_argument("--users", type=int, default=16)
    parser.add_argument("--pause", type=float, default=1, help="A user's mean seconds between requests.")
    parser.add_argument("--decks", type=int, default=3, help="How often each service and server is killed.")
    parser.add_argument("--services", nargs="*", choices=SERVICES, default=SERVICES, help=f"Besides {ALWAYS}.")
    folder = Path(tempfile.mkdtemp(prefix="leadline-chaos-"))
    if faults := asyncio.run(run(parser.parse_args(), folder)):
        sys.exit(f"Faults: {dict(Counter(faults))}\nThe logs are in {folder / 'logs'}.")
    print("Faults: none")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
