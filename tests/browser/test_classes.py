import ast
import csv
import re
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.class_steps import PASSWORD, join, make_class, press, sign_up
from tests.browser.steps import button
from tests.served_site import ADVSEARCH, CHECKOUT, environment

pytestmark = pytest.mark.end_to_end

END = """
from django.utils import timezone
from games.models import Assignment
Assignment.objects.filter(pk={}).update(deadline=timezone.now())
"""


@pytest.fixture
def person(browser, site, console_errors):
    """Opens a tab in a new browser, in that time zone."""
    contexts = []

    def person(zone):
        contexts.append(browser.new_context(base_url=site.url, timezone_id=zone))
        contexts[-1].on("weberror", lambda failure: console_errors.append(str(failure.error)))
        return contexts[-1].new_page()

    yield person
    for context in contexts:
        context.close()


def set_assignment(teacher):
    sign_up(teacher, "/classes/")
    invitation = make_class(teacher, "Search & games")
    teacher.get_by_role("link", name="Set an assignment").click()
    expect(teacher.locator("[data-zone]")).to_have_text("Europe/London")
    teacher.get_by_label("Title").fill("Week 1")
    teacher.get_by_label("Deadline").fill("2100-07-01T17:00")
    teacher.get_by_label("Minimax, small", exact=True).fill("1")
    press(teacher, "Set the assignment")
    return invitation, teacher.url


def work(page, slip=0):
    """Back the tree's values up, with `slip` added to the first. Returns how many there are."""
    text = re.sub(r"[A-Za-z]\w*", "", page.locator("#tree-text").text_content()).replace("−", "-")
    written = []

    def value(node, path):
        if isinstance(node, int):
            return node
        below = [value(child, f"{path}-{index}") for index, child in enumerate(node)]
        best = (min if path.count("-") % 2 else max)(below) + (0 if written else slip)
        page.locator(f"#value-{path}").fill(str(best))
        written.append(best)
        return best

    value(ast.literal_eval(text), "r")
    return len(written)


def test_a_class_from_its_making_to_its_csv(person, site):
    teacher, ada, bo = person("Europe/London"), person("Asia/Tokyo"), person("America/New_York")
    invitation, assignment = set_assignment(teacher)
    join(ada, invitation, "Zoë Adler", "s001")
    join(bo, invitation, "=Bo, the late", "s002")
    expect(ada.locator("time")).to_contain_text(re.compile("2 Jul 2100.*01:00"))
    expect(bo.locator("time")).to_contain_text(re.compile("1 Jul 2100.*12:00"))
    for student in (ada, bo):
        student.goto(f"{assignment}1/")
    first_tree = bo.locator("#tree-text").text_content()
    assert ada.locator("#tree-text").text_content() != first_tree

    steps = work(ada, slip=100)
    button(ada, "Hand in").click()
    expect(ada.locator("#result h2")).to_have_text(f"Handed in: {round(100 - 100 / steps)}%")
    work(ada)
    button(ada, "Hand in").click()
    expect(ada.locator("#result")).to_contain_text(
        re.compile("Handed in: 100%.*no tries left", re.S)
    )

    work(bo)
    command = [*ADVSEARCH, "manage", "shell", "-c", END.format(assignment.split("/")[-2])]
    subprocess.run(
        command, cwd=CHECKOUT, env=environment(site.data_dir), check=True, capture_output=True
    )
    button(bo, "Hand in").click()
    expect(bo.locator("#result")).to_contain_text("The deadline has passed")
    for student, verdict in ((ada, "100%: no slips"), (bo, "Not handed in")):
        student.reload()
        expect(student.get_by_role("heading", name=verdict)).to_be_visible()
        expect(student.get_by_role("heading", name="The solution")).to_be_visible()

    teacher.reload()
    expect(teacher.locator(".marks td a")).to_have_text(["draft", "100"])
    teacher.get_by_role("link", name="Extensions").click()
    teacher.get_by_label("Student").select_option(label="=Bo, the late")
    teacher.get_by_label("New deadline").fill("2100-08-01T09:00")
    press(teacher, "Give the extension")
    bo.reload()
    expect(bo.locator("#result time")).to_contain_text(re.compile("1 Aug 2100.*04:00"))
    assert bo.locator("#tree-text").text_content() != first_tree
    steps = work(bo, slip=100)
    button(bo, "Hand in").click()
    mark = str(round(100 - 100 / steps))
    expect(bo.locator("#result h2")).to_have_text(f"Handed in: {mark}%")

    teacher.goto(assignment)
    expect(teacher.locator(".mistakes li")).to_contain_text(["player’s node: 2 students"])
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Download the marks").click()
    lines = Path(download.value.path()).read_text("utf-8-sig").splitlines()
    assert list(csv.reader(lines)) == [
        ["ID number", "Name", "Week 1"],
        ["s002", "'=Bo, the late", mark],
        ["s001", "Zoë Adler", "100"],
    ]
    teacher.locator(".marks td a").first.click()
    expect(teacher.locator("#worksheet [aria-invalid]")).to_have_count(1)
    teacher.goto(assignment)
    teacher.get_by_role("link", name="Show this in a lecture").click()
    expect(teacher).to_have_url(re.compile("/lab/explore/"))


def test_a_draft_survives_a_closed_tab_and_an_ended_session(person):
    teacher, ada = person("Europe/London"), person("UTC")
    invitation, assignment = set_assignment(teacher)
    teacher.get_by_role("link", name="Change").click()
    expect(teacher.get_by_label("Deadline")).to_have_value("2100-07-01T17:00")
    username, browser = join(ada, invitation, "Ada"), ada.context
    ada.goto(f"{assignment}1/")
    ada.locator("#value-r-0").fill("7")
    expect(ada.locator("#draft-state")).to_have_text("Draft saved.")
    browser.clear_cookies(name="sessionid")
    ada.locator("#value-r-1").fill("−8")
    expect(ada.locator("#draft-state")).to_contain_text("Draft not saved")
    ada.close()
    for tab in (browser.new_page(), person("UTC")):  # The second has only what the server has.
        tab.goto(f"/accounts/sign-in/?next={assignment}1/")
        tab.get_by_label("Username").fill(username)
        tab.get_by_label("Password").fill(PASSWORD)
        press(tab, "Sign in")
        expect(tab.locator("#value-r-0")).to_have_value("7")
        expect(tab.locator("#value-r-1")).to_have_value("−8")
        expect(tab.locator("#draft-state")).to_have_text("Draft saved." * (tab.context is browser))
