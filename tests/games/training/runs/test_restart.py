import time

from tests.games.playing import Page
from tests.served_site import Visitor, served_site

PATIENCE = 60


def games_played(visitor, path):
    with visitor.opener.open(visitor.site.url + path) as answer:
        return int(Page(answer.read().decode()).attribute("run-status", "data-games"))


def wait_for_more_than(games, visitor, path):
    give_up = time.monotonic() + PATIENCE
    while games_played(visitor, path) <= games:
        assert time.monotonic() < give_up
        time.sleep(0.2)


def test_a_run_goes_on_after_its_server_is_killed_with_no_socket_open(tmp_path):
    form = {"start": "zero", "features": "all", "games": 1000, "depth": 5, "rate": 0.1, "seed": 1}
    with served_site(tmp_path) as site:
        visitor = Visitor(site)
        path = visitor.post("/training/runs/new/checkers/", opponent="shipped", **form)
        wait_for_more_than(0, visitor, path)
    with served_site(tmp_path) as visitor.site:
        wait_for_more_than(games_played(visitor, path), visitor, path)
