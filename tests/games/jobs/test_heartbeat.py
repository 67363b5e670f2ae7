"""A worker that is slow, stopped or cut off from the database has not crashed."""

import errno

import pytest

from games.jobs import heartbeat, rounds, runner, search_job
from games.jobs.lease import Lease
from games.models import Job
from tests.games.playing import QUICK


@pytest.fixture
def table(sit, clock):
    return sit(seats=(QUICK, None))


@pytest.fixture
def think_after(table, monkeypatch):
    """Runs the table's job. Something happens once it is claimed, and before it searches."""

    def think_after(happening):
        search = search_job.search

        def delayed(*arguments, **options):
            happening()
            return search(*arguments, **options)

        with monkeypatch.context() as patched:
            patched.setattr(search_job, "search", delayed)
            runner.run_job(table.job.pk)

    return think_after


@pytest.mark.parametrize(("quiet", "is_taken"), [(10, False), (100, True)])
def test_a_slow_worker_keeps_its_job_and_a_hung_one_loses_it(
    table, think_after, clock, monkeypatch, quiet, is_taken
):
    monkeypatch.setattr(Lease, "quiet_seconds", quiet)
    taken = []

    def dawdle():
        clock(10)
        rounds.make_round()
        taken.append(bool(Lease.claim(table.job.pk)))

    think_after(dawdle)
    assert (taken, table.game.plies) == ([is_taken], 0 if is_taken else 1)


def test_a_process_that_has_stalled_does_not_take_a_job_from_itself(table, think_after, clock):
    def stall():
        clock(10)
        runner.run_job(table.job.pk)

    think_after(stall)
    assert (table.game.plies, table.job.attempt) == (1, 1)


def test_workers_that_were_only_late_do_not_count_as_dead(table, clock):
    late = Lease.claim(table.job.pk)
    for _ in range(5):
        clock(10)
        successor = Lease.claim(table.job.pk)
        late.give_back()
        assert not table.job.waiting
        late = successor
    clock(10)
    table.think()
    assert table.game.plies == 1


def test_a_stop_gives_back_the_job_of_a_worker_that_has_yet_to_notice(table, think_after):
    class CutOff(BaseException):
        pass

    def stop():
        heartbeat.give_back_all()
        raise CutOff

    for _ in range(5):
        with pytest.raises(CutOff):
            think_after(stop)
        assert table.job.waiting
    table.think()
    assert table.game.plies == 1


def test_a_job_outlasts_any_number_of_outages(table, think_after):
    def fill_the_disk():
        raise OSError(errno.ENOSPC, "No space left on device")

    for _ in range(5):
        with pytest.raises(OSError, match="No space"):
            think_after(fill_the_disk)
    rounds.make_round()
    assert table.job.waiting
    table.think()
    assert table.game.plies == 1


def test_a_job_that_has_been_given_up_starts_afresh_if_it_is_resumed(table, clock):
    for _ in range(3):
        Lease.claim(table.job.pk)
        clock(10)
    table.think()
    assert table.job.state == "failed"
    Job.objects.update(state="queued")
    table.think()
    assert table.game.plies == 1
