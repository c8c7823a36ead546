"""Steps in the order of their dependencies, a few at a time."""

import asyncio
from collections.abc import Awaitable, Callable

from leadline.contracts.plans import Step

AT_ONCE = 3


async def run_in_order(steps: list[Step], done: set[str], run: Callable[[Step], Awaitable[None]]) -> None:
    """If one raises, the others are cancelled."""
    slots, ended = asyncio.Semaphore(AT_ONCE), {step.id: asyncio.Event() for step in steps}

    async def in_turn(step: Step) -> None:
        if step.id not in done:
            for name in step.needs:
                await ended[name].wait()
            async with slots:
                await run(step)
        ended[step.id].set()

    try:
        async with asyncio.TaskGroup() as tasks:
            # The longest go first, so that none is left to run alone at the end.
            for step in sorted(steps, key=lambda step: step.kind not in ("cause", "figures")):
                tasks.create_task(in_turn(step))
    except ExceptionGroup as group:
        raise group.exceptions[0] from None
