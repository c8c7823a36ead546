import psutil
import pytest

from support.cluster import replicas_of
from support.stack import eventually

pytestmark = pytest.mark.crashes


@pytest.fixture
async def replicas(stack, tmp_path):
    async with replicas_of(stack, "notifier", tmp_path, PRIVATE_HOSTS="127.0.0.1", DELIVERY_LEASE=1.5) as replicas:
        yield replicas


async def test_two_replicas_send_each_message_once_and_only_a_kill_repeats_one(ann, hook, mailbox, replicas):
    channels = [await ann.channel(hook), await ann.channel(mailbox)]
    for number in range(15):
        last = await ann.send(*channels, title=str(number))
    for delivery in last:
        await ann.outcome(delivery)
    in_order = list(map(str, range(15)))
    assert [posted.event["data"]["title"] for posted in hook.items] == in_order
    assert [mail["Subject"] for mail in mailbox.items] == in_order

    hook.items.clear()
    hook.answering.clear()
    [delivery] = await ann.send(channels[0])
    [first] = await hook.received(1)
    [sender] = [replica for replica in replicas if first.port in replica.ports(psutil.CONN_ESTABLISHED)]
    sender.process.kill()
    sender.process.wait()
    hook.answering.set()

    entry = await ann.outcome(delivery)
    assert (entry["status"], entry["attempts"]) == ("sent", 2)
    assert [posted.headers["webhook-id"] for posted in hook.items] == [entry["message_id"]] * 2
    assert hook.items[0].body == hook.items[1].body


async def test_a_long_send_keeps_its_lease(ann, hook, stack, restart_with):
    await restart_with(delivery_lease=0.6)
    hook.answering.clear()
    [delivery] = await ann.send(await ann.channel(hook))
    await hook.received(1)

    renewed = "SELECT FROM notifier.deliveries WHERE id = $1 AND held_until > next_attempt_at + interval '1.5 s'"
    await eventually(lambda: stack.sql("leadline", renewed, delivery.id))
    hook.answering.set()

    assert (await ann.outcome(delivery))["attempts"] == len(hook.items) == 1
