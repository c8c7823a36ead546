import asyncio
from uuid import uuid4

import pytest

from leadline.cli import serving
from leadline.contracts.access import SERVICE
from leadline.contracts.endpoints import RESERVE_TOKENS, SETTLE_SUBJECT, OwnModel, QuotaChange, Reservation, Settlement
from leadline.contracts.errors import ModelFailed, QuotaExceeded
from leadline.contracts.wire import encode
from leadline.identity.quotas import Quotas, set_quota
from leadline.runtime import database, models
from support.model import Reply, says, stalls
from support.stack import eventually

HELLO = [{"role": "user", "content": "Hello"}]
PROMPT = models.count_tokens(HELLO)


@pytest.fixture
async def user(stack):
    return await stack.user()


@pytest.fixture
async def llm(stack, bus, model, user):
    return await models.find(bus, stack.settings, "supervisor", user.user_id)


async def comes_to(user, tokens):
    async def settled():
        return (await user.call("get_token_usage"))["used"] == tokens

    await eventually(settled)


def reservation(user, input_tokens, output_tokens=0):
    return Reservation(id=uuid4(), user_id=user.user_id, input_tokens=input_tokens, output_tokens=output_tokens)


async def test_a_spent_quota_stops_the_call_before_it_is_made(admin, model, user, llm):
    await admin.call("set_token_quota", user_id=user.user_id, daily_tokens=100)
    model.will(says("Hi", usage=(80, 19)))
    await llm.complete(HELLO)
    await comes_to(user, 99)

    with pytest.raises(QuotaExceeded, match="100 model tokens a day") as refusal:
        await llm.complete(HELLO)

    assert (refusal.value.status, refusal.value.details["used"], len(model.requests)) == (429, 99, 1)
    await admin.call("set_token_quota", user_id=user.user_id, daily_tokens=None)
    model.will(says("Hi"))
    await llm.complete(HELLO)


async def test_concurrent_calls_on_two_replicas_cannot_overdraw(stack, bus, admin, user):
    await admin.call("set_token_quota", user_id=user.user_id, daily_tokens=1000)

    async with serving.services_running(["identity"], stack.settings):
        attempts = [bus.call(RESERVE_TOKENS, reservation(user, 60, 40), SERVICE) for _ in range(200)]
        outcomes = await asyncio.gather(*attempts, return_exceptions=True)

    assert sum(isinstance(outcome, QuotaExceeded) for outcome in outcomes) == 190
    await comes_to(user, 1000)


async def test_a_repeated_reservation_or_settlement_counts_once(bus, user):
    first, last = reservation(user, 60, 40), reservation(user, 1000)
    for wanted in (first, first, last):
        await bus.call(RESERVE_TOKENS, wanted, SERVICE)
    for wanted, tokens in ((first, 7), (first, 7), (last, 1)):
        await bus.enqueue(SETTLE_SUBJECT, encode(Settlement(id=wanted.id, tokens=tokens)))

    await comes_to(user, 8)


async def test_a_refused_call_is_free_and_a_broken_one_is_not(model, user, llm):
    model.will(Reply(status=401), says("Half", breaks=True), says("Whole", usage=(500, 1)))
    with pytest.raises(ModelFailed):
        await llm.complete(HELLO)
    await llm.complete(HELLO)

    await comes_to(user, PROMPT + 1 + 501)


async def test_a_cancelled_call_is_charged_for_what_it_got(model, user, llm):
    spoke = asyncio.Event()

    async def listen(text):
        spoke.set()

    model.will(stalls())
    call = asyncio.create_task(llm.complete(HELLO, on_text=listen))
    await spoke.wait()
    await comes_to(user, PROMPT + 4000)
    call.cancel()

    await comes_to(user, PROMPT + 1)


async def test_a_call_cancelled_while_reserving_holds_nothing(stack, model, user, llm):
    call = asyncio.create_task(llm.complete(HELLO))
    await asyncio.sleep(0)
    call.cancel()
    model.will(says("Hi", usage=(5, 5)))
    await llm.complete(HELLO)

    await comes_to(user, 10)


async def test_a_call_rides_out_a_restart_of_identity(stack, bus, model, user):
    model.will(says("Hi", usage=(5, 5)))
    async with stack.without("identity"):
        finding = asyncio.create_task(models.find(bus, stack.settings, "supervisor", user.user_id))
        await asyncio.wait([finding], timeout=0.2)
    await (await finding).complete(HELLO)

    await comes_to(user, 10)


async def test_a_callers_own_key_does_not_count(stack, bus, admin, model, user):
    await admin.call("set_token_quota", user_id=user.user_id, daily_tokens=0)
    model.will(says("Hi", usage=(5, 5)))

    async def ask(**own):
        return await (await models.find(bus, stack.settings, "supervisor", user.user_id, OwnModel(**own))).complete(
            HELLO
        )

    await ask(api_key="my-own")
    with pytest.raises(QuotaExceeded):
        await ask(model="another")

    assert model.requests[0]["authorization"] == "Bearer my-own"
    assert (await user.call("get_token_usage"))["used"] == 0


async def test_the_default_applies_until_overridden_and_each_day_starts_at_nothing(stack, user):
    quotas = Quotas(default=50)
    async with database.create_pool(stack.dsn(), "identity") as db:
        await db.execute("INSERT INTO token_usage VALUES ($1, (now() AT TIME ZONE 'UTC')::date - 1, 50)", user.user_id)
        await quotas.reserve(db, reservation(user, 50))
        with pytest.raises(QuotaExceeded):
            await quotas.reserve(db, reservation(user, 1))
        await set_quota(db, QuotaChange(user_id=user.user_id, daily_tokens=10**12))
        await quotas.reserve(db, reservation(user, 1))

        assert await db.fetchval("SHOW synchronous_commit") == "on"
    await comes_to(user, 51)


async def test_users_see_only_their_own_usage_and_cannot_raise_their_quota(admin, user):
    assert (await user.attempt("get_token_usage", user_id="admin")).status_code == 403
    assert (await user.attempt("set_token_quota", user_id=user.user_id, daily_tokens=9)).status_code == 403
    assert (await admin.attempt("set_token_quota", user_id="nobody", daily_tokens=9)).status_code == 404
    assert (await admin.call("get_token_usage", user_id=user.user_id))["daily_tokens"] is None
