"""A real `advsearch serve`, on a free loopback port."""

import os
import re
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache
from http.client import HTTPConnection
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, build_opener

CHECKOUT = Path(__file__).parent.parent
ADVSEARCH = (sys.executable, "-m", "advsearch_site")


@dataclass(frozen=True)
class Site:
    url: str  # With no slash at the end.
    port: int
    process: subprocess.Popen
    data_dir: Path
    log: Path


def _service_urls(data_dir):
    return {}


def use_services(postgres):
    """From now on, each data directory stands for a site at scale, with a database of its own."""
    global _service_urls

    @cache
    def _service_urls(data_dir):
        return {"DATABASE_URL": postgres.new_database()}


def environment(data_dir, **variables):
    """A test that names its own DATABASE_URL, even as "", gets no services but those it names."""
    services = {} if "DATABASE_URL" in variables else _service_urls(data_dir)
    return os.environ | {"ADVSEARCH_DATA_DIR": str(data_dir)} | services | variables


@contextmanager
def served_site(directory, *, command=ADVSEARCH, cwd=CHECKOUT, port=0, **variables):
    data_dir, log = directory / "data", directory / "stderr.log"
    with (
        log.open("w") as stderr,
        subprocess.Popen(
            [*command, "serve", "--port", str(port)],
            cwd=cwd,
            env=environment(data_dir, **variables),
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
            # A shell's background job ignores Ctrl-C, and the server would inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
    ):
        try:
            address = re.search(r"http://127\.0\.0\.1:(\d+)", process.stdout.readline())
            assert address, f"The server did not start:\n{log.read_text()}"
            yield Site(address[0], int(address[1]), process, data_dir, log)
        finally:
            process.kill()


class Visitor:
    """A guest on a running site, for what a browser will not do or need not be started for."""

    def __init__(self, site):
        self.site, self.jar = site, CookieJar()
        self.opener = build_opener(HTTPCookieProcessor(self.jar))
        self.opener.open(site.url).close()

    def post(self, path, **form):
        """Send a form, and return the path of the page that it leads to."""
        (token,) = (cookie.value for cookie in self.jar if cookie.name == "csrftoken")
        body = urlencode(form | {"csrfmiddlewaretoken": token}).encode()
        with self.opener.open(self.site.url + path, body) as answer:
            return answer.url.removeprefix(self.site.url)

    @contextmanager
    def open_socket(self, path, origin=None):
        """The answer to a socket's handshake. The connection stays open meanwhile."""
        handshake = {
            "Connection": "Upgrade",
            "Cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.jar),
            "Origin": origin or self.site.url,
            "Sec-WebSocket-Key": "A" * 22 + "==",
            "Sec-WebSocket-Version": "13",
            "Upgrade": "websocket",
        }
        with closing(HTTPConnection("127.0.0.1", self.site.port, timeout=20)) as connection:
            connection.request("GET", path, headers=handshake)
            yield connection.getresponse()
