import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from tests.browser.steps import expect_ply, start, type_move

CAUSE = "Too many <b>moves</b>"


@pytest.mark.parametrize(("status", "words"), [(429, CAUSE), (503, "your games are safe")])
def test_a_refused_htmx_request_is_explained_and_can_be_made_again(
    page, failed_requests, status, words
):
    start(page)
    refusal = render_to_string(f"{status}.html", {"cause": CAUSE})
    page.route("**/move/", lambda route: route.fulfill(status=status, body=refusal))
    type_move(page, "4")
    expect(page.locator("#failure")).to_contain_text(words)

    page.unroute("**/move/")
    type_move(page, "4")
    expect_ply(page, 2)
    expect(page.locator("#failure")).to_be_empty()


@pytest.mark.parametrize(("fault", "depth"), [("busy", 5), ("unreachable", 6)])
def test_the_labs_waiting_page_outlasts_a_look_that_fails(page, failed_requests, fault, depth):
    def answer(route):
        if "hx-request" not in route.request.headers or is_back:
            route.continue_()
        elif fault == "busy":
            route.fulfill(status=503, body=render_to_string("503.html"))
        else:
            route.abort()

    is_back = False
    page.route("**/lab/explore/?*", answer)
    page.goto(f"/lab/explore/?game=tictactoe&algorithm=minimax&depth={depth}&nodes=98765")
    expect(page.locator("#page-wait")).to_contain_text("Trying again")
    is_back = True
    expect(page.locator("#explorer")).to_be_visible()
