"""Many games at once cost few queries, and come out as they would one by one."""

from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from engine.records import read_games, write_games
from games.accounts import quota
from games.files import imports
from games.files.archive import merge, reader
from games.files.archive.writer import archive_of
from games.files.imports import import_records
from games.models import User
from tests.games.files.test_archive import contents, repacked, with_value
from tests.random_games import random_record

pytestmark = pytest.mark.django_db

GAMES = reader.BATCH_LINES + 10
RECORDS = read_games(write_games([random_record("tictactoe", n) for n in range(GAMES)])).records


@pytest.fixture
def archive(user):
    import_records(user, RECORDS)
    return archive_of(user)


@pytest.fixture
def grace():
    return User.objects.create(username="grace")


def restore(owner, archive):
    restored = reader.restore_archive(owner, BytesIO(archive))
    (games,) = (count for count in restored.counts if count.noun == "Games")
    return games.added, games.present, restored.faults


def test_an_archive_of_imported_games_is_written_with_no_query_for_each(archive, user, grace):
    with CaptureQueriesContext(connection) as of_many:
        archive_of(user)
    with CaptureQueriesContext(connection) as of_none:
        archive_of(grace)
    assert len(of_many) == len(of_none)


def test_a_new_game_in_an_archive_costs_one_query(archive, user, grace):
    with CaptureQueriesContext(connection) as queries:
        assert restore(grace, archive) == (GAMES, 0, [])
    assert len(queries) < GAMES + 20
    assert contents(grace) == contents(user)


def test_a_faulty_line_keeps_no_other_out(archive, grace):
    added, _, (fault,) = restore(grace, with_value(archive, "games/moves", ["z9"]))
    assert (added, grace.games.count()) == (GAMES - 1, GAMES - 1)
    assert fault.startswith("games.jsonl, line 1: ")


def test_a_line_that_comes_twice_is_one_game(archive, grace):
    doubled = repacked(archive, games=lambda lines: lines.splitlines(keepends=True)[0] + lines)
    assert restore(grace, doubled) == (GAMES, 1, [])


def test_an_archive_fills_an_account_to_its_last_place(archive, grace, monkeypatch):
    monkeypatch.setattr(quota, "MAX_FOR_A_USER", GAMES - 1)
    added, _, (fault,) = restore(grace, archive)
    assert (added, grace.games.count()) == (GAMES - 1, GAMES - 1)
    assert f"can keep {GAMES - 1} games" in fault


def test_a_game_that_arrives_while_an_archive_is_checked_is_not_doubled(
    archive, grace, monkeypatch
):
    def checked(*arguments, check=merge._checked):
        import_records(grace, RECORDS[-1:])
        return check(*arguments)

    monkeypatch.setattr(merge, "_checked", checked)
    assert restore(grace, archive) == (GAMES - 1, 1, [])
    assert grace.games.count() == GAMES


def test_a_file_that_is_sent_again_has_only_its_new_games_worked_out(user, monkeypatch):
    import_records(user, RECORDS[1:])
    filled = []
    monkeypatch.setattr(imports, "fill_derived", filled.append)
    assert import_records(user, RECORDS) == filled
    assert len(filled) == 1


def test_a_game_that_is_deleted_while_its_file_is_sent_again_comes_back_whole(user, monkeypatch):
    import_records(user, RECORDS[:1])
    monkeypatch.setattr(User, "lock", lambda owner: owner.games.all().delete())
    import_records(user, RECORDS[:1])
    assert user.games.get().plies == len(RECORDS[0].moves)
