"""What only a real server shows."""

from contextlib import ExitStack
from http.client import HTTPConnection
from urllib.request import urlopen

import pytest
from websockets.exceptions import ConnectionClosed

from tests.served_site import Visitor

MEGABYTE = 1024 * 1024


@pytest.fixture
def connection(site):
    connection = HTTPConnection("127.0.0.1", site.port, timeout=20)
    yield connection
    connection.close()


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("css/site.css", "text/css"),
        ("img/favicon.svg", "image/svg+xml"),
        ("django_htmx/htmx-2.min.js", "text/javascript"),
    ],
)
def test_static_files_are_served_with_no_collecting(site, path, kind):
    with urlopen(f"{site.url}/static/{path}") as answer:
        assert answer.headers.get_content_type() == kind
        assert len(answer.read()) == int(answer.headers["Content-Length"]) > 0


def test_a_static_file_that_the_browser_has_is_not_sent_again(connection):
    connection.request("HEAD", "/static/css/site.css")
    with connection.getresponse() as first:
        version = first.headers["ETag"]
    connection.request("GET", "/static/css/site.css", headers={"If-None-Match": version})
    assert connection.getresponse().status == 304


def test_a_large_body_is_refused_before_any_of_it_is_sent(connection):
    connection.request("POST", "/healthz", headers={"Content-Length": str(200 * MEGABYTE)})
    answer = connection.getresponse()
    assert (answer.status, answer.read()) == (413, b"A request may hold 1048576 bytes at most.\n")


@pytest.mark.parametrize("chunked", [False, True])
def test_a_client_that_sends_it_all_anyway_hears_why(connection, chunked):
    body = b"x" * (3 * MEGABYTE)
    connection.request("POST", "/healthz", iter([body]) if chunked else body)
    assert connection.getresponse().status == 413


def test_only_the_import_page_takes_a_larger_body(connection):
    connection.request("POST", "/files/import/", b"x" * (6 * MEGABYTE))
    with connection.getresponse() as answer:
        assert answer.status == 403  # It has reached Django, which wants a CSRF token.
        answer.read()
    connection.request("POST", "/files/import/", headers={"Content-Length": str(200 * MEGABYTE)})
    answer = connection.getresponse()
    assert (answer.status, answer.headers.get_content_type()) == (413, "text/html")
    assert b"limited to 5 MB" in answer.read()


def test_the_cap_is_on_each_request_and_not_on_the_connection(connection):
    for _ in range(3):
        connection.request("GET", "/healthz", iter([b"x" * (MEGABYTE // 2)]))
        assert connection.getresponse().read() == b"ok\n"


def test_a_socket_to_nowhere_is_denied(site):
    with Visitor(site).open_socket("/nowhere") as answer:
        assert answer.status == 403


def test_a_games_socket_opens_from_the_sites_own_port_only(site):
    visitor = Visitor(site)
    path = "/ws" + visitor.post("/play/connect4/start/")
    with visitor.open_socket(path) as answer:
        assert answer.status == 101
    with visitor.open_socket(path, origin="http://127.0.0.1:1") as answer:
        assert answer.status == 403


def test_a_visitors_21st_socket_is_told_to_try_later_and_gets_in_when_one_closes(site):
    visitor = Visitor(site)
    game = visitor.post("/play/tictactoe/start/")
    with ExitStack() as opened:
        for _ in range(20):
            socket = opened.enter_context(visitor.socket(game))
            socket.recv(60)
        assert visitor.closing_of(game) == (1013, "")
        socket.close()
        with visitor.socket(game) as next_one:
            assert 'id="board"' in next_one.recv(60)


def test_a_socket_to_anothers_game_or_to_none_hears_the_same_code_and_no_frame(site):
    game, stranger = Visitor(site).post("/play/tictactoe/start/"), Visitor(site)
    for path in (game, "/games/999999/"):
        with stranger.socket(path) as socket, pytest.raises(ConnectionClosed) as closed:
            socket.recv(60)
        assert closed.value.rcvd.code == 4404
