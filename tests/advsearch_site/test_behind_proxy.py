"""A real server, spoken to as a TLS proxy would."""

import re
import subprocess
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.served_site import ADVSEARCH, CHECKOUT, environment, served_site

NAME = "games.example.org"
VARIABLES = {"ADVSEARCH_BEHIND_TLS_PROXY": "1", "ADVSEARCH_ALLOWED_HOSTS": NAME}
FORWARDED = {"Host": NAME, "X-Forwarded-Proto": "https", "X-Forwarded-For": "203.0.113.9"}
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Key": "A" * 22 + "==",
    "Sec-WebSocket-Version": "13",
}


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    with served_site(tmp_path_factory.mktemp("proxied"), **VARIABLES) as site:
        yield site


def ask(site, path, headers, method="GET"):
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=20)) as connection:
        connection.request(method, path, headers=headers)
        return connection.getresponse()


def test_the_deployment_check_finds_nothing(tmp_path):
    command = [*ADVSEARCH, "manage", "check", "--deploy"]
    variables = environment(tmp_path, **VARIABLES)
    run = subprocess.run(command, cwd=CHECKOUT, env=variables, capture_output=True, text=True)
    assert run.stdout + run.stderr == "System check identified no issues (0 silenced).\n"


def test_plain_http_is_redirected_except_for_the_health_probe(proxied):
    assert ask(proxied, "/lab/", {"Host": NAME}).headers["Location"] == f"https://{NAME}/lab/"
    assert ask(proxied, "/healthz", {}).status == 200


def test_a_game_is_started_and_watched_from_https_pages_only(proxied):
    home = ask(proxied, "/", FORWARDED)
    assert "max-age=15552000" in home.headers["Strict-Transport-Security"]
    token = re.match(r"__Host-csrftoken=(\w+);.*Secure", home.headers["Set-Cookie"])[1]
    page = FORWARDED | {"Origin": f"https://{NAME}"}
    form = {"Cookie": f"__Host-csrftoken={token}", "X-CSRFToken": token}
    started = ask(proxied, "/play/connect4/start/", page | form, "POST")
    guest, session = sorted(started.headers.get_all("Set-Cookie"))
    assert re.match(r"__Host-guest=.*HttpOnly.*Secure", guest)
    session = re.match(r"(__Host-sessionid=\w+);.*Secure", session)[1]

    path, socket = "/ws" + started.headers["Location"], page | UPGRADE | {"Cookie": session}
    assert ask(proxied, path, socket).status == 101
    assert ask(proxied, path, socket | {"Origin": f"http://{NAME}"}).status == 403


def test_without_the_setting_the_forwarded_scheme_is_ignored(rf):
    assert not rf.get("/", headers=FORWARDED).is_secure()
