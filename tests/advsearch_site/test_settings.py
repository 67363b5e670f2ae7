import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import OperationalError, connection
from django.template.loader import render_to_string
from django.test import Client

from advsearch_site import settings as site_settings
from games.models import User

pytestmark = pytest.mark.django_db


@pytest.fixture
def settings_under(monkeypatch):
    """Reads the settings afresh, with these environment variables."""

    def read(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(site_settings.__file__)

    return read


def test_the_defaults_are_private(settings_under):
    settings = settings_under()
    assert settings["DEBUG"] is False
    assert settings["ALLOWED_HOSTS"] == ["localhost", "127.0.0.1", "[::1]"]


def test_data_goes_to_the_users_own_directory_by_default(settings_under, tmp_path):
    settings = settings_under(ADVSEARCH_DATA_DIR="", HOME=str(tmp_path), XDG_DATA_HOME="")
    assert settings["DATA_DIR"].is_relative_to(tmp_path)
    assert settings["DATABASES"]["default"]["NAME"].parent == settings["DATA_DIR"]


def test_urls_configure_the_database_and_mail(settings_under):
    settings = settings_under(
        DATABASE_URL="postgres://ada:secret@localhost/class",
        EMAIL_URL="smtp+tls://ada:secret@localhost:587",
    )
    database = settings["DATABASES"]["default"]
    assert (database["ENGINE"], database["NAME"]) == ("django.db.backends.postgresql", "class")
    assert "OPTIONS" not in database
    assert (settings["SENDS_MAIL"], settings["EMAIL_PORT"]) == (True, 587)
    assert settings["EMAIL_USE_TLS"]


@pytest.mark.parametrize("url", ["secret", "postgres://ada:secret/1@localhost", "smtp://a:secret"])
@pytest.mark.parametrize("variable", ["DATABASE_URL", "EMAIL_URL"])
def test_a_malformed_url_is_named_and_not_quoted(settings_under, variable, url):
    with pytest.raises(ImproperlyConfigured, match=f"^{variable} must look like") as refusal:
        settings_under(**{variable: url})
    assert "secret" not in str(refusal.value)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="This pass is on PostgreSQL.")
def test_sqlite_lets_writers_queue():
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    assert connection.transaction_mode == "IMMEDIATE"


def test_the_migrations_match_the_models():
    call_command("makemigrations", "--check", "--dry-run")


@pytest.mark.parametrize("url", ["/", "/accounts/sign-in/", "/nowhere/"])
def test_pages_allow_nothing_inline_or_from_elsewhere(client, url):
    policy = [rule.split() for rule in client.get(url)["Content-Security-Policy"].split(";")]
    assert ["default-src", "'self'"] in policy
    assert {source for _, *sources in policy for source in sources} == {"'self'", "'none'"}


def test_a_post_without_its_token_changes_nothing():
    answer = Client(enforce_csrf_checks=True).post("/difficulty/connect4/", {"level": "1"})
    assert (answer.status_code, "That form has expired" in answer.text) == (403, True)
    assert not User.objects.exists()


def test_an_unknown_host_name_is_told_which_setting_allows_it(client):
    answer = client.get("/", headers={"host": "example.org"})
    assert (answer.status_code, "ADVSEARCH_ALLOWED_HOSTS" in answer.text) == (400, True)


def test_the_error_page_needs_neither_request_nor_database(django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "Something went wrong" in render_to_string("500.html")


def test_healthz_tells_whether_the_database_answers(client):
    def broken(*query):
        raise OperationalError

    assert client.get("/healthz").status_code == 200
    with connection.execute_wrapper(broken):
        assert client.get("/healthz").status_code == 503
