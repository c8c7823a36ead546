import pytest

from support.outside import Outside
from support.stack import unique


@pytest.fixture
async def outside():
    async with Outside().listening() as server:
        yield server


@pytest.fixture
def name():
    return unique("desk")
