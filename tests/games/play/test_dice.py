from collections import Counter

import pytest

from engine import Settings, new_game
from games.difficulty import Difficulty
from games.models import Game
from games.play import dice, engine_jobs

ONE_PLY = Difficulty.custom(Settings(algorithm="expectiminimax", depth=1, seconds=30))
OPENING = "4HPwATDgc/ABMA"


@pytest.fixture
def table(sit):
    return sit("backgammon", (None, ONE_PLY), f"{OPENING} 31")


def test_a_game_that_waits_for_a_person_has_rolled(sit):
    table = sit("backgammon", (None, ONE_PLY))
    for _ in range(3):
        position = table.game.position()
        assert position.turn == 0
        assert table.page().attribute("board", "data-position") == position.text()
        table.play(position.legal_moves()[0])


def test_rolls_survive_a_take_back_whatever_is_played_instead(table):
    table.play("8/5 6/5")
    rolls = table.game.moves[1::2]
    for move in ("24/23 24/21", "13/9", "24/20"):
        table.post("take-back")
        assert table.game.position().text() == f"{OPENING} 31"
        table.play(move)
        assert table.game.moves[1::2] == rolls


def test_the_seed_does_not_fix_the_rolls():
    start = new_game("backgammon", f"{OPENING} 31").play("8/5 6/5")
    rolls = Counter(dice.rolled(Game(seed=1), start).history[-1] for _ in range(3600))
    assert len(rolls) == 21
    # One roll in six is a double: 600, with a standard deviation of 22.
    assert 450 < sum(count for roll, count in rolls.items() if roll[0] == roll[1]) < 750


def test_the_engine_is_given_no_roll_beyond_its_own(table, monkeypatch):
    table.play("8/5 6/5")
    table.post("take-back")
    given, run_search = [], engine_jobs.run_search

    def watched(lease, position, *rest):
        given.append(position.history)
        return run_search(lease, position, *rest)

    monkeypatch.setattr(engine_jobs, "run_search", watched)
    table.play("13/9")
    assert given == [tuple(table.game.moves[:2])]


def test_slow_motion_withholds_the_move_and_the_next_roll(sit):
    table = sit("backgammon", (None, ONE_PLY), f"{OPENING} 31", pace=600)
    table.play("8/5 6/5")
    assert (table.game.plies, table.page().ply) == (4, 2)
    assert "Black had still to move" in table.post("move", move="13/9").refusal
    assert table.post("move-now").ply == 4


@pytest.mark.parametrize(("toss", "side", "flipped"), [(False, 0, False), (True, 1, True)])
def test_either_player_can_win_the_opening_roll(
    signed_in, delivered, monkeypatch, toss, side, flipped
):
    monkeypatch.setattr(dice, "toss", lambda: toss)
    signed_in.post("/play/backgammon/", {"side": "random", "level": "3"})
    game = Game.objects.get()
    assert (game.human_side, game.flipped, game.jobs.count()) == (side, flipped, side)
    assert len(set(game.moves[0])) == 2


def test_the_replay_shows_each_roll_and_keeps_the_engines_trace(table):
    table.play("8/5 6/5")
    first, second = table.game.moves[1::2]
    assert table.page().text("moves").startswith(f"1. 31: 8/5 6/5 {first}: ")
    pages = [table.page("replay", ply=ply) for ply in range(5)]
    assert [page.nodes > 0 for page in pages] == [False, False, False, True, True]
    assert pages[4].text("status").endswith(f"White rolled {second}.")
