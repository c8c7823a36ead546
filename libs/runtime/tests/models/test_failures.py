"""Retries, time limits and the fallback."""

import contextvars
import gc
import socket

import pytest

from leadline.contracts.errors import ModelFailed
from support.model import KEY, Reply, says, stalls
from support.model_calls import FORMATS, HELLO, Screen, as_configured_or_own, at, llm
from support.stack import eventually


@pytest.mark.parametrize("own", [False, True], ids=["configured", "own"])
@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(
    ("status", "tries", "advice"),
    [(401, 1, "refused the API key"), (429, 3, "rate limit"), (500, 3, r"failed: .*Refused"), (400, 1, "Refused")],
)
async def test_an_error_ends_with_advice_and_without_the_key(
    server, pauses, log_file, name, own, status, tries, advice
):
    server.will(*[Reply(status=status)] * tries)

    with pytest.raises(ModelFailed, match=advice) as failure:
        await as_configured_or_own(at(server, name), own, retries=2).complete(HELLO)

    assert KEY not in failure.value.message + log_file.read_text()
    assert len(pauses) == tries - 1
    assert pauses == sorted(pauses)


@pytest.mark.parametrize("name", FORMATS)
async def test_a_short_retry_after_is_honoured_and_a_long_one_is_not_waited_for(server, pauses, name):
    server.will(*(Reply(status=429, headers={"Retry-After": seconds}) for seconds in ("7", "600")))

    with pytest.raises(ModelFailed, match="rate limit"):
        await llm(at(server, name), retries=5).complete(HELLO)
    assert pauses == [7]


@pytest.mark.parametrize("own", [False, True], ids=["configured", "own"])
@pytest.mark.parametrize("name", FORMATS)
async def test_a_server_that_is_down_is_tried_again(pauses, name, own):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = {"model": name, "base_url": f"http://127.0.0.1:{closed.getsockname()[1]}"}
        with pytest.raises(ModelFailed, match="cannot be reached"):
            await as_configured_or_own(address, own).complete(HELLO)

    assert len(pauses) == 1


@pytest.mark.parametrize("name", FORMATS)
async def test_a_stream_that_breaks_off_is_never_taken_for_the_whole_reply(server, pauses, name):
    server.will(says("Revenue fell", breaks=True), says("Revenue fell a little"))
    screen = Screen()

    completion = await llm(at(server, name)).complete(HELLO, (), screen.write, screen.reset)

    assert completion.message["content"] == "".join(screen.pieces) == "Revenue fell a little"
    assert screen.resets == 1


async def hangs_up(server):
    async def is_closed():
        return server.open_streams == 0

    await eventually(is_closed, 5)


@pytest.mark.parametrize("name", FORMATS)
async def test_silence_ends_the_call(server, name):
    server.will(stalls())

    with pytest.raises(ModelFailed, match="did not answer in time"):
        await llm(at(server, name), timeout=1).complete(HELLO)
    await hangs_up(server)


async def test_a_model_that_dribbles_meets_the_time_limit(server):
    server.will(says("and", repeat_every=0.1))

    with pytest.raises(ModelFailed, match="did not finish in 1 seconds"):
        await llm(at(server), time_limit=1).complete(HELLO)


@pytest.mark.parametrize("name", FORMATS)
async def test_a_model_that_talks_for_ever_is_cut_off(server, name):
    server.will(says("on" * 200, repeat_every=0.001))

    completion = await llm(at(server, name)).complete(HELLO, max_tokens=100)
    await hangs_up(server)

    assert completion.cut_off
    assert completion.output_tokens < 2000


@pytest.mark.parametrize("failing", [[stalls], [lambda: Reply(status=401)], [lambda: Reply(status=503)] * 2])
async def test_the_fallback_starts_over_with_its_own_key(server, spare, pauses, failing):
    server.will(*(reply() for reply in failing))
    spare.will(says("From the spare"))
    model, screen = llm(at(server), timeout=1, fallback=at(spare, FORMATS[1], "spare-key")), Screen()

    completion = await model.complete(HELLO, (), screen.write, screen.reset)

    assert ("".join(screen.pieces), completion.model_name) == ("From the spare", FORMATS[1])
    assert spare.requests[0]["authorization"] == "spare-key"


async def test_both_failures_are_told(server, spare):
    server.will(Reply(status=401))
    spare.will(Reply(status=404))

    with pytest.raises(ModelFailed, match=r"scripted refused the API key.*spare was not found"):
        await llm(at(server), fallback=at(spare, "spare")).complete(HELLO)


async def test_the_callers_own_error_is_not_the_models(server):
    async def lose_the_lease(text):
        raise TimeoutError

    server.will(says("Hi there"))
    with pytest.raises(TimeoutError):
        await llm(at(server)).complete(HELLO, on_text=lose_the_lease)


async def test_collecting_a_stream_that_was_given_up_sets_no_context_variable(server):
    server.will(says("and", repeat_every=0.1))
    gc.disable()
    try:
        with pytest.raises(ModelFailed):
            await llm(at(server), time_limit=1).complete(HELLO)
        await hangs_up(server)
        (elsewhere := contextvars.Context()).run(gc.collect)
    finally:
        gc.enable()

    assert not list(elsewhere)
