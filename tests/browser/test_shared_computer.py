"""One browser profile, which is closed and opened again as a classroom's is."""

from contextlib import contextmanager
from shutil import which
from uuid import uuid4

from playwright.sync_api import expect

from tests.browser.conftest import CHROMIUM_FLAGS, CHROMIUM_NAMES
from tests.browser.steps import button, click, expect_ply, start
from tests.browser.tours import PASSWORD, follow, link


def test_closing_the_browser_signs_out_unless_asked_not_to_and_keeps_the_guests_game(
    browser, site, tmp_path
):
    @contextmanager
    def opened():
        with browser.browser_type.launch_persistent_context(
            tmp_path,
            executable_path=next(filter(None, map(which, CHROMIUM_NAMES))),
            args=CHROMIUM_FLAGS,
            base_url=site.url,
        ) as context:
            yield context.new_page()

    def send(page, name):
        page.get_by_label("Username").fill(username)
        for field in page.locator("[type=password]").all():
            field.fill(PASSWORD)
        follow(page, button(page, name))

    username = f"ada{uuid4().hex[:8]}"
    with opened() as page:
        start(page)
        game = page.url
        page.goto("/accounts/sign-up/")
        page.get_by_label("Keep the game").uncheck()
        send(page, "Sign up")
        expect(link(page, username)).to_be_visible()
    with opened() as page:
        page.goto(game)
        click(page, "4")
        expect_ply(page, 2)
        follow(page, link(page, "Sign in"))
        page.get_by_label("Keep me signed in").check()
        send(page, "Sign in")
    with opened() as page:
        page.goto("/accounts/")
        expect(page.locator("h1")).to_have_text(username)
        follow(page, button(page, "Sign out"))
        page.go_back()
        expect(page.locator("h1")).to_have_text("Sign in")
