import threading
from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from games.difficulty import Difficulty
from games.jobs import broadcast, lease, search_job
from games.jobs.lease import LEASE, Lease, LeaseLost
from games.models import Job
from games.play.engine_jobs import choose_move
from tests.games.playing import ENDLESS, QUICK

ENGINE_FIRST = (QUICK, None)


def let_the_lease_run_out():
    Job.objects.update(lease_until=timezone.now(), queued=timezone.now() - LEASE)


def test_a_job_delivered_twice_moves_once(sit):
    table = sit(seats=ENGINE_FIRST)
    table.think()
    table.think()
    assert (table.game.plies, table.job.attempt) == (1, 1)


def test_a_job_in_living_hands_is_left_alone(sit):
    table = sit(seats=ENGINE_FIRST)
    Lease.claim(table.job.pk)
    table.think()
    assert table.game.plies == 0


def test_a_worker_that_was_given_up_for_dead_cannot_store_its_move(sit):
    table = sit(seats=ENGINE_FIRST)
    slow = Lease.claim(table.job.pk)
    let_the_lease_run_out()
    successor = Lease.claim(table.job.pk)
    with pytest.raises(LeaseLost):
        choose_move(slow)
    choose_move(successor)
    assert table.game.plies == 1


def test_polling_renews_the_lease(sit):
    table = sit(seats=ENGINE_FIRST)
    held = Lease.claim(table.job.pk)
    let_the_lease_run_out()
    held.poll()
    assert not table.job.waiting


def test_opening_the_page_hands_out_a_dead_workers_job(
    sit, delivered, impatient, django_capture_on_commit_callbacks
):
    table = sit(seats=ENGINE_FIRST)
    Lease.claim(table.job.pk)
    with django_capture_on_commit_callbacks(execute=True):
        table.page()
        let_the_lease_run_out()
        table.page()
    assert delivered == [table.job.pk]


def test_a_shutdown_gives_the_job_back_and_plays_no_half_searched_move(sit, monkeypatch):
    table = sit(seats=(ENDLESS, None))
    monkeypatch.setattr(lease, "closing", threading.Event())
    lease.closing.set()
    table.think()
    assert (table.game.plies, table.job.waiting) == (0, True)


def test_a_job_that_raises_says_so_and_can_be_tried_again(sit, monkeypatch, caplog):
    table = sit(seats=ENGINE_FIRST)
    with monkeypatch.context() as broken:
        broken.setattr(search_job, "search", lambda *_, **__: 1 / 0)
        table.think()
    page = table.page()
    assert "search failed" in page.text("status")
    assert "retry" in page.actions
    assert "ZeroDivisionError" in caplog.text
    table.post("retry")
    table.think()
    assert table.page().ply == 1


def test_a_job_that_keeps_killing_its_worker_fails(sit):
    table = sit(seats=ENGINE_FIRST)
    for _ in range(3):
        assert Lease.claim(table.job.pk)
        let_the_lease_run_out()
    table.think()
    assert table.job.state == "failed"


@pytest.mark.parametrize(("seconds_ago", "streamed"), [(10, False), (-60, True)])
def test_frames_are_made_only_while_a_page_waits(sit, monkeypatch, seconds_ago, streamed):
    table = sit(seats=(Difficulty.custom(replace(ENDLESS.settings, seconds=0.5)), None))
    Job.objects.update(seen=timezone.now() - timedelta(seconds=seconds_ago))
    frames = []
    monkeypatch.setattr(broadcast, "progress", lambda job, trace, iterations: frames.append(trace))
    table.think()
    assert bool(frames) == streamed


@pytest.mark.parametrize(("pace", "expected"), [(600, [1, 2]), (0, [None, None])])
def test_slow_motion_shows_the_first_depths_of_a_long_search(sit, monkeypatch, pace, expected):
    table, shown = sit(seats=(None, ENDLESS), pace=pace), []

    def note(job, trace, iterations):
        shown.append(iterations)
        Job.objects.update(stop_requested=len(shown) >= 2)

    monkeypatch.setattr(broadcast, "progress", note)
    table.play("4")
    assert shown[:2] == expected
