"""What teachers and students do."""

from uuid import uuid4

from tests.browser.steps import button

PASSWORD = "battery staple"


def press(page, name):
    with page.expect_navigation():
        button(page, name).click()


def sign_up(page, destination=None):
    """Returns the username."""
    if destination:
        page.goto(f"/accounts/sign-up/?next={destination}")
    name = f"user{uuid4().hex[:8]}"
    page.get_by_label("Username").fill(name)
    for label in ("Password", "Password confirmation"):
        page.get_by_label(label, exact=True).fill(PASSWORD)
    press(page, "Sign up")
    return name


def make_class(page, name):
    """Returns the link to join it."""
    page.get_by_label("Name of the class").fill(name)
    press(page, "Make the class")
    return page.get_by_label("The link to join").input_value()


def join(page, invitation, name, student_id=""):
    page.goto(invitation)
    page.get_by_role("link", name="Create an account to join").click()
    page.wait_for_url("**/sign-up/**")
    username = sign_up(page)
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Student ID").fill(student_id)
    press(page, "Join the class")
    return username
