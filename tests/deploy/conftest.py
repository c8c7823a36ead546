import shutil

import pytest

from support.deployed.definitions import Checkout
from support.deployed.images import Builder


@pytest.fixture(scope="session")
def builder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("images")
    yield Builder(folder)
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
async def checkout(tmp_path_factory):
    return await Checkout.at(tmp_path_factory.mktemp("checkout"))
