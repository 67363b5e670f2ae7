"""A real server whose disk is full, or whose database is locked or gone."""

import resource
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.served_site import ADVSEARCH, Visitor, connect, eventually, served_site
from tests.services import Postgres
from tests.small_disk import fill, on_small_disk

START = "/play/tictactoe/start/"


def health(visitor):
    """As a monitor asks, with no cookies."""
    with closing(HTTPConnection("127.0.0.1", visitor.site.port, timeout=60)) as connection:
        connection.request("GET", "/healthz")
        answer = connection.getresponse()
        return answer.status, answer.read().decode()


def refusal_of_a_game(visitor):
    """The log of a SQLite database has room of its own, which is used up first."""
    answers = (visitor.ask(START, {}) for _ in range(200))
    return next(answer for answer in answers if answer[0] != 200)


def assert_healed(visitor):
    assert health(visitor) == (200, "ok\n")
    assert visitor.ask(START, {})[0] == 200


def test_a_full_disk_is_named_until_there_is_room_and_a_search_waits_for_it(tmp_path):
    command = (*on_small_disk(tmp_path / "data"), *ADVSEARCH)
    temporary = {"TMPDIR": str(tmp_path / "data")}
    with served_site(tmp_path, command=command, DATABASE_URL="", **temporary) as site:
        visitor = Visitor(site)
        game = visitor.start_endless_search()
        upload = ("/files/import/", {"text": "x" * 500_000})  # It is kept in a temporary file.
        assert visitor.ask(*upload)[0] == 200
        ballast = fill(site.process, site.data_dir)
        assert health(visitor) == (503, "The server’s disk is full.\n")
        status, page = refusal_of_a_game(visitor)
        assert (status, "disk is full" in page) == (503, True)
        status, page = visitor.ask(*upload)
        assert (status, "disk is full" in page) == (503, True)
        assert visitor.ask("/history/")[0] == 200
        eventually(lambda: "A job has to wait. The server’s disk is full" in site.log.read_text())
        assert visitor.closing_of(game) == (1013, "The server’s disk is full")

        ballast.unlink()
        assert_healed(visitor)
        visitor.ask(f"{game}move-now/", {"revision": visitor.revision_of(game)})
        eventually(lambda: 'data-ply="2"' in visitor.ask(game)[1])


def test_a_database_file_that_may_not_grow_is_named_until_it_may(tmp_path):
    with served_site(tmp_path, DATABASE_URL="") as site:
        visitor = Visitor(site)
        usual = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        status, page = refusal_of_a_game(visitor)
        assert (status, "cannot read or write its database" in page) == (503, True)
        assert health(visitor) == (503, "The server cannot read or write its database.\n")
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, usual)
        assert_healed(visitor)


@pytest.mark.parametrize("kind", ["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def test_a_locked_database_is_named_until_it_is_free(tmp_path, request, kind):
    url = request.getfixturevalue("postgres").new_database() if kind == "postgres" else ""
    with served_site(tmp_path, DATABASE_URL=url) as site:
        visitor, another = Visitor(site), Visitor(site)
        game = visitor.post("/play/connect4/start/")
        move = {"move": "4", "revision": visitor.revision_of(game)}
        with connect(url or site.data_dir / "advsearch.sqlite3") as database:
            database.execute("BEGIN" if url else "BEGIN IMMEDIATE")
            if url:
                database.execute("LOCK games_game, games_user, games_keydigest IN EXCLUSIVE MODE")
            with ThreadPoolExecutor() as threads:
                answers = [
                    threads.submit(visitor.ask, f"{game}move/", move, {"HX-Request": "true"}),
                    threads.submit(another.ask, START, {}),
                    threads.submit(health, visitor),
                ]
                assert visitor.ask("/history/")[0] == 200
            for status, text in (answer.result() for answer in answers):
                assert (status, "The server’s database is locked." in text) == (503, True)
        assert_healed(visitor)
        assert site.query("SELECT max(plies) FROM games_game") == [(0,)]


@pytest.mark.slow
def test_a_database_server_that_has_stopped_is_named_until_it_is_back(tmp_path):
    with (
        Postgres() as postgres,
        served_site(tmp_path, DATABASE_URL=postgres.new_database()) as site,
    ):
        visitor = Visitor(site)
        game = visitor.post(START)
        postgres.halt()
        assert health(visitor) == (503, "The server’s database does not answer.\n")
        status, page = visitor.ask(game)
        assert (status, "database does not answer" in page) == (503, True)
        assert visitor.closing_of(game) == (1013, "The server’s database does not answer")
        postgres.start()
        assert_healed(visitor)
