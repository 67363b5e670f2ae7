import msgspec
import pytest

from engine import InvalidInput, Stop, evaluate, search
from engine.learning.samuel.learner import Learner, State, position_after, updates_in
from engine.learning.samuel.plan import Plan, learnable_games

PLAN = Plan.of("checkers", "random", depth=2, seed=3)


def test_b_takes_the_weights_of_a_when_a_wins_and_only_then():
    learner, seen = Learner(Plan.of("connect4", "shipped", depth=1)), set()
    while len(seen) < 3:
        before = learner.state.b
        while (bout := learner.move()) is None:
            assert learner.state.b == before
        outcome = position_after(learner.plan, bout.moves).outcome()
        for_a = -outcome if bout.index % 2 else outcome
        assert learner.state.a.weights != before
        assert learner.state.b == (learner.state.a.weights if for_a == 1 else before)
        seen.add(for_a)


def test_a_run_resumed_after_every_move_ends_as_an_unbroken_one():
    unbroken, state = Learner(PLAN), State.at_start(PLAN)
    for _ in range(2):
        unbroken.play_game()
    while state.games < 2:
        learner = Learner(PLAN, msgspec.json.decode(msgspec.json.encode(state), type=State))
        learner.move()
        state = learner.state
    assert state == unbroken.state


def test_the_updates_of_a_game_are_those_that_were_made():
    learner = Learner(PLAN)
    updates = list(updates_in(PLAN, learner.play_game()))
    assert updates[-1][1].after == learner.state.a
    for position, step in updates:
        assert step.static == pytest.approx(
            evaluate(position, PLAN.named(step.before.weights)).score
        )
        assert step.backed_up == pytest.approx(
            search(position, PLAN.settings(step.before.weights)).score
        )


def test_a_stopped_search_teaches_nothing():
    learner, stop = Learner(PLAN), Stop()
    for _ in range(6):
        learner.move()
    before = learner.state
    stop.set()
    learner.move(stop)
    assert learner.state == before


@pytest.mark.parametrize("game", learnable_games(), ids=lambda game: game.name)
def test_every_linear_game_learns_weights_that_a_search_takes(game):
    learner = Learner(Plan.of(game.name, "random", depth=2))
    while learner.state.games < 10 and learner.state.a.weights == learner.plan.start:
        learner.play_game()
    assert learner.state.a.weights != learner.plan.start
    assert search(game.rules(), depth=1, weights=learner.weights).move


def test_features_that_are_left_out_weigh_nothing():
    learner = Learner(Plan.of("checkers", "shipped", features=["centre"], depth=1))
    learner.play_game()
    terms = evaluate(learner.plan.game.rules(), learner.weights).terms
    assert [name for name, term in terms.items() if term.weight] == ["centre"]


@pytest.mark.parametrize(
    ("kind", "options", "cause"),
    [
        ("backgammon", {}, "linear"),
        ("tree", {}, "linear"),
        ("checkers", {"start": "one"}, "'one' is not a start"),
        ("checkers", {"start": {"centre": float("nan")}}, "centre"),
        ("checkers", {"features": ["queens"]}, "'queens' is not a feature"),
        ("checkers", {"features": []}, "at least one"),
        ("checkers", {"rate": float("nan")}, "rate"),
        ("checkers", {"depth": 0}, "depth"),
    ],
)
def test_a_bad_plan_is_refused_with_its_cause(kind, options, cause):
    with pytest.raises(InvalidInput, match=cause):
        Plan.of(kind, **options)
