import sqlite3

import pytest
from django.db import OperationalError, connection
from django.test import Client

pytestmark = pytest.mark.django_db


@pytest.fixture
def full_disk():
    """The error of a real database that may not grow."""
    database = sqlite3.connect(":memory:")
    database.execute("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.OperationalError) as full:
        database.execute("CREATE TABLE too_much (n)")
    database.close()
    return full.value


@pytest.mark.parametrize("statement", ['INSERT INTO "games_game"', 'UPDATE "django_session"'])
def test_a_full_disk_is_named_in_a_view_and_when_the_session_is_saved(client, statement, full_disk):
    def refuse(execute, sql, *rest):
        if sql.startswith(statement):
            raise OperationalError from full_disk
        return execute(sql, *rest)

    client.raise_request_exception = False
    assert client.session.session_key
    with connection.execute_wrapper(refuse):
        answer = client.post("/play/tictactoe/start/")
    assert (answer.status_code, answer["Retry-After"]) == (503, "5")
    assert "The server’s disk is full." in answer.text


def test_a_request_that_is_really_bad_is_still_called_so(client):
    answer = client.get("/", headers={"Host": "unlisted.example.org"})
    assert (answer.status_code, "Bad request" in answer.text) == (400, True)


@pytest.mark.parametrize(
    ("path", "is_signed_in", "cause"),
    [
        ("/nowhere/", False, "no page at this address"),
        ("/shared/revoked/", False, "may have stopped sharing"),
        ("/games/999/", False, "you are not signed in"),
        ("/games/999/", True, "this is someone else’s"),
    ],
)
def test_a_missing_page_gives_the_causes_that_can_apply(signed_in, path, is_signed_in, cause):
    answer = (signed_in if is_signed_in else Client()).get(path)
    assert (answer.status_code, cause in answer.text) == (404, True)


@pytest.mark.parametrize(("accept", "leads_back"), [("text/html", True), ("*/*", False)])
def test_signing_in_leads_back_to_a_private_page_but_not_to_a_part_of_one(
    client, accept, leads_back
):
    answer = client.get("/games/999/", headers={"Accept": accept})
    assert ("/accounts/sign-in/?next=/games/999/" in answer.text) == leads_back
