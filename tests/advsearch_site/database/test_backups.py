import re
import shlex
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime
from itertools import count
from pathlib import Path

import pytest

from tests.served_site import ADVSEARCH, CHECKOUT, connect, query, served_site
from tests.services import program
from tests.small_disk import on_small_disk
from tests.stored_site import stored

NOT_THE_SITES = {"django_migrations", "sqlite_sequence", "backup_secret_key"}
LATER_MIGRATION = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("games", "{last}")]
    operations = [migrations.RunSQL("UPDATE games_user SET last_name = 'Migrated'")]
"""


def everything(where):
    """Each table's rows, and the last id that each has given out. It is read without Django."""
    if isinstance(where, Path):
        tables = "SELECT name FROM sqlite_master WHERE type = 'table'"
        ids = "SELECT name, seq FROM sqlite_sequence WHERE seq > 0"
    else:
        tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
        ids = (
            "SELECT replace(sequencename, '_id_seq', ''), last_value FROM pg_sequences "
            "WHERE last_value > 0"
        )
    with connect(where) as database:
        names = {name for (name,) in database.execute(tables)} - NOT_THE_SITES
        found = {name: rows_of(database.execute(f"SELECT * FROM {name}")) for name in names}
        return found, {name: last for name, last in database.execute(ids) if name in names}


def rows_of(cursor):
    columns = [column[0] for column in cursor.description]
    rows = (sorted(zip(columns, map(as_sqlite_has_it, row), strict=True)) for row in cursor)
    return sorted(rows, key=repr)


def as_sqlite_has_it(value):
    if isinstance(value, datetime):
        return str(value.astimezone(UTC).replace(tzinfo=None))
    if isinstance(value, date):
        return str(value)
    return int(value) if isinstance(value, bool) else value


def test_a_backup_of_the_first_release_is_restored_as_its_database_is_migrated(
    shell, migrated, tmp_path
):
    stored.unpack(tmp_path / "backup")
    shell.attempt("advsearch restore backup", ADVSEARCH_SECRET_KEY=stored.SECRET_KEY)
    restored = everything(tmp_path / "data/advsearch.sqlite3")
    assert restored == everything(migrated / "advsearch.sqlite3")


def test_a_restored_site_has_every_row_and_the_secret_key(shell, database, manual, tmp_path):
    before = everything(database)
    told = shell.run(*manual("Back up"))
    assert told == "Backed up to monday.sqlite3: 2 accounts, 1 guest, 9 games.\n"
    backup = (tmp_path / "monday.sqlite3").read_bytes()
    shell.run(*manual("Restore"))
    assert everything(tmp_path / "restored/advsearch.sqlite3") == before
    assert (tmp_path / "restored/secret_key").read_text() == stored.SECRET_KEY
    assert (tmp_path / "monday.sqlite3").read_bytes() == backup
    for private in ("monday.sqlite3", "restored/secret_key"):
        assert (tmp_path / private).stat().st_mode & 0o777 == 0o600


def test_a_site_moves_to_postgres_and_back_with_nothing_lost(
    shell, database, manual, postgres, tmp_path
):
    rows, last_ids = before = everything(database)
    assert last_ids["games_game"] > max(dict(row)["id"] for row in rows["games_game"])
    assert dict(rows["games_labsearch"][0])["recording"].startswith(b"\x78")  # zlib's mark
    making, moving = manual("Move to PostgreSQL")
    as_administrator = {
        "PATH": f"{Path(program('createdb', 'postgresql')).parent}:{shell.variables['PATH']}",
        "PGHOST": "127.0.0.1",
        "PGPORT": str(postgres.port),
        "PGUSER": "advsearch",
        "PGPASSWORD": postgres.password,
    }
    shell.run(making, typed="PASSWORD\n" * 2, **as_administrator)
    assert "localhost:5432" in moving
    moving = moving.replace("localhost:5432", f"127.0.0.1:{postgres.port}")
    url = re.search(r"DATABASE_URL=(\S+)", moving)[1]
    shell.run(moving)
    assert everything(url) == before == everything(database)

    shell.run(*manual("Back up"), DATABASE_URL=url)
    assert everything(tmp_path / "monday.sqlite3") == before
    with served_site(tmp_path, DATABASE_URL=url) as site:
        assert stored.faults_of(site) == []
    assert site.log.read_text() == ""


