import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from tests.browser.steps import expect_ply, start, type_move

CAUSE = "Too many <b>moves</b>"


@pytest.mark.parametrize("status", [429, 503])
def test_a_refused_htmx_request_is_explained_and_can_be_made_again(page, console_errors, status):
    start(page)
    refusal = render_to_string(f"{status}.html", {"cause": CAUSE})
    page.route("**/move/", lambda route: route.fulfill(status=status, body=refusal))
    with page.expect_console_message(lambda message: str(status) in message.text):
        type_move(page, "4")
    expect(page.locator("#too-many")).to_contain_text(CAUSE)
    expect(page.locator("#refusal")).to_be_empty()
    assert str(status) in console_errors.pop()

    page.unroute("**/move/")
    type_move(page, "4")
    expect_ply(page, 2)
    expect(page.locator("#too-many")).to_be_empty()
