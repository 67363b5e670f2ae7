import time

from tests.games.playing import Page
from tests.served_site import Visitor, served_site

PATIENCE = 60


def games_played(visitor, path):
    with visitor.opener.open(visitor.site.url + path) as answer:
        return int(Page(answer.read().decode()).attribute("progress", "data-games"))


def wait_for_more_than(games, visitor, path):
    give_up = time.monotonic() + PATIENCE
    while games_played(visitor, path) <= games:
        assert time.monotonic() < give_up
        time.sleep(0.2)


def test_a_match_goes_on_after_its_server_is_killed_with_no_socket_open(tmp_path):
    form = {"a-level": 3, "b-level": 3, "length": 1000, "minutes": 30}
    with served_site(tmp_path) as site:
        visitor = Visitor(site)
        path = visitor.post("/training/arena/new/checkers/", **form)
        wait_for_more_than(0, visitor, path)
    with served_site(tmp_path) as visitor.site:
        wait_for_more_than(games_played(visitor, path), visitor, path)
