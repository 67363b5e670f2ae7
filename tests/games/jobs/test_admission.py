import pytest
from django.test import Client

from games.jobs import admission, queue, rounds, shares
from games.jobs.admission import Busy
from games.jobs.runner import run_job
from games.models import Game, Job, Lane, Usage
from games.play import actions
from tests.games.playing import QUICK

SEARCH = "/lab/explore/?game=connect4&algorithm=alphabeta&depth="


def order(lane=Lane.MOVES):
    return [job.visitor for job in queue.waiting(lane)]


def test_visitors_with_one_job_each_are_served_as_they_came(ask):
    for visitor in "cab":
        ask(visitor)
    assert order() == list("cab")


def test_one_visitors_many_jobs_do_not_hold_up_a_latecomer(ask, clock):
    for visitor in "aaaa":
        ask(visitor)
    clock(0.1)
    late = ask("b")
    assert order() == list("abaaa")
    assert queue.place_of(late) == 2


def test_whoever_has_used_the_processor_waits_but_not_for_ever(ask, clock):
    heavy = ask("heavy")
    shares.charge(heavy, 5)
    heavy.delete()
    ask("heavy")
    clock(1)
    ask("soon")
    clock(30)
    ask("late")
    assert order() == ["soon", "heavy", "late"]


def test_training_does_not_cost_a_visitor_the_turn_of_their_moves(ask, clock):
    shares.charge(ask("a", Job.Kind.TRAINING), 60)
    ask("a")
    clock(0.1)
    ask("b")
    assert order() == ["a", "b"]


@pytest.mark.parametrize("kind", Job.Kind)
def test_a_visitor_has_a_cap_on_jobs_that_leaves_others_free(ask, kind):
    for _ in range(admission.MAX_EACH):
        ask("a", kind)
    with pytest.raises(Busy, match="you have 6 jobs"):
        ask("a", kind)
    ask("b", kind)
    assert Job.objects.count() == admission.MAX_EACH + 1


def test_a_whole_class_fits_in_the_queue_and_a_crowd_does_not(ask):
    Job.objects.bulk_create(Job(kind="move", visitor=number) for number in range(199))
    ask("the two-hundredth")
    Job.objects.bulk_create(Job(kind="move", visitor=number) for number in range(50))
    with pytest.raises(Busy, match="too much work"):
        ask("one more")
    ask("one more", Job.Kind.REVIEW)


def test_job_starts_are_limited_in_rate_for_each_visitor(ask, clock):
    for _ in range(shares.BURST):
        ask("a").delete()
    with pytest.raises(Busy, match="slow down"):
        ask("a")
    ask("b")
    clock(1)
    ask("a")


def test_the_cap_on_cpu_time_holds_once_the_engine_is_shared(ask, clock):
    shares.charge(ask("a", Job.Kind.LAB), 70)
    ask("a", Job.Kind.LAB)
    ask("b")
    with pytest.raises(Busy, match="your share"):
        ask("a", Job.Kind.LAB)
    clock(45)
    ask("a", Job.Kind.LAB)


def test_settled_debts_are_forgotten(ask, clock):
    ask("light")
    shares.charge(ask("heavy"), 60)
    clock(120)
    shares.forget_settled()
    assert [usage.visitor for usage in Usage.objects.all()] == ["heavy"]


def test_a_refused_move_is_not_played_and_can_be_sent_again(sit, monkeypatch):
    table = sit()
    with monkeypatch.context() as full:
        full.setattr(admission, "MAX_IN_LANE", 0)
        reply = table.post("move", move="4")
    assert "too much work waiting" in reply.refusal
    assert (table.game.plies, table.game.revision) == (0, reply.revision)
    assert table.post("move", move="4").ply == 1


def test_a_refused_game_gets_a_page_that_says_why_and_leaves_nothing(
    signed_in, delivered, monkeypatch
):
    monkeypatch.setattr(admission, "MAX_IN_LANE", 0)
    response = signed_in.post("/play/connect4/", {"side": "1", "level": "1"})
    assert (response.status_code, response["Retry-After"]) == (429, "5")
    assert "too much work waiting" in response.text
    assert not Game.objects.exists()


def test_a_page_shows_its_place_in_the_queue_as_it_moves_up(sit, ask, clock):
    ahead = [ask("a"), ask("b")]
    clock(0.1)
    table = sit(seats=(QUICK, None))
    assert "thinking" in table.page().text("status")
    clock(1)
    third = table.page()
    assert "3rd in the queue" in third.text("status")
    ahead[0].delete()
    clock(1)
    assert "2nd in the queue" in table.page().text("status")
    assert table.page().order > third.order


def test_a_class_behind_one_address_is_not_one_visitor_to_the_lab(db, delivered):
    for depth in range(1, 2 * admission.MAX_EACH + 1):
        student = Client()
        student.get("/lab/")
        student.get(f"{SEARCH}{depth}")
    assert queue.waiting(Lane.ANALYSIS).count() == 2 * admission.MAX_EACH


def test_a_lab_page_that_is_not_admitted_says_why_and_asks_again(client, db, delivered):
    client.get("/lab/")
    pages = [client.get(f"{SEARCH}{depth}").text for depth in range(21, 28)]
    assert ["You have 6 jobs" in page for page in pages] == [False] * 6 + [True]
    assert "load delay:5000ms" in pages[-1]


def test_a_lab_search_that_raises_is_reported_and_not_run_round_and_round(
    client, db, delivered, monkeypatch, clock
):
    monkeypatch.setattr("games.lab.searches._searched", lambda *_: 1 / 0)
    client.get(f"{SEARCH}19")
    run_job(Job.objects.get().pk)
    for _ in range(2):
        assert "failed on the server" in client.get(f"{SEARCH}19").text
    clock(11)
    client.get(f"{SEARCH}19")
    assert Job.objects.get().state == Job.State.QUEUED


def test_an_abandoned_search_is_cancelled_and_begun_again_on_return(sit, clock):
    table = sit(seats=(QUICK, None))
    before = table.page()
    clock(31)
    rounds.cancel_abandoned()
    assert not Job.objects.exists()
    assert table.page().order > before.order
    table.think()
    assert table.game.plies == 1


def test_work_that_a_page_waits_for_and_long_work_are_not_cancelled(sit, ask, clock):
    table = sit(seats=(QUICK, None))
    ask("a", Job.Kind.TRAINING), ask("a", Job.Kind.LAB)
    for _ in range(3):
        clock(20)
        kept = table.job.pk
        rounds.cancel_abandoned()
        table.page()
        assert table.job.pk == kept
    assert sorted(job.kind for job in Job.objects.all()) == ["move", "training"]


def test_steps_between_engines_count_as_starts_but_moves_at_the_sites_pace_do_not(
    sit, clock, monkeypatch
):
    monkeypatch.setattr(shares, "BURST", 1)
    table = sit(seats=(QUICK, QUICK))
    for _ in range(3):
        actions.continue_game(table.game.pk, table.game.revision)
        table.think()
    assert not table.post("step").refusal
    table.think()
    assert "slow down" in table.post("step").refusal
    assert table.game.plies == 4
