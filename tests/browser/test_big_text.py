"""With the browser's text at twice its size, no page scrolls sideways on a phone."""

import pytest

from tests.browser import tours
from tests.browser.test_accessibility import PHONE

# What sticks out on the right, by its innermost elements, unless a box around it scrolls or clips.
TOO_WIDE = """() => {
  const { clientWidth, scrollWidth } = document.documentElement;
  if (scrollWidth <= clientWidth) return [];
  const spills = (box) => box === document.body
    || (getComputedStyle(box).overflowX === "visible" && spills(box.parentElement));
  const right = (box) => box.getBoundingClientRect().left
    + Math.max(box.getBoundingClientRect().width, spills(box) ? box.scrollWidth : 0);
  const out = [...document.body.querySelectorAll("*")].filter((box) =>
    box.checkVisibility() && right(box) > clientWidth + 0.5 && spills(box.parentElement));
  const name = (box) => [box.localName, ...box.classList].join(".");
  const innermost = out.filter((box) => !out.some((other) => other.parentElement === box));
  const paths = innermost.map((box) =>
    [box.parentElement.parentElement, box.parentElement, box].map(name).join(" > "));
  return [`${scrollWidth} pixels wide`, ...new Set(paths)].slice(0, 6);
}"""


def too_wide(page):
    """The size is set as in the browser's own settings, so that media queries follow it too."""
    usual = page.viewport_size
    browser = page.context.new_cdp_session(page)
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})
    page.set_viewport_size(PHONE)
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"
    found = page.evaluate(TOO_WIDE)
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 16, "fixed": 13}})
    browser.detach()
    page.set_viewport_size(usual)
    return found


def test_a_line_that_fits_only_in_ordinary_text_is_noticed(page):
    page.goto("/accounts/sign-in/")
    assert too_wide(page) == []
    page.locator("h1").evaluate("heading => heading.style.width = '15rem'")
    assert "div.narrow > section.card > h1" in too_wide(page)


@pytest.mark.slow
@pytest.mark.parametrize("tour", tours.ALL)
def test_no_page_scrolls_sideways_on_a_phone_with_big_text(page, tour, console_errors):
    assert [(template, found) for template in tour(page) if (found := too_wide(page))] == []
    # Chromium logs the status of a page that refuses.
    console_errors[:] = [error for error in console_errors if "status of 40" not in error]
