import asyncio
import json
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from argon2 import PasswordHasher
from pydantic import SecretStr

from leadline.identity import passwords
from support.stack import Api, eventually, unique

PASSWORD, OTHER = "correct horse battery", "another long phrase"


@pytest.fixture(autouse=True)
def hashes(monkeypatch):
    """Cheap ones, and a note of each."""

    class Counting(PasswordHasher):
        def hash(self, *given):
            made.append(1)
            return super().hash(*given)

        def verify(self, *given):
            made.append(1)
            return super().verify(*given)

    made = []
    monkeypatch.setattr(passwords, "_HASHER", Counting(1, 64, 1))
    return made


def browser_at(stack, address=None):
    """Behind a proxy on this machine, which names the client."""
    browser = Api(stack.url)
    browser.headers.update({"X-Leadline": "1", "X-Forwarded-For": address or f"2001:db8::{uuid4().hex[:4]}:1"})
    return browser


async def accept(browser, link, password=PASSWORD, **more):
    return await browser.post("/join", json={"token": urlsplit(link["url"]).fragment, "password": password, **more})


async def sign_in(browser, user_id, password=PASSWORD, **more):
    return await browser.post("/signin/password", json={"user_id": user_id, "password": password, **more})


@pytest.fixture
async def member(stack):
    browser, user_id = browser_at(stack), unique("member")
    await accept(browser, await stack.admin.call("invite_user", user_id=user_id))
    browser.user_id = user_id
    return browser


async def test_an_invitation_works_once_and_gives_the_roles_that_it_was_made_with(stack, shop, log_file):
    browser, user_id = browser_at(stack), f"{unique('new')}@example.com"
    link = await stack.admin.call("invite_user", user_id=user_id, roles={shop: "analyst"}, attributes={"region": "N"})
    token = urlsplit(link["url"]).fragment

    assert (await stack.admin.call("get_account", user_id=user_id))["status"] == "invited"
    assert (await Api(stack.url, token).attempt("whoami")).status_code == 401
    assert (await browser.post("/signin", json={"token": token})).status_code == 401
    assert [(await accept(browser, link, weak)).status_code for weak in ("short", "a" * 20)] == [422, 422]
    accepted = await accept(browser, link, name="新同事")

    assert {"HttpOnly", "SameSite=lax"} <= set(accepted.headers["set-cookie"].split("; "))
    me = await browser.call("get_account")
    assert (me["name"], me["status"], me["roles"], me["attributes"]) == (
        "新同事",
        "active",
        {shop: "analyst"},
        {"region": "N"},
    )
    assert (await accept(browser_at(stack), link, OTHER)).status_code == 401
    assert (await sign_in(browser_at(stack), user_id)).status_code == 200

    async def audited():
        return (await stack.admin.call("list_audit", operation="sign_in_with_password", search=user_id))["items"]

    [[stored]] = await stack.sql("leadline", "SELECT password_hash FROM identity.users WHERE user_id = $1", user_id)
    assert stored.startswith("$argon2id$")
    assert PASSWORD not in json.dumps([me, await eventually(audited)]) + log_file.read_text()


async def test_an_expired_invitation_is_refused(stack):
    link = await stack.admin.call("invite_user", user_id=(user_id := unique("late")))
    await stack.sql("leadline", "UPDATE identity.credentials SET expires_at = now() WHERE user_id = $1", user_id)

    assert (await accept(browser_at(stack), link)).status_code == 401


async def test_a_wrong_password_says_nothing_of_the_user_in_words_work_or_limits(stack, member, hashes):
    without, gone = await stack.user(), await stack.user()
    await gone.call("change_password", new_password=OTHER)
    await stack.admin.call("deactivate_user", user_id=gone.user_id)
    seen = []

    for user_id in (member.user_id, unique("nobody"), without.user_id, gone.user_id):
        browser = browser_at(stack)
        hashes.clear()
        replies = await asyncio.gather(*(sign_in(browser, user_id, OTHER) for _ in range(12)))
        seen.append((sorted((reply.status_code, reply.json()["message"]) for reply in replies), len(hashes)))

    assert seen == [seen[0]] * 4
    assert ([status for status, _ in seen[0][0]], seen[0][1]) == ([401] * 10 + [429] * 2, 10)


async def test_the_limit_is_in_the_database_and_ends_with_its_window(stack, member):
    for _ in range(10):
        await sign_in(browser_at(stack), member.user_id, OTHER)
    assert (await sign_in(browser_at(stack), member.user_id)).json()["code"] == "too_many_attempts"
    assert (await member.attempt("change_password", current_password=PASSWORD, new_password=OTHER)).status_code == 429

    sql = "UPDATE identity.password_attempts SET expires_at = now() WHERE subject = $1"
    await stack.sql("leadline", sql, f"name {member.user_id}")

    assert (await sign_in(browser_at(stack), member.user_id)).status_code == 200


async def test_one_address_cannot_try_many_names_and_right_passwords_do_not_count(stack, member, monkeypatch):
    monkeypatch.setattr(passwords, "_MOST_FROM_AN_ADDRESS", 2)
    browser = browser_at(stack)

    right = [await sign_in(browser, member.user_id) for _ in range(3)]
    wrong = [await sign_in(browser, unique("name"), address=unique("elsewhere")) for _ in range(3)]

    assert [reply.status_code for reply in right + wrong] == [200, 200, 200, 401, 401, 429]


async def test_a_change_needs_the_old_password_and_ends_sessions_but_not_keys(stack, member):
    key = Api(stack.url, (await member.call("create_api_key"))["key"])
    for wrong in ({}, {"current_password": OTHER}):
        assert (await member.attempt("change_password", new_password=OTHER, **wrong)).status_code == 403

    await member.call("change_password", current_password=PASSWORD, new_password="caf\u00e9 with some milk")

    assert [(await each.attempt("whoami")).status_code for each in (member, key)] == [401, 200]
    assert (await sign_in(member, member.user_id)).status_code == 401
    assert (await sign_in(member, member.user_id, "cafe\u0301 with some milk")).status_code == 200


async def test_a_reset_ends_the_password_the_sessions_and_any_earlier_link(stack, member):
    earlier, link = [await stack.admin.call("reset_password", user_id=member.user_id) for _ in range(2)]

    refused = [await member.attempt("whoami"), await sign_in(member, member.user_id), await accept(member, earlier)]

    assert [reply.status_code for reply in refused] == [401] * 3
    assert (await accept(member, link, OTHER)).status_code == 200


async def test_a_reactivated_user_has_their_password_but_none_of_their_sessions(stack, member):
    await stack.admin.call("deactivate_user", user_id=member.user_id)
    await stack.admin.call("reactivate_user", user_id=member.user_id)

    assert (await member.attempt("whoami")).status_code == 401
    assert (await sign_in(member, member.user_id)).status_code == 200


async def test_the_loop_goes_on_while_a_real_hash_is_made(monkeypatch):
    monkeypatch.undo()
    hashing, turns = asyncio.create_task(passwords.hash_of(SecretStr(PASSWORD))), 0

    while not hashing.done():
        await asyncio.sleep(0.001)
        turns += 1

    assert hashing.result().startswith("$argon2id$v=19$m=65536,t=3,")
    assert turns > 2
