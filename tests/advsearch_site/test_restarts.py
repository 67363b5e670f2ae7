"""One search, under real servers that stop, stall and die."""

import signal
import time

import pytest

from games.jobs.lease import LEASE
from tests.served_site import Visitor, eventually, query, served_site
from tests.stored_site import stored

JOB = "SELECT state, attempt FROM games_job"


def job_after_three_endings(directory, ending):
    """As the fourth server has it, once it has either failed the job or shown it to be running."""
    for attempt in (1, 2, 3, 4):
        with served_site(directory, DATABASE_URL="") as site:
            if attempt == 1:
                visitor = Visitor(site)
                game = visitor.start_endless_search()
            visitor.site = site
            eventually(lambda n=attempt: site.query("SELECT attempt FROM games_job") == [(n,)])
            if attempt == 4:
                visitor.ask(f"{game}move-now/", {"revision": visitor.revision_of(game)})
                eventually(lambda: site.query(JOB) != [("running", 4)])
                return site.query(JOB), site.log.read_text()
            site.process.send_signal(ending)
            site.process.wait(60)
            site.query("UPDATE games_job SET seen = '2999-01-01 00:00:00'")  # A page waits for it.
            if ending == signal.SIGKILL:
                site.query("UPDATE games_job SET lease_until = '2000-01-01 00:00:00'")


def test_a_job_goes_on_after_three_clean_restarts(tmp_path):
    assert job_after_three_endings(tmp_path, signal.SIGTERM) == ([("done", 4)], "")


@pytest.mark.slow
def test_a_job_under_which_three_servers_died_is_given_up(tmp_path):
    job, log = job_after_three_endings(tmp_path, signal.SIGKILL)
    assert (job, "3 workers ended without finishing it" in log) == ([("failed", 4)], True)


@pytest.mark.slow
def test_a_job_goes_on_though_its_server_stalls_for_longer_than_a_lease_three_times(tmp_path):
    with served_site(tmp_path, DATABASE_URL="") as site:
        visitor = Visitor(site)
        game = visitor.start_endless_search()
        for _ in range(3):
            site.process.send_signal(signal.SIGSTOP)
            time.sleep(LEASE.total_seconds() + 0.5)
            site.process.send_signal(signal.SIGCONT)
            visitor.ask(game)
        visitor.ask(f"{game}move-now/", {"revision": visitor.revision_of(game)})
        eventually(lambda: site.query(JOB) == [("done", 1)])


@pytest.mark.slow
def test_jobs_that_the_first_release_was_about_to_give_up_are_finished(tmp_path):
    """It counted clean restarts among their attempts."""
    database = stored.unpack(tmp_path / "data/advsearch.sqlite3")
    pending = "SELECT id FROM games_job WHERE state IN ('queued', 'running')"
    assert query(database, pending)
    query(database, f"UPDATE games_job SET attempt = 3 WHERE id IN ({pending})")
    with served_site(tmp_path, DATABASE_URL="", ADVSEARCH_SECRET_KEY=stored.SECRET_KEY) as site:
        assert stored.faults_of(site) == []
    assert site.log.read_text() == ""
