"""Many turns, confirmations and cancels at once, while processes are killed at random."""

import argparse
import asyncio
import random
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

from support.cluster import SERVERS, running_cluster
from support.crashing import LINES, QUANTITY, Client, steady_model
from support.model import calls, says
from support.stack import unique

TARGETS = {"supervisor": 4, "query": 3, "gateway": 3, "identity": 1, "workspace": 1} | dict.fromkeys(SERVERS, 1)
TOTAL = {"metrics": ["sum(quantity)"]}


def rows_of(done):
    return [result["rows"] for result in done.get("results", [])]


class User:
    """Has a project of its own, and one turn at a time."""

    def __init__(self, cluster, model, project, seed):
        self.cluster, self.model, self.project, self.random = cluster, model, project, random.Random(seed)
        self.session = unique("s")
        self.saved, self.defined = [], []

    def client(self, message):
        self.turn = Client(self.cluster, self.project, message, self.session)
        return self.turn

    async def parsed(self):
        last = self.random.randint(1, 100)
        done = await self.client(f"total quantity where quantity is at most {last}").ask()
        assert rows_of(done) == [[[last * (last + 1) // 2]]], done

    async def modelled(self):
        answer = f"I have looked.\nThe total is {QUANTITY:,}."
        done = await self.client(self.model.plan(calls("query_data", query=TOTAL, final=False), says(answer))).ask()
        assert (done.get("answer"), rows_of(done)) == (answer, [[[QUANTITY]]]), done

    async def written(self):
        self.saved.append(title := unique("saved"))
        save = calls("create_saved_query", body={"title": title, "query": TOTAL})
        done = await self.client(self.model.plan(save, says("It is saved."))).ask()
        assert [call["success"] for call in done.get("tool_calls", [])] == [True], done

    async def approved(self):
        name = await self._asked()
        self.defined.append(name)
        done = await self.turn.decide("approve")
        assert done.get("status") == "success", done

    async def rejected(self):
        await self._asked()
        done = await self.turn.decide("reject")
        assert "nothing was done" in done.get("answer", ""), done

    async def cancelled(self):
        client = self.client(self.model.plan(says("Never to be finished.", hold=asyncio.Event())))
        turn = asyncio.create_task(client.ask())
        while not (client.turn_id or turn.done()):
            await asyncio.sleep(0.02)
        await asyncio.sleep(self.random.random())
        await client.call("cancel_turn", turn_id=client.turn_id)
        assert (await turn).get("code") == "cancelled", client.last

    async def _asked(self):
        name = "".join(self.random.choices("bcdfgklmnprtvz", k=10))
        done = await self.client(f"define {name} as quantity times unit price").ask()
        assert done.get("status") == "needs_confirmation", done
        return name

    async def check_writes(self):
        """Each that was asked for or approved is there once, and no other."""
        sql = "SELECT body ->> 'title' FROM workspace.records WHERE project_id = $1 ORDER BY position"
        assert [row[0] for row in await self.cluster.sql("leadline", sql, self.project)] == self.saved
        sql = "SELECT reason FROM query.models WHERE project_id = $1 AND version > 1 ORDER BY version"
        reasons = [row[0] for row in await self.cluster.sql("leadline", sql, self.project)]
        assert reasons == [f"define_metric {name}" for name in self.defined]


class Soak:
    def __init__(self, cluster, seconds):
        self.cluster, self.end = cluster, time.monotonic() + seconds
        self.turns, self.kills, self.totals, self.times, self.faults = Counter(), Counter(), Counter(), [], []

    async def work(self, user):
        kinds = [user.parsed] * 3 + [user.modelled, user.written, user.approved] * 2 + [user.rejected, user.cancelled]
        while time.monotonic() < self.end:
            kind, started = user.random.choice(kinds), time.monotonic()
            if user.random.random() < 0.1:
                user.session = unique("s")
            await self.checked(kind)
            self.times.append(time.monotonic() - started)
            await self.checked(user.turn.check_events)
            self.turns[kind.__name__] += 1
            self.totals.update(events=len(user.turn.seen), reconnections=user.turn.reconnections)
            await asyncio.sleep(user.random.random())
        await self.checked(user.check_writes)
        self.totals.update(writes=len(user.saved) + len(user.defined))

    async def checked(self, step):
        try:
            await step()
        except Exception:
            self.faults.append(step.__name__)
            print(f"{time.strftime('%X')} {step.__name__}: {traceback.format_exc(limit=-1)[:1500]}", flush=True)

    async def wreck(self, dice, targets, pause):
        while time.monotonic() < self.end:
            await asyncio.sleep(dice.uniform(0, 2 * pause))
            [target], first = dice.choices(targets, [TARGETS[name] for name in targets]), dice.random() < 0.5
            print(f"{time.strftime('%X')} kill -9 {target}", flush=True)
            self.kills[target] += 1
            if target in SERVERS:
                await self.cluster.kill_servers(target)
            else:
                self.cluster.kill(self.cluster.of(target)[0 if first else -1])
            await self.cluster.heal()

    async def report(self):
        sql = "SELECT count(*), count(*) FILTER (WHERE finished_at IS NULL) FROM supervisor.turns"
        [(stored, unfinished)] = await self.cluster.sql("leadline", sql)
        if (stored, unfinished) != (self.turns.total(), 0):
            self.faults.append(f"{stored} turns stored, {unfinished} unfinished")
        self.faults += [f"logged: {error['event']}" for error in self.cluster.errors()]
        times = sorted(self.times)
        print(f"{self.turns.total()} turns: {dict(self.turns)}\n{self.kills.total()} kills: {dict(self.kills)}")
        print(f"Checked: {dict(self.totals)}")
        print(f"Seconds a turn: median {times[len(times) // 2]:.2f}, longest {times[-1]:.1f}")
        print(f"Faults: {dict(Counter(self.faults)) or 'none'}")


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="Fixes each user's turns and the order of kills.")
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--users", type=int, default=12)
    parser.add_argument("--kill", nargs="+", choices=list(TARGETS), default=list(TARGETS))
    parser.add_argument("--pause", type=float, default=4, help="The mean time from one recovery to the next kill.")
    options, folder = parser.parse_args(), Path(tempfile.mkdtemp(prefix="leadline-soak-"))
    async with running_cluster(folder) as cluster, steady_model(cluster.admin) as model:
        model.pause, dsn, users = 0.05, cluster.dsn(await cluster.database(LINES)), []
        for number in range(options.users):
            await cluster.admin.call("connect_source", project_id=f"p{number}", dsn=dsn)
            users.append(User(cluster, model, f"p{number}", f"{options.seed} {number}"))
        soak = Soak(cluster, options.seconds)
        await asyncio.gather(
            soak.wreck(random.Random(options.seed), options.kill, options.pause), *map(soak.work, users)
        )
        await soak.report()
    if soak.faults:
        sys.exit(f"The logs are in {folder / 'logs'}.")
    shutil.rmtree(folder)


if __name__ == "__main__":
    asyncio.run(main())
