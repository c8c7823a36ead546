import pytest

from support.events import event_client
from support.stack import unique

ORDERS = "order_id,ordered_at,shop,amount\n1,2025-06-01 09:00:00,North,10.50\n2,2025-06-02 10:00:00,South,20.25\n"


@pytest.fixture(scope="module")
async def project(admin):
    await admin.load(project := unique("p"), {"orders.csv": ORDERS})
    return project


@pytest.fixture(scope="module")
async def owner(stack, project):
    return await stack.user(**{project: "admin"})


@pytest.fixture
async def client(stack, owner):
    async with event_client(stack, owner.user_id) as client:
        yield client