@pytest.fixture(params=["sqlite", "postgres"])
def filled(request, shell, database):
    """Where the shell's site now keeps its rows."""
    if request.param == "sqlite":
        return database
    url = shell.variables["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    shell.run("advsearch restore data/advsearch.sqlite3")
    return url


@pytest.mark.slow
def test_a_backup_of_a_site_that_is_being_written_to_is_of_one_moment(shell, filled, tmp_path):
    began, ended = threading.Event(), threading.Event()
    counters = [("games_game", "version"), ("games_user", "pace"), ("games_attempt", "checks")]

    def keep_counting():
        with connect(filled) as database:
            for number in count(1000):
                database.execute("BEGIN")
                for table, column in counters:
                    database.execute(f"UPDATE {table} SET {column} = {number}")
                database.execute("COMMIT")
                began.set()
                if ended.wait(0.001):
                    return number

    with ThreadPoolExecutor() as threads:
        writer = threads.submit(keep_counting)
        try:
            assert began.wait(60)
            shell.run("advsearch backup live")
        finally:
            ended.set()
    selects = " UNION ".join(f"SELECT {column} FROM {table}" for table, column in counters)
    [(number,)] = query(tmp_path / "live", selects)
    assert 1000 <= number <= writer.result()


@pytest.mark.parametrize(
    "filled", ["sqlite", pytest.param("postgres", marks=pytest.mark.slow)], indirect=True
)
def test_a_database_that_holds_a_site_is_not_restored_over(shell, filled, tmp_path):
    stored.unpack(tmp_path / "backup")
    query(filled, "UPDATE games_user SET first_name = 'Newer'")
    before = everything(filled)
    assert "already holds a site" in shell.refusal("advsearch restore backup")
    assert everything(filled) == before


@pytest.mark.slow
def test_a_site_that_has_only_been_started_counts_as_empty(shell, postgres, tmp_path):
    url = shell.variables["DATABASE_URL"] = postgres.new_database()
    with served_site(tmp_path, DATABASE_URL=url):
        stored.unpack(tmp_path / "backup")
    assert "9 games" in shell.run("advsearch restore backup")


@pytest.mark.slow
@pytest.mark.parametrize("length", [0, 10, 50_000])
def test_a_backup_that_is_cut_short_is_refused(shell, tmp_path, length):
    backup = stored.unpack(tmp_path / "backup")
    backup.write_bytes(backup.read_bytes()[:length])
    assert "not a whole backup" in shell.refusal("advsearch restore backup")


@pytest.mark.parametrize("room", [0.5, pytest.param(1.5, marks=pytest.mark.slow)])
def test_a_restore_onto_a_full_disk_blames_the_disk(shell, tmp_path, room):
    """With room for half of the backup, and for its copy but not for the database."""
    kilobytes = round(room * stored.unpack(tmp_path / "backup").stat().st_size / 1024)
    restore = (*on_small_disk(tmp_path / "data", kilobytes), *ADVSEARCH, "restore", "backup")
    line = shell.refusal(shlex.join(restore))
    assert ("disk is full" in line, "backup" in line) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize("value", ["first_name = hex(zeroblob(99))", "last_name = 'a' || char(0)"])
def test_a_row_that_postgres_cannot_hold_is_named_and_nothing_is_restored(
    shell, postgres, tmp_path, value
):
    query(stored.unpack(tmp_path / "backup"), f"UPDATE games_user SET {value}")
    url = postgres.new_database()
    assert "a row of games_user" in shell.refusal("advsearch restore backup", DATABASE_URL=url)
    assert query(url, "SELECT count(*) FROM games_game") == [(0,)]


@pytest.mark.slow
def test_a_backup_that_cannot_be_made_says_why_and_leaves_no_file(shell, database, tmp_path):
    (tmp_path / "taken").write_text("An earlier backup")
    assert "never overwrites" in shell.refusal("advsearch backup taken")
    assert "No such file or directory" in shell.refusal("advsearch backup nowhere/backup")
    assert "there is no site" in shell.refusal("ADVSEARCH_DATA_DIR=data/typo advsearch backup new")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "taken"]
    assert (tmp_path / "taken").read_text() == "An earlier backup"


@pytest.mark.slow
def test_a_key_from_the_environment_is_left_out_and_asked_for_again(shell, database, tmp_path):
    key = {"ADVSEARCH_SECRET_KEY": stored.SECRET_KEY}
    shell.run("advsearch backup backup", **key)
    assert stored.SECRET_KEY.encode() not in (tmp_path / "backup").read_bytes()
    without = shell.attempt("advsearch restore backup", ADVSEARCH_DATA_DIR="without")
    assert (without.returncode, "Set ADVSEARCH_SECRET_KEY" in without.stderr) == (0, True)
    assert shell.attempt("advsearch restore backup", ADVSEARCH_DATA_DIR="with", **key).stderr == ""


@pytest.mark.slow
def test_an_upgrade_migrates_the_site_and_can_be_undone(shell, database, manual, tmp_path):
    later = tmp_path / "later"
    for part in ("advsearch_site", "engine", "games", "static", "templates"):
        shutil.copytree(CHECKOUT / part, later / part)
    last = max(path.stem for path in (later / "games/migrations").glob("0*.py"))
    (later / "games/migrations/9999_later.py").write_text(LATER_MIGRATION.format(last=last))
    names = "SELECT DISTINCT last_name FROM games_user"
    before, (backing_up, going_back) = everything(database), manual("Upgrade")

    shell.run(backing_up)
    with served_site(tmp_path, cwd=later, DATABASE_URL="") as site:
        assert stored.faults_of(site) == []
    assert query(database, names) == [("Migrated",)]
    assert "a later version" in shell.refusal("advsearch serve --port 0")
    shell.run(going_back)
    assert everything(tmp_path / "rolled-back/advsearch.sqlite3") == before

    elsewhere = {"ADVSEARCH_DATA_DIR": "elsewhere"}
    assert "a later version" in shell.refusal(f"advsearch restore {database}", **elsewhere)
    shell.run("advsearch restore before-upgrade.sqlite3", PYTHONPATH=str(later), **elsewhere)
    assert query(tmp_path / "elsewhere/advsearch.sqlite3", names) == [("Migrated",)]
