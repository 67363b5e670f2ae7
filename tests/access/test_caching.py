"""On a shared computer, Back must not show the last person's pages."""

from itertools import product

from games.models import User
from tests.access.belongings import browser_of
from tests.access.test_pages import ADMIN, METHODS, ROUTES, ask, undone


def test_no_answer_on_any_route_may_be_stored(users):
    administrator, stored = User.objects.create_superuser("root"), []
    for route, method in product(ROUTES, METHODS):
        with undone():
            owner = browser_of(administrator if route in ADMIN else users.owner)
            answer = ask(owner, method, users.path(route) + "?count=1")  # A short sheet.
            if "no-store" not in answer.get("Cache-Control", ""):
                stored.append((method, str(route), answer.status_code))
    assert stored == []


def test_static_files_may_be(client, db):
    answer = client.get("/static/css/site.css")
    assert b"".join(answer.streaming_content)
    assert (answer.status_code, "no-store" in answer["Cache-Control"]) == (200, False)
