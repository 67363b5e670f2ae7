"""axe-core finds nothing serious on any page, in light or dark, and no page scrolls sideways."""

import os
import re

import pytest

from tests.browser import tours
from tests.served_site import CHECKOUT

AXE = CHECKOUT / "tests/browser/node_modules/axe-core/axe.min.js"
TEMPLATES = CHECKOUT / "templates"
DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 390, "height": 800}

SERIOUS = """async (options) => {
  await Promise.allSettled(document.getAnimations().map((each) => each.finished));
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...options });
  const why = (node) => node.failureSummary;
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${why(node)}`));
}"""
COLOURS_ONLY = {"runOnly": ["color-contrast", "link-in-text-block"]}


@pytest.fixture(scope="module")
def axe():
    if not AXE.exists():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("This test needs axe-core: run `npm ci` in tests/browser/.")
    return AXE.read_text()


def faults(page, axe, sizes):
    page.evaluate(f"{axe}; null")  # The site's policy would refuse a <script>.
    found = []
    for size in sizes:
        page.set_viewport_size(size)
        for scheme, options in (("dark", COLOURS_ONLY), ("light", {})):
            page.emulate_media(color_scheme=scheme)
            found += [
                f"{size['width']}, {scheme}: {one}" for one in page.evaluate(SERIOUS, options)
            ]
        if page.evaluate("document.documentElement.scrollWidth") > size["width"]:
            found.append(f"{size['width']}: the page scrolls sideways")
    return found


def title_of(template):
    """As a pattern, so that a tour cannot claim a page that it has not opened."""
    block = re.search(r"{% block title %}(.*?){% endblock", (TEMPLATES / template).read_text())
    words = re.split(r"{% if.*endif %}|{{.*?}}", block[1]) if block else ["", ""]
    return ".+".join(map(re.escape, words)) + " · advsearch"


def walk(page, tour, axe, sizes):
    found = {}
    for template in tour(page):
        assert re.fullmatch(title_of(template), page.title()), template
        found.setdefault(template, []).extend(faults(page, axe, sizes))
    return found


def page_templates():
    """Those that extend the site's frame and are extended by none."""
    parents = {
        str(path.relative_to(TEMPLATES)): parent[1]
        for path in TEMPLATES.rglob("*.html")
        if (parent := re.match(r'{% extends "(.+?)"', path.read_text()))
    }

    def root(name):
        return root(parents[name]) if parents.get(name, name) != name else name

    return {name for name in parents if root(name) == "base.html"} - set(parents.values())


def test_axe_notices_a_fault(page, axe):
    page.goto("/accounts/sign-in/")
    page.locator("main label").first.evaluate("label => label.remove()")
    assert any("label at #id_username" in fault for fault in faults(page, axe, [DESKTOP]))


def test_the_pages_of_a_first_visit_have_no_serious_fault(page, axe):
    found = walk(page, tours.first_visit, axe, [DESKTOP])
    assert [(template, fault) for template in found for fault in found[template]] == []


@pytest.mark.slow
def test_no_page_has_a_serious_fault_on_a_phone_or_a_desktop(page, axe, console_errors):
    found = {}
    for tour in tours.ALL:
        for template, more in walk(page, tour, axe, [PHONE, DESKTOP]).items():
            found.setdefault(template, []).extend(more)
    assert [(template, fault) for template in found for fault in found[template]] == []
    assert set(found) == page_templates()
    # Chromium logs the status of a page that refuses.
    console_errors[:] = [error for error in console_errors if "status of 40" not in error]
