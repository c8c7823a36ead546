import shutil

import pytest
from playwright.async_api import async_playwright, expect

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
async def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert program, "These tests need Chromium on PATH."
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=program, args=["--disable-quic"])


@pytest.fixture
async def visit(stack, browser):
    """Opens a page, signed in. Fails on a request to another host, and on any console error but the `refusals`."""
    contexts, trouble = [], []

    async def visit(path, user=stack.admin, refusals=(), **options):
        def note(message):
            if message.type == "error" and not any(f"status of {status}" in message.text for status in refusals):
                trouble.append(f"{message.page.url}: {message.text}")

        context = await browser.new_context(**{"locale": "en"} | options)
        contexts.append(context)
        context.on("request", lambda request: request.url.startswith(stack.url) or trouble.append(request.url))
        async with await context.new_page() as entrance:
            await entrance.goto((await user.call("create_sign_in_link"))["url"])
            await entrance.wait_for_url(lambda url: "/signin" not in url)
        page = await context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: trouble.append(str(error)))
        await page.goto(stack.url + path)
        return page

    yield visit
    for context in contexts:
        await context.close()
    assert trouble == []
