import pytest

from support.bakery import bakery


@pytest.fixture(scope="session")
async def plain(stack):
    """A bakery where nothing happens."""
    return await bakery(stack)
