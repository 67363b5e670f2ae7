import threading

import pytest

from games.jobs import pool
from games.jobs.lease import Lease, LeaseLost, expiry
from games.jobs.runner import MAX_ATTEMPTS
from games.models import Job

PATIENCE = 10


@pytest.fixture
def job(db, delivered):
    return Job.objects.create(kind=Job.Kind.TRAINING, lease_until=expiry())


def test_slices_do_not_count_as_failed_attempts(job, delivered, django_capture_on_commit_callbacks):
    slices = MAX_ATTEMPTS + 2
    with django_capture_on_commit_callbacks(execute=True):
        for _ in range(slices):
            lease = Lease.claim(job.pk)
            assert lease.job.attempt == 1
            pool.requeue(lease)
    assert delivered == [job.pk] * slices


def test_the_worker_of_an_earlier_slice_cannot_store_anything(job):
    earlier = Lease.claim(job.pk)
    pool.requeue(earlier)
    Lease.claim(job.pk)
    with pytest.raises(LeaseLost):
        pool.requeue(earlier)


def test_a_slice_waits_for_the_moves_that_fill_the_threads(monkeypatch, settings):
    moves = [
        Job(pk=-number, kind=Job.Kind.MOVE) for number in range(1, settings.ENGINE_THREADS + 1)
    ]
    moves_may_end, sliced = threading.Event(), threading.Event()
    monkeypatch.setattr(
        pool, "_work", lambda pk: sliced.set() if pk > 0 else moves_may_end.wait(10)
    )
    for job in (*moves, Job(pk=1, kind=Job.Kind.TRAINING)):
        pool.deliver(job)
    began_early = sliced.wait(0.2)
    moves_may_end.set()
    assert not began_early
    assert sliced.wait(PATIENCE)


def test_a_move_never_waits_for_long_jobs(monkeypatch, settings):
    slices_may_end, moved = threading.Event(), threading.Event()
    monkeypatch.setattr(pool, "_work", lambda pk: slices_may_end.wait(20) if pk else moved.set())
    for number in range(1, 2 * settings.ENGINE_THREADS):
        pool.deliver(Job(pk=number, kind=Job.Kind.TRAINING))
    pool.deliver(Job(pk=0, kind=Job.Kind.MOVE))
    in_time = moved.wait(PATIENCE)
    slices_may_end.set()
    pool._long_threads().submit(int).result()
    assert in_time
