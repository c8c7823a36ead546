import asyncio
import random

from evals.alert_speed import random_rule
from leadline.contracts.access import Caller
from leadline.watcher.reading import Reader
from leadline.watcher.sharing import Need
from leadline.watcher.telling import PHRASES


async def test_a_shared_query_gives_each_rule_what_its_own_would(admin, bus, demo, demo_now):
    caller, chance, say = Caller(**await admin.call("whoami")), random.Random(3), PHRASES["en"]
    rules = [random_rule(chance) for _ in range(50)]

    async def read(rules):
        reader, needs = Reader(bus, caller, demo, demo_now), []
        if rules[1:]:
            await reader.prepare([*rules, rules[0].model_copy(update={"metric": "no_such_metric"})], "en")
        for rule in rules:
            watch = await reader.watch(rule, say)
            last = watch.last_ripe(demo_now)
            needs.append(Need(watch, watch.timetable.step(last, -2), last))
        reader.expect(needs)
        reader._supply = lambda _: asyncio.sleep(0)
        return [(await reader.judge(need, say)).lines for need in needs], reader.queries

    together, queries = await read(rules)
    apart = [lines for rule in rules for lines in (await read([rule]))[0]]

    assert together == apart and queries < 35
    assert sum(bool(line.figures) for lines in together for line in lines.values()) > 50
