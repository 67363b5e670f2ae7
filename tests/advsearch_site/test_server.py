"""What only a real server shows."""

import socket
from http.client import HTTPConnection
from urllib.request import urlopen

import pytest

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


def test_the_cap_is_on_each_request_and_not_on_the_connection(connection):
    for _ in range(3):
        connection.request("GET", "/healthz", iter([b"x" * (MEGABYTE // 2)]))
        assert connection.getresponse().read() == b"ok\n"


def test_a_socket_to_nowhere_is_denied(site):
    handshake = (
        f"GET /nowhere HTTP/1.1\r\nHost: 127.0.0.1:{site.port}\r\nOrigin: {site.url}\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", site.port), timeout=20) as client:
        client.sendall(handshake.encode())
        assert client.recv(100).startswith(b"HTTP/1.1 403")
