import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.request import urlopen

import psycopg
import pytest

from tests.served_site import served_site

KEY = {"ADVSEARCH_SECRET_KEY": "shared-" * 10}
WAITING = (
    "SELECT count(*) FROM pg_stat_activity "
    "WHERE datname = current_database() AND wait_event_type = 'Lock'"
)


def test_servers_that_start_together_migrate_once_and_admit_no_other_key(postgres, shell, tmp_path):
    url = postgres.new_database()
    with ExitStack() as sites, ThreadPoolExecutor() as threads:

        def start(name):
            (tmp_path / name).mkdir()
            return sites.enter_context(served_site(tmp_path / name, DATABASE_URL=url, **KEY))

        # An unfinished table of the same name holds both back, so that they really do overlap.
        with psycopg.connect(url) as gate, psycopg.connect(url, autocommit=True) as watcher:
            gate.execute("CREATE TABLE django_migrations ()")
            starting = [threads.submit(start, name) for name in ("first", "second")]
            while watcher.execute(WAITING).fetchone() != (2,):
                assert not any(each.done() for each in starting)
                time.sleep(0.05)
            gate.rollback()
        for site in [each.result() for each in starting]:
            with urlopen(f"{site.url}/healthz") as answer:
                assert (answer.status, site.log.read_text()) == (200, "")
    assert "ADVSEARCH_SECRET_KEY" in shell.refusal("advsearch serve --port 0", DATABASE_URL=url)


@pytest.mark.slow
def test_the_key_can_be_changed_on_purpose(postgres, shell, tmp_path):
    url = postgres.new_database()
    with served_site(tmp_path, DATABASE_URL=url, **KEY):
        pass
    with served_site(tmp_path, options=["--new-key"], DATABASE_URL=url):
        pass
    with served_site(tmp_path, DATABASE_URL=url):
        assert "--new-key" in shell.refusal("advsearch serve --port 0", DATABASE_URL=url, **KEY)
