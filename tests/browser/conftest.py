import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

expect.set_options(timeout=20_000)


# Playwright keeps an event loop running in this thread, under which Django's database layer and
# asyncio tests refuse to work. So it must not outlive the module that asked for it.
@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if chromium is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Browser tests need Chromium on the PATH (on Debian: apt install chromium).")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture
def console_errors():
    """What the pages logged as errors. A test that expects one takes it out of this list."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def failed_requests(page, console_errors):
    """For a test in which requests fail on purpose: Chromium and htmx log each of them."""
    yield
    page.context.close()
    expected = ("Failed to load resource", "Response Status Error", "htmx:afterRequest")
    expected += ("htmx:sendError", "WebSocket connection", "[object Event]")
    console_errors[:] = [error for error in console_errors if not error.startswith(expected)]


@pytest.fixture
def page(browser, site, console_errors):
    """A new visitor's tab. Script errors and policy violations, in any tab, fail the test."""

    def note(message):
        if message.type == "error":
            console_errors.append(message.text)

    context = browser.new_context(base_url=site.url, viewport={"width": 1280, "height": 900})
    context.on("console", note)
    context.on("weberror", lambda failure: console_errors.append(str(failure.error)))
    yield context.new_page()
    context.close()
