import logging
import re
from contextlib import suppress
from urllib.error import HTTPError
from urllib.parse import quote

import pytest
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore

from advsearch_site import settings as site_settings
from advsearch_site.logs import DiscreetFormatter
from tests.served_site import Visitor, eventually, served_site

PASSWORD = "correct-horse"


def logged(text):
    """As the message of an exception that caused another."""
    error = RuntimeError("It failed.")
    error.__cause__ = ValueError(text)
    record = logging.makeLogRecord({"msg": text, "exc_info": (RuntimeError, error, None)})
    return DiscreetFormatter().format(record)


@pytest.mark.parametrize("variable", ["DATABASE_URL", "REDIS_URL", "EMAIL_URL"])
@pytest.mark.parametrize("form", ["x://ada:{}@host/1", "x://:{}@host", "x://host?password={}"])
def test_a_services_password_is_hidden_in_its_url_and_alone(monkeypatch, variable, form):
    url = form.format(quote("tr0ub@dor/3", safe=""))
    monkeypatch.setenv(variable, url)
    assert "tr0ub" not in logged(f"cannot reach {url} with 'tr0ub@dor/3'")


def test_keys_hashes_and_quoted_rows_are_hidden(db, settings):
    settings.PASSWORD_HASHERS = site_settings.PASSWORD_HASHERS
    session = SessionStore()
    session.create()
    for secret in (settings.SECRET_KEY, session.session_key, make_password(PASSWORD)):
        assert secret[-12:] not in logged(f"while reading '{secret}'")
    assert "abc" not in logged("duplicate key\nDETAIL:  Key (token)=(abc) already exists.")
    assert "abc" not in logged("GET /accounts/sign-in/?next=%2Fshared%2Fabc%2F")
    assert "abc" not in logged("Gone: /invitation/abc/")
    assert "abc" not in logged("Not Found: /classes/join/abc/")


def test_what_is_no_secret_stays():
    text = "Internal Server Error: /games/12/move/ at https://example.org/accounts/reset/sent/"
    assert logged(text).startswith(text)


def test_a_real_servers_warnings_and_tracebacks_hold_no_secret(tmp_path):
    with served_site(tmp_path, EMAIL_URL=f"filemail:///{tmp_path}/mail") as site:
        ada, stranger = Visitor(site), Visitor(site)
        account = {"email": "ada@example.org", "password1": PASSWORD, "password2": PASSWORD}
        ada.post("/accounts/sign-up/", username="ada", **account)
        ada.post(ada.post("/play/connect4/start/") + "share/")
        stranger.post("/accounts/reset/", email="ada@example.org")
        eventually(lambda: any(each.read_text() for each in (tmp_path / "mail").glob("*")))
        (mail,) = (each for each in (tmp_path / "mail").iterdir() if each.read_text())
        reset = re.search(r"/accounts/reset/\w+/(\S+)/", mail.read_text())
        stranger.post("/accounts/sign-in/", username=PASSWORD, password=PASSWORD)
        [(share,)] = site.query("SELECT token FROM games_share")
        site.query("ALTER TABLE games_user RENAME TO lost")
        site.query("ALTER TABLE games_game RENAME TO lost_too")
        for path in (f"/shared/{share}/", reset[0], "/accounts/sign-in/"):
            for body in (None, f"password={PASSWORD}".encode()):
                with suppress(HTTPError):
                    ada.opener.open(site.url + path, body).close()
        with suppress(HTTPError):
            stranger.post("/accounts/sign-in/", username="ada", password=PASSWORD)

    log = site.log.read_text()
    for expected in ("Traceback", "login failure", "Error: /shared/[hidden]/", "Forbidden"):
        assert expected in log
    key = (site.data_dir / "secret_key").read_text()
    secrets = [PASSWORD, share, reset[1], key, *(cookie.value for cookie in ada.jar)]
    assert [secret for secret in secrets if secret in log] == []
