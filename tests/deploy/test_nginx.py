"""The example configuration, in a real nginx, in front of a site with the example's settings."""

import re
import socket
import ssl
import subprocess
import time
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, HTTPSHandler, Request, build_opener

import pytest
from websockets.sync.client import connect

from tests.games.playing import Page
from tests.served_site import CHECKOUT, eventually, served_site
from tests.services import Service, free_port, program

pytestmark = pytest.mark.slow

DEPLOY = CHECKOUT / "deploy"
MAIN = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
    scgi_temp_path scgi; uwsgi_temp_path uwsgi;
    include examples.conf;
}
"""


class Nginx(Service):
    """Only the addresses and the directories differ from the example's."""

    def __init__(self, site_port):
        self.site_port, self.plain_port = site_port, free_port()
        super().__init__()
        self.url = f"https://127.0.0.1:{self.port}"
        self.trust = ssl.create_default_context(cafile=self.directory / "fullchain.pem")

    def prepare(self):
        examples = "".join(path.read_text() for path in sorted(DEPLOY.glob("nginx/*.conf")))
        examples = re.sub(r"listen \[::\].*", "", examples)
        for theirs, ours in {
            "127.0.0.1:8000": f"127.0.0.1:{self.site_port}",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/ssl/advsearch": str(self.directory),
            "/var/log/nginx": str(self.directory),
        }.items():
            assert theirs in examples
            examples = examples.replace(theirs, ours)
        (self.directory / "examples.conf").write_text(examples)
        (self.directory / "nginx.conf").write_text(MAIN)
        request = (
            "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem "
            "-subj /CN=advsearch -addext subjectAltName=IP:127.0.0.1"
        )
        command = [program("openssl", "openssl"), *request.split()]
        subprocess.run(command, cwd=self.directory, check=True, capture_output=True)

    def command(self):
        return [program("nginx", "nginx"), "-p", self.directory, "-c", "nginx.conf", "-e", "stderr"]

    def answers(self):
        with socket.socket() as trial:
            return trial.connect_ex(("127.0.0.1", self.port)) == 0

    def logs_with(self, lines):
        """nginx writes a request's line after it has answered."""
        deadline = time.monotonic() + 60
        while len((self.directory / "access.log").read_text().splitlines()) < lines:
            assert time.monotonic() < deadline
            time.sleep(0.02)
        return "".join(path.read_text() for path in self.directory.glob("*.log"))


class Browser:
    def __init__(self, nginx):
        self.nginx, self.jar = nginx, CookieJar()
        self.opener = build_opener(HTTPSHandler(context=nginx.trust), HTTPCookieProcessor(self.jar))

    def open(self, path, form=None, **headers):
        """The path that it ends at, and the page."""
        if form is not None:
            (token,) = (cookie.value for cookie in self.jar if "csrftoken" in cookie.name)
            form = urlencode(form | {"csrfmiddlewaretoken": token}).encode()
        request = Request(self.nginx.url + path, form, headers | {"Origin": self.nginx.url})
        with self.opener.open(request, timeout=60) as answer:
            return answer.url.removeprefix(self.nginx.url), answer.read().decode()

    def socket(self, path):
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.jar)
        return connect(
            self.nginx.url.replace("https", "wss") + path,
            ssl=self.nginx.trust,
            origin=self.nginx.url,
            additional_headers={"Cookie": cookies},
            proxy=None,
            open_timeout=60,
        )


@pytest.fixture(scope="module")
def behind(tmp_path_factory):
    example = (DEPLOY / "systemd/advsearch.env").read_text()
    variables = dict(re.findall(r"^(\w+)=(.*)", example, re.MULTILINE))
    del variables["ADVSEARCH_DATA_DIR"]
    with served_site(tmp_path_factory.mktemp("behind"), **variables) as site:
        yield site


@pytest.fixture
def nginx(behind):
    with Nginx(behind.port) as nginx:
        yield nginx


def test_a_move_is_played_over_tls_and_the_reply_comes_by_the_socket(nginx):
    browser = Browser(nginx)
    browser.open("/")
    game, page = browser.open("/play/connect4/start/", {})
    with browser.socket(f"/ws{game}") as frames:
        browser.open(f"{game}move/", {"move": "4", "revision": Page(page).revision})
        while 'data-ply="2"' not in frames.recv(timeout=60):
            frames.send("seen")
    eventually(lambda: Page(browser.open(game)[1]).ply == 2)  # After the slow motion.
    assert all(cookie.secure for cookie in browser.jar)


def test_static_files_come_through_compressed_and_immutable(nginx):
    browser = Browser(nginx)
    style = re.search(r"/static/css/site\.\w+\.css", browser.open("/")[1])[0]
    request = Request(nginx.url + style, headers={"Accept-Encoding": "gzip"})
    with browser.opener.open(request, timeout=60) as answer:
        assert answer.headers["Content-Encoding"] == "gzip"
        assert "immutable" in answer.headers["Cache-Control"]


def test_plain_http_leads_to_https(nginx):
    with closing(HTTPConnection("127.0.0.1", nginx.plain_port, timeout=60)) as connection:
        connection.request("GET", "/lab/?a=1", headers={"Host": "games.example.org"})
        assert connection.getresponse().headers["Location"] == "https://games.example.org/lab/?a=1"


@pytest.mark.parametrize(("path", "megabytes"), [("/lab/tree/", 1), ("/files/import/", 64)])
def test_nginx_refuses_a_large_body_before_it_is_sent(nginx, path, megabytes):
    with closing(HTTPSConnection("127.0.0.1", nginx.port, timeout=60, context=nginx.trust)) as link:
        link.request("POST", path, headers={"Content-Length": megabytes * 2**20 + 1})
        answer = link.getresponse()
        assert (answer.status, b"nginx" in answer.read()) == (413, True)


def test_the_import_page_is_let_have_more_than_the_others(nginx):
    browser = Browser(nginx)
    browser.open("/")
    with pytest.raises(HTTPError) as refusal:
        browser.open("/files/import/", {"text": "e4 " * 2**19})
    assert "too much to paste" in refusal.value.read().decode()


def test_no_token_reaches_a_log_even_when_the_site_is_down():
    paths = ["/shared/SECRET/", "/accounts/reset/MQ/SECRET/", "/lab/?next=/shared/SECRET/"]
    paths += ["/invitation/SECRET/", "/classes/join/SECRET/"]
    # Bound and not listening, so that the port is nobody else's and refuses connections.
    with socket.socket() as down:
        down.bind(("127.0.0.1", 0))
        with Nginx(down.getsockname()[1]) as nginx:
            for path in paths:
                with pytest.raises(HTTPError, match="502"):
                    Browser(nginx).open(path, Referer=f"{nginx.url}/shared/SECRET/")
            logs = nginx.logs_with(len(paths))
    assert '"GET /lab/" 502' in logs
    assert "SECRET" not in logs
