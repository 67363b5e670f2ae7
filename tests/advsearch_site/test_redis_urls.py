import pytest

from advsearch_site.services import channel_layer
from tests.running_worker import running_worker
from tests.served_site import Visitor, served_site
from tests.services import Redis


def test_a_game_is_played_and_watched_through_a_redis_on_a_unix_socket(tmp_path):
    with Redis() as redis:
        variables = {"DATABASE_URL": "", "REDIS_URL": redis.socket_url}
        with (
            served_site(tmp_path, **variables) as site,
            running_worker(tmp_path, **variables) as worker,
        ):
            visitor = Visitor(site)
            assert visitor.ask("/healthz") == (200, "ok\n")
            game = visitor.start_endless_search()
            with visitor.socket(game) as socket:
                # Only Redis carries a running search's frames.
                while " 1 1 " not in socket.recv(60).partition('data-order="')[2][:40]:
                    socket.send("seen")
            assert site.log.read_text() + worker.log.read_text() == ""


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("redis://host/3", "unix:///run/redis.sock?db=3", True),
        ("redis://host", "unix:///run/redis.sock", True),
        ("redis://host", "redis://host/0", True),
        ("unix:///run/redis.sock?db=1", "unix:///run/redis.sock?db=2", False),
        ("redis://host?db=1", "redis://host?db=2", False),
    ],
)
def test_processes_hear_each_other_if_their_urls_name_one_database(one, other, is_same):
    prefixes = {channel_layer(url)["CONFIG"]["prefix"] for url in (one, other)}
    assert (len(prefixes) == 1) == is_same
